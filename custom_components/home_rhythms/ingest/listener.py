"""Hears the followed entities' state changes, and holds them until they are stored."""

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
from homeassistant.util import dt as dt_util

from ..engine.extract.taxonomy import UNSEEN_STATES, source_of
from ..engine.model.entities import Entity
from .origins import Origins
from .selection import DESCRIBING_ATTRIBUTES, Choice, async_choose
from .state_rows import Row, attribute_and_unit

# About 4 MB. A flood is stored early, rather than held until the next check.
EARLY_WRITE_ROWS = 20_000
# A few milliseconds of the event loop on small hardware.
_ENTITIES_PER_TURN = 100


@dataclass(slots=True)
class Track:
    """One followed entity's rows since they were last taken."""

    entity: Entity
    attribute: str | None
    began_at: float | None
    """When listening to it began, if that was since the rows were last taken."""
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Batch:
    """All that was heard up to a moment."""

    until: float
    ended: list[Track]
    tracks: list[Track]
    released: set[str]
    """The ids of entities that are left out or gone, whether or not they were ever followed."""
    jump_seconds: float
    """How far the clock leapt while it was heard."""
    after_loss: bool
    """Rows were dropped between the batch before and this one."""

    def __len__(self) -> int:
        return sum(1 + len(track.rows) for track in (*self.ended, *self.tracks))


def now() -> float:
    return dt_util.utcnow().timestamp()


class Listener:
    """Runs in the event loop, and does as little there as it can."""

    def __init__(
        self,
        hass: HomeAssistant,
        choice: Choice,
        on_watched: Callable[[str], None],
        on_full: Callable[[], None],
    ) -> None:
        self._hass = hass
        self._choice = choice
        self._on_watched = on_watched
        self._on_full = on_full
        self._origins = Origins()
        self._tracks: dict[str, Track] = {}
        self._ended: list[Track] = []
        self._released: set[str] = set()
        self._held_rows = 0
        self._lost = False
        self._unsubscribe: list[CALLBACK_TYPE] = []

    async def async_start(self) -> None:
        bus = self._hass.bus
        self._unsubscribe = [
            *self._origins.async_start(self._hass),
            bus.async_listen(EVENT_STATE_CHANGED, self._async_state_changed),
            bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, self._async_entity_updated),
            bus.async_listen(dr.EVENT_DEVICE_REGISTRY_UPDATED, self._async_device_updated),
            bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, self._async_area_updated),
        ]
        entity_ids = {*self._hass.states.async_entity_ids(), *er.async_get(self._hass).entities}
        for some in batched(sorted(entity_ids), _ENTITIES_PER_TURN, strict=False):
            self._async_consider(some)
            await asyncio.sleep(0)

    @callback
    def async_stop(self) -> None:
        while self._unsubscribe:
            self._unsubscribe.pop()()

    @callback
    def async_release_absent(self, stored: Iterable[Entity]) -> None:
        """Let go of stored entities that were removed or left out while nobody was listening.

        One that Home Assistant has never heard of stays: it is still loading, or came from a file.
        """
        self._released.update(
            entity.entity_id
            for entity in stored
            if entity.followed and entity.entity_id not in self._tracks
            if entity.registry_id or self._hass.states.get(entity.entity_id)
        )

    @callback
    def async_take(self, jump_seconds: float) -> Batch:
        taken = self._tracks
        self._tracks = {name: Track(old.entity, old.attribute, None) for name, old in taken.items()}
        tracks = list(taken.values())
        batch = Batch(now(), self._ended, tracks, self._released, jump_seconds, self._lost)
        self._ended, self._released, self._held_rows, self._lost = [], set(), 0, False
        return batch

    @callback
    def async_restart(self) -> None:
        """Drop what is held, and begin again from the present states."""
        self._ended, self._held_rows, self._lost = [], 0, True
        for track in list(self._tracks.values()):
            self._async_begin(track.entity)

    @callback
    def _async_state_changed(self, event: Event[EventStateChangedData]) -> None:
        data = event.data
        entity_id, old, new = data["entity_id"], data["old_state"], data["new_state"]
        if (track := self._tracks.get(entity_id)) is not None:
            if new is None:
                self._async_hold(track, Row(event.time_fired_timestamp))
            else:
                kept = attribute_and_unit(new.attributes, track.attribute)
                if (
                    old is None
                    or old.state != new.state
                    or kept != attribute_and_unit(old.attributes, track.attribute)
                ):
                    origin = self._origins.of(new)
                    self._async_hold(
                        track, Row(new.last_updated_timestamp, new.state, *kept, origin)
                    )
                if new.state in UNSEEN_STATES:  # It may have shed the attributes that describe it.
                    return
        if old is None or new is None or _described_anew(old, new):
            self._async_consider([entity_id])

    @callback
    def _async_hold(self, track: Track, row: Row) -> None:
        track.rows.append(row)
        self._held_rows += 1
        if self._held_rows == EARLY_WRITE_ROWS:
            self._on_full()
        if track.entity.entity_id in self._choice.needed:
            self._on_watched(track.entity.entity_id)

    @callback
    def _async_entity_updated(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        data = event.data
        if data["action"] == "update" and (old_id := data.get("old_entity_id")):
            self._async_end(old_id)
            self._released.add(old_id)
        if data["action"] == "remove":  # Its state may linger for a moment.
            self._async_end(data["entity_id"])
            self._released.add(data["entity_id"])
        else:
            self._async_consider([data["entity_id"]])

    @callback
    def _async_device_updated(self, event: Event[dr.EventDeviceRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and {"area_id", "labels"} & set(event.data["changes"]):
            self._async_consider_devices([event.data["device_id"]])

    @callback
    def _async_area_updated(self, event: Event[ar.EventAreaRegistryUpdatedData]) -> None:
        if event.data["action"] == "update" and (area_id := event.data["area_id"]):
            entries = er.async_entries_for_area(er.async_get(self._hass), area_id)
            self._async_consider([entry.entity_id for entry in entries])
            devices = dr.async_entries_for_area(dr.async_get(self._hass), area_id)
            self._async_consider_devices([device.id for device in devices])

    @callback
    def _async_consider_devices(self, device_ids: Collection[str]) -> None:
        devices, entities = dr.async_get(self._hass), er.async_get(self._hass)
        children = [
            child.id
            for device_id in device_ids
            for child in dr.async_entries_for_parent_device(devices, device_id)
        ]
        for device_id in (*device_ids, *children):
            entries = er.async_entries_for_device(entities, device_id)
            self._async_consider([entry.entity_id for entry in entries])

    @callback
    def _async_consider(self, entity_ids: Iterable[str]) -> None:
        """Begin or stop following these entities, or bring their descriptions up to date."""
        for entity_id in entity_ids:
            entity = async_choose(self._hass, self._choice, entity_id)
            track = self._tracks.get(entity_id)
            if entity is None:
                self._async_end(entity_id)
                self._released.add(entity_id)
            elif track is None or source_of(entity) is not source_of(track.entity):
                self._async_end(entity_id)
                self._async_begin(entity)
            else:
                track.entity = entity

    @callback
    def _async_begin(self, entity: Entity) -> None:
        at = now()
        track = self._tracks[entity.entity_id] = Track(entity, source_of(entity).attribute, at)
        if (state := self._hass.states.get(entity.entity_id)) is None:
            track.rows.append(Row(at))
        else:
            track.rows.append(
                Row(at, state.state, *attribute_and_unit(state.attributes, track.attribute))
            )

    @callback
    def _async_end(self, entity_id: str) -> None:
        if (track := self._tracks.pop(entity_id, None)) is not None:
            track.rows.append(Row(now()))
            self._ended.append(track)


def _described_anew(old: State, new: State) -> bool:
    if old.state in UNSEEN_STATES and new.state not in UNSEEN_STATES:
        return True
    before, after = old.attributes, new.attributes
    return before is not after and any(before.get(n) != after.get(n) for n in DESCRIBING_ATTRIBUTES)
