"""What an occupancy deviation says, and the evidence that it carries."""

import math

import numpy as np

from ... import scoring
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR
from ...model.messages import Message
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from ...stats.daily_profiles import RANGE_SHARES
from ...stats.quantiles import quantile
from .activity import SLOT_HOURS, Activity, activity_in, slot_hours
from .baseline import SILENCE_LIMIT_HOURS, Aspect, Baseline
from .signs_of_life import SignsOfLife, read_signs_of_life
from .silence_messages import is_in_bed, outing_message, with_last_movement
from .silences import read_silences
from .surprise import ACTIVE_WINDOW_SLOTS, silent_hours, since_last, trailing

# Days are compared hour by hour over this long.
COMPARED_HOURS = 12
# With fewer days seen at this very time, the expected range is that of any time.
LEAST_DAYS_FOR_RANGE = 3
_SLOTS_PER_HOUR = HOUR // SLOT_SECONDS


def explain(scene: Scene, baseline: Baseline, aspect: Aspect, at: float) -> scoring.Evidence:
    """Compare the slot that ends `at` with the same time on the normal days."""
    signs = read_signs_of_life(scene, baseline.learned_from)
    signs = signs.between(signs.first, int(at // SLOT_SECONDS))
    activity = activity_in(signs, baseline.coverage, whole_home=baseline.area is None)
    days = np.array(baseline.normal_days, dtype=np.int64)
    seconds = scene.clock.wall(np.array([at - SLOT_SECONDS]))[0] % DAY
    moments = np.array([scene.clock.at(day, seconds) for day in days])
    slots = (moments // SLOT_SECONDS).astype(np.int64) - signs.first
    known = (slots >= 0) & (slots < len(activity.home) - 1)
    days, slots = days[known], slots[known]

    away = aspect is Aspect.ACTIVE_WHILE_AWAY
    alike, ready = activity.away if away else activity.home, aspect in baseline.thresholds
    silences = None
    if aspect is Aspect.QUIET:
        measure, unit, values = "silence", "h", silent_hours(activity)
        if baseline.area is None:
            silences = read_silences(signs, baseline.coverage, activity, scene.settings)
            alike, ready = silences.indoors, baseline.silence is not None
            if not is_in_bed(silences):
                values = since_last(slot_hours(silences.judged), silences.moving | activity.left)
        began = np.flatnonzero(values == 0).max(initial=-1) + 1
        touched = _areas(scene, signs, signs.seen[:, -1]) - _areas(scene, signs, signs.held[:, -1])
    else:
        measure, unit = "activations_in_two_hours", None
        values = trailing(np.where(alike, activity.counts, 0.0))
        window = (alike & (activity.counts > 0))[-ACTIVE_WINDOW_SLOTS:]
        began = len(values) - len(window) + int(window.argmax())
        touched = _areas(scene, signs, signs.fired[:, began:].sum(axis=1) > 0)

    usual = values[slots[alike[slots]]]
    if len(usual) < LEAST_DAYS_FOR_RANGE:
        usual = values[:began][alike[:began]]
    low, high = 0.0, float(SILENCE_LIMIT_HOURS)
    if learned := ready and len(usual) > 0:
        low, high = (quantile(usual, share) for share in RANGE_SHARES)
    if silences and silences.out[-1]:
        measure, low, high = "outing", 0.0, float((values * silences.out)[:began].max(initial=0))
        message = outing_message(scene, signs, silences, round(high * HOUR) or None)
    elif aspect is Aspect.QUIET:
        high = max(high, SLOT_HOURS)  # A silence within one slot cannot be told from none.
        message = Message.of(
            "finding.quiet", area=baseline.area, seconds=round(values[-1] * HOUR),
            most=round(high * HOUR) if learned else None, someone_home=signs.home[-1],
        )  # fmt: skip
        if silences:
            message = with_last_movement(scene, signs, silences, message)
    else:
        low, high = math.floor(low), math.ceil(high)
        message = Message.of(
            "finding.active_while_away" if away else "finding.active", area=baseline.area,
            count=round(values[-1]), seconds=ACTIVE_WINDOW_SLOTS * SLOT_SECONDS, most=high,
        )  # fmt: skip
    today = _hours_before(activity, np.array([len(values) - 1]))[0]
    return scoring.Evidence(
        message=message,
        baseline="occupancy",
        measure=measure,
        unit=unit,
        expected=(low, high),
        seen=values[-1],
        lasted_seconds=values[-1] * HOUR if aspect is Aspect.QUIET else None,
        started_at=float((signs.first + began) * SLOT_SECONDS),
        learned_from=baseline.learned_from,
        sample_days=(baseline.away if away else baseline.home).days,
        similar_day=scoring.most_similar_day(today, _hours_before(activity, slots), days),
        areas=tuple(sorted(touched)) if baseline.area is None else (),
        more={
            "presence": "away" if away else "home" if signs.home[-1] else "unknown",
            "still_learning": not ready,
        },
    )


def _areas(scene: Scene, signs: SignsOfLife, chosen: Bools) -> set[str]:
    return {area for row in np.flatnonzero(chosen) if (area := scene.entity(signs.keys[row]).area)}


def _hours_before(activity: Activity, slots: Ints) -> Floats:
    """For each slot, how lively each of the hours that end with it was. NaN is not observed."""
    length = COMPARED_HOURS * _SLOTS_PER_HOUR
    lively = np.where(activity.visible, activity.levels.mean(axis=0), np.nan)
    padded = np.append(np.full(length - 1, np.nan), lively)
    stretches = padded[slots[:, None] + np.arange(length)]
    hours: Floats = stretches.reshape(-1, COMPARED_HOURS, _SLOTS_PER_HOUR).mean(axis=2)
    return hours
