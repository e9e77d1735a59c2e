"""Notices lasting changes in the measures of days.

series     One measure over the days that count, and what is usual of it
shifts     Whether its level has shifted, beyond chance and by enough to matter
changes    What a trend says of each measure, as it is kept in the observation
following  Opens, updates and closes trends
wording    Measures and changes as messages
drift      Which drifts tell of the same change as a trend
"""

from .changes import Change, changes_of, on_record, plain_value
from .drift import trend_behind
from .following import cycle
from .series import Series, Usual, read_series, sensor_changes
from .shifts import matters
from .wording import range_message, value_message

__all__ = [
    "Change",
    "Series",
    "Usual",
    "changes_of",
    "cycle",
    "matters",
    "on_record",
    "plain_value",
    "range_message",
    "read_series",
    "sensor_changes",
    "trend_behind",
    "value_message",
]
