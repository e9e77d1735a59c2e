"""A day of someone's life as the sensors tell it: the night that ends on it, and the outings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

import numpy as np

from .clock import DAY, Clock

Stretches = tuple[tuple[float, float], ...]
"""Starts and ends, in order."""


class Measure(StrEnum):
    """What is told of each day. Each is the name of a field of `Day`, and is public."""

    WENT_TO_BED = "went_to_bed"
    GOT_UP = "got_up"
    NIGHT_TRIPS = "night_trips"
    OUTINGS = "outings"
    SECONDS_OUT = "seconds_out"
    ACTIVE_HOURS = "active_hours"

    @property
    def is_time(self) -> bool:
        """Whether it is a time of day, and not an amount."""
        return self in (Measure.WENT_TO_BED, Measure.GOT_UP)


NIGHT_MEASURES = (Measure.WENT_TO_BED, Measure.GOT_UP, Measure.NIGHT_TRIPS)
OUTING_MEASURES = (Measure.OUTINGS, Measure.SECONDS_OUT)


class Unknown(StrEnum):
    """Why the sensors cannot tell a measure. The names are public, and stored."""

    NO_SENSORS = "no_sensors"
    NO_BEDROOM = "no_bedroom"
    NO_OUTER_DOOR = "no_outer_door"
    UNSEEN = "unseen"
    SENSOR_FAULT = "sensor_fault"
    NOBODY_HOME = "nobody_home"
    NO_CLEAR_NIGHT = "no_clear_night"
    NOT_OVER = "not_over"
    STILL_IN_BED = "still_in_bed"
    BUSY_DOOR = "busy_door"
    NO_SIGNS = "no_signs"
    LEARNING = "learning"


class SetAside(StrEnum):
    """Why a day says nothing of the household's habits. The names are public."""

    EXCLUDED = "excluded"
    GUESTS = "guests"
    AWAY = "away"


class RoomRole(StrEnum):
    """What a room is used for. The names are public, and stored."""

    BEDROOM = "bedroom"
    BATHROOM = "bathroom"


@dataclass(frozen=True, slots=True)
class Day:
    """One calendar day. A measure is None where the sensors cannot tell, and `unknown` says why."""

    SHELF: ClassVar[str] = "day"
    # The events may be gone, so it could not be learned anew.
    FROM_USER: ClassVar[bool] = True

    day: int
    went_to_bed: float | None = None
    """The moment at which the night that ends on this day began."""
    got_up: float | None = None
    night_trips: int | None = None
    outings: int | None = None
    """How many began on this day."""
    seconds_out: float | None = None
    active_hours: float | None = None
    """The slots of ten minutes in which someone was up and moved about the home, in hours."""
    unknown: Mapping[Measure, Unknown] = field(default_factory=dict)
    trips: Stretches = ()
    """The night trips, some of which may lie before midnight."""
    absences: Stretches = ()
    """When the home was empty, cut at both midnights."""
    unseen: Stretches = ()
    """When the sensors could not see, cut at both midnights."""
    household: bool = False
    """Whether several people live here, so that the measures are of them all together."""
    entities: tuple[int, ...] = ()
    """The keys of the sensors that it was read from."""
    faulty: tuple[int, ...] = ()
    """The keys of the sensors whose fault left a measure unknown."""
    period: tuple[float, float] = (0, 0)
    """The time that it tells of, from the evening before."""
    provisional: bool = False
    """It is not over, or an absence in it is not, so it will be read again."""
    set_aside: SetAside | None = None
    """Guests and exclusions are marked when the day is asked for, since they come afterwards."""

    def value(self, measure: Measure, clock: Clock) -> float | None:
        """A measure as a number that can be compared between days.

        A time is the wall clock's seconds after this day's midnight: 23:00 before it is -3600.
        """
        value: float | None = getattr(self, measure)
        if value is None or not measure.is_time:
            return value
        return float(clock.wall(np.array([value]))[0]) - self.day * DAY
