"""Runs the engine as time passes, and gives entities, actions and the panel access to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.update_coordinator import DataUpdateCoordinator
from homeassistant.util import dt as dt_util

from .configuration.settings import selection_of, settings_of
from .configuration.watch_schema import entities_of
from .const import DOMAIN, LOGGER
from .engine.model.clock import DAY, Clock
from .engine.model.findings import Json
from .engine.outbox import AlertChange
from .engine.pipeline import Engine
from .engine.report.observations import observation_json
from .engine.report.snapshot import Snapshot, take_snapshot
from .engine.scene import Scene
from .engine.store import Store
from .engine.text import Style
from .errors import RequestRefused, StoreUnavailable
from .ingest.energy_sources import async_load_energy_settings
from .ingest.listener import Listener
from .ingest.pending_imports import reopen_deadlines
from .ingest.recorder_import import RecorderImporter
from .ingest.writer import StateWriter
from .language import home_language
from .runtime import store_file
from .runtime.announcer import Announcer
from .runtime.finished_runs import FinishedRuns
from .runtime.health import Health
from .runtime.kept_suggestions import KeptSuggestions
from .runtime.risings import Risings
from .runtime.shared_task import SharedTask
from .runtime.stepper import Stepper
from .runtime.system_clock import now
from .runtime.timers import Timers
from .runtime.worker import BACKUP_RUNNING, Worker

type RhythmsConfigEntry = ConfigEntry[RhythmsCoordinator]

# Longer than an ordinary check takes. Storing again after each would wear an SD card for nothing.
JUST_STORED_SECONDS = 10


@callback
def get_coordinator(hass: HomeAssistant) -> RhythmsCoordinator:
    """Return the loaded entry's coordinator, or refuse the request with `not_loaded`."""
    entries: list[RhythmsConfigEntry] = hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise RequestRefused("not_loaded")
    return entries[0].runtime_data


class RhythmsCoordinator(DataUpdateCoordinator[Snapshot]):
    """Keeps two tasks going, which both work through the one `Worker`.

    Publishing is urgent: it judges the deadlines, updates the entities with a `Snapshot`, and sends
    the announcements. Catching up can be long: it imports, and runs the checks and cycles.

    Functions that are passed to it run in the worker. Their `RhythmsError` becomes a
    `ServiceValidationError`, with its code as the translation key.
    """

    config_entry: RhythmsConfigEntry

    def __init__(self, hass: HomeAssistant, entry: RhythmsConfigEntry, store: Store) -> None:
        super().__init__(hass, LOGGER, config_entry=entry, name=DOMAIN)
        self.settings = settings_of(entry)
        self.health = health = Health()
        self.clock = Clock(dt_util.get_default_time_zone())
        self.language = home_language(hass)
        self._worker = worker = Worker(hass, entry, store, health)
        self._engine = engine = Engine(
            store,
            self.settings,
            self.clock,
            should_stop=worker.should_stop,
            timer=health.timer,
            announces=True,
        )
        selection = selection_of(entry, self.settings)
        self._listener = Listener(
            hass, selection, self._async_watched_changed, self._async_buffers_full
        )
        self._writer = StateWriter(self._listener, worker, engine, health)
        self._importer = RecorderImporter(
            hass, worker, engine, health, self._async_catch_up_soon, selection.program_users
        )
        self._stepper = Stepper(worker, engine, self._writer.queue)
        self.suggestions = KeptSuggestions(worker, engine, self._writer.queue)
        self._announcer = Announcer(hass, worker, engine.outbox)
        self._runs = FinishedRuns(hass, self._announcer, engine, self._writer.queue)
        self._risings = Risings(hass, self._announcer, engine)
        self._timers = Timers(hass, health, self._async_publish_soon, self._async_catch_up_soon)
        self._publishing = SharedTask(hass, entry, "publishing", self._async_publish)
        self._catching_up = SharedTask(hass, entry, "catching up", self._async_catch_up)
        self._cycle_requested = False
        self._just_stored = False

    async def async_read[T](
        self,
        read: Callable[[Scene], T],
        *,
        style: Style | None = None,
        store_first: bool = True,
        is_long: bool = False,
    ) -> T:
        """Call a function with the home as it is now. `style` is that of its sentences.

        It goes ahead of long work, and deadlines wait for it, so it must be short. Without
        `store_first`, it sees the events up to the last check, but still today's names. One that
        `is_long` waits its turn instead, and must call `allow_stop`.
        """
        described = self._listener.has_new_descriptions
        if store_first or described:
            await self._writer.async_try_to_store()
        if described and not self._listener.has_new_descriptions:
            self._async_publish_soon()  # Or the counts would disagree with what is read.
        style = style or Style(self.language)
        return await self._worker.async_run(
            lambda: read(self._engine.scene(self._present).styled(style)),
            urgent=not is_long,
            language=style.language,
        )

    async def async_edit[T](self, edit: Callable[[Scene], T]) -> T:
        """Make a change in one transaction, and then show and announce what follows from it."""

        def run() -> T:
            with self._engine.editing(self._present) as scene:
                return edit(scene)

        await self._writer.async_store()
        result = await self._worker.async_run(run)
        with suppress(StoreUnavailable):  # The change was made, whatever fails after it.
            await self._publishing.async_run()
        return result

    async def async_rewrite[T](self, rewrite: Callable[[Engine, float], T]) -> T:
        """Call a function that changes stored history, and opens its own transactions.

        Urgent jobs run wherever it allows a stop with nothing uncommitted. What has to be learned
        anew is learned in the background, and is not announced again.
        """

        def run() -> T:
            if self.hass.data.get(BACKUP_RUNNING):
                raise StoreUnavailable("backup_running")
            # Or relearning would take a deadline that could not be judged yet for old news.
            reopen_deadlines(self._engine, self._present)
            try:
                with self._writer.queue.changing_the_past():
                    return rewrite(self._engine, self._present)
            finally:
                self._engine.past_changed()
                self._stepper.reset()
                self.suggestions.drop()

        await self._writer.async_store()
        result = await self._worker.async_run(run)
        with suppress(StoreUnavailable):  # The change was made, whatever fails after it.
            await self._async_unfollow_absent()
            await self._publishing.async_run()
        self._async_catch_up_soon()
        return result

    def give_way(self) -> None:
        """Call it often from long work in the executor, so that urgent jobs are not slowed."""
        self._worker.give_way()

    async def async_catch_up(self) -> None:
        """Import what the recorder has ready, run the checks and cycles that are due, and wait."""
        await self._catching_up.async_run()

    async def async_mine(self) -> None:
        """Catch up, and run a cycle at once."""
        if not self.settings.enabled:
            raise RequestRefused("disabled")
        self._cycle_requested = True
        await self.async_catch_up()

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
        self._announcer.async_start()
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

    @property
    def _present(self) -> float:
        """The moment at which the engine looks at the home. Read it in the worker's job."""
        return self._writer.queue.stored_until

    async def _async_setup(self) -> None:
        await self._worker.async_run(self._writer.queue.resume)
        await async_load_energy_settings(self.hass)
        await self._listener.async_start()
        await self._async_unfollow_absent()

    async def _async_update_data(self) -> Snapshot:
        await self._writer.async_try_to_store()
        return await self._worker.async_run(self._snapshot, urgent=True)

    async def _async_unfollow_absent(self) -> None:
        """Tell the listener which entities the store has."""
        store = self._engine.store
        stored = await self._worker.async_run(lambda: list(store.entities.values()), urgent=True)
        self._listener.async_unfollow_absent(stored)

    @callback
    def _async_watched_changed(self, entity_id: str) -> None:
        """Publish soon, if this entity's change can change the state of a watch."""
        for watch in self.settings.watches:
            state = self.data.watches.get(watch.id, {}).get("state") if self.data else None
            # A routine that is done stays so until a timer says otherwise, unless it is of the kind
            # whose wait an event starts.
            can_change = state != "done" or watch.kind.has_start
            if can_change and entity_id in entities_of(watch):
                self._timers.async_publish_soon(entity_id)

    @callback
    def _async_buffers_full(self) -> None:
        store = self._writer.async_try_to_store()
        self.config_entry.async_create_background_task(self.hass, store, f"{DOMAIN} write")

    @property
    def _is_running(self) -> bool:
        return self.hass.state is CoreState.running and not self._worker.stopping

    @callback
    def _async_publish_soon(self) -> None:
        if self._is_running:
            self._publishing.async_request()

    @callback
    def _async_catch_up_soon(self) -> None:
        # Catching up ends by publishing, but that end may be far off, or never come.
        if self._catching_up.running or not self.last_update_success:
            self._async_publish_soon()
        if self._is_running:
            self._catching_up.async_request()

    async def _async_publish(self) -> None:
        """Judge the deadlines, update the entities, set the next timer and send what is new.

        Entities come first, so that an automation that is triggered finds them up to date.
        """

        def judge() -> tuple[Snapshot, list[Json], list[tuple[AlertChange, Json]]]:
            if not self.health.starting:
                self._engine.check_deadlines(self._present)
            scene, outbox = self._engine.scene(self._present), self._engine.outbox
            pending = [observation_json(scene, row) for row in outbox.pending()]
            snapshot = self._snapshot()
            return snapshot, pending, list(outbox.pending_changes(snapshot.alerts))

        with self._unavailable_on_error():
            just_stored, self._just_stored = self._just_stored, False
            if not just_stored:
                await self._writer.async_store()
            snapshot, pending, changes = await self._worker.async_run(judge, urgent=True)
            finished, finish_due = await self._worker.async_run(self._runs.look, urgent=True)
            got_up = await self._worker.async_run(
                partial(self._risings.is_unsent, snapshot), urgent=True
            )
        self.async_set_updated_data(snapshot)
        if self._sets_timers:
            self._timers.async_publish_at(
                min(filter(None, (snapshot.next_watch_due, finish_due)), default=None)
            )
        await self._announcer.async_send(pending, changes)
        await self._runs.async_send(finished)
        if got_up:
            await self._risings.async_send(snapshot)

    async def _async_catch_up(self) -> None:
        """Store, import, run the checks and cycles that are due or asked for, and publish."""
        mining, self._cycle_requested = self._cycle_requested, False
        with self._unavailable_on_error():
            try:
                await self._writer.async_store()
                await self._importer.async_import(
                    partial(self._async_show_progress, 0), self._publishing.async_run
                )
                if advancing := mining or not self._importer.backlog.is_worth_waiting_for:
                    await self._stepper.async_advance(
                        partial(self._async_show_progress, 50),
                        self._publishing.async_run,
                        # Just after a start, sensors have yet to report.
                        only_silent_past=self.health.starting and not mining,
                    )
                if mining:
                    await self._worker.async_run(lambda: self._engine.mine(self._present))
            finally:
                self.health.import_percent = None
        self._worker.async_written()
        # A run that is under way may have others waiting behind it, who need what was heard since.
        if not self._publishing.running:
            self._just_stored = 0 <= now() - self._present < JUST_STORED_SECONDS
        await self._publishing.async_run()
        if advancing and self._sets_timers:
            self._timers.async_catch_up_at(self.health.next_cycle_at)

    @property
    def _sets_timers(self) -> bool:
        return self.settings.enabled and not self.health.starting and not self._worker.stopping

    @contextmanager
    def _unavailable_on_error(self) -> Iterator[None]:
        """A watched routine must not go on saying "waiting" while nothing is being checked."""
        try:
            yield
        except Exception:
            self.last_update_success = self._worker.stopping
            self.async_update_listeners()
            raise

    @callback
    def _async_show_progress(self, from_percent: int, share: float) -> None:
        """Show the share done of one half of an import: reading the recorder, or the cycles."""
        # In tenths, because each change of the status is a row in the recorder.
        if (percent := from_percent + int(share * 5) * 10) != self.health.import_percent:
            self.health.import_percent = percent
            self.async_update_listeners()

    def _snapshot(self) -> Snapshot:
        moment, progress, before = self._present, self._engine.progress, self.data
        if self.settings.enabled:
            self.health.next_cycle_at = self._engine.next_cycle_at(moment)
        # Time stands still in the start-up, or a watch would be late before its sensor is back.
        if self.health.starting and before:
            moment = min(moment, max(before.at, progress.furthest if progress else 0))
        # Scoring today by the baselines of a day long past would be slow, and mean nothing.
        is_far_behind = progress is None or progress.checked_until < moment - DAY
        places_from = before if self.health.importing and is_far_behind else None
        with self.health.timer("snapshot"):
            snapshot = take_snapshot(self._engine.scene(moment), progress, places_from)
        if self.health.importing and before:  # The cycle of a day long past would look stale.
            return replace(snapshot, last_cycle_at=before.last_cycle_at)
        return snapshot
