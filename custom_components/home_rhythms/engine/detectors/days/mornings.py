"""Tells getting up from a night trip while the morning is still under way."""

from dataclasses import dataclass

import numpy as np

from ...model.clock import HOUR, MINUTE
from ...model.spans import Spans
from .plan import DEEP_NIGHT
from .rests import SHORTEST_SECONDS, Evening, Rest
from .signs import Signs

# Most night trips are over sooner. Before the usual time, this share of the earliness is added.
UP_SECONDS, EARLINESS_SHARE = 8 * MINUTE, 0.5
# After this long with no sign of a return to bed, someone is sitting somewhere.
SEATED_SECONDS = HOUR
# Whoever is about before this hour has yet to go to bed, or will go back.
EARLIEST_SECONDS = 3 * HOUR


@dataclass(frozen=True, slots=True)
class Rising:
    """When someone got up, and from when that could be told from a night trip."""

    at: float
    known_at: float


def known_up_at(
    evening: Evening, about: Signs, rests: list[Rest], up: float, usual: float
) -> float | None:
    """When it became clear that someone who rose at `up` was staying up, if it has."""
    needed = UP_SECONDS + EARLINESS_SHARE * max(0, usual - up)
    back = next((rest.start for rest in rests if rest.start > up), np.inf)
    since = about.between(up, np.nextafter(back, np.inf))
    is_morning = since.times > evening.midnight + DEEP_NIGHT[1]
    tells = (since.times >= up + needed) | is_morning & since.are_of(evening.plan.parts.outer_doors)
    seated = max(up + needed + SEATED_SECONDS, evening.midnight + DEEP_NIGHT[1] + SEATED_SECONDS)
    known = min(since.times[tells].min(initial=np.inf), seated if seated < back else np.inf)
    return float(known) if known <= evening.until else None


def first_rising(evening: Evening, about: Signs, rests: list[Rest], usual: float) -> Rising | None:
    """The first time that someone was up and stayed up, whatever the night had been."""
    earliest = evening.midnight + EARLIEST_SECONDS
    times = about.times[about.times >= earliest]
    starts = times[np.diff(times, prepend=-np.inf) >= SHORTEST_SECONDS].tolist()
    ends = [rest.end for rest in rests if earliest <= rest.end < evening.until]
    for up in sorted({*starts, *ends}):
        if (known_at := known_up_at(evening, about, rests, up, usual)) is not None:
            return Rising(up, known_at)
    return None


def known_rest(evening: Evening, rests: list[Rest]) -> Spans:
    """The time in which the household was known to be in bed, from when each rest was one."""
    doors = evening.signs.times[evening.signs.are_of(evening.plan.parts.outer_doors)]
    return Spans.of(
        (rest.start + SHORTEST_SECONDS, rest.end)
        for rest in rests
        if rest.weight and rest.start not in doors
    )
