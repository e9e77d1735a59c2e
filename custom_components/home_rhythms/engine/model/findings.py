"""What the detectors tell the household."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import blake2b
from typing import Any, ClassVar

from .entities import Level

NOTE = (
    "This reflects observed timing correlation only and does not establish a causal relationship."
)

Json = dict[str, Any]


class Kind(StrEnum):
    PATTERN_CONFIRMED = "pattern_confirmed"
    PATTERN_UNCONFIRMED = "pattern_unconfirmed"
    DORMANT = "dormant"
    RESUMED = "resumed"
    BURST = "burst"
    ROUTINE_LATE = "routine_late"
    UNUSUALLY_QUIET = "unusually_quiet"
    UNUSUALLY_ACTIVE = "unusually_active"
    SIGNATURE_CHANGED = "signature_changed"
    LAYOUT_CHANGED = "layout_changed"
    DRIFT = "drift"
    FACT_CONFLICT = "fact_conflict"


DEVIATIONS = frozenset(
    {Kind.UNUSUALLY_QUIET, Kind.UNUSUALLY_ACTIVE, Kind.SIGNATURE_CHANGED, Kind.LAYOUT_CHANGED}
)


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
        """Facts' ids are hashed from this text, so it must not change, even if a field is added."""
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
    summary: str
    evidence_level: Level
    entities: tuple[int, ...] = ()
    """The keys of the entities that it rests on."""
    areas: tuple[str, ...] = ()
    started_at: float | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    """Its evidence as JSON, shown as it is. Times in it are ISO text."""
    closed_at: float | None = None
    resolution: str | None = None
    """Why it closed, such as `resumed`, `ended` or `accepted`."""

    @property
    def id(self) -> str:
        return stable_id(self.kind, self.topic, round(self.detected_at))
