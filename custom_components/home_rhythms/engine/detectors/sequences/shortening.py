"""Lets a routine go on without a step that has been given up."""

from dataclasses import replace

from ...model.arrays import Floats
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ..patterns import Outcome, Purpose, Status
from .growing import LONGEST_GAP_SECONDS, WHOLE_SHARE, chain_of, with_opening
from .lifecycle import window, with_timing
from .model import Chain, Revision, Sequence
from .occurrences import completions, reach
from .testing import tested


def shortened(scene: Scene, ignored: Spans, sequence: Sequence) -> Revision | None:
    """A sequence without one step, if its last window shows that it goes on so, and seldom whole.

    A search would see this only weeks later, once the step had left the discovery window.
    """
    last, steps = sequence.windows[-1], sequence.chain.steps

    def times(event: EventType) -> Floats:
        return scene.history.times(event, last.start)

    def count(chain: Chain) -> int:
        return len(completions(reach(chain, times, scene.clock)))

    choices = (_without(sequence.chain, place) for place in range(len(steps)))
    best = max(filter(None, choices), key=count, default=None)
    if best is None or last.finished >= WHOLE_SHARE * count(best):
        return None
    best = with_opening(best, times, scene.clock)
    [result] = tested(scene, ignored, [(best, last.start)], scene.now)
    # Bonferroni correction: any one of the steps could have been left out.
    threshold = scene.settings.alpha / len(steps)
    if result.p_value > threshold or not result.is_whole(bool(sequence.usual_times)):
        return None
    period = last.start, scene.now
    first = window(scene, best, Purpose.DISCOVERY, Outcome.PASSED, period, result, threshold)
    keys = tuple(sorted(step.key for step in best.steps))
    revision = Revision(sequence.id, best, keys, Status.CANDIDATE, (first,), scene.now)
    return replace(with_timing(scene, revision, *period), usual_times=sequence.usual_times)


def _without(chain: Chain, place: int) -> Chain | None:
    """The chain without one step. The next may then take as long as both did."""
    steps = list(chain.steps)
    lost = steps.pop(place)
    if place < len(steps):
        both = min(lost.within_seconds + steps[place].within_seconds, LONGEST_GAP_SECONDS)
        steps[place] = replace(steps[place], within_seconds=both)
    return chain_of(tuple(steps), chain.hours)
