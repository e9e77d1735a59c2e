"""Keeps the days that are over, and gives those of a period."""

from dataclasses import replace
from itertools import groupby

from ...history.faults import Fault
from ...model.clock import DAY, HOUR, WEEK
from ...model.days import Day, Measure, SetAside, Unknown
from ...model.spans import Spans
from ...scene import Scene
from ...store import Store
from ...store.retention import kept_since
from ..comings import guest_stays
from .learning import learn
from .measures import read_day
from .plan import Plan, choices_of, plan_of
from .reading import Reading, first_needed
from .signs import sensors_of

# The plan is learned weekly, and sooner while the history has grown by this share since.
GROWTH_SHARE = 1 / 3
# That an absence is a trip, or was a phone's error, is known a day after it began.
REVISED_DAYS = 2
# What is newly learned holds for the weeks that it was learned from.
RELEARNED_DAYS = 42
# A day is set aside if more than this much of it was excluded, or had guests.
SET_ASIDE_SECONDS = 2 * HOUR


def check(scene: Scene, _since: float) -> None:
    """Read the days anew after a correction, and for the first time after an upgrade."""
    if plan_of(scene).choices != choices_of(scene.settings):
        cycle(scene)


def cycle(scene: Scene) -> None:
    """Bring the plan up to date, and store the days that have ended or may have changed."""
    shelf, today, before = scene.shelf(Day), scene.clock.day(scene.now), plan_of(scene)
    oldest = first = _first_readable(scene)
    if _is_due(scene, before, oldest):
        scene.shelf(Plan)["home"] = learn(scene, before)
    parts = plan_of(scene).parts
    # After an upgrade the first outer door is known only once all the past has been read.
    has_first_door = parts.outer_doors and not before.parts.outer_doors
    if before.choices == choices_of(scene.settings) and not has_first_door:
        revised = REVISED_DAYS if parts == before.parts else RELEARNED_DAYS
        unsettled = (day for day in range(oldest, today) if not _is_settled(shelf.get(str(day))))
        first = max(oldest, min(today - revised, next(unsettled, today), _first_faulty(scene)))
    if first >= today:
        return
    reading = Reading(scene, first, today - 1)
    for day in range(first, today):
        scene.allow_stop()
        old, row = shelf.get(str(day)), read_day(reading, day)
        if row != old and not (old and _knew_more(reading, old, row)):
            shelf[str(day)] = row


def first_day(scene: Scene) -> int:
    """The earliest day on record, or today if there is none."""
    return min([_first_readable(scene), *map(int, scene.shelf(Day))])


def days_between(scene: Scene, first: int, last: int) -> list[Day]:
    """Every day on record from `first` to `last`, both included, in order, up to today."""
    shelf, today, oldest = scene.shelf(Day), scene.clock.day(scene.now), _first_readable(scene)
    first = first if first >= oldest else max(first, first_day(scene))

    def is_read_now(day: int) -> bool:
        return day == today or (day >= oldest and not _is_settled(shelf.get(str(day))))

    rows: list[Day] = []
    for is_fresh, group in groupby(range(first, min(last, today) + 1), is_read_now):
        run = list(group)
        if is_fresh:
            reading = Reading(scene, run[0], run[-1])
            rows += (read_day(reading, day) for day in run)
        else:
            rows += (shelf.get(str(day)) or _unseen_day(scene, day) for day in run)
    asides = {SetAside.GUESTS: guest_stays(scene), SetAside.EXCLUDED: scene.history.excluded}
    return [_marked(scene, row, asides) for row in rows]


def today(scene: Scene) -> Day:
    """Today, as far as it is known."""
    day = scene.clock.day(scene.now)
    return days_between(scene, day, day)[0]


def forget_days(store: Store, start: float, end: float, keys: set[int]) -> None:
    """Delete the days that tell of a period and rest on one of these entities."""
    shelf = store.shelf(Day)
    for name, row in list(shelf.items()):
        if row.period[0] < end and start < row.period[1] and not keys.isdisjoint(row.entities):
            del shelf[name]


def reopen_days(store: Store, start: float, end: float) -> None:
    """Have the days of a period read again, because history was added to it."""
    shelf = store.shelf(Day)
    for name, row in list(shelf.items()):
        if max(start, kept_since(store) + 3 * DAY) < row.period[1] and row.period[0] < end:
            shelf[name] = replace(row, provisional=True)


def _knew_more(reading: Reading, old: Day, new: Day) -> bool:
    """Whether a day that is over was read from something that a new reading of it lacks."""
    scene, history = reading.scene, reading.scene.history
    lost = (name for name, why in new.unknown.items() if why is Unknown.UNSEEN)
    return not old.provisional and (
        not all(history.store.entities[key].followed for key in old.entities)
        # The departure that began an absence is no longer kept.
        or scene.clock.at(first_needed(scene, old.day)) < history.kept_since
        # The plan has come to rest on sensors that were not there yet.
        or (reading.sight.has_grown_since(old.period[0]) and not {*lost} <= {*old.unknown})
    )


def _is_settled(row: Day | None) -> bool:
    return row is not None and not row.provisional


def _unseen_day(scene: Scene, day: int) -> Day:
    whole = scene.clock.at(day), scene.clock.at(day + 1)
    return Day(day, unknown=dict.fromkeys(Measure, Unknown.UNSEEN), unseen=(whole,))


def _first_faulty(scene: Scene) -> int:
    """The first day that a newly found start or end of a fault changes. It may be weeks ago."""
    since, moments = scene.now - scene.settings.interval_hours * HOUR - HOUR, [scene.now]
    for fault in scene.shelf(Fault).values():
        found = scene.ledger.observations.get(fault.observation)
        if found and found.detected_at > since:
            moments.append(fault.start)
        elif found and fault.end and (found.closed_at or 0) > since:
            moments.append(fault.end)
    return scene.clock.day(min(moments))


def _is_due(scene: Scene, plan: Plan, oldest: int) -> bool:
    # An hour short of a week, for the week in which the clocks go forward.
    wait = min(WEEK - HOUR, GROWTH_SHARE * (scene.now - scene.clock.at(oldest)))
    doors = sensors_of(scene).keys() & scene.history.outer_doors
    return (
        not 0 <= scene.now - plan.learned_at < wait
        or plan.choices != choices_of(scene.settings)
        or doors != {*plan.parts.outer_doors, *plan.parts.busy_doors}
    )


def _first_readable(scene: Scene) -> int:
    """The first day whose events, and those of the day before it, are all still kept."""
    history = scene.history
    seen = min(filter(None, map(history.first_seen, history.entities)), default=scene.now)
    if history.kept_since > seen:
        return min(scene.clock.day(history.kept_since) + 2, scene.clock.day(scene.now))
    return scene.clock.day(seen)


def _marked(scene: Scene, row: Day, asides: dict[SetAside, Spans]) -> Day:
    for why, spans in asides.items():
        if spans:
            start = min(scene.clock.at(row.day), row.went_to_bed or scene.now)
            if spans.clip(start, scene.clock.at(row.day + 1)).seconds > SET_ASIDE_SECONDS:
                return replace(row, set_aside=why)
    return row
