"""Runs the engine as time passes, and gives entities, actions and the panel access to it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .configuration.settings import selection_of, settings_of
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
from .errors import RequestRefused, StoreUnavailable
from .ingest.listener import Listener
from .ingest.recorder_import import RecorderImporter
from .ingest.writer import StateWriter
from .runtime import store_file
from .runtime.health import Health
from .runtime.outbox import Outbox
from .runtime.system_clock import now
from .runtime.timers import Timers
from .runtime.worker import BACKUP_RUNNING, Worker

type RhythmsConfigEntry = ConfigEntry[RhythmsCoordinator]

# What was found late, after a restart or a night's downtime, is still announced. After a longer
# downtime, as after a first import, a burst of old findings would only mislead automations.
MAX_ANNOUNCE_DELAY_SECONDS = 1 * DAY


@callback
def get_coordinator(hass: HomeAssistant) -> RhythmsCoordinator:
    """Return the loaded entry's coordinator, or refuse the request with `not_loaded`."""
    entries: list[RhythmsConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise RequestRefused("not_loaded")
    return entries[0].runtime_data


class RhythmsCoordinator(DataUpdateCoordinator[Snapshot]):
    """Stores what was heard, runs the checks that are due, and publishes a `Snapshot`.

    Functions that are passed to it run in the executor. Their `RhythmsError` becomes a
    `ServiceValidationError`, with its code as the translation key.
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
        selection = selection_of(entry, self.settings)
        self._listener = Listener(
            hass, selection, self._async_watched_changed, self._async_buffers_full
        )
        self._writer = StateWriter(self._listener, worker, engine, health)
        self._importer = RecorderImporter(hass, worker, engine, health)
        self._outbox = Outbox()
        self._timers = Timers(hass, health, self._async_request_check)
        # Held for a whole check, cycle or change of the past. Reads and edits do not take it, so
        # they run between the steps of long work.
        self._advancing = asyncio.Lock()
        self._check_requested = False
        self._began_at = now()

    async def async_read[T](self, read: Callable[[Scene], T], *, hour12: bool = False) -> T:
        """Call a function with the home as it is now. `hour12` sets the clock of its sentences."""
        moment = await self._writer.async_try_to_store()
        style = Style(hour12=hour12)
        return await self._worker.async_run(lambda: read(self._engine.scene(moment).styled(style)))

    async def async_edit[T](self, edit: Callable[[Scene], T]) -> T:
        """Make a change in one transaction, and then show and announce what follows from it."""
        moment = await self._writer.async_store()

        def run() -> T:
            with self._engine.editing(moment) as scene:
                result = edit(scene)
            self._outbox.add(scene, scene.ledger.new)
            return result

        result = await self._worker.async_run(run)
        await self._async_publish(moment)
        return result

    async def async_rewrite[T](self, rewrite: Callable[[Engine, float], T]) -> T:
        """Call a function that changes stored history, and opens its own transactions.

        What has to be learned anew is learned in the background, and is not announced.
        """

        def run(moment: float) -> T:
            if self.hass.data.get(BACKUP_RUNNING):
                raise StoreUnavailable("backup_running")
            try:
                return rewrite(self._engine, moment)
            finally:
                self._engine.past_changed()
                self._writer.queue.reset_intake()

        async with self._advancing:
            await self._async_check()
            moment = await self._writer.async_store()
            result = await self._worker.async_run(partial(run, moment))
            self._outbox.silent_until = moment
            await self._async_read_stored_state()
            await self._async_publish(await self._writer.async_try_to_store())
        self._async_request_check()
        return result

    async def async_mine(self) -> None:
        """Run a cycle at once, after any import and any cycle that is due."""
        if not self.settings.enabled:
            raise RequestRefused("disabled")

        def mine(moment: float) -> None:
            found = self._engine.mine(moment)
            self._outbox.add(self._engine.scene(moment), found)

        async with self._advancing:
            moment = await self._async_check(even_if_starting=True)
            await self._worker.async_run(partial(mine, moment))
            await self._async_publish(moment)

    async def async_set_backup_running(self, running: bool) -> None:
        """Keep the store's main file unchanged for a backup, or let it change again."""
        if running:
            await self._writer.async_try_to_store()
        await self._worker.async_run(
            partial(store_file.pause_checkpoints, self._worker.store, running)
        )
        if running:
            await self._worker.async_run(partial(store_file.checkpoint, self._worker.store))

    @callback
    def async_start(self) -> None:
        """Start the timers. Call it once the entities exist, so that they miss no announcement."""
        self._timers.async_start()

    async def async_shutdown(self) -> None:
        """Interrupt the work, store what was heard, and close the store."""
        if self._worker.stopping:
            return
        self._worker.stopping = True
        self._timers.async_stop()
        await super().async_shutdown()
        try:
            await self._writer.async_try_to_store()
        finally:
            self._listener.async_stop()
            await self._worker.async_close()

    async def _async_setup(self) -> None:
        await self._listener.async_start()
        await self._async_read_stored_state()
        checked_until = self._writer.checked_until
        if checked_until is None or checked_until < self._began_at - MAX_ANNOUNCE_DELAY_SECONDS:
            self._outbox.silent_until = now()

    async def _async_update_data(self) -> Snapshot:
        moment = await self._writer.async_try_to_store()
        return await self._worker.async_run(partial(self._snapshot, moment))

    async def _async_read_stored_state(self) -> None:
        """Tell the listener which entities the store has, and the writer how far it is checked."""
        stored, progress = await self._worker.async_run(
            lambda: (list(self._engine.store.entities.values()), self._engine.progress)
        )
        self._listener.async_unfollow_absent(stored)
        self._writer.checked_until = progress.checked_until if progress else None

    @callback
    def _async_watched_changed(self, entity_id: str) -> None:
        """Check soon, if this entity's change can change the state of a watch."""
        for watch in self.settings.watches:
            state = self.data.watches.get(watch.id, {}).get("state") if self.data else None
            # A routine that is done stays so until a timer says otherwise, unless it is of the kind
            # whose wait an event starts.
            can_change = state != "done" or watch.kind is WatchKind.FOLLOWS
            if can_change and entity_id in entities_of(watch):
                self._timers.async_check_soon(entity_id)

    @callback
    def _async_buffers_full(self) -> None:
        store = self._writer.async_try_to_store()
        self.config_entry.async_create_background_task(self.hass, store, f"{DOMAIN} write")

    @callback
    def _async_request_check(self) -> None:
        """Start a check in the background, unless one is already waiting for its turn."""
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
        """Store, import, run what is due and publish. Return the moment that was reached."""
        health, outbox = self.health, self._outbox
        try:
            moment = await self._writer.async_store()
            await self._importer.async_import(
                lambda share: self._async_show_import_progress(share / 2)
            )
            if health.importing:
                moment = await self._writer.async_store()
            # The clock may have been set back.
            outbox.silent_until = min(outbox.silent_until, moment)
            if even_if_starting or not health.starting:
                await self._async_advance(moment)
            # Just after a start, sensors have yet to report. Catch up only on the unannounced past.
            elif outbox.silent_until > (self._writer.checked_until or 0):
                await self._async_advance(outbox.silent_until)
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
            if self._outbox.silent_until - reached > DAY:
                self._async_show_import_progress(0.5 + (reached - begun) / (until - begun) / 2)

    def _step(self, steps: Iterator[tuple[float, list[Observation]]]) -> float | None:
        """Run one cycle or check, and return the moment that it reached, or None at the end."""
        reached, found = next(steps, (None, []))
        if reached is not None:
            recent = (row for row in found if row.detected_at > self._outbox.silent_until)
            self._outbox.add(self._engine.scene(reached), recent)
        return reached

    @callback
    def _async_show_import_progress(self, share: float) -> None:
        """Show the share that is done. Reading the recorder is one half, the cycles the other."""
        # In tenths, because each change of the status is a row in the recorder.
        if (percent := int(share * 10) * 10) != self.health.import_percent:
            self.health.import_percent = percent
            self.async_update_listeners()

    async def _async_publish(self, moment: float) -> None:
        """Update the entities, announce what is new, and set the next timer.

        Entities come first, so that an automation that is triggered finds them up to date.
        """
        try:
            snapshot = await self._worker.async_run(partial(self._snapshot, moment))
            self.async_set_updated_data(snapshot)
        finally:
            self._outbox.async_announce(self.hass)
        if self.settings.enabled and not self.health.starting and not self._worker.stopping:
            due = snapshot.next_watch_due, self.health.next_cycle_at
            self._timers.async_check_at(*(at for at in due if at is not None and at > moment))

    def _snapshot(self, moment: float) -> Snapshot:
        progress = self._engine.progress
        self._writer.checked_until = progress.checked_until if progress else None
        if self.settings.enabled:
            self.health.next_cycle_at = self._engine.next_cycle_at(moment)
        if self.health.starting:  # Or a watch would show as late before its sensor is back.
            moment = min(moment, max(self._began_at, self._writer.checked_until or 0))
        with self.health.timer("snapshot"):
            return take_snapshot(self._engine.scene(moment), progress)
