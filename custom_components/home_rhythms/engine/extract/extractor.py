"""Follows one entity's states, and says which of them are events."""

import math
from dataclasses import dataclass, field
from itertools import repeat
from typing import NamedTuple

from ..model.clock import DAY
from ..model.entities import Entity, Origin, Rows
from .taxonomy import BATTERY_FLAG, CLIMATE, COVER, REST, UNSEEN_STATES, Reading, source_of

# Twice the most that a chattering sensor reached in the recordings we measured on.
MAX_EVENTS_PER_DAY = 10_000
# A battery's reading wanders by several points with temperature and load.
BATTERY_HYSTERESIS_PERCENT = 10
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


class Extractor:
    """Turns one entity's states into events, readings and observed time.

    It gives the same result however the rows are divided into batches. Sensors that measure have
    `numbers.NumberExtractor` instead.
    """

    def __init__(self, entity: Entity, battery_low_percent: float, last_word: str = REST) -> None:
        self.entity = entity
        self._source = source_of(entity)
        self._battery_low_percent = battery_low_percent
        self._word = last_word
        self._since: float | None = None
        self._first_word = REST
        self._clock = -math.inf
        self._press: str | None = None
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
            if self._muted_until:
                self._pass_time(at)
            if plain:
                self._take_state(at, state, attribute, origin)
            elif self._source.reading is Reading.PRESSES:
                self._take_press(at, state, origin)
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
        if source is CLIMATE and state not in UNSEEN_STATES:
            state = attribute or ("off" if state == "off" else "unknown")
        if state in UNSEEN_STATES:
            self._stop_observing(at)
            return
        if source is COVER:
            self._read(at, number_in(attribute or ""))
        if (word := source.states.get(state, source.otherwise)) is not None:
            self._become(at, word, origin)

    def _take_press(self, at: float, state: str, origin: Origin) -> None:
        """Take a button's state: the time of its last press, or `unknown` before the first."""
        if state in UNSEEN_STATES and state != "unknown":
            self._stop_observing(at)
            return
        if self._since is None:
            self._start_observing(at, REST)
        elif state not in ("unknown", self._press):
            self._emit(at, "pressed", origin)
        if state != "unknown":
            self._press = state

    def _take_battery(self, at: float, percent: float) -> None:
        if math.isnan(percent):
            self._stop_observing(at)
            return
        margin = BATTERY_HYSTERESIS_PERCENT if self._word else 0
        low = percent <= self._battery_low_percent + margin
        self._become(at, "battery_low" if low else REST, Origin.DEVICE_OR_PERSON)

    def _pass_time(self, now: float) -> None:
        """End a flooded day's muting."""
        if self._muted_until is not None and now >= self._muted_until:
            if self._since is not None:
                self._start_observing(self._muted_until, self._word)
            self._muted_until = None

    def _become(self, at: float, word: str, origin: Origin) -> None:
        if self._since is None:
            self._start_observing(at, word)
        elif word != self._word:
            self._word = word
            if word:
                self._emit(at, word, origin)
            elif self._source.reading is Reading.BATTERY or self._source is BATTERY_FLAG:
                # A new battery is no event, but must be remembered across a restart.
                self._note_seen(at)
                self._start_observing(at, word)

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
        self._since = None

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
