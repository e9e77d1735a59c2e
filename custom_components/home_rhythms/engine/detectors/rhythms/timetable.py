"""Habits that go by the clock: at one or a few times of day, on some or all weekdays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.clock import DAY, HOUR, Clock, weekday
from ...stats.daily_profiles import (
    HALF_HOUR,
    HALF_HOURS,
    active_half_hours,
    profile,
    smoothing_kernel,
)
from ...stats.flurries import MIN_OCCASIONS
from ...stats.usual_times import UsualTime, daily_occasions, usual_time, usual_times
from .rhythm import MAX_SKIP_SHARE, Shape
from .sample import Sample

# Two peaks are separate occasions if activity between them falls below this share of the lower.
VALLEY_SHARE = 0.4
# The usual times must be this many times as busy as the rest of the week. A judgement: lower gives
# usual times to sensors that are merely busier by day.
MIN_CONTRAST = 3.0
# The log-likelihood ratio needed against "at random around the clock", and a penalty for each thing
# that was chosen to fit the data. They are set so that simulated random sensors all but never pass.
EVIDENCE_NEEDED = 4.0
EVIDENCE_PER_CHOICE = 3.0
# On fewer weekdays than this, people call a habit weekly.
DAILY_WEEKDAYS = 4
# A shorter history shows neither a move nor a weekend's own time.
TOLD_APART_AFTER_DAYS = 14
# A judgement: on a day without it, an event this near an occasion's time is that occasion.
NEAR_SECONDS = 3 * HOUR


# Gaussian kernels: the narrow one finds a punctual habit, and the wide one a loose habit.
_SMOOTHERS = (smoothing_kernel(HALF_HOUR), smoothing_kernel(2 * HOUR))


@dataclass(frozen=True, slots=True)
class _Occasion:
    usual: UsualTime
    days: Ints
    """The days on which it happened, on its usual weekdays."""
    began: Floats
    """The time at which it began on each, after that day's midnight."""
    ended: Floats
    cells: int
    """The half hours with an event that it accounts for."""
    share_of_week: float


def find_timetable(sample: Sample, clock: Clock) -> Shape | None:
    """The habit's usual times, if it keeps to them on most days and chance cannot explain it."""
    # Counting half hours with an event, not events, keeps chatter from looking like evidence.
    cells = active_half_hours(sample.wall)
    counts = profile(cells % HALF_HOURS)
    # Two days end to end, so that a stretch can run past midnight.
    twice = counts.tolist() * 2
    for smoother in _SMOOTHERS:
        stretches = list(_busy_stretches(smoother @ counts))
        inside = sum(sum(twice[first : first + width]) for first, width in stretches)
        if not _stands_out(
            inside, len(cells), sum(width for _, width in stretches) / HALF_HOURS, 0
        ):
            continue
        found = [_occasion(sample, clock, cells, *stretch) for stretch in stretches]
        if shape := _shape([occasion for occasion in found if occasion], cells, sample.wall):
            return shape
    return None


def _busy_stretches(density: Floats) -> Iterator[tuple[int, int]]:
    """The first bin and the width of each stretch of the day that is busier than average."""
    origin = int(density.argmin())
    levels: list[float] = density.tolist()
    levels = levels[origin:] + levels[:origin]
    mean = sum(levels) / HALF_HOURS
    runs: list[list[int]] = []
    for index, level in enumerate(levels):
        if level > mean:
            if runs and runs[-1][1] == index:
                runs[-1][1] += 1
            else:
                runs.append([index, index + 1])
    joined = runs[:1]
    for start, end in runs[1:]:
        before = joined[-1]
        lower_peak = min(max(levels[before[0] : before[1]]), max(levels[start:end]))
        if min(levels[before[1] : start]) > VALLEY_SHARE * lower_peak:
            before[1] = end
        else:
            joined.append([start, end])
    taken = 0
    for start, end in joined:
        # A bin more on each side takes in the early and the late.
        start, taken = max(start - 1, taken), min(end + 1, HALF_HOURS)
        yield (origin + start) % HALF_HOURS, taken - start


def _occasion(
    sample: Sample, clock: Clock, cells: Ints, first_bin: int, width: int
) -> _Occasion | None:
    """What happens in one stretch of the day, if it is a habit."""
    opens, length = first_bin * HALF_HOUR, width * HALF_HOUR
    days, began, ended, first_events = daily_occasions(sample.wall, opens, length)
    if len(days) < MIN_OCCASIONS - 1:
        return None
    usual = usual_time(began, ended)
    # An occasion belongs to the day on which its usual time falls.
    next_day = int(usual.time < opens)
    hit_days = days + next_day
    first_day, last_day = ((sample.wall[[0, -1]] - opens) // DAY).astype(np.int64)
    # The first day counts only if the sample began in time to hold its occasion.
    every_day = np.arange(first_day + (first_events[0] > 0), last_day + 1) + next_day
    if len(sample.fair) == 1 and sample.fair.seconds >= sample.seconds + DAY:
        chances = every_day
    else:
        counts = sample.fair.contains(clock.moments(every_day * float(DAY) + usual.time))
        counts[hit_days - every_day[0]] = True
        chances = every_day[counts]
    weekdays = _usual_weekdays(_by_weekday(hit_days), _by_weekday(chances))
    if not weekdays:
        return None
    active = np.array([day in weekdays for day in range(7)])
    cell_days, cell_bins = np.divmod(cells - first_bin, HALF_HOURS)
    kept = active[weekday(hit_days)]
    return _Occasion(
        UsualTime(usual.time, usual.start, usual.end, weekdays),
        hit_days[kept],
        began[kept] - next_day * DAY,
        ended[kept] - next_day * DAY,
        int(np.count_nonzero((cell_bins < width) & active[weekday(cell_days + next_day)])),
        width / HALF_HOURS * (1 if len(weekdays) >= DAILY_WEEKDAYS else len(weekdays) / 7),
    )


def _by_weekday(days: Ints) -> list[int]:
    counts: list[int] = np.bincount(weekday(days), minlength=7).tolist()
    return counts


def _usual_weekdays(hits: list[int], chances: list[int]) -> tuple[int, ...]:
    """The weekdays on which it mostly happens; none if it is too often skipped even on those."""
    usual = [day for day in range(7) if hits[day] and 2 * hits[day] >= chances[day]]
    hit, had = sum(hits[day] for day in usual), sum(chances[day] for day in usual)
    rest_hit, rest_had = sum(hits) - hit, sum(chances) - had
    rate = sum(hits) / sum(chances)
    # Monday to Friday is expected in advance, so only another set of days pays for being chosen.
    needed = EVIDENCE_NEEDED + (0 if usual == [0, 1, 2, 3, 4] else EVIDENCE_PER_CHOICE)
    if _evidence(hit, had, rate) + _evidence(rest_hit, rest_had, rate) < needed:
        # The days off may be mere skips.
        usual, hit, had = [day for day in range(7) if chances[day]], sum(hits), sum(chances)
    enough = hit >= MIN_OCCASIONS - 1 and hit >= (1 - MAX_SKIP_SHARE) * had
    return tuple(usual) if enough else ()


def _shape(found: list[_Occasion], cells: Ints, wall: Floats) -> Shape | None:
    """The shape that the occasions make together, or None if they do not stand out."""
    if not found:
        return None
    found.sort(key=lambda occasion: (-len(occasion.days), occasion.usual.time))
    weekdays = {day for occasion in found for day in occasion.usual.weekdays}
    daily = len(weekdays) >= DAILY_WEEKDAYS
    inside, share = sum(row.cells for row in found), sum(row.share_of_week for row in found)
    if (
        len({day for occasion in found for day in occasion.days.tolist()}) < MIN_OCCASIONS
        or not _stands_out(inside, len(cells), share, len(found) + (not daily))
        # One weekly visit does not make a weekly rhythm of a door that opens all the time. So the
        # usual times must hold half of the activity or, if daily, a quarter. Both are judgements.
        or inside < len(cells) * (1 / 4 if daily else 1 / 2)
    ):
        return None
    # Gaps are measured over the usual weekdays, and a skip is a whole number of them.
    wobble = found[0].began[1:] - found[0].began[:-1]
    return Shape(
        "daily" if daily else "weekly",
        (DAY if daily else 7 * DAY / len(weekdays)) + float(wobble.sum()) / len(wobble),
        math.sqrt(float(wobble @ wobble) / len(wobble)),
        sum(len(occasion.days) for occasion in found),
        tuple(occasion.usual for occasion in found),
        by_clock=True,
        present_times=tuple(_present_times(occasion, found, wall) for occasion in found),
    )


def _present_times(
    occasion: _Occasion, every: list[_Occasion], wall: Floats
) -> tuple[UsualTime, ...]:
    """An occasion's times, with the days on which it came outside its busy stretch.

    Those are where a weekend's time lies, or the new time of a habit that has moved.
    """
    usual, days, began, ended = occasion.usual, occasion.days, occasion.began, occasion.ended
    if wall[-1] // DAY - days[0] < TOLD_APART_AFTER_DAYS:
        return (usual,)
    if len(days) <= wall[-1] // DAY - days[0]:
        # It reaches halfway to the occasions before and after it.
        others = (row.usual for row in every if {*row.usual.weekdays} & {*usual.weekdays})
        gaps = [(other.time - usual.time) % DAY for other in others if other is not usual]
        before = min(NEAR_SECONDS, (DAY - max(gaps, default=0)) / 2)
        after = min(NEAR_SECONDS, min(gaps, default=DAY) / 2)
        near = daily_occasions(wall, usual.time - before, before + after)
        had = set(days.tolist())
        new = [day not in had and weekday(day) in usual.weekdays for day in near.days.tolist()]
        order = np.append(days, near.days[new]).argsort()
        days = np.append(days, near.days[new])[order]
        began = np.append(began, near.began[new])[order]
        ended = np.append(ended, near.ended[new])[order]
    return usual_times(days, began, ended, usual.weekdays)


def _stands_out(inside: int, total: int, share: float, choices: int) -> bool:
    """Whether so many events in this share of the time are both marked and beyond chance."""
    return (
        0 < share < 1
        and inside * (1 - share) >= MIN_CONTRAST * (total - inside) * share
        and _evidence(inside, total, share) >= EVIDENCE_NEEDED + EVIDENCE_PER_CHOICE * choices
    )


def _evidence(hits: int, chances: int, rate: float) -> float:
    """The binomial log-likelihood ratio of the rate that was seen against this one."""
    parts = (hits, rate), (chances - hits, 1 - rate)
    return sum(count * math.log(count / (chances * share)) for count, share in parts if count)
