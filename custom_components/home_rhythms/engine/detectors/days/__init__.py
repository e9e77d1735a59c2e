"""Reads each day's night and outings from the sensors, and keeps them for good."""

from .keeping import cycle, days_between, first_day, today
from .reading import Rising, latest_bedtime, rising
from .rooms import Room, bed_sensors, rooms

__all__ = [
    "Rising",
    "Room",
    "bed_sensors",
    "cycle",
    "days_between",
    "first_day",
    "latest_bedtime",
    "rising",
    "rooms",
    "today",
]
