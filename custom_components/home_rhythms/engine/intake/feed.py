"""Stores what one feed of state changes holds, and nothing twice."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from ..extract.extractor import Extract, Extractor
from ..extract.numbers import NumberExtractor
from ..extract.power import PowerExtractor
from ..extract.runs import DROPOUT_SECONDS
from ..extract.slots import summarise
from ..extract.taxonomy import NUMBER, POWER, source_of
from ..extract.units import conversion
from ..model.appliances import Appliance, UnsentFinish
from ..model.clock import DAY
from ..model.entities import Entity, Level, Rows
from ..model.settings import Settings
from ..model.spans import Spans
from ..store import Store
from ..store.appliances import choice_of

NO_ROWS = Rows(np.empty(0), ())


class Intake:
    """One continuous feed of state changes. Use it inside a transaction of the store.

    Imported rows fill only time that is not yet observed, so nothing is stored twice. After a
    failed transaction, start a new feed.
    """

    def __init__(self, store: Store, settings: Settings, level: Level) -> None:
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
        if isinstance(extractor, PowerExtractor):
            return self._feed_power(extractor, rows, until)
        return self._store_new(entity, extractor.feed(rows, until))

    def heartbeat(self, keys: Iterable[int], until: float) -> None:
        """Note that these entities' last states still held at a moment."""
        for key in keys:
            self.feed(key, NO_ROWS, until)

    def finishes_due(self) -> dict[int, float]:
        """By key, when each appliance that has paused will be known to have finished."""
        return {
            key: due
            for key, extractor in self._extractors.items()
            if isinstance(extractor, PowerExtractor)
            if (due := extractor.appliance.runs.finish_due)
        }

    def _feed_power(self, extractor: PowerExtractor, rows: Rows, until: float) -> int:
        """As `feed`, keeping what is learned of the appliance, and noting its finishes as news."""
        store, entity, appliance = self._store, extractor.entity, extractor.appliance
        key, is_live = entity.key, self._level is Level.LIVE
        if len(rows.times):
            stored = store.shelf(Appliance).get(str(key))
            if is_live and stored and stored.learned_at > until + DAY:
                stored = None  # The clock had run ahead. Waiting for it would stop all learning.
            appliance.prepare(stored, choice_of(store, key), entity.is_appliance, rows.times[0])
        before, extract = appliance.record, extractor.feed(rows, until)
        if appliance.record is not before:
            store.shelf(Appliance)[str(key)] = appliance.record
        for at, word, _ in extract.events if is_live else ():
            if word == "finished" and not store.timeline.count(key, word, at, at):
                store.shelf(UnsentFinish)[f"{key} {at:.3f}"] = UnsentFinish((key,), at)
        return self._store_new(entity, extract, extractor.known_at)

    def _new_extractor(self, entity: Entity, at: float) -> Extractor | NumberExtractor:
        if source_of(entity) is POWER:
            power, timeline = PowerExtractor(entity, at), self._store.timeline
            lost_at = timeline.last_seen(entity.key, at) or -np.inf
            is_recent = lost_at - 0.001 <= at <= lost_at + DROPOUT_SECONDS
            if is_recent and timeline.last_word(entity.key, at) == "started":
                power.appliance.runs.resume(lost_at)
            return power
        if source_of(entity) is NUMBER:
            return NumberExtractor(entity)
        last_word = self._store.timeline.last_word(entity.key, at)
        return Extractor(entity, self._settings.battery_low_percent, last_word)

    def _store_new(self, entity: Entity, extract: Extract, known_at: Sequence[float] = ()) -> int:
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
