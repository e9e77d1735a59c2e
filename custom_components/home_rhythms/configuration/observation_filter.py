"""The filter by entity and area that triggers and conditions share."""

from collections.abc import Iterable, Mapping
from typing import Any

import voluptuous as vol
from homeassistant.const import ATTR_AREA_ID, ATTR_ENTITY_ID, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN, WATCH_PREFIX
from ..engine.model.findings import Json

FILTER: dict[Any, Any] = {
    vol.Optional(ATTR_ENTITY_ID): cv.entity_ids,
    vol.Optional(ATTR_AREA_ID): vol.All(cv.ensure_list, [cv.string]),
}


def watch_sensor(hass: HomeAssistant, observation: Json) -> str | None:
    """Return the entity id of the watch that an observation is about, if it is about one."""
    if (watch_id := observation["details"].get("watch_id")) is None:
        return None
    return er.async_get(hass).async_get_entity_id(Platform.SENSOR, DOMAIN, WATCH_PREFIX + watch_id)


def matches(hass: HomeAssistant, observation: Json, options: Mapping[str, Any]) -> bool:
    """Return whether an observation touches any chosen entity or area, or none is chosen."""
    entity_ids = [*observation["entity_ids"], watch_sensor(hass, observation)]
    return touches(options, entity_ids, observation["areas"])


def touches(
    options: Mapping[str, Any], entity_ids: Iterable[str | None], areas: Iterable[str | None]
) -> bool:
    """Return whether any of these entities or areas is chosen, or none is chosen."""
    chosen, places = set(options.get(ATTR_ENTITY_ID, ())), set(options.get(ATTR_AREA_ID, ()))
    return not (chosen or places) or not (
        chosen.isdisjoint(entity_ids) and places.isdisjoint(areas)
    )
