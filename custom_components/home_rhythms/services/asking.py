"""The actions that answer a question: in English words, or as the fields of a query."""

from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ..coordinator import RhythmsCoordinator
from ..engine.memory.questions import ask, run_query
from ..engine.memory.questions.query import Figure, Life, Tell
from ..engine.model.findings import Json
from ..language import take_style
from ..validators import end_moment, moment, weekday
from .action import STYLE, Action
from .questions import async_answer

_WHEN = {
    "period": cv.string,
    "start": moment,
    "end": end_moment,
    "weekdays": vol.All(cv.ensure_list, [weekday]),
}
QUERY_FIELDS: dict[Any, Any] = {
    vol.Required("figure"): vol.In([row.value for row in Figure]),
    vol.Optional("entity_id"): vol.All(cv.ensure_list, [cv.string]),
    **{vol.Optional(name): cv.string for name in ("area", "device_class", "event", "fact")},
    vol.Optional("measure"): vol.In([row.value for row in Life]),
    vol.Optional("tell"): vol.In([row.value for row in Tell]),
    **{vol.Optional(name): cv.boolean for name in ("per_day", "overnight", "each")},
    **{vol.Optional(name): rule for name, rule in _WHEN.items()},
    **{vol.Optional(f"compare_{name}"): rule for name, rule in _WHEN.items()},
}


async def _ask(coordinator: RhythmsCoordinator, data: Json) -> Json:
    style = take_style(coordinator.hass, data)
    return await async_answer(coordinator.hass, partial(ask, **data), style=style)


async def _query(coordinator: RhythmsCoordinator, data: Json) -> Json:
    style = take_style(coordinator.hass, data)
    return await async_answer(coordinator.hass, partial(run_query, fields=data), style=style)


ACTIONS = (
    Action("ask", _ask, {vol.Required("question"): cv.string, **STYLE}),
    Action("query", _query, {**QUERY_FIELDS, **STYLE}),
)
