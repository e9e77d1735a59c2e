"""Validators for the kinds of field that actions, websocket commands and watches share."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Any

import voluptuous as vol
from homeassistant.const import WEEKDAYS
from homeassistant.core import async_get_hass
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.typing import VolDictType, VolSchemaType
from homeassistant.util import dt as dt_util

from .const import ATTR_LANGUAGE
from .engine.model.clock import DAY, HOUR, MINUTE
from .engine.model.findings import Json
from .engine.text import language_for, shortened, speaking
from .errors import RequestRefused

# Wide enough for any home, and narrow enough that no date calculation overflows.
_YEARS = range(1971, 2200)
# Twice the largest real argument, which is a week of expected values for `compare_expected`.
MAX_ARGUMENT_CHARACTERS = 250_000
# The fields that begin and end a period, in any request that has both.
PERIODS = (
    ("start", "end"),
    ("changed_from", "changed_to"),
    ("valid_from", "valid_to"),
    ("compare_start", "compare_end"),
)


def request_schema(schema: Callable[[Any], Any]) -> VolSchemaType:
    """Add to an action's or a command's schema the rules that hold for all of them.

    No argument is huge, no period ends before it starts, and no error repeats a long argument.
    """

    def validate(data: Json) -> Any:
        for field, value in data.items():
            if len(str(value)) > MAX_ARGUMENT_CHARACTERS:
                raise RequestRefused("too_long", field=field, most=f"{MAX_ARGUMENT_CHARACTERS:,}")
        try:
            with speaking(_language_of(data)):
                valid = schema(data)
        except vol.Invalid as error:
            if (message := shortened(str(error))) == str(error):
                raise
            raise vol.Invalid(message) from None
        for start, end in PERIODS:
            if start in data and end in data and _ends_before(data[end], moment(data[start])):
                raise RequestRefused("empty_period")
        return valid

    return vol.All(validate)


def _language_of(request: Json) -> str:
    """A schema words the engine's refusals and a watch's default name, and is given no `hass`."""
    return language_for(str(request.get(ATTR_LANGUAGE) or async_get_hass().config.language))


def moment(value: object) -> float:
    """Read a date and time as a timestamp. It is local unless it has an offset.

    A bare date is the start of that day.
    """
    return _timestamp(value, day_end=False)


def end_moment(value: object) -> float:
    """As `moment`, but a bare date is the end of that day."""
    return _timestamp(value, day_end=True)


def time_of_day(value: Any) -> int:
    """Read a time of day as seconds after midnight."""
    time = cv.time(value)
    return time.hour * HOUR + time.minute * MINUTE + time.second


def time_of_day_or_24(value: Any) -> int:
    """As `time_of_day`, but "24:00" is the end of the day."""
    return DAY if value in ("24:00", "24:00:00") else time_of_day(value)


def weekday(value: Any) -> int:
    """Read `mon` to `sun`, or 0 to 6, as the number."""
    if isinstance(value, int) and value in range(len(WEEKDAYS)):
        return int(value)
    if value not in WEEKDAYS:
        raise vol.Invalid(f"'{value}' is not one of {', '.join(WEEKDAYS)}")
    return WEEKDAYS.index(value)


def count_up_to(most: int) -> Callable[[Any], int]:
    """Make a validator for a whole number from 1 to `most`."""
    return vol.All(vol.Coerce(int), vol.Range(1, most))


def paging(most: int, default: int | None = None) -> VolDictType:
    """Make the fields `offset` and `limit`. Without a default, `limit` is required."""
    limit = vol.Required("limit") if default is None else vol.Optional("limit", default=default)
    return {vol.Optional("offset", default=0): cv.positive_int, limit: count_up_to(most)}


def _ends_before(end: object, start: float) -> bool:
    """A bare date ends at the next midnight, and is still before a start at that midnight."""
    return moment(end) < start and end_moment(end) <= start


def _timestamp(value: object, day_end: bool) -> float:
    if isinstance(value, str):
        value = dt_util.parse_date(value.strip()) or cv.datetime(value.strip())
    if not isinstance(value, date) or value.year not in _YEARS:
        raise vol.Invalid(f"expected a date between {_YEARS[0]} and {_YEARS[-1]}")
    if isinstance(value, datetime):
        return dt_util.as_utc(value).timestamp()
    return dt_util.start_of_local_day(value + timedelta(days=day_end)).timestamp()
