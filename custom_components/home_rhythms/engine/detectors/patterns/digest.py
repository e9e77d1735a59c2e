"""A pattern as it is told: its leading variant, the sums of its windows, and a sentence."""

from dataclasses import dataclass

from ...extract.taxonomy import TRAITS
from ...model.entities import EventType, Level
from ...phrases import actor, counted, does, duration, sentence
from ...scene import Scene
from .model import Outcome, Pattern, Status, Variant, Window

# Where a door's opening and closing both lead to something, the closing speaks for the pattern
# only if it is this much the stronger.
_ENDING_WEIGHT = 0.7


@dataclass(frozen=True, slots=True)
class Digest:
    """A variant's current windows, added up."""

    variant: Variant
    raw_count: int
    anchors: int
    hits: int
    expected: float
    automated_hits: int
    typical_delay_seconds: float
    level: Level

    @classmethod
    def of(cls, variant: Variant) -> "Digest":
        windows = variant.current
        return cls(
            variant,
            sum(window.raw_count for window in windows),
            sum(window.anchors for window in windows),
            sum(window.hits for window in windows),
            sum(window.expected for window in windows),
            sum(window.automated_hits for window in windows),
            _typical_delay(windows),
            min(window.level for window in windows),
        )

    @property
    def follow_rate(self) -> float:
        return self.hits / self.anchors

    @property
    def strength(self) -> float:
        """The share of anchors that B follows beyond chance, less a standard error."""
        error = (self.follow_rate * (1 - self.follow_rate) + 1 / self.anchors) / self.anchors
        return max(0.0, float((self.hits - self.expected) / self.anchors - error**0.5))


def leading(pattern: Pattern) -> Digest:
    """The variant that speaks for the pattern."""

    def merit(digest: Digest) -> tuple[bool, float]:
        variant = digest.variant
        endings = TRAITS[variant.word_a].ends + TRAITS[variant.word_b].ends
        return variant.confirmed_at is not None, digest.strength * _ENDING_WEIGHT**endings

    status = pattern.status
    return max((Digest.of(row) for row in pattern.variants if row.status is status), key=merit)


def clause(scene: Scene, event_type: EventType) -> str:
    """An event type inside a sentence: "the front door unlocks"."""
    return f"{actor(scene.entity(event_type.key))} {does(event_type.word)}"


def describe(scene: Scene, pattern: Pattern, digest: Digest) -> str:
    variant = digest.variant
    a, b = (clause(scene, event_type) for event_type in pattern.event_types(variant))
    claim = f"after {a}, {b} within {duration(variant.lag_seconds)}"
    if variant.status is not Status.UNCONFIRMED:
        return sentence(f"{claim}: {_counts(digest.hits, digest.anchors, digest.expected)}")
    last = next(row for row in reversed(variant.windows) if row.outcome is Outcome.FAILED)
    verdict = "it no longer holds" if variant.confirmed_at else "later days did not confirm"
    lately = _counts(last.hits, last.anchors, last.expected) if last.anchors else "no occasion"
    return sentence(f"{verdict} that {claim}: {lately} in {duration(last.end - last.start)}")


def _counts(hits: int, anchors: int, expected: float) -> str:
    chance = "less than 1" if expected < 1 else str(round(expected))
    return f"{counted(hits, 'time')} of {anchors}, where chance gives {chance}"


def _typical_delay(windows: list[Window]) -> float:
    """The median of the windows' medians, each weighted by its hits."""
    remaining = sum(window.hits for window in windows) / 2
    for delay, hits in sorted((row.typical_delay_seconds or 0.0, row.hits) for row in windows):
        if (remaining := remaining - hits) <= 0:
            return delay
    return 0.0
