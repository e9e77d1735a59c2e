"""Writes what the listener heard to the store, and keeps it for as long as that fails."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from ..engine.intake import Intake, register
from ..engine.model.entities import Level
from ..engine.pipeline import Engine
from .listener import Batch, Track
from .pending_imports import note_unheard
from .state_rows import TICK_SECONDS, Row, as_columns, feed_columns


class Feed:
    """The event loop appends to `waiting`; everything else runs in the executor."""

    def __init__(self, engine: Engine) -> None:
        self.waiting: deque[Batch] = deque()
        self._engine = engine
        self._store = engine.store
        self._intake: Intake | None = None
        self._last_rows: dict[str, Row] = {}
        self._until = 0.0

    def write(self) -> None:
        """Store each waiting batch whole, or leave it waiting."""
        while self.waiting:
            batch = self.waiting[0]
            # An intake that a failure has left ahead of the store must not be used again.
            intake, self._intake = self._intake, None
            with self._store.transaction():
                intake, last_rows = self._write(batch, intake)
            self._intake, self._until = intake, batch.until
            self._last_rows.update(last_rows)
            self.waiting.popleft()

    def start_anew(self) -> None:
        """Carry on from the last states alone, after the store was changed from elsewhere."""
        self._intake = None

    def _write(self, batch: Batch, intake: Intake | None) -> tuple[Intake, dict[str, Row]]:
        holes = self._leaps(batch)
        resuming = intake is None or batch.jump_seconds != 0
        if intake is None or batch.after_loss:
            intake = Intake(self._store, self._engine.settings, Level.LIVE)

        def feed(track: Track, until: float) -> int:
            key, rows = self._register(track), track.rows
            if resuming and track.began_at is None:
                rows = [self._last_rows[track.entity.entity_id]._replace(at=self._until), *rows]
            if batch.jump_seconds < 0:
                rows = _with_restarts(rows, until)
            feed_columns(intake, key, as_columns(_with_holes(rows, holes)), until)
            return key

        for track in batch.ended:
            feed(track, track.rows[-1].at)
        followed = {feed(track, batch.until) for track in batch.tracks}
        entities = self._store.entities
        for entity in filter(None, map(entities.find, batch.released)):
            if entity.key not in followed:
                entities.put(replace(entity, followed=False))
        return intake, {
            track.entity.entity_id: track.rows[-1] for track in batch.tracks if track.rows
        }

    def _register(self, track: Track) -> int:
        namesake = self._store.entities.find(track.entity.entity_id)
        entity = register(self._store, track.entity)
        assert entity is not None  # Only entities of the taxonomy's domains are chosen.
        if track.began_at is not None:
            note_unheard(self._engine, entity, namesake, track.began_at)
        return entity.key

    def _leaps(self, batch: Batch) -> list[tuple[float, float]]:
        """The silences that are long enough to hold the clock's leap, which nobody observed."""
        if batch.jump_seconds <= 0:
            return []
        times = sorted(row.at for track in (*batch.ended, *batch.tracks) for row in track.rows)
        return [
            (before + TICK_SECONDS, after - TICK_SECONDS)
            for before, after in pairwise([self._until, *times, batch.until])
            if after - before >= batch.jump_seconds - 1
        ]


def _with_restarts(rows: list[Row], until: float) -> list[Row]:
    """Repeat the state wherever time runs backwards, so that the next change is still an event."""
    result = []
    for row, next_at in zip(rows, [*(row.at for row in rows[1:]), until], strict=True):
        result.append(row)
        if next_at < row.at:
            result.append(row._replace(at=next_at - TICK_SECONDS))
    return result


def _with_holes(rows: list[Row], holes: list[tuple[float, float]]) -> list[Row]:
    """Make the entity unavailable during each hole, and restore its state at the end."""
    for start, end in holes:
        if before := [row for row in rows if row.at < start]:
            after = rows[len(before) :]
            rows = [*before, Row(start), before[-1]._replace(at=end), *after]
    return rows
