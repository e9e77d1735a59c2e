"""Keeps the store whole in Home Assistant's backups."""

from contextlib import suppress

from homeassistant.core import HomeAssistant

from .const import DOMAIN, LOGGER
from .errors import StoreUnavailable
from .runtime.worker import BACKUP_RUNNING


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Write everything into the store's main file, and keep that unchanged during the backup."""
    await _async_set_running(hass, True)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Let the store's main file change again."""
    await _async_set_running(hass, False)


async def _async_set_running(hass: HomeAssistant, running: bool) -> None:
    hass.data[BACKUP_RUNNING] = running
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        try:
            with suppress(StoreUnavailable):  # A repair already reports that.
                await entry.runtime_data.async_set_backup_running(running)
        except Exception:  # No fault of ours may fail the user's whole backup.
            LOGGER.exception("The store could not be prepared for the backup")
