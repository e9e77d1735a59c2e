"""A pattern as it is told: its leading variant, the sums of its windows, and a sentence."""

from typing import NamedTuple

from ...extract.taxonomy import TRAITS
from ...model.entities import EventType, Level
from ...model.messages import Message
from .model import Outcome, Pattern, Status, Variant, Window

# "The door opens" reads better than "the door closes", so a variant's strength is multiplied by
# this for each word that is an ending. A judgement: at 1 the strongest variant always leads.
_ENDING_WEIGHT = 0.7


class Totals(NamedTuple):
    """A variant's current windows, added up."""

    variant: Variant
    raw_count: int
    anchors: int
    hits: int
    expected: float
    automated_hits: int
    typical_delay_seconds: float
    level: Level
    strength: float
    """The share of anchors that B follows beyond chance, less a standard error."""

    @classmethod
    def of(cls, variant: Variant) -> "Totals":
        """Add up a variant's windows since its latest discovery."""
        windows = variant.current
        raw_count = anchors = hits = automated = 0
        expected, level = 0.0, windows[0].level
        for window in windows:
            raw_count += window.raw_count
            anchors += window.anchors
            hits += window.hits
            automated += window.automated_hits
            expected += window.expected
            level = min(level, window.level)
        # The binomial variance of the rate, with a term that keeps it above zero at 100%.
        variance = (hits / anchors * (1 - hits / anchors) + 1 / anchors) / anchors
        strength = max(0.0, float((hits - expected) / anchors - variance**0.5))
        delay = _typical_delay(windows, hits)
        return cls(variant, raw_count, anchors, hits, expected, automated, delay, level, strength)

    @property
    def follow_rate(self) -> float:
        return self.hits / self.anchors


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


def _typical_delay(windows: list[Window], all_hits: int) -> float:
    """The median of the windows' medians, each weighted by its hits."""
    remaining = all_hits / 2
    for delay, hits in sorted((row.typical_delay_seconds or 0.0, row.hits) for row in windows):
        if (remaining := remaining - hits) <= 0:
            return delay
    return 0.0
