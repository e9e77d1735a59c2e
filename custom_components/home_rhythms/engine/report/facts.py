"""Facts as JSON, by when they were true and when they were believed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ..memory.facts.conflicts import conflicts, flag_conflicts, pairs, resolve
from ..memory.facts.from_user import Told, correct, delete, find_subject, record
from ..memory.facts.graph import Belief, Graph, weight
from ..memory.facts.model import Fact, Predicate, Source, agree
from ..memory.facts.present import as_of_now
from ..memory.facts.wording import (
    moving_statement,
    plain_value,
    statement,
    subject_name,
    value_message,
)
from ..model.findings import Json, Observation, Subject
from ..model.messages import Message
from ..scene import Scene
from ..text import refusal
from .lists import mentions, page

# In the order in which they are listed.
_CHANGES = ("changed", "ended", "began")


@dataclass(frozen=True, slots=True)
class _Row:
    """A belief, the one that it replaced, and whether another replaced it in turn."""

    belief: Belief
    previous: Belief | None
    replaced: bool

    def change_between(self, start: float, end: float) -> str | None:
        """Whether the belief `began`, `changed` or `ended` in a period, or None."""
        belief = self.belief
        if belief.start == belief.end:
            return None
        if start <= belief.end <= end and not self.replaced:
            return "ended"
        if start <= belief.start <= end:
            return "changed" if self.previous else "began"
        return None


def get_facts(
    scene: Scene,
    *,
    subject: str | None = None,
    predicate: str | None = None,
    text: str | None = None,
    source: str | None = None,
    valid_at: float | None = None,
    known_at: float | None = None,
    changed_from: float | None = None,
    changed_to: float | None = None,
    conflicts_only: bool = False,
    history: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """{"facts": [...], "total": n}, the surest and freshest first, and sensors' areas last.

    It lists what was true at `valid_at` as we believed at `known_at`; one defaults to now and the
    other to it. `history` lists every version, `changed_from` and `changed_to` what changed between
    them (newest first), and `conflicts_only` the newer facts of conflicts that await review.
    `subject` is an event type, an entity id, an area, `home` or the user's own words, and `text`
    is words to search for.

    A row has `id`, `subject`, `subject_name`, `predicate`, `value`, `value_text`, `weekdays`,
    `text` (a sentence), `source` (`learned`, `registry`, `user`), `confidence`, `weight`,
    `valid_from`, `valid_to`, `recorded_at`, `superseded_at` (when its end was learned),
    `reinforced_at`, `rejected`, `occasion` (it happened, at `valid_from`), `entity_ids`,
    `previous` (null, or the `id`, `value`, `value_text` and `valid_from` of the fact that it
    replaced), `change` (`changed`, `ended` or `began` in a list of changes, else null), `conflict`
    (null, or `id`, `open`, `resolution`), `pattern_id` and `note` (both null unless it rests on a
    pattern). `value` is for programs, while `value_text` and `text` follow the reader's style.
    """
    known_at = scene.now if known_at is None else known_at
    view = _View(scene, Graph(scene), known_at)
    rows = list(view.rows(subject, predicate))
    changes = None
    if changed_from is not None or changed_to is not None:
        changes = (
            -math.inf if changed_from is None else changed_from,
            known_at if changed_to is None else changed_to,
        )
        if changes[0] > changes[1]:
            raise refusal("empty_period")
        rows = [row for row in rows if row.change_between(*changes)]
    if valid_at is not None or not (changes or history or conflicts_only):
        moment = known_at if valid_at is None else valid_at
        rows = [row for row in rows if row.belief.holds_at(moment)]
    if conflicts_only:
        rows = [row for row in rows if view.awaits_review(row.belief.fact)]
    if source:
        rows = [row for row in rows if row.belief.fact.source == source]
    if text:
        rows = [row for row in rows if view.mentions(row.belief, text)]
    rows.sort(key=lambda row: view.rank(row, changes))
    facts = [view.json(row, changes) for row in page(rows, offset, limit)]
    return {"facts": facts, "total": len(rows)}


def record_fact(scene: Scene, subject: str, predicate: str, value: str, **more: Any) -> Json:
    """Record the user's fact, and return it as a row of `get_facts`. Takes the fields of `Told`."""
    graph = Graph(scene)
    return _flagged(scene, graph, record(scene, graph, Told(subject, predicate, value, **more)))


def correct_fact(scene: Scene, fact_id: str, **changes: Any) -> Json:
    """Change some fields of `Told` in one of the user's facts. Its row has a new `id`."""
    graph = Graph(scene)
    fact = correct(scene, graph, fact_id, lambda told: replace(told, **changes))
    return _flagged(scene, graph, fact)


def delete_fact(scene: Scene, fact_id: str) -> None:
    """Delete one of the user's facts, and any conflict over it."""
    delete(scene, Graph(scene), fact_id)


def _flagged(scene: Scene, graph: Graph, fact: Fact) -> Json:
    flag_conflicts(scene, graph)
    return _View(scene, graph, scene.now).json_of(fact)


def conflict_sides(scene: Scene, conflict: Observation) -> list[tuple[Json, Json]]:
    """The old and the new fact of each contradiction in a conflict, as rows of `get_facts`."""
    graph = Graph(scene)
    view = _View(scene, graph, scene.now)
    return [(view.json_of(old), view.json_of(new)) for old, new in pairs(graph, conflict)]


def resolve_conflict(scene: Scene, conflict_id: str, keep: str) -> Json:
    """Keep the `old` or the `new` side, or go back to `undecided`.

    Returns `id`, `resolution` and both sides' `facts`.
    """
    conflict = resolve(scene, Graph(scene), conflict_id, keep)
    facts = [fact for pair in conflict_sides(scene, conflict) for fact in pair]
    return {"id": conflict.id, "resolution": conflict.resolution, "facts": facts}


class _View:
    """The graph as it was believed at one moment."""

    def __init__(self, scene: Scene, graph: Graph, known_at: float) -> None:
        self._scene, self._graph, self._known_at = scene, graph, known_at
        self._conflicts = {
            name: conflict
            for conflict in conflicts(scene)
            if conflict.detected_at <= known_at
            for name in conflict.details["fact_ids"]
        }

    def rows(self, subject: str | None, predicate: str | None) -> Iterator[_Row]:
        wanted = subject and (find_subject(self._scene, subject) or subject.strip().casefold())
        for slot, facts in self._graph.slots.items():
            if (
                (not predicate or slot[1] == predicate.strip().casefold())
                and (not wanted or any(_is_about(fact, wanted) for fact in facts))
                and not self._scene.ledger.is_dismissed(_pattern_id(facts[0]) or "")
            ):
                yield from self._timeline(facts[0])

    def awaits_review(self, fact: Fact) -> bool:
        conflict = self._conflicts.get(fact.id)
        if conflict is None or self._scene.ledger.is_dismissed(conflict.id):
            return False
        return self._is_open(conflict)

    def mentions(self, belief: Belief, search: str) -> bool:
        scene, fact = self._scene, belief.fact
        # A place's hours and days rest on its sensors, but are not about any one of them.
        keys = fact.entities if fact.subject and fact.subject.key is not None else ()
        return mentions(search, map(scene.entity, keys), scene.text.tell(self._told(belief)[1]))

    def rank(self, row: _Row, changes: tuple[float, float] | None) -> tuple[float, ...]:
        belief = row.belief
        if change := changes and row.change_between(*changes):
            return _CHANGES.index(change), -(belief.end if change == "ended" else belief.start)
        # Which area a sensor is in is always sure and fresh, and never news.
        is_registry = belief.fact.source is Source.REGISTRY
        return is_registry, -belief.value.confidence * self._weight(belief.fact), -belief.start

    def json_of(self, fact: Fact) -> Json:
        rows = (row for row in self._timeline(fact) if row.belief.fact.id == fact.id)
        return self.json(next(rows), None)

    def json(self, row: _Row, changes: tuple[float, float] | None) -> Json:
        scene, belief, fact = self._scene, row.belief, row.belief.fact
        iso, conflict = scene.clock.iso_or_none, self._conflicts.get(fact.id)
        told, text = self._told(belief)
        return {
            **self._brief(told),
            "subject": scene.subject_id(fact.subject) if fact.subject else fact.thing,
            "subject_name": subject_name(scene, fact),
            "predicate": str(fact.predicate),
            "weekdays": list(belief.value.weekdays),
            "text": scene.text.tell(text),
            "source": fact.source.value,
            "confidence": belief.value.confidence,
            "weight": round(self._weight(fact), 3),
            "valid_to": None if belief.end == math.inf else iso(belief.end),
            "recorded_at": iso(fact.recorded_at),
            "superseded_at": iso(belief.end_known_at),
            "reinforced_at": iso(min(fact.reinforced_at, self._known_at)),
            "rejected": belief.rejected,
            "occasion": fact.is_occasion,
            "entity_ids": [scene.entity(key).entity_id for key in fact.entities],
            "previous": row.previous and self._brief(row.previous),
            "change": changes and row.change_between(*changes),
            "conflict": conflict and self._conflict_json(conflict),
            "pattern_id": _pattern_id(fact),
            "note": scene.text.say("note") if _pattern_id(fact) else None,
        }

    def _told(self, belief: Belief) -> tuple[Belief, Message]:
        """The belief with the value that its sentence gives, and that sentence."""
        scene, fact = self._scene, belief.fact
        told, *weekend = as_of_now(scene, belief) if self._known_at >= scene.now else [belief]
        if told is not belief and not agree(fact.predicate, told.value, belief.value):
            return belief, moving_statement(fact, belief.value, told.value)
        return told, statement(fact, told.value, *(row.value for row in weekend))

    def _timeline(self, fact: Fact) -> Iterator[_Row]:
        beliefs = self._graph.beliefs(fact.slot, self._known_at)
        held = [belief for belief in beliefs if not belief.rejected]
        for index, belief in enumerate(held):
            before, after = held[:index][-1:], held[index + 1 : index + 2]
            previous = before[0] if before and before[0].end == belief.start else None
            yield _Row(belief, previous, bool(after) and after[0].start == belief.end)
        yield from (_Row(belief, None, False) for belief in beliefs if belief.rejected)

    def _brief(self, belief: Belief) -> Json:
        return {
            "id": belief.fact.id,
            "value": plain_value(self._scene, belief.fact, belief.value),
            "value_text": self._scene.text.show(value_message(belief.fact, belief.value)),
            "valid_from": self._scene.clock.iso(belief.start),
        }

    def _weight(self, fact: Fact) -> float:
        return weight(self._scene.settings, fact, self._known_at)

    def _is_open(self, conflict: Observation) -> bool:
        return conflict.closed_at is None or conflict.closed_at > self._known_at

    def _conflict_json(self, conflict: Observation) -> Json:
        is_open = self._is_open(conflict)
        resolution = None if is_open else conflict.resolution
        return {"id": conflict.id, "open": is_open, "resolution": resolution}


def _pattern_id(fact: Fact) -> str | None:
    rests_on_one = fact.predicate == Predicate.FOLLOWED_BY and fact.source is Source.LEARNED
    return fact.which if rests_on_one else None


def _is_about(fact: Fact, wanted: Subject | str) -> bool:
    """Whether it is the fact's subject or its value. An entity stands for all its events."""
    if isinstance(wanted, str):
        return fact.thing.casefold() == wanted
    if fact.predicate == Predicate.LOCATED_IN and fact.value.text == wanted.area:
        return True
    return any(
        end == wanted or (wanted.key is not None and not wanted.word and end.key == wanted.key)
        for end in (fact.subject, fact.value.event)
        if end is not None
    )
