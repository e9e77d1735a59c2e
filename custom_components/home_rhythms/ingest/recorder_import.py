"""Fills the time in which nobody was listening from the recorder."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, async_migration_in_progress
from sqlalchemy.exc import SQLAlchemyError

from ..const import LOGGER
from ..engine.intake import Intake
from ..engine.model.clock import DAY, HOUR, MINUTE
from ..engine.model.entities import Level
from ..engine.pipeline import Engine
from ..engine.store.forgotten import forgotten_until
from ..runtime.health import Health, ImportSkipped
from ..runtime.system_clock import now
from ..runtime.worker import Worker
from .pending_imports import ImportRange, PendingImport, RowsRead
from .state_rows import TICK_SECONDS, feed_columns

if TYPE_CHECKING:
    from homeassistant.components.recorder.core import Recorder

    from .recorder_reader import RecorderReader

# The database's own faults, and then what a change inside Home Assistant's recorder would raise.
_RECORDER_ERRORS = (
    *(SQLAlchemyError, TimeoutError, RuntimeError, ValueError),
    *(ImportError, AttributeError, TypeError),
)

# Checks wait for the import, so a recorder whose database is away must not be waited for long.
COMMIT_WAIT_SECONDS = 1 * MINUTE
# Each failed try can hold up a check for as long as the wait above.
RETRY_SECONDS = 1 * HOUR
# A day is read at a time, or less in a home so busy that a day's rows would crowd the memory.
ROWS_PER_READ = 30_000
SHORTEST_READ_SECONDS = 1.0 * HOUR
# One quiet hour says little about the next, so the length of a read grows by steps.
MAX_READ_GROWTH = 4
# A gap this short counts as heard live. Otherwise the seconds of each restart would lower the
# evidence level of weeks of listening.
STILL_LIVE_SECONDS = 1 * HOUR


def _new_reader(recorder: Recorder, wanted: list[ImportRange]) -> RecorderReader:
    # Imported here, so that a change in the recorder's tables stops the import and nothing else.
    from .recorder_reader import RecorderReader

    return RecorderReader(recorder, wanted)


class RecorderImporter:
    """Works through the pending imports. What it cannot read now stays pending."""

    def __init__(self, hass: HomeAssistant, worker: Worker, engine: Engine, health: Health) -> None:
        self._hass = hass
        self._worker = worker
        self._engine = engine
        self._health = health
        self._failed_at = -math.inf
        self._not_recorded: set[int] = set()

    async def async_import(self, on_progress: Callable[[float], None]) -> None:
        """Import all that is pending. If that is more than a day, report the share that is done."""
        if 0 <= now() - self._failed_at < RETRY_SECONDS:
            return
        if not (pending := await self._worker.async_run(self._pending_ranges)):
            return
        if async_migration_in_progress(self._hass):
            self._health.import_skipped = ImportSkipped.RECORDER_MIGRATING
            return
        if (recorder := self._hass.data.get(DATA_INSTANCE)) is None:
            self._health.import_skipped = ImportSkipped.NO_RECORDER
        else:
            try:
                await self._async_read(recorder, self._recorded(recorder, pending), on_progress)
            except _RECORDER_ERRORS as error:
                if self._health.import_skipped is not ImportSkipped.RECORDER_FAILED:
                    LOGGER.warning("The recorder's history cannot be read for now: %r", error)
                self._health.import_skipped, self._failed_at = ImportSkipped.RECORDER_FAILED, now()
                return
            self._health.import_skipped = None
        await self._worker.async_run(partial(self._mark_done, pending))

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
        async with asyncio.timeout(COMMIT_WAIT_SECONDS):
            await recorder.async_block_till_done()
        reader = await self._hass.async_add_import_executor_job(_new_reader, recorder, wanted)
        first, last = await recorder.async_add_executor_job(reader.prepare)
        store, settings = self._engine.store, self._engine.settings
        intakes = {level: Intake(store, settings, level) for level in (Level.IMPORTED, Level.LIVE)}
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

    def _pending_ranges(self) -> list[ImportRange]:
        store = self._engine.store
        return [
            ImportRange(entity, max(row.start, forgotten_until(store, entity.entity_id)), row.end)
            for row in store.shelf(PendingImport).values()
            if (entity := store.entities.get(row.entities[0]))
        ]

    def _store(self, intakes: dict[Level, Intake], found: RowsRead, end: float) -> None:
        self._engine.past_changed()
        with self._health.timer("import"), self._engine.store.transaction():
            for wanted, runs in found:
                self._worker.pace()
                brief = wanted.end - wanted.start <= STILL_LIVE_SECONDS
                intake = intakes[Level.LIVE if brief else Level.IMPORTED]
                # Stop just short of the next read, or an event at its very start would fall into
                # observed time, and be skipped as already stored.
                until = wanted.end if wanted.end <= end else end - 2 * TICK_SECONDS
                feed_columns(intake, wanted.entity.key, runs, until)

    def _mark_done(self, done: list[ImportRange]) -> None:
        with self._engine.store.transaction():
            shelf = self._engine.store.shelf(PendingImport)
            for wanted in done:
                # It may have grown while it was being read.
                if (row := shelf.get(name := str(wanted.entity.key))) and row.end == wanted.end:
                    del shelf[name]
