"""What all entities share: their base class, their devices, and observations as attributes."""

from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.entity import EntityDescription
from homeassistant.helpers.update_coordinator import CoordinatorEntity

from .const import DOMAIN, NAME
from .coordinator import RhythmsCoordinator
from .engine.model.findings import Json, Kind
from .engine.text import Writer

# Attributes are sent to every open dashboard, so the details are left to the actions.
_ATTRIBUTES = ("id", "kind", "subject", "summary", "detected_at", "evidence_level", "areas")


def device_info(identifier: str, name: str | None = None) -> DeviceInfo:
    """Describe one of our devices: the home, an area or a watch."""
    return DeviceInfo(
        identifiers={(DOMAIN, identifier)}, name=name, entry_type=DeviceEntryType.SERVICE
    )


def observation_attributes(text: Writer, observation: Json) -> Json:
    """Return the few fields of an observation that an entity shows."""
    fields = {name: observation[name] for name in _ATTRIBUTES}
    about_pattern = Kind(observation["kind"]).traits.about_pattern
    return fields | {"note": text.say("note")} if about_pattern else fields


class RhythmsEntity(CoordinatorEntity[RhythmsCoordinator]):
    """An entity of the whole home, unless it is given another device."""

    _attr_has_entity_name = True

    def __init__(self, coordinator: RhythmsCoordinator, description: EntityDescription) -> None:
        super().__init__(coordinator)
        self.entity_description = description
        self._attr_translation_key = description.key
        self._attr_unique_id = description.key
        self._attr_device_info = device_info("home", NAME)
