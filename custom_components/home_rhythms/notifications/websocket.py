"""The commands with which the panel chooses who is told. `panel/websocket.py` registers them."""

from dataclasses import asdict

import voluptuous as vol
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.typing import VolDictType

from ..configuration.options import NOTIFICATION_FIELDS, SECTIONS, ConflictingOptions, valid_options
from ..configuration.settings import choice_of
from ..coordinator import get_coordinator
from ..engine.model.findings import Json
from ..errors import RequestRefused
from .choice import TARGET_FIELDS
from .targets import async_targets


@websocket_api.require_admin
@callback
def _notifications(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
    coordinator = get_coordinator(hass)
    choice = asdict(choice_of(coordinator.config_entry))
    choice["visits_expected"] = coordinator.settings.visits_expected
    targets = [
        {"id": target.id, "name": target.name, "buttons": target.phone is not None}
        for target in async_targets(hass).values()
    ]
    connection.send_result(msg["id"], {"targets": targets, "choice": choice})


@websocket_api.require_admin
@callback
def _choose(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
    entry = get_coordinator(hass).config_entry
    known = {*async_targets(hass), *choice_of(entry).targets}
    for field in TARGET_FIELDS:
        if unknown := [name for name in msg["choice"].get(field, ()) if name not in known]:
            raise RequestRefused("unknown_target", target=unknown[0])
    try:
        options = valid_options({**entry.options, **msg["choice"]})
    except ConflictingOptions as error:
        raise RequestRefused("escalation_needs_another") from error
    hass.config_entries.async_update_entry(entry, options=options)
    connection.send_result(msg["id"])


_FIELDS = {**NOTIFICATION_FIELDS, "visits_expected": SECTIONS["general"]["visits_expected"]}
_CHOICE = {vol.Optional(name): rule for name, rule in _FIELDS.items()}

COMMANDS: dict[str, tuple[websocket_api.WebSocketCommandHandler, VolDictType]] = {
    "notifications": (_notifications, {}),
    "choose_notifications": (_choose, {vol.Required("choice"): _CHOICE}),
}
