"""Many trials' anchors in one array, since numpy takes as long over ten values as over hundreds."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import Clock
from ...model.spans import Spans
from ...scene import Scene
from ...stats.ragged import owners
from .series import Follower, sees
from .trial import Trial

# Measured: smaller batches lose time to numpy's overhead, and larger ones gain nothing. This many
# take some 20 milliseconds, for which urgent work may have to wait.
ANCHORS_AT_ONCE = 22_000
# What a trial weighs in a batch beyond its anchors, so that those with few do not crowd it.
ANCHORS_PER_TRIAL = 10


class Batch:
    """Trials of one lag. Their anchors lie end to end, and those with one B lie together."""

    def __init__(self, clock: Clock, by_follower: dict[Follower, list[Trial]]) -> None:
        self.clock = clock
        self.trials = [trial for trials in by_follower.values() for trial in trials]
        self.lag = self.trials[0].lag
        self._by_follower = by_follower
        self.anchors: Floats = np.concatenate([trial.quiet_starts for trial in self.trials])
        self._lay_out(np.array([len(trial.quiet_starts) for trial in self.trials]))
        if not (countable := self.sees(self.anchors, self.lag)).all():
            self.anchors = self.anchors[countable]
            self._lay_out(self.sums(countable))

    def _lay_out(self, lengths: Ints) -> None:
        self.lengths = lengths
        """How many anchors each trial has."""
        self._ends = lengths.cumsum()
        lasts = accumulate(map(len, self._by_follower.values()))
        edges = [0, *self._ends[[last - 1 for last in lasts]].tolist()]
        self.parts = [
            (follower, slice(*edge))
            for follower, edge in zip(self._by_follower, pairwise(edges), strict=True)
        ]
        """Each B, and where its trials' anchors lie."""
        self.coverages: list[tuple[Spans, slice]] = []
        """The same for each run of Bs that have the same observed time."""
        for seen, run in groupby(self.parts, lambda part: part[0].seen):
            slices = [its for _, its in run]
            self.coverages.append((seen, slice(slices[0].start, slices[-1].stop)))

    @cached_property
    def owners(self) -> Ints:
        """The number of each anchor's trial."""
        return owners(self.lengths)

    def sums(self, by_anchor: NDArray[Any]) -> NDArray[Any]:
        """Each trial's sum of a value that each anchor has."""
        kind = np.int32 if by_anchor.dtype == bool else by_anchor.dtype
        sums, filled = np.zeros(len(self.trials), kind), self.lengths > 0
        sums[filled] = np.add.reduceat(by_anchor, (self._ends - self.lengths)[filled], dtype=kind)
        return sums

    def sees(self, moments: Floats, seconds: float, chosen: Ints | None = None) -> Bools:
        """Whether its B was observed for this long after each moment.

        The last axis is by anchor: all of them, or those with the `chosen` numbers.
        """
        found = np.empty(moments.shape, bool)
        for seen, part in self.coverages:
            its = part if chosen is None else slice(*chosen.searchsorted([part.start, part.stop]))
            found[..., its] = sees(seen, moments[..., its], seconds)
        return found

    @cached_property
    def times(self) -> Floats:
        """The events of all the Bs, end to end."""
        return np.concatenate([follower.times for follower, _ in self.parts])

    def nexts(self, moments: Floats) -> Ints:
        """Where in `times` its B next comes after each moment. The last axis is by anchor."""
        sizes = accumulate((len(follower.times) for follower, _ in self.parts), initial=0)
        found = [
            follower.times.searchsorted(moments[..., part], "right") + first
            for (follower, part), first in zip(self.parts, sizes, strict=False)
        ]
        return np.concatenate(found, axis=-1)

    def followed(self, moments: Floats) -> Bools:
        """Whether its B comes within the lag after each moment."""
        return np.asarray(self.times[self.nexts(moments)] - moments <= self.lag)

    @cached_property
    def wall(self) -> Floats:
        """The anchors on the wall clock."""
        return self.clock.wall(self.anchors)


def batches(scene: Scene, trials: Iterable[Trial]) -> Iterator[Batch]:
    """The trials in batches, with a chance to stop before each."""
    by_lag: dict[float, dict[Follower, list[Trial]]] = defaultdict(lambda: defaultdict(list))
    for trial in trials:
        by_lag[trial.lag][trial.follower].append(trial)
    for by_follower in by_lag.values():
        chosen: dict[Follower, list[Trial]] = defaultdict(list)
        size = 0
        for follower, its_trials in by_follower.items():
            for trial in its_trials:
                if size >= ANCHORS_AT_ONCE:
                    scene.allow_stop()
                    yield Batch(scene.clock, chosen)
                    chosen, size = defaultdict(list), 0
                chosen[follower].append(trial)
                size += len(trial.quiet_starts) + ANCHORS_PER_TRIAL
        scene.allow_stop()
        yield Batch(scene.clock, chosen)
