"""Slow change in how much happens in a place, and when."""

from dataclasses import replace

import numpy as np

from ... import scoring
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...model.findings import Subject
from ...model.messages import Message
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS
from ...stats.usual_times import circular_mean
from .activity import Activity, Calendar
from .baseline import Baseline, place_name

# Before this, a baseline moves because it is still learning.
SETTLED_DAYS = 21
# Smaller changes come and go with the seasons.
LEAST_SHARE = 0.25
LEAST_SHIFT_HOURS = 1.0
# Baselines are compared every day, so chance has many tries.
STANDARD_ERRORS = 5
# Activity that is spread more evenly round the clock has no middle.
LEAST_CONCENTRATION = 0.2
# The middle of the day is counted from here, so that it never wraps round.
DAY_BEGINS_HOUR = 4


def has_other_sensors(scene: Scene, before: Baseline | None, baseline: Baseline) -> bool:
    """Whether other sensors count now, or one that matters saw only part of what was learned.

    One matters if its share is over a quarter of the least change that counts as drift.
    """
    shares = zip(baseline.coverage.keys, baseline.coverage.shares, strict=True)
    newest = max(
        (scene.history.first_seen(key) or 0.0 for key, share in shares if share > LEAST_SHARE / 4),
        default=0.0,
    )
    changed = before is None or _counted(before) != _counted(baseline)
    return changed or newest > baseline.learned_from + DAY


def _counted(baseline: Baseline) -> set[int]:
    """The sensors that active hours are counted from."""
    return set(baseline.entities) - set(baseline.coverage.restless)


def track_drift(
    scene: Scene,
    baseline: Baseline,
    activity: Activity,
    usable: Bools,
    calendar: Calendar,
    restart: bool,
) -> None:
    """Note drift in a place's active hours a day, and in the middle of the home's active day.

    With `restart`, the change has another cause, such as a new sensor, and is not recorded.
    """
    if baseline.home.days < SETTLED_DAYS or baseline.too_sparse:
        return
    rates = baseline.home.rates[1].astype(np.float64).mean(axis=0)
    hours = float(rates.mean() * 24)
    error_hours = 24 * _standard_error(activity, usable, calendar, rates)
    # The tolerance is half an hour a day at least, so that a seldom used room does not drift.
    amount = scoring.Drifting(
        f"occupancy:{place_name(baseline.area)}", "occupancy", "active_hours",
        Message.of("finding.drift.active_hours", area=baseline.area),
        Subject(area=baseline.area), baseline.entities, hours,
        max(LEAST_SHARE * hours, STANDARD_ERRORS * error_hours, 0.5), "h", baseline.learned_from,
        scale=HOUR,
    )  # fmt: skip
    restarted_at = scene.now if restart else 0.0
    scoring.track_drift(scene, amount, restarted_at)

    if baseline.area is not None or not rates.any():
        return
    centre, concentration = circular_mean((np.arange(HALF_HOURS) + 0.5) * HALF_HOUR, rates)
    if concentration > LEAST_CONCENTRATION:
        middle = replace(
            amount,
            name="middle_of_active_day",
            message=Message.of("finding.drift.middle_of_active_day"),
            value=(centre / HOUR - DAY_BEGINS_HOUR) % 24 + DAY_BEGINS_HOUR,
            tolerance=LEAST_SHIFT_HOURS,
        )
        scoring.track_drift(scene, middle, restarted_at)


def _standard_error(activity: Activity, usable: Bools, calendar: Calendar, rates: Floats) -> float:
    """The cluster-robust standard error of the mean rate, with each day as a cluster."""
    slots = activity.home & usable
    residuals = ((activity.counts > 0) - rates[calendar.half_hours]) * slots
    by_day = np.bincount(calendar.days - calendar.days[0], residuals)
    return float(np.sqrt((by_day**2).sum()) / slots.sum())
