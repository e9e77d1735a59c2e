"""Numeric readings, summarised in slots of ten minutes."""

from dataclasses import dataclass

import numpy as np

from .arrays import Bools, Floats
from .clock import DAY, MINUTE

# A judgement: fine enough to show a fridge's runs, and coarse enough to keep for months. Stored
# readings are on this grid, so changing it needs a migration.
SLOT_SECONDS = 10 * MINUTE
SLOTS_PER_DAY = DAY // SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class Slots:
    """Consecutive slots, the first of which begins at `first * SLOT_SECONDS`.

    The mean is weighted by time. A slot with no observed `seconds` holds NaN, unless it was
    `seeded`, which only those who ask for that are shown.
    """

    first: int
    mean: Floats
    low: Floats
    high: Floats
    seconds: Floats

    @classmethod
    def unseen(cls, first: int, count: int) -> "Slots":
        """Slots in which nothing was observed."""
        mean, low, high = np.full((3, count), np.nan)
        return cls(first, mean, low, high, np.zeros(count))

    def __len__(self) -> int:
        return len(self.mean)

    @property
    def columns(self) -> tuple[Floats, Floats, Floats, Floats]:
        return self.mean, self.low, self.high, self.seconds

    @property
    def starts(self) -> Floats:
        return np.arange(self.first, self.first + len(self), dtype=np.float64) * SLOT_SECONDS

    @property
    def seeded(self) -> Bools:
        """The slots that were not observed, and hold their hour's long-term statistic."""
        return np.asarray((self.seconds == 0) & ~np.isnan(self.mean))

    def only(self, kept: Bools) -> "Slots":
        """The readings, with the slots that are not `kept` marked as unseen."""
        mean, low, high = (np.where(kept, column, np.nan) for column in self.columns[:3])
        return Slots(self.first, mean, low, high, np.where(kept, self.seconds, 0))

    def unseeded(self) -> "Slots":
        """The readings that were observed."""
        return self.only(~seeded) if (seeded := self.seeded).any() else self

    def window(self, first: int, count: int) -> "Slots":
        """These slots on another stretch of the grid, unseen where they do not reach."""
        result = Slots.unseen(first, max(count, 0))
        start, end = max(first, self.first), min(first + count, self.first + len(self))
        if start < end:
            for target, source in zip(result.columns, self.columns, strict=True):
                target[start - first : end - first] = source[start - self.first : end - self.first]
        return result

    def plus(self, other: "Slots") -> "Slots":
        """Add readings from other parts of the same slots. A seed stays where there are none."""
        seconds = self.seconds + other.seconds
        total = np.nansum([self.mean * self.seconds, other.mean * other.seconds], axis=0)
        mean = total / np.where(seconds > 0, seconds, np.nan)
        mine, theirs = self.unseeded(), other.unseeded()
        summed = mean, np.fmin(mine.low, theirs.low), np.fmax(mine.high, theirs.high)
        mean, low, high = np.where(seconds > 0, summed, np.fmax(self.mean, other.mean))
        return Slots(self.first, mean, low, high, seconds)
