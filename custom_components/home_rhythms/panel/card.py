"""What the dashboard card and its editor read over the websocket.

The data shows when the house is empty, so a picture is for those who may read every entity that it
rests on.
"""

from collections.abc import Awaitable, Callable

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError, Unauthorized

from ..coordinator import get_coordinator
from ..engine.model.findings import Json
from ..engine.report import pages
from ..engine.report.alert_pages import card_alerts
from ..engine.report.card_choices import card_choices
from ..engine.report.rhythms import actogram
from ..engine.scene import Scene
from ..language import take_style


def _command(
    answer: Callable[[HomeAssistant, ActiveConnection, Json], Awaitable[Json]],
) -> websocket_api.WebSocketCommandHandler:
    """Make a command whose refusals are not logged, because a card asks again all day."""

    @websocket_api.async_response
    async def command(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
        try:
            connection.send_result(msg["id"], await answer(hass, connection, msg))
        except Unauthorized:
            connection.send_error(msg["id"], websocket_api.ERR_UNAUTHORIZED, "Unauthorized")
        except HomeAssistantError as error:
            connection.send_error(
                msg["id"],
                websocket_api.ERR_HOME_ASSISTANT_ERROR,
                str(error),
                error.translation_key,
                error.translation_domain,
                error.translation_placeholders,
            )

    return command


async def _async_read[T](hass: HomeAssistant, msg: Json, read: Callable[[Scene], T]) -> T:
    # A tablet on the wall reads all day, and a write for each read would wear out an SD card.
    style = take_style(hass, msg)
    return await get_coordinator(hass).async_read(read, style=style, store_first=False)


@_command
async def send_heat_map(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> Json:
    """An area's usual week, with its open alerts and whether it `has_sensors`."""

    def read(scene: Scene) -> Json:
        area = msg.get("area")
        return pages.week_and_today(scene, area) | {"alerts": card_alerts(scene, area)}

    found = await _async_read(hass, msg, read)
    if not _may_read(connection, sensors := found.pop("entity_ids")):
        raise Unauthorized
    return _with_readable_alerts(connection, found) | {"has_sensors": bool(sensors)}


@_command
async def send_actogram(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> Json:
    """An event's last days, with its entity's open alerts."""
    if not _may_read(connection, [msg["entity_id"]]):
        raise Unauthorized

    def read(scene: Scene) -> tuple[Json, list[str]]:
        event = pages.event_to_draw(scene, msg["entity_id"], msg.get("word"))
        presence = [scene.entity(key).entity_id for key in scene.history.presence_keys]
        alerts = card_alerts(scene, entity_id=msg["entity_id"])
        return actogram(scene, event, msg["days"]) | {"alerts": alerts}, presence

    found, presence = await _async_read(hass, msg, read)
    if not _may_read(connection, presence):
        for day in found["days"]:
            day["away"] = []
    rhythm = found.pop("rhythm")
    found["summary"] = rhythm and rhythm["summary"]
    return _with_readable_alerts(connection, found)


@websocket_api.require_admin
@_command
async def send_choices(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> Json:
    """What the card's editor offers."""
    return await _async_read(hass, msg, lambda scene: card_choices(scene, msg.get("entity_id")))


def _with_readable_alerts(connection: ActiveConnection, found: Json) -> Json:
    readable = [row for row in found["alerts"] if _may_read(connection, row.pop("entity_ids"))]
    return found | {"alerts": readable}


def _may_read(connection: ActiveConnection, entity_ids: list[str]) -> bool:
    permissions = connection.user.permissions
    return all(permissions.check_entity(entity_id, POLICY_READ) for entity_id in entity_ids)
