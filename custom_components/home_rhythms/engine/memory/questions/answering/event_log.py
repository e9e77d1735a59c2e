"""What the store holds of some event types in a period, and how much of it could be seen."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....model.clock import DAY, HOUR, MINUTE
from ....model.entities import EventType, Origin
from ....model.findings import Json
from ....model.spans import Spans
from ....phrases import counted, did, listed
from ....scene import Scene
from ..answer import TOP
from .wording import state

# A gap is small, and is stated beside the answer, up to this share of the period...
SMALL_GAP_SHARE = 0.05
# ...unless it is long enough in one piece to hide a part of a day.
SMALL_GAP_SECONDS = 6 * HOUR
# A restart just after an event must not hide when that event was.
RESTART_SECONDS = 10 * MINUTE
# Times are stored in milliseconds, so this steps from a moment to just beside it.
TICK_SECONDS = 0.001


class Event(NamedTuple):
    at: float
    event_type: EventType
    origin: int


@dataclass(frozen=True, slots=True)
class Record:
    scene: Scene
    event_types: tuple[EventType, ...]

    @property
    def begins(self) -> float:
        """The moment from which there is a record of them all."""
        history = self.scene.history
        return max(
            history.kept_since, *(history.first_seen(key) or 0 for key, _ in self.event_types)
        )

    def unseen(self, spans: Spans) -> Spans:
        """The part in which any of them could not see, or whose events are no longer kept."""
        history = self.scene.history
        seen = spans.clip(history.kept_since, np.inf)
        for key in {key for key, _ in self.event_types}:
            if seen:
                seen &= history.observed(key, seen.starts[0], seen.ends[-1])
        return spans - seen

    def count(self, spans: Spans) -> int:
        return sum(
            self.scene.history.count(event_type, *self._bounds(start, end))
            for event_type in self.event_types
            for start, end in spans
        )

    def events(self, spans: Spans, order: str = "last", most: int = TOP) -> list[Event]:
        """The first or last few, in order of time. It reads little more than it returns."""
        found: list[Event] = []
        if not spans:
            return found
        start, end, reach = float(spans.starts[0]), float(spans.ends[-1]), float(DAY)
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

    def evidence(self, events: list[Event]) -> list[Json]:
        return [
            {
                "type": "event",
                "event": self.scene.event_id(event.event_type),
                "text": self._text((event.event_type,), did(event.event_type.word)),
                "at": self.scene.clock.iso(event.at),
                "origin": Origin(event.origin).name.lower(),
            }
            for event in events
        ]

    def stretches(self, kind: str, spans: Spans) -> list[Json]:
        """As evidence, the latest stretches in which the word held, or which were observed."""
        iso, ids = self.scene.clock.iso, [self.scene.event_id(row) for row in self.event_types]
        said = {"state": state(self.event_types[0].word), "observed": "observed"}
        text = self._text(self.event_types, said.get(kind, "not observed"))
        return [
            {"type": kind, "events": ids, "text": text, "start": iso(start), "end": iso(end)}
            for start, end in Spans(spans.starts[-TOP:], spans.ends[-TOP:])
        ]

    def _text(self, event_types: tuple[EventType, ...], what: str) -> str:
        names = [self.scene.entity(key).name for key, _ in event_types]
        text = f"{listed(names) if len(names) <= 2 else counted(len(names), 'thing')} {what}"
        return text[:1].upper() + text[1:]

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
        """Midnight belongs to the day that it begins, but the present moment is in the past."""
        slack = TICK_SECONDS / 4  # For the rounding of sums of moments.
        return start - slack, end if end >= self.scene.now else end - TICK_SECONDS + slack


def is_small(gap: Spans, period: Spans, always_seconds: float = 0) -> bool:
    if gap.seconds <= always_seconds:
        return True
    longest = (gap.ends - gap.starts).max()
    return bool(gap.seconds <= SMALL_GAP_SHARE * period.seconds and longest <= SMALL_GAP_SECONDS)
