"""Keeps the store whole in Home Assistant's backups."""

from contextlib import suppress

from homeassistant.core import HomeAssistant

from .const import DOMAIN, LOGGER
from .runtime.worker import BACKUP_RUNNING, StoreUnavailable


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Put everything into the main file, and hold that still."""
    await _async_set_running(hass, True)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Let the main file change again."""
    await _async_set_running(hass, False)


async def _async_set_running(hass: HomeAssistant, running: bool) -> None:
    hass.data[BACKUP_RUNNING] = running
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        try:
            with suppress(StoreUnavailable):  # It has its own repair.
                await entry.runtime_data.async_hold_still(running)
        except Exception:  # No fault of ours may fail the user's whole backup.
            LOGGER.exception("The store could not be prepared for the backup")
