"""A watch's fields, as a subentry stores them and as actions and the panel give them.

This reads and converts them. The rules are in the engine's `detectors.watches.validation`.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

import voluptuous as vol
from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import CONF_NAME, WEEKDAYS
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv

from ..const import SUBENTRY_WATCH
from ..engine.detectors.watches.validation import check_stored_watch
from ..engine.model.errors import RhythmsError
from ..engine.model.settings import Settings, Watch, WatchKind
from ..engine.text import speaker
from ..runtime.system_clock import now
from ..validators import time_of_day, weekday

CONF_KIND: Final = "kind"
CONF_EVENTS: Final = "events"
CONF_AFTER: Final = "after"
CONF_WITHIN_MINUTES: Final = "within_minutes"
CONF_DEADLINE: Final = "deadline"
CONF_NOT_BEFORE: Final = "not_before"
CONF_NOT_AFTER: Final = "not_after"
CONF_STEP_SECONDS: Final = "step_seconds"
CONF_WEEKDAYS: Final = "weekdays"
CONF_PRESENCE: Final = "presence"
CONF_ACTIVE_SINCE: Final = "active_since"

# A judgement: four of each weekday. The flow's text in strings.json says "four weeks".
DEFAULT_PREVIEW_DAYS: Final = 28


def _event(value: Any) -> str:
    """`<entity_id>:<word>`, or a bare entity id for any of its events."""
    entity_id, colon, word = cv.string(value).strip().partition(":")
    return f"{cv.entity_id(entity_id)}{colon}{word}"


def _weekday_name(value: Any) -> str:
    return WEEKDAYS[weekday(value)]


def _time(value: Any) -> str:
    return cv.time(value).isoformat()


def within_limits(data: dict[str, Any]) -> dict[str, Any]:
    """Apply the engine's rules for a stored watch, as a validator of the whole schema."""
    try:
        check_stored_watch(watch_from_data("", data))
    except RhythmsError as error:
        raise vol.Invalid(error.details["reason"]) from error
    return data


WATCH_FIELDS: Final[dict[Any, Any]] = {
    vol.Optional(CONF_NAME, default=lambda: speaker().say("integration.unnamed_watch")): vol.All(
        cv.string, vol.Strip
    ),
    vol.Optional(CONF_KIND, default=WatchKind.BY_TIME.value): vol.In([k.value for k in WatchKind]),
    vol.Optional(CONF_EVENTS): vol.All(cv.ensure_list, [_event]),
    vol.Optional(CONF_AFTER): vol.All(cv.ensure_list, [_event]),
    vol.Optional(CONF_WITHIN_MINUTES): vol.Coerce(float),
    vol.Optional(CONF_DEADLINE): _time,
    vol.Optional(CONF_NOT_BEFORE): _time,
    vol.Optional(CONF_NOT_AFTER): _time,
    vol.Optional(CONF_STEP_SECONDS): vol.All(cv.ensure_list, [vol.Coerce(float)]),
    vol.Optional(CONF_WEEKDAYS): vol.All(cv.ensure_list, [_weekday_name]),
    vol.Optional(CONF_PRESENCE): cv.entity_ids,
}
WATCH_SCHEMA: Final = vol.All(
    vol.Schema({**WATCH_FIELDS, vol.Remove(CONF_ACTIVE_SINCE): object}), within_limits
)
"""Its result is plain JSON, as a subentry stores it."""


def watch_from_data(watch_id: str, data: Mapping[str, Any]) -> Watch:
    """Convert data that has passed `WATCH_SCHEMA` into the engine's `Watch`.

    Its values are hashed into a late observation's `watch_version`, so stored data must go on
    giving exactly the same ones: 30.0 must not become 30.
    """
    return Watch(
        id=watch_id,
        name=data[CONF_NAME],
        kind=WatchKind(data[CONF_KIND]),
        events=tuple(data.get(CONF_EVENTS, ())),
        after=tuple(data.get(CONF_AFTER, ())),
        within_minutes=data.get(CONF_WITHIN_MINUTES),
        deadline_seconds=time_of_day(data[CONF_DEADLINE]) if CONF_DEADLINE in data else None,
        from_seconds=time_of_day(data[CONF_NOT_BEFORE]) if CONF_NOT_BEFORE in data else None,
        weekdays=tuple(sorted({weekday(day) for day in data.get(CONF_WEEKDAYS, WEEKDAYS)})),
        presence=tuple(data.get(CONF_PRESENCE, ())),
        active_since=data.get(CONF_ACTIVE_SINCE, 0.0),
        until_seconds=time_of_day(data[CONF_NOT_AFTER]) if CONF_NOT_AFTER in data else None,
        step_seconds=tuple(data.get(CONF_STEP_SECONDS, ())),
    )


def entities_of(watch: Watch) -> set[str]:
    """Return the ids of all entities that a watch names."""
    return {event.partition(":")[0] for event in (*watch.events, *watch.after, *watch.presence)}


def watched_entities(settings: Settings) -> set[str]:
    """Return the ids of all entities that any watch names."""
    return {entity_id for watch in settings.watches for entity_id in entities_of(watch)}


def subentry_data(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return what to store for a new or changed watch, which ignores deadlines before now."""
    return {**data, CONF_ACTIVE_SINCE: now()}


@callback
def async_add_watch(hass: HomeAssistant, entry: ConfigEntry, data: Mapping[str, Any]) -> str:
    """Add a watch that has passed `WATCH_SCHEMA`, and return its id. The entry then reloads."""
    subentry = ConfigSubentry(
        data=MappingProxyType(subentry_data(data)),
        subentry_type=SUBENTRY_WATCH,
        title=data[CONF_NAME],
        unique_id=None,
    )
    hass.config_entries.async_add_subentry(entry, subentry)
    return subentry.subentry_id
