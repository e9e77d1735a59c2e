"""Running counts for all pairs at once. Each day is counted once, and kept between cycles.

The counts are whole numbers that begin on a fixed grid of periods, so they come out the same
whether they were added up day by day or all at once.
"""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.appliances import RunRules
from ...model.arrays import Floats, Ints
from ...model.clock import DAY
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOURS, half_hours_of, profiles
from ...stats.ragged import ranges
from ...store.events import Events
from .lags import LADDER_SECONDS, ORDERED_FROM_SECONDS, lags, quiet_seconds

# Old days leave a period at a time, by counting the rest anew: keeping each period's counts would
# take several times the memory. More periods fit the window better, and take more time.
PERIODS_PER_WINDOW = 4
# Keeps each array operation within the processor's cache.
PAIRS_AT_ONCE = 30_000


class PairCounts:
    """The counts from `start` to `until`: by lag, and then by the number of an event type."""

    def __init__(
        self, inputs: object, start: float, ladder: tuple[float, ...], most_anchors: int
    ) -> None:
        self.inputs = inputs
        """They are valid for as long as this is the same."""
        self.start = self.until = start
        self.numbers: dict[EventType, int] = {}
        """Only types that have occurred are numbered, since the counts grow with their square."""
        self.hits = np.zeros((len(ladder), 0, 0), np.min_scalar_type(most_anchors))
        """[lag, B, A]: A's anchors that B followed."""
        # At the longest of the ladder few pairs pass the screen, and counting would not pay.
        self.preceded = {
            rung: np.zeros((0, 0), self.hits.dtype)
            for rung, lag in enumerate(ladder)
            if ORDERED_FROM_SECONDS <= lag < LADDER_SECONDS[-1]
        }
        """[lag][B, A]: A's anchors that B came before, where the order matters. The first period
        is left out, so that no trial of the whole discovery window can find fewer."""
        self.anchors = np.zeros((len(ladder), 0, HALF_HOURS), np.int32)
        """[lag, A, half hour of the day]"""
        self.covered = np.zeros_like(self.anchors)
        """[lag, B, half hour]: the seconds at which an anchor would have been followed by B."""
        self.events = np.zeros(0, np.int32)

    def preceded_at(self, rung: int, a: Ints, b: Ints) -> Floats:
        """`preceded` for some pairs, or zeros at a lag where it is not counted."""
        table = self.preceded.get(rung)
        return np.zeros(len(a)) if table is None else table[b, a].astype(float)

    def grow(self) -> None:
        """Pad the arrays with zeros, to hold every event type that has a number."""
        if more := len(self.numbers) - len(self.events):
            self.hits = np.pad(self.hits, ((0, 0), (0, more), (0, more)))
            self.preceded = {rung: np.pad(its, (0, more)) for rung, its in self.preceded.items()}
            self.anchors = np.pad(self.anchors, ((0, 0), (0, more), (0, 0)))
            self.covered = np.pad(self.covered, ((0, 0), (0, more), (0, 0)))
            self.events = np.pad(self.events, (0, more))


def updated_counts(scene: Scene, inputs: str, left_out: Spans) -> PairCounts:
    """Count what is new, and return the counts of the discovery window.

    They begin on the grid of periods, so up to one period before the window.
    """
    ladder, history, days = lags(scene.settings), scene.history, scene.settings.discovery_days
    # An anchor is counted when all that can follow it is known.
    rules = (RunRules(), *(row.rules_at(scene.now) for row in history.appliances.values()))
    until = scene.now - ladder[-1] - max(row.known_after("finished") for row in rules)
    period = -(-days // PERIODS_PER_WINDOW) * DAY
    on_grid = (scene.now - days * DAY) // period * period
    # While the history is shorter than the window, the grid moves on and no count changes.
    first_seen = min((history.first_seen(key) or 0 for key in history.entities), default=until)
    start, second_period = max(on_grid, first_seen), max(on_grid + period, first_seen)
    # Taken out while it changes, so that a fault leaves no half-counted day behind.
    counts: PairCounts | None = scene.scratch.pop("patterns", None)
    if counts is None or counts.inputs != (inputs, start, second_period) or counts.until > until:
        most_anchors = int((days * DAY + period) // quiet_seconds(0))
        counts = PairCounts((inputs, start, second_period), start, ladder, most_anchors)
    if until <= counts.until:
        scene.scratch["patterns"] = counts
        return counts

    # A day at a time, or the one new day of a cycle in one piece.
    cuts = {*np.arange(counts.until, until - DAY / 2, DAY).tolist(), counts.until, until}
    cuts.add(min(max(second_period, counts.until), until))
    margin = quiet_seconds(ladder[-1])
    events = {}
    for key in history.entities_and_context:
        scene.allow_stop()
        if len(found := history.events(key, None, counts.until - margin)):
            events[key] = found
    for begin, end in pairwise(sorted(cuts) if events else ()):
        # Slicing pays only when catching up on several days.
        if len(cuts) > 3:
            part = {key: row.between(begin - margin, end + margin) for key, row in events.items()}
        else:
            part = events
        times, types = _by_type(part, counts.numbers)
        counts.grow()
        counted = Spans.of([(begin, end)]) - left_out
        _count(scene, counts, times, types, counted, with_order=begin >= second_period)
    counts.until = until
    scene.scratch["patterns"] = counts
    return counts


def _by_type(events: dict[int, Events], numbers: dict[EventType, int]) -> tuple[Floats, Ints]:
    """All events in order of their type's number, and then of time. New types get a number."""
    keys = np.repeat(list(events), [len(row) for row in events.values()])
    words = np.concatenate([row.words for row in events.values()])
    codes, inverse = np.unique(keys * 256 + words, return_inverse=True)
    named = (
        EventType(key, events[key].vocabulary.words[code])
        for key, code in (divmod(both, 256) for both in codes.tolist())
    )
    types = np.array([numbers.setdefault(name, len(numbers)) for name in named], np.int64)[inverse]
    order = np.argsort(types, kind="stable")
    return np.concatenate([row.times for row in events.values()])[order], types[order]


def _count(
    scene: Scene,
    counts: PairCounts,
    times: Floats,
    types: Ints,
    counted: Spans,
    *,
    with_order: bool,
) -> None:
    """Add the events, anchors and hits that lie in `counted` time to the counts."""
    size = len(counts.events)
    same_type = types[1:] == types[:-1]
    gaps = np.append(np.inf, np.where(same_type, np.diff(times), np.inf))[: len(times)]
    # An end is left out, so that a moment on the border of two pieces is counted once.
    inside = counted.starts.searchsorted(times, "right") > counted.ends.searchsorted(times, "right")
    counts.events += np.bincount(types[inside], minlength=size)
    in_time = np.argsort(times)

    def by_half_hour(
        chosen: Ints, moments: Floats, weights: Floats | None = None
    ) -> NDArray[np.int32]:
        half_hours = half_hours_of(scene.clock.wall(moments))
        return profiles(chosen, half_hours, size, weights).astype(np.int32)

    ordered, ranks = times[in_time], np.empty(len(times), np.int64)
    ranks[in_time] = np.arange(len(times))

    def by_event(found: Ints) -> Ints:
        """Back in the order of `times`. A search is much quicker in order of time."""
        return found.take(ranks)

    for rung, lag in enumerate(lags(scene.settings)):
        scene.allow_stop()
        reach = np.minimum(gaps[inside], lag)
        counts.covered[rung] += by_half_hour(
            types[inside], times[inside] - reach / 2, reach.round()
        )
        is_anchor = (inside & (gaps >= quiet_seconds(lag)))[in_time]
        anchors = in_time[is_anchor]
        counts.anchors[rung] += by_half_hour(types[anchors], times[anchors])
        # Each event, taken as a B, is a hit for the anchors that lie within the lag before it and
        # after the previous event of its type.
        moments, its_types = times[anchors], types[anchors]
        earlier = by_event(moments.searchsorted(ordered))
        lows = by_event(moments.searchsorted(ordered - lag))
        np.maximum(lows[1:], earlier[:-1] * same_type, out=lows[1:])
        _add_pairs(scene, counts.hits[rung], types, its_types, lows, earlier)
        if with_order and rung in counts.preceded:
            lows = by_event(moments.searchsorted(ordered, "right"))
            highs = by_event(moments.searchsorted(ordered + lag))
            np.minimum(highs[:-1], earlier[1:], out=highs[:-1], where=same_type)
            _add_pairs(scene, counts.preceded[rung], types, its_types, lows, highs.clip(lows))


def _add_pairs(
    scene: Scene, table: NDArray[Any], b: Ints, a: Ints, lows: Ints, highs: Ints
) -> None:
    """For each event i, of type `b[i]`, count each of the anchors `a[lows[i]:highs[i]]`."""
    size, lengths = len(table), highs - lows
    totals = np.append(0, np.cumsum(lengths))
    cuts = totals.searchsorted(np.arange(0, totals[-1], PAIRS_AT_ONCE)).tolist()
    for begin, end in pairwise(sorted({*cuts, len(b)})):
        scene.allow_stop()
        part = slice(begin, end)
        cells = a.take(ranges(lows[part], highs[part]), mode="clip")
        cells += np.repeat(b[part] * size, lengths[part])
        np.add.at(table.reshape(-1), cells, table.dtype.type(1))
