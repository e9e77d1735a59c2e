"""Follows one sensor's readings."""

import math

from ..model.entities import Entity, Rows
from .extractor import Extract, Seen, number_in
from .impossible import ImpossibleReadings
from .taxonomy import REST
from .units import conversion


class NumberExtractor:
    """Turns a measuring sensor's states into readings and observed time.

    It gives the same result however the rows are divided into batches.
    """

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self._impossible = ImpossibleReadings()
        self._since: float | None = None
        self._first_word = REST
        self._clock = -math.inf
        self._reading: tuple[float, float] | None = None
        self._out = Extract()

    def feed(self, rows: Rows, until: float) -> Extract:
        """Return what the next rows hold. The last state is known to hold `until` then."""
        self._out = out = Extract()
        if self._reading is not None:
            self._read(*self._reading)
        for at, value in zip(rows.times.tolist(), self._values(rows), strict=True):
            if at < self._clock:  # The clock was set back: what lies between is not known.
                self._stop_observing(self._clock)
            self._take(at, value)
            self._clock = at
        if until < self._clock and self._since is not None and not len(rows.times):
            self._note_seen(self._clock)
            self._start_observing(until)
        self._clock = max(until, self._clock) if len(rows.times) else until
        self._note_seen(self._clock)
        return out

    def _values(self, rows: Rows) -> list[float]:
        """Each row's reading in the stored unit, or NaN. Slots and runs see nothing else."""
        factor, offset = conversion(rows.unit or self.entity.unit, self.entity.unit) or (1.0, 0.0)
        values = [number_in(state) * factor + offset for state in rows.states]
        return self._impossible.blanked(self.entity, values)

    def _take(self, at: float, value: float) -> None:
        if math.isnan(value):
            self._stop_observing(at)
            return
        self._read(at, value)
        if self._since is None:
            self._start_observing(at)

    def _read(self, at: float, value: float) -> None:
        self._reading = at, value
        self._out.reading_times.append(at)
        self._out.reading_values.append(value)

    def _start_observing(self, at: float) -> None:
        self._since = at

    def _stop_observing(self, at: float) -> None:
        self._note_seen(at)
        self._since = None

    def _note_seen(self, until: float) -> None:
        if self._since is not None and until > self._since:
            self._out.seen.append(Seen(self._since, until, self._first_word))
