"""Reads some event types' stored events in a period, and how much of it was observed."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....extract.taxonomy import source_of
from ....model.clock import DAY
from ....model.entities import EventType, Origin
from ....model.findings import Json
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import MOST_ROWS
from .gaps import RESTART_SECONDS

# Times are stored in milliseconds, so this steps from a moment to just beside it.
TICK_SECONDS = 0.001
# A row of evidence is one short line, so more entities than this are only counted.
_MOST_NAMED = 2


class Event(NamedTuple):
    """One stored event, with the code of its `Origin`."""

    at: float
    event_type: EventType
    origin: int


@dataclass(frozen=True, slots=True, eq=False)
class EventLog:
    """The stored events of the event types that a question is about."""

    scene: Scene
    event_types: tuple[EventType, ...]

    @property
    def begins(self) -> float:
        """The moment from which all of them have a history."""
        history = self.scene.history
        return max(
            history.kept_since, *(history.first_seen(key) or 0 for key, _ in self.event_types)
        )

    @property
    def lasts(self) -> bool:
        """Whether each word names a state that lasts, and not only a change."""
        return all(source_of(self.scene.entity(key)).lasts for key, _ in self.event_types)

    def unseen(self, spans: Spans) -> Spans:
        """The part in which any of them could not see, or whose events are no longer kept."""
        history = self.scene.history
        seen = spans.clip(history.kept_since, np.inf)
        for key, word in self.event_types:
            if seen := seen.clip(history.word_since(key, word), np.inf):
                seen &= history.observed(key, seen.starts[0], seen.ends[-1])
            if appliance := history.appliances.get(key):
                seen -= appliance.time_without_runs
        return spans - seen

    def count(self, spans: Spans) -> int:
        """How many events there were in these spans."""
        return sum(
            self.scene.history.count(event_type, *self._bounds(start, end))
            for event_type in self.event_types
            for start, end in spans
        )

    def events(self, spans: Spans, order: str = "last", most: int = MOST_ROWS) -> list[Event]:
        """The first or last few, in order of time. It reads little more than it returns."""
        found: list[Event] = []
        if not spans:
            return found
        (start, end), reach = spans.range, float(DAY)
        while start < end and len(found) < most:
            if order == "first":
                part, start = spans.clip(start, start + reach), start + reach
            else:
                part, end = spans.clip(end - reach, end), end - reach
            found += self._read(part, order, most)
            reach *= 4
        found.sort()
        return found[:most] if order == "first" else found[-most:]

    def time_in(self, spans: Spans) -> Spans:
        """The time in which the word held for any of them."""
        if not spans:
            return spans
        history, start, end = self.scene.history, spans.starts[0], spans.ends[-1]
        return Spans.union(history.time_in(*row, start, end) for row in self.event_types) & spans

    def holds(self, moment: float) -> bool:
        """Whether the word of the first of them holds at a moment."""
        scene, (key, word) = self.scene, self.event_types[0]
        # A state that began this very moment has no length yet.
        if moment > scene.now - TICK_SECONDS and (
            latest := scene.history.events(key, None, moment).spelled()
        ):
            return word in source_of(scene.entity(key)).held_with(latest[-1])
        return bool(self.time_in(Spans.of([(moment, moment + TICK_SECONDS / 2)])))

    def unbroken(self, spans: Spans) -> Spans:
        """As `time_in`, but a stretch runs on through a restart."""
        held, gaps = self.time_in(spans), self.unseen(spans)
        short = held.contains(gaps.starts) & (gaps.ends - gaps.starts <= RESTART_SECONDS)
        return held | Spans(gaps.starts[short], gaps.ends[short])

    def stretch_at(self, moment: float) -> tuple[float, float]:
        """The start and the end of the `unbroken` stretch that holds a moment.

        Both are that moment if none does. It looks ever further, so as to read little.
        """
        reach, kept_since = float(DAY), self.scene.history.kept_since
        while True:
            near = Spans.of([(moment - reach, moment + reach)]).clip(kept_since, self.scene.now)
            holding = (span for span in self.unbroken(near) if span[0] <= moment < span[1])
            start, end = next(holding, (moment, moment))
            if max(moment - start, end - moment) < reach - RESTART_SECONDS:
                return start, end
            reach *= 4

    def singly(self) -> list["EventLog"]:
        """A log for each of them."""
        return [EventLog(self.scene, (event_type,)) for event_type in self.event_types]

    def evidence(self, events: list[Event]) -> list[Json]:
        """These events as rows of evidence."""
        return [
            {
                "type": "event",
                "event": self.scene.event_id(event.event_type),
                "text": self.scene.text.sentence(
                    "answer.evidence.event", entity=event.event_type.key, word=event.event_type.word
                ),
                "at": self.scene.clock.iso(event.at),
                "origin": Origin(event.origin).name.lower(),
            }
            for event in events
        ]

    def stretches(self, kind: str, spans: Spans) -> list[Json]:
        """The latest of these stretches as rows of evidence: a `state`, `observed` or a `gap`."""
        iso, ids = self.scene.clock.iso, [self.scene.event_id(row) for row in self.event_types]
        keys, word = [key for key, _ in self.event_types], self.event_types[0].word
        subject = Message.of("answer.evidence.few", entities=keys)
        if len(keys) > _MOST_NAMED:
            subject = Message.of("answer.evidence.many", count=len(keys))
        text = self.scene.text.sentence(
            f"answer.evidence.{kind}", subject=subject, entity=keys[0], word=word
        )
        return [
            {"type": kind, "events": ids, "text": text, "start": iso(start), "end": iso(end)}
            for start, end in Spans(spans.starts[-MOST_ROWS:], spans.ends[-MOST_ROWS:])
        ]

    def _read(self, spans: Spans, order: str, most: int) -> list[Event]:
        part = slice(most) if order == "first" else slice(-most, None)
        found = []
        for event_type in self.event_types:
            for start, end in spans:
                events = self.scene.history.events(*event_type, *self._bounds(start, end))
                rows = zip(events.times[part].tolist(), events.origins[part].tolist(), strict=True)
                found += [Event(at, event_type, origin) for at, origin in rows]
        return found

    def _bounds(self, start: float, end: float) -> tuple[float, float]:
        """Inclusive bounds for a period that leaves out its end, unless that end is now."""
        slack = TICK_SECONDS / 4  # For the rounding of sums of moments.
        return start - slack, end if end >= self.scene.now else end - TICK_SECONDS + slack
