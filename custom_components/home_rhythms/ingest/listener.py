"""Listens to the followed entities' state changes, and holds them until they are stored."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import batched

from homeassistant.const import EVENT_STATE_CHANGED
from homeassistant.core import (
    CALLBACK_TYPE,
    Event,
    EventStateChangedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..engine.extract.taxonomy import UNSEEN_STATES, source_of
from ..engine.model.entities import Entity
from ..runtime.system_clock import now
from .brightness import is_dimmed
from .origins import Origins, async_programs
from .selection import DESCRIBING_ATTRIBUTES, Selection, async_select
from .sites import TELLING_DOMAINS
from .state_rows import StateRow, attribute_and_unit

# About 4 MB. A flood is stored early, rather than held until the next check.
EARLY_WRITE_ROWS = 20_000
# A few milliseconds of the event loop on small hardware.
_ENTITIES_PER_TURN = 100


@dataclass(slots=True)
class EntityBuffer:
    """One followed entity's rows since they were last taken."""

    entity: Entity
    attribute: str | None
    """The one attribute that the taxonomy reads for this entity, if any."""
    began_at: float | None
    """When listening to it began, if that was since the rows were last taken."""
    rows: list[StateRow] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Batch:
    """All that was heard from the end of the last batch until a moment."""

    until: float
    ended: list[EntityBuffer]
    """Of the entities to which listening ended during the batch."""
    buffers: list[EntityBuffer]
    """Of those that are still followed, even if they have no rows."""
    unfollowed: set[str]
    """The ids of entities that are left out or gone, whether or not they were ever followed."""
    jump_seconds: float
    """How far the system clock jumped during the batch."""
    after_loss: bool
    """Rows before this batch were missed: it is the first, or they had to be dropped."""

    def __len__(self) -> int:
        return sum(1 + len(buffer.rows) for buffer in (*self.ended, *self.buffers))


class Listener:
    """Runs in the event loop, and does as little there as it can.

    It calls `on_watched` when an entity that a watch needs changes, and `on_full` when it holds
    `EARLY_WRITE_ROWS`.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        selection: Selection,
        on_watched: Callable[[str], None],
        on_full: Callable[[], None],
    ) -> None:
        self.has_new_descriptions = False
        """Whether an entity was added, removed, renamed or moved since the last batch."""
        self._hass = hass
        self._selection = selection
        self._on_watched = on_watched
        self._on_full = on_full
        self._origins = Origins(hass)
        self._buffers: dict[str, EntityBuffer] = {}
        self._ended: list[EntityBuffer] = []
        self._unfollowed: set[str] = set()
        self._held_rows = 0
        self._lost = True
        self._unsubscribe: list[CALLBACK_TYPE] = []

    async def async_start(self) -> None:
        """Subscribe to state and registry changes, and select the entities that exist now."""
        bus = self._hass.bus
        programs = await async_programs(self._hass, self._selection.program_users)
        self._unsubscribe = [
            *self._origins.async_start(programs),
            bus.async_listen(EVENT_STATE_CHANGED, self._async_state_changed),
            bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._async_entity_updated),
            bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._async_device_updated),
            bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._async_area_updated),
        ]
        entity_ids = {*self._hass.states.async_entity_ids(), *er.async_get(self._hass).entities}
        for some in batched(sorted(entity_ids), _ENTITIES_PER_TURN, strict=False):
            self._async_reselect(some)
            await asyncio.sleep(0)

    @callback
    def async_stop(self) -> None:
        """Unsubscribe from everything."""
        while self._unsubscribe:
            self._unsubscribe.pop()()

    @callback
    def async_unfollow_absent(self, stored: Iterable[Entity]) -> None:
        """Stop following stored entities that were removed or left out while nobody was listening.

        One that Home Assistant has never heard of stays: it is still loading, or came from a file.
        """
        self._unfollowed.update(
            entity.entity_id
            for entity in stored
            if entity.followed and entity.entity_id not in self._buffers
            if entity.registry_id or self._hass.states.get(entity.entity_id)
        )

    @callback
    def async_take(self, jump_seconds: float) -> Batch:
        """Hand over all that is held, and carry on with empty buffers."""
        taken = self._buffers
        self._buffers = {
            name: EntityBuffer(old.entity, old.attribute, None) for name, old in taken.items()
        }
        buffers = list(taken.values())
        batch = Batch(now(), self._ended, buffers, self._unfollowed, jump_seconds, self._lost)
        self._ended, self._unfollowed, self._held_rows, self._lost = [], set(), 0, False
        self.has_new_descriptions = False
        return batch

    @callback
    def async_restart(self) -> None:
        """Drop what is held, and begin again from the present states."""
        self._ended, self._held_rows, self._lost = [], 0, True
        for buffer in list(self._buffers.values()):
            self._async_begin(buffer.entity)

    @callback
    def _async_state_changed(self, event: Event[EventStateChangedData]) -> None:
        data = event.data
        entity_id, old, new = data["entity_id"], data["old_state"], data["new_state"]
        if (buffer := self._buffers.get(entity_id)) is not None:
            if new is None:
                self._async_hold(buffer, StateRow(event.time_fired_timestamp))
            else:
                kept = attribute_and_unit(new.attributes, buffer.attribute)
                if (
                    old is None
                    or old.state != new.state
                    or kept != attribute_and_unit(old.attributes, buffer.attribute)
                    or is_dimmed(old, new)
                ):
                    cause = self._origins.of(new)
                    self._async_hold(
                        buffer, StateRow(new.last_updated_timestamp, new.state, *kept, *cause)
                    )
                # An unavailable entity may lack the attributes by which it was selected.
                if new.state in UNSEEN_STATES:
                    return
        if old is None or new is None or _description_changed(old, new):
            self._async_reselect([entity_id])

    @callback
    def _async_hold(self, buffer: EntityBuffer, row: StateRow) -> None:
        buffer.rows.append(row)
        self._held_rows += 1
        if self._held_rows == EARLY_WRITE_ROWS:
            self._on_full()
        if buffer.entity.entity_id in self._selection.needed:
            self._on_watched(buffer.entity.entity_id)

    @callback
    def _async_entity_updated(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        data = event.data
        if data["action"] == "update" and (old_id := data.get("old_entity_id")):
            self._async_end(old_id)
            self._unfollowed.add(old_id)
        if data["action"] == "remove":  # Its state may linger for a moment.
            self._async_end(data["entity_id"])
            self._unfollowed.add(data["entity_id"])
        else:
            self._async_reselect([data["entity_id"]])
            entry = er.async_get(self._hass).async_get(data["entity_id"])
            if entry and entry.device_id and entry.domain in TELLING_DOMAINS:
                self._async_reselect_devices([entry.device_id])

    @callback
    def _async_device_updated(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and {"area_id", "labels"} & set(event.data["changes"]):
            self._async_reselect_devices([event.data["device_id"]])

    @callback
    def _async_area_updated(self, event: Event[ar.EventAreaRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and (area_id := event.data["area_id"]):
            entries = er.async_entries_for_area(er.async_get(self._hass), area_id)
            self._async_reselect([entry.entity_id for entry in entries])
            devices = dr.async_entries_for_area(dr.async_get(self._hass), area_id)
            self._async_reselect_devices([device.id for device in devices])

    @callback
    def _async_reselect_devices(self, device_ids: Collection[str]) -> None:
        devices, entities = dr.async_get(self._hass), er.async_get(self._hass)
        children = [
            child.id
            for device_id in device_ids
            for child in dr.async_entries_for_parent_device(devices, device_id)
        ]
        for device_id in (*device_ids, *children):
            entries = er.async_entries_for_device(entities, device_id)
            self._async_reselect([entry.entity_id for entry in entries])

    @callback
    def _async_reselect(self, entity_ids: Iterable[str]) -> None:
        """Begin or stop following these entities, or bring their descriptions up to date."""
        for entity_id in entity_ids:
            entity = async_select(self._hass, self._selection, entity_id)
            buffer = self._buffers.get(entity_id)
            if entity is None:
                self._async_end(entity_id)
                self._unfollowed.add(entity_id)
            elif buffer is None or source_of(entity) is not source_of(buffer.entity):
                self._async_end(entity_id)
                self._async_begin(entity)
            elif entity != buffer.entity:
                buffer.entity, self.has_new_descriptions = entity, True

    @callback
    def _async_begin(self, entity: Entity) -> None:
        at, self.has_new_descriptions = now(), True
        buffer = self._buffers[entity.entity_id] = EntityBuffer(
            entity, source_of(entity).attribute, at
        )
        if (state := self._hass.states.get(entity.entity_id)) is None:
            buffer.rows.append(StateRow(at))
        else:
            buffer.rows.append(
                StateRow(at, state.state, *attribute_and_unit(state.attributes, buffer.attribute))
            )

    @callback
    def _async_end(self, entity_id: str) -> None:
        if (buffer := self._buffers.pop(entity_id, None)) is not None:
            buffer.rows.append(StateRow(now()))
            self._ended.append(buffer)
            self.has_new_descriptions = True


def _description_changed(old: State, new: State) -> bool:
    if old.state in UNSEEN_STATES and new.state not in UNSEEN_STATES:
        return True
    before, after = old.attributes, new.attributes
    return before is not after and any(before.get(n) != after.get(n) for n in DESCRIBING_ATTRIBUTES)
