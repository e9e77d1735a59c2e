"""How long a silence must last before it means something."""

import math
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, Clock, weekday
from ...model.spans import Spans
from ...stats.flurries import firsts
from .rhythm import Patience, Shape
from .sample import Sample

# A routine that merely skips may be called dormant this often at most. The wait is rounded up to
# a whole number of misses, which makes the real rate about a third of this.
FALSE_DORMANCIES_PER_YEAR = 0.15
# Real gaps have longer tails than any model of them, so an irregular rhythm aims lower.
IRREGULAR_FALSE_DORMANCIES_PER_YEAR = 0.03
# However rare a routine, a run of skips must be at least this unlikely.
MAX_SKIP_CHANCE = 0.05
# Until two weekends have passed, the longest ordinary gap has not been seen.
IRREGULAR_MIN_SPAN_SECONDS = 14 * DAY
# The longest gaps, which the tail is fitted to. A judgement: with fewer the fit is noisier, and
# with more it takes in ordinary gaps.
TAIL_GAPS = 20
# An occasion this far outside its usual window was early or late, not missed.
LEEWAY_SECONDS = 3 * HOUR
_YEAR = 365 * DAY


def due_windows(shape: Shape, clock: Clock, times: Floats, until: float) -> tuple[Floats, Floats]:
    """The starts and ends of the windows in which it was due, from its first event to `until`.

    A day has one at most, since a day's occasions tend to be skipped together.
    """
    if shape.by_clock:
        bounds = np.full((7, 2), np.nan)
        for day in range(7):
            if usual := [row for row in shape.usual_times if day in row.weekdays]:
                bounds[day] = min(row.start for row in usual), max(row.end for row in usual)
        days = np.arange(clock.day(times[0]), clock.day(until) + 2)
        wall = (days[:, None] * DAY + bounds[weekday(days)]).ravel()
        starts, ends = clock.moments(wall[~np.isnan(wall)]).reshape(-1, 2).T
    else:
        period = shape.mean_seconds
        counts = np.rint(np.diff(times, append=until) / period).astype(np.int64)
        number = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts) + 1
        due = np.repeat(times, counts) + number * period
        # Two standard deviations either way. It is at least a tenth of the period, however punctual
        # the rhythm has been, and at most half, so that windows do not overlap.
        reach = min(max(2 * shape.std_seconds, period / 10), period / 2)
        starts, ends = due - reach, due + reach
    within = (starts > times[0]) & (starts < until)
    return starts[within], ends[within]


def count_within(times: Floats, starts: Floats, ends: Floats) -> Floats:
    """How many events lie in each window, or within `LEEWAY_SECONDS` of it."""
    before = times.searchsorted(starts - LEEWAY_SECONDS)
    return np.asarray(times.searchsorted(ends + LEEWAY_SECONDS) - before)


def could_see(starts: Floats, ends: Floats, observed: Spans, away: Spans) -> Bools:
    """Whether each window was observed for three quarters, with someone home for a quarter.

    Both shares are judgements. Stricter ones count fewer misses, so a stop is noticed later.
    """
    lengths = ends - starts
    seen = observed.seconds_between(starts, ends) >= 0.75 * lengths
    return seen & (away.seconds_between(starts, ends) <= 0.75 * lengths) if away else seen


@dataclass(frozen=True, slots=True)
class Lapse:
    """A daily act's run of misses, and how well it had been kept until then."""

    last_seen: float
    missed: Floats
    """The middle of each window since then in which it could have been seen."""
    hits: float
    skips: float


def steady_patience(
    shape: Shape, sample: Sample, starts: Floats, ends: Floats, away: Spans
) -> Patience:
    """How long a steady rhythm may be silent, and how often missed, before it is dormant.

    That is twice its mean interval, and the shortest run of misses that skipping makes unlikely.
    """
    happened = count_within(sample.times, starts, ends) > 0
    hits = int(np.count_nonzero(happened))
    skips = longest = 0
    if hits < len(starts):
        missed = ~happened & could_see(starts, ends, sample.observed, away)
        skips = int(np.count_nonzero(missed))
        longest = int(np.bincount(sample.times.searchsorted(starts[missed]), minlength=1).max())
    seconds_between = 7 * DAY / len(shape.weekdays) if shape.by_clock else shape.mean_seconds
    allowed = min(FALSE_DORMANCIES_PER_YEAR * seconds_between / _YEAR, MAX_SKIP_CHANCE)
    # Skips come in runs, so the run must also be longer than any seen before.
    misses = max(unlikely_run(hits, skips, allowed), longest + 1)
    return Patience(2 * shape.mean_seconds, misses, skips / max(skips + hits, 1))


def unlikely_run(hits: float, skips: float, allowed: float) -> int:
    """The fewest misses in a row whose chance is `allowed` at most.

    The skip rate is itself uncertain, so each miss makes the next likelier (a beta-binomial with
    Jeffreys' prior).
    """
    misses, chance = 0, 1.0
    while chance > allowed:
        chance *= (skips + misses + 0.5) / (skips + max(hits, 2) + misses + 1)
        misses += 1
    return misses


def irregular_patience(shape: Shape, occasions: Floats, usable: Spans) -> Patience | None:
    """How long an irregular rhythm may be silent, or None if its history is too short.

    The method is peaks over threshold: the excess of the longest gaps is taken to be exponential.
    """
    elapsed = usable.elapsed(occasions)
    if (span := float(elapsed[-1] - elapsed[0])) < IRREGULAR_MIN_SPAN_SECONDS:
        return None
    gaps = np.sort(np.diff(elapsed, prepend=elapsed[0]))[-TAIL_GAPS - 1 :]
    base, count = float(gaps[0]), len(gaps) - 1
    allowed = min(IRREGULAR_FALSE_DORMANCIES_PER_YEAR * span / _YEAR / count, MAX_SKIP_CHANCE)
    unlikely = base + float((gaps - base).sum()) * math.expm1(-math.log(allowed) / count)
    # Floors, in case the fit is too tight: half as long again as the longest gap so far, twice the
    # mean, and a day. They are judgements, and higher ones notice a stop later.
    return Patience(max(unlikely, 1.5 * float(gaps[-1]), 2 * shape.mean_seconds, DAY))


def kept_up_in_empty_home(
    times: Floats, starts: Floats, ends: Floats, nobody_in: Spans
) -> bool | None:
    """Whether it mostly happened when it was due in an empty home. None if that never came up."""
    events = count_within(times, starts, ends)
    by_itself = count_within(times[nobody_in.contains(times)], starts, ends)
    kept = int(np.count_nonzero((events > 0) & (events == by_itself)))
    missed = int(np.count_nonzero((events == 0) & nobody_in.contains((starts + ends) / 2)))
    # One occasion proves nothing. "Mostly" is three times in five, which is a judgement.
    return None if kept + missed < 2 else kept >= 1.5 * missed


def rate_holds_in_empty_home(occasions: Floats, observed: Spans, nobody_in: Spans) -> bool | None:
    """Whether an empty home has it at least half as often. None if there is no telling."""
    empty = (observed & nobody_in).seconds
    by_itself = occasions[nobody_in.contains(occasions)]
    expected = (len(occasions) - len(by_itself)) * empty / max(observed.seconds - empty, 1)
    days = np.count_nonzero(firsts(np.floor(by_itself / DAY)))
    # Three different days, so that one visitor does not make a routine look automatic.
    if days >= 3 and len(by_itself) >= expected / 2:
        return True
    # Where fewer than six were expected, seeing under half of them can well be chance.
    return None if expected < 6 else False
