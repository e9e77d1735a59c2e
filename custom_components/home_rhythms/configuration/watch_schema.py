"""A watched routine as a config subentry holds it, and as actions and the panel describe one."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Final

import voluptuous as vol
from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.const import CONF_NAME, WEEKDAYS
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..const import SUBENTRY_WATCH
from ..engine.detectors.watches.validation import check_stored_watch
from ..engine.model.clock import HOUR, MINUTE
from ..engine.model.errors import RhythmsError
from ..engine.model.settings import Watch, WatchKind

CONF_KIND: Final = "kind"
CONF_EVENTS: Final = "events"
CONF_AFTER: Final = "after"
CONF_WITHIN_MINUTES: Final = "within_minutes"
CONF_DEADLINE: Final = "deadline"
CONF_NOT_BEFORE: Final = "not_before"
CONF_WEEKDAYS: Final = "weekdays"
CONF_PRESENCE: Final = "presence"
CONF_ACTIVE_SINCE: Final = "active_since"


def _event(value: Any) -> str:
    """`<entity_id>:<word>`, or a bare entity id for any of its events."""
    entity_id, colon, word = cv.string(value).strip().partition(":")
    return f"{cv.entity_id(entity_id)}{colon}{word}"


def _weekday(value: Any) -> str:
    """`mon` to `sun`, or 0 to 6."""
    if isinstance(value, int) and value in range(len(WEEKDAYS)):
        return WEEKDAYS[value]
    if value not in WEEKDAYS:
        raise vol.Invalid(f"'{value}' is not one of {', '.join(WEEKDAYS)}")
    return str(value)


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
    vol.Optional(CONF_NAME, default="Routine"): vol.All(cv.string, vol.Strip),
    vol.Optional(CONF_KIND, default=WatchKind.BY_TIME.value): vol.In([k.value for k in WatchKind]),
    vol.Required(CONF_EVENTS): vol.All(cv.ensure_list, [_event]),
    vol.Optional(CONF_AFTER): vol.All(cv.ensure_list, [_event]),
    vol.Optional(CONF_WITHIN_MINUTES): vol.Coerce(float),
    vol.Optional(CONF_DEADLINE): _time,
    vol.Optional(CONF_NOT_BEFORE): _time,
    vol.Optional(CONF_WEEKDAYS): vol.All(cv.ensure_list, [_weekday]),
    vol.Optional(CONF_PRESENCE): cv.entity_ids,
}
WATCH_SCHEMA: Final = vol.All(
    vol.Schema({**WATCH_FIELDS, vol.Remove(CONF_ACTIVE_SINCE): object}), within_limits
)
"""Its result is plain JSON."""


def watch_from_data(watch_id: str, data: Mapping[str, Any]) -> Watch:
    """The engine's form of data that has passed `WATCH_SCHEMA`."""
    return Watch(
        id=watch_id,
        name=data[CONF_NAME],
        kind=WatchKind(data[CONF_KIND]),
        events=tuple(data[CONF_EVENTS]),
        after=tuple(data.get(CONF_AFTER, ())),
        within_minutes=data.get(CONF_WITHIN_MINUTES),
        deadline_seconds=_seconds(data.get(CONF_DEADLINE)),
        from_seconds=_seconds(data.get(CONF_NOT_BEFORE)),
        weekdays=tuple(sorted({WEEKDAYS.index(day) for day in data.get(CONF_WEEKDAYS, WEEKDAYS)})),
        presence=tuple(data.get(CONF_PRESENCE, ())),
        active_since=data.get(CONF_ACTIVE_SINCE, 0.0),
    )


def entities_of(watch: Watch) -> set[str]:
    """The ids of all entities that a watch rests on."""
    return {event.partition(":")[0] for event in (*watch.events, *watch.after, *watch.presence)}


def subentry_data(data: Mapping[str, Any]) -> dict[str, Any]:
    """What is stored of a new or changed watch. Nothing that was due before now is raised."""
    return {**data, CONF_ACTIVE_SINCE: dt_util.utcnow().timestamp()}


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


def _seconds(text: str | None) -> int | None:
    if text is None:
        return None
    time = cv.time(text)
    return time.hour * HOUR + time.minute * MINUTE + time.second
