"""Follows one sensor's readings."""

import math

from ..model.entities import Entity, Rows
from .extractor import Extract, Seen, number_in
from .impossible import ImpossibleReadings
from .runs import RunFinder
from .taxonomy import POWER, REST, source_of
from .units import conversion


class NumberExtractor:
    """Turns a measuring sensor's states into readings, observed time and an appliance's runs.

    It gives the same result however the rows are divided into batches.
    """

    def __init__(self, entity: Entity) -> None:
        self.entity = entity
        self._runs = RunFinder() if source_of(entity) is POWER else None
        self._impossible = ImpossibleReadings()
        self._since: float | None = None
        self._first_word = REST
        self._clock = -math.inf
        self._reading: tuple[float, float] | None = None
        self._out = Extract()

    def feed(self, rows: Rows, until: float) -> Extract:
        """Return what the next rows hold. The last state is known to hold `until` then."""
        self._out = out = Extract()
        if self._runs:
            self._runs.events = out.events
        if self._reading is not None:
            self._read(*self._reading)
        to_watts = (conversion(self.entity.unit, "W") or (1.0, 0.0))[0]
        for at, value in zip(rows.times.tolist(), self._values(rows), strict=True):
            if at < self._clock:  # The clock was set back: what lies between is not known.
                self._stop_observing(self._clock)
            self._clock = at
            if self._runs:
                self._runs.pass_time(at)
            if math.isnan(value):
                self._stop_observing(at)
                continue
            self._read(at, value)
            if self._runs:
                self._runs.take(at, value * to_watts)
            if self._since is None:
                self._start_observing(at)
        if until < self._clock and self._since is not None and not len(rows.times):
            self._note_seen(self._clock)
            self._start_observing(until)
        self._clock = max(until, self._clock) if len(rows.times) else until
        if self._runs:
            self._runs.pass_time(self._clock)
        self._note_seen(self._clock)
        return out

    def _values(self, rows: Rows) -> list[float]:
        """Each row's reading in the stored unit, or NaN. Slots and runs see nothing else."""
        factor, offset = conversion(rows.unit or self.entity.unit, self.entity.unit) or (1.0, 0.0)
        values = [number_in(state) * factor + offset for state in rows.states]
        return self._impossible.blanked(self.entity, values)

    def _read(self, at: float, value: float) -> None:
        self._reading = at, value
        self._out.reading_times.append(at)
        self._out.reading_values.append(value)

    def _start_observing(self, at: float) -> None:
        self._since, self._first_word = at, self._runs.word if self._runs else REST

    def _stop_observing(self, at: float) -> None:
        self._note_seen(at)
        self._since = None
        if self._runs:
            self._runs.lose_sight()

    def _note_seen(self, until: float) -> None:
        if self._since is not None and until > self._since:
            self._out.seen.append(Seen(self._since, until, self._first_word))
