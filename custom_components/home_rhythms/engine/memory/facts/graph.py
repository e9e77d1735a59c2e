"""The facts as they were believed at some moment, and the one way to add another."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...model.clock import DAY
from ...model.findings import Subject
from ...model.settings import Settings
from ...scene import Scene
from .model import (
    CONFIDENT,
    OWN_PREDICATES,
    PREDICATES,
    Decision,
    Fact,
    Keep,
    Source,
    ToldFact,
    Value,
    agree,
)

Slot = tuple[Subject | str, str, str]


@dataclass(frozen=True, slots=True)
class Belief:
    """A stretch of valid time, from `start` up to `end`, for which a fact was believed."""

    fact: Fact
    value: Value
    start: float
    end: float
    end_known_at: float | None
    rejected: bool = False

    def holds_at(self, moment: float) -> bool:
        """Whether the moment lies in this stretch."""
        return self.start <= moment < self.end


class Graph:
    """All facts, by slot. A slot is a subject and a predicate, and holds one fact at a time.

    It is bitemporal: `valid_*` is when something was true, and `known_at` when we knew of it.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.slots: dict[Slot, list[Fact]] = defaultdict(list)
        """Each slot's facts, in the order in which they were recorded. No slot is empty."""
        facts = (*scene.shelf(Fact).values(), *scene.shelf(ToldFact).values())
        for fact in sorted(facts, key=lambda fact: fact.recorded_at):
            self.slots[fact.slot].append(fact)
        self._decisions = defaultdict(list)
        for decision in sorted(scene.shelf(Decision).values(), key=lambda row: row.at):
            self._decisions[decision.fact.slot].append(decision)

    def __iter__(self) -> Iterator[Fact]:
        return (fact for facts in self.slots.values() for fact in facts)

    def get(self, fact_id: str) -> Fact | None:
        """The fact with this id, learned or told."""
        scene = self._scene
        return scene.shelf(Fact).get(fact_id) or scene.shelf(ToldFact).get(fact_id)

    def latest(self, slot: Slot, source: Source) -> Fact | None:
        """What this source last said, whether or not it is believed."""
        return next((row for row in self.slots.get(slot, [])[::-1] if row.source is source), None)

    def decision(self, fact: Fact, known_at: float = math.inf) -> Decision | None:
        """The user's latest decision on the fact, of those made by `known_at`, if it stands."""
        decisions = self._decisions.get(fact.slot, [])[::-1]
        last = next((row for row in decisions if row.at <= known_at and row.concerns(fact)), None)
        return last if last and last.keep is not Keep.UNDECIDED else None

    def beliefs(self, slot: Slot, known_at: float) -> list[Belief]:
        """The slot's timeline, and then the facts that were rejected or never came to hold."""
        timeline: list[Belief] = []
        void = []
        known = (fact for fact in self.slots.get(slot, ()) if fact.recorded_at <= known_at)
        for fact in sorted(known, key=lambda fact: fact.valid_from):
            value = [value for value in fact.values if value.known_at <= known_at][-1]
            belief = Belief(fact, value, fact.valid_from, math.inf, None)
            if fact.valid_to is not None and (fact.end_known_at or 0) <= known_at:
                belief = replace(belief, end=fact.valid_to, end_known_at=fact.end_known_at)
            if (decision := self.decision(fact, known_at)) and decision.keep is Keep.OLD:
                void.append(
                    replace(belief, end=belief.start, end_known_at=decision.at, rejected=True)
                )
            else:
                timeline = _overlaid(timeline, belief)
        return sorted(timeline, key=lambda belief: belief.start) + void

    def believed(self, slot: Slot, valid_at: float) -> Belief | None:
        """What we now believe that the slot held at `valid_at`."""
        beliefs = self.beliefs(slot, self._scene.now)
        return next((belief for belief in beliefs if belief.holds_at(valid_at)), None)

    def add(self, fact: Fact, *, expected: bool = False) -> Fact:
        """Add a fact. Unless it was `expected`, note any confident one that it contradicts."""
        old = None if expected else self.believed(fact.slot, fact.valid_from)
        sure = old is not None and old.value.confidence >= CONFIDENT
        if old and sure and not agree(fact.predicate, old.value, fact.value):
            fact = replace(fact, contradicts=old.fact.id)
        return self.put(fact)

    def put(self, fact: Fact) -> Fact:
        """Store a fact, or a refinement, reinforcement or end of one."""
        name = fact.id
        known, facts = self.get(name), self.slots[fact.slot]
        if known == fact:
            return fact
        if known is None:
            facts.append(fact)
        else:
            facts[facts.index(known)] = fact
        if isinstance(fact, ToldFact):
            self._scene.shelf(ToldFact)[name] = fact
        else:
            self._scene.shelf(Fact)[name] = fact
        return fact

    def remove(self, fact: Fact) -> None:
        """Delete a learned fact whose grounds are gone, or one that the user takes back."""
        del self._scene.shelf(ToldFact if isinstance(fact, ToldFact) else Fact)[fact.id]
        self.slots[fact.slot].remove(fact)
        if not self.slots[fact.slot]:
            del self.slots[fact.slot]

    def end(self, fact: Fact, valid_to: float) -> None:
        """Record that the fact stopped being true, with no successor."""
        valid_to = max(valid_to, fact.valid_from)
        self.put(replace(fact, valid_to=valid_to, end_known_at=self._scene.now))

    def decide(self, fact: Fact, keep: Keep) -> None:
        """Record whether the user keeps this fact, or the older one that it contradicts."""
        decision = Decision(fact, keep, self._scene.now, fact.entities)
        self._scene.shelf(Decision)[f"{fact.id}:{decision.at}"] = decision
        self._decisions[fact.slot].append(decision)

    def drop_decisions(self, fact: Fact) -> None:
        """Delete what was decided of a fact, with the copies of it that the decisions hold."""
        shelf, rows = self._scene.shelf(Decision), self._decisions[fact.slot]
        shelf.keep_only({name: row for name, row in shelf.items() if not row.concerns(fact)})
        rows[:] = [row for row in rows if not row.concerns(fact)]


def weight(settings: Settings, fact: Fact, at: float) -> float:
    """Hyperbolic decay, 1 / (1 + rate * days), from when the fact was last seen to hold."""
    kind = fact.predicate if fact.predicate in PREDICATES else OWN_PREDICATES
    rate = settings.decay_rates.get(kind, settings.decay_rate)
    return 1 / (1 + rate * max(at - fact.reinforced_at, 0) / DAY)


def _overlaid(timeline: list[Belief], new: Belief) -> list[Belief]:
    """The timeline with a newer belief laid over it.

    An old belief ends where the new one starts. It resumes only after a period that the user gave.
    """
    result = []
    for old in timeline:
        if old.end <= new.start:
            result.append(old)
            continue
        if old.start <= new.start:
            known_at = max(old.fact.recorded_at, new.fact.recorded_at)
            result.append(replace(old, end=new.start, end_known_at=known_at))
        if new.fact.source is Source.USER and old.end > new.end:
            result.append(replace(old, start=max(old.start, new.end)))
    return [*result, new]
