"""Finds the times at which a sequence began, and at which it was finished."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY, Clock
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import begins_flurry, firsts
from ...stats.pairs import waits
from .model import Chain

Times = Callable[[EventType], Floats]


class Occurrences(NamedTuple):
    """Each time that a sequence began, oldest first."""

    began: Floats
    """When its opening steps were complete."""
    finished: Floats
    """When its last step came, or NaN if it has not."""
    deadlines: Floats
    """Until when it could still be finished."""
    seen: Bools
    """Whether all its sensors could see until that deadline, or until now if that is sooner."""


def occurrences(scene: Scene, chain: Chain, start: float) -> Occurrences:
    """The times that a chain began after `start`, as far as they are known by now."""
    history = scene.history
    # From early enough to tell a beginning from the repeat of one.
    since = start - 2 * sum(step.within_seconds for step in chain.steps)
    reached = reach(chain, lambda event: history.times(event, since), scene.clock)
    began, finished, deadlines = attempts(chain, reached)
    seen = covers(observed(scene, chain, since), began, np.minimum(deadlines, scene.now))
    later = began > start
    return Occurrences(began[later], finished[later], deadlines[later], seen[later])


def reach(chain: Chain, times: Times, clock: Clock) -> list[Floats]:
    """For each step, those of its events that came in time after all the steps before."""
    first = times(chain.steps[0].event)
    if chain.hours:
        opens, length = chain.hours
        first = first[(clock.wall(first) - opens) % DAY < length]
    reached = [first]
    for step in chain.steps[1:]:
        its = times(step.event)
        before = np.append(-np.inf, reached[-1])[reached[-1].searchsorted(its)]
        reached.append(its[its - before <= step.within_seconds])
    return reached


def attempts(chain: Chain, reached: list[Floats]) -> tuple[Floats, Floats, Floats]:
    """When it began, was finished (or NaN) and had to be. Beginning again in time counts once."""
    opened, longest = reached[chain.opening - 1], chain.longest_seconds
    new = begins_flurry(opened, longest)
    began, deadlines = opened[new], opened[np.roll(new, -1)] + longest
    finished = began + waits(began, reached[-1])
    return began, np.where(finished <= deadlines, finished, np.nan), deadlines


def completions(reached: list[Floats]) -> Floats:
    """The time of each step (columns) on each occasion that all of them came (rows)."""
    columns = [reached[-1]]
    for earlier in reversed(reached[:-1]):
        columns.insert(0, earlier[earlier.searchsorted(columns[0]) - 1])
    return np.column_stack(columns)[firsts(columns[0])]


def observed(scene: Scene, chain: Chain, start: float) -> Spans:
    """The time in which all of a chain's entities could see."""
    return ~Spans.union(~scene.history.observed(step.key, start) for step in chain.steps)


def covers(spans: Spans, starts: Floats, ends: Floats) -> Bools:
    """Whether each period lies wholly in one of the stretches."""
    return np.asarray(
        np.append(-np.inf, spans.ends)[spans.starts.searchsorted(starts, "right")] >= ends
    )
