"""Each entity's past in arrays, read from the store once and shared between moments."""

from dataclasses import dataclass, field

import numpy as np

from ..extract.taxonomy import CODES, MONITORS, REST, UPTIME, source_of
from ..model.arrays import Codes, Floats
from ..model.entities import Level
from ..model.readings import SLOT_SECONDS, Slots
from ..model.spans import Spans
from ..store import Store
from ..store.events import Events


@dataclass(slots=True)
class Observed:
    """When an entity could see between `start` and `end`, and its state whenever that began."""

    start: float
    end: float
    spans: Spans
    by_level: dict[Level, Spans]
    marks: list[tuple[float, str]]


@dataclass(slots=True)
class _Loaded:
    start: float
    end: float
    events: Events
    by_word: dict[str, Events] = field(default_factory=dict)


class Tracks:
    """A cache over the store. What it returns may reach beyond the period that was asked for.

    It reads ahead to `horizon`, so that a run of cycles reads each row once.
    """

    def __init__(self, store: Store, horizon: float = -np.inf) -> None:
        self.store = store
        self._horizon = horizon
        self._events: dict[int, _Loaded] = {}
        self._observed: dict[int, Observed] = {}
        self._slots: dict[int, Slots] = {}
        self._first_seen: dict[int, float | None] = {}

    def first_seen(self, key: int) -> float | None:
        """When an entity was first observed, or None if it never was."""
        if key not in self._first_seen:
            moments = [self.store.timeline.first_seen(part) for part in self._parts(key)]
            self._first_seen[key] = min((at for at in moments if at is not None), default=None)
        return self._first_seen[key]

    def events(self, key: int, word: str | None, start: float, end: float) -> Events:
        """An entity's events with this word, or with any, over at least this period."""
        loaded = self._events.get(key)
        if loaded is None or start < loaded.start or end > loaded.end:
            start, end = self._widen(key, loaded, start, end)
            read = self._uptime_events if self._is_uptime(key) else self.store.timeline.events
            loaded = self._events[key] = _Loaded(start, end, read(key, start, end))
        if word is None:
            return loaded.events
        if word not in loaded.by_word:
            loaded.by_word[word] = loaded.events.of(word)
        return loaded.by_word[word]

    def observed(self, key: int, start: float, end: float) -> Observed:
        """An entity's observed time, over at least this period."""
        loaded = self._observed.get(key)
        if loaded is None or start < loaded.start or end > loaded.end:
            start, end = self._widen(key, loaded, start, end)
            seen = self.store.timeline.seen
            rows = [row for part in self._parts(key) for row in seen(part, start, end)]
            by_level = {
                level: Spans.of(stretch[:2] for stretch, its in rows if its is level)
                for level in {level for _, level in rows}
            }
            marks = [(stretch.start, stretch.word) for stretch, _ in rows]
            loaded = Observed(start, end, Spans.union(by_level.values()), by_level, marks)
            self._observed[key] = loaded
        return loaded

    def slots(self, key: int, first: int, count: int) -> Slots:
        """An entity's readings, over at least these slots."""
        loaded = self._slots.get(key)
        if loaded is None or first < loaded.first or first + count > loaded.first + len(loaded):
            stop = max(first + count, int(max(self._horizon, 0) // SLOT_SECONDS))
            loaded = self._slots[key] = self.store.readings.slots(key, first, stop - first)
        return loaded

    def states(self, key: int, start: float, end: float) -> tuple[Floats, Codes]:
        """The moments at which an entity's state changed, and its word's code from each on.

        The first is `start`, with the word that held then.
        """
        if self._is_uptime(key):
            return self._uptime_states(key, start, end)
        events = self.events(key, None, start, end).between(start, end)
        if source_of(self.store.entities[key]).also:
            events = events.setting_the_state()
        marks = [mark for mark in self.observed(key, start, end).marks if start < mark[0] <= end]
        marks.insert(0, (start, self.store.timeline.last_word(key, start)))
        times = np.concatenate([[at for at, _ in marks], events.times])
        codes = [events.vocabulary.code(word) for _, word in marks]
        words = np.concatenate([np.array(codes, np.uint8), events.words])
        order = np.argsort(times, kind="stable")
        return times[order], words[order]

    def _widen(
        self, key: int, loaded: Observed | _Loaded | None, start: float, end: float
    ) -> tuple[float, float]:
        """The period to read: the one asked for, any cached one it touches, and to the horizon."""
        if start <= (self.first_seen(key) or start):
            start = min(start, 0)  # Nothing lies before, so a longer look back needs no new read.
        if loaded is not None and start <= loaded.end and end >= loaded.start:
            start, end = min(start, loaded.start), max(end, loaded.end)
        return start, max(end, self._horizon)

    def _is_uptime(self, key: int) -> bool:
        return self.store.entities[key].entity_id == UPTIME

    def _parts(self, key: int) -> list[int]:
        """The stored entities behind a key: itself, or for `uptime` every monitor."""
        if not self._is_uptime(key):
            return [key]
        return [
            entity.key
            for entity in self.store.entities.values()
            if source_of(entity) in MONITORS and entity.key != key
            if entity.followed
        ]

    def _uptime_states(self, key: int, start: float, end: float) -> tuple[Floats, Codes]:
        """The worst state of any monitor."""
        changes = [
            (at, part, self.store.timeline.vocabulary(part).words[code])
            for part in self._parts(key)
            for at, code in zip(*(a.tolist() for a in self.states(part, start, end)), strict=True)
        ]
        changes.sort(key=lambda change: change[0])
        current: dict[int, str] = {}
        worst = {start: REST}
        for at, part, word in changes:
            current[part] = word
            present = (w for w in ("outage", "pending", "recovery") if w in current.values())
            worst[at] = next(present, REST)
        return np.array(list(worst)), np.array([CODES[w] for w in worst.values()], np.uint8)

    def _uptime_events(self, key: int, start: float, end: float) -> Events:
        """Changes of the worst state that a monitor's own event brought about."""
        times, words = self._uptime_states(key, start - 1, end)
        own = [self.events(part, None, start, end).between(start, end) for part in self._parts(key)]
        caused = np.isin(times, np.concatenate([np.empty(0), *(events.times for events in own)]))
        chosen = caused & np.append(False, words[1:] != words[:-1])
        return Events(times[chosen], words[chosen], np.zeros(chosen.sum(), np.uint8))
