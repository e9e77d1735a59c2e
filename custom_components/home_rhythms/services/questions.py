"""Answers a question in Home Assistant, with present states and long-term statistics to hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT
from homeassistant.core import HomeAssistant

from ..coordinator import get_coordinator
from ..engine.history.statistics import Outside
from ..engine.model.findings import Json
from ..engine.scene import Scene
from ..engine.text import Style
from ..ingest.statistics import async_read_hours

# A comparison lacks its second period only once it has its first.
_MOST_FETCHES = 3


async def async_answer(
    hass: HomeAssistant, answer: Callable[[Scene], Json], *, style: Style | None = None
) -> Json:
    """Call `answer` in the engine, and again whenever statistics that it lacked have been read."""
    outside = Outside(present=partial(_present, hass))

    async def async_try() -> Json:
        return await get_coordinator(hass).async_read(
            lambda scene: answer(replace(scene, outside=outside)), style=style
        )

    result = await async_try()
    for _ in range(_MOST_FETCHES):
        if not outside.lacking:
            break
        while outside.lacking:
            wanted = outside.lacking.pop()
            outside.fetched[wanted] = await async_read_hours(hass, wanted)
        result = await async_try()
    return result


def _present(hass: HomeAssistant, entity_id: str) -> tuple[str, str | None] | None:
    """An entity's state and unit. Any thread may look one up."""
    if (state := hass.states.get(entity_id)) is None:
        return None
    unit = state.attributes.get(ATTR_UNIT_OF_MEASUREMENT)
    return state.state, None if unit is None else str(unit)
