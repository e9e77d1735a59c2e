"""Fills the time in which nobody was listening from the recorder."""

import math
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, async_migration_in_progress

from ..configuration.watch_schema import watched_entities
from ..const import LOGGER
from ..engine.intake import Intake
from ..engine.model.clock import DAY, HOUR
from ..engine.model.entities import Level, Rows
from ..engine.model.errors import InterruptedWork
from ..engine.pipeline import Engine
from ..engine.store.retention import kept_since
from ..engine.upkeep.relearn import relearn
from ..runtime.health import Health, ImportSkipped
from ..runtime.system_clock import now
from ..runtime.worker import Worker
from .origins import KnownMachines, async_known_machines
from .pending_imports import ImportRange, PendingImport, RowsRead, pending_ranges, reopen_deadlines
from .recorder_backlog import RecorderBacklog
from .state_rows import TICK_SECONDS, feed_columns
from .statistics import RECORDER_ERRORS
from .statistics_import import add_pending_seed, async_seed

if TYPE_CHECKING:
    from homeassistant.components.recorder.core import Recorder

    from .recorder_reader import RecorderReader

# A database that is away can take long to say so, and checks wait for each try.
RETRY_SECONDS = 1 * HOUR
# A day is read at a time, or less in a home so busy that a day's rows would crowd the memory.
ROWS_PER_READ = 30_000
SHORTEST_READ_SECONDS = 1.0 * HOUR
# One quiet hour says little about the next, so the length of a read grows by steps.
MAX_READ_GROWTH = 4
# A gap this short counts as heard live. Otherwise the seconds of each restart would lower the
# evidence level of weeks of listening.
STILL_LIVE_SECONDS = 1 * HOUR


def _new_reader(
    recorder: Recorder, wanted: list[ImportRange], known: KnownMachines
) -> RecorderReader:
    # Imported here, so that a change in the recorder's tables stops the import and nothing else.
    from .recorder_reader import RecorderReader

    return RecorderReader(recorder, wanted, known)


class RecorderImporter:
    """Works through the pending imports. What it cannot read now stays pending.

    It never waits for a backlogged recorder, but calls `on_ready` once the backlog has cleared.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        worker: Worker,
        engine: Engine,
        health: Health,
        on_ready: Callable[[], None],
        program_users: Collection[str],
    ) -> None:
        self._program_users = program_users
        self._hass = hass
        self._worker = worker
        self._engine = engine
        self._health = health
        self._failed_at = self._seeding_failed_at = -math.inf
        self._not_recorded: set[int] = set()
        self.backlog = RecorderBacklog(on_ready)

    async def async_import(
        self, on_progress: Callable[[float], None], on_watched: Callable[[], Awaitable[None]]
    ) -> None:
        """Import all that is pending. If that is more than a day, report the share that is done.

        Entities that a watch needs come first, and then `on_watched` is called.
        """
        watched = watched_entities(self._engine.settings)
        # More may become pending while the recorder is read, or a `forget` may cut a range short.
        while not 0 <= now() - self._failed_at < RETRY_SECONDS:
            pending = await self._worker.async_run(lambda: pending_ranges(self._engine.store))
            first = [row for row in pending if row.entity.entity_id in watched]
            report = (lambda _: on_progress(0)) if first else on_progress
            if not pending:
                await self._async_try_seeding()
                return
            if not await self._async_try(first or pending, report):
                return
            await self._worker.async_run(partial(self._mark_done, first or pending))
            if first:
                await on_watched()

    async def _async_try(
        self, pending: list[ImportRange], on_progress: Callable[[float], None]
    ) -> bool:
        """Import these ranges, and return whether the recorder has no more to say about them."""
        if async_migration_in_progress(self._hass):
            self._health.import_skipped = ImportSkipped.RECORDER_MIGRATING
            return False
        if (recorder := self._hass.data.get(DATA_INSTANCE)) is None:
            self._health.import_skipped = ImportSkipped.NO_RECORDER
            return True
        try:
            if not await self.backlog.async_is_written(recorder, max(row.end for row in pending)):
                if not self.backlog.is_worth_waiting_for:
                    self._health.import_skipped = ImportSkipped.RECORDER_FAILED
                return False
            await self._async_read(recorder, self._recorded(recorder, pending), on_progress)
        except RECORDER_ERRORS as error:
            if self._health.import_skipped is not ImportSkipped.RECORDER_FAILED:
                LOGGER.warning("The recorder's history cannot be read for now: %r", error)
            self._health.import_skipped, self._failed_at = ImportSkipped.RECORDER_FAILED, now()
            return False
        self._health.import_skipped = None
        return True

    async def _async_try_seeding(self) -> None:
        """Read the long-term statistics. Without them, a baseline only takes longer."""
        recorder, health = self._hass.data.get(DATA_INSTANCE), self._health
        if recorder is None or 0 <= now() - self._seeding_failed_at < RETRY_SECONDS:
            return
        try:
            await async_seed(recorder, self._worker, self._engine)
        except (*RECORDER_ERRORS, KeyError) as error:
            if health.statistics_skipped is None:
                LOGGER.warning("The recorder's long-term statistics cannot be read: %r", error)
            health.statistics_skipped, self._seeding_failed_at = (
                ImportSkipped.RECORDER_FAILED,
                now(),
            )
        else:
            health.statistics_skipped = None

    def _recorded(self, recorder: Recorder, pending: list[ImportRange]) -> list[ImportRange]:
        """Drop the entities that the recorder leaves out, whose last state would seem to last."""
        if (is_recorded := recorder.entity_filter) is not None:
            left_out = (row.entity for row in pending if not is_recorded(row.entity.entity_id))
            self._not_recorded.update(entity.key for entity in left_out)
            self._health.not_recorded = len(self._not_recorded)
        return [r for r in pending if r.entity.followed and r.entity.key not in self._not_recorded]

    async def _async_read(
        self, recorder: Recorder, wanted: list[ImportRange], on_progress: Callable[[float], None]
    ) -> None:
        known = await async_known_machines(self._hass, self._program_users)
        reader = await self._hass.async_add_import_executor_job(
            _new_reader, recorder, wanted, known
        )
        first, last = await recorder.async_add_executor_job(reader.prepare)
        store, settings = self._engine.store, self._engine.settings
        intakes = {
            level: Intake(store, settings, level, fills_gap=True)
            for level in (Level.IMPORTED, Level.LIVE)
        }
        start, seconds = first, SHORTEST_READ_SECONDS
        while start < last:
            if last - first > DAY:
                on_progress((start - first) / (last - first))
            end = start + seconds
            found = await recorder.async_add_executor_job(reader.read, start, end)
            await self._worker.async_run(partial(self._store, intakes, found, end))
            count = sum(len(run.times) for _, runs in found for run in runs)
            growth = min(ROWS_PER_READ / (count + 1), MAX_READ_GROWTH)
            start, seconds = end, min(max(seconds * growth, SHORTEST_READ_SECONDS), DAY)

    def _still_pending(self) -> set[tuple[int, float, float]]:
        return {row.extent for row in pending_ranges(self._engine.store)}

    def _store(self, intakes: dict[Level, Intake], found: RowsRead, end: float) -> None:
        """Store one read. It is committed early whenever an urgent job is waiting."""
        pending, store = self._still_pending(), self._engine.store
        left = deque(row for row in found if row[0].extent in pending)
        with self._health.timer("import"):
            while left:
                if self._worker.should_stop():
                    raise InterruptedWork
                self._engine.past_changed()
                with store.transaction(), self._relearning_if_older():
                    self._feed(intakes, *left.popleft(), end)
                    while left and not self._worker.has_urgent_jobs:
                        self._feed(intakes, *left.popleft(), end)

    def _feed(
        self, intakes: dict[Level, Intake], wanted: ImportRange, runs: list[Rows], end: float
    ) -> None:
        self._worker.pace()
        brief = wanted.end - wanted.start <= STILL_LIVE_SECONDS
        intake = intakes[Level.LIVE if brief else Level.IMPORTED]
        # Stop just short of the next read, or an event at its very start would fall into observed
        # time, and be skipped as already stored.
        until = wanted.end if wanted.end <= end else end - 2 * TICK_SECONDS
        feed_columns(intake, wanted.entity.key, runs, until)

    @contextmanager
    def _relearning_if_older(self) -> Iterator[None]:
        """If the cycles went ahead without the recorder's first days, send them back to those."""
        store = self._engine.store
        can_relearn = self._engine.progress is not None and math.isinf(kept_since(store))
        before = store.timeline.extent() if can_relearn else None
        yield
        if before and (after := store.timeline.extent()) and after[0] < before[0] - DAY:
            reopen_deadlines(self._engine, now())
            relearn(store)

    def _mark_done(self, done: list[ImportRange]) -> None:
        store = self._engine.store
        with store.transaction():
            reopen_deadlines(self._engine, now())
            pending = self._still_pending()
            for row in (row for row in done if row.extent in pending):
                del store.shelf(PendingImport)[str(row.entity.key)]
                if row.entity.followed and row.entity.key not in self._not_recorded:
                    add_pending_seed(store, row)
