"""What an action is made of, and the fields that several share."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..const import ATTR_HOUR12, ATTR_LANGUAGE
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..language import take_style
from ..validators import paging

type Handler = Callable[[RhythmsCoordinator, Json], Awaitable[Json | None]]

# Judgements. A response ends up in an automation's trace, and a home can have thousands of rows.
DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 500


@dataclass(frozen=True, slots=True)
class Action:
    """One action. `services.yaml`, `strings.json` and `icons.json` describe it under its name."""

    name: str
    run: Handler
    fields: Mapping[Any, Any]
    response: SupportsResponse = SupportsResponse.ONLY
    rules: tuple[Callable[[Json], Json], ...] = ()
    """Checks that span several fields."""


def reads(report: Callable[..., Json]) -> Handler:
    """Make a handler that returns an engine report, given the action's fields as keywords."""

    async def run(coordinator: RhythmsCoordinator, data: Json) -> Json:
        style = take_style(coordinator.hass, data)
        return await coordinator.async_read(partial(report, **data), style=style)

    return run


def edits(change: Callable[..., Json | None]) -> Handler:
    """Make a handler that runs an engine change in one transaction, and publishes the result."""
    return lambda coordinator, data: coordinator.async_edit(lambda scene: change(scene, **data))


PAGE = paging(MAX_PAGE_SIZE, DEFAULT_PAGE_SIZE)
STYLE = {
    vol.Optional(ATTR_HOUR12, default=False): cv.boolean,
    vol.Optional(ATTR_LANGUAGE): cv.string,
}
"""The fields that `take_style` takes."""
