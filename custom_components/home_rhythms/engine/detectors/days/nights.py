"""The night: the best chain of rests, whose breaks are the night trips."""

from dataclasses import dataclass
from itertools import pairwise

from ...model.clock import HOUR, MINUTE
from ...model.days import Stretches
from .evening import Evening
from .plan import DEEP_NIGHT
from .rests import Rest

# A night's rests begin within these hours of its midnight. The last may go on for any time.
HOURS = (-7 * HOUR, 11 * HOUR)
# A nap is shorter, or lies wholly outside these hours.
SHORTEST_SECONDS, CORE_HOURS = 3 * HOUR, (0, 6 * HOUR)
# Tuned: a break costs this much rest, its own length, and again what lies outside the deep night.
BREAK_SECONDS = 10 * MINUTE
# Being up for longer than this, outside the deep night, is the evening or the morning.
LONGEST_BREAK_SECONDS = HOUR


@dataclass(frozen=True, slots=True)
class Night:
    """A chain of rests."""

    rests: tuple[Rest, ...]

    @property
    def start(self) -> float:
        return self.rests[0].start

    @property
    def end(self) -> float:
        return self.rests[-1].end

    @property
    def trips(self) -> Stretches:
        return tuple((one.end, other.start) for one, other in pairwise(self.rests))

    def is_whole(self, evening: Evening) -> bool:
        """Whether it is long and late enough to be a night's sleep, and not a nap."""
        early, late = (evening.midnight + hours for hours in CORE_HOURS)
        rested = sum(rest.end - rest.start for rest in self.rests)
        return rested >= SHORTEST_SECONDS and self.start < late and self.end > early


def best_night(evening: Evening, rests: list[Rest]) -> Night | None:
    """The run of rests with the most rest, less the cost of its breaks (Kadane's algorithm)."""
    rests = [rest for rest in rests if evening.is_within(rest.start, HOURS)]
    best, most, first, score = None, 0.0, 0, -float("inf")
    for index, rest in enumerate(rests):
        if index:
            score -= _cost(evening, rests[index - 1].end, rest.start)
        if score <= 0 and rest.can_begin:
            first, score = index, 0.0
        score += rest.weight * (rest.end - rest.start)
        if score > most:
            best, most = Night(tuple(rests[first : index + 1])), score
    return best


def _cost(evening: Evening, start: float, end: float) -> float:
    early, late = (evening.midnight + hours for hours in DEEP_NIGHT)
    outside = end - start - max(0, min(end, late) - max(start, early))
    if outside > LONGEST_BREAK_SECONDS or evening.absences.clip(start, end).seconds > 2 * HOUR:
        return float("inf")
    return BREAK_SECONDS + end - start + outside
