"""Reads days from the history: the measures, or why the sensors cannot tell them."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

import numpy as np

from ...history.absences import TRIP_SECONDS
from ...history.signs_of_life import Role
from ...model.clock import DAY, HOUR, MINUTE
from ...model.days import NIGHT_MEASURES, OUTING_MEASURES, Day, Measure, SetAside, Unknown
from ...model.spans import NEVER, Spans
from ...scene import Scene
from ...stats.flurries import OCCASION_GAP_SECONDS
from . import mornings, nights, rests
from .outings import find_absences
from .plan import DEEP_NIGHT, plan_of
from .sight import Sight
from .signs import holds, read_signs, sensors_of

# How far back the start of an absence is looked for.
LONGEST_ABSENCE_DAYS = 90
# An hour missed hardly changes a day's totals, and a restart is too short to hide a night trip.
DAY_UNSEEN_SECONDS, NIGHT_UNSEEN_SECONDS = HOUR, 20 * MINUTE
# The usual bedtime and getting up are those of this many days before, or else these.
USUAL_DAYS, USUAL = 14, {Measure.WENT_TO_BED: -1.5 * HOUR, Measure.GOT_UP: 6.5 * HOUR}
# A stillness in the bedroom is taken for bedtime after this long, or longer if it is early.
SETTLED_SECONDS = 30 * MINUTE


class Reading:
    """The sensors' account of the days from `first` to `last`, as far as it is known by now."""

    def __init__(self, scene: Scene, first: int, last: int) -> None:
        history, shelf, at = scene.history, scene.shelf(Day), scene.clock.at
        self._scene, self._plan, self._roles = scene, plan_of(scene), sensors_of(history)
        before = first - 1
        while first - before < LONGEST_ABSENCE_DAYS and _may_begin_empty(
            shelf.get(str(before)), at(before)
        ):
            before -= 1
        self._period = period = max(at(before), history.kept_since), scene.now
        self._signs = read_signs(scene, self._roles, *period)
        self._sight = Sight(history, self._plan, self._roles, period)
        seen = ~self._sight.unseen
        self._absences = find_absences(scene, self._plan.parts, self._signs, seen, period)
        self._beds = {key: holds(history, key, *period) for key in self._plan.parts.beds}

    def day(self, day: int) -> Day:
        """One of the days."""
        scene, out = self._scene, self._absences.spans
        start, end = scene.clock.at(day), scene.clock.at(day + 1)
        trips = Spans.of(span for span in out if span[1] - span[0] >= TRIP_SECONDS)
        open_since = self._absences.open_since
        row = Day(
            day,
            absences=_rounded(out.clip(start, end)),
            unseen=_rounded(self._sight.unseen.clip(start, min(end, scene.now))),
            household=self._is_household,
            entities=self._keys_behind(start + nights.HOURS[0], end),
            provisional=end > scene.now or (open_since is not None and open_since < end),
            set_aside=SetAside.AWAY if trips.clip(start, end) else None,
        )
        return self._with_daytime(self._with_night(row), start, min(end, scene.now))

    def evening(self, day: int) -> rests.Evening:
        """What the night that ends on a day is read from."""
        clock, parts = self._scene.clock, self._plan.parts
        start, until = clock.at(day - 1, 12 * HOUR), min(clock.at(day + 1), self._scene.now)
        steady = Spans.union(self._beds[key] for key in parts.steady_beds).clip(start, until)
        return rests.Evening(
            clock.at(day, 12 * HOUR) - 12 * HOUR,
            until,
            self._signs.between(start, np.nextafter(until, np.inf)),
            self._roles,
            self._plan,
            self._absences.spans,
            Spans.union(self._beds.values()).clip(start, until) if self._beds else NEVER,
            steady,
        )

    def usual(self, measure: Measure, day: int) -> float:
        """The moment, for this day, that a quarter of recent bedtimes or risings came before."""
        shelf, clock = self._scene.shelf(Day), self._scene.clock
        rows = (shelf.get(str(earlier)) for earlier in range(day - USUAL_DAYS, day - 1))
        values = [it for row in rows if row and (it := row.value(measure, clock)) is not None]
        return clock.at(day, sorted(values)[len(values) // 4] if values else USUAL[measure])

    @cached_property
    def _is_household(self) -> bool:
        history = self._scene.history
        people = sum(entity.domain == "person" for entity in history.entities.values())
        return (self._scene.settings.residents or people) > 1

    def _keys_behind(self, start: float, end: float) -> tuple[int, ...]:
        fired = np.unique(self._signs.between(start, end).keys).tolist()
        return tuple(sorted({*fired, *self._beds, *self._scene.history.presence_keys}))

    def _with_night(self, row: Day) -> Day:
        if len(self._roles) < 2 and not self._beds:
            return _without(row, NIGHT_MEASURES, Unknown.NO_SENSORS)
        evening, parts, sight = self.evening(row.day), self._plan.parts, self._sight
        about = rests.signs_of_being_up(evening)
        found = rests.find_rests(evening, about)
        night = nights.best_night(evening, found)
        is_over = evening.until < self._scene.now or not evening.is_within(
            evening.until, (-DAY, nights.HOURS[1])
        )
        deep = evening.midnight + DEEP_NIGHT[0], evening.midnight + DEEP_NIGHT[1]
        if night is None or (is_over and not night.is_whole(evening)):
            return _without(row, NIGHT_MEASURES, self._why_no_night(deep, is_over))
        row = replace(
            row,
            went_to_bed=round(night.start),
            got_up=round(night.end),
            night_trips=len(night.trips),
            trips=tuple((round(a), max(round(b), round(a) + 1)) for a, b in night.trips),
        )
        last = found[-1]
        if last.end == evening.until and (last is night.rests[-1] or not last.weight):
            why = Unknown.STILL_IN_BED if evening.until == self._scene.now else Unknown.NO_CLEAR_NIGHT
            row = _without(row, (Measure.GOT_UP, Measure.NIGHT_TRIPS), why)
            early = max(0, self.usual(Measure.WENT_TO_BED, row.day) - night.start)
            if evening.until - night.start < SETTLED_SECONDS + early:
                row = _without(replace(row, unknown={}), NIGHT_MEASURES, Unknown.NOT_OVER)
            if night.rests[-1].start in evening.signs.times[evening.signs.are_of(parts.outer_doors)]:
                row = _without(replace(row, unknown={}), NIGHT_MEASURES, Unknown.NOT_OVER)
        elif not is_over:
            usual = self.usual(Measure.GOT_UP, row.day)
            if not night.is_whole(evening):
                row = _without(row, NIGHT_MEASURES, Unknown.NOT_OVER)
            elif mornings.known_up_at(evening, about, found, night.end, usual) is None:
                row = _without(row, (Measure.GOT_UP, Measure.NIGHT_TRIPS), Unknown.NOT_OVER)
        needs = (
            (Measure.WENT_TO_BED, night.start - HOUR, night.start + 2 * HOUR, [parts.bedroom]),
            (Measure.GOT_UP, night.end - 2 * HOUR, night.end + HOUR, [parts.bedroom]),
            (Measure.NIGHT_TRIPS, night.start - HOUR, night.end + HOUR, [parts.bedroom, parts.bathroom]),
        )
        for measure, start, end, rooms in needs:
            for keys in (None, *rooms):
                if why := sight.why_blind(keys, 0.5, (start, end), NIGHT_UNSEEN_SECONDS):
                    row = _without(row, [measure], why)
                    break
        return row

    def _why_no_night(self, deep: tuple[float, float], is_over: bool) -> Unknown:
        if self._absences.spans.clip(*deep).seconds > (deep[1] - deep[0]) / 2:
            return Unknown.NOBODY_HOME
        evening = deep[0] + nights.HOURS[0], deep[1]
        for keys in (None, self._plan.parts.bedroom):
            if why := self._sight.why_blind(keys, 0.5, evening, NIGHT_UNSEEN_SECONDS):
                return why
        if not is_over or (self._absences.open_since or np.inf) < deep[1]:
            return Unknown.NOT_OVER
        return Unknown.NO_CLEAR_NIGHT if self._plan.parts.bedroom else Unknown.NO_BEDROOM

    def _with_daytime(self, row: Day, start: float, end: float) -> Day:
        out, parts, period = self._absences.spans, self._plan.parts, (start, end)
        signs = self._signs.between(start, end)
        moving = ~signs.are_of(parts.beds) & ~out.contains(signs.times)
        if row.went_to_bed:
            asleep = Spans.of([(row.went_to_bed, row.got_up or start + nights.HOURS[1])])
            moving &= ~(signs.are_of(parts.bedroom) & asleep.contains(signs.times))
        slots = len(np.unique(signs.times[moving] // OCCASION_GAP_SECONDS))
        row = replace(
            row,
            outings=int(((out.starts >= start) & (out.starts < end)).sum()),
            seconds_out=round(out.clip(start, end).seconds),
            active_hours=round(slots * OCCASION_GAP_SECONDS / HOUR, 2),
        )
        if not self._roles:
            row = _without(row, [Measure.ACTIVE_HOURS], Unknown.NO_SENSORS)
        elif why := self._sight.why_blind(None, 0.2, period, DAY_UNSEEN_SECONDS):
            row = _without(row, [Measure.ACTIVE_HOURS], why)
        if why := self._why_no_outings(period, bool(len(signs.times))):
            row = _without(row, OUTING_MEASURES, why)
        if why is Unknown.NO_SIGNS:
            row = _without(row, [Measure.ACTIVE_HOURS], why)
        return row

    def _why_no_outings(self, period: tuple[float, float], has_signs: bool) -> Unknown | None:
        parts, absences, (start, end) = self._plan.parts, self._absences, period
        told = absences.by_phones.clip(start, end).seconds
        if told and end - start - told <= DAY_UNSEEN_SECONDS:
            return None
        if not parts.outer_doors:
            if self._scene.history.presence_keys and not absences.has_others and not self._scene.settings.residents:
                return Unknown.UNSEEN
            return Unknown.BUSY_DOOR if parts.busy_doors else Unknown.NO_OUTER_DOOR
        if parts.busy_doors:
            return Unknown.BUSY_DOOR
        # With nothing indoors to show someone in, any time between two uses would be an outing.
        if not self._roles.keys() - {*parts.outer_doors}:
            return Unknown.NO_SENSORS
        for keys, share in ((None, 0.5), (parts.outer_doors, 0.2)):
            if why := self._sight.why_blind(keys, share, period, DAY_UNSEEN_SECONDS):
                return why
        if end < self._scene.now:
            if (absences.open_since or np.inf) < end:
                return Unknown.NOT_OVER
            if not has_signs and not absences.spans.clip(start, end):
                return Unknown.NO_SIGNS
        return None


def _may_begin_empty(row: Day | None, midnight: float) -> bool:
    """Whether an absence that reaches the end of this day may have begun before it."""
    return bool(row and (row.provisional or (row.absences and row.absences[0][0] <= midnight)))


def _rounded(spans: Spans) -> tuple[tuple[float, float], ...]:
    return tuple((round(start), round(end)) for start, end in spans if end - start >= MINUTE)


def _without(row: Day, measures: Collection[Measure], why: Unknown) -> Day:
    """The day with these measures unknown."""
    blank: dict = dict.fromkeys(map(str, measures))
    if Measure.NIGHT_TRIPS in measures and Measure.WENT_TO_BED in measures:
        blank["trips"] = ()
    return replace(row, **blank, unknown={**row.unknown, **dict.fromkeys(measures, why)})
