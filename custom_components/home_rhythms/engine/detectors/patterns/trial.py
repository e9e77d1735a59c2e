"""The exact test of "B follows A" on one period.

It is a block permutation test by shifts, against two nulls: the windows slid to nearby times, and
moved to the same time on other days. The larger p-value counts.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import EventType, Origin
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import flurries
from ...stats.pairs import count_pairs, waits
from ...stats.tails import ShiftTail
from .lags import MIN_DAYS, quiet_seconds
from .model import DELAY_BINS, Outcome, Purpose, Window

# The anchors of one morning or evening rise and fall together, so they are shifted together.
BLOCK_SECONDS = 3 * HOUR
# Window lengths to slide each way. Long windows slide fewer, to stay in the same part of the day.
SHORT_SLIDES, LONG_SLIDES, LONG_LAG_SECONDS = 20, 12, 5 * MINUTE
# In a window this long, two things that merely happen together would pass in either order.
ORDERED_FROM_SECONDS = MINUTE
# So from that lag on, B must come after A this many times as often as before it. A judgement.
MIN_AFTER_PER_BEFORE = 2
# Enough data makes any excess significant. One smaller than this is not worth telling.
MIN_TIMES_CHANCE = 1.5
# Keeps a stored p-value from underflowing to zero, since its logarithm is taken later.
SMALLEST_P_VALUE = 1e-300


@dataclass(frozen=True, slots=True)
class _Null:
    """Each anchor's window, moved to other times. A row is a shift and a column an anchor."""

    hit: Bools
    seen: Bools
    steps: Ints
    """How far the window moved; 0 is where it really lies."""

    def expected(self, among: Bools | bool = True) -> float:
        """The hits that chance gives: the mean rate of the moved windows, times the anchors."""
        others = self.seen & (self.steps != 0) & among
        tries = others.sum(axis=0)
        if not (known := tries > 0).any():
            return 0.0
        return float(((self.hit & others).sum(axis=0)[known] / tries[known]).mean() * len(tries))


class Trial:
    """The test of one pair of event types at one lag, from `start` until now.

    An anchor counts only if B was observed throughout its window.

    The nulls are worked out only when they are asked for, since most trials fail before that.
    """

    def __init__(
        self, scene: Scene, left_out: Spans, a: EventType, b: EventType, lag: float, start: float
    ) -> None:
        self._scene, self._keys, self.lag, self.start = scene, (a.key, b.key), lag, start
        history, quiet = scene.history, quiet_seconds(lag)
        # A short period borrows earlier days to learn what chance gives, never to count hits.
        borrowed = min(start, scene.now - scene.settings.discovery_days * DAY)
        self._since = max(borrowed, history.kept_since)
        self._seen = history.observed(b.key, self._since) - left_out
        self._b = history.events(b.key, b.word, self._since)
        self._a = history.times(a, start - quiet)
        self._anchors = self._countable(flurries(self._a, quiet))
        self._waits = waits(self._anchors, self._b.times)
        self._hit = self._waits <= lag
        self.anchors, self.hits = len(self._anchors), int(self._hit.sum())
        self.floor = scene.settings.min_occurrences

    def discovers(self, threshold: float) -> bool:
        """Whether the test passes, with hits on enough different days."""
        return _days_among(self._wall[self._hit]) >= MIN_DAYS and self.passes(threshold)

    def passes(self, threshold: float) -> bool:
        """Whether B follows A often enough, in that order, and beyond every kind of chance."""
        return (
            self.hits >= self.floor
            and self._is_ordered()
            and self.beats_chance(threshold)
            and self.hits >= MIN_TIMES_CHANCE * max(self.expected, self._expected_of_timers())
        )

    @property
    def spans_days(self) -> bool:
        """Whether the anchors fall on enough different days for a verdict."""
        return _days_among(self._wall) >= MIN_DAYS

    def beats_chance(self, threshold: float) -> bool:
        """Whether the p-value is below the threshold under both nulls."""
        return (
            self.hits > 0
            and self._slide_tail.is_below(threshold)
            and self._day_tail.is_below(threshold)
        )

    @property
    def surprise(self) -> float:
        """Minus the logarithm of the larger of the two p-values."""
        return min(self._day_tail.surprise, self._slide_tail.surprise) if self.hits else 0.0

    @cached_property
    def expected(self) -> float:
        """The hits that chance gives, under the null that gives more."""
        return max(self._other_days.expected(), self._slid.expected()) if self.anchors else 0.0

    @property
    def observed_seconds(self) -> float:
        """The time in which both could see."""
        return (self._seen & self._scene.history.observed(self._keys[0], self.start)).seconds

    def window(self, purpose: Purpose, outcome: Outcome, threshold: float) -> Window:
        """The trial's counts and verdict, in the form that is stored."""
        delays = self._waits[self._hit]
        followers = self._b.times.searchsorted(self._anchors[self._hit], "right")
        bins = np.minimum(delays * DELAY_BINS // self.lag, DELAY_BINS - 1).astype(np.int64)
        return Window(
            purpose=purpose,
            outcome=outcome,
            start=self.start,
            end=self._scene.now,
            lag_seconds=self.lag,
            raw_count=count_pairs(self._countable(self._a), self._b.times, self.lag),
            anchors=self.anchors,
            hits=self.hits,
            expected=round(self.expected, 2),
            p_value=float(f"{max(math.exp(-self.surprise), SMALLEST_P_VALUE):.4g}"),
            threshold=threshold,
            automated_hits=int((self._b.origins[followers] == Origin.AUTOMATION).sum()),
            typical_delay_seconds=round(float(np.median(delays)), 2) if self.hits else None,
            delays=tuple(np.bincount(bins, minlength=DELAY_BINS).tolist()),
            level=self._scene.history.evidence_level(self._keys, self.start),
            nearest_seconds=self._nearest_seconds() if self.hits else None,
        )

    def _nearest_seconds(self) -> float:
        changes = self._scene.history.events(self._keys[1], None, self._since).times
        followed = self._anchors[self._hit]
        after = changes.searchsorted(followed)
        sides = changes[[np.maximum(after - 1, 0), after]]
        return round(float(np.median(np.abs(sides - followed).min(axis=0))), 2)

    def _countable(self, moments: Floats) -> Floats:
        return moments[(moments > self.start) & self._sees(moments)]

    def _sees(self, moments: Floats) -> Bools:
        """Whether B was observed throughout the window after each moment."""
        starts, ends = self._seen.starts, self._seen.ends - self.lag
        if len(starts) == 1:
            return np.asarray((moments >= starts[0]) & (moments <= ends[0]))
        return Spans(starts[ends >= starts], ends[ends >= starts]).contains(moments)

    def _is_ordered(self) -> bool:
        """Whether B comes after A clearly more often than before it."""
        if self.lag < ORDERED_FROM_SECONDS:
            return True
        before = int((waits(self._anchors - self.lag, self._b.times) < self.lag).sum())
        return self.hits >= MIN_AFTER_PER_BEFORE * before

    def _expected_of_timers(self) -> float:
        """The hits that chance gives on the neighbouring days, or on the same weekday.

        Two timers that were set lately, or only for some weekdays, agree on those days too.
        """
        days = self._other_days
        return max(days.expected(np.abs(days.steps) == 1), days.expected(days.steps % 7 == 0))

    @cached_property
    def _wall(self) -> Floats:
        return self._scene.clock.wall(self._anchors)

    @cached_property
    def _slid(self) -> _Null:
        """The null "it is just a busy moment": each window slid to nearby times."""
        reach = LONG_SLIDES if self.lag >= LONG_LAG_SECONDS else SHORT_SLIDES
        steps = np.arange(-reach, reach + 1)[:, None]
        return self._null(self._anchors + steps * self.lag, steps)

    @cached_property
    def _other_days(self) -> _Null:
        """The null "it is just the time of day": each window at that time on other days."""
        clock = self._scene.clock
        first = clock.day(float(self._seen.starts[0]))
        days = np.arange(first, clock.day(self._scene.now) + 1)
        steps = days[:, None] - (self._wall // DAY).astype(np.int64)
        moved = self._anchors + steps * DAY
        noons = (days + 0.5) * DAY
        # The clocks changed in this period, so whole days would miss the wall-clock time.
        if np.ptp(clock.wall(noons) - noons):
            moved += self._wall + steps * DAY - clock.wall(moved)
        return self._null(moved, steps)

    def _null(self, moved: Floats, steps: Ints) -> _Null:
        return _Null(waits(moved, self._b.times) <= self.lag, self._sees(moved), steps)

    @cached_property
    def _slide_tail(self) -> ShiftTail:
        return self._tail(self._slid)

    @cached_property
    def _day_tail(self) -> ShiftTail:
        return self._tail(self._other_days)

    def _tail(self, null: _Null) -> ShiftTail:
        firsts = np.flatnonzero(np.diff(self._wall // BLOCK_SECONDS, prepend=-np.inf))
        return ShiftTail(
            np.add.reduceat(self._hit, firsts, dtype=np.int64),
            np.add.reduceat(null.hit, firsts, axis=1, dtype=np.int64),
            np.logical_and.reduceat(null.seen, firsts, axis=1),
        )


def _days_among(wall_seconds: Floats) -> int:
    return len(set((wall_seconds // DAY).tolist()))
