"""Follows one entity's states, and says which of them are events."""

import math
from dataclasses import dataclass, field
from datetime import datetime
from itertools import repeat
from typing import NamedTuple

from ..model.clock import DAY, MINUTE
from ..model.entities import Entity, Origin, Rows
from .battery import Battery
from .presses import Presses
from .states import StateReader
from .taxonomy import (
    CONTACT,
    COVER,
    DISTURBANCE,
    LOCK_FLAG,
    MOTION,
    PLAYER,
    REST,
    SWITCH,
    UNSEEN_STATES,
    Reading,
    source_of,
)

# Twice the most that a chattering sensor reached in the recordings we measured on.
MAX_EVENTS_PER_DAY = 10_000
# Nobody shuts a door and opens it again within this.
BOUNCE_SECONDS = 1
# A judgement: how long a device that has just come back may give a default before its true state.
FALSE_START_SECONDS = 2 * MINUTE
# Readings are stored as 32-bit floats.
_LARGEST_READING = 1e30


class Seen(NamedTuple):
    """A stretch in which the entity was observed, and the word for its state at the start."""

    start: float
    end: float
    word: str


@dataclass(slots=True)
class Extract:
    """What a batch of rows held. Each reading holds until the next; NaN is no reading."""

    events: list[tuple[float, str, Origin]] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    reading_times: list[float] = field(default_factory=list)
    reading_values: list[float] = field(default_factory=list)
    flooded_at: float | None = None
    retracted: list[tuple[float, str]] = field(default_factory=list)
    """Events of earlier batches that proved to be glitches. No event waits to be proved real."""
    restated: list[tuple[float, str]] = field(default_factory=list)
    """The starts of stretches whose word was a glitch, each with the true word."""


class Extractor:
    """Turns one entity's states into events, readings and observed time.

    It gives the same result however the rows are divided into batches. Sensors that measure have
    `numbers.NumberExtractor` instead.
    """

    def __init__(
        self, entity: Entity, battery_low_percent: float, last_word: str | None = None
    ) -> None:
        """`last_word` is the entity's last stored state, if it has a past."""
        self.entity = entity
        self._source = source_of(entity)
        self._battery = Battery(battery_low_percent, has_reported=last_word is not None)
        last_word = last_word or REST
        has_reader = self._source in StateReader.SOURCES
        self._reader = StateReader(entity, last_word) if has_reader else None
        self._presses = Presses() if self._source.attribute == "event_type" else None
        is_contact = self._source in (CONTACT, LOCK_FLAG, SWITCH)
        self._bounces = is_contact and entity.domain == "binary_sensor"
        self._closed_at = -math.inf
        self._doubt: tuple[float, str] | None = None
        """When it came back with another word than it had, and the word that it had."""
        self._word = last_word
        self._since: float | None = None
        self._first_word = REST
        self._clock = -math.inf
        self._press: str | None = None
        self._is_blank = False
        self._reading: tuple[float, float] | None = None
        self._day, self._count = 0.0, 0
        self._muted_until: float | None = None
        self._out = Extract()

    def feed(self, rows: Rows, until: float) -> Extract:
        """Return what the next rows hold. The last state is known to hold `until` then."""
        self._out = out = Extract()
        if self._reading is not None:
            self._read(*self._reading)
        plain = self._source.reading is Reading.WORDS
        columns = rows.attributes or repeat(None), rows.origins or repeat(Origin.UNKNOWN)
        for at, state, attribute, origin in zip(
            rows.times.tolist(), rows.states, *columns, strict=False
        ):
            if at < self._clock:  # The clock was set back: what lies between is not known.
                self._stop_observing(self._clock)
            self._clock = at
            if self._muted_until or self._battery.believed_at:
                self._pass_time(at)
            if plain:
                self._take_state(at, state, attribute, origin)
            elif self._source.reading is Reading.PRESSES:
                self._take_press(at, state, attribute, origin)
            else:
                self._take_battery(at, number_in(state))
        if until < self._clock and self._since is not None and not len(rows.times):
            self._stop_observing(self._clock)
            self._start_observing(until, self._word)
        self._clock = max(until, self._clock) if len(rows.times) else until
        self._pass_time(self._clock)
        self._note_seen(self._clock)
        return out

    def _take_state(self, at: float, state: str, attribute: str | None, origin: Origin) -> None:
        source = self._source
        if state in UNSEEN_STATES:
            self._stop_observing(at)
        elif self._reader is None:
            if (word := source.states.get(state, source.otherwise)) is not None:
                self._become(at, word, origin)
        elif (read := self._reader.read(self.entity, state, attribute, self._word)) is None:
            self._stop_observing(at)
        else:
            if source is COVER:
                self._read(at, number_in(attribute or ""))
            if read.word is not None:
                self._become(at, read.word, origin, read.is_event)

    def _take_press(self, at: float, state: str, event_type: str | None, origin: Origin) -> None:
        """Take a button's state: the time of its last press, or `unknown` before the first."""
        if state in UNSEEN_STATES and state != "unknown":
            self._stop_observing(at)
            return
        if self._since is None:
            self._start_observing(at, REST)
        elif state not in ("unknown", self._press) and not (self._is_blank and _is_old(state, at)):
            begins, named = self._presses.take(at, event_type) if self._presses else (True, None)
            if begins:
                self._emit(at, self._source.words[0], origin)
            if named in self._source.own:
                self._emit(at, named, origin)
        self._is_blank = state == "unknown"
        if not self._is_blank:
            self._press = state

    def _take_battery(self, at: float, percent: float) -> None:
        if math.isnan(percent):
            self._stop_observing(at)
        else:
            low = self._battery.is_low(at, percent, bool(self._word))
            self._become(at, "battery_low" if low else REST, Origin.DEVICE_OR_PERSON)

    def _pass_time(self, now: float) -> None:
        """End a flooded day's muting, and believe a battery that has stayed at 0%."""
        if self._muted_until is not None and now >= self._muted_until:
            if self._since is not None:
                self._start_observing(self._muted_until, self._word)
            self._muted_until = None
        if (at := self._battery.believed_at) is not None and now >= at and self._since is not None:
            self._battery.believed_at = None
            self._become(at, "battery_low", Origin.DEVICE_OR_PERSON)

    def _become(self, at: float, word: str, origin: Origin, is_event: bool = True) -> None:
        source, before = self._source, self._word
        if self._since is None:
            self._start_observing(at, word)
            # Many players are unavailable while off, and truly idle for a while on coming back.
            is_waking = source is PLAYER and word != "off"
            if before and word != before and source.lasts and not is_waking:
                self._doubt = at, before
        elif word != before:
            self._word = word
            if self._doubt and self._undo_false_start(at, word, origin):
                return
            if self._bounces and self._undo_bounce(at, word):
                return
            if source.also:
                self._emit_all(at, before, word, origin)
            elif word and is_event:
                self._emit(at, word, origin)
            elif source not in (MOTION, DISTURBANCE):  # Their `off` is not stored.
                self._note_state(at)

    def _undo_false_start(self, at: float, word: str, origin: Origin) -> bool:
        """Return whether the entity has gone straight back to what it said before it was lost.

        What it said on its return was then a default, and that word is replaced.
        """
        assert self._doubt is not None
        (since, before), self._doubt = self._doubt, None
        same = {*self._source.held_with(word)} == {*self._source.held_with(before)}
        if not same or at - since > FALSE_START_SECONDS or origin is Origin.AUTOMATION:
            return False
        self._first_word = word
        self._out.restated.append((since, word))
        return True

    def _undo_bounce(self, at: float, word: str) -> bool:
        """Return whether a contact has opened again at once, and if so take back its closing."""
        closed = self._source.states["off"]
        if word == closed:
            self._closed_at = at
        elif round(at - self._closed_at, 3) < BOUNCE_SECONDS:
            events = self._out.events
            if events and events[-1][:2] == (self._closed_at, closed):
                events.pop()
            else:
                self._out.retracted.append((self._closed_at, closed))
            return True
        return False

    def _emit_all(self, at: float, before: str, word: str, origin: Origin) -> None:
        """Emit each word that has begun to hold."""
        held, holding = self._source.held_with(before), self._source.held_with(word)
        new = [its for its in holding if its not in held]
        for its in new:
            self._emit(at, its, origin)
        if not new and {*held} != {*holding}:
            self._note_state(at)

    def _note_state(self, at: float) -> None:
        """Have a change stored that is no event, such as a new battery."""
        self._note_seen(at)
        if at == self._since:
            self._out.restated.append((at, self._word))
        self._start_observing(at, self._word)

    def _emit(self, at: float, word: str, origin: Origin) -> None:
        if at // DAY != self._day:
            self._day, self._count = at // DAY, 0
        self._count += 1
        if self._count <= MAX_EVENTS_PER_DAY:
            self._out.events.append((at, word, origin))
        elif self._muted_until is None:
            # The rest of the day is not observed, so that no count over it is believed.
            self._note_seen(at)
            self._muted_until, self._out.flooded_at = (self._day + 1) * DAY, at

    def _read(self, at: float, value: float) -> None:
        self._reading = at, value
        self._out.reading_times.append(at)
        self._out.reading_values.append(value)

    def _start_observing(self, at: float, word: str) -> None:
        self._since, self._first_word, self._word = at, word, word

    def _stop_observing(self, at: float) -> None:
        self._note_seen(at)
        if self._doubt and at - self._doubt[0] <= FALSE_START_SECONDS:
            self._word = self._doubt[1]
        self._since, self._doubt, self._closed_at = None, None, -math.inf

    def _note_seen(self, until: float) -> None:
        if self._since is not None and self._muted_until is None and until > self._since:
            self._out.seen.append(Seen(self._since, until, self._first_word))


def number_in(state: str) -> float:
    """The number that a state holds, or NaN."""
    try:
        value = float(state)
    except ValueError:
        return math.nan
    return value if abs(value) < _LARGEST_READING else math.nan


def _is_old(state: str, at: float) -> bool:
    """Whether a button's state is the time of a press long before the row: a restored one."""
    try:
        pressed = datetime.fromisoformat(state.upper())
    except ValueError:
        return False
    return pressed.tzinfo is not None and at - pressed.timestamp() > FALSE_START_SECONDS
