"""Writes batches of state changes to the store, and keeps them for as long as that fails."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from ..engine.intake import Intake, register
from ..engine.model.entities import Level
from ..engine.model.spans import NEVER, Spans
from ..engine.pipeline import Engine
from ..runtime.system_clock import now
from .listener import Batch, EntityBuffer
from .pending_imports import MAX_ANNOUNCE_DELAY_SECONDS, add_pending_import
from .state_rows import TICK_SECONDS, StateRow, as_columns, feed_columns, insert_gaps

# A jump is measured from two clocks that are not read at quite the same moment.
_JUMP_ERROR_SECONDS = 1


class WriteQueue:
    """The event loop appends to `waiting`; everything else runs in the worker."""

    def __init__(self, engine: Engine) -> None:
        self.waiting: deque[Batch] = deque()
        self._engine = engine
        self._store = engine.store
        self._intake: Intake | None = None
        self._last_rows: dict[str, StateRow] = {}
        self._past_is_changing = False
        self.written_until: float | None = None
        """The end of the last batch, or before the first, how far an earlier run had come."""

    @property
    def stored_until(self) -> float:
        """The moment up to which the store is complete: the present, for the engine."""
        return self.written_until or now()

    def finishes_due(self) -> dict[int, float]:
        """By key, when each appliance that has paused will be known to have finished."""
        return self._intake.finishes_due() if self._intake else {}

    def resume(self) -> None:
        """Read from the store how far an earlier run had come."""
        progress = self._engine.progress
        self.written_until = (
            max(progress.furthest if progress else 0, self._engine.outbox.silent_until) or None
        )

    def write(self) -> None:
        """Store each waiting batch in one transaction. After an error, the rest go on waiting."""
        while self.waiting:
            batch = self.waiting[0]
            # After a failed transaction the intake remembers states that were never stored, so it
            # is kept only on success.
            intake, self._intake = self._intake, None
            with self._store.transaction():
                intake, last_rows = self._write(batch, intake)
                self._update_silence(batch)
            self._intake = None if self._past_is_changing else intake
            self.written_until = batch.until
            self._last_rows.update(last_rows)
            self.waiting.popleft()

    @contextmanager
    def changing_the_past(self) -> Iterator[None]:
        """While stored history is changed, remember nothing but each entity's last state."""
        self._intake, self._past_is_changing = None, True
        try:
            yield
        finally:
            self._past_is_changing = False

    def _update_silence(self, batch: Batch) -> None:
        """Keep a first import and a long downtime silent, and never any time still to come."""
        away_seconds = batch.until - (self.written_until or 0)
        clock_set_back = self._engine.outbox.silent_until > batch.until
        if clock_set_back or (batch.after_loss and away_seconds > MAX_ANNOUNCE_DELAY_SECONDS):
            self._engine.stay_silent_until(batch.until)

    def _write(self, batch: Batch, intake: Intake | None) -> tuple[Intake, dict[str, StateRow]]:
        gaps = self._skipped_by_clock(batch)
        resuming = intake is None or batch.jump_seconds != 0
        if intake is None or batch.after_loss:
            intake = Intake(self._store, self._engine.settings, Level.LIVE)

        def feed(buffer: EntityBuffer, until: float) -> int:
            key, rows = self._register(buffer), buffer.rows
            # Without the state before it, the first change would not count as an event.
            if resuming and buffer.began_at is None:
                last = self._last_rows[buffer.entity.entity_id]
                rows = [last._replace(at=self.stored_until), *rows]
            if batch.jump_seconds < 0:
                rows = _repeat_where_time_runs_back(rows, until)
            feed_columns(intake, key, as_columns(insert_gaps(rows, gaps)), until)
            return key

        for buffer in batch.ended:
            feed(buffer, buffer.rows[-1].at)
        followed = {feed(buffer, batch.until) for buffer in batch.buffers}
        entities = self._store.entities
        for entity in filter(None, map(entities.find, batch.unfollowed)):
            if entity.key not in followed:
                entities.put(replace(entity, followed=False))
        return intake, {
            buffer.entity.entity_id: buffer.rows[-1] for buffer in batch.buffers if buffer.rows
        }

    def _register(self, buffer: EntityBuffer) -> int:
        previous = self._store.entities.find(buffer.entity.entity_id)
        entity = register(self._store, buffer.entity)
        assert entity is not None  # Only the taxonomy's domains are selected.
        if buffer.began_at is not None:
            add_pending_import(self._engine, entity, previous, buffer.began_at)
        return entity.key

    def _skipped_by_clock(self, batch: Batch) -> Spans:
        """The time that the clock jumped over, which nobody observed.

        When it jumped is not known, so this is every pause between rows that is long enough.
        """
        if batch.jump_seconds <= 0:
            return NEVER
        times = sorted(row.at for buffer in (*batch.ended, *batch.buffers) for row in buffer.rows)
        return Spans.of(
            (before + TICK_SECONDS, after - TICK_SECONDS)
            for before, after in pairwise([self.written_until or 0, *times, batch.until])
            if after - before >= batch.jump_seconds - _JUMP_ERROR_SECONDS
        )


def _repeat_where_time_runs_back(rows: list[StateRow], until: float) -> list[StateRow]:
    """Repeat the state wherever time runs backwards, so that the next change is still an event."""
    result = []
    for row, next_at in zip(rows, [*(row.at for row in rows[1:]), until], strict=True):
        result.append(row)
        if next_at < row.at:
            result.append(row._replace(at=next_at - TICK_SECONDS))
    return result
