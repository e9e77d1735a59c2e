"""What is measured of a sensor at each moment: level, spread, duty cycle and daily shape.

The least yardsticks at the end of this file were chosen with the recordings of the signatures
benchmark in view. A higher one gives fewer false alarms, and needs a larger fault.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR
from ...model.readings import SLOT_SECONDS, Slots
from ...scoring.slot_ranges import LOOKBACK_SECONDS
from ...stats.daily_profiles import DailyShape
from ...stats.quantiles import mean, quantiles
from ...stats.windows import SLOTS_PER_HOUR, enough, trailing, trailing_mean, trailing_median
from .classification import Behaviour, Classification, slots_in_a_row

# Levels are the 10th and 90th percentile of this long. A tenth of it is longer than a shower or an
# airing, so neither counts as a level.
LEVEL_HOURS = 6
# The spread is a median over this long. Half of it is longer than a party or an afternoon of sun.
SPREAD_HOURS = 12
# Several cycles of the slowest fridge.
CYCLES_HOURS = 18
# A whole day, so that the time of day drops out.
DAY_HOURS = 24
# The longest run or rest that every check can count.
LOOKBACK_HOURS = LOOKBACK_SECONDS // HOUR
# A level must show in this share of a window's slots, so that it is not a motor's inrush or a
# defrost heater.
LEAST_SHARE_FOR_A_LEVEL = 1 / 12


@dataclass(frozen=True, eq=False)
class Readings:
    """A sensor's readings, and the slots among them at which it is measured."""

    slots: Slots
    hours: Ints
    """The hour of the day of each slot."""
    ends: Ints
    """The indexes of the measured slots."""
    classification: Classification
    shape: DailyShape
    most_slots: int = LOOKBACK_SECONDS // SLOT_SECONDS
    """How far back a run or a rest is counted."""

    @cached_property
    def deciles(self) -> list[Floats]:
        rows = trailing(self.slots.mean, LEVEL_HOURS, self.ends)
        return quantiles(rows, (0.1, 0.9), enough(LEVEL_HOURS))

    @cached_property
    def usual(self) -> Floats:
        """The level that the daily shape gives for the trailing hours."""
        seen = np.where(np.isnan(self.slots.mean), np.nan, self.shape.usual[self.hours])
        return trailing_mean(seen, LEVEL_HOURS, self.ends)

    @cached_property
    def leeway(self) -> Floats:
        """How widely those hours vary, where the average hour is 1."""
        widths = self.shape.high - self.shape.low + self.classification.small
        # Shrunk halfway to the average, since a few weeks say little about one hour's width.
        return trailing_mean(
            (0.5 + 0.5 * widths / mean(widths))[self.hours], LEVEL_HOURS, self.ends
        )


@dataclass(frozen=True, slots=True, eq=False)
class Measure:
    """One thing that is measured.

    However steady it has been, its yardstick is at least the sum of `fixed`, the sensor's small
    change, a share of the sensor's whole range and a share of the edge of its own usual range.
    """

    name: str
    hours: int
    """The trailing time that it describes; 0 if it is itself a length of time."""
    take: Callable[[Readings], Floats]
    unit: str | None = None
    """Where it is not the sensor's own. Then the sensor's small change does not apply."""
    fixed: float = 0.0
    of_range: tuple[float, float] = (0.0, 0.0)
    """For the low side and the high side."""
    of_edge: float = 0.0

    def least(
        self, classification: Classification, whole_range: float, low: float, high: float
    ) -> Floats:
        """The least yardstick below its usual range, and above."""
        fixed = self.fixed + (0.0 if self.unit else classification.small)
        return np.asarray(
            fixed + np.multiply(self.of_range, whole_range) + self.of_edge * np.abs([low, high])
        )


def _spread(view: Readings) -> Floats:
    slots = view.slots
    swings = np.fmax(slots.high - slots.low, np.abs(np.diff(slots.mean, prepend=np.nan)))
    swings[slots.seeded] = np.nan  # An hour's mean says nothing of ten minutes.
    return trailing_median(swings, SPREAD_HOURS, view.ends)


def _off_shape(view: Readings) -> Floats:
    return (trailing_mean(view.slots.mean, LEVEL_HOURS, view.ends) - view.usual) / view.leeway


def _level_where(view: Readings, values: Floats, chosen: Bools, hours: int) -> Floats:
    """The level of the chosen slots: a trimmed mean, from the 20th to the 50th percentile.

    It lies low because inrush and defrosting only ever add. Unlike a median, it moves smoothly
    between the levels of two compressors.
    """
    rows = trailing(np.where(chosen, values, np.nan), hours, view.ends)
    low, high = quantiles(rows, (0.2, 0.5), LEAST_SHARE_FOR_A_LEVEL * rows.shape[1])
    return mean(np.where((rows >= low[:, None]) & (rows <= high[:, None]), rows, np.nan))


def _running_level(view: Readings) -> Floats:
    slots, classification = view.slots, view.classification
    if classification.brief:
        return _level_where(view, slots.high, slots.high > classification.cut, CYCLES_HOURS)
    return _level_where(view, slots.mean, slots.low > classification.cut, CYCLES_HOURS)


def _resting_level(view: Readings) -> Floats:
    return _level_where(
        view, view.slots.low, view.slots.low <= view.classification.cut, LEVEL_HOURS
    )


def _hours_in_a_row(view: Readings, holds: Bools) -> Floats:
    return slots_in_a_row(view.slots, holds, view.most_slots, view.ends) / SLOTS_PER_HOUR


def _run_length(view: Readings) -> Floats:
    return _hours_in_a_row(view, view.slots.low > view.classification.cut)


def _rest_length(view: Readings) -> Floats:
    return _hours_in_a_row(view, view.slots.high <= view.classification.cut)


def _duty_cycle(view: Readings) -> Floats:
    """The percentage of the last day spent running. A mixed slot counts by its mean."""
    slots, classification = view.slots, view.classification
    part = np.clip(
        (slots.mean - classification.rest) / (classification.run - classification.rest), 0, 1
    )
    share = np.where(
        slots.low > classification.cut, 1, np.where(slots.high <= classification.cut, 0, part)
    )
    return 100 * trailing_mean(share, DAY_HOURS, view.ends)


def _daily_mean(view: Readings) -> Floats:
    return trailing_mean(view.slots.mean, DAY_HOURS, view.ends)


# A month of weather says little about the next week's, which often stays a third of the month's
# range outside it. An hour of sun, or of a radiator turned up, goes further still.
_LASTING, _BRIEF = 1 / 3, 0.45
LOW_LEVEL = Measure("low_level", LEVEL_HOURS, lambda v: v.deciles[0], of_range=(_BRIEF, _LASTING))
HIGH_LEVEL = Measure("high_level", LEVEL_HOURS, lambda v: v.deciles[1], of_range=(_LASTING, _BRIEF))
DAILY_MEAN = Measure("daily_mean", DAY_HOURS, _daily_mean, of_range=(_LASTING, _LASTING))
SHAPE = Measure("daily_shape", LEVEL_HOURS, _off_shape, of_range=(_BRIEF, _BRIEF))
SPREAD = Measure("spread", SPREAD_HOURS, _spread, of_range=(0.1, 0.1), of_edge=0.4)
# Mains voltage alone moves a motor's draw by several percent.
RUNNING_LEVEL = Measure("running_level", CYCLES_HOURS, _running_level, of_edge=0.08)
RESTING_LEVEL = Measure("resting_level", LEVEL_HOURS, _resting_level, of_range=(0.05, 0.05))
# A load of shopping keeps a fridge running for some hours, and a hot day raises its duty.
RUN_LENGTH = Measure("run_length", 0, _run_length, "h", fixed=2)
REST_LENGTH = Measure("rest_length", 0, _rest_length, "h", fixed=1.75)
DUTY_CYCLE = Measure("duty_cycle", DAY_HOURS, _duty_cycle, "%", fixed=15)
# People choose programmes, and how long to watch or bake, so only a gross change says anything.
LEVEL_IN_USE = Measure("running_level", CYCLES_HOURS, _running_level, of_edge=0.6)
# Standby comes and goes, but a base load, such as a router's on the same plug, should not.
BASE_LOAD = Measure("resting_level", LEVEL_HOURS, _resting_level, of_range=(0, 0.5), of_edge=0.6)
LENGTH_OF_USE = Measure("run_length", 0, _run_length, "h", fixed=6, of_edge=0.5)

MEASURES = {
    Behaviour.CONTINUOUS: (LOW_LEVEL, HIGH_LEVEL, DAILY_MEAN, SPREAD, SHAPE),
    Behaviour.CYCLING: (RUNNING_LEVEL, RESTING_LEVEL, RUN_LENGTH, REST_LENGTH, DUTY_CYCLE),
    Behaviour.ON_DEMAND: (LEVEL_IN_USE, BASE_LOAD, LENGTH_OF_USE, SHAPE),
}
