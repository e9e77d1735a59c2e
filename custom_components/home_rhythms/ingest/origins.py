"""Tells what a machine did from what a person or a device did, as it happens."""

import math
from collections.abc import Collection, Mapping, MutableMapping
from typing import Any, NamedTuple, cast

from homeassistant.const import (
    ATTR_DOMAIN,
    ATTR_ENTITY_ID,
    ATTR_SERVICE_DATA,
    ENTITY_MATCH_ALL,
    EVENT_CALL_SERVICE,
    EVENT_STATE_CHANGED,
    HASSIO_USER_NAME,
)
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids
from lru import LRU

from ..engine.model.entities import Detail, Origin
from .brightness import brightness_of
from .callers import (
    AUTOMATION_RAN,
    SCRIPT_RAN,
    TRIGGER_DOMAINS,
    Callers,
    Cause,
    Commands,
    named_targets,
)
from .state_rows import detail_of

# Enough for a run that waits for hours while others come and go, at about 1 MB.
REMEMBERED_RUNS = 8192
THERMOSTAT_DOMAINS = ("climate", "humidifier")
_TARGET_FIELDS = (ATTR_ENTITY_ID, "device_id", "area_id", "floor_id", "label_id")


async def async_programs(hass: HomeAssistant, named: Collection[str]) -> frozenset[str]:
    """The ids of the users that are programs: those named, and the one that add-ons act as."""
    users = await hass.auth.async_get_users()
    add_ons = (user.id for user in users if user.system_generated and user.name == HASSIO_USER_NAME)
    return frozenset({*named, *add_ons})


@callback
def async_lasting_id(hass: HomeAssistant, automation_entity_id: str) -> str:
    """An automation's own id, which outlasts a rename, or its entity id if it has none."""
    entry = er.async_get(hass).async_get(automation_entity_id)
    return entry.unique_id if entry else automation_entity_id


class KnownMachines(NamedTuple):
    """What the recorder's reader needs to know, and cannot look up from its thread."""

    programs: Collection[str]
    automations: Mapping[str, str]
    """By entity id, each one's `async_lasting_id`."""


async def async_known_machines(hass: HomeAssistant, named: Collection[str]) -> KnownMachines:
    """The users that are programs, with those named, and the automations that have an id."""
    entries = er.async_get(hass).entities.values()
    automations = {row.entity_id: row.unique_id for row in entries if row.domain == "automation"}
    return KnownMachines(await async_programs(hass, named), automations)


class Origins:
    """Hears of runs, calls and what may have triggered them."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._programs: set[str] = set()
        self._callers = Callers(_remembered(), self._programs)
        self._commands = Commands(self._callers, _remembered())
        self._last_trigger_at = -math.inf

    @callback
    def async_start(self, programs: Collection[str]) -> list[CALLBACK_TYPE]:
        """Begin to listen, and return the functions that unsubscribe."""
        self._programs.update(programs)
        listen = self._hass.bus.async_listen
        return [
            listen(AUTOMATION_RAN, self._async_automation_began),
            listen(SCRIPT_RAN, self._async_script_began),
            listen(EVENT_CALL_SERVICE, self._async_action_called),
            listen(EVENT_STATE_CHANGED, self._async_triggered, _is_trigger),
        ]

    def of(self, state: State) -> tuple[Origin, Detail | None]:
        """Return who caused a state, with the automation that did or the brightness they gave."""
        cause = _cause(state.context, state.last_updated_timestamp)
        if machine := self._commands.machine_behind(state.entity_id, state.state, cause):
            return Origin.AUTOMATION, detail_of(cause.at, automation=machine.automation)
        return Origin.DEVICE_OR_PERSON, detail_of(cause.at, brightness=brightness_of(state))

    @callback
    def _async_triggered(self, event: Event[EventStateChangedData]) -> None:
        self._last_trigger_at = event.time_fired_timestamp

    @callback
    def _async_automation_began(self, event: Event[Any]) -> None:
        named = named_targets(event.data, ATTR_ENTITY_ID)
        automation = async_lasting_id(self._hass, named[0]) if named else None
        self._callers.automation_began(
            _cause(event.context, event.time_fired_timestamp), automation
        )

    @callback
    def _async_script_began(self, event: Event[Any]) -> None:
        self._callers.script_began(_cause(event.context, event.time_fired_timestamp))

    @callback
    def _async_action_called(self, event: Event[Any]) -> None:
        cause, domain = _cause(event.context, event.time_fired_timestamp), event.data[ATTR_DOMAIN]
        has_thermostats = self._hass.states.async_entity_ids_count(THERMOSTAT_DOMAINS) > 0
        self._callers.action_called(cause, domain, self._last_trigger_at, has_thermostats)
        if machine := self._callers.machine_behind(cause):
            for entity_id in self._targets(domain, event.data[ATTR_SERVICE_DATA]):
                self._commands.sent(entity_id, cause.at, machine)

    def _targets(self, domain: str, data: dict[str, Any]) -> Collection[str]:
        """The entities that a call acts on. Of an area or a device, only those of its domain."""
        named = {field: named_targets(data, field) for field in _TARGET_FIELDS}
        if ENTITY_MATCH_ALL in named[ATTR_ENTITY_ID]:
            return self._hass.states.async_entity_ids(domain)
        found = async_extract_referenced_entity_ids(self._hass, TargetSelection(named))
        own = (name for name in found.indirectly_referenced if name.startswith(f"{domain}."))
        return found.referenced.union(own)


@callback
def _is_trigger(data: EventStateChangedData) -> bool:
    if not data["entity_id"].startswith(TRIGGER_DOMAINS):
        return False
    old, new = data["old_state"], data["new_state"]
    return old is not None and new is not None and old.state != new.state


def _cause(context: Context, at: float) -> Cause:
    return Cause(context.id, context.parent_id, context.user_id, at)


def _remembered() -> MutableMapping[str, Any]:
    return cast("MutableMapping[str, Any]", LRU(REMEMBERED_RUNS))
