"""The sensors: status, counts of findings, the day, places, and watched routines."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from ..coordinator import RhythmsConfigEntry
from .counts import COUNTS, CountSensor
from .days import DAY_SENSORS, DaySensor
from .places import async_follow_places
from .status import StatusSensor
from .watches import WatchSensor

# Nothing is polled or commanded.
PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RhythmsConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors of the home, of each area and of each watch."""
    coordinator = entry.runtime_data
    async_add_entities(
        [StatusSensor(coordinator), *(CountSensor(coordinator, row) for row in COUNTS)]
    )
    async_add_entities(DaySensor(coordinator, measure) for measure in DAY_SENSORS)
    async_follow_places(hass, entry, async_add_entities)
    for watch in coordinator.settings.watches:
        async_add_entities([WatchSensor(coordinator, watch)], config_subentry_id=watch.id)
