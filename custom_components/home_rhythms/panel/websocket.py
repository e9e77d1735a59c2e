"""What the panel reads over the websocket. Corrections go through the actions.

The data shows when the house is empty, so the panel's commands are for administrators.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import voluptuous as vol
from homeassistant.components import websocket_api
from homeassistant.components.websocket_api import ActiveConnection
from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    ConfigEntry,
    ConfigEntryChange,
)
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.typing import VolDictType

from ..configuration.watch_schema import WATCH_SCHEMA, async_add_watch, watch_from_data
from ..const import ATTR_HOUR12, ATTR_LANGUAGE, DOMAIN
from ..coordinator import RhythmsCoordinator, get_coordinator
from ..engine.detectors.patterns.model import Status
from ..engine.detectors.watches.validation import check_name_is_free, check_watch
from ..engine.model.errors import RhythmsError
from ..engine.model.findings import Json
from ..engine.model.settings import RHYTHM_TYPES
from ..engine.report import pages
from ..engine.report.alert_pages import ALERT_GROUPS, alerts_page, quietened_page
from ..engine.report.lists import page
from ..engine.report.questions import question_examples, question_subjects
from ..engine.report.watch_offers import events_page, offers_page
from ..engine.report.watches import watches_page
from ..engine.scene import Scene
from ..engine.text import speaking
from ..engine.upkeep.corrections import excluded_periods
from ..errors import RequestRefused
from ..language import take_style
from ..notifications.websocket import COMMANDS as NOTIFICATION_COMMANDS
from ..validators import count_up_to, end_moment, moment, paging, request_schema
from . import card, days
from .overview import overview

# A row holds a picture, and the engine does nothing else while it is read.
MAX_PAGE_SIZE = 50
# A judgement: a picture of more days is too dense to read.
MAX_PICTURE_DAYS = 120

# These can take seconds, for which no deadline should wait.
_LONG_READS = (f"{DOMAIN}/watch_offers",)

_STYLE: VolDictType = {vol.Optional(ATTR_HOUR12): bool, vol.Optional(ATTR_LANGUAGE): str}
_PAGE = paging(MAX_PAGE_SIZE)
_DAYS: VolDictType = {vol.Required("days"): count_up_to(MAX_PICTURE_DAYS)}
_AREA: VolDictType = {vol.Optional("area"): str}
_EVENT: VolDictType = {vol.Required("entity_id"): cv.entity_id, vol.Optional("word"): str}
_TEXT: VolDictType = {vol.Optional("text"): str}
_PATTERNS: VolDictType = {
    vol.Optional("status"): vol.In([status.value for status in Status]),
    vol.Optional("include_dismissed"): bool,
    **_AREA,
    **_TEXT,
}


@callback
def _async_register(
    hass: HomeAssistant,
    name: str,
    handler: websocket_api.WebSocketCommandHandler,
    fields: VolDictType,
) -> None:
    """Every command takes `_STYLE`, so that the panel can send it without knowing which need it."""
    command = f"{DOMAIN}/{name}"
    schema = websocket_api.BASE_COMMAND_MESSAGE_SCHEMA.extend(
        {vol.Required("type"): command, **_STYLE, **fields}
    )
    websocket_api.async_register_command(hass, command, handler, request_schema(schema))


async def _async_read[T](hass: HomeAssistant, msg: Json, read: Callable[[Scene], T]) -> T:
    # A tablet on the wall reads all day, and a write for each read would wear out an SD card.
    return await get_coordinator(hass).async_read(
        read, style=take_style(hass, msg), store_first=False, is_long=msg["type"] in _LONG_READS
    )


def _exclusions_page(scene: Scene, *, offset: int, limit: int) -> Json:
    periods = excluded_periods(scene)[::-1]
    return {"rows": page(periods, offset, limit), "total": len(periods)}


# By command: the function that makes a page, and the fields that it takes as keywords.
PAGES: dict[str, tuple[Callable[..., Json], VolDictType]] = {
    "alerts": (
        alerts_page,
        {vol.Required("group"): vol.In(ALERT_GROUPS), vol.Optional("linked"): str},
    ),
    "quietened": (quietened_page, {}),
    "findings": (pages.findings_page, {vol.Required("group"): vol.In(list(pages.FINDING_GROUPS))}),
    "sequences": (pages.sequences_page, _PATTERNS),
    "patterns": (pages.patterns_page, {vol.Optional("folded"): bool, **_PATTERNS}),
    "routines": (
        pages.routines_page,
        {
            vol.Optional("pattern_type"): vol.In(RHYTHM_TYPES),
            vol.Optional("dormant"): bool,
            **_AREA,
            **_TEXT,
            **_DAYS,
        },
    ),
    "rooms": (pages.rooms_page, _AREA),
    "appliances": (pages.appliances_page, {**_AREA, **_TEXT, **_DAYS}),
    "facts": (
        pages.facts_page,
        {
            vol.Optional("predicate"): str,
            vol.Optional("valid_at"): moment,
            vol.Optional("known_at"): end_moment,
            vol.Optional("source"): str,
            vol.Optional("history"): bool,
            **_TEXT,
        },
    ),
    "timeline": (pages.timeline_page, {}),
    "conflicts": (pages.conflicts_page, {vol.Optional("settled"): bool}),
    "followed": (pages.followed_page, {}),
    "exclusions": (_exclusions_page, {}),
    "watches": (watches_page, {}),
    "watch_offers": (offers_page, {}),
    "watchable_events": (events_page, _TEXT),
}


@callback
def async_setup(hass: HomeAssistant) -> None:
    """Register every websocket command."""
    for name, (read, fields) in PAGES.items():
        _async_register(hass, name, _page_command(read), {**fields, **_PAGE})
    for name, (read, fields) in days.READS.items():
        _async_register(hass, name, _page_command(read), fields)
    for name, (handler, fields) in (NOTIFICATION_COMMANDS | days.COMMANDS).items():
        _async_register(hass, name, handler, fields)
    _async_register(hass, "question_examples", _page_command(question_examples), {})
    _async_register(hass, "question_subjects", _page_command(question_subjects), {})
    _async_register(hass, "subscribe", _subscribe, {})
    _async_register(hass, "create_watch", _create_watch, {vol.Required("watch"): WATCH_SCHEMA})
    _async_register(hass, "card/heat_map", card.send_heat_map, _AREA)
    _async_register(hass, "card/actogram", card.send_actogram, {**_EVENT, **_DAYS})
    _async_register(hass, "card/choices", card.send_choices, {vol.Optional("entity_id"): str})


def _page_command(read: Callable[..., Json]) -> websocket_api.WebSocketCommandHandler:
    @websocket_api.require_admin
    @websocket_api.async_response
    async def command(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
        query = {
            field: value for field, value in msg.items() if field not in ("id", "type", *_STYLE)
        }
        found = await _async_read(hass, msg, partial(read, **query))
        connection.send_result(msg["id"], found)

    return command


@websocket_api.require_admin
@callback
def _subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
    """Send the overview now and after each change, or None while the entry is not loaded."""
    followed: RhythmsCoordinator | None = None
    listeners: list[CALLBACK_TYPE] = []
    style = take_style(hass, msg)

    @callback
    def send() -> None:
        if connection.user.is_admin:  # The right can be withdrawn while the connection lasts.
            connection.send_event(msg["id"], {"overview": followed and overview(followed, style)})

    @callback
    def follow(coordinator: RhythmsCoordinator | None) -> None:
        nonlocal followed
        followed = coordinator
        while listeners:
            listeners.pop()()
        if coordinator:
            listeners.append(coordinator.async_add_listener(send))

    @callback
    def entry_changed(change: ConfigEntryChange, entry: ConfigEntry[Any]) -> None:
        """A reload replaces the coordinator."""
        if entry.domain == DOMAIN and (coordinator := _loaded(hass)) is not followed:
            follow(coordinator)
            send()

    @callback
    def unsubscribe() -> None:
        disconnect()
        follow(None)

    disconnect = async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, entry_changed)
    connection.subscriptions[msg["id"]] = unsubscribe
    connection.send_result(msg["id"])
    follow(_loaded(hass))
    send()


def _loaded(hass: HomeAssistant) -> RhythmsCoordinator | None:
    return get_coordinator(hass) if hass.config_entries.async_loaded_entries(DOMAIN) else None


@websocket_api.require_admin
@websocket_api.async_response
async def _create_watch(hass: HomeAssistant, connection: ActiveConnection, msg: Json) -> None:
    coordinator = get_coordinator(hass)
    entry, watch = coordinator.config_entry, watch_from_data("new", msg["watch"])
    try:
        with speaking(take_style(hass, msg).language):
            check_watch(watch)
            check_name_is_free(watch.name, (row.title for row in entry.subentries.values()))
    except RhythmsError as error:
        raise RequestRefused("invalid_watch", **error.details) from error
    watch_id = async_add_watch(hass, entry, msg["watch"])
    connection.send_result(msg["id"], {"watch_id": watch_id, "entry_id": entry.entry_id})
