"""Learns from an appliance's recent draw how to divide it into runs.

A *burst* is a draw with no more than dips in it. A *use* is the bursts that follow one another
closely enough to be one run, if the appliance has such pauses. Every constant is a judgement,
checked against a washer, a dishwasher, a kettle, a microwave and a fridge.
"""

import math
from dataclasses import replace

import numpy as np

from ..model.appliances import (
    LEAST_PAUSE_SECONDS,
    LEAST_RUN_SECONDS,
    MOST_PAUSE_SECONDS,
    NoAppliance,
    RunRules,
)
from ..model.arrays import Bools, Floats, Ints
from ..model.clock import DAY, HOUR, MINUTE
from ..model.spans import Spans
from ..stats.quantiles import quantile, weighted_quantile
from .draws import Draw
from .runs import DROPOUT_SECONDS, MOST_IDLE_WATTS, RUNNING_WATTS, clear_of

# The idle level is the draw that it stays under for this share of the time, which is more than a
# plug's false zeros take up.
IDLE_SHARE = 0.05
# Something that never draws `RUNNING_WATTS` still has runs if it switches by this much.
LEAST_SWING_WATTS = 5.0
# A low draw that lasts this long before or after the work is a timer or a display.
WAITING_SECONDS = 40 * MINUTE
# Fewer bursts or uses than this teach nothing.
LEAST_EXAMPLES = 3
# A run is at least this share of a usual burst: a minute in the microwave beside the usual three.
SHORTEST_SHARE = 1 / 8
# Longer than a fridge's lamp is lit, or a dishwasher drains by itself.
MOST_SHORTEST_RUN_SECONDS = 3 * MINUTE
# Two loads an hour apart are two, so a longer gap is never learned as a pause.
USE_GAP_SECONDS = 50 * MINUTE
# What works for less than this has no programme, and so no long pause.
PROGRAMME_SECONDS = 10 * MINUTE
# Longer than a fridge rests, and shorter than a night.
LONG_REST_SECONDS = 4 * HOUR
# More than a fridge's defrost heater draws, and less than a kettle or a microwave.
HEAVY_WATTS = 800.0


def idle_watts(draw: Draw) -> float:
    """The level at which it rests. The draw must have been seen."""
    return weighted_quantile(draw.watts, draw.seconds, IDLE_SHARE)


def running_watts(draw: Draw, above: float) -> float | None:
    """The level at which it uses most of its energy, or None if it never drew this much."""
    on = draw.watts >= above
    weights = draw.watts[on] * draw.seconds[on]
    return weighted_quantile(draw.watts[on], weights, 0.5) if weights.any() else None


def cycles_by_itself(running: Spans, seen: Spans) -> bool:
    """Whether long rests take up little of its time, as with a fridge, which runs at night too."""
    rests = ~running & seen.bridged(DROPOUT_SECONDS)
    lengths = rests.ends - rests.starts
    return bool(lengths[lengths > LONG_REST_SECONDS].sum() < 0.25 * seen.seconds)


def learn(before: RunRules, draw: Draw) -> RunRules:
    """The rules for this draw. Whatever it is too short to tell stays as it was `before`."""
    if not draw.seen_seconds:
        return before
    if _is_negative(draw):
        return replace(before, no_appliance=NoAppliance.NEGATIVE)
    idle, is_a_day = max(idle_watts(draw), 0), draw.seen_seconds >= DAY
    if idle > MOST_IDLE_WATTS and not is_a_day:
        return before
    least = _above_waiting(draw, idle)
    if _follows_sun(draw, least):
        return replace(before, no_appliance=NoAppliance.FOLLOWS_SUN)
    rules = replace(before, no_appliance=_why_whole_home(draw, idle))
    limit = _running_above(draw, idle, least)
    bursts = draw.bursts(limit)
    if is_a_day and (bursts or limit > (before.running_above or 0)):
        rules = replace(rules, running_above=_steady(before.running_above, limit))
    if len(bursts) < LEAST_EXAMPLES:
        return rules
    shortest, step = _shortest_run_and_step(draw, bursts)
    rules = replace(
        rules,
        shortest_run=_steady(before.shortest_run, shortest),
        shortest_step=_steady(before.shortest_step, step),
    )
    lasting = bursts.ends - bursts.starts >= rules.shortest_step
    pause = _longest_pause(draw, Spans(bursts.starts[lasting], bursts.ends[lasting]))
    return replace(rules, longest_pause=_steady(before.longest_pause, pause)) if pause else rules


def _steady(before: float | None, learned: float) -> float:
    """A whole number, which stays as it was unless it has moved by a tenth."""
    return before if before and abs(learned - before) < 0.1 * before else math.ceil(learned)


def _is_negative(draw: Draw) -> bool:
    """Whether a real part of its energy flows backwards, as at a grid meter or a reversed clamp."""
    backwards, joules = draw.watts < -RUNNING_WATTS, np.abs(draw.watts) * draw.seconds
    is_lasting = draw.seconds[backwards].sum() >= 2 * MINUTE
    return bool(is_lasting and joules[backwards].sum() > 0.1 * joules.sum())


def _why_whole_home(draw: Draw, idle: float) -> NoAppliance | None:
    """It never rests or, in a small flat, a kettle comes on while a fridge is running."""
    if idle > MOST_IDLE_WATTS:
        return NoAppliance.NEVER_RESTS
    days, heavy = draw.seen_seconds / DAY, draw.time_of(draw.watts >= HEAVY_WATTS, 0)
    if days < LEAST_EXAMPLES or not heavy:
        return None
    bursts = draw.bursts(idle + MOST_IDLE_WATTS)
    # A compressor's inrush comes as it starts, and a heat pump's work lasts longer.
    lengths = heavy.ends - heavy.starts
    on_top = bursts.contains(heavy.starts - 2 * MINUTE) & (lengths <= PROGRAMME_SECONDS)
    if on_top.sum() < max(LEAST_EXAMPLES, days / 3):
        return None
    is_light = heavy.elapsed(bursts.ends) == heavy.elapsed(bursts.starts)
    light = Spans(bursts.starts[is_light], bursts.ends[is_light])
    has_fridge = is_light.mean() > 0.5 and cycles_by_itself(
        light, draw.time_of(draw.seconds > 0, 0)
    )
    return NoAppliance.MANY_LOADS if has_fridge else None


def _above_waiting(draw: Draw, idle: float) -> float:
    """A level above standby, and above any at which it waits long for its work or after it."""
    least, high = clear_of(idle), idle + MOST_IDLE_WATTS
    if (running := running_watts(draw, high)) is None:
        return least
    # A timer's display may flicker about the level of standby.
    awake = draw.time_of(draw.watts >= least, WAITING_SECONDS / 2)
    rest = awake - draw.time_of(draw.watts >= high, 0)
    at_an_end = np.isin(rest.starts, awake.starts) | np.isin(rest.ends, awake.ends)
    lengths, middles = rest.ends - rest.starts, (draw.edges[:-1] + draw.edges[1:]) / 2

    def seconds_in(chosen: Bools) -> Floats:
        steps = Spans(rest.starts[chosen], rest.ends[chosen]).contains(middles)
        return np.where(steps & (draw.watts >= least), draw.seconds, 0)

    waits, works = seconds_in(at_an_end & (lengths >= WAITING_SECONDS)), seconds_in(~at_an_end)
    if waits.sum() < WAITING_SECONDS / 4:
        return least
    waiting = float(np.average(draw.watts, weights=waits))
    # A fan's lowest speed is a larger share of its highest. And a level at which it spends more
    # time in the middle of its work is work too: it came first only because the run's start was
    # not seen.
    if running < 10 * waiting or works[draw.watts < 1.2 * waiting].sum() > waits.sum():
        return least
    gentle_work = float(np.average(draw.watts, weights=works)) if works.sum() > HOUR else 0.0
    # A flickering display peaks at under twice its mean. A dishwasher's pump may draw little more.
    ceiling = 0.85 * gentle_work if gentle_work > 1.5 * waiting else high
    return max(least, min(1.8 * waiting, ceiling))


def _running_above(draw: Draw, idle: float, least: float) -> float:
    """A quarter of its gentlest work, which leaves out a lamp; for a small load, half way up."""
    on = draw.watts >= least
    if draw.seconds[on].any():
        return max(least, weighted_quantile(draw.watts[on], draw.seconds[on], 0.25) / 4)
    small = running_watts(draw, idle + LEAST_SWING_WATTS)
    return least if small is None or least > RUNNING_WATTS else (idle + small) / 2


def _follows_sun(draw: Draw, least: float) -> bool:
    """Whether its energy comes in one long swell a day. An appliance switches on at once."""
    bursts = draw.time_of(draw.watts >= least, HOUR)
    lengths, joules = bursts.ends - bursts.starts, draw.joules(bursts.starts, bursts.ends)
    days = (lengths >= 4 * HOUR) & (lengths <= 20 * HOUR)
    if days.sum() < LEAST_EXAMPLES or joules[days].sum() < 0.8 * joules.sum():
        return False
    starts, ends, means = bursts.starts[days], bursts.ends[days], joules[days] / lengths[days]
    edges = np.maximum(draw.watts_at(starts + 5 * MINUTE), draw.watts_at(ends - 5 * MINUTE))
    is_daily = abs(quantile(np.diff(starts), 0.5) - DAY) <= HOUR
    return is_daily and quantile(edges / means, 0.5) < 0.4


def _shortest_run_and_step(draw: Draw, bursts: Spans) -> tuple[float, float]:
    """Both are far shorter than the bursts that do the work, and longer than any tumbles."""
    lengths, joules = bursts.ends - bursts.starts, draw.joules(bursts.starts, bursts.ends)
    if len(np.unique(bursts.starts // DAY)) >= LEAST_EXAMPLES:
        # Or a pump that stuck once would outweigh weeks of its short runs.
        joules = np.minimum(joules, np.sort(joules)[-LEAST_EXAMPLES])
    usual = weighted_quantile(lengths, joules, 0.25)
    shortest = min(max(SHORTEST_SHARE * usual, LEAST_RUN_SECONDS), MOST_SHORTEST_RUN_SECONDS)
    step = min(shortest, RunRules().shortest_step)
    # Tumbles come four or more in a row, each within a quarter of an hour of the last burst.
    brief = lengths[1:] < min(SHORTEST_SHARE * usual, 5 * MINUTE)
    close = brief & (bursts.starts[1:] - bursts.ends[:-1] <= 15 * MINUTE)
    trains = np.cumsum(~close)
    tumbles = close & (np.bincount(trains, close)[trains] >= 4)
    if tumbles.any():
        step = max(step, 1.5 * quantile(lengths[1:][tumbles], 0.75))
    return max(shortest, step), step


def _longest_pause(draw: Draw, bursts: Spans) -> float | None:
    """The gap that its programmes have, with a margin; None if there are too few to tell."""
    if len(bursts) < LEAST_EXAMPLES:
        return None
    lengths, gaps = bursts.ends - bursts.starts, bursts.starts[1:] - bursts.ends[:-1]
    if cycles_by_itself(bursts, draw.time_of(draw.seconds > 0, 0)):
        return _least_pause(quantile(lengths, 0.5)) if draw.seen_seconds >= DAY else None
    firsts = np.flatnonzero(np.append(True, gaps > USE_GAP_SECONDS))
    if len(firsts) < LEAST_EXAMPLES:
        return None
    joules = draw.joules(bursts.starts, bursts.ends)
    # A lone blip is no example of a programme.
    used = np.add.reduceat(joules, firsts)
    real = used >= 0.1 * quantile(used, 0.75)
    gap_before = np.append(0, np.where(gaps > USE_GAP_SECONDS, 0, gaps))
    # With a whole load's energy on either side, a gap is a pause only if most uses have one.
    lopsided = _lesser_side(joules, firsts) < 0.4 * quantile(used[real], 0.5)
    work = quantile(np.add.reduceat(lengths, firsts)[real], 0.5)
    pause = quantile(np.maximum.reduceat(gap_before, firsts)[real], 0.4)
    if work >= PROGRAMME_SECONDS:
        pause = max(pause, quantile(np.maximum.reduceat(gap_before * lopsided, firsts)[real], 0.8))
    elif pause > 2 * work:
        pause = 0  # A kettle that boils again is a new run.
    return min(max(1.25 * pause, _least_pause(work)), MOST_PAUSE_SECONDS)


def _lesser_side(joules: Floats, firsts: Ints) -> Floats:
    """For each burst, the lesser of its use's energy before it, and from it on."""
    totals = np.append(0.0, np.cumsum(joules))
    bounds = np.append(firsts, len(joules))
    use = np.repeat(np.arange(len(firsts)), np.diff(bounds))
    before, after = totals[:-1] - totals[bounds[use]], totals[bounds[use + 1]] - totals[:-1]
    return np.asarray(np.minimum(before, after))


def _least_pause(work_seconds: float) -> float:
    """Room for a pause that has not been seen yet: a tenth of the work, from 1 to 5 minutes."""
    return min(max(work_seconds / 10, LEAST_PAUSE_SECONDS), 5 * MINUTE)
