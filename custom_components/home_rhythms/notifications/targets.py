"""The phones, notify entities and notify actions that can be told, and sending to one.

A phone is known by its notify entity, which outlasts a change of its name. But that carries only a
title and a message, so it is sent to by its action, `notify.mobile_app_<name>`.
"""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from homeassistant.const import ATTR_ENTITY_ID, STATE_UNAVAILABLE, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.network import NoURLAvailableError, get_url
from homeassistant.util import slugify

from ..engine.model.findings import Json
from .notices import Notice, removal

# Not imported from the integration, which would load the cloud and its requirements with it.
MOBILE_APP = "mobile_app"
SEND_MESSAGE = "send_message"
# A judgement: three times what mobile_app allows a push, and short beside an escalation.
SEND_TIMEOUT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Phone:
    """A device with a companion app."""

    user_id: str
    is_apple: bool


@dataclass(frozen=True, slots=True)
class Target:
    """Its id is that of a notify entity or, failing that, the name of a notify action."""

    id: str
    name: str
    action: str
    phone: Phone | None = None

    async def async_send(self, hass: HomeAssistant, notice: Notice) -> None:
        """Send a notice, and raise whatever the target's integration raises."""
        if self.phone:
            data = notice.for_apple() if self.phone.is_apple else notice.for_android()
        else:
            data = {"title": notice.title, "message": notice.message}
            with suppress(NoURLAvailableError):
                data["message"] += f"\n{get_url(hass, prefer_external=True)}{notice.link}"
        await self._async_call(hass, data)

    async def async_remove(self, hass: HomeAssistant, topic: str) -> None:
        """Take the notice about a topic off a phone. Other targets cannot take one back."""
        if self.phone:
            await self._async_call(hass, removal(topic))

    async def _async_call(self, hass: HomeAssistant, data: Json) -> None:
        if self.action == SEND_MESSAGE:
            # The action would pass over such an entity, and report success.
            if hass.states.is_state(self.id, STATE_UNAVAILABLE):
                raise HomeAssistantError(f"{self.id} is unavailable")
            data = {**data, ATTR_ENTITY_ID: self.id}
        async with asyncio.timeout(SEND_TIMEOUT_SECONDS):
            await hass.services.async_call(Platform.NOTIFY, self.action, data, blocking=True)


@callback
def async_targets(hass: HomeAssistant) -> dict[str, Target]:
    """Return all that can be told now, by id: phones first, and then by name."""
    phones, actions = _async_phones(hass), hass.services.async_services_for_domain(Platform.NOTIFY)
    # Of two phones with one name, the action reaches only one, and does not say which.
    shared = Counter(action for action, _ in phones.values())
    found = {
        f"{Platform.NOTIFY}.{action}": Target(
            f"{Platform.NOTIFY}.{action}", f"{Platform.NOTIFY}.{action}", action
        )
        for action in actions
        if action != SEND_MESSAGE and action not in shared
    }
    for state in hass.states.async_all(Platform.NOTIFY):
        action, phone = phones.get(state.entity_id, (SEND_MESSAGE, None))
        if shared[action] > 1 or action not in actions:
            action, phone = SEND_MESSAGE, None
        found[state.entity_id] = Target(state.entity_id, state.name, action, phone)
    ordered = sorted(found.values(), key=lambda row: (row.phone is None, row.name.casefold()))
    return {target.id: target for target in ordered}


@callback
def _async_phones(hass: HomeAssistant) -> dict[str, tuple[str, Phone]]:
    """By the id of its notify entity: each phone's action, and the phone."""
    registry = er.async_get(hass)
    return {
        entity.entity_id: (
            slugify(f"{MOBILE_APP}_{entry.data['device_name']}"),
            Phone(entry.data["user_id"], is_apple=entry.data["manufacturer"] == "Apple"),
        )
        for entry in hass.config_entries.async_loaded_entries(MOBILE_APP)
        for entity in er.async_entries_for_config_entry(registry, entry.entry_id)
        if entity.domain == Platform.NOTIFY
    }
