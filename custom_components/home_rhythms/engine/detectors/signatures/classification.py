"""Tells from a sensor's readings what sort of thing it measures."""

from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from ...extract.runs import RUNNING_WATTS
from ...extract.units import conversion
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR
from ...model.entities import Entity
from ...model.readings import SLOT_SECONDS, SLOTS_PER_DAY, Slots
from ...stats.quantiles import quantile
from ...stats.windows import SLOTS_PER_HOUR, streak
from .device_classes import AMBIENT_CLASSES, SLOW_CLASSES, is_meter, small_change
from .meters import direction, least_total, rates

# A sensor has two levels only if under this share of its readings lie between them. A sine wave has
# 14% there.
VALLEY_SHARE = 0.06
# What never switches off, and is higher for less of the time than this, is one level with spikes.
LEAST_RUNNING_SHARE = 0.05
# The cut lies this far from rest to run: above a fridge's lamp, and below a weak compressor.
CUT_SHARE = 0.35
# Running and resting must be this many small changes apart.
LEAST_GAP_IN_SMALL_CHANGES = 4
# What rests no longer than this runs through the night, so nobody is switching it.
LONGEST_REST_SECONDS = 6 * HOUR
# A pump may rest for longer, and shows that nobody is switching it by running at any hour: even the
# quietest hours of the day, which for people are those of sleep, have this share of their due.
LONGEST_REST_OF_A_PUMP_SECONDS = 14 * HOUR
QUIETEST_HOURS, QUIETEST_SHARE = 4, 0.25
# Of a sensor of unknown class, this share of its level is a small change.
SMALL_SHARE_OF_LEVEL = 0.05
# An hour of a meter that has lost one report is out by more than that.
SMALL_SHARE_OF_RATE = 0.1
# Runs are brief if under this share of the slots with a run are wholly filled by it: too few to
# measure a level by.
WHOLLY_RUNNING_SHARE = 0.3
# A hole of up to this many slots is too short to have hidden a whole run or rest.
BRIDGED_SLOTS = 2
# A reading beyond a sensor's limits is believed once it has lasted for more slots than an hour can
# touch. Until then it is a stray one. The limits are judgements: they leave room for a sunny day,
# and for a bath among hand basins.
STRAY_SLOTS = SLOTS_PER_HOUR + 2
STRAY_SMALL_CHANGES = 6
STRAY_RATE_FACTOR = 20
INNER_SHARE = 0.6
# A room drifts through every value on its way, in steps of a degree at most. A set point holds a
# few values nearly all of the time, and leaps between them. These are judgements.
MAIN_CHOICES, MAIN_CHOICES_SHARE = 4, 0.85
LEAST_LEAPS = 4
LEAP_IN_SMALL_CHANGES = 2.5
_NO_LIMIT = 1e38


class Behaviour(StrEnum):
    """The sorts of sensor, each of which has its own measures."""

    CONTINUOUS = "continuous"
    """A level that wanders, as a temperature does."""
    CYCLING = "cycling"
    """Runs and rests by itself, day and night, as a fridge does."""
    ON_DEMAND = "on_demand"
    """Rests until it is used, as a washer does."""


@dataclass(frozen=True, slots=True)
class Classification:
    """A sensor's behaviour and, if it has two levels, where they lie."""

    behaviour: Behaviour
    small: float
    """A change too small to matter."""
    counts: int = 0
    """1 for a meter that counts up and -1 for one that counts down. Its rate is what is learned."""
    rest: float = 0.0
    cut: float = 0.0
    """Above this it is running."""
    run: float = 0.0
    brief: bool = False
    """Its runs seldom fill a slot, so only a slot's highest reading shows its running level."""
    day_and_night: bool = False
    """It cycles at every hour, as no person and no daily timer would have it do."""
    limits: tuple[float, float] | None = None
    """A brief reading beyond these is the sensor's error."""
    least_total: float | None = None
    """Of a meter that is never reset. A total under this is false."""
    choices: tuple[float, ...] = ()
    """The values that a set point has held. It measures nothing, so it never deviates."""


def measured(slots: Slots, classification: Classification) -> Slots:
    """What a signature rests on: the readings or a meter's rate, without stray ones."""
    slots = rates(slots, classification.counts, classification.least_total)
    if classification.limits is None:
        return slots
    least, most = classification.limits
    if not (beyond := (slots.low < least) | (slots.high > most)).any():
        return slots
    # Counted from well inside the limits, so that what creeps across one is believed at once.
    apart, inner = np.abs(slots.mean - (least + most) / 2), INNER_SHARE * (most - least) / 2
    away = beyond | (apart > inner)
    lasted = streak(away, ~away & ~np.isnan(apart), STRAY_SLOTS + 1, np.arange(len(slots)))
    return slots.only(~beyond | (lasted > STRAY_SLOTS))


def classify(entity: Entity, slots: Slots) -> Classification | None:
    """The classification of whole days of readings, or None if there are none."""
    counts = _counts(entity, slots)
    least = least_total(slots) if counts > 0 else None
    slots = rates(slots, counts, least)
    seen = ~np.isnan(slots.mean)
    if not seen.any():
        return None
    extremes = np.sort(np.concatenate([slots.low[seen], slots.high[seen]]))
    if limits := _limits_of_rate(extremes) if counts else None:
        extremes = extremes[extremes <= limits[1]]
    small = small_change(entity) or _small(extremes, bool(counts))
    wanders = Classification(Behaviour.CONTINUOUS, small, counts, limits=limits, least_total=least)
    if choices := _choices(entity, slots, small):
        return replace(wanders, choices=choices)
    if entity.device_class in AMBIENT_CLASSES:
        slow = entity.device_class in SLOW_CLASSES
        return replace(wanders, limits=_limits_of_level(extremes, small)) if slow else wanders
    if (levels := _two_levels(extremes, small)) is None:
        # An appliance that has not been used yet, or a meter that has not moved.
        idle_below = small / 2 if counts else _standby_limit(entity)
        if abs(level := float(np.median(extremes))) >= idle_below:
            return wanders
        levels = level, idle_below, 2 * idle_below
    rest, cut, run = levels
    if counts:
        # Its runs are those of whatever it supplies, so only standing still tells of the meter.
        at_rest = replace(wanders, behaviour=Behaviour.ON_DEMAND, rest=rest, cut=cut, run=run)
        return at_rest if rest < small / 2 else wanders
    day_and_night = _runs_day_and_night(slots, cut)
    longest_rest = LONGEST_REST_OF_A_PUMP_SECONDS if day_and_night else LONGEST_REST_SECONDS
    cycles = _rests_briefly(slots, cut, longest_rest)
    return replace(
        wanders,
        behaviour=Behaviour.CYCLING if cycles else Behaviour.ON_DEMAND,
        rest=rest,
        cut=cut,
        run=run,
        brief=bool((slots.low > cut).sum() < WHOLLY_RUNNING_SHARE * (slots.high > cut).sum()),
        day_and_night=cycles and day_and_night,
    )


def slots_in_a_row(slots: Slots, holds: Bools, most: int, ends: Ints) -> Floats:
    """For how many slots something has held. A restart does not end that; a long hole does."""
    seen = ~np.isnan(slots.mean)
    hole = streak(~seen, seen, BRIDGED_SLOTS + 1, np.arange(len(slots))) > BRIDGED_SLOTS
    return streak(holds, (seen & ~holds) | hole, most, ends)


def _runs_day_and_night(slots: Slots, cut: float) -> bool:
    """Whether it runs even in its quietest hours of the day."""
    running = (slots.high > cut).reshape(-1, SLOTS_PER_DAY).sum(axis=0)
    width = QUIETEST_HOURS * SLOTS_PER_HOUR
    within = np.convolve(np.tile(running, 2), np.ones(width), "valid")
    return bool(within.min() > QUIETEST_SHARE * width * running.mean())


def _rests_briefly(slots: Slots, cut: float, seconds: float) -> bool:
    """Whether no rest is longer than this on three days in four, which allows for a few outages."""
    rested = slots_in_a_row(slots, slots.high <= cut, SLOTS_PER_DAY, np.arange(len(slots)))
    seen = (~np.isnan(slots.mean)).reshape(-1, SLOTS_PER_DAY).mean(axis=1)
    longest = rested.reshape(-1, SLOTS_PER_DAY).max(axis=1)[seen >= 0.5] * SLOT_SECONDS
    return bool(len(longest) and (longest <= seconds).mean() >= 0.75)


def _counts(entity: Entity, slots: Slots) -> int:
    """1 for a meter that counts up, -1 for one that counts down, and 0 for anything else."""
    if is_meter(entity):
        return 1
    return direction(slots) if small_change(entity) is None else 0


def _choices(entity: Entity, slots: Slots, small: float) -> tuple[float, ...]:
    """The few values that a set point leaps between, or none for what measures."""
    if entity.device_class not in ("temperature", "humidity"):
        return ()
    held = slots.low[(slots.low == slots.high) & (slots.seconds > 0)]
    leaps = np.abs(np.diff(held))
    leaps = leaps[leaps > 0]
    if len(leaps) < LEAST_LEAPS or quantile(leaps, 0.5) < LEAP_IN_SMALL_CHANGES * small:
        return ()
    values, counts = np.unique(held, return_counts=True)
    at_main = np.sort(counts)[-MAIN_CHOICES:].sum() / np.count_nonzero(slots.seconds)
    return tuple(values.tolist()) if at_main >= MAIN_CHOICES_SHARE else ()


def _limits_of_level(ordered: Floats, small: float) -> tuple[float, float]:
    """Its whole range again on either side, and some small changes more."""
    low, high = float(ordered[len(ordered) // 50]), float(ordered[-1 - len(ordered) // 50])
    reach = high - low + STRAY_SMALL_CHANGES * small
    return low - reach, high + reach


def _limits_of_rate(ordered: Floats) -> tuple[float, float]:
    moving = ordered[ordered > 0]
    most = STRAY_RATE_FACTOR * quantile(moving, 0.9) if len(moving) else _NO_LIMIT
    return -most, most


def _small(ordered: Floats, meter: bool) -> float:
    """A change too small to matter, for a sensor of unknown class.

    It is a share of the sensor's level, and at least one step of its scale.
    """
    steps = np.diff(ordered)
    steps = steps[steps > 1e-3 * np.ptp(ordered)]  # Finer ones are rounding.
    level = (SMALL_SHARE_OF_RATE if meter else SMALL_SHARE_OF_LEVEL) * float(np.abs(ordered).mean())
    # The one step of a signal with two values is its whole swing, and not its resolution.
    if len(steps) > (0 if meter else 1):
        return max(level, float(steps.min()))
    return max(level, float(ordered[0] % 1 == 0))


def _standby_limit(entity: Entity) -> float:
    factor = conversion("W", entity.unit or "W") if entity.device_class == "power" else None
    return 0.0 if factor is None else RUNNING_WATTS * factor[0]


def _two_levels(ordered: Floats, small: float) -> tuple[float, float, float] | None:
    """The resting level, the cut and the running level, by Otsu's method; or None.

    It splits logarithms, so that a washer's heater or a fridge's inrush does not make the motor
    look like rest.
    """
    gap = LEAST_GAP_IN_SMALL_CHANGES * small
    # Measured from the 2nd percentile, so that a few stray low readings do not set the zero.
    logs = np.log(np.maximum(ordered - ordered[len(ordered) // 50], 0) + gap)
    logs -= logs.mean()
    lower = np.arange(1, len(logs))
    explained = np.cumsum(logs)[:-1] ** 2 / (lower * (len(logs) - lower))
    split = int(explained.argmax()) + 1
    # The lower quartile, since a plug that catches every inrush reports it in most slots of a run.
    rest, run = float(np.median(ordered[:split])), quantile(ordered[split:], 0.25)
    if run - rest < gap:
        return None
    # The valley is from 25% to 70% of the way from rest to run. What rests below a tenth of its
    # running level switches off, and has two levels whatever lies between. These are judgements.
    valley = np.ptp(ordered.searchsorted(rest + np.array([0.25, 0.7]) * (run - rest)))
    switches_off = abs(rest) < 0.1 * run
    rare = len(ordered) - split < LEAST_RUNNING_SHARE * len(ordered)
    if (rare or valley > VALLEY_SHARE * len(ordered)) and not switches_off:
        return None
    return rest, max(float(ordered[split - 1]), rest + CUT_SHARE * (run - rest)), run
