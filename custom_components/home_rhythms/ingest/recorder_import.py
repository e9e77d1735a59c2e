"""Fills the time in which nobody was listening from the recorder."""

import asyncio
import math
from collections.abc import Callable
from functools import partial

from homeassistant.components.recorder.core import Recorder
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
from ..runtime.worker import Worker
from .listener import now
from .pending_imports import Unheard
from .recorder_reader import Found, RecorderReader, Wanted
from .state_rows import TICK_SECONDS, feed_columns

# Checks wait for the import, so a recorder whose database is away must not be waited for long.
COMMIT_WAIT_SECONDS = 1 * MINUTE
RETRY_SECONDS = 1 * HOUR
# A day is read at a time, or less in a home so busy that a day's rows would crowd the memory.
ROWS_PER_READ = 30_000
SHORTEST_READ_SECONDS = 1.0 * HOUR
# Otherwise the seconds of each restart would lower the evidence level of weeks of live listening.
STILL_LIVE_SECONDS = 1 * HOUR


class Importer:
    """Works off the backlog. What it cannot read now stays there."""

    def __init__(self, hass: HomeAssistant, worker: Worker, engine: Engine, health: Health) -> None:
        self._hass = hass
        self._worker = worker
        self._engine = engine
        self._health = health
        self._failed_at = -math.inf
        self._not_recorded: set[int] = set()

    async def async_import(self, on_progress: Callable[[float], None]) -> None:
        """Import all that is waiting. If that is more than a day, report the share that is done."""
        if 0 <= now() - self._failed_at < RETRY_SECONDS:
            return
        if not (backlog := await self._worker.async_run(self._backlog)):
            return
        if async_migration_in_progress(self._hass):
            self._health.import_skipped = ImportSkipped.RECORDER_MIGRATING
            return
        if (recorder := self._hass.data.get(DATA_INSTANCE)) is None:
            self._health.import_skipped = ImportSkipped.NO_RECORDER
        else:
            try:
                await self._async_read(recorder, self._recorded(recorder, backlog), on_progress)
            except (SQLAlchemyError, TimeoutError, RuntimeError, ValueError) as error:
                if self._health.import_skipped is not ImportSkipped.RECORDER_FAILED:
                    LOGGER.warning("The recorder's history cannot be read for now: %r", error)
                self._health.import_skipped, self._failed_at = ImportSkipped.RECORDER_FAILED, now()
                return
            self._health.import_skipped = None
        await self._worker.async_run(partial(self._strike_off, backlog))

    def _recorded(self, recorder: Recorder, backlog: list[Wanted]) -> list[Wanted]:
        """An entity that the recorder leaves out would seem to hold its last state for ever."""
        if (is_recorded := recorder.entity_filter) is not None:
            left_out = (row.entity for row in backlog if not is_recorded(row.entity.entity_id))
            self._not_recorded.update(entity.key for entity in left_out)
            self._health.not_recorded = len(self._not_recorded)
        return [r for r in backlog if r.entity.followed and r.entity.key not in self._not_recorded]

    async def _async_read(
        self, recorder: Recorder, wanted: list[Wanted], on_progress: Callable[[float], None]
    ) -> None:
        async with asyncio.timeout(COMMIT_WAIT_SECONDS):
            await recorder.async_block_till_done()
        reader = RecorderReader(recorder, wanted)
        first, last = await recorder.async_add_executor_job(reader.survey)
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
            growth = min(ROWS_PER_READ / (count + 1), 4)
            start, seconds = end, min(max(seconds * growth, SHORTEST_READ_SECONDS), DAY)

    def _backlog(self) -> list[Wanted]:
        store = self._engine.store
        return [
            Wanted(entity, max(row.start, forgotten_until(store, entity.entity_id)), row.end)
            for row in store.shelf(Unheard).values()
            if (entity := store.entities.get(row.entities[0]))
        ]

    def _store(self, intakes: dict[Level, Intake], found: Found, end: float) -> None:
        self._engine.past_changed()
        with self._health.timer("import"), self._engine.store.transaction():
            for wanted, runs in found:
                self._worker.pace()
                brief = wanted.end - wanted.start <= STILL_LIVE_SECONDS
                intake = intakes[Level.LIVE if brief else Level.IMPORTED]
                # Short of the next read, whose first event would otherwise count as already known.
                until = wanted.end if wanted.end <= end else end - 2 * TICK_SECONDS
                feed_columns(intake, wanted.entity.key, runs, until)

    def _strike_off(self, done: list[Wanted]) -> None:
        with self._engine.store.transaction():
            shelf = self._engine.store.shelf(Unheard)
            for wanted in done:
                # It may have grown while it was being read.
                if (row := shelf.get(name := str(wanted.entity.key))) and row.end == wanted.end:
                    del shelf[name]
