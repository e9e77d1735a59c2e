"""The life of a variant: found, validated on later data, and re-checked for as long as it holds."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ...model.clock import DAY, HOUR, WEEK
from ...model.settings import Settings
from ...stats.tails import binomial_surprise
from .model import JudgedPeriod, Outcome, Pattern, Purpose, Status, Variant, Window
from .series import Series
from .trial import Trial

W = TypeVar("W", bound=JudgedPeriod)

# A discovery overstates its pattern (the winner's curse), so validation gets this many times the
# anchors that the discovery needed. A judgement: lower rejects more real habits, and higher keeps
# false candidates waiting longer.
PATIENCE = 2.5
# Habits differ between weekdays, so a re-check covers them all.
RECHECK_SECONDS = WEEK
# A file is written a page at a time, so it is worn least if all patterns are re-checked in one
# cycle, the first of each week. To fall into step, a re-check may then pass (but not fail) this
# soon.
EARLY_RECHECK_SECONDS = DAY
# An open validation is tested in every cycle, but its counts are stored again only when it has
# grown this many times as long. They decide nothing, and storing them daily wears an SD card.
REFRESH_GROWTH = 3
# A pattern has stopped when its hits are this unlikely even at half its former strength. A
# judgement: higher notices a stop sooner, and drops more patchy habits.
STOPPED_P_VALUE = 0.02
# A window that stays undecided for this many discovery windows is decided against the pattern.
LONGEST_WINDOWS = 2
# Bounds the size of a stored pattern. Beyond this, old windows are added together.
MAX_WINDOWS = 12

_STATUSES = {Outcome.PASSED: Status.CONFIRMED, Outcome.FAILED: Status.UNCONFIRMED}


def longest_window_seconds(settings: Settings) -> float:
    """The longest that a validation or re-check window can grow."""
    return max(LONGEST_WINDOWS * settings.discovery_days * DAY, settings.validation_hours * HOUR)


def discovered(words: tuple[str, str], window: Window, before: Variant | None) -> Variant:
    """Make a candidate from a discovery. A variant that failed before keeps its windows."""
    if before is None:
        return Variant(*words, Status.CANDIDATE, window, (window,))
    return _with(replace(before, discovery=window), Status.CANDIDATE, window)


def due_trials(series: Series, pattern: Pattern, new_week: bool) -> dict[int, Trial]:
    """The trials of the data since the last verdicts, by the place of their variant."""
    settings, now = series.scene.settings, series.scene.now
    trials = {}
    for place, variant in enumerate(pattern.variants):
        last = variant.windows[-1]
        is_open = last.outcome is Outcome.OPEN
        start = max(last.start if is_open else last.end, series.earliest)
        if variant.status is Status.CONFIRMED:
            wait: float = EARLY_RECHECK_SECONDS if new_week else RECHECK_SECONDS
            purpose, threshold, in_full = Purpose.RECHECK, settings.alpha, True
        elif variant.status is Status.CANDIDATE:
            wait = settings.validation_hours * HOUR
            purpose, threshold = Purpose.VALIDATION, variant.discovery.threshold
            in_full = not is_open or now - last.start >= REFRESH_GROWTH * (last.end - last.start)
        else:
            continue
        if now - start >= wait:
            a, b = pattern.event_types(variant)
            lag = variant.lag_seconds
            trials[place] = Trial(series, purpose, a, b, lag, start, threshold, in_full)
    return trials


def verdict(variant: Variant, trial: Trial) -> Outcome | None:
    """The outcome of a validation or a re-check, or None if it is not worth storing."""
    outcome = _outcome(variant, trial)
    refreshed = trial.purpose is Purpose.VALIDATION and trial.in_full
    return outcome if outcome is not Outcome.OPEN or refreshed else None


def reviewed(variant: Variant, window: Window) -> Variant:
    """The variant after a validation or a re-check."""
    if window.outcome is Outcome.PASSED and variant.confirmed_at is None:
        variant = replace(variant, confirmed_at=window.end)
    return _with(variant, _STATUSES.get(window.outcome, variant.status), window)


def with_window(old: tuple[W, ...], new: W, most: int, added: Callable[[W, W], W]) -> tuple[W, ...]:
    """The windows with a new one in place of any open one. Beyond `most`, two are `added`."""
    windows = [*(row for row in old if row.outcome is not Outcome.OPEN), new]
    if len(windows) > most:
        # The first discovery and its validation stay whole.
        windows[2:4] = [added(*windows[2:4])]
    return tuple(windows)


def _outcome(variant: Variant, trial: Trial) -> Outcome:
    if trial.passed:
        return Outcome.PASSED
    earliest, now = trial.series.earliest, trial.series.scene.now
    if trial.purpose is Purpose.RECHECK and now - trial.start < RECHECK_SECONDS:
        return Outcome.OPEN
    failed = _had_its_chance if trial.purpose is Purpose.VALIDATION else _has_stopped
    # A busy day holds many anchors, but can still be just an odd day.
    if failed(variant, trial) and trial.spans_days:
        return Outcome.FAILED
    # Time that could not be seen is evidence of nothing: the window slides on instead.
    too_long = trial.start <= earliest and trial.observed_seconds > (now - earliest) / 2
    return Outcome.FAILED if too_long else Outcome.OPEN


def _had_its_chance(variant: Variant, trial: Trial) -> bool:
    """Whether a candidate has had enough later data to pass its discovery's own threshold."""
    discovery, floor = variant.discovery, trial.series.scene.settings.min_occurrences
    # The share of the discovery's anchors that would have been enough, both to be significant and
    # to reach the minimum number of hits.
    enough = max(
        math.log(discovery.threshold) / math.log(discovery.p_value), floor / discovery.hits
    )
    return trial.anchors >= PATIENCE * enough * discovery.anchors


def _has_stopped(variant: Variant, trial: Trial) -> bool:
    """Whether a confirmed variant has too few hits even for half its former strength.

    Holding and stopping each need evidence. The gap between them (hysteresis) prevents flapping.
    """
    passed = [window for window in variant.current if window.outcome is Outcome.PASSED]
    excess = sum(row.hits - row.expected for row in passed) / sum(row.anchors for row in passed)
    halfway = min(trial.expected + excess * trial.anchors / 2, trial.anchors)
    if trial.hits >= halfway:
        return False
    shortfall = binomial_surprise(*np.array([[trial.hits], [trial.anchors], [halfway]]))[0]
    return bool(shortfall >= -math.log(STOPPED_P_VALUE))


def _with(variant: Variant, status: Status, window: Window) -> Variant:
    windows = with_window(variant.windows, window, MAX_WINDOWS, _added)
    return replace(variant, status=status, windows=windows)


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
