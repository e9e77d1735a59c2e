"""The button that runs a cycle."""

from homeassistant.components.button import ButtonEntity, ButtonEntityDescription
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .coordinator import RhythmsConfigEntry
from .entity import RhythmsEntity

# Cycles run one at a time anyway.
PARALLEL_UPDATES = 1


async def async_setup_entry(
    hass: HomeAssistant,
    entry: RhythmsConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the button."""
    async_add_entities([MineButton(entry.runtime_data, ButtonEntityDescription(key="mine_now"))])


class MineButton(RhythmsEntity, ButtonEntity):
    """Runs a cycle without waiting for the next one that is due."""

    async def async_press(self) -> None:
        """Run a cycle, and wait for it."""
        await self.coordinator.async_mine()
