"""Which power sensors measure the home's supply, by the energy dashboard's settings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN

if TYPE_CHECKING:
    from homeassistant.components.energy.data import EnergyManager

_MANAGER: HassKey[EnergyManager] = HassKey(f"{DOMAIN}_energy_manager")


async def async_load_energy_settings(hass: HomeAssistant) -> None:
    """Make the settings ready for `async_is_supply`, if the energy dashboard is set up."""
    if "energy" in hass.config.components:
        # Imported here, so that a home without the dashboard never loads it.
        from homeassistant.components.energy.data import async_get_manager

        hass.data[_MANAGER] = await async_get_manager(hass)


@callback
def async_is_supply(hass: HomeAssistant, entity_id: str) -> bool:
    """Whether it is a source such as the grid or solar panels, or is on a source's device.

    A device that also measures a single load has several channels, and so says nothing.
    """
    if (manager := hass.data.get(_MANAGER)) is None or manager.data is None:
        return False
    sources = set(_statistics(manager.data["energy_sources"]))
    loads = set(_statistics(manager.data["device_consumption"]))
    registry = er.async_get(hass)
    if (entry := registry.async_get(entity_id)) is None or entry.device_id is None:
        return entity_id in sources
    siblings = {row.entity_id for row in er.async_entries_for_device(registry, entry.device_id)}
    return entity_id in sources or bool(siblings & sources and not siblings & loads)


def _statistics(settings: object, name: str = "") -> Iterator[str]:
    """The ids of energy and power in these settings, however deep each release nests them."""
    if isinstance(settings, dict):
        for key, value in settings.items():
            yield from _statistics(value, key)
    elif isinstance(settings, list):
        for value in settings:
            yield from _statistics(value)
    elif isinstance(settings, str) and name.startswith(("stat_energy", "stat_rate", "stat_cons")):
        yield settings
