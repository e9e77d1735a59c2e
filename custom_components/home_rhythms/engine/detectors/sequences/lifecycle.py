"""The life of a sequence: validated on later data, and re-checked for as long as it holds."""

import math
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...model.clock import DAY, HOUR, WEEK
from ...scene import Scene
from ..patterns import (
    MIN_DAYS,
    STOPPED_P_VALUE,
    Outcome,
    Purpose,
    Status,
    longest_window_seconds,
    with_window,
)
from .model import Chain, Sequence, Window
from .occurrences import completions, reach
from .testing import Result
from .timing import times_of_day

S = TypeVar("S", bound=Sequence)

# A candidate is looked at after this long, and then whenever the time has grown by half, or a week.
FIRST_LOOK_SECONDS = 4 * DAY
# Each look is another chance of a false pass, so alpha is shared among about as many as there are.
LOOKS = 10
# Bounds the size of a stored sequence. Beyond this, old windows are added together.
MAX_WINDOWS = 8


def due_since(scene: Scene, sequence: Sequence) -> float | None:
    """The start of the time that it should be judged on now, or None if it is not due."""
    last = sequence.windows[-1]
    start = last.start if last.outcome is Outcome.OPEN else last.end
    wait: float = WEEK
    if sequence.status is Status.CANDIDATE:
        first = max(FIRST_LOOK_SECONDS, scene.settings.validation_hours * HOUR)
        wait = min((last.end - start) / 2, WEEK) or first
    # An hour's grace, since a cycle comes that much sooner when the clocks change.
    if sequence.status is Status.UNCONFIRMED or scene.now - last.end < wait - HOUR:
        return None
    return max(start, scene.now - longest_window_seconds(scene.settings))


def reviewed(scene: Scene, sequence: S, start: float, result: Result, candidates: int) -> S:
    """The sequence after a re-check, or after a validation as one of so many candidates."""
    settings = scene.settings
    if sequence.status is Status.CANDIDATE:
        purpose, threshold = Purpose.VALIDATION, settings.alpha / (LOOKS * candidates)
        enough = result.finished >= settings.min_occurrences and result.days >= MIN_DAYS
    else:
        purpose, threshold, enough = Purpose.RECHECK, settings.alpha, True
    outcome, status = Outcome.OPEN, sequence.status
    if enough and result.p_value <= threshold and result.is_whole(bool(sequence.usual_times)):
        outcome, status = Outcome.PASSED, Status.CONFIRMED
        sequence = replace(sequence, confirmed_at=sequence.confirmed_at or scene.now)
        since = scene.now - settings.discovery_days * DAY
        sequence = with_timing(scene, sequence, min(start, since), scene.now)
    elif _has_stopped(sequence, result) or _had_its_chance(scene, start, result):
        outcome, status = Outcome.FAILED, Status.UNCONFIRMED
    new = window(scene, sequence.chain, purpose, outcome, (start, scene.now), result, threshold)
    windows = with_window(sequence.windows, new, MAX_WINDOWS, _added)
    return replace(sequence, status=status, windows=windows)


def window(
    scene: Scene,
    chain: Chain,
    purpose: Purpose,
    outcome: Outcome,
    period: tuple[float, float],
    result: Result,
    threshold: float,
) -> Window:
    """A result, in the form that is stored."""
    return Window(
        purpose,
        outcome,
        *period,
        observed_seconds=round(result.observed_seconds),
        begun=result.begun,
        finished=result.finished,
        expected=round(result.expected, 2),
        p_value=float(f"{result.p_value:.4g}"),
        threshold=threshold,
        level=scene.history.evidence_level((step.key for step in chain.steps), *period),
    )


def with_timing(scene: Scene, sequence: S, start: float, end: float) -> S:
    """The sequence with the delays and usual times that it had in a period in which it happened."""
    history = scene.history
    times = completions(
        reach(sequence.chain, lambda event: history.times(event, start, end), scene.clock)
    )
    return replace(
        sequence,
        delays=tuple(np.median(np.diff(times), axis=0).round(1).tolist()),
        usual_times=times_of_day(scene.clock.wall(times[:, 0])),
    )


def _has_stopped(sequence: Sequence, result: Result) -> bool:
    """Whether it was finished too seldom even for half its former rate, by a Poisson test.

    Holding and stopping each need evidence. The gap between them (hysteresis) prevents flapping.
    """
    passed = [row for row in sequence.windows if row.outcome is Outcome.PASSED]
    rate = sum(row.finished for row in passed) / sum(row.observed_seconds for row in passed)
    half = rate * result.observed_seconds / 2
    if result.finished >= half:
        return False
    counts = range(result.finished + 1)
    tail = sum(math.exp(k * math.log(half) - half - math.lgamma(k + 1)) for k in counts)
    return tail <= STOPPED_P_VALUE


def _had_its_chance(scene: Scene, start: float, result: Result) -> bool:
    # Time that could not be seen is evidence of nothing: the window slides on instead.
    longest = longest_window_seconds(scene.settings)
    return start <= scene.now - longest and result.observed_seconds > longest / 2


def _added(older: Window, newer: Window) -> Window:
    return replace(
        newer,
        purpose=Purpose.EARLIER,
        start=older.start,
        observed_seconds=older.observed_seconds + newer.observed_seconds,
        begun=older.begun + newer.begun,
        finished=older.finished + newer.finished,
        expected=round(older.expected + newer.expected, 2),
        level=min(older.level, newer.level),
    )
