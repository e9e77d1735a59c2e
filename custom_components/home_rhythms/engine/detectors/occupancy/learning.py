"""The daily cycle: each place's normal, from the last weeks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ... import scoring
from ...history.absences import trips
from ...history.signs_of_life import Role, role_of
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ...model.spans import Spans
from ...scene import Scene
from .activity import SLOT_HOURS, Activity, Calendar, Coverage, activity_in, slot_hours
from .baseline import (
    DAYS_NEEDED,
    SILENCE_LIMIT_HOURS,
    Aspect,
    Baseline,
    Usual,
    place_name,
    source_name,
)
from .coverage import learn_coverage
from .drift import has_other_sensors, track_drift
from .signs_of_life import (
    LEARNING_WINDOW_DAYS,
    SignsOfLife,
    places,
    read_signs_of_life,
)
from .silence_limits import learn_limits
from .silences import read_silences
from .surprise import allowed_rates, missed_hours, out_of_hours, silent_hours, waking_rates
from .thresholds import active_threshold, daily_peaks, quiet_threshold
from .weekly_profile import WeeklyProfile, learn_profile

# Signs of life in fewer slots than this, some four a day, leave day-long gaps by chance.
SPARSE_RATE = 0.03
# So many day-long silences show that a home's sensors, and not its people, are the cause.
SPARSE_SILENCES = 3
# A sensor that has not seen for an hour is taken to be lost, and not to be restarting.
LOST_SLOTS = HOUR // SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class _Window:
    """The time that is learned from. It ends at midnight, so that only whole days count."""

    signs: SignsOfLife
    calendar: Calendar
    pasts: Mapping[str, scoring.Past]
    trips: Spans

    def within(self, spans: Spans) -> Bools:
        return spans.contains(self.calendar.starts + SLOT_SECONDS / 2)

    def unusual(self, area: str | None) -> Bools:
        return self.within(Spans.union(self.pasts[source_name(area, a)].unusual for a in Aspect))


def cycle(scene: Scene) -> None:
    """Learn each place's baseline from the last weeks, and note its drift."""
    scoring.settle(scene)
    shelf, members = scene.shelf(Baseline), places(scene)
    wanted = {place_name(area) for area, keys in members.items() if keys}
    for name in set(shelf) - wanted:
        del shelf[name]
    if not wanted:
        return
    recent = read_signs_of_life(scene, _window_start(scene, members[None]), keep=True)
    midnight = scene.clock.at(scene.clock.day(scene.now))
    signs = recent.between(recent.first, int(midnight // SLOT_SECONDS))
    if not len(signs.home):
        return
    calendar = Calendar.of(signs, scene.clock)
    window = _Window(
        signs, calendar, scoring.pasts(scene), trips(scene.history, calendar.starts[0])
    )
    unlearned = window.within(scene.history.excluded)
    withheld = unlearned | window.unusual(None)
    coverages = learn_coverage(scene, signs, calendar, ~withheld, members)

    # The hours since midnight tell whether last evening's silence has grown into a day's.
    whole = activity_in(recent, coverages[None], whole_home=True)
    silences = _long_runs(silent_hours(whole) > 0, slot_hours(whole.home), SILENCE_LIMIT_HOURS)
    sparse = _is_too_sparse(scene, coverages[None], whole, silences)
    if not sparse:
        unlearned |= silences[: len(withheld)]
        withheld |= unlearned

    for area, coverage in coverages.items():
        scene.allow_stop()
        activity = activity_in(signs, coverage, whole_home=area is None)
        usable = ~(withheld | window.unusual(area))
        too_sparse = sparse if area is None else _rate(activity, usable) < SPARSE_RATE
        baseline = _learn(scene, window, area, coverage, activity, usable, too_sparse)
        if area is None:
            baseline = _with_silence(scene, window, baseline, ~unlearned, recent, whole)
        before, shelf[place_name(area)] = shelf.get(place_name(area)), baseline
        accepted = Spans.union(window.pasts[source_name(area, a)].accepted for a in Aspect)
        restart = window.within(accepted).any() or has_other_sensors(scene, before, baseline)
        track_drift(scene, baseline, activity, usable, calendar, bool(restart))


def _window_start(scene: Scene, keys: tuple[int, ...]) -> float:
    days = min(LEARNING_WINDOW_DAYS, scene.settings.retention_days)
    first_seen = min(scene.history.first_seen(key) or scene.now for key in keys)
    oldest = scene.clock.at(scene.clock.day(scene.now) - days)
    return max(oldest, first_seen, scene.history.kept_since)


def _long_runs(inside: Bools, hours: Floats, least_hours: float) -> Bools:
    """The slots of those runs whose hours add up to `least_hours` or more."""
    runs = np.cumsum(~inside)
    return inside & (np.bincount(runs, hours * inside)[runs] > least_hours - SLOT_HOURS / 2)


def _is_too_sparse(scene: Scene, coverage: Coverage, whole: Activity, silences: Bools) -> bool:
    """Whether the home's sensors fire so seldom that a day's silence says nothing."""
    daily = np.bincount(np.arange(len(silences)) // SLOTS_PER_DAY, whole.alive)
    if daily.any() and np.median(daily[daily > 0]) >= SPARSE_RATE * SLOTS_PER_DAY:
        return False
    # Sensors of motion or presence are trusted to notice someone who is home, until they fail to.
    best = max(role_of(scene.entity(key)) for key in coverage.keys)
    trusted = coverage.knows_presence and best >= Role.MOTION
    count = int((np.diff(silences.astype(int), prepend=0) > 0).sum())
    return not trusted or count >= SPARSE_SILENCES


def _rate(activity: Activity, usable: Bools) -> float:
    chosen = activity.home & usable
    return float((activity.alive & chosen).sum() / max(chosen.sum(), 1))


def _learn(
    scene: Scene,
    window: _Window,
    area: str | None,
    coverage: Coverage,
    activity: Activity,
    usable: Bools,
    too_sparse: bool,
) -> Baseline:
    calendar, levels = window.calendar, activity.levels
    rows = np.vstack([activity.used, levels])
    cells = calendar.days - calendar.days[0], calendar.half_hours
    accepted = {a: window.pasts[source_name(area, a)].accepted for a in Aspect}

    def learned(rows: Bools, slots: Bools) -> tuple[WeeklyProfile, Usual]:
        profile = learn_profile(rows, slots, calendar)
        days = len(daily_peaks(np.zeros(len(slots)), slots, calendar))
        return profile, Usual(
            profile.week.astype(np.float16), profile.days.astype(np.float16), days
        )

    in_slots, out_slots = activity.home & usable, activity.away & usable
    (lived_in, home), (empty, away) = learned(rows, in_slots), learned(rows, out_slots)
    any_slots = activity.visible & usable & ~window.within(window.trips)
    if (any_slots == in_slots).all():
        overall = replace(home, rates=home.rates[:1])
    else:
        _, overall = learned(rows[:1], any_slots)
    thresholds = {}
    if home.days >= DAYS_NEEDED:
        waking = waking_rates(lived_in.week[1:])
        for aspect, profile, usual, slots in (
            (Aspect.ACTIVE, lived_in, home, in_slots),
            (Aspect.ACTIVE_WHILE_AWAY, empty, away, out_slots),
        ):
            if usual.days >= DAYS_NEEDED:
                table = allowed_rates(profile.held_out[1:], profile.any_day_held_out[1:])
                rates = table[:, cells[0], cells[1]]
                surprise = out_of_hours(levels, rates, waking, slots)
                declared = window.within(accepted[aspect])
                unusual = window.pasts[source_name(area, aspect)].unusual
                episodes = len(unusual.clip(calendar.starts[0], calendar.starts[-1]))
                thresholds[aspect] = active_threshold(
                    surprise, slots, declared, calendar, area, aspect, episodes
                )
        if area is not None and not too_sparse:
            mean = float(lived_in.week[0].mean())
            surprise = missed_hours(activity, lived_in.held_out[0][cells], mean, ~usable)
            declared = window.within(accepted[Aspect.QUIET])
            thresholds[Aspect.QUIET] = quiet_threshold(surprise, in_slots, declared, calendar, mean)

    count = int(cells[0].max()) + 1
    visible, barred = (np.bincount(cells[0], slots, count) for slots in (activity.visible, ~usable))
    normal_days = (np.flatnonzero((visible > 0) & (barred == 0)) + calendar.days[0]).tolist()
    return Baseline(
        area, coverage.keys, coverage, float(calendar.starts[0]), scene.now,
        tuple(normal_days),
        home, away, overall, thresholds, too_sparse,
        _is_excused(scene, coverage, area, accepted[Aspect.QUIET]),
    )  # fmt: skip


def _with_silence(
    scene: Scene,
    window: _Window,
    baseline: Baseline,
    usable: Bools,
    recent: SignsOfLife,
    until_now: Activity,
) -> Baseline:
    """The whole home's baseline, with its limits of silence.

    They are learned from the sensors that can still see. Once the bedroom's has died, every night
    is a long silence that begins in the hall.
    """
    signs, limits = window.signs, None
    if baseline.ready and not baseline.too_sparse:
        if until_now.visible[-1]:
            signs = signs.without(_lost(recent, baseline.coverage))
        activity = activity_in(signs, baseline.coverage, whole_home=True)
        silences = read_silences(signs, baseline.coverage, activity, scene.settings)
        accepted = window.within(window.pasts[source_name(None, Aspect.QUIET)].accepted)
        # A sensor of movement with no area is a room of its own.
        rooms = {
            entity.key: entity.area or entity.entity_id
            for entity in map(scene.entity, baseline.coverage.keys)
            if entity.area or role_of(entity) >= Role.CONTACT
        }
        limits = learn_limits(signs, window.calendar, silences, usable, accepted, rooms)
    moved = np.flatnonzero(until_now.alive)
    since = float((signs.first + moved[-1]) * SLOT_SECONDS) if len(moved) else None
    return replace(baseline, silence=limits, still_since=since)


def _lost(signs: SignsOfLife, coverage: Coverage) -> set[int]:
    """The sensors that can no longer see. A blind outer door is allowed for as doubt instead."""
    sees = np.asarray(signs.seen[:, -LOST_SLOTS:].any(axis=1))
    return {key for key in coverage.keys if not sees[signs.rows[key]]} - {*coverage.outer_doors}


def _is_excused(scene: Scene, coverage: Coverage, area: str | None, accepted: Spans) -> bool:
    """Whether a silence that was declared normal is still going on."""
    if not accepted:
        return False
    since = max(accepted.ends[-1] - SLOT_SECONDS, scene.now - LEARNING_WINDOW_DAYS * DAY)
    return not activity_in(
        read_signs_of_life(scene, since), coverage, whole_home=area is None
    ).alive.any()
