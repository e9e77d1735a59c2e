"""The one way into the store, for live listening, the recorder's history and files alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from .extract.extractor import Extract, Extractor
from .extract.numbers import NumberExtractor
from .extract.power import PowerExtractor
from .extract.runs import DROPOUT_SECONDS
from .extract.slots import summarise
from .extract.taxonomy import ENUM, MONITOR, MONITORS, NUMBER, POWER, UPTIME, source_for, source_of
from .extract.units import conversion
from .extract.vocabulary import vocabulary_of
from .model.appliances import Appliance, UnsentFinish
from .model.arrays import Floats, Ints
from .model.clock import DAY
from .model.entities import Entity, Level, Rows
from .model.settings import Settings
from .model.spans import NEVER, Spans
from .store import Store
from .store.appliances import choice_of

NO_ROWS = Rows(np.empty(0), ())


@dataclass(frozen=True, slots=True)
class Recording:
    """A stretch of some entities' history, as read from files."""

    time_zone: str
    entities: dict[str, Entity]
    rows: dict[str, Rows]
    """By entity id, as `entities` is."""
    gaps: Spans = NEVER
    level: Level = Level.IMPORTED
    notes: list[str] = field(default_factory=list)
    """What was guessed or passed over in reading it, for the user to see."""

    @property
    def last_row_at(self) -> float:
        """The time of the latest row of any entity."""
        return max(float(rows.times[-1]) for rows in self.rows.values())


def register(store: Store, described: Entity) -> Entity | None:
    """Add or update an entity. Returns None for one that the taxonomy has no row for."""
    source = source_for(described.domain, described.device_class)
    if source is None:
        return None
    if source in MONITORS and described.entity_id != UPTIME:
        # All monitors together count as one more entity, whose state is the worst of theirs.
        store.entities.register(Entity(UPTIME, "monitored services"))
    before = store.entities.same_as(described)
    entity = store.entities.register(described)
    if before and before.key == entity.key and not have_like_words(before, entity):
        return _reclassify(store, before, entity)
    return entity


def have_like_words(one: Entity, other: Entity) -> bool:
    """Whether two entities have the same words, leaving aside their own."""
    a, b = (source_of(replace(e, options=()) if e.options else e) for e in (one, other))
    return a is b or (a.words == b.words and ENUM not in (a, b))


def _reclassify(store: Store, earlier: Entity, entity: Entity) -> Entity:
    """After a change of device class, reword an entity's stored events to suit the new one.

    Where the words do not correspond, its earlier events are no longer used.
    """
    before, after = source_of(earlier), source_of(entity)
    words = {word: after.states[s] for s, word in before.states.items() if s in after.states}
    if before.otherwise and after.otherwise:
        words[before.otherwise] = after.otherwise
    correspond = before.states.keys() == after.states.keys() and (before.lasts or not after.lasts)
    if words and (correspond or (before is MONITOR and after.formerly)):
        old, new = vocabulary_of(earlier).code, vocabulary_of(entity).code
        store.timeline.reword(entity.key, {old(a): new(b) for a, b in words.items()})
        return entity
    since = store.timeline.last_seen(entity.key, np.inf) or 0.0
    return store.entities.put(replace(entity, events_since=since))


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


def take_recording(
    store: Store,
    settings: Settings,
    recording: Recording,
    until: float,
    allow_stop: Callable[[], None] = lambda: None,
) -> int:
    """Store a recording up to `until`, and return how many events were new.

    An entity that the store knows keeps its description, and its readings their unit.
    """
    intake = Intake(store, settings, recording.level)
    added = 0
    for entity_id in sorted(recording.rows):
        allow_stop()
        if found := entity_and_rows(store, recording, entity_id, until):
            entity, rows = found
            added += intake.feed(entity.key, rows, until)
    return added


def entity_and_rows(
    store: Store, recording: Recording, entity_id: str, until: float
) -> tuple[Entity, Rows] | None:
    """The stored entity, registered if it is new, and the rows to feed it, if it has any."""
    rows = with_gaps(recording.rows[entity_id], recording.gaps, until)
    if not len(rows.times):
        return None
    described = recording.entities[entity_id]
    if (entity := store.entities.find(entity_id) or register(store, described)) is None:
        return None
    if conversion(described.unit, entity.unit):
        rows = replace(rows, unit=described.unit)
    return entity, rows


def with_gaps(rows: Rows, gaps: Spans, until: float) -> Rows:
    """Return the rows up to `until`, unavailable during each gap and restored at its end."""
    count = int(rows.times.searchsorted(until, "right"))
    if not count:
        return NO_ROWS
    if count == len(rows.times) and not gaps.clip(rows.times[0], until):
        return rows
    times, picks = place_gaps(rows.times[:count], gaps, until)
    chosen = picks.tolist()
    return Rows(
        times,
        [rows.states[i] if i >= 0 else "unavailable" for i in chosen],
        rows.attributes and [rows.attributes[i] for i in chosen],
        rows.origins and [rows.origins[i] for i in chosen],
        rows.unit,
    )


def place_gaps(
    times: Floats, gaps: Spans, until: float = np.inf, *, stops: Sequence[float] = ()
) -> tuple[Floats, Ints]:
    """Merge time that was not observed into the times of an entity's rows.

    Returns the new times, and for each the index of its row, or -1 for "unavailable". Rows inside a
    gap are dropped, and the state by then is repeated at its end. A stop is a gap with no known
    end, which lasts until the next row.
    """
    gaps = gaps.clip(times[0], until) if len(times) else NEVER
    inside = gaps.starts.searchsorted(times, "left") > gaps.ends.searchsorted(times, "left")
    lost, restored = np.append(gaps.starts, stops), gaps.ends[gaps.ends < until]
    picks = np.concatenate(
        [np.flatnonzero(~inside), np.full(len(lost), -1), times.searchsorted(restored, "right") - 1]
    )
    times = np.concatenate([times[~inside], lost, restored])
    order = np.argsort(times, kind="stable")
    return times[order], picks[order]
