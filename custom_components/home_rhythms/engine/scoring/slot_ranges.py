"""The runs of ten-minute slots that the baselines of things learn from and judge."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..history.absences import trips
from ..model.arrays import Bools, Floats, Ints
from ..model.clock import DAY
from ..model.readings import SLOT_SECONDS, SLOTS_PER_DAY, Slots
from ..model.spans import NEVER, Spans
from ..scene import Scene
from ..stats.daily_profiles import hours_of
from .traces import most_similar_day

# Four of each weekday, and short enough to follow the seasons.
LEARNING_DAYS = 28
# Every weekday once, and a few days to spare.
LEAST_DAYS = 10
# A day counts once half of it was seen.
LEAST_SLOTS_IN_A_DAY = SLOTS_PER_DAY // 2
# No measure looks further back, which bounds the cost of a check.
LOOKBACK_SECONDS = 2 * DAY


@dataclass(frozen=True, eq=False)
class SlotRange:
    """Consecutive slots, and those among them at which something is measured."""

    scene: Scene
    first: int
    count: int
    ends: Ints
    """The indexes of the measured slots. Each is the end of a trailing window."""

    @classmethod
    def to_learn(cls, scene: Scene) -> "SlotRange":
        """Whole days up to now, measured every half hour."""
        count = min(LEARNING_DAYS, scene.settings.retention_days) * SLOTS_PER_DAY
        return cls(scene, int(scene.now // SLOT_SECONDS) - count, count, np.arange(2, count, 3))

    @classmethod
    def to_judge(cls, scene: Scene, since: float) -> "SlotRange":
        """The slots that ended in (since, now], after the past that their measures need."""
        lookback = LOOKBACK_SECONDS // SLOT_SECONDS
        first = int(since // SLOT_SECONDS) - lookback
        count = int(scene.now // SLOT_SECONDS) - first
        return cls(scene, first, count, np.arange(lookback, count))

    @property
    def start(self) -> float:
        return float(self.first * SLOT_SECONDS)

    @cached_property
    def edges(self) -> Floats:
        return self.start + np.arange(self.count + 1.0) * SLOT_SECONDS

    @cached_property
    def times(self) -> Floats:
        """When each measured slot ended."""
        return self.edges[self.ends + 1]

    @cached_property
    def hours(self) -> Ints:
        return hours_of(self.scene.clock.wall(self.edges[:-1]))

    @cached_property
    def days(self) -> Ints:
        return self.scene.clock.days(self.edges[:-1])

    @cached_property
    def trips(self) -> Spans:
        """The trips since the start of the range."""
        return trips(self.scene.history, self.start)

    def index(self, at: float) -> int:
        """The index among `ends` of the slot that ended at this moment."""
        return int(self.times.searchsorted(at))

    def share(self, spans: Spans) -> Floats:
        """The share of each slot that lies in these spans."""
        return np.asarray(np.diff(spans.elapsed(self.edges)) / SLOT_SECONDS)

    def slots(self, key: int, *, seeded: bool = False) -> Slots:
        """An entity's readings, from the start of the range up to now."""
        return self.scene.history.slots(key, self.start, seeded=seeded)

    def learnable(self, since: float, unusual: Spans = NEVER) -> Bools:
        """The slots from `since` that touch no excluded period, trip or `unusual` time."""
        barred = self.scene.history.excluded | self.trips | unusual
        return np.asarray((self.share(barred) == 0) & (self.edges[:-1] >= since))

    def days_with(self, seen: Bools) -> tuple[int, ...]:
        """The calendar days in which enough of these slots lie."""
        days, counts = np.unique(self.days[seen], return_counts=True)
        return tuple(days[counts >= LEAST_SLOTS_IN_A_DAY].tolist())

    def daily_peaks(self, measured: Floats) -> Floats:
        """The highest value in each 24 hours of a range made by `to_learn`."""
        return np.asarray(np.fmax.reduce(measured.reshape(self.count // SLOTS_PER_DAY, -1), axis=1))


def days_before(scene: Scene, at: float, days: int = LEARNING_DAYS + 1) -> SlotRange:
    """The whole days that end at a moment, by default as far back as a baseline can rest."""
    count = days * SLOTS_PER_DAY
    return SlotRange(scene, int(at // SLOT_SECONDS) - count, count, np.arange(count))


def similar_day(slot_range: SlotRange, values: Floats, normal_days: tuple[int, ...]) -> int | None:
    """The normal day whose hours, up to the same time of day, were most like the last 24."""
    hourly = values[: slot_range.count].reshape(-1, 24, SLOTS_PER_DAY // 24).mean(axis=2)
    days = slot_range.days[SLOTS_PER_DAY - 1 :: SLOTS_PER_DAY][:-1]
    normal = np.isin(days, normal_days)
    return most_similar_day(hourly[-1], hourly[:-1][normal], days[normal])
