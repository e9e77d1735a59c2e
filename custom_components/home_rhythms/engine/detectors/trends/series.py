"""One measure over the days that count, and what is usual of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, WEEK, Clock, is_weekend, weekday
from ...model.days import Day, Measure
from ...model.spans import NEVER
from ...scene import Scene
from ...stats.quantiles import quantile
from ...stats.rank_sums import rank_sum_scores

# The usual range leaves out this share of the days at each end, so it holds eight in ten.
OUTSIDE_RANGE_SHARE = 0.1
# A shorter fault cannot move a level, which rests on a week at least.
LONG_FAULT_SECONDS = WEEK


class Usual(NamedTuple):
    """A measure's level and usual range, and how many days they rest on."""

    days: int
    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True, eq=False)
class Series:
    """A measure on the days on which it is known, and which are over and not set aside."""

    measure: Measure
    days: Ints
    values: Floats

    def __len__(self) -> int:
        return len(self.days)

    def __getitem__(self, chosen: slice | Bools) -> "Series":
        return Series(self.measure, self.days[chosen], self.values[chosen])

    def index(self, day: int) -> int:
        """How many of its days come before this one."""
        return int(self.days.searchsorted(day))

    def since(self, day: int) -> "Series":
        """Only this day and the later ones."""
        return self[self.index(day) :]

    def between(self, first: int, last: int) -> "Series":
        """Only the days from `first` to `last`, both included."""
        return self[self.index(first) : self.index(last + 1)]

    def without(self, first: int, last: int) -> "Series":
        """All but the days from `first` to `last`, both included."""
        return self[(self.days < first) | (self.days > last)]

    def followed_by(self, later: "Series") -> "Series":
        """Its days, and then those of a later series."""
        days, values = np.append(self.days, later.days), np.append(self.values, later.values)
        return Series(self.measure, days, values)

    @property
    def level(self) -> float:
        """The median of a time. For an amount it is the mean, since most days may have none."""
        return quantile(self.values, 0.5) if self.measure.is_time else float(self.values.mean())

    @property
    def usual(self) -> Usual:
        """Its level and range. The range's ends are values that occurred, so counts stay whole."""
        ordered, outside = np.sort(self.values), int(OUTSIDE_RANGE_SHARE * len(self))
        return Usual(len(self), self.level, float(ordered[outside]), float(ordered[-1 - outside]))

    def scores(self) -> Floats:
        """For each day, the z-score of the days from it on against the earlier ones.

        Weekends are compared with weekends, so a lie-in on Sundays neither hides nor fakes a shift.
        """
        return rank_sum_scores(self.values, is_weekend(weekday(self.days)))


def read_series(days: Sequence[Day], clock: Clock) -> dict[Measure, Series]:
    """Each measure over those of these days that count."""
    counted = [day for day in days if not day.provisional and day.set_aside is None]
    numbers, found = np.array([day.day for day in counted], np.int64), {}
    for measure in Measure:
        values = np.array([getattr(day, measure) for day in counted], float)
        known = ~np.isnan(values)
        on, values = numbers[known], values[known]
        # As `Day.value`, for all the days at once.
        found[measure] = Series(
            measure, on, clock.wall(values) - on * DAY if measure.is_time else values
        )
    return found


def sensor_changes(scene: Scene, days: Sequence[Day]) -> list[int]:
    """Those of the days, but the first, on which one of their sensors came, went, died or revived.

    A sensor that is merely not used any more has not gone: that may be the very change to tell.
    """
    history, moments = scene.history, []
    for key in {key for day in days for key in day.entities}:
        moments.append(history.first_seen(key))
        if key not in history.entities:
            moments.append(history.store.timeline.last_seen(key, scene.now))
        for start, end in history.faults.get(key, NEVER):
            if end - start >= LONG_FAULT_SECONDS:
                moments += [start, end]
    changed = {scene.clock.day(moment) for moment in moments if moment and moment < scene.now}
    return [day.day for day in days[1:] if day.day in changed]
