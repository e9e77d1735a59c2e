"""The life of a variant: found, validated on later data, and re-checked for as long as it holds."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...model.clock import DAY, HOUR, WEEK
from ...model.settings import Settings
from ...stats.tails import binomial_surprise
from .model import Outcome, Purpose, Status, Variant, Window
from .trial import Trial

# A discovery overstates its pattern (the winner's curse), so validation gets this many times the
# anchors that the discovery needed. A judgement: lower rejects more real habits, and higher keeps
# false candidates waiting longer.
PATIENCE = 2.5
# Habits differ between weekdays, so a re-check covers them all.
RECHECK_SECONDS = WEEK
# A pattern has stopped when its hits are this unlikely even at half its former strength. A
# judgement: higher notices a stop sooner, and drops more patchy habits.
STOPPED_P_VALUE = 0.02
# A window that stays undecided for this many discovery windows is decided against the pattern.
LONGEST_WINDOWS = 2
# Bounds the size of a stored pattern. Beyond this, old windows are added together.
MAX_WINDOWS = 12


def longest_window_seconds(settings: Settings) -> float:
    """The longest that a validation or re-check window can grow."""
    return max(LONGEST_WINDOWS * settings.discovery_days * DAY, settings.validation_hours * HOUR)


def discovered(words: tuple[str, str], window: Window, before: Variant | None) -> Variant:
    """Make a candidate from a discovery. A variant that failed before keeps its windows."""
    if before is None:
        return Variant(*words, Status.CANDIDATE, window, (window,))
    return _with(replace(before, discovery=window), Status.CANDIDATE, window)


def reviewed(
    variant: Variant, settings: Settings, now: float, trial_from: Callable[[float], Trial]
) -> Variant:
    """The variant after a look at the data that came since its last verdict."""
    if variant.status is Status.UNCONFIRMED:
        return variant
    last, longest = variant.windows[-1], longest_window_seconds(settings)
    start = max(last.start if last.outcome is Outcome.OPEN else last.end, now - longest)
    validating = variant.status is Status.CANDIDATE
    if now - start < (settings.validation_hours * HOUR if validating else RECHECK_SECONDS):
        return variant
    trial = trial_from(start)
    outcome = _validate(variant, trial) if validating else _recheck(variant, trial, settings)
    # Time that could not be seen is evidence of nothing: the window slides on instead.
    if outcome is Outcome.OPEN and start <= now - longest and trial.observed_seconds > longest / 2:
        outcome = Outcome.FAILED
    if validating:
        window = trial.window(Purpose.VALIDATION, outcome, variant.discovery.threshold)
    elif outcome is Outcome.OPEN:
        return variant
    else:
        window = trial.window(Purpose.RECHECK, outcome, settings.alpha)
    if outcome is Outcome.PASSED and variant.confirmed_at is None:
        variant = replace(variant, confirmed_at=now)
    verdicts = {Outcome.PASSED: Status.CONFIRMED, Outcome.FAILED: Status.UNCONFIRMED}
    return _with(variant, verdicts.get(outcome, variant.status), window)


def _validate(variant: Variant, trial: Trial) -> Outcome:
    """Test a candidate on later data, against its discovery's own threshold."""
    discovery = variant.discovery
    if trial.passes(discovery.threshold):
        return Outcome.PASSED
    # The share of the discovery's anchors that would have been enough, both to be significant and
    # to reach the minimum number of hits.
    enough = max(
        math.log(discovery.threshold) / math.log(discovery.p_value), trial.floor / discovery.hits
    )
    had_its_chance = trial.anchors >= PATIENCE * enough * discovery.anchors
    # A busy day holds many anchors, but can still be just an odd day.
    return Outcome.FAILED if had_its_chance and trial.spans_days else Outcome.OPEN


def _recheck(variant: Variant, trial: Trial, settings: Settings) -> Outcome:
    """Decide whether a confirmed variant still holds, has stopped, or needs more data.

    Holding and stopping each need evidence. The gap between them (hysteresis) prevents flapping.
    """
    if not trial.anchors:
        return Outcome.OPEN
    if trial.beats_chance(settings.alpha):
        return Outcome.PASSED
    passed = [window for window in variant.current if window.outcome is Outcome.PASSED]
    excess = sum(row.hits - row.expected for row in passed) / sum(row.anchors for row in passed)
    halfway = min(trial.expected + excess * trial.anchors / 2, trial.anchors)
    shortfall = binomial_surprise(*np.array([[trial.hits], [trial.anchors], [halfway]]))[0]
    stopped = trial.hits < halfway and shortfall >= -math.log(STOPPED_P_VALUE)
    return Outcome.FAILED if stopped and trial.spans_days else Outcome.OPEN


def _with(variant: Variant, status: Status, window: Window) -> Variant:
    """The variant with this status, and this window in place of any open one."""
    windows = [*(row for row in variant.windows if row.outcome is not Outcome.OPEN), window]
    if len(windows) > MAX_WINDOWS:
        # The first discovery and its validation stay whole.
        windows[2:4] = [_added(*windows[2:4])]
    return replace(variant, status=status, windows=tuple(windows))


def _added(older: Window, newer: Window) -> Window:
    return replace(
        newer,
        purpose=Purpose.EARLIER,
        start=older.start,
        raw_count=older.raw_count + newer.raw_count,
        anchors=older.anchors + newer.anchors,
        hits=older.hits + newer.hits,
        expected=round(older.expected + newer.expected, 2),
        automated_hits=older.automated_hits + newer.automated_hits,
        typical_delay_seconds=None,
        delays=(),
        level=min(older.level, newer.level),
    )
