"""The events that a rhythm is learned from, and the time in which they could be seen."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...history import History
from ...history.absences import trips
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, Clock
from ...model.entities import EventType
from ...model.spans import NEVER, Spans
from ...stats.flurries import MIN_OCCASIONS, OCCASION_GAP_SECONDS, firsts
from ...stats.quantiles import quantile

# Twelve of each weekday: enough to tell a day off from a run of skips.
SAMPLE_SECONDS = 84 * DAY
# What is rarer reaches further back, until it has this many days with an event.
SAMPLE_ACTIVE_DAYS = 40
# After a change of habit, this much is enough to recognise the new one.
RECENT_SECONDS = 28 * DAY
RECENT_ACTIVE_DAYS = 12
# Just under the time that five daily occasions take; anything shorter is one busy spell.
MIN_SPAN_SECONDS = 3.8 * DAY
# Phones report an arrival or a departure late, so the home is surely empty only this far inside an
# absence.
AWAY_MARGIN_SECONDS = 1 * HOUR


class Absences:
    """When everyone was away. Worked out once for a cycle, and only if it is needed."""

    def __init__(self, history: History) -> None:
        self._history = history

    @cached_property
    def all(self) -> Spans:
        history = self._history
        return history.away(max(history.kept_since, 0)) if history.presence_keys else NEVER

    @cached_property
    def trips(self) -> Spans:
        return trips(self._history, max(self._history.kept_since, 0))

    @cached_property
    def deep(self) -> Spans:
        """The time in which the home was surely empty."""
        joined = self.all.bridged(OCCASION_GAP_SECONDS)
        return Spans.merged(joined.starts + AWAY_MARGIN_SECONDS, joined.ends - AWAY_MARGIN_SECONDS)


@dataclass(frozen=True, slots=True)
class Sample:
    """The events that a rhythm is learned from."""

    times: Floats
    wall: Floats
    """The same moments on the wall clock."""
    observed: Spans
    """Without excluded periods, and without one long pause."""
    fair: Spans
    """The time in which not happening counts against its being a habit."""

    @property
    def seconds(self) -> float:
        return float(self.times[-1] - self.times[0])

    def recent(self) -> "Sample | None":
        """The last part, or None if that is more than two thirds of the whole."""
        start = _reach_back(self.times, RECENT_SECONDS, RECENT_ACTIVE_DAYS)
        if self.times[-1] - start > self.seconds * 2 / 3:
            return None
        first = self.times.searchsorted(start)
        return replace(self, times=self.times[first:], wall=self.wall[first:])


def take_sample(
    history: History, clock: Clock, event: EventType, absences: Absences
) -> Sample | None:
    """An event type's sample, or None if it has too few events.

    It ends at the last event, so that a routine that has stopped is not unlearned.
    """
    times = _gather(history, event)
    if len(times) < MIN_OCCASIONS or times[-1] - times[0] < MIN_SPAN_SECONDS:
        return None
    times = times[times.searchsorted(_reach_back(times, SAMPLE_SECONDS, SAMPLE_ACTIVE_DAYS)) :]
    start, end = times[0] - DAY, min(times[-1] + DAY, history.now)
    observed = history.observed(event.key, start, end)
    # What is unavailable most of the time, like a television, is simply off then.
    mostly_off = observed.seconds < (times[-1] - times[0]) / 2
    left_out = history.excluded | _pause(times)
    fair = (Spans.of([(start, end)]) if mostly_off else observed) - left_out - absences.trips
    return Sample(times, clock.wall(times), observed - left_out, fair)


def _gather(history: History, event: EventType) -> Floats:
    """Recent events and, only where those are few, all that are kept or archived."""
    start = history.now - SAMPLE_SECONDS
    times = _not_excluded(history, history.times(event, start))
    first_seen = history.first_seen(event.key)
    if first_seen is None or first_seen >= start or len(_day_starts(times)) >= SAMPLE_ACTIVE_DAYS:
        return times
    times = history.times(event, first_seen)
    if history.kept_since > -np.inf:
        times = np.concatenate([history.archived(event)[0], times])
    return _not_excluded(history, times[times <= history.now])


def _not_excluded(history: History, times: Floats) -> Floats:
    return times[~history.excluded.contains(times)] if history.excluded else times


def _day_starts(times: Floats) -> Floats:
    return times[firsts(np.floor(times / DAY))]


def _reach_back(times: Floats, seconds: float, active_days: int) -> float:
    return float(min(times[-1] - seconds, _day_starts(times)[-active_days:][0]))


def _pause(times: Floats) -> Spans:
    """The longest gap, if it dwarfs the others: one stop must not pass for a usual gap."""
    gaps = times[1:] - times[:-1]
    at = int(gaps.argmax())
    # A pause is longer than a long weekend, and three times what nine other gaps in ten stay under.
    # Both are judgements: lower ones leave out ordinary gaps, and so call a stop too soon.
    if gaps[at] < 4 * DAY:
        return NEVER
    days = _day_starts(times)
    others = np.sort(days[1:] - days[:-1])[:-1]
    if len(others) < MIN_OCCASIONS - 1 or gaps[at] < 3 * quantile(others, 0.9):
        return NEVER
    return Spans.of([(times[at] + quantile(others, 0.5), times[at + 1])])
