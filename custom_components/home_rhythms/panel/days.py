"""The commands of the Days view. `websocket.py` registers them."""

from collections.abc import Callable

import voluptuous as vol
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.typing import VolDictType

from ..configuration.options import ROLE_OPTIONS, ConflictingOptions, valid_options
from ..coordinator import get_coordinator
from ..engine.model.findings import Json
from ..engine.report.day_pages import days_overview, summary_page
from ..engine.report.summary import get_summary
from ..engine.scene import Scene
from ..errors import RequestRefused
from ..services.summary import SUMMARY_DAYS
from ..validators import count_up_to

# A year. With more, a day's column is narrower than a pixel of a phone.
MAX_DAYS = 366


def _summary(scene: Scene, **days: int) -> Json:
    return summary_page(scene, get_summary(scene, **days))


@websocket_api.require_admin
@callback
def _choose_roles(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
    coordinator = get_coordinator(hass)
    entry, chosen = coordinator.config_entry, {n: msg[n] for n in ROLE_OPTIONS if n in msg}
    for name, areas in chosen.items():
        known = {*coordinator.data.areas, *entry.options.get(name, ())}
        if unknown := [area for area in areas if area not in known]:
            raise RequestRefused("unknown_area", area=unknown[0])
    try:
        options = valid_options({**entry.options, **chosen})
    except ConflictingOptions as error:
        raise RequestRefused("two_roles") from error
    hass.config_entries.async_update_entry(entry, options=options)
    connection.send_result(msg["id"])


# By command: the function that reads its answer, and the fields that it takes as keywords.
READS: dict[str, tuple[Callable[..., Json], VolDictType]] = {
    "days": (days_overview, {vol.Required("days"): count_up_to(MAX_DAYS)}),
    "summary": (_summary, SUMMARY_DAYS),
}
COMMANDS: dict[str, tuple[websocket_api.WebSocketCommandHandler, VolDictType]] = {
    "choose_roles": (_choose_roles, {vol.Optional(name): [str] for name in ROLE_OPTIONS}),
}
