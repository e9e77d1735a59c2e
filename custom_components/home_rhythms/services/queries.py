"""Actions that run a cycle, read its findings or preview a watch."""

import math
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..configuration.watch_schema import (
    DEFAULT_PREVIEW_DAYS,
    WATCH_FIELDS,
    watch_from_data,
    within_limits,
)
from ..coordinator import RhythmsCoordinator
from ..engine.detectors.days import first_day
from ..engine.detectors.patterns.model import Status
from ..engine.model.findings import Json, Kind
from ..engine.model.settings import RHYTHM_TYPES
from ..engine.report.baselines import compare_expected, get_baseline
from ..engine.report.days import list_days
from ..engine.report.observations import list_observations
from ..engine.report.patterns import list_patterns
from ..engine.report.rhythms import list_rhythms
from ..engine.report.watches import MAX_PREVIEW_DAYS, preview_watch
from ..engine.scene import Scene
from ..language import take_style
from ..validators import count_up_to, end_moment, moment, time_of_day_or_24, weekday
from .action import PAGE, STYLE, Action, reads

PATTERN_STATUSES = [status.value for status in Status]
# A value for each ten minutes of the week.
MAX_EXPECTED_ROWS = 1008
# Beyond any reading. The limit keeps out infinity and NaN.
MAX_EXPECTED_VALUE = 1e30


async def _mine(coordinator: RhythmsCoordinator, data: Json) -> Json:
    await coordinator.async_mine()
    found = coordinator.data
    return {
        **{f"{status}_patterns": found.patterns[status]["count"] for status in PATTERN_STATUSES},
        "dormant_routines": len(found.dormant),
        "deviations": len(found.deviations),
    }


async def _preview_watch(coordinator: RhythmsCoordinator, data: Json) -> Json:
    preview = partial(preview_watch, watch=watch_from_data("preview", data), days=data["days"])
    return await coordinator.async_read(preview, style=take_style(coordinator.hass, data))


def _list_days(
    scene: Scene, *, start: float = 0, end: float = math.inf, offset: int, limit: int
) -> Json:
    """A page of the days that a period touches, newest first. Only that page is read."""
    first = max(scene.clock.day(start), first_day(scene))
    # A period that ends at midnight does not touch the day that begins then.
    last = scene.clock.day(min(max(end - 1, start), scene.now))
    found = list_days(scene, max(first, last - offset - limit + 1), last - offset)
    return found | {"days": found["days"][::-1], "total": max(last - first + 1, 0)}


_EXPECTED = {
    vol.Optional("weekdays"): vol.All(cv.ensure_list, [weekday]),
    vol.Required("from"): time_of_day_or_24,
    vol.Required("to"): time_of_day_or_24,
    vol.Required("value"): vol.All(
        vol.Coerce(float), vol.Range(-MAX_EXPECTED_VALUE, MAX_EXPECTED_VALUE)
    ),
}
_PLACE = {vol.Optional("entity_id"): cv.entity_id, vol.Optional("area"): cv.string}
_ONE_PLACE = (cv.has_at_most_one_key("entity_id", "area"),)
_DISMISSED = {vol.Optional("include_dismissed"): cv.boolean}
_TEXT = {vol.Optional("text"): cv.string}
PATTERN_FILTERS: dict[Any, Any] = {
    vol.Optional("status"): vol.In(PATTERN_STATUSES),
    **_PLACE,
    **_TEXT,
    **_DISMISSED,
    **PAGE,
    **STYLE,
}

ACTIONS = (
    Action("mine", _mine, {}, SupportsResponse.OPTIONAL),
    Action(
        "list_patterns",
        reads(list_patterns),
        {**PATTERN_FILTERS, vol.Optional("folded"): cv.boolean},
    ),
    Action(
        "list_rhythms",
        reads(list_rhythms),
        {
            vol.Optional("pattern_type"): vol.In(RHYTHM_TYPES),
            vol.Optional("dormant"): cv.boolean,
            **_PLACE,
            **_TEXT,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "list_observations",
        reads(lambda scene, kind=None, **rest: list_observations(scene, kinds=kind, **rest)),
        {
            vol.Optional("kind"): vol.All(cv.ensure_list, [vol.Coerce(Kind)]),
            **_PLACE,
            vol.Optional("start"): moment,
            vol.Optional("end"): end_moment,
            vol.Optional("open_only"): cv.boolean,
            **_DISMISSED,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "list_days",
        reads(_list_days),
        {vol.Optional("start"): moment, vol.Optional("end"): end_moment, **PAGE, **STYLE},
    ),
    Action(
        "get_baseline",
        reads(get_baseline),
        {**_PLACE, vol.Optional("at"): moment, **STYLE},
        rules=_ONE_PLACE,
    ),
    Action(
        "compare_expected",
        reads(compare_expected),
        {
            **_PLACE,
            vol.Required("expected"): vol.All(
                cv.ensure_list, vol.Length(1, MAX_EXPECTED_ROWS), [_EXPECTED]
            ),
            **STYLE,
        },
        rules=_ONE_PLACE,
    ),
    Action(
        "preview_watch",
        _preview_watch,
        {
            **WATCH_FIELDS,
            vol.Optional("days", default=DEFAULT_PREVIEW_DAYS): count_up_to(MAX_PREVIEW_DAYS),
            **STYLE,
        },
        rules=(within_limits,),
    ),
)
