"""Grows chains: from each event, step by step to what mostly comes next, and came before."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ...extract.taxonomy import TRAITS
from ...model.arrays import Floats
from ...model.clock import DAY, MINUTE, Clock
from ...model.entities import EventType
from ...stats.flurries import OCCASION_GAP_SECONDS, flurries
from ...stats.pairs import waits
from .model import MIN_STEPS, Chain, Step
from .occurrences import Times, attempts, reach
from .steps import Events
from .timing import busy_hours

# How long a step may take after the one before. A judgement: each is a few times the last.
WITHIN_SECONDS = (15.0, 60.0, 300.0, 900.0, 1800.0)
LONGEST_GAP_SECONDS = WITHIN_SECONDS[-1]
# A step is part of the routine if it comes on this share of its occasions. A judgement: at less,
# the next room of any walk would pass.
STEP_SHARE = 0.7
# And all the steps together must come on this share of the occasions that it was grown from.
WHOLE_SHARE = 0.5
# A longer wait is allowed if it takes in this many times the occasions.
WORTH_WAITING = 1.1
# A judgement: more is no longer read as one story.
MAX_STEPS = 8
# A routine has begun once it is finished this surely, or about as surely as it ever is.
SURE_SHARE, ABOUT_AS_SURE = 0.9, 0.05
# A judgement: what happens more often than this is a routine's heart only at certain hours.
MOST_OCCASIONS_A_DAY = 8


def grown(events: Events, least: int) -> Iterator[Chain]:
    """The different chains that were completed at least this often."""
    scene, found = events.scene, set()
    longest = scene.settings.max_lag_minutes * MINUTE
    gaps = [gap for gap in WITHIN_SECONDS if gap <= longest] or [longest]
    days = (events.end - events.start) / DAY
    for seed in events.types:
        scene.allow_stop()
        times = flurries(events.times(seed), OCCASION_GAP_SECONDS)
        if len(times) < least:
            continue
        all_day = None
        if len(times) <= MOST_OCCASIONS_A_DAY * days:
            all_day = _grow(events, seed, times, gaps, least)
        chains = [all_day]
        wall = scene.clock.wall(times)
        for opens, length in busy_hours(wall):
            inside = times[(wall - opens) % DAY < length]
            chain = _grow(events, seed, inside, gaps, least) if len(inside) < len(times) else None
            if chain and not (all_day and {*chain.events} <= {*all_day.events}):
                # The hours are the seed's, and the first step may come that much earlier.
                lead = sum(
                    s.within_seconds for s in chain.steps[: [*chain.events, seed].index(seed) + 1]
                )
                chains.append(replace(chain, hours=((opens - lead) % DAY, length + lead)))
        for chain in chains:
            if chain and (chain.events, chain.hours) not in found:
                found.add((chain.events, chain.hours))
                yield chain


def chain_of(steps: tuple[Step, ...], hours: tuple[float, float] | None = None) -> Chain | None:
    """These steps as a chain, if they are enough.

    A room that clears only says that someone went on, so that neither ends one nor counts later in
    it. At the start, it can be getting out of bed.
    """
    while steps and steps[-1].word == "vacated":
        steps = steps[:-1]
    if 1 + sum(step.word != "vacated" for step in steps[1:]) < MIN_STEPS:
        return None
    return Chain((replace(steps[0], within_seconds=0.0), *steps[1:]), hours=hours)


def with_opening(chain: Chain, times: Times, clock: Clock) -> Chain:
    """The chain, with the fewest opening steps after which it is nearly always finished."""
    reached = reach(chain, times, clock)
    shares: list[float] = []
    for opening in range(1, len(chain.steps)):
        finished = attempts(replace(chain, opening=opening), reached)[1]
        shares.append(int(np.count_nonzero(finished > 0)) / max(len(finished), 1))
    enough = min(SURE_SHARE, max(shares) - ABOUT_AS_SURE)
    return replace(chain, opening=1 + [share >= enough for share in shares].index(True))


def _grow(
    events: Events, seed: EventType, times: Floats, gaps: list[float], least: int
) -> Chain | None:
    """The chain around these times of an event, if it has enough steps."""
    least = max(least, int(WHOLE_SHARE * len(times)))
    chain, within, firsts, lasts = [seed], [0.0], times, times
    while len(chain) < MAX_STEPS and (step := _next(events, chain, lasts, gaps, least, 1)):
        event, gap, delays = step
        chain, within = [*chain, event], [*within, gap]
        firsts, lasts = firsts[delays <= gap], (lasts + delays)[delays <= gap]
    while len(chain) < MAX_STEPS and (step := _next(events, chain, firsts, gaps, least, -1)):
        event, gap, delays = step
        chain, within = [event, *chain], [0.0, gap, *within[1:]]
        firsts = (firsts - delays)[delays <= gap]
    steps = tuple(Step(*event, gap) for event, gap in zip(chain, within, strict=True))
    return chain_of(steps)


def _next(
    events: Events, chain: list[EventType], ends: Floats, gaps: list[float], least: int, way: int
) -> tuple[EventType, float, Floats] | None:
    """The nearest event that mostly comes after (`way` 1) or before (-1) the ends of a chain.

    It is returned with the longest wait for it, and with how long it took from each end.
    """
    links = events.after if way > 0 else events.before
    keys = {event.key for event in chain}
    linked = sorted({b for a in chain for b in links.get(a, ()) if b.key not in keys})
    needed = max(least, STEP_SHARE * len(ends))
    if not linked or len(ends) < needed:
        return None
    delays = np.array([_delays(ends, events.times(event), way) for event in linked])
    counts = (delays[:, :, None] <= gaps).sum(axis=1)
    choices = []
    for place in np.flatnonzero(counts[:, -1] >= needed).tolist():
        event, its = linked[place], counts[place].tolist()
        rung = [count >= needed for count in its].index(True)
        # That something has ended by a quarter of an hour later says little.
        if way > 0 and TRAITS[event.word].ends and gaps[rung] >= 15 * MINUTE:
            continue
        if rung == 0 and any(events.see_one_presence(event, other) for other in chain):
            continue
        if rung + 1 < len(gaps) and its[rung + 1] >= WORTH_WAITING * its[rung]:
            rung += 1
        choices.append((float(np.sort(delays[place])[len(ends) // 2]), place, gaps[rung]))
    if not choices:
        return None
    _, place, gap = min(choices)
    return linked[place], gap, delays[place]


def _delays(ends: Floats, times: Floats, way: int) -> Floats:
    return waits(ends, times) if way > 0 else waits(-ends, -times[::-1])
