"""Finds the chains that a period shows, best first, with no repeats among them."""

from itertools import groupby

from ...model.spans import Spans
from ..patterns import MIN_DAYS
from .growing import chain_of, grown, with_opening
from .model import Chain
from .repeats import Found
from .steps import Events
from .testing import Result, tested

# A chain that is cut down leaves room for others that repeated it, so there are further rounds.
ROUNDS = 3


def discover(events: Events, ignored: Spans) -> tuple[list[tuple[Found, Result]], float]:
    """The chains that beat chance, with their results, and the threshold that they had to meet."""
    scene = events.scene
    least = scene.settings.min_occurrences
    waiting = [Found(events, chain) for chain in grown(events, least)]
    # Bonferroni correction: alpha is shared among the chains.
    threshold = scene.settings.alpha / max(len(waiting), 1)
    results: dict[Chain, Result] = {}
    for _ in range(ROUNDS):
        best = _without_repeats(waiting)
        if not (new := [row for row in best if row.chain not in results]):
            break
        for row in new:
            row.chain = with_opening(row.chain, events.times, scene.clock)
        asked = [(row.chain, events.start) for row in new]
        for row, result in zip(new, tested(scene, ignored, asked, events.end), strict=True):
            whole = result.is_whole(bool(row.usual_times))
            enough = whole and result.finished >= least and result.days >= MIN_DAYS
            if enough and result.p_value <= threshold:
                results[row.chain] = result
                continue
            waiting = [other for other in waiting if other is not row]
            if result.p_value > threshold and (part := _sound_part(row.chain, result, threshold)):
                waiting.append(Found(events, part))
    passed = _without_repeats([row for row in waiting if row.chain in results])
    return [(row, results[row.chain]) for row in passed], threshold


def _without_repeats(rows: list[Found]) -> list[Found]:
    kept: list[Found] = []
    for row in sorted(rows, key=lambda row: -row.merit):
        row.events.scene.allow_stop()
        if not any(row.repeats(other) for other in kept):
            kept.append(row)
    return kept


def _sound_part(chain: Chain, result: Result, threshold: float) -> Chain | None:
    """The longest run of a chain's steps that each beat chance, if that is long enough."""
    runs = groupby(range(len(result.p_values)), lambda link: result.p_values[link] <= threshold)
    links = max((list(run) for sound, run in runs if sound), key=len, default=[])
    return chain_of(chain.steps[links[0] : links[-1] + 2], chain.hours) if links else None
