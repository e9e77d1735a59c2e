"""Lets a routine go on without a step that has been given up."""

from dataclasses import replace

from ...model.arrays import Floats
from ...model.entities import EventType
from ...model.spans import Spans
from ...scene import Scene
from ..patterns import MIN_DAYS, Outcome, Purpose, Status, longest_window_seconds
from .growing import LONGEST_GAP_SECONDS, WHOLE_SHARE, chain_of, with_opening
from .lifecycle import LOOKS, window, with_timing
from .model import Chain, Sequence
from .occurrences import completions, reach
from .testing import tested


def shortened(scene: Scene, ignored: Spans, sequence: Sequence) -> Sequence | None:
    """A sequence without one step, if its last re-check shows that it goes on so, and seldom whole.

    The other steps were discovered along with it, so all the time since then can confirm them.
    """
    (first, *_, last), steps = sequence.windows, sequence.chain.steps
    if last.purpose is not Purpose.RECHECK or last.outcome is Outcome.PASSED:
        return None

    def times(event: EventType) -> Floats:
        return scene.history.times(event, last.start)

    def count(chain: Chain) -> int:
        return len(completions(reach(chain, times, scene.clock)))

    choices = (_without(sequence.chain, place) for place in range(len(steps)))
    best = max(filter(None, choices), key=count, default=None)
    if best is None or last.finished >= WHOLE_SHARE * count(best):
        return None
    best = with_opening(best, times, scene.clock)
    start = max(first.end, scene.now - longest_window_seconds(scene.settings))
    lately, result = tested(scene, ignored, [(best, last.start), (best, start)], scene.now)
    goes_on = lately.days >= MIN_DAYS and lately.is_whole(bool(sequence.usual_times))
    # Bonferroni correction: any one of the steps could have been left out, at any look.
    threshold = scene.settings.alpha / (LOOKS * len(steps))
    if not goes_on or result.p_value > threshold:
        return None
    period = start, scene.now
    passed = window(scene, best, Purpose.VALIDATION, Outcome.PASSED, period, result, threshold)
    keys = tuple(sorted(step.key for step in best.steps))
    shorter = replace(
        sequence, chain=best, entities=keys, status=Status.CONFIRMED, windows=(first, passed)
    )
    return with_timing(scene, shorter, *period)


def _without(chain: Chain, place: int) -> Chain | None:
    """The chain without one step. The next may then take as long as both did."""
    steps = list(chain.steps)
    lost = steps.pop(place)
    if place < len(steps):
        both = min(lost.within_seconds + steps[place].within_seconds, LONGEST_GAP_SECONDS)
        steps[place] = replace(steps[place], within_seconds=both)
    return chain_of(tuple(steps), chain.hours)
