"""Stores what one feed of state changes holds, and nothing twice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..extract.extractor import Extract, Extractor
from ..extract.numbers import NumberExtractor
from ..extract.slots import summarise
from ..extract.taxonomy import NUMBER, POWER, source_of
from ..extract.units import conversion
from ..model.entities import Entity, Level, Rows
from ..model.settings import Settings
from ..model.spans import Spans
from ..store import Store
from .appliances import StoredAppliance

NO_ROWS = Rows(np.empty(0), ())


class Intake:
    """One continuous feed of state changes. Use it inside a transaction of the store.

    Imported rows fill only time that is not yet observed, so nothing is stored twice. After a
    failed transaction, start a new feed.
    """

    def __init__(
        self, store: Store, settings: Settings, level: Level, *, fills_gap: bool = False
    ) -> None:
        """A feed that `fills_gap` ends where another, which is heard live, has begun."""
        self._fills_gap = fills_gap
        self._store = store
        self._settings = settings
        self._level = level
        self._extractors: dict[int, Extractor | NumberExtractor] = {}

    def feed(self, key: int, rows: Rows, until: float) -> int:
        """Take an entity's next rows, and return how many events were new.

        With no rows this is a heartbeat: the last state is known to hold `until` then.
        """
        entity = self._store.entities[key]
        if len(rows.times) and rows.times[0] < (entity.first_row_at or np.inf):
            entity = self._store.entities.put(replace(entity, first_row_at=float(rows.times[0])))
        if rows.unit and len(rows.times) and conversion(rows.unit, entity.unit) is None:
            # Readings in the old unit cannot be compared with those to come.
            since = float(rows.times[0]) if entity.unit else 0.0
            entity = self._store.entities.put(replace(entity, unit=rows.unit, readings_since=since))
        extractor = self._extractors.get(key)
        if extractor is None or source_of(extractor.entity) is not source_of(entity):
            if not len(rows.times):
                return 0
            extractor = self._extractors[key] = self._new_extractor(entity, float(rows.times[0]))
        extractor.entity = entity
        self._store.details.add(key, rows.details)
        extract = extractor.feed(rows, until)
        known_at = extractor.known_at if isinstance(extractor, StoredAppliance) else ()
        return self._store_new(entity, extract, known_at)

    def heartbeat(self, keys: Iterable[int], until: float) -> None:
        """Note that these entities' last states still held at a moment."""
        for key in keys:
            self.feed(key, NO_ROWS, until)

    def finishes_due(self) -> dict[int, float]:
        """By key, when each appliance that has paused will be known to have finished."""
        return {
            key: due
            for key, extractor in self._extractors.items()
            if isinstance(extractor, StoredAppliance)
            if (due := extractor.appliance.runs.finish_due)
        }

    def _new_extractor(self, entity: Entity, at: float) -> Extractor | NumberExtractor:
        if source_of(entity) is POWER:
            return StoredAppliance(self._store, entity, at, self._level, self._fills_gap)
        if source_of(entity) is NUMBER:
            return NumberExtractor(entity)
        timeline, key = self._store.timeline, entity.key
        last_word = None if timeline.last_seen(key, at) is None else timeline.last_word(key, at)
        return Extractor(entity, self._settings.battery_low_percent, last_word)

    def _store_new(self, entity: Entity, extract: Extract, known_at: Sequence[float]) -> int:
        """Store what is not yet stored, and return how many events that was."""
        timeline, key = self._store.timeline, entity.key
        if extract.flooded_at is not None:
            self._store.entities.put(replace(entity, flooded_at=extract.flooded_at))
        for at, word in extract.retracted:
            timeline.delete_events(key, at, at, word)
        for at, word in extract.restated:
            timeline.restate(key, at, word)
        events, stretches = extract.events, extract.seen
        if stretches and (extract.reading_times or self._level is not Level.LIVE):
            seen = Spans.of(stretch[:2] for stretch in stretches)
            stored = timeline.seen(key, seen.starts[0], seen.ends[-1])
            known = Spans.of(stretch[:2] for stretch, _ in stored)
            # Half a millisecond either way is the rounding of stored times.
            known = Spans.merged(known.starts - 0.0005, known.ends + 0.0005)
            readings = np.array(extract.reading_times), np.array(extract.reading_values)
            if (slots := summarise(*readings, seen - known)) is not None:
                self._store.readings.add(key, slots)
            if known and self._level is not Level.LIVE:
                # An appliance's event is known only once its draw has settled, so that is the
                # moment which tells whether it is already stored.
                old = known.contains(np.array(known_at or [at for at, _, _ in events]))
                events = [event for event, skip in zip(events, old, strict=True) if not skip]
                stretches = [s for s in stretches if Spans.of([s[:2]]) - known]
        if self._level is Level.LIVE:
            timeline.add_live_seen(key, stretches)
            return timeline.add_live_events(key, events) if events else 0
        timeline.add_seen(key, stretches, self._level)
        return timeline.add_events(key, events) if events else 0
