"""What the detectors tell the household."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import Any, ClassVar

from .entities import Level
from .messages import Message
from .situations import Concern

NOTE = (
    "This reflects observed timing correlation only and does not establish a causal relationship."
)

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class KindTraits:
    """How a kind of observation is treated."""

    urgency: int = 0
    """Among open observations, the higher come first."""
    is_unusual: bool = False
    """It answers "was anything unusual?" with a yes."""
    is_deviation: bool = False
    """It is a departure from a baseline, which the user can accept as the new normal."""
    is_state: bool = False
    """It matters only while it is open. A condition counts any other kind for a day."""
    about_pattern: bool = False
    """It is a verdict on a pattern, and is shown with `NOTE`."""
    can_be_relearned: bool = True
    """Running the cycles again over the stored history would raise it again."""


_PLAIN = KindTraits()
_DEVIATION = KindTraits(urgency=2, is_unusual=True, is_deviation=True, is_state=True)


class Kind(StrEnum):
    """The kinds of observation, one row each: its public name and its traits."""

    traits: KindTraits

    def __new__(cls, value: str, traits: KindTraits = _PLAIN) -> "Kind":
        kind = str.__new__(cls, value)
        kind._value_, kind.traits = value, traits
        return kind

    PATTERN_CONFIRMED = "pattern_confirmed", KindTraits(about_pattern=True)
    PATTERN_UNCONFIRMED = "pattern_unconfirmed", KindTraits(about_pattern=True)
    DORMANT = "dormant", KindTraits(urgency=1, is_unusual=True, is_state=True)
    RESUMED = "resumed"
    BURST = "burst", KindTraits(is_unusual=True)
    # A watch raises nothing that was due before it was last edited.
    ROUTINE_LATE = (
        "routine_late",
        KindTraits(urgency=3, is_unusual=True, is_state=True, can_be_relearned=False),
    )
    UNUSUALLY_QUIET = "unusually_quiet", _DEVIATION
    UNUSUALLY_ACTIVE = "unusually_active", _DEVIATION
    SIGNATURE_CHANGED = "signature_changed", _DEVIATION
    LAYOUT_CHANGED = "layout_changed", _DEVIATION
    LEFT_ON = "left_on", KindTraits(urgency=2, is_unusual=True, is_state=True)
    SENSOR_FAULT = "sensor_fault", KindTraits(urgency=1, is_unusual=True, is_state=True)
    TREND = "trend", KindTraits(is_state=True)
    DRIFT = "drift"
    FACT_CONFLICT = "fact_conflict"


DEVIATIONS = frozenset(kind for kind in Kind if kind.traits.is_deviation)


def stable_id(*parts: object) -> str:
    """An id that the same finding gets in every run."""
    return blake2b("|".join(map(str, parts)).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True, slots=True)
class Subject:
    """An event type, an entity, an area or, with nothing set, the whole home."""

    key: int | None = None
    word: str | None = None
    area: str | None = None

    def __str__(self) -> str:
        """The text that facts' ids are hashed from. It must not change, even with a new field."""
        return f"Subject(key={self.key!r}, word={self.word!r}, area={self.area!r})"


@dataclass(frozen=True, slots=True)
class Observation:
    """One episode, however long it lasts."""

    SHELF: ClassVar[str] = "observation"

    kind: Kind
    topic: str
    """What it is an episode of. A topic has at most one open observation."""
    subject: Subject
    detected_at: float
    summary: str = ""
    """Its sentence, in what `Engine.advance` returns. Only format 1 stored it."""
    evidence_level: Level = Level.IMPORTED
    entities: tuple[int, ...] = ()
    """The keys of the entities that it rests on."""
    areas: tuple[str, ...] = ()
    started_at: float | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    """Its evidence as JSON, shown as it is. Times in it are ISO text."""
    closed_at: float | None = None
    resolution: str | None = None
    """Why it closed, such as `resumed`, `ended` or `accepted`."""
    message: Message | None = None
    """What it says. `Scene.summary` puts that into words."""
    also: tuple[Message, ...] = ()
    """What the other baselines in the same episode say."""
    kept_id: str = ""
    """The id that it had before it was learned anew, or before it was interrupted."""
    concern: Concern | None = None
    """Set once it is worth an alert."""

    @property
    def id(self) -> str:
        return self.kept_id or stable_id(self.kind, self.topic, round(self.detected_at))
