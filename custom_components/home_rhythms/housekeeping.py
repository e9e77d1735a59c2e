"""Mends a damaged store, and finishes a `forget` that was held up, without being asked again."""

import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path

from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .coordinator import RhythmsCoordinator
from .engine.model.clock import HOUR, MINUTE
from .engine.model.entities import Entity
from .engine.scene import Scene
from .engine.store import Store
from .engine.text import speaking
from .engine.upkeep.forget import Forgetting, finish_forgetting, is_forgetting
from .engine.upkeep.mend import find_damage, mend
from .engine.upkeep.temporary import sweep
from .engine.upkeep.traces import Obstacle, Traces, erase_traces
from .errors import StoreUnavailable
from .ingest.selection import async_describe
from .repairs import async_report_damage, async_report_traces
from .runtime.system_clock import now
from .runtime.worker import BACKUP_RUNNING

HOUSEKEEPER: HassKey[Housekeeper] = HassKey(f"{DOMAIN}_housekeeper")
# The wait doubles after each try, because a try can write as much as the whole store.
FIRST_WAIT_SECONDS = 1 * MINUTE
LONGEST_WAIT_SECONDS = 1 * HOUR


def temporary_folder(hass: HomeAssistant) -> Path:
    """Return the one place for temporary copies of the store. Backups leave it out."""
    return Path(hass.config.cache_path(DOMAIN))


async def async_sweep(hass: HomeAssistant) -> None:
    """Delete what an export or an import has left, if it was killed."""
    await hass.async_add_executor_job(sweep, temporary_folder(hass))


@callback
def _async_known(hass: HomeAssistant) -> list[Entity]:
    entity_ids = {*hass.states.async_entity_ids(), *er.async_get(hass).entities}
    return [entity for name in entity_ids if (entity := async_describe(hass, name))]


class Housekeeper:
    """Looks for such work whenever the coordinator publishes."""

    def __init__(self, coordinator: RhythmsCoordinator, store: Store) -> None:
        self._hass = coordinator.hass
        self._coordinator = coordinator
        self._store = store
        self._damage = store.damage
        self._task: asyncio.Task[None] | None = None
        self._may_be_forgetting = True
        self._next_try_at, self._wait = 0.0, FIRST_WAIT_SECONDS

    async def async_mend_before_use(self) -> None:
        """Mend what can be found at once. Call it before the coordinator first uses the store."""
        hass, store = self._hass, self._store
        # A fault of the file itself is met again, and reported, when the worker first uses it.
        with suppress(sqlite3.Error):
            await hass.async_add_executor_job(find_damage, store)
            if self._damage:
                spoken = speaking(self._coordinator.language)(mend)
                lost = await hass.async_add_executor_job(spoken, store, now(), _async_known(hass))
                async_report_damage(hass, lost)
            self._may_be_forgetting = await hass.async_add_executor_job(is_forgetting, store)

    @callback
    def async_start(self) -> None:
        """Work until the entry is unloaded."""
        self._hass.data[HOUSEKEEPER] = self
        entry = self._coordinator.config_entry
        entry.async_on_unload(self._coordinator.async_add_listener(self._async_published))
        entry.async_on_unload(self._async_stop)

    @callback
    def async_after_forget(self) -> None:
        """See soon whether it is finished, however it has ended."""
        self._may_be_forgetting = True
        self._next_try_at, self._wait = now() + FIRST_WAIT_SECONDS, FIRST_WAIT_SECONDS

    @callback
    def _async_stop(self) -> None:
        del self._hass.data[HOUSEKEEPER]

    @callback
    def _async_published(self) -> None:
        # The wait is never longer than this, unless the clock has been set back.
        is_waiting = 0 < self._next_try_at - now() <= LONGEST_WAIT_SECONDS
        is_working = self._task is not None and not self._task.done()
        if (self._damage or self._may_be_forgetting) and not (is_waiting or is_working):
            self._task = self._coordinator.config_entry.async_create_background_task(
                self._hass, self._async_work(), f"{DOMAIN} housekeeping", eager_start=False
            )

    async def _async_work(self) -> None:
        with suppress(HomeAssistantError):  # The store's own repair says why.
            if self._damage:
                known = _async_known(self._hass)
                lost = await self._coordinator.async_rewrite(
                    lambda engine, moment: mend(engine.store, moment, known)
                )
                async_report_damage(self._hass, lost)
            if self._may_be_forgetting:
                await self._async_finish_forgetting()
        if self._damage or self._may_be_forgetting:
            self._next_try_at = now() + self._wait
            self._wait = min(2 * self._wait, LONGEST_WAIT_SECONDS)

    async def _async_finish_forgetting(self) -> None:
        coordinator, obstacle, due_at = self._coordinator, None, self._next_try_at
        deleting, erasing = await coordinator.async_read(
            lambda scene: (bool(scene.shelf(Forgetting)), bool(scene.shelf(Traces)))
        )
        if deleting:
            obstacle = await coordinator.async_rewrite(
                lambda engine, moment: finish_forgetting(
                    engine.store, engine.scene(moment).allow_stop
                )
            )
        elif erasing:  # As an edit, since the past does not change.
            obstacle = await coordinator.async_edit(self._erase)
        if self._next_try_at == due_at:  # Or another `forget` has ended meanwhile.
            self._may_be_forgetting = obstacle is not None
            async_report_traces(self._hass, obstacle)

    def _erase(self, scene: Scene) -> Obstacle | None:
        if self._hass.data.get(BACKUP_RUNNING):
            raise StoreUnavailable("backup_running")
        return erase_traces(scene.history.store)
