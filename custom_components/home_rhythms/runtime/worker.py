"""The one way to the store: off the event loop, one job at a time, with faults reported."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from json import JSONDecodeError
from pathlib import Path

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import (
    ConfigEntryError,
    ConfigEntryNotReady,
    ServiceValidationError,
)
from homeassistant.util import dt as dt_util
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, LOGGER, STORE_FILE
from ..engine.model.errors import InterruptedWork, RhythmsError
from ..engine.store import Store
from ..engine.store.schema import NewerFormatError
from ..errors import StoreUnavailable
from ..repairs import async_clear_faults, async_raise_fault
from . import store_file
from .health import Health, StoreFault
from .pacing import Pacer

BACKUP_RUNNING: HassKey[bool] = HassKey(f"{DOMAIN}_backup_running")


def store_path(hass: HomeAssistant) -> Path:
    """Return where the store is, in the configuration folder."""
    return Path(hass.config.path(STORE_FILE))


async def async_open_store(hass: HomeAssistant) -> Store:
    """Open the store, or a new one in place of one that is damaged."""
    try:
        try:
            return await hass.async_add_executor_job(_open, hass)
        except (sqlite3.Error, JSONDecodeError) as error:
            if (
                isinstance(error, sqlite3.Error)
                and store_file.fault_of(error) != StoreFault.CORRUPT
            ):
                raise
        await _async_set_aside(hass)
        return await hass.async_add_executor_job(_open, hass)
    except NewerFormatError as error:
        async_raise_fault(hass, StoreFault.NEWER)
        raise ConfigEntryError(
            translation_domain=DOMAIN, translation_key=StoreFault.NEWER.value
        ) from error
    except (sqlite3.Error, OSError) as error:
        known = store_file.fault_of(error) if isinstance(error, sqlite3.Error) else None
        async_raise_fault(hass, fault := known or StoreFault.UNWRITABLE)
        raise ConfigEntryNotReady(translation_domain=DOMAIN, translation_key=fault.value) from error


def _open(hass: HomeAssistant) -> Store:
    store = Store(store_path(hass))
    store_file.pause_checkpoints(store, hass.data.get(BACKUP_RUNNING, False))
    return store


async def _async_set_aside(hass: HomeAssistant) -> None:
    name = await hass.async_add_executor_job(store_file.set_aside, store_path(hass), dt_util.now())
    LOGGER.error("The store is damaged. It is kept as %s, and a new one is begun", name)
    async_raise_fault(hass, StoreFault.CORRUPT, name)


class Worker:
    """Runs jobs on an open store in the order in which they were asked for."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, store: Store, health: Health
    ) -> None:
        self.store = store
        self.stopping = False
        self._hass = hass
        self._entry = entry
        self._health = health
        self._queue = asyncio.Lock()
        # A cancelled task releases the lock above while its job still runs in the executor.
        self._running = threading.Lock()
        self._closed = False
        self.pace = Pacer()

    def should_stop(self) -> bool:
        """Return whether to stop. The engine asks often, so this also lets the event loop run."""
        self.pace()
        return self.stopping

    async def async_run[T](self, job: Callable[[], T]) -> T:
        """Run a job in the executor when its turn comes, and translate its errors for the user."""
        try:
            async with self._queue:
                return await self._hass.async_add_executor_job(self._run, job)
        except RhythmsError as error:
            raise ServiceValidationError(
                str(error),
                translation_domain=DOMAIN,
                translation_key=error.code,
                translation_placeholders=error.details,
            ) from error
        except InterruptedWork as error:
            raise StoreUnavailable("interrupted") from error
        except sqlite3.Error as error:
            if (fault := store_file.fault_of(error)) is None:
                raise
            self._async_failed(fault, error)
            raise StoreUnavailable(fault.value) from error

    @callback
    def async_written(self) -> None:
        """Clear the store's fault and its repair, after a write that succeeded."""
        if self._health.store_fault not in (None, StoreFault.CORRUPT):
            LOGGER.info("The store can be written again")
            self._health.store_fault = None
            async_clear_faults(self._hass)

    async def async_close(self) -> None:
        """Close the store after the jobs that are waiting, and set it aside if it is damaged."""
        if self._closed:
            return
        await self.async_run(self._close)
        if self._health.store_fault is StoreFault.CORRUPT:
            await _async_set_aside(self._hass)

    def _run[T](self, job: Callable[[], T]) -> T:
        with self._running:
            if self._closed:
                raise InterruptedWork
            return job()

    def _close(self) -> None:
        self._closed = True
        self.store.close()

    @callback
    def _async_failed(self, fault: StoreFault, error: sqlite3.Error) -> None:
        if self._health.store_fault in (fault, StoreFault.CORRUPT):
            return
        self._health.store_fault = fault
        if fault is not StoreFault.CORRUPT:
            LOGGER.error("The store cannot be written (%s). Work resumes when it can", error)
            async_raise_fault(self._hass, fault)
        elif not self.stopping:
            self._hass.config_entries.async_schedule_reload(self._entry.entry_id)
