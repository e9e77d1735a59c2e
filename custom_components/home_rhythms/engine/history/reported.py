"""What the sensors had reported by a moment, taken at their word."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from ..extract.taxonomy import POWER, UPTIME, is_context, source_of
from ..model.appliances import MOST_WAIT_SECONDS, Appliance, RunRules
from ..model.arrays import Codes, Floats
from ..model.entities import Entity, EventType, Level
from ..model.readings import SLOT_SECONDS, Slots
from ..model.spans import Spans
from ..store.appliances import record_of, rules_of
from ..store.events import Events
from ..store.retention import kept_since
from .tracks import Tracks


class Reported:
    """The past up to `now`. Nothing later shows through it, which is what makes a replay causal.

    A period runs from `start` to `end`, both included; `end` is `now` at most, and by default.
    """

    def __init__(self, tracks: Tracks, now: float) -> None:
        self._tracks = tracks
        self.store = tracks.store
        self.now = now

    @cached_property
    def entities(self) -> dict[int, Entity]:
        """The followed entities that have been seen by now, in order of key, without the sun."""
        return {key: row for key, row in self.entities_and_context.items() if not is_context(row)}

    @cached_property
    def entities_and_context(self) -> dict[int, Entity]:
        """`entities`, and what may set things off or be asked about but has no findings."""
        return {
            key: entity
            for key, entity in sorted(self.store.entities.items())
            if entity.followed and self.first_seen(key) is not None
        }

    @cached_property
    def event_types(self) -> list[EventType]:
        """Every event type that those entities can have."""
        return [
            EventType(key, word)
            for key, entity in self.entities.items()
            if not self.has_no_runs(key)
            for word in source_of(entity).words
        ]

    @property
    def kept_since(self) -> float:
        """Events before this moment have been summarised; see `archived`."""
        return kept_since(self.store)

    def first_seen(self, key: int) -> float | None:
        """When an entity was first observed, or None if that was not by now."""
        first = self._tracks.first_seen(key)
        return first if first is not None and first <= self.now else None

    def events(self, key: int, word: str | None, start: float, end: float = np.inf) -> Events:
        """An entity's events with this word, or with any."""
        events, part = self._known(key, word, start, end)
        return events.part(part)

    def _covering(self, key: int, word: str | None, start: float, end: float) -> Events:
        """An entity's events over at least a period."""
        return self._tracks.events(key, word, start, end)

    def _hides_events(self, key: int) -> bool:
        """Whether `_covering` leaves out some stored events, so that the store cannot be asked."""
        return False

    def _known(self, key: int, word: str | None, start: float, end: float) -> tuple[Events, slice]:
        """Events that cover a period, and the part of them that lies in it and is known by now."""
        end = min(end, self.now)
        events = self._covering(key, word, start, end)
        first, stop = (
            int(events.times.searchsorted(start)),
            int(events.times.searchsorted(end, "right")),
        )
        if key in self.appliances:
            stop = first + self._count_known(
                key, events.times[first:stop], events.words[first:stop]
            )
        return events, slice(first, stop)

    def _count_known(self, key: int, times: Floats, codes: Codes) -> int:
        """How many of an appliance's events, or changes of state, are known by now."""
        words = self.store.timeline.vocabulary(key).words
        for index in range(int(times.searchsorted(self.now - MOST_WAIT_SECONDS)), len(times)):
            if times[index] > self.known_until(EventType(key, words[codes.item(index)])):
                return index
        return len(times)

    @cached_property
    def appliances(self) -> dict[int, Appliance]:
        """By key, what is stored of each power sensor, whether or not it proved to have runs."""
        entities = self.store.entities.values()
        power = (row for row in entities if row.device_class == "power" and source_of(row) is POWER)
        return {row.key: record_of(self.store, row.key) for row in power}

    def run_rules(self, key: int) -> RunRules:
        """How a power sensor's draw is now divided into runs."""
        return rules_of(self.store, key, self.now) if key in self.appliances else RunRules()

    def has_no_runs(self, key: int) -> bool:
        """Whether this is a power sensor that measures no appliance, such as a solar meter."""
        return key in self.appliances and bool(self.run_rules(key).no_appliance)

    def known_until(self, event_type: EventType, moment: float = np.inf) -> float:
        """The latest time that such an event can have, and be known by a moment, or by now.

        An appliance's run is dated to when its draw changed, but is known only once that has
        lasted.
        """
        moment, appliance = min(moment, self.now), self.appliances.get(event_type.key)
        return appliance.known_until(event_type.word, moment) if appliance else moment

    def known_at(self, event_type: EventType, times: Floats) -> Floats:
        """When each of these events came to be known; see `known_until`."""
        appliance = self.appliances.get(event_type.key)
        return appliance.known_at(event_type.word, times) if appliance else times

    def known_after(self, event_type: EventType) -> float:
        """The seconds from such an event until it is known, as things are now."""
        key, word = event_type
        return self.run_rules(key).known_after(word) if key in self.appliances else 0.0

    def last_event(self, event_type: EventType, until: float = np.inf) -> float | None:
        """When it last happened, found without reading the events in between."""
        until = min(until, self.known_until(event_type))
        if self._hides_events(event_type.key):
            if len(times := self.times(event_type, self.kept_since, until)):
                return float(times[-1])
        elif found := self.store.timeline.last_event(event_type.key, until, event_type.word):
            return found[0]
        archived = self.archived(event_type)[0]
        return max(archived[archived <= until].tolist(), default=None)

    def times(self, event_type: EventType, start: float, end: float = np.inf) -> Floats:
        """The times of an event type in a period."""
        events, part = self._known(*event_type, start, end)
        return events.times[part]

    def count(self, event_type: EventType, start: float, end: float = np.inf) -> int:
        """How many `times` there are, without reading those of a long period."""
        key = event_type.key
        if self.store.entities[key].entity_id == UPTIME or self._hides_events(key):
            return len(self.times(event_type, start, end))
        return self.store.timeline.count(*event_type, start, min(end, self.known_until(event_type)))

    def archived(self, event_type: EventType) -> tuple[Floats, Floats]:
        """The first time and the count of each archived (UTC) day, all before `kept_since`."""
        return self.store.timeline.archived(*event_type)

    def available(self, key: int, start: float, end: float = np.inf) -> Spans:
        """The time in which the entity had a state, whether or not that was true."""
        start, end = max(start, self.store.entities[key].events_since), min(end, self.now)
        return self._tracks.observed(key, start, end).spans.clip(start, end)

    def _said(self, key: int, word: str, start: float, end: float = np.inf) -> Spans:
        """The time from each report of a word until that of another, observed or not."""
        end = min(end, self.now)
        times, words = self._tracks.states(key, start, end)
        if key in self.appliances:
            # The state at the start of observed time needs no wait, unlike an event.
            waiting = self._tracks.events(key, None, self.now - MOST_WAIT_SECONDS, self.now)
            unknown = waiting.times[self._count_known(key, waiting.times, waiting.words) :]
            if len(unknown) and unknown[0] <= start:
                earlier = self.store.timeline.last_word(key, unknown[0] - 0.001)
                words = np.append(self.store.timeline.vocabulary(key).code(earlier), words[1:])
            known = ~np.isin(times, unknown) | (times == start)
            times, words = times[known], words[known]
        source, code = source_of(self.store.entities[key]), self.store.timeline.vocabulary(key).code
        holds = words == code(word)
        for other, implied in source.also.items():
            if implied == word:
                holds |= words == code(other)
        return Spans.merged(times[holds], np.append(times[1:], end)[holds])

    def word_since(self, key: int, word: str) -> float:
        """The moment before which an entity's history lacks a word, because a release did."""
        entity = self.store.entities[key]
        since = entity.added_words_since
        return since if since and word in source_of(entity).added else -np.inf

    def reported_slots(
        self, key: int, start: float, end: float = np.inf, *, seeded: bool = False
    ) -> Slots:
        """Readings, from the slot that holds `start` to the last that is complete by `end`.

        With `seeded`, time that was not observed may hold hourly statistics.
        """
        first = int(start // SLOT_SECONDS)
        count = int(min(end, self.now) // SLOT_SECONDS) - first
        valid = max(first, -int(-self.store.entities[key].readings_since // SLOT_SECONDS))
        loaded = self._tracks.slots(key, first, count)
        if valid > first:
            loaded = loaded.window(valid, first + count - valid)
        slots = loaded.window(first, count)
        return slots if seeded else slots.unseeded()

    def evidence_level(self, keys: Iterable[int], start: float, end: float = np.inf) -> Level:
        """The weakest evidence among these entities' observed time in a period."""
        levels = (level for key in keys for level in self.levels(key, start, end))
        return min(levels, default=Level.IMPORTED)

    def levels(self, key: int, start: float, end: float = np.inf) -> list[Level]:
        """The levels of evidence that an entity's observed time has in a period."""
        end = min(end, self.now)
        by_level = self._tracks.observed(key, start, end).by_level
        return [level for level, spans in by_level.items() if spans.clip(start, end)]
