"""Reads each day's night and outings from the sensors, and keeps them for good.

signs     The signs of life in a period, as one series
plan      What is known of the home: the rooms' roles, and the part that each sensor plays
learning  Learns the plan from the last weeks
uses      Where people are last seen by night and by day
roles     Bedrooms, bathrooms and bed sensors
hints     What an area's icon or name suggests
outings   When the home was empty
evening   What a night is read from, and which signs show someone up
rests     The stillnesses in which someone was in bed
nights    The best chain of rests
mornings  Getting up or a night trip, while the morning is under way
sight     When too many sensors could not see
reading   Gathers all of that for some days
measures  A day's measures, or why they cannot be told
keeping   The cycle, and the days of a period
present   In bed or up, for sensors and watches
moving    When someone moved about indoors, for questions
"""

from .keeping import (
    check,
    cycle,
    days_between,
    first_day,
    forget_days,
    reopen_days,
    today,
)
from .mornings import Rising
from .moving import Movement, movement
from .plan import Room, bed_sensors, rooms
from .present import latest_bedtime, left_at, morning, night_ahead, night_sensors, rising, seen_time

__all__ = [
    "Movement",
    "Rising",
    "Room",
    "bed_sensors",
    "check",
    "cycle",
    "days_between",
    "first_day",
    "forget_days",
    "latest_bedtime",
    "left_at",
    "morning",
    "movement",
    "night_ahead",
    "night_sensors",
    "reopen_days",
    "rising",
    "rooms",
    "seen_time",
    "today",
]
