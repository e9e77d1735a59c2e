"""The event that fires once for each new observation."""

from homeassistant.components.event import EventEntity, EventEntityDescription
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .const import SIGNAL_OBSERVATION
from .coordinator import RhythmsConfigEntry
from .engine.model.findings import Json, Kind
from .entity import RhythmsEntity, observation_attributes

# Nothing is polled or commanded.
PARALLEL_UPDATES = 0

OBSERVATION = EventEntityDescription(key="observation", event_types=[kind.value for kind in Kind])


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RhythmsConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the event entity."""
    async_add_entities([ObservationEvent(entry.runtime_data, OBSERVATION)])


class ObservationEvent(RhythmsEntity, EventEntity):
    """Its event type is the observation's kind. Its attributes stay as they were when it fired."""

    @property
    def available(self) -> bool:
        """Always, since coming back from `unavailable` would look like the event happening anew."""
        return True

    async def async_added_to_hass(self) -> None:
        """Listen for announcements."""
        await super().async_added_to_hass()
        self.async_on_remove(async_dispatcher_connect(self.hass, SIGNAL_OBSERVATION, self._fire))

    @callback
    def _fire(self, observation: Json) -> None:
        attributes = observation_attributes(self.coordinator.data.text, observation)
        self._trigger_event(observation["kind"], attributes)
        self.async_write_ha_state()
