"""Numbers, lengths of time and times of day, rounded as a person would say them."""

import math
from datetime import time
from functools import lru_cache

from babel import Locale
from babel.dates import format_time
from babel.numbers import get_decimal_symbol
from babel.units import format_unit

from ..model.clock import DAY, HOUR, MINUTE

# No household sensor is more exact, and a sentence reads badly with more.
SIGNIFICANT_DIGITS = 3
# Stored readings are 32-bit floats, which hold about this many decimals.
MOST_DECIMALS = 6

_UNITS = {DAY: "day", HOUR: "hour", MINUTE: "minute", 1: "second"}

Part = tuple[int, str]
"""A count and its unit, such as `(3, "day")`."""


@lru_cache(maxsize=4096)
def number(locale: Locale, value: float) -> str:
    """A number as text: never in scientific notation, and never "-0"."""
    # Babel's own formatter fails beyond 28 digits, which a faulty sensor can report.
    digits = f"{value:z.{MOST_DECIMALS}f}".rstrip("0").rstrip(".")
    return digits.replace(".", get_decimal_symbol(locale))


def tenths(locale: Locale, value: float) -> str:
    """A number with one decimal, for a column."""
    return f"{value:.1f}".replace(".", get_decimal_symbol(locale))


def rounded(value: float) -> float:
    """Round to `SIGNIFICANT_DIGITS`, but keep all the digits of a whole part."""
    decimals = SIGNIFICANT_DIGITS - 1 - math.floor(math.log10(abs(value) or 1))
    return round(value, max(decimals, 0))


def duration(seconds: float, days_from: int = 2) -> list[Part]:
    """A length of time in one unit.

    "1 hour" would be too rough for 85 minutes, so hours and, by default, days begin at two.
    """
    least = {DAY: days_from * DAY, HOUR: 2 * HOUR, MINUTE: MINUTE}
    size = next((size for size, begins in least.items() if seconds >= begins), 1)
    return [(round(seconds / size), _UNITS[size])]


def duration_in_two_units(seconds: float) -> list[Part]:
    """A length of time as parts, such as "1 hour" and "25 minutes", with none that is zero."""
    for size, small in ((DAY, HOUR), (HOUR, MINUTE), (MINUTE, 1)):
        if seconds >= size:
            whole, rest = divmod(round(seconds / small) * small, size)
            parts = (whole, size), (rest // small, small)
            return [(count, _UNITS[unit]) for count, unit in parts if count]
    return duration(seconds)


def time_of_day(locale: Locale, seconds_after_midnight: float, pattern: str) -> str:
    """A time of day to the nearest minute, by a CLDR pattern such as `HH:mm`."""
    minutes = round(seconds_after_midnight / MINUTE) % (DAY // MINUTE)
    return _time(locale, time(*divmod(minutes, HOUR // MINUTE)), pattern)


@lru_cache(maxsize=4096)
def _time(locale: Locale, at: time, pattern: str) -> str:
    return format_time(at, pattern, locale=locale)


@lru_cache(maxsize=4096)
def count_of(locale: Locale, count: int, unit: str) -> str:
    """A part of a length of time, as it is said on its own: "3 days"."""
    return format_unit(count, f"duration-{unit}", "long", "0", locale)
