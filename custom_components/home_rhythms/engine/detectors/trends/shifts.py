"""Whether a measure's level has shifted, beyond chance and by enough to matter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats
from ...model.clock import DAY, MINUTE, Clock
from ...model.days import OUTING_MEASURES, Measure
from ...stats.change_points import FEWEST_VALUES, date_rise
from .series import Series

# Two of each weekday to compare with, and one of each to show the change.
FEWEST_BEFORE, FEWEST_AFTER = 14, 7
# The present level is that of at most this many days, so that it keeps up with a creeping change.
PRESENT_DAYS = 21
# Tuned on real homes. It is high because every split of every measure is tried every day.
SCORE_NEEDED = 3.0
# Outings vary so much that what chance brings is often large enough to matter, so they need more.
SCORE_NEEDED_OF_OUTINGS = 3.3
# A measure that is tried at one split only, where a related one has shifted, needs less.
SCORE_NEEDED_ALONGSIDE = 2.3
# By measure, the least change that matters: an amount, and a share of the higher level.
# Judgements of what a carer would want to hear of.
LEAST_CHANGE = {
    Measure.WENT_TO_BED: (45 * MINUTE, 0.0),
    Measure.GOT_UP: (45 * MINUTE, 0.0),
    Measure.NIGHT_TRIPS: (1.0, 0.25),
    Measure.OUTINGS: (0.35, 0.4),
    Measure.SECONDS_OUT: (45 * MINUTE, 0.4),
    Measure.ACTIVE_HOURS: (1.0, 0.25),
}
# Another cause, such as a new sensor, explains a shift if this share of it came at once on that
# day, and a split there scores this share of the best. Both are judgements.
EXPLAINED_JUMP_SHARE, EXPLAINED_SCORE_SHARE = 0.6, 0.8
# A change of the clocks explains no shift of more than this multiple of its own size.
CLOCK_CHANGE_SLACK = 1.4


@dataclass(frozen=True, slots=True)
class Shift:
    """The days before a change of level, and those since it began."""

    before: Series
    after: Series
    score: float
    gradual: bool = False

    @property
    def size(self) -> float:
        return self.after[-PRESENT_DAYS:].level - self.before.level


def matters(measure: Measure, old: float, new: float) -> bool:
    """Whether the difference between two levels is large enough to tell."""
    amount, share = LEAST_CHANGE[measure]
    return abs(new - old) >= max(amount, share * max(old, new))


def find_shift(series: Series, clock: Clock, sensor_changes: Sequence[int] = ()) -> Shift | None:
    """The shift that the latest days show, unless other sensors or the clocks explain it."""
    if len(series) < FEWEST_BEFORE + FEWEST_AFTER:
        return None
    scores = series.scores()
    score = float(scores[FEWEST_BEFORE + np.abs(scores[FEWEST_BEFORE:]).argmax()])
    needed = SCORE_NEEDED_OF_OUTINGS if series.measure in OUTING_MEASURES else SCORE_NEEDED
    if abs(score) < needed:
        return None
    # Ranks cannot tell a high ordinary day from the first at a new level, so the values date it.
    start = date_rise(series.days, np.sign(score) * series.values, FEWEST_BEFORE)
    shift = Shift(series[: start.index], series[start.index :], score, gradual=not start.abrupt)
    for day in (*sensor_changes, *_clock_changes(series, clock, shift.size)):
        if _explains(series, scores, shift, day):
            return find_shift(series.since(day), clock, sensor_changes)
    return shift if len(shift.after) >= FEWEST_AFTER and _holds(shift) else None


def shift_alongside(series: Series, day: int, *, gradual: bool) -> Shift | None:
    """The shift from a given day on, if there is one."""
    index = series.index(day)
    if index < FEWEST_BEFORE or len(series) - index < FEWEST_AFTER:
        return None
    # What creeps stands out best from its past half-way through.
    split = (index + len(series)) // 2 if gradual else index
    shift = Shift(series[:index], series[index:], float(series.scores()[split]), gradual)
    return shift if abs(shift.score) >= SCORE_NEEDED_ALONGSIDE and _holds(shift) else None


def _holds(shift: Shift) -> bool:
    """Whether it matters, and the very last days are still nearer to the new level."""
    old, size = shift.before.level, shift.size
    return (
        size * shift.score > 0
        and matters(shift.before.measure, old, old + size)
        and (shift.after[-FEWEST_VALUES:].level - old) / size > 0.5
    )


def _clock_changes(series: Series, clock: Clock, size: float) -> list[int]:
    """The days on which the clocks moved as a time did. Not everyone's body goes by the clock."""
    if not series.measure.is_time:
        return []
    noons = (series.days + 0.5) * DAY
    moved = np.diff(noons - clock.moments(noons))
    fits = (moved * size > 0) & (abs(size) <= CLOCK_CHANGE_SLACK * np.abs(moved))
    return [int(day) for day in series.days[1:][fits]]


def _explains(series: Series, scores: Floats, shift: Shift, day: int) -> bool:
    index = series.index(day)
    if not 0 < index < len(series) or scores[index] / shift.score < EXPLAINED_SCORE_SHARE:
        return False
    jump = series[index:][:FEWEST_BEFORE].level - series[:index][-FEWEST_BEFORE:].level
    return jump * shift.score >= EXPLAINED_JUMP_SHARE * shift.size * shift.score
