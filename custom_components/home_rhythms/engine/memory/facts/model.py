"""What is stored of facts. Nothing here is overwritten by a later belief."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ...model.clock import DAY, MINUTE
from ...model.findings import Subject, stable_id
from ...stats.usual_times import around_the_clock


class Predicate(StrEnum):
    """The kinds of fact that are learned. The user may record any other."""

    USUAL_TIME = "usual_time"
    USUAL_HOURS = "usual_hours"
    USUAL_DRAW = "usual_draw"
    USUAL_DAY = "usual_day"
    LOCATED_IN = "located_in"
    FOLLOWED_BY = "followed_by"


OWN_PREDICATES = "recorded"
"""Stands for all other predicates where a rate of decay is set."""
PREDICATES = (*(predicate.value for predicate in Predicate), OWN_PREDICATES)
CLOCK_PREDICATES = (Predicate.USUAL_TIME, Predicate.USUAL_HOURS)

# A judgement: contradicting a fact that is less sure than this is not worth the user's attention.
CONFIDENT = 0.5
# Smaller differences are the same habit, or the same appliance on another day.
TIME_TOLERANCE_SECONDS = 30 * MINUTE
DRAW_TOLERANCE_SHARE = 0.25
# One change of habit is dated a little differently by each sensor that sees it.
SAME_CHANGE_SECONDS = 10 * DAY


class Source(StrEnum):
    """Where a fact came from."""

    LEARNED = "learned"
    REGISTRY = "registry"
    USER = "user"


class Keep(StrEnum):
    """The side of a conflict that the user keeps."""

    OLD = "old"
    NEW = "new"
    UNDECIDED = "undecided"
    """Takes a decision back."""


@dataclass(frozen=True, slots=True)
class Value:
    """A fact's object, as it was estimated at one moment."""

    known_at: float
    confidence: float
    numbers: tuple[float, ...] = ()
    """Seconds after midnight, a draw, or the level of a measure of days."""
    text: str = ""
    """The user's words, an area's id, or the unit of a draw."""
    label: str = ""
    """The area's name at the time, for when no entity is left in the area."""
    event: Subject | None = None
    weekdays: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Fact:
    """A subject, a predicate and a value: an edge of the graph.

    A successor does not change it. The graph works out where it ended when it is read.
    """

    SHELF: ClassVar[str] = "fact"

    subject: Subject | None
    predicate: str
    values: tuple[Value, ...]
    """The first estimate, and each refinement of it."""
    valid_from: float
    reinforced_at: float
    entities: tuple[int, ...] = ()
    thing: str = ""
    """The subject, where it is nothing that is followed."""
    which: str = ""
    """Tells apart facts that hold side by side, such as a morning and an evening time."""
    source: Source = Source.LEARNED
    valid_to: float | None = None
    """When it stopped being true, if no other fact took its place."""
    end_known_at: float | None = None
    contradicts: str | None = None
    """The id of the confident fact that it took the place of."""
    gradual: bool = False
    """The change to it only began at `valid_from`, and went on until its latest value."""

    @property
    def recorded_at(self) -> float:
        return self.values[0].known_at

    @property
    def value(self) -> Value:
        return self.values[-1]

    @property
    def is_of_trend(self) -> bool:
        """Whether it is a level of a measure of days, which `which` names."""
        return self.predicate == Predicate.USUAL_DAY and self.source is Source.LEARNED

    @property
    def is_occasion(self) -> bool:
        """Whether the user told it as something that happened, which `which` then names."""
        return bool(self.which) and self.predicate not in tuple(Predicate)

    @property
    def slot(self) -> tuple[Subject | str, str, str]:
        """One slot holds one fact at a time."""
        return self.subject or self.thing.casefold(), self.predicate, self.which

    @property
    def id(self) -> str:
        first = self.values[0]
        told = () if self.source is Source.LEARNED else (first.known_at, first.numbers, first.text)
        return stable_id("fact", *self.slot, round(self.valid_from), *told)


@dataclass(frozen=True, slots=True)
class ToldFact(Fact):
    """A fact that no history could teach again: the user's own, or a sensor's area."""

    SHELF: ClassVar[str] = "told_fact"
    FROM_USER: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class Decision:
    """Which side of a conflict the user kept. It finds its fact again after relearning."""

    SHELF: ClassVar[str] = "fact_decision"
    FROM_USER: ClassVar[bool] = True

    fact: Fact
    """The newer one."""
    keep: Keep
    at: float
    entities: tuple[int, ...]

    def concerns(self, fact: Fact) -> bool:
        """Whether this was decided of that fact, which relearning may have dated a little apart."""
        if Source.LEARNED not in (fact.source, self.fact.source):
            return fact.id == self.fact.id
        return (fact.source, fact.slot) == (self.fact.source, self.fact.slot) and abs(
            fact.valid_from - self.fact.valid_from
        ) <= SAME_CHANGE_SECONDS


def agree(predicate: str, one: Value, other: Value) -> bool:
    """Whether two values are so close that one does not contradict the other."""
    pairs = zip(one.numbers, other.numbers, strict=False)
    if predicate in CLOCK_PREDICATES:
        return all(around_the_clock(a - b) < TIME_TOLERANCE_SECONDS for a, b in pairs)
    close = all(abs(a - b) <= DRAW_TOLERANCE_SHARE * min(a, b) for a, b in pairs)
    return close and (one.text.casefold(), one.event) == (other.text.casefold(), other.event)
