"""A pattern as it is told: its leading variant, the sums of its windows, and a sentence."""

from dataclasses import dataclass

from ...extract.taxonomy import TRAITS
from ...model.entities import EventType, Level
from ...model.messages import Message
from .model import Outcome, Pattern, Status, Variant, Window

# "The door opens" reads better than "the door closes", so a variant's strength is multiplied by
# this for each word that is an ending. A judgement: at 1 the strongest variant always leads.
_ENDING_WEIGHT = 0.7


@dataclass(frozen=True, slots=True)
class Totals:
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
    def of(cls, variant: Variant) -> "Totals":
        """Add up a variant's windows since its latest discovery."""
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
        # The binomial variance of the rate, with a term that keeps it above zero at 100%.
        variance = (self.follow_rate * (1 - self.follow_rate) + 1 / self.anchors) / self.anchors
        return max(0.0, float((self.hits - self.expected) / self.anchors - variance**0.5))


def leading(pattern: Pattern) -> Totals:
    """The totals of the variant that is shown: the strongest with the pattern's status.

    One that was ever confirmed comes before one that never was.
    """

    def merit(totals: Totals) -> tuple[bool, float]:
        variant = totals.variant
        endings = TRAITS[variant.word_a].ends + TRAITS[variant.word_b].ends
        return variant.confirmed_at is not None, totals.strength * _ENDING_WEIGHT**endings

    status = pattern.status
    return max((Totals.of(row) for row in pattern.variants if row.status is status), key=merit)


def clause(event_type: EventType) -> Message:
    """An event type inside a sentence: "the front door unlocks"."""
    return Message.of("pattern.event", entity=event_type.key, word=event_type.word)


def describe(pattern: Pattern, totals: Totals) -> Message:
    """What follows what, with the counts that show it to hold or to have failed."""
    variant = totals.variant
    a, b = map(clause, pattern.event_types(variant))
    claim = {"a": a, "b": b, "lag": variant.lag_seconds}
    if variant.status is not Status.UNCONFIRMED:
        return Message.of("pattern.holds", **claim, counts=_counts(totals))
    last = next(row for row in reversed(variant.windows) if row.outcome is Outcome.FAILED)
    key = "pattern.stopped" if variant.confirmed_at else "pattern.failed"
    return Message.of(key, **claim, counts=_counts(last), seconds=last.end - last.start)


def _counts(counted: Totals | Window) -> Message:
    if not counted.anchors:
        return Message.of("pattern.no_occasion")
    expected = 0 if counted.expected < 1 else round(counted.expected)
    return Message.of(
        "pattern.counts", hits=counted.hits, anchors=counted.anchors, expected=expected
    )


def _typical_delay(windows: list[Window]) -> float:
    """The median of the windows' medians, each weighted by its hits."""
    remaining = sum(window.hits for window in windows) / 2
    for delay, hits in sorted((row.typical_delay_seconds or 0.0, row.hits) for row in windows):
        if (remaining := remaining - hits) <= 0:
            return delay
    return 0.0
