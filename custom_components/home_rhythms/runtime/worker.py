"""The one way to the store: one thread, whose urgent jobs go first, with faults reported."""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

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
from ..engine.text import speaking
from ..errors import StoreUnavailable
from ..language import home_language
from ..repairs import async_clear_faults, async_raise_fault
from . import store_file
from .health import Health, StoreFault
from .pacing import Pacer

BACKUP_RUNNING: HassKey[bool] = HassKey(f"{DOMAIN}_backup_running")

# Longer than an urgent job takes, so that other work goes on if one is held up.
_GIVE_WAY_SECONDS = 0.5

type _Job = tuple[Callable[[], Any], Future[Any]]


def store_path(hass: HomeAssistant) -> Path:
    """Return where the store is, in the configuration folder."""
    return Path(hass.config.path(STORE_FILE))


async def async_open_store(hass: HomeAssistant) -> Store:
    """Open the store, or a new one in place of one that is damaged."""
    try:
        try:
            return await hass.async_add_executor_job(_open, hass)
        except sqlite3.Error as error:
            if store_file.fault_of(error) != StoreFault.CORRUPT:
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
    """Runs jobs on an open store in a thread of its own: urgent ones first, and else in order.

    An urgent job does not even wait for another kind to end. It runs in the middle of that one,
    when the engine next calls `should_stop`. So it must be short, and must not change the past.
    """

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, store: Store, health: Health
    ) -> None:
        self.store = store
        self.stopping = False
        self._hass = hass
        self._entry = entry
        self._health = health
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix=DOMAIN)
        self._urgent: deque[_Job] = deque()
        self._other: deque[_Job] = deque()
        self._yielding_thread: int | None = None
        """The thread's id, while it runs a job that yields to urgent ones."""
        self._nothing_urgent = threading.Event()
        self._nothing_urgent.set()
        self._accepting = True
        self.pace = Pacer()

    @property
    def has_urgent_jobs(self) -> bool:
        """Whether one is waiting. Long work that writes should then commit, and allow a stop."""
        return bool(self._urgent)

    def give_way(self) -> None:
        """In another thread's long work: pause for the urgent jobs, which share its interpreter."""
        self._nothing_urgent.wait(_GIVE_WAY_SECONDS)

    def should_stop(self) -> bool:
        """Let the event loop and the urgent jobs have their turn, and return whether to stop."""
        self.pace()
        if (
            self._urgent
            and self._yielding_thread == threading.get_ident()
            and self.store.can_be_interrupted
        ):
            self._run_urgent_meanwhile()
        return self.stopping

    async def async_run[T](
        self, job: Callable[[], T], *, urgent: bool = False, language: str | None = None
    ) -> T:
        """Run a job when its turn comes, and translate its errors for the user.

        The job runs even if its caller is cancelled, as all are when Home Assistant stops. It
        speaks the installation's language, unless it is given another.
        """
        spoken = speaking(language or home_language(self._hass))(job)
        try:
            return await self._async_queue(spoken, urgent)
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
        if not self._accepting:
            return
        closed = self._async_queue(self.store.close, urgent=False)
        self._accepting = False
        await self._hass.async_add_executor_job(self._thread.shutdown)
        await closed
        if self._health.store_fault is StoreFault.CORRUPT:
            await _async_set_aside(self._hass)

    @callback
    def _async_queue[T](self, job: Callable[[], T], urgent: bool) -> asyncio.Future[T]:
        if not self._accepting:
            raise InterruptedWork
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()  # From here on it cannot be cancelled.
        if urgent:
            self._nothing_urgent.clear()
        (self._urgent if urgent else self._other).append((job, future))
        self._thread.submit(self._run_next)
        return asyncio.wrap_future(future)

    def _run_next(self) -> None:
        """Run the first job, unless all have already run in the middle of others."""
        if self._urgent:
            self._run_urgent()
        elif self._other:
            self._yielding_thread = threading.get_ident()
            _run(*self._other.popleft())
            self._yielding_thread = None

    def _run_urgent(self) -> None:
        _run(*self._urgent.popleft())
        if not self._urgent:
            self._nothing_urgent.set()

    def _run_urgent_meanwhile(self) -> None:
        thread, self._yielding_thread = self._yielding_thread, None
        with self.store.interrupted():
            # Only those that wait now, so that a stream of questions cannot stall the long job.
            for _ in range(len(self._urgent)):
                self._run_urgent()
        self._yielding_thread = thread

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


def _run[T](job: Callable[[], T], future: Future[T]) -> None:
    try:
        future.set_result(job())
    except BaseException as error:
        future.set_exception(error)
