"""The home's wall clock.

A *moment* is seconds since the Unix epoch. A *day* is a calendar date in the home's zone,
counted from 1 January 1970.
"""

from bisect import bisect_left, bisect_right
from datetime import date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import TypeVar

import numpy as np

from .arrays import Bools, Floats, Ints

MINUTE = 60
HOUR = 3600
DAY = 86400
WEEK = 7 * DAY

SATURDAY = 5

_EPOCH = date(1970, 1, 1)
_BLOCK_DAYS = 512  # Clock changes are looked up, and cached, this many days at a time.
_Days = TypeVar("_Days", int, Ints)


def weekday(day: _Days) -> _Days:
    """The weekday of a day, or of each day; 0 is Monday."""
    # Day 0, 1 January 1970, was a Thursday.
    return (day + 3) % 7


def is_weekend(weekdays: Ints) -> Bools:
    """Whether each weekday is a Saturday or a Sunday."""
    return weekdays >= SATURDAY


def date_of(day: int) -> date:
    """The calendar date of a day's number."""
    return _EPOCH + timedelta(days=int(day))


def day_number(calendar_date: date) -> int:
    """The number of a calendar date, counted from 1 January 1970."""
    return (calendar_date - _EPOCH).days


def hhmm(seconds_after_midnight: float) -> str:
    """A time of day as "HH:MM", to the nearest minute and wrapped round midnight."""
    hours, minutes = divmod(round(seconds_after_midnight / MINUTE) % (24 * 60), 60)
    return f"{hours:02}:{minutes:02}"


class Clock:
    """Converts between moments and the wall clock of one time zone."""

    def __init__(self, zone: tzinfo) -> None:
        self.zone = zone

    def local(self, moment: float) -> datetime:
        """A moment as a datetime in the home's zone."""
        return datetime.fromtimestamp(moment, self.zone)

    def iso(self, moment: float) -> str:
        """A moment as ISO 8601 text in the home's zone, with milliseconds if it has any."""
        return self.local(round(moment, 3)).isoformat(
            timespec="milliseconds" if round(moment, 3) % 1 else "seconds"
        )

    def iso_or_none(self, moment: float | None) -> str | None:
        """As `iso`, but None stays None."""
        return None if moment is None else self.iso(moment)

    def day(self, moment: float) -> int:
        """The day on which a moment falls."""
        return day_number(self.local(moment).date())

    def at(self, day: int, seconds: float = 0) -> float:
        """The moment at which the wall clock shows `seconds` after the day's midnight."""
        midnight = datetime(1970, 1, 1, tzinfo=self.zone)
        return (midnight + timedelta(days=int(day), seconds=float(seconds))).timestamp()

    def wall(self, moments: Floats) -> Floats:
        """Wall-clock seconds: `// DAY` gives the day, and `% DAY` the time of day."""
        if not moments.size:
            return moments
        earliest, latest = float(moments.min()), float(moments.max())
        block = _BLOCK_DAYS * DAY
        changes, offsets = _offsets(self.zone, int(earliest // block), int(latest // block))
        if (place := bisect_right(changes, earliest)) == bisect_right(changes, latest):
            return moments + offsets[place]
        return np.asarray(moments + np.take(offsets, np.searchsorted(changes, moments, "right")))

    def moments(self, wall: Floats) -> Floats:
        """The inverse of `wall`: the moments at which the wall clock shows these times."""
        # A first guess, by the offset at about that time. The offset at the guess then corrects it.
        near = 2 * wall - self.wall(wall)
        return wall - (self.wall(near) - near)

    def days(self, moments: Floats) -> Ints:
        """The day on which each moment falls."""
        return np.floor(self.wall(moments) / DAY).astype(np.int64)


@lru_cache(maxsize=64)
def _offsets(zone: tzinfo, first_block: int, last_block: int) -> tuple[list[int], list[float]]:
    """The moments at which the zone's offset changes, and the offsets around them."""

    def offset(moment: int) -> float:
        return (datetime.fromtimestamp(moment, zone).utcoffset() or timedelta()).total_seconds()

    start, end = (block * _BLOCK_DAYS * DAY for block in (first_block, last_block + 1))
    changes, offsets = [], [offset(start)]
    for before in range(start, end, DAY):
        if (after := offset(before + DAY)) != offsets[-1]:
            seconds = range(before, before + DAY + 1)
            changes.append(before + bisect_left(seconds, True, key=lambda t: offset(t) == after))
            offsets.append(after)
    return changes, offsets
