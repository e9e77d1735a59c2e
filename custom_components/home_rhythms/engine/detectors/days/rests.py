"""Divides a night's signs into bouts of being up, and the rests between them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Bools, Floats
from ...model.clock import HOUR, MINUTE
from ...model.spans import Spans
from .plan import DEEP_NIGHT, Plan
from .signs import Signs

# Signs closer than this are one bout: someone who is up again so soon had not settled.
SHORTEST_SECONDS = 20 * MINUTE
# One walk sets off its sensors within this time, and not always in order.
WALK_SECONDS = 2 * MINUTE
# This many firings of one sensor, with nothing else near, are a curtain or a cat.
BLIP_FIRINGS = 2
# Moving about the bedroom this steadily is undressing or dressing, for this long at most.
DRESSING_GAP_SECONDS, DRESSING_SECONDS = 4 * MINUTE, 30 * MINUTE
# A stillness that began on the way to bed may be rest: if this long, and begun in these hours.
LIKELY_SECONDS, LIKELY_HOURS = 45 * MINUTE, (-4 * HOUR, 8 * HOUR)
# An unusually long stillness is rest wherever it began, if its middle lies in these hours.
LONG_HOURS = (-1 * HOUR, 7 * HOUR)


@dataclass(frozen=True, slots=True)
class Rest:
    """A stillness in which someone was, or may have been, in bed."""

    start: float
    end: float
    weight: float
    """How sure that is, from 0 to 1."""
    can_begin: bool = True
    """Whether a night can begin with it, and not only go on."""


@dataclass(frozen=True, slots=True)
class Evening:
    """What the sensors gave from one afternoon until the next."""

    midnight: float
    """Twelve hours before noon, so that the morning's hours hold when the clocks change."""
    until: float
    signs: Signs
    roles: dict[int, Role]
    plan: Plan
    absences: Spans
    in_bed: Spans
    """By any bed sensor."""
    steadily_in_bed: Spans

    def is_within(self, moment: float, hours: tuple[float, float]) -> bool:
        """Whether a moment lies between two times, counted from midnight."""
        return hours[0] <= moment - self.midnight <= hours[1]


def signs_of_being_up(evening: Evening) -> Signs:
    """The signs from outside the bedroom, without those that probably came about by themselves."""
    signs, parts = evening.signs, evening.plan.parts
    in_bedroom = signs.are_of(parts.bedroom)
    about = signs.part(~in_bedroom)
    if not len(about.times) or len(evening.roles) < 3:
        return about
    sure = [key for key, role in evening.roles.items() if role is Role.CONTACT]
    stirs = signs.times[in_bedroom & ~signs.are_of(parts.beds)]
    doubtful = ~about.are_of([*sure, *parts.bathroom]) & ~_are_near(about.times, stirs)
    bout = np.append(0, np.cumsum(np.diff(about.times) >= SHORTEST_SECONDS))
    is_blip = (np.bincount(bout, about.arrives) <= BLIP_FIRINGS) & (np.bincount(bout, ~doubtful) == 0)
    changes = np.flatnonzero(np.diff(about.keys))
    is_blip[bout[changes][bout[changes] == bout[changes + 1]]] = False
    dropped = is_blip[bout]
    if evening.in_bed:
        # However often one sensor fires alone, it is not whoever lies in bed.
        walks = changes[about.times[changes + 1] - about.times[changes] <= WALK_SECONDS]
        alone = doubtful & ~_are_near(about.times, about.times[walks])
        in_bed = evening.steadily_in_bed or evening.in_bed.bridged(SHORTEST_SECONDS)
        dropped |= alone & in_bed.contains(about.times)
    return about.part(~dropped)


def find_rests(evening: Evening, about: Signs) -> list[Rest]:
    """The rests among the stillnesses after each bout. The last may reach to the present."""
    signs, parts = evening.signs, evening.plan.parts
    bedroom = signs.part(signs.are_of(parts.bedroom))
    ends = np.append(about.times[1:], evening.until)
    arrived = np.maximum.accumulate(np.where(about.arrives, np.arange(len(ends) if len(about.times) else 0), 0))
    rests: list[Rest] = []
    for index in np.flatnonzero(ends[: len(about.times)] - about.times >= SHORTEST_SECONDS):
        start, end = about.times.item(index), ends.item(index)
        if evening.absences.clip(start, end).seconds < SHORTEST_SECONDS / 2:
            last = about.times.item(arrived[index]), about.keys.item(arrived[index])
            rests += _rests_in(evening, bedroom, last, start, end)
    return rests


def _rests_in(
    evening: Evening, bedroom: Signs, last: tuple[float, int], start: float, end: float
) -> Iterator[Rest]:
    """The rests in one stillness, given when and by which sensor someone was last seen up."""
    plan, parts, middle = evening.plan, evening.plan.parts, (start + end) / 2
    if (in_bed := evening.steadily_in_bed.clip(start, end)).seconds >= SHORTEST_SECONDS:
        yield from _stays_in_bed(in_bed)
        return
    is_long = end - start >= plan.long_stillness and evening.is_within(middle, LONG_HOURS)
    is_on_the_way = last[1] in parts.way_to_bed or last[1] in parts.bathroom
    entered = bedroom.part(bedroom.arrives).between(last[0] - WALK_SECONDS, end - WALK_SECONDS).times
    # The bedroom's sensor also sees someone leave it, on the way to a seat elsewhere.
    entered = entered[entered >= last[0] - (WALK_SECONDS if is_on_the_way else 15)]
    if evening.steadily_in_bed and not is_long:
        entered, is_on_the_way = entered[:0], False
    if is_long or (len(entered) and entered[0] < start + SHORTEST_SECONDS):
        yield Rest(*_without_dressing(evening, bedroom, start, end), 1)
    elif (
        is_on_the_way
        and end - start >= LIKELY_SECONDS
        and evening.is_within(start, LIKELY_HOURS)
        and not (parts.sees_bedtime and start < evening.midnight + DEEP_NIGHT[0] and not len(entered))
    ):
        yield Rest(start, end, 0.5, can_begin=not parts.sees_bedtime or bool(len(entered)))
    elif len(entered) and end - entered[0] >= SHORTEST_SECONDS:
        yield Rest(*_without_dressing(evening, bedroom, entered[0], end), 1)
    elif evening.is_within(middle, DEEP_NIGHT):
        yield Rest(start, end, 0, can_begin=False)


def _stays_in_bed(in_bed: Spans) -> Iterator[Rest]:
    """A rest for each stay, so that a trip to a toilet with no sensor is seen too."""
    gaps = in_bed.starts[1:] - in_bed.ends[:-1]
    # After longer than a trip takes, with no sign elsewhere, the sensor had lost its sleeper.
    cuts = np.flatnonzero((gaps >= WALK_SECONDS) & (gaps <= SHORTEST_SECONDS))
    starts, ends = in_bed.starts[np.append(0, cuts + 1)], in_bed.ends[np.append(cuts, -1)]
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        if end - start >= SHORTEST_SECONDS:
            yield Rest(start, end, 1)


def _without_dressing(
    evening: Evening, bedroom: Signs, start: float, end: float
) -> tuple[float, float]:
    """A stillness less the moving about the bedroom with which it begins and ends."""
    within = bedroom.between(start, end)
    times = within.times[within.arrives & ~within.are_of(evening.plan.parts.beds)]
    most = min(DRESSING_SECONDS, (end - start) / 3)
    settled = start + _run_seconds(times - start, most)
    return settled, end if end == evening.until else end - _run_seconds(end - times[::-1], most)


def _run_seconds(offsets: Floats, most: float) -> float:
    """How long signs keep coming from an edge, given each one's distance from it."""
    reached = 0.0
    for offset in offsets[offsets <= most].tolist():
        if offset - reached > DRESSING_GAP_SECONDS:
            break
        reached = offset
    return reached


def _are_near(times: Floats, others: Floats) -> Bools:
    """Which moments have one of the others within a walk's time."""
    return others.searchsorted(times + WALK_SECONDS) > others.searchsorted(times - WALK_SECONDS)
