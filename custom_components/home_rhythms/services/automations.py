"""The action that drafts an automation, and how any is validated and saved switched off."""

import asyncio
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from pathlib import Path

import voluptuous as vol
from homeassistant.components.automation import automations_with_entity
from homeassistant.components.automation.config import async_validate_config_item
from homeassistant.components.automation.const import CONF_INITIAL_STATE
from homeassistant.components.automation.const import DOMAIN as AUTOMATION
from homeassistant.config import AUTOMATION_CONFIG_PATH
from homeassistant.const import CONF_ID, SERVICE_RELOAD, STATE_OFF, STATE_ON
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.restore_state import RestoreStateData
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.yaml import dump

from ..const import DOMAIN
from ..coordinator import RhythmsCoordinator
from ..engine.model.findings import Json
from ..engine.suggestions import draft_automation
from ..engine.text import Style, Writer
from ..errors import RequestRefused
from ..language import take_style
from .action import STYLE, Action
from .automation_file import AutomationFile, AutomationFileError

_SAVING: HassKey[asyncio.Lock] = HassKey(f"{DOMAIN}_saving_draft")


async def _draft_automation(coordinator: RhythmsCoordinator, data: Json) -> Json:
    """The engine's draft, with `yaml`, `saved`, `automation_entity_id` and `related_automations`.

    The last are those that already mention the entity which the draft controls.
    """
    hass, save, style = coordinator.hass, data["save"], take_style(coordinator.hass, data)
    make = partial(draft_automation, pattern_id=data.get("pattern_id"), event=data.get("event"))
    draft = await coordinator.async_read(make, style=style)
    automation = draft["automation"]
    await async_validate(hass, automation)
    related = automations_with_entity(hass, draft["entity_id"])
    if save:
        await async_save(hass, [automation], style)
    return {
        **draft,
        "yaml": dump(automation),
        "saved": save,
        "automation_entity_id": entity_id_of(hass, automation),
        "related_automations": sorted(related),
    }


async def async_validate(hass: HomeAssistant, automation: Json) -> None:
    """Refuse an automation that Home Assistant would not load."""
    try:
        await async_validate_config_item(hass, automation[CONF_ID], deepcopy(automation))
    except (vol.Invalid, HomeAssistantError) as error:
        raise RequestRefused("draft_invalid", reason=error) from error


async def async_save(hass: HomeAssistant, automations: Sequence[Json], style: Style) -> None:
    """Save all of these, switched off, or refuse and save none."""
    async with hass.data.setdefault(_SAVING, asyncio.Lock()):
        try:
            await _async_save(hass, automations)
        except AutomationFileError as error:
            reason = Writer(style).show(error.reason)
            raise RequestRefused("draft_not_saved", reason=reason) from error
        except HomeAssistantError as error:
            raise RequestRefused("draft_not_saved", reason=error) from error


async def _async_save(hass: HomeAssistant, automations: Sequence[Json]) -> None:
    """Save them so that they are off from their first moment, even if the power fails half-way.

    A new automation starts switched on, and one with `initial_state: false` is switched off again
    at each restart. So it is first saved with that line, which is removed once Home Assistant has
    stored its state.
    """
    if not hass.services.has_service(AUTOMATION, SERVICE_RELOAD):
        raise AutomationFileError("integration.not_saved.no_automations")
    for automation in automations:
        if is_loaded(hass, automation):
            entity_id = entity_id_of(hass, automation)
            raise AutomationFileError("integration.not_saved.already_saved", entity_id=entity_id)
    file = AutomationFile(Path(hass.config.path(AUTOMATION_CONFIG_PATH)))
    switched_off = ({**automation, CONF_INITIAL_STATE: False} for automation in automations)
    await hass.async_add_executor_job(file.add, *switched_off)
    try:
        await _async_reload(hass, automations)
        if not all(is_loaded(hass, automation) for automation in automations):
            raise AutomationFileError(
                "integration.not_saved.file_not_loaded", file=AUTOMATION_CONFIG_PATH
            )
    except AutomationFileError, HomeAssistantError:
        await hass.async_add_executor_job(file.take_back)
        await _async_reload(hass, [row for row in automations if is_loaded(hass, row)])
        raise
    await RestoreStateData.async_save_persistent_states(hass)
    await hass.async_add_executor_job(file.revise, *automations)
    await _async_reload(hass, automations)


async def _async_reload(hass: HomeAssistant, automations: Sequence[Json]) -> None:
    """Reload these automations alone, so that no other is interrupted."""
    for automation in automations:
        data = {CONF_ID: automation[CONF_ID]}
        await hass.services.async_call(AUTOMATION, SERVICE_RELOAD, data, blocking=True)


def entity_id_of(hass: HomeAssistant, automation: Json) -> str | None:
    """The entity id of the automation with this configuration's id, if it has had one."""
    return er.async_get(hass).async_get_entity_id(AUTOMATION, AUTOMATION, automation[CONF_ID])


def is_loaded(hass: HomeAssistant, automation: Json) -> bool:
    """Whether the home has an automation with this configuration's id, on or off."""
    state = hass.states.get(entity_id_of(hass, automation) or "")
    return state is not None and state.state in (STATE_ON, STATE_OFF)


ACTIONS = (
    Action(
        "draft_automation",
        _draft_automation,
        {
            vol.Exclusive("pattern_id", "finding"): cv.string,
            vol.Exclusive("event", "finding"): cv.string,
            vol.Optional("save", default=False): cv.boolean,
            **STYLE,
        },
        rules=(cv.has_at_least_one_key("pattern_id", "event"),),
    ),
)
