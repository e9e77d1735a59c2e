"""Actions that turn a finding into a watch or an automation."""

import voluptuous as vol
from homeassistant.helpers import config_validation as cv

from ..configuration.watch_schema import WATCH_FIELDS, watch_from_data, within_limits
from ..const import ATTR_HOUR12
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.report.watches import preview_watch
from .action import HOUR12, Action
from .automations import async_draft

DEFAULT_PREVIEW_DAYS = 28
MAX_PREVIEW_DAYS = 400


async def _preview_watch(coordinator: RhythmsCoordinator, data: Json) -> Json:
    watch = watch_from_data("preview", data)
    return await coordinator.async_read(
        lambda scene: preview_watch(scene, watch, data["days"]), hour12=data[ATTR_HOUR12]
    )


async def _draft_automation(coordinator: RhythmsCoordinator, data: Json) -> Json:
    return await async_draft(coordinator.hass, coordinator, **data)


ACTIONS = (
    Action(
        "preview_watch",
        _preview_watch,
        {
            **WATCH_FIELDS,
            vol.Optional("days", default=DEFAULT_PREVIEW_DAYS): vol.All(
                vol.Coerce(int), vol.Range(1, MAX_PREVIEW_DAYS)
            ),
            **HOUR12,
        },
        rules=(within_limits,),
    ),
    Action(
        "draft_automation",
        _draft_automation,
        {
            vol.Exclusive("pattern_id", "finding"): cv.string,
            vol.Exclusive("event", "finding"): cv.string,
            vol.Optional("save", default=False): cv.boolean,
            **HOUR12,
        },
        rules=(cv.has_at_least_one_key("pattern_id", "event"),),
    ),
)
