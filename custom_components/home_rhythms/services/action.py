"""What an action is made of, and the kinds of field that several share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..const import ATTR_HOUR12
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json

type Handler = Callable[[RhythmsCoordinator, Json], Awaitable[Json | None]]

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 500
# Wide enough for any home, and narrow enough for every date calculation.
_YEARS = range(1971, 2200)


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    run: Handler
    fields: Mapping[Any, Any]
    response: SupportsResponse = SupportsResponse.ONLY
    rules: tuple[Callable[[Json], Json], ...] = ()
    """Checks that span several fields."""


def reads(report: Callable[..., Json]) -> Handler:
    """Return an engine function's result, with the action's fields as its keywords."""

    async def run(coordinator: RhythmsCoordinator, data: Json) -> Json:
        hour12 = data.pop(ATTR_HOUR12)
        return await coordinator.async_read(partial(report, **data), hour12=hour12)

    return run


def edits(change: Callable[..., Json | None]) -> Handler:
    return lambda coordinator, data: coordinator.async_edit(lambda scene: change(scene, **data))


def _moment(value: object, day_end: bool) -> float:
    """A date and time, on the home's clock unless it has an offset; or a whole day."""
    if isinstance(value, str):
        value = dt_util.parse_date(value.strip()) or cv.datetime(value.strip())
    if not isinstance(value, date) or value.year not in _YEARS:
        raise vol.Invalid(f"expected a date between {_YEARS[0]} and {_YEARS[-1]}")
    if isinstance(value, datetime):
        return dt_util.as_utc(value).timestamp()
    return dt_util.start_of_local_day(value + timedelta(days=day_end)).timestamp()


def moment(value: object) -> float:
    return _moment(value, day_end=False)


def end_moment(value: object) -> float:
    """As `moment`, but a bare date includes its day."""
    return _moment(value, day_end=True)


PAGE = {
    vol.Optional("offset", default=0): cv.positive_int,
    vol.Optional("limit", default=DEFAULT_PAGE_SIZE): vol.All(
        vol.Coerce(int), vol.Range(1, MAX_PAGE_SIZE)
    ),
}
HOUR12 = {vol.Optional(ATTR_HOUR12, default=False): cv.boolean}
PLACE = {vol.Optional("entity_id"): cv.entity_id, vol.Optional("area"): cv.string}
