"""What a night is read from, and which of its signs show that someone was up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Bools, Floats
from ...model.clock import MINUTE
from ...model.spans import Spans
from .plan import Plan
from .signs import Signs

# Signs closer than this are one bout: someone who is up again so soon had not settled.
BOUT_GAP_SECONDS = 20 * MINUTE
# One walk sets off its sensors within this time, and not always in order.
WALK_SECONDS = 2 * MINUTE
# This many firings of one sensor, with nothing else near, are a curtain or a cat.
BLIP_FIRINGS = 2
# With fewer sensors, one that fires alone is all that a night trip would show.
BLIPS_FROM_SENSORS = 3


@dataclass(frozen=True)
class Evening:
    """What the sensors gave from one noon to the end of the next day."""

    midnight: float
    """Twelve hours before noon, so that the morning's hours hold when the clocks change."""
    until: float
    signs: Signs
    roles: dict[int, Role]
    plan: Plan
    unseen: Spans
    absences: Spans
    sittings: Spans
    """When a presence sensor had someone in view outside the bedroom."""
    in_bed: Spans
    """By any bed sensor."""
    steadily_in_bed: Spans

    def is_within(self, moment: float, hours: tuple[float, float]) -> bool:
        """Whether a moment lies between two times, counted from midnight."""
        return hours[0] <= moment - self.midnight <= hours[1]

    def sensors(self, role: Role) -> list[int]:
        """The keys of the sensors of one kind."""
        return [key for key, its in self.roles.items() if its is role]

    @cached_property
    def bedroom(self) -> Signs:
        """The signs from the bedroom."""
        return self.signs.part(self.signs.are_of(self.plan.parts.bedroom))

    @cached_property
    def out_of_bed(self) -> Signs:
        """The signs that nobody gives from a bed: any outside the bedroom, and any contact's."""
        signs = self.signs
        in_reach = {*self.plan.parts.bedroom} - {*self.sensors(Role.CONTACT)}
        return signs.part(~signs.are_of(in_reach))

    @cached_property
    def about(self) -> Signs:
        """`out_of_bed`, without the signs that probably came about by themselves."""
        signs, parts = self.out_of_bed, self.plan.parts
        if not len(signs.times) or len(self.roles) < BLIPS_FROM_SENSORS:
            return signs
        stirs = self.bedroom.times[~self.bedroom.are_of(self.sensors(Role.PRESENCE))]
        is_sure = signs.are_of([*self.sensors(Role.CONTACT), *parts.bathroom])
        is_sure |= _are_near(signs.times, stirs)
        gaps, moves = np.diff(signs.times), np.diff(signs.keys) != 0
        is_sure |= _are_near(signs.times, signs.times[1:][moves & (gaps <= WALK_SECONDS)])
        bout = np.append(0, np.cumsum(gaps >= BOUT_GAP_SECONDS))
        is_blip = np.bincount(bout, signs.arrives) <= BLIP_FIRINGS
        is_blip[bout[is_sure]] = False
        # However often one sensor fires alone, it is not whoever lies in bed.
        in_bed = self.steadily_in_bed or self.in_bed.bridged(BOUT_GAP_SECONDS)
        return signs.part(~is_blip[bout] & (is_sure | ~in_bed.contains(signs.times)))


def _are_near(times: Floats, others: Floats) -> Bools:
    """Which moments have one of the others within a walk's time."""
    return others.searchsorted(times + WALK_SECONDS) > others.searchsorted(times - WALK_SECONDS)
