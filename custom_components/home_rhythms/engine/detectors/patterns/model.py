"""What is stored of a pattern."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ...model.entities import EventType, Level
from ...model.findings import stable_id

DELAY_BINS = 15  # Divides every lag of the ladder into round lengths.


class Status(StrEnum):
    """Where a pattern stands. Patterns are listed in this order."""

    CONFIRMED = "confirmed"
    CANDIDATE = "candidate"
    UNCONFIRMED = "unconfirmed"


STATUS_ORDER = {status: place for place, status in enumerate(Status)}


class Purpose(StrEnum):
    """What a window's data was used for."""

    DISCOVERY = "discovery"
    VALIDATION = "validation"
    RECHECK = "recheck"
    EARLIER = "earlier"
    """Old windows added together."""


class Outcome(StrEnum):
    """A window's verdict. An open window is still gathering data."""

    PASSED = "passed"
    FAILED = "failed"
    OPEN = "open"


@dataclass(frozen=True, slots=True)
class JudgedPeriod:
    """What a pattern's window and a sequence's have in common."""

    purpose: Purpose
    outcome: Outcome
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class Window(JudgedPeriod):
    """The evidence of one period. A variant's windows never overlap."""

    lag_seconds: float
    raw_count: int
    anchors: int
    hits: int
    expected: float
    p_value: float
    threshold: float
    automated_hits: int
    typical_delay_seconds: float | None
    delays: tuple[int, ...]
    """The hits in each of `DELAY_BINS` equal parts of the lag."""
    level: Level
    nearest_seconds: float | None = None
    """The median time between a followed anchor and any change of B's entity, either way."""


@dataclass(frozen=True, slots=True)
class Variant:
    """One word of A followed by one word of B, at the lag that showed it best."""

    word_a: str
    word_b: str
    status: Status
    discovery: Window
    """The latest discovery, whose lag and threshold are in force."""
    windows: tuple[Window, ...]
    confirmed_at: float | None = None

    @property
    def lag_seconds(self) -> float:
        return self.discovery.lag_seconds

    @property
    def current(self) -> list[Window]:
        """The windows that are kept whole, from the latest discovery on."""
        return [
            window
            for window in self.windows
            if window.start >= self.discovery.start and window.purpose is not Purpose.EARLIER
        ]


@dataclass(frozen=True, slots=True)
class Pattern:
    """All that is known of one entity following another."""

    SHELF: ClassVar[str] = "pattern"
    # A lived-in home has thousands, of several kilobytes each, and rewrites most every week.
    DEFLATED: ClassVar[bool] = True

    entities: tuple[int, ...]
    """The keys of A and of B."""
    discovered_at: float
    variants: tuple[Variant, ...] = ()
    announced: Status | None = None
    """The last verdict that was due an observation."""

    @property
    def id(self) -> str:
        return pattern_id(*self.entities)

    @property
    def status(self) -> Status:
        """The best status among its variants."""
        return min((variant.status for variant in self.variants), key=STATUS_ORDER.__getitem__)

    @property
    def confirmed_at(self) -> float | None:
        moments = (variant.confirmed_at for variant in self.variants)
        return min((at for at in moments if at is not None), default=None)

    def event_types(self, variant: Variant) -> tuple[EventType, EventType]:
        """The event types A and B of one of its variants."""
        key_a, key_b = self.entities
        return EventType(key_a, variant.word_a), EventType(key_b, variant.word_b)


@dataclass(frozen=True, slots=True)
class Mined:
    """What the last cycle had to work with."""

    SHELF: ClassVar[str] = "patterns_mined"

    at: float
    inputs: str
    """A hash of all that the result depends on, apart from new events."""
    observed_days: float
    tests: int


def pattern_id(key_a: int, key_b: int) -> str:
    """The id of the pattern from one entity to another, which outlasts renames."""
    return stable_id("pattern", key_a, key_b)
