"""Has Home Assistant validate a drafted automation and, when asked, saves it switched off."""

import asyncio
from copy import deepcopy
from pathlib import Path

import voluptuous as vol
from homeassistant.components.automation import automations_with_entity
from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.components.automation.const import CONF_INITIAL_STATE
from homeassistant.components.automation.const import DOMAIN as AUTOMATION
from homeassistant.config import AUTOMATION_CONFIG_PATH
from homeassistant.const import CONF_ID, SERVICE_RELOAD, STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.restore_state import RestoreStateData
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.yaml import dump

from ..const import DOMAIN
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.suggestions import draft_automation
from .automation_file import AutomationFile, AutomationFileError

_SAVING: HassKey[asyncio.Lock] = HassKey(f"{DOMAIN}_saving_draft")


async def async_draft(
    hass: HomeAssistant,
    coordinator: RhythmsCoordinator,
    *,
    pattern_id: str | None = None,
    event: str | None = None,
    save: bool = False,
    hour12: bool = False,
) -> Json:
    """The engine's draft, with `yaml`, `saved`, `automation_entity_id` and `related_automations`.

    The last are those that already mention the entity which the draft controls.
    """
    draft = await coordinator.async_read(
        lambda scene: draft_automation(scene, pattern_id=pattern_id, event=event), hour12=hour12
    )
    automation = draft["automation"]
    try:
        await async_validate_config_item(hass, automation[CONF_ID], deepcopy(automation))
    except (vol.Invalid, HomeAssistantError) as error:
        raise _error("draft_invalid", error) from error
    related = automations_with_entity(hass, draft["entity_id"])
    if save:
        async with hass.data.setdefault(_SAVING, asyncio.Lock()):
            try:
                await _async_save(hass, automation)
            except (AutomationFileError, HomeAssistantError) as error:
                raise _error("draft_not_saved", error) from error
    return {
        **draft,
        "yaml": dump(automation),
        "saved": save,
        "automation_entity_id": _entity_id(hass, automation),
        "related_automations": sorted(related),
    }


async def _async_save(hass: HomeAssistant, automation: Json) -> None:
    """Save it so that it is off from its first moment, even if the power fails half-way.

    A new automation starts switched on, and one with `initial_state: false` is switched off again
    at each restart. So it is born with that line, which goes once its state has been remembered.
    """
    if not hass.services.has_service(AUTOMATION, SERVICE_RELOAD):
        raise AutomationFileError("the automation integration is not loaded")
    if _loaded(hass, automation):
        raise AutomationFileError(f"it is already saved as {_entity_id(hass, automation)}")
    file = AutomationFile(Path(hass.config.path(AUTOMATION_CONFIG_PATH)))
    await hass.async_add_executor_job(file.add, {**automation, CONF_INITIAL_STATE: False})
    try:
        await _async_reload(hass, automation)
        if not _loaded(hass, automation):
            raise AutomationFileError(f"the configuration does not load {AUTOMATION_CONFIG_PATH}")
    except AutomationFileError, HomeAssistantError:
        await hass.async_add_executor_job(file.take_back)
        raise
    await RestoreStateData.async_save_persistent_states(hass)
    await hass.async_add_executor_job(file.revise, automation)
    await _async_reload(hass, automation)


async def _async_reload(hass: HomeAssistant, automation: Json) -> None:
    """This one alone, so that no other automation is interrupted."""
    data = {CONF_ID: automation[CONF_ID]}
    await hass.services.async_call(AUTOMATION, SERVICE_RELOAD, data, blocking=True)


def _entity_id(hass: HomeAssistant, automation: Json) -> str | None:
    return er.async_get(hass).async_get_entity_id(AUTOMATION, AUTOMATION, automation[CONF_ID])


def _loaded(hass: HomeAssistant, automation: Json) -> bool:
    state = hass.states.get(_entity_id(hass, automation) or "")
    return state is not None and state.state in (STATE_ON, STATE_OFF)


def _error(key: str, cause: Exception) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key=key,
        translation_placeholders={"reason": str(cause)},
    )
