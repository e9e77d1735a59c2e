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
from ...stats.windows import streak
from .device_classes import AMBIENT_CLASSES, METER_CLASSES, small_change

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
LONGEST_AUTOMATIC_REST_SECONDS = 6 * HOUR
# Of a sensor of unknown class, this share of its level is a small change.
SMALL_SHARE_OF_LEVEL = 0.05
# A meter's reading turns back, other than by a reset, on fewer of its moves than this.
METER_REVERSALS = 0.03
# Runs are brief if under this share of the slots with a run are wholly filled by it: too few to
# measure a level by.
WHOLLY_RUNNING_SHARE = 0.3
# A hole of up to this many slots is too short to have hidden a whole run or rest.
BRIDGED_SLOTS = 2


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


def rates(slots: Slots, counts: int) -> Slots:
    """A meter's advance per hour, unseen at a reset. Any other readings stay as they are."""
    if not counts:
        return slots
    rate = np.diff(slots.high if counts > 0 else -slots.low, prepend=np.nan) * HOUR / SLOT_SECONDS
    rate[rate < 0] = np.nan
    return Slots(slots.first, rate, rate, rate, np.where(np.isnan(rate), 0, slots.seconds))


def classify(entity: Entity, slots: Slots) -> Classification | None:
    """The classification of whole days of readings, or None if there are none."""
    counts = _counts(entity, slots)
    slots = rates(slots, counts)
    seen = ~np.isnan(slots.mean)
    if not seen.any():
        return None
    extremes = np.sort(np.concatenate([slots.low[seen], slots.high[seen]]))
    classification = Classification(
        Behaviour.CONTINUOUS, small_change(entity) or _small(extremes, bool(counts)), counts
    )
    if entity.device_class in AMBIENT_CLASSES:
        return classification
    if (levels := _two_levels(extremes, classification.small)) is None:
        # An appliance that has not been used yet, or a meter that has not moved.
        idle_below = classification.small / 2 if counts else _standby_limit(entity)
        if abs(level := float(np.median(extremes))) >= idle_below:
            return classification
        levels = level, idle_below, 2 * idle_below
    rest, cut, run = levels
    behaviour = Behaviour.CYCLING if _runs_by_itself(slots, cut) else Behaviour.ON_DEMAND
    brief = (slots.low > cut).sum() < WHOLLY_RUNNING_SHARE * (slots.high > cut).sum()
    return replace(
        classification, behaviour=behaviour, rest=rest, cut=cut, run=run, brief=bool(brief)
    )


def slots_in_a_row(slots: Slots, holds: Bools, most: int, ends: Ints) -> Floats:
    """For how many slots something has held. A restart does not end that; a long hole does."""
    seen = ~np.isnan(slots.mean)
    hole = streak(~seen, seen, BRIDGED_SLOTS + 1, np.arange(len(slots))) > BRIDGED_SLOTS
    return streak(holds, (seen & ~holds) | hole, most, ends)


def _runs_by_itself(slots: Slots, cut: float) -> bool:
    """Whether its rests are short on three days in four, which allows for a few outages."""
    rested = slots_in_a_row(slots, slots.high <= cut, SLOTS_PER_DAY, np.arange(len(slots)))
    seen = (~np.isnan(slots.mean)).reshape(-1, SLOTS_PER_DAY).mean(axis=1)
    longest = rested.reshape(-1, SLOTS_PER_DAY).max(axis=1)[seen >= 0.5] * SLOT_SECONDS
    return bool(len(longest) and (longest <= LONGEST_AUTOMATIC_REST_SECONDS).mean() >= 0.75)


def _counts(entity: Entity, slots: Slots) -> int:
    """1 for a meter that counts up, -1 for one that counts down, and 0 for anything else."""
    if entity.device_class in METER_CLASSES:
        return 1
    if small_change(entity) is not None:
        return 0
    moves = np.diff(slots.high)
    # A fall to a tenth or less is a reset. A meter needs five moves, and three for each reset, so
    # that a signal that merely switches on and off is none. These are judgements.
    resets = (moves < 0) & (slots.low[1:] <= 0.1 * slots.high[:-1])
    ups, downs = int((moves > 0).sum()), int((moves < 0).sum())
    if ups >= max(3 * resets.sum(), 5) and downs - resets.sum() <= METER_REVERSALS * ups:
        return 1
    return -1 if downs >= 5 and ups <= METER_REVERSALS * downs else 0


def _small(ordered: Floats, meter: bool) -> float:
    """A change too small to matter, for a sensor of unknown class.

    It is a share of the sensor's level, and at least one step of its scale.
    """
    steps = np.diff(ordered)
    steps = steps[steps > 1e-3 * np.ptp(ordered)]  # Finer ones are rounding.
    level = SMALL_SHARE_OF_LEVEL * float(np.abs(ordered).mean())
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
