"""Runs the engine as time passes, and is everyone else's way to it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .configuration.settings import choice_of, settings_of
from .configuration.watch_schema import entities_of
from .const import DOMAIN, LOGGER
from .engine.model.clock import DAY, Clock
from .engine.model.findings import Observation
from .engine.model.settings import WatchKind
from .engine.pipeline import Engine
from .engine.report.snapshot import Snapshot, take_snapshot
from .engine.scene import Scene
from .engine.store import Store
from .engine.text import Style
from .ingest.listener import Listener, now
from .ingest.recorder_import import Importer
from .ingest.writer import Keeper
from .runtime import store_file
from .runtime.health import Health
from .runtime.outbox import News
from .runtime.timers import Timers
from .runtime.worker import BACKUP_RUNNING, StoreUnavailable, Worker

type RhythmsConfigEntry = ConfigEntry[RhythmsCoordinator]

# What a restart or a night's downtime delayed is still news. What lies further back is history.
NEWS_SECONDS = 1 * DAY


@callback
def get_coordinator(hass: HomeAssistant) -> RhythmsCoordinator:
    entries: list[RhythmsConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_loaded")
    return entries[0].runtime_data


class RhythmsCoordinator(DataUpdateCoordinator[Snapshot]):
    """Functions that are passed to it run in the executor.

    Their `RhythmsError` becomes a `ServiceValidationError`, with its code as the translation key.
    """

    config_entry: RhythmsConfigEntry

    def __init__(self, hass: HomeAssistant, entry: RhythmsConfigEntry, store: Store) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=DOMAIN)
        self.settings = settings_of(entry)
        self.health = health = Health()
        self.clock = Clock(dt_util.get_default_time_zone())
        self._worker = worker = Worker(hass, entry, store, health)
        self._engine = engine = Engine(
            store,
            self.settings,
            self.clock,
            should_stop=worker.should_stop,
            timer=health.timer,
        )
        choice = choice_of(entry, self.settings)
        self._listener = Listener(hass, choice, self._async_watched_changed, self._async_full)
        self._keeper = Keeper(self._listener, worker, engine, health)
        self._importer = Importer(hass, worker, engine, health)
        self._news = News()
        self._timers = Timers(hass, health, self._async_request_check)
        # Held while the engine moves on or the past changes. Reads and edits slip in between steps.
        self._advancing = asyncio.Lock()
        self._check_requested = False
        self._began_at = now()

    async def async_read[T](self, read: Callable[[Scene], T], *, hour12: bool = False) -> T:
        """Look at the home as it is now. `hour12` sets the clock that sentences use."""
        moment = await self._keeper.async_try_to_store()
        style = Style(hour12=hour12)
        return await self._worker.async_run(lambda: read(self._engine.scene(moment).styled(style)))

    async def async_edit[T](self, edit: Callable[[Scene], T]) -> T:
        """Make a change in one transaction, and then show and announce what follows from it."""
        moment = await self._keeper.async_store()

        def run() -> T:
            with self._engine.editing(moment) as scene:
                result = edit(scene)
            self._news.add(scene, scene.ledger.new)
            return result

        result = await self._worker.async_run(run)
        await self._async_publish(moment)
        return result

    async def async_rewrite[T](self, rewrite: Callable[[Engine, float], T]) -> T:
        """Change the past. The function opens its own transactions.

        What has to be learned anew is learned in the background, and is not announced.
        """

        def run(moment: float) -> T:
            if self.hass.data.get(BACKUP_RUNNING):
                raise StoreUnavailable("backup_running")
            try:
                return rewrite(self._engine, moment)
            finally:
                self._engine.past_changed()
                self._keeper.feed.start_anew()

        async with self._advancing:
            await self._async_check()
            moment = await self._keeper.async_store()
            result = await self._worker.async_run(partial(run, moment))
            self._news.silent_until = moment
            await self._async_take_stock()
            await self._async_publish(await self._keeper.async_try_to_store())
        self._async_request_check()
        return result

    async def async_mine(self) -> None:
        """Run a cycle at once, after any import and any cycle that is due."""
        if not self.settings.enabled:
            raise ServiceValidationError(translation_domain=DOMAIN, translation_key="disabled")

        def mine(moment: float) -> None:
            found = self._engine.mine(moment)
            self._news.add(self._engine.scene(moment), found)

        async with self._advancing:
            moment = await self._async_check(even_if_starting=True)
            await self._worker.async_run(partial(mine, moment))
            await self._async_publish(moment)

    async def async_hold_still(self, held: bool) -> None:
        """Keep the store's main file unchanged for a backup, or let it change again."""
        if held:
            await self._keeper.async_try_to_store()
        await self._worker.async_run(partial(store_file.hold_still, self._worker.store, held))
        if held:
            await self._worker.async_run(partial(store_file.empty_log, self._worker.store))

    @callback
    def async_start(self) -> None:
        """Begin the work, once the entities are there to show it."""
        self._timers.async_start()

    async def async_shutdown(self) -> None:
        """Interrupt the work, store what was heard, and close the store."""
        if self._worker.stopping:
            return
        self._worker.stopping = True
        self._timers.async_stop()
        await super().async_shutdown()
        try:
            await self._keeper.async_try_to_store()
        finally:
            self._listener.async_stop()
            await self._worker.async_close()

    async def _async_setup(self) -> None:
        await self._listener.async_start()
        await self._async_take_stock()
        checked_until = self._keeper.checked_until
        if checked_until is None or checked_until < self._began_at - NEWS_SECONDS:
            self._news.silent_until = now()

    async def _async_update_data(self) -> Snapshot:
        moment = await self._keeper.async_try_to_store()
        return await self._worker.async_run(partial(self._snapshot, moment))

    async def _async_take_stock(self) -> None:
        stored, progress = await self._worker.async_run(
            lambda: (list(self._engine.store.entities.values()), self._engine.progress)
        )
        self._listener.async_release_absent(stored)
        self._keeper.checked_until = progress.checked_until if progress else None

    @callback
    def _async_watched_changed(self, entity_id: str) -> None:
        for watch in self.settings.watches:
            state = self.data.watches.get(watch.id, {}).get("state") if self.data else None
            # Once a routine is done, only a new wait can change that before its next deadline.
            can_change = state != "done" or watch.kind is WatchKind.FOLLOWS
            if can_change and entity_id in entities_of(watch):
                self._timers.async_check_soon(entity_id)

    @callback
    def _async_full(self) -> None:
        store = self._keeper.async_try_to_store()
        self.config_entry.async_create_background_task(self.hass, store, f"{DOMAIN} write")

    @callback
    def _async_request_check(self) -> None:
        if self.hass.state is CoreState.running and not self._check_requested:
            self._check_requested = True
            check = self._async_requested_check()
            self.config_entry.async_create_background_task(self.hass, check, f"{DOMAIN} check")

    async def _async_requested_check(self) -> None:
        async with self._advancing:
            self._check_requested = False
            with suppress(StoreUnavailable):  # The status and a repair say why.
                await self._async_check()

    async def _async_check(self, *, even_if_starting: bool = False) -> float:
        """Store, import, run what is due and show it. Returns the moment that this reaches to."""
        health, news = self.health, self._news
        try:
            moment = await self._keeper.async_store()
            await self._importer.async_import(lambda share: self._async_importing(share / 2))
            if health.importing:
                moment = await self._keeper.async_store()
            news.silent_until = min(news.silent_until, moment)  # The clock may have been set back.
            if even_if_starting or not health.starting:
                await self._async_advance(moment)
            elif news.silent_until > (self._keeper.checked_until or 0):
                await self._async_advance(news.silent_until)
        except Exception:
            # A watched routine must not go on saying "waiting" while nothing is being checked.
            self.last_update_success = self._worker.stopping
            health.import_percent = None
            self.async_update_listeners()
            raise
        health.import_percent = None
        self._worker.async_written()
        await self._async_publish(moment)
        return moment

    async def _async_advance(self, until: float) -> None:
        """Run the cycles and checks that are due, one by one."""
        steps, begun = self._engine.steps(until), None
        while (reached := await self._worker.async_run(partial(self._step, steps))) is not None:
            begun = begun or reached
            if self._news.silent_until - reached > DAY:
                self._async_importing(0.5 + (reached - begun) / (until - begun) / 2)

    def _step(self, steps: Iterator[tuple[float, list[Observation]]]) -> float | None:
        reached, found = next(steps, (None, []))
        if reached is not None:
            recent = (row for row in found if row.detected_at > self._news.silent_until)
            self._news.add(self._engine.scene(reached), recent)
        return reached

    @callback
    def _async_importing(self, share: float) -> None:
        """Reading the recorder is the first half of an import, and the cycles are the second."""
        # In tenths, because each change of the status is a row in the recorder.
        if (percent := int(share * 10) * 10) != self.health.import_percent:
            self.health.import_percent = percent
            self.async_update_listeners()

    async def _async_publish(self, moment: float) -> None:
        """Entities come first, so that an automation on the news finds them up to date."""
        try:
            snapshot = await self._worker.async_run(partial(self._snapshot, moment))
            self.async_set_updated_data(snapshot)
        finally:
            self._news.async_announce(self.hass)
        if self.settings.enabled and not self.health.starting and not self._worker.stopping:
            due = snapshot.next_watch_due, self.health.next_cycle_at
            self._timers.async_set_alarm(*(at for at in due if at is not None and at > moment))

    def _snapshot(self, moment: float) -> Snapshot:
        progress = self._engine.progress
        self._keeper.checked_until = progress.checked_until if progress else None
        if self.settings.enabled:
            self.health.next_cycle_at = self._engine.next_cycle_at(moment)
        if self.health.starting:
            moment = min(moment, max(self._began_at, self._keeper.checked_until or 0))
        with self.health.timer("snapshot"):
            return take_snapshot(self._engine.scene(moment), progress)
