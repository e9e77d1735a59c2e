"""What all entities share, and the devices that they belong to."""

from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .const import DOMAIN, NAME
from .coordinator import RhythmsCoordinator


def device_info(identifier: str, name: str) -> DeviceInfo:
    return DeviceInfo(
        identifiers={(DOMAIN, identifier)}, name=name, entry_type=DeviceEntryType.SERVICE
    )


class RhythmsEntity(CoordinatorEntity[RhythmsCoordinator]):
    """An entity of the whole home, unless it is given another device."""

    _attr_has_entity_name = True

    def __init__(self, coordinator: RhythmsCoordinator, description: EntityDescription) -> None:
        super().__init__(coordinator)
        self.entity_description = description
        self._attr_translation_key = description.key
        self._attr_unique_id = description.key
        self._attr_device_info = device_info("home", NAME)
