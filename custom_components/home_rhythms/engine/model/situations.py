"""The situations that are worth interrupting a household for."""

from dataclasses import dataclass
from enum import StrEnum

# An alert that lists half the house tells nobody which door to shut.
MOST_NAMED = 8


class Priority(StrEnum):
    """How soon the household should hear of an alert."""

    URGENT = "urgent"
    """Possible harm now, so it is told at once, even at night."""
    NOTABLE = "notable"
    """Worth knowing today."""


class Situation(StrEnum):
    """One row each, the worst first: its public name, its priority and its share.

    The share is the part of the false alarms a month that it may use, over all the things that it
    is judged for. The shares are judgements, and come to 1 at most.
    """

    priority: Priority
    share: float

    def __new__(
        cls, value: str, priority: Priority = Priority.NOTABLE, share: float = 0.0
    ) -> "Situation":
        situation = str.__new__(cls, value)
        situation._value_, situation.priority, situation.share = value, priority, share
        return situation

    @property
    def is_urgent(self) -> bool:
        return self.priority is Priority.URGENT

    @property
    def can_be_quietened(self) -> bool:
        """A stop of all movement and a late watch are told however often they come."""
        return self not in (Situation.NO_MOVEMENT, Situation.WATCH_LATE)

    @property
    def is_of_the_home(self) -> bool:
        """Whether it is about the household, and names only the sensors that showed it."""
        return self in (
            Situation.NO_MOVEMENT, Situation.SOMEONE_IN, Situation.LONG_OUTING, Situation.GUESTS,
        )  # fmt: skip

    @property
    def stands_alone(self) -> bool:
        """Whether it is news even where something else is amiss with the same entity."""
        return self.is_of_the_home or self in (Situation.WATCH_LATE, Situation.DOOR_AT_ODD_HOUR)

    NO_MOVEMENT = "no_movement", Priority.URGENT, 0.25
    WATCH_LATE = "watch_late", Priority.URGENT
    SOMEONE_IN = "someone_in", Priority.URGENT, 0.05
    DOOR_AT_ODD_HOUR = "door_at_odd_hour", Priority.URGENT, 0.1
    HEATER_LEFT_ON = "heater_left_on", Priority.URGENT, 0.025
    RUNNING_WATER = "running_water", Priority.URGENT, 0.025
    COOLING_FAILS = "cooling_fails", Priority.URGENT, 0.025
    LEFT_ON = "left_on", Priority.NOTABLE, 0.1
    MACHINE_FAULT = "machine_fault", Priority.NOTABLE, 0.05
    ROUTINE_STOPPED = "routine_stopped", Priority.NOTABLE, 0.1
    LONG_OUTING = "long_outing", Priority.NOTABLE, 0.05
    SENSOR_FAULT = "sensor_fault", Priority.NOTABLE, 0.1
    UNUSUAL_READING = "unusual_reading", Priority.NOTABLE, 0.075
    GUESTS = "guests", Priority.NOTABLE, 0.05


@dataclass(frozen=True, slots=True)
class Concern:
    """A detector's word that an observation is worth an alert. Most observations have none."""

    situation: Situation
    at: float
    """From when it is so, which can be later than the observation's detection."""
    about: tuple[int, ...] = ()
    """The keys of the few entities that it is about, the main one first."""
    cause: str = ""
    """Concerns that name the same cause share an alert, as do those about the same thing."""
    if_it_lasts: bool = False
    """`at` was still to come when it was set, and it lapses if the observation ends before."""
