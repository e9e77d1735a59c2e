"""The check: each place's present against its baseline."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ... import scoring
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, weekday
from ...model.findings import Kind, Subject
from ...model.readings import SLOT_SECONDS
from ...model.settings import Settings
from ...model.situations import Concern, Situation
from ...model.spans import Spans
from ...scene import Scene
from .. import comings
from .activity import SLOT_HOURS, Activity, Calendar, activity_in
from .baseline import SILENCE_LIMIT_HOURS, Aspect, Baseline, source_name
from .evidence import explain
from .signs_of_life import SignsOfLife, read_signs_of_life
from .silence_limits import is_likely_outing, silence_scores
from .silences import Silences, read_silences
from .surprise import (
    ACTIVE_WINDOW_SLOTS,
    allowed_rates,
    last_true,
    missed_hours,
    out_of_hours,
    silent_hours,
    waking_rates,
)
from .thresholds import scores, share_of

# Enough to find a day of observed silence in a home that is unobserved for much of the time.
LOOK_BACK_SECONDS = 4 * DAY
# On top of the two hours in which activity fades from the score.
ACTIVE_CALM_SECONDS = 1 * HOUR


@dataclass(frozen=True, slots=True)
class Scored:
    """One place's scores, slot by slot: 1 opens an episode, and NaN is not judged."""

    baseline: Baseline
    calendar: Calendar
    scores: dict[Aspect, Floats]
    silence_ends: Bools
    signs: SignsOfLife
    silences: Silences | None
    """Of the whole home."""


def check(scene: Scene, since: float) -> None:
    """Judge the time since a moment."""
    if since // SLOT_SECONDS == scene.now // SLOT_SECONDS:
        return
    # A visit that is on record is not reported a second time, while it fades from the score either.
    visited = Spans.of(
        (row.detected_at, (row.closed_at or scene.now) + ACTIVE_WINDOW_SLOTS * SLOT_SECONDS)
        for row in comings.visits(scene)
    )
    traces = [
        _trace(scene, place, aspect, place.calendar.ends > since, visited)
        for place in score_recent(scene, keep=True)
        for aspect in place.scores
    ]
    scoring.judge(scene, traces)
    scoring.retire(scene, "occupancy:", {trace.source for trace in traces})


def score_recent(scene: Scene, keep: bool = False) -> list[Scored]:
    """Every place's scores up to now, the whole home's first."""
    baselines = list(scene.shelf(Baseline).values())
    if not baselines:
        return []
    # Counted from the last cycle, so that a score does not depend on when it is asked for.
    start = min(*(row.learned_at for row in baselines), scene.now) - LOOK_BACK_SECONDS
    # However long a silence lasts, its beginning tells whether it is an outing.
    start = min([start, *(row.still_since - HOUR for row in baselines if row.still_since)])
    signs = read_signs_of_life(scene, start, keep)
    return score(
        signs, Calendar.of(signs, scene.clock), baselines, scene.settings, scene.allow_stop
    )


def score(
    signs: SignsOfLife,
    calendar: Calendar,
    baselines: list[Baseline],
    settings: Settings,
    allow_stop: Callable[[], None] = lambda: None,
) -> list[Scored]:
    """Score each place's slots against its baseline, the whole home first."""
    found = []
    woke = np.zeros(len(signs.home), dtype=bool)
    areas = sum(row.area is not None for row in baselines)
    for baseline in sorted(baselines, key=lambda row: row.area is not None):
        allow_stop()
        area = baseline.area
        activity = activity_in(signs, baseline.coverage, whole_home=area is None)
        scored = {aspect: np.where(activity.visible, 0.0, np.nan) for aspect in Aspect}
        for aspect, surprise in _surprises(baseline, activity, calendar, woke).items():
            share = share_of(aspect, area, areas)
            scored[aspect] += scores(
                surprise, baseline.thresholds[aspect], calendar, settings, share
            )
        quiet, judged, silences = scored[Aspect.QUIET], activity.home, None
        if area is None:
            silences = read_silences(signs, baseline.coverage, activity, settings)
            quiet += _home_quiet(signs, calendar, baseline, activity, silences, settings)
            judged = silences.judged
        if baseline.excused:
            quiet[np.cumsum(activity.alive & (calendar.ends > baseline.learned_at)) == 0] = 0
        ends = activity.alive | (activity.left if area is None else woke)
        if area is None:
            # Rooms that were quiet only because the home was get a fresh start with it.
            woke = ends & np.append(False, (last_true(quiet >= 1) > last_true(ends))[:-1])
        quiet[~judged] = np.nan
        quiet[ends] = 0
        found.append(Scored(baseline, calendar, scored, ends, signs, silences))
    return found


def _home_quiet(
    signs: SignsOfLife,
    calendar: Calendar,
    baseline: Baseline,
    activity: Activity,
    silences: Silences,
    settings: Settings,
) -> Floats:
    """The scores of the whole home's silences and outings."""
    if baseline.too_sparse:
        return np.zeros(len(signs.home))
    # Half a slot less, so that rounding cannot delay the limit by a slot.
    days = silent_hours(activity) / (SILENCE_LIMIT_HOURS - SLOT_HOURS / 2)
    days[days < 1] = 0
    if baseline.silence is None:
        return days
    learned = silence_scores(signs, calendar, silences, baseline.silence, settings)
    return np.maximum(learned, days * ~silences.out)


def _surprises(
    baseline: Baseline, activity: Activity, calendar: Calendar, woke: Bools
) -> dict[Aspect, Floats]:
    """The surprise in each slot, for each aspect that has a threshold."""
    weekdays, columns = weekday(calendar.days), calendar.half_hours
    lived_in = baseline.home.rates.astype(np.float64)
    found = {}
    if baseline.area is not None and Aspect.QUIET in baseline.thresholds:
        week = lived_in[0]
        rates = week[weekdays, columns]
        found[Aspect.QUIET] = missed_hours(activity, rates, float(week.mean()), woke)
    for aspect, usual, slots in (
        (Aspect.ACTIVE, baseline.home, activity.home),
        (Aspect.ACTIVE_WHILE_AWAY, baseline.away, activity.away),
    ):
        if aspect in baseline.thresholds:
            week = usual.rates[1:].astype(np.float64)
            rates = allowed_rates(week, week.mean(axis=1, keepdims=True))[:, weekdays, columns]
            found[aspect] = out_of_hours(activity.levels, rates, waking_rates(lived_in[1:]), slots)
    return found


def _concern(place: Scored, silences: Silences, at: float) -> Concern | None:
    """What the whole home's silence is, in the slot that ends `at`."""
    signs, limits = place.signs, place.baseline.silence
    slot = int(at // SLOT_SECONDS) - signs.first - 1
    if silences.last_sign[slot] < 0:  # Sensors that have shown nobody for weeks show no emergency.
        return None
    is_out = silences.out[slot] or (
        limits and is_likely_outing(place.calendar, silences, limits, slot)
    )
    situation = Situation.LONG_OUTING if is_out else Situation.NO_MOVEMENT
    row = silences.last_sensor[slot]
    return Concern(situation, at, (signs.keys[row],) if row >= 0 else ())


def _trace(
    scene: Scene, place: Scored, aspect: Aspect, fresh: Bools, visited: Spans
) -> scoring.Trace:
    baseline, values, quiet = place.baseline, place.scores[aspect], aspect is Aspect.QUIET
    if quiet:
        # Only a sign of life ends a silence, not a score that sinks after a gap in observed time.
        values = np.where((values >= 1) | place.silence_ends, values, np.nan)
    elif visited and aspect is Aspect.ACTIVE_WHILE_AWAY:
        values = np.where(visited.contains(place.calendar.ends), np.nan, values)
    silences = place.silences if quiet else None
    return scoring.Trace(
        source=source_name(baseline.area, aspect),
        kind=Kind.UNUSUALLY_QUIET if quiet else Kind.UNUSUALLY_ACTIVE,
        topic="occupancy:quiet" if quiet else "occupancy:active",
        subject=Subject(area=baseline.area),
        entities=baseline.entities,
        times=place.calendar.ends[fresh],
        scores=values[fresh],
        explain=partial(explain, scene, baseline, aspect),
        learned_at=baseline.learned_at,
        areas=() if baseline.area is None else (baseline.area,),
        calm_seconds=SLOT_SECONDS if quiet else ACTIVE_CALM_SECONDS,
        becomes_normal=silences is None,
        repeats_become_normal=silences is None,
        leads=baseline.area is None,
        concern=None if silences is None else partial(_concern, place, silences),
    )
