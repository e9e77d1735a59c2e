"""A companion integration that furnishes the demo: its users, areas and entities.

It reads `demo_home.json` from the configuration folder.
"""

import asyncio
import logging
import time
from datetime import timedelta
from pathlib import Path
from typing import Any, cast

import voluptuous as vol
from homeassistant.auth.providers.homeassistant import async_get_provider
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context, HomeAssistant, ServiceCall, callback, split_entity_id
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import EntityPlatform
from homeassistant.helpers.start import async_at_started
from homeassistant.helpers.typing import ConfigType
from homeassistant.util.json import load_json_object

from .entities import StandIn, stand_in

DOMAIN = "demo_home"
CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)
_LOGGER = logging.getLogger(__name__)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    path = hass.config.path(f"{DOMAIN}.json")
    home = cast(dict[str, Any], await hass.async_add_executor_job(load_json_object, path))
    if all(user.system_generated for user in await hass.auth.async_get_users()):
        for username, group in home["users"].items():
            await _add_user(hass, username, group)
    entities = {about["entity_id"]: await _add_entity(hass, about) for about in home["entities"]}

    @callback
    def set_state(call: ServiceCall) -> None:
        entities[call.data["entity_id"]].async_set_context(call.context)
        entities[call.data["entity_id"]].report(call.data["state"])

    async def live_on() -> None:
        started = time.time()
        for at, entity_id, state in home["future"]:
            if at > started:
                await asyncio.sleep(at - time.time())
                entities[entity_id].async_set_context(Context())
                entities[entity_id].report(state)

    schema = vol.Schema(
        {vol.Required("entity_id"): vol.In(entities), vol.Required("state"): cv.string}
    )
    hass.services.async_register(DOMAIN, "set_state", set_state, schema)
    hass.async_create_background_task(live_on(), "the simulated household")
    async_at_started(hass, lambda _: Path(hass.config.path(f"{DOMAIN}.started")).touch())
    return True


async def _add_user(hass: HomeAssistant, username: str, group: str) -> None:
    provider = async_get_provider(hass)
    await provider.async_initialize()
    await provider.async_add_auth(username, username)
    user = await hass.auth.async_create_user(username.title(), group_ids=[group])
    credentials = await provider.async_get_or_create_credentials({"username": username})
    await hass.auth.async_link_user(user, credentials)


async def _add_entity(hass: HomeAssistant, about: dict[str, Any]) -> StandIn:
    domain, object_id = split_entity_id(about["entity_id"])
    registry = er.async_get(hass)
    if not registry.async_get_entity_id(domain, DOMAIN, about["entity_id"]):
        entry = registry.async_get_or_create(
            domain, DOMAIN, about["entity_id"], suggested_object_id=object_id
        )
        if about["area"]:
            area = ar.async_get(hass).async_get_or_create(about["area"])
            registry.async_update_entity(entry.entity_id, area_id=area.id)
        async_expose_entity(hass, "conversation", entry.entity_id, True)
    platform = EntityPlatform(
        hass=hass,
        logger=_LOGGER,
        domain=domain,
        platform_name=DOMAIN,
        platform=None,
        scan_interval=timedelta(days=1),
        entity_namespace=None,
    )
    entity = stand_in(domain, about)
    await platform.async_add_entities([entity])
    return entity
