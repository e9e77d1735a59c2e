"""Tests chains against chance: each step, given that all the steps before it came."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import flurry_ends, occasions
from ..patterns import MIN_TIMES_CHANCE, SMALLEST_P_VALUE, Question, compare_with_chance
from .growing import WHOLE_SHARE
from .model import Chain
from .occurrences import attempts, covers, observed, reach


@dataclass(slots=True)
class Result:
    """How a chain did in a period."""

    begun: int
    finished: int
    days: int
    """On how many different days it was finished."""
    endings: int
    """The occasions of its last step, whatever came before."""
    observed_seconds: float
    p_values: list[float]
    """Of each step but the first. It is 1 for one that is not well above chance."""
    expected: float = 0.0

    def is_whole(self, has_usual_time: bool) -> bool:
        """Whether it is what mostly comes of its opening, or how its last step mostly comes about.

        Leaving is of the second kind, since the door is also opened for much else. Such a chain is
        a routine only if it has its time of day.
        """
        occasions = min(self.begun, self.endings) if has_usual_time else self.begun
        return self.finished >= WHOLE_SHARE * occasions

    @property
    def p_value(self) -> float:
        """The whole is beyond chance only if each step is (an intersection-union test)."""
        return max(self.p_values)


def tested(
    scene: Scene, ignored: Spans, chains: Sequence[tuple[Chain, float]], end: float
) -> list[Result]:
    """The result of each chain, from the moment that is given with it until `end`."""
    results, questions = [], []
    for chain, start in chains:
        scene.allow_stop()
        seen = (observed(scene, chain, start) - ignored).clip(start, end)
        reached = _reached(scene, chain, seen, start, end)
        began, finished, deadlines = attempts(chain, reached)
        # One that was cut short by a gap, or that may still be finished, has not failed.
        begun = np.count_nonzero((finished > 0) | covers(seen, began, deadlines))
        days = scene.clock.days(began[finished > 0]).tolist()
        endings = len(occasions(scene.history.times(chain.events[-1], start, end)))
        results.append(Result(int(begun), len(days), len(set(days)), endings, seen.seconds, []))
        for step, before in zip(chain.steps[1:], reached, strict=False):
            # The last of each flurry, so that no two of them share a window.
            anchors = flurry_ends(before, step.within_seconds)
            anchors = anchors[anchors <= end - step.within_seconds]
            questions.append(Question(anchors, step.event, step.within_seconds, start))
    trials = iter(compare_with_chance(scene, ignored, questions))
    for (chain, _), result in zip(chains, results, strict=True):
        for _, trial in zip(chain.steps[1:], trials, strict=False):
            clear = trial.hits > 0 and trial.hits >= MIN_TIMES_CHANCE * trial.expected
            result.p_values.append(max(math.exp(-trial.surprise), SMALLEST_P_VALUE) if clear else 1)
            by_chance = result.finished * trial.expected / max(trial.hits, 1)
            result.expected = max(result.expected, by_chance)
    return results


def _reached(scene: Scene, chain: Chain, seen: Spans, start: float, end: float) -> list[Floats]:
    every = {event: scene.history.times(event, start, end) for event in chain.events}
    return reach(chain, lambda event: every[event][seen.contains(every[event])], scene.clock)
