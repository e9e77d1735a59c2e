"""Tells getting up from a night trip while the morning is still under way."""

from dataclasses import dataclass

import numpy as np

from ...model.clock import HOUR, MINUTE
from ...model.spans import Spans
from .evening import BOUT_GAP_SECONDS, Evening
from .plan import DEEP_NIGHT
from .rests import Rest

# Tuned: most night trips are over sooner. Before the usual time, wait this share of the way to it.
UP_SECONDS, EARLINESS_SHARE = 10 * MINUTE, 0.5
# After this long with no sign of a return to bed, someone is sitting somewhere.
SEATED_SECONDS = HOUR
# Whoever is about before this hour has yet to go to bed, or will go back.
EARLIEST_SECONDS = 3 * HOUR


@dataclass(frozen=True, slots=True)
class Rising:
    """When someone got up, and from when that could be told from a night trip."""

    at: float
    known_at: float
    follows_rest: bool
    """False if the first that was seen of them was coming home, or being about after an outage."""


def may_rise_from(up: float, usual: float) -> float:
    """From when unseen time may hide that someone got up sooner than it seems."""
    return min(up - 2 * HOUR, usual - HOUR)


def known_up_at(evening: Evening, rests: list[Rest], up: float, usual: float) -> float | None:
    """When it became clear that someone who rose at `up` was staying up, if it has."""
    due = up + UP_SECONDS + EARLINESS_SHARE * max(0, usual - up)
    dawn = evening.midnight + DEEP_NIGHT[1]
    back = next((rest for rest in rests if rest.start >= up), None)
    unseen = evening.unseen.clip(up, evening.until)
    lost = unseen.starts[unseen.ends - unseen.starts > BOUT_GAP_SECONDS].min(initial=np.inf)
    stops = min(back.start if back else np.inf, lost)
    since = evening.about.between(up, stops + 1)
    leaves = since.are_of(evening.plan.parts.outer_doors) & (since.times > max(dawn, usual - HOUR))
    known = since.times[(since.times >= due) | leaves].min(initial=np.inf)
    # An empty bed and no sign anywhere else is not someone up: it may be someone on the floor.
    if len(since.times) and (seated := max(due, dawn) + SEATED_SECONDS) <= stops:
        known = min(known, max(seated, since.times[0]))
    return float(known) if known <= evening.until else None


def first_rising(evening: Evening, rests: list[Rest], usual: float) -> Rising | None:
    """The first time that someone was up and stayed up, whatever the night had been."""
    earliest = evening.midnight + EARLIEST_SECONDS
    times = evening.about.between(earliest, np.inf).times
    starts = times[np.diff(times, prepend=-np.inf) >= BOUT_GAP_SECONDS].tolist()
    ends = [rest.end for rest in rests if earliest <= rest.end < evening.until]
    for up in sorted({*starts, *ends}):
        if (known_at := known_up_at(evening, rests, up, usual)) is not None:
            rested = any(rest.known and 0 <= up - rest.end <= SEATED_SECONDS for rest in rests)
            missed = evening.unseen.clip(may_rise_from(up, usual), up).seconds > BOUT_GAP_SECONDS
            return Rising(up, known_at, rested and not missed)
    return None


def known_rest(evening: Evening, rests: list[Rest], usual: float) -> Spans:
    """The time in which the household could be told to be in bed, without hindsight."""
    # Whether a sign was a mere blip is known only once nothing has followed it.
    times = evening.out_of_bed.times
    stirring = Spans.merged(times, times + BOUT_GAP_SECONDS)
    # Whoever may have got up and left unseen is not known to be in until the next sign.
    unseen = evening.unseen.clip(may_rise_from(np.inf, usual), evening.until)
    lost = unseen.ends[unseen.ends - unseen.starts > BOUT_GAP_SECONDS]
    signs = np.append(evening.signs.times, np.inf)
    doubted = Spans.merged(lost, signs[signs.searchsorted(lost)]) - evening.in_bed
    return Spans.of(rest.known for rest in rests if rest.known) - stirring - doubted
