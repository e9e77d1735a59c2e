"""Actions that run a cycle or read its findings."""

from typing import Any

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..coordinator import RhythmsCoordinator
from ..engine.detectors.patterns.model import Status
from ..engine.model.clock import DAY, HOUR, MINUTE
from ..engine.model.findings import Json, Kind
from ..engine.model.settings import RHYTHM_TYPES
from ..engine.report.baselines import compare_expected, get_baseline
from ..engine.report.observations import list_observations
from ..engine.report.patterns import list_patterns
from ..engine.report.rhythms import list_rhythms
from .action import HOUR12, PAGE, PLACE, Action, end_moment, moment, reads

PATTERN_STATUSES = [status.value for status in Status]
# A value for each ten minutes of the week.
MAX_EXPECTED_ROWS = 1008


async def _mine(coordinator: RhythmsCoordinator, data: Json) -> Json:
    await coordinator.async_mine()
    found = coordinator.data
    return {
        **{f"{status}_patterns": found.patterns[status]["count"] for status in PATTERN_STATUSES},
        "dormant_routines": len(found.dormant),
        "deviations": len(found.deviations),
    }


def _time_of_day(value: Any) -> int:
    if value in ("24:00", "24:00:00"):
        return DAY
    time = cv.time(value)
    return time.hour * HOUR + time.minute * MINUTE + time.second


def _weekday(value: Any) -> int:
    """A number, with 0 for Monday, or Home Assistant's name for the day."""
    return int(vol.In(range(7))(value)) if isinstance(value, int) else _WEEKDAYS[_NAMED(value)]


_WEEKDAYS = {name: number for number, name in enumerate(cv.WEEKDAYS)}
_NAMED = vol.In(list(_WEEKDAYS))
_EXPECTED = {
    vol.Optional("weekdays"): vol.All(cv.ensure_list, [_weekday]),
    vol.Required("from"): _time_of_day,
    vol.Required("to"): _time_of_day,
    vol.Required("value"): vol.All(vol.Coerce(float), vol.Range(-1e30, 1e30)),
}
_ONE_PLACE = (cv.has_at_most_one_key("entity_id", "area"),)
_DISMISSED = {vol.Optional("include_dismissed"): cv.boolean}
_TEXT = {vol.Optional("text"): cv.string}

ACTIONS = (
    Action("mine", _mine, {}, SupportsResponse.OPTIONAL),
    Action(
        "list_patterns",
        reads(list_patterns),
        {
            vol.Optional("status"): vol.In(PATTERN_STATUSES),
            **PLACE,
            **_TEXT,
            **_DISMISSED,
            **PAGE,
            **HOUR12,
        },
    ),
    Action(
        "list_rhythms",
        reads(list_rhythms),
        {
            vol.Optional("pattern_type"): vol.In(RHYTHM_TYPES),
            vol.Optional("dormant"): cv.boolean,
            **PLACE,
            **_TEXT,
            **PAGE,
            **HOUR12,
        },
    ),
    Action(
        "list_observations",
        reads(lambda scene, kind=None, **rest: list_observations(scene, kinds=kind, **rest)),
        {
            vol.Optional("kind"): vol.All(cv.ensure_list, [vol.Coerce(Kind)]),
            **PLACE,
            vol.Optional("start"): moment,
            vol.Optional("end"): end_moment,
            vol.Optional("open_only"): cv.boolean,
            **_DISMISSED,
            **PAGE,
            **HOUR12,
        },
    ),
    Action(
        "get_baseline",
        reads(get_baseline),
        {**PLACE, vol.Optional("at"): moment, **HOUR12},
        rules=_ONE_PLACE,
    ),
    Action(
        "compare_expected",
        reads(compare_expected),
        {
            **PLACE,
            vol.Required("expected"): vol.All(
                cv.ensure_list, vol.Length(1, MAX_EXPECTED_ROWS), [_EXPECTED]
            ),
            **HOUR12,
        },
        rules=_ONE_PLACE,
    ),
)
