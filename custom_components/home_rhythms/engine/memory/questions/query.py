"""The typed query that every way of asking becomes: what, which figure, and when."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ...model.clock import MINUTE
from ...model.entities import EventType
from ...model.spans import Spans

# "Around three" and "two hours ago" reach this far either way.
AROUND_SECONDS = 30 * MINUTE


class Figure(StrEnum):
    """What is wanted of the subject. The names are public."""

    STATE = "state"
    """How it is now, or was at one moment: a yes or no, or a reading."""
    WHETHER = "whether"
    """Whether it happened."""
    HELD = "held"
    """Whether a state held at any time, even if it began earlier."""
    THROUGHOUT = "throughout"
    FIRST = "first"
    LAST = "last"
    ELAPSED = "elapsed"
    """How long ago it last happened."""
    COUNT = "count"
    DURATION = "duration"
    """How long a state held, in all."""
    STRETCH = "stretch"
    """How long it held the last time, or has held so far."""
    LONGEST = "longest"
    SHORTEST = "shortest"
    TOTAL = "total"
    """How far a meter advanced, or the energy that a power sensor adds up to."""
    LOWEST = "lowest"
    """Of a reading; of a meter, its lowest day."""
    HIGHEST = "highest"
    MEAN = "mean"
    USUAL = "usual"
    """The usual time, hours or draw."""
    SUMMARY = "summary"
    """What happened."""
    UNUSUAL = "unusual"
    CHANGES = "changes"


OF_FINDINGS = (Figure.USUAL, Figure.SUMMARY, Figure.UNUSUAL, Figure.CHANGES)
"""The figures that rest on what was learned, and can be asked of a whole place."""


class Tell(StrEnum):
    """What is told of the figure. The names are public."""

    VALUE = "value"
    WHICH = "which"
    """The things of which it is true, or the one that comes first, last, highest or lowest."""
    WHEN = "when"
    """The time of the lowest, highest, longest or shortest."""


class Life(StrEnum):
    """What is read from the sensors of the whole home together. The names are public."""

    GOT_UP = "got_up"
    """Its state is being up."""
    WENT_TO_BED = "went_to_bed"
    """Its state is being in bed."""
    SLEEP = "sleep"
    """From going to bed until getting up."""
    NIGHT_TRIPS = "night_trips"
    OUTINGS = "outings"
    """The home is left empty. Its state is being out."""
    RETURNS = "returns"
    """An outing ends. Its state is that someone is in."""
    AWAY = "away"
    """An absence of a day or more."""
    ACTIVITY = "activity"
    """Someone is up and moves about indoors."""
    ENTRIES = "entries"
    """Anyone comes in, resident or not, as doors and movement show."""


@dataclass(frozen=True, slots=True)
class Events:
    """The events or states of one thing or of several, with one word for each."""

    types: tuple[EventType, ...]
    overnight: bool = False
    """Only a state that was left so through a night counts. With no period, a yes or no, a list and
    a state are of last night; give a period with no start for "ever"."""
    each: bool = False
    """A yes needs it to be true of every one of them: "are all the windows closed?"."""


@dataclass(frozen=True, slots=True)
class Readings:
    """The numbers of a sensor or a meter. Several are for telling which."""

    keys: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class DailyLife:
    """A measure of the household's life."""

    measure: Life


@dataclass(frozen=True, slots=True)
class Place:
    """An area, or some entities whatever their words; with neither, the whole home."""

    area: str | None = None
    keys: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Recorded:
    """Something that the user recorded, by the ids of its facts."""

    fact_ids: tuple[str, ...]


What = Events | Readings | DailyLife | Place | Recorded


@dataclass(frozen=True, slots=True)
class Period:
    """The time asked about: from `start`, which may be minus infinity, to just before `end`."""

    start: float
    end: float
    daily: Spans | None = None
    """Where only part of each day is meant, those parts."""
    instant: bool = False
    """It was said as one time on the clock, and lasts that minute."""

    @property
    def spans(self) -> Spans:
        whole = Spans.of([(self.start, self.end)])
        return whole if self.daily is None else self.daily & whole

    @property
    def has_start(self) -> bool:
        return self.start > -np.inf


@dataclass(frozen=True, slots=True)
class Anchor:
    """Another event that bounds the period: "after the door opened"."""

    events: Events
    side: str
    """`after`, `since` or `before`."""
    order: Figure | None = None
    """Its `FIRST` or its `LAST`."""
    owns_period: bool = False
    """The period only says which of its events is meant."""


@dataclass(frozen=True, slots=True)
class When:
    """A period, perhaps narrowed. With nothing set it is now for a state, and else the record."""

    period: Period | None = None
    weekdays: tuple[int, ...] = ()
    """Only these days of the week, from 0 for Monday."""
    hours: tuple[int, int] | None = None
    """Only these hours of each day. Those over 24 are on the next."""
    away: bool = False
    """Only the latest absence of the whole household."""
    anchor: Anchor | None = None
    former: bool = False
    """Before the latest change of habit: "used to"."""
    usual: bool = False
    """As the second of a comparison: the like days of the weeks before the first."""


@dataclass(frozen=True, slots=True)
class Query:
    """One question, in no language."""

    what: What
    figure: Figure
    when: When = When()
    versus: When | None = None
    """The answer is whether the figure is more, less or the same as it is for this."""
    per_day: bool = False
    """The count, duration or total of an average day."""
    tell: Tell = Tell.VALUE
    first: bool = False
    """`ELAPSED` or `STRETCH` is of the first time, not the last."""
    ongoing: bool = False
    """`STRETCH` takes it that the state still holds, so the answer says if it does not."""
