"""Which water, gas and energy meters are followed by default."""

from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er

from ..engine.model.entities import Entity


def is_main_meter(hass: HomeAssistant, entity: Entity, entry: er.RegistryEntry | None) -> bool:
    """Whether it is a meter, and does not merely count again what another does.

    A plug often has its energy in all, today and this month. Each would be written to the disk all
    day to say the same, so only the device's first counts.
    """
    if entity.domain != "sensor" or entity.device_class not in ("water", "gas", "energy"):
        return False
    if entry is None or entry.device_id is None:
        return entry is None or _is_own_count(entry)
    totals = [
        other.entity_id
        for other in er.async_entries_for_device(er.async_get(hass), entry.device_id)
        if (other.device_class or other.original_device_class) == entity.device_class
        # A forecast, or yesterday's use, has no such state class.
        if (other.capabilities or {}).get("state_class") in ("total", "total_increasing")
        if _is_own_count(other)
    ]
    return entity.entity_id in (totals[:1] if entity.device_class == "energy" else totals)


def _is_own_count(entry: er.RegistryEntry) -> bool:
    return entry.entity_category is None and entry.platform != "utility_meter"
