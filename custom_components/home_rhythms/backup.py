"""Keeps the store whole in Home Assistant's backups."""

from contextlib import suppress

from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .worker import BACKUP_RUNNING, StoreUnavailable


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Put everything into the main file, and hold that still."""
    await _async_set_running(hass, True)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Let the main file change again."""
    await _async_set_running(hass, False)


async def _async_set_running(hass: HomeAssistant, running: bool) -> None:
    hass.data[BACKUP_RUNNING] = running
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        # A fault of ours has its own repair, and must not fail the user's whole backup.
        with suppress(StoreUnavailable):
            await entry.runtime_data.async_hold_still(running)
