"""Running counts for all pairs at once. Each day is counted once, and kept between cycles.

The counts are whole numbers on a fixed grid of periods, so they come out the same whether they
were added up day by day or all at once.
"""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ...extract.extractor import SETTLE_SECONDS
from ...extract.taxonomy import WORDS
from ...model.arrays import Floats, Ints
from ...model.clock import DAY
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOURS, half_hours_of, profiles
from ...store.timeline import Events
from .lags import lags, quiet_seconds

# Old counts leave a period at a time: more periods fit the window better, and take more memory.
PERIODS_PER_WINDOW = 4
# Keeps each array operation to a few milliseconds and megabytes.
PAIRS_AT_ONCE = 200_000


@dataclass(slots=True)
class PeriodCounts:
    """Counts by lag, and then by the number of an event type."""

    hits: NDArray[np.uint16]
    """[lag, B, A]: A's anchors that B followed."""
    anchors: NDArray[np.int32]
    """[lag, A, half hour of the day]"""
    covered: NDArray[np.int32]
    """[lag, B, half hour]: the seconds at which an anchor would have been followed by B."""
    events: NDArray[np.int32]

    @classmethod
    def empty(cls, lag_count: int) -> "PeriodCounts":
        """Counts with no event type yet."""
        anchors, covered = np.zeros((2, lag_count, 0, HALF_HOURS), np.int32)
        return cls(np.zeros((lag_count, 0, 0), np.uint16), anchors, covered, np.zeros(0, np.int32))

    def grow(self, types: int) -> None:
        """Pad the arrays with zeros, to hold this many event types."""
        if more := types - len(self.events):
            self.hits = np.pad(self.hits, ((0, 0), (0, more), (0, more)))
            self.anchors = np.pad(self.anchors, ((0, 0), (0, more), (0, 0)))
            self.covered = np.pad(self.covered, ((0, 0), (0, more), (0, 0)))
            self.events = np.pad(self.events, (0, more))


@dataclass(slots=True)
class PairCounts:
    """The running counts from `start` to `until`, valid while the hash `inputs` is the same."""

    inputs: str
    start: float = -np.inf
    until: float = -np.inf
    numbers: dict[EventType, int] = field(default_factory=dict)
    """Only types that have occurred are numbered, since the counts grow with their square."""
    periods: dict[int, PeriodCounts] = field(default_factory=dict)


def updated_counts(scene: Scene, inputs: str, left_out: Spans) -> PairCounts:
    """Count what is new, and return the counts of the discovery window.

    They begin on the grid of periods, so up to one period before the window.
    """
    ladder = lags(scene.settings)
    # An anchor is counted when all that can follow it is known.
    until = scene.now - ladder[-1] - max(SETTLE_SECONDS.values())
    # Taken out while it changes, so that a fault leaves no half-counted day behind.
    pair_counts: PairCounts | None = scene.scratch.pop("patterns", None)
    if pair_counts is None or pair_counts.inputs != inputs or pair_counts.until > until:
        pair_counts = PairCounts(inputs)
    period_seconds = -(-scene.settings.discovery_days // PERIODS_PER_WINDOW) * DAY
    first = int((scene.now - scene.settings.discovery_days * DAY) // period_seconds)
    pair_counts.periods = {
        number: row for number, row in pair_counts.periods.items() if number >= first
    }
    pair_counts.start = first * period_seconds

    start, margin = max(pair_counts.start, pair_counts.until), quiet_seconds(ladder[-1])
    events = {}
    for key in scene.history.entities:
        scene.allow_stop()
        if len(found := scene.history.events(key, None, start - margin)):
            events[key] = found
    # A cycle's one new day goes in one piece, unless a period ends in it.
    ends = np.arange(pair_counts.start, until, period_seconds)
    cuts = sorted({*np.arange(start, until - DAY / 2, DAY), *ends[ends > start], start, until})
    for begin, end in pairwise(cuts if events and start < until else ()):
        # Slicing pays only when catching up on several days.
        if len(cuts) > 3:
            part = {key: row.between(begin - margin, end + margin) for key, row in events.items()}
        else:
            part = events
        period = pair_counts.periods.setdefault(
            int(begin // period_seconds), PeriodCounts.empty(len(ladder))
        )
        times, types = _by_type(part, pair_counts.numbers)
        period.grow(len(pair_counts.numbers))
        _count(scene, period, times, types, Spans.of([(begin, end)]) - left_out)
    for period in pair_counts.periods.values():
        period.grow(len(pair_counts.numbers))
    pair_counts.until = until
    scene.scratch["patterns"] = pair_counts
    return pair_counts


def _by_type(events: dict[int, Events], numbers: dict[EventType, int]) -> tuple[Floats, Ints]:
    """All events in order of their type's number, and then of time. New types get a number."""
    keys = np.repeat(list(events), [len(row) for row in events.values()])
    words = np.concatenate([row.words for row in events.values()])
    codes, inverse = np.unique(keys * len(WORDS) + words, return_inverse=True)
    named = (EventType(code // len(WORDS), WORDS[code % len(WORDS)]) for code in codes.tolist())
    types = np.array([numbers.setdefault(name, len(numbers)) for name in named], np.int64)[inverse]
    order = np.argsort(types, kind="stable")
    return np.concatenate([row.times for row in events.values()])[order], types[order]


def _count(scene: Scene, period: PeriodCounts, times: Floats, types: Ints, counted: Spans) -> None:
    """Add the events, anchors and hits that lie in `counted` time to a period's counts."""
    size = len(period.events)
    previous = np.where(np.diff(types, prepend=-1) == 0, np.roll(times, 1), -np.inf)
    gaps = times - previous
    # An end is left out, so that a moment on the border of two pieces is counted once.
    inside = counted.starts.searchsorted(times, "right") > counted.ends.searchsorted(times, "right")
    period.events += np.bincount(types[inside], minlength=size)
    in_time = np.argsort(times)

    def by_half_hour(
        chosen: Ints, moments: Floats, weights: Floats | None = None
    ) -> NDArray[np.int32]:
        half_hours = half_hours_of(scene.clock.wall(moments))
        return profiles(chosen, half_hours, size, weights).astype(np.int32)

    for rung, lag in enumerate(lags(scene.settings)):
        scene.allow_stop()
        reach = np.minimum(gaps[inside], lag)
        period.covered[rung] += by_half_hour(
            types[inside], times[inside] - reach / 2, reach.round()
        )
        is_anchor = (inside & (gaps >= quiet_seconds(lag)))[in_time]
        anchors = in_time[is_anchor]
        period.anchors[rung] += by_half_hour(types[anchors], times[anchors])
        # Each event, taken as a B, is a hit for the anchors that lie within the lag before it and
        # after the previous event of its type.
        lows = times[anchors].searchsorted(np.maximum(previous, times - lag))
        highs = times[anchors].searchsorted(times)
        _add_hits(period.hits[rung], types, types[anchors], lows, highs)


def _add_hits(hits: NDArray[np.uint16], b: Ints, a: Ints, lows: Ints, highs: Ints) -> None:
    """For each event i, of type `b[i]`, add a hit for each of the anchors `a[lows[i]:highs[i]]`."""
    size, lengths = len(hits), highs - lows
    totals = np.append(0, np.cumsum(lengths))
    cuts = totals.searchsorted(np.arange(0, totals[-1], PAIRS_AT_ONCE)).tolist()
    for begin, end in pairwise(sorted({*cuts, len(b)})):
        part = slice(begin, end)
        indexes = np.repeat(lows[part] - totals[part], lengths[part])
        indexes += np.arange(totals[begin], totals[end])
        cells = np.repeat((b[part] - b[begin]) * size, lengths[part])
        cells += a.take(indexes)
        rows = hits[b[begin] : b[end - 1] + 1]
        rows += np.bincount(cells, minlength=rows.size).astype(np.uint16).reshape(rows.shape)
