"""The facts and the observations within a scope, and the evidence that they make."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ....model.findings import Json, Observation
from ....model.messages import Message
from ....scene import Scene
from ....text import Style
from ...facts.graph import Belief, Graph, weight
from ...facts.model import Predicate
from ...facts.wording import statement
from ..answer import MOST_ROWS, Answer
from .scope import Scope

USUAL = (Predicate.USUAL_TIME, Predicate.USUAL_HOURS, Predicate.USUAL_DRAW)


def timelines(scope: Scope, *, by_name: bool = False) -> Iterator[list[Belief]]:
    """Each fact's versions in order.

    Patterns are left out, since each must be shown with its note that it proves no cause. Whoever
    asks `by_name` for an occasion that rests on no entity, such as a filter's change, may be told.
    """
    graph = Graph(scope.scene)
    for slot, facts in graph.slots.items():
        area = facts[0].subject.area if facts[0].subject else None
        keys = {key for fact in facts for key in fact.entities}
        # A place's hours and days rest on its sensors, but are not about any one of them.
        about = () if facts[0].predicate == Predicate.USUAL_HOURS or facts[0].is_of_trend else keys
        is_open = by_name and scope.allowed and facts[0].is_occasion and not (keys or area)
        if (
            slot[1] != Predicate.FOLLOWED_BY
            and (is_open or scope.may_tell(keys, area))
            and scope.covers(about, [area])
        ):
            yield [b for b in graph.beliefs(slot, scope.scene.now) if b.start < b.end]


def ranked(scene: Scene, beliefs: Iterable[Belief]) -> list[Belief]:
    """The surest and freshest first."""
    return sorted(
        beliefs, key=lambda b: -b.value.confidence * weight(scene.settings, b.fact, scene.now)
    )


def observations(scope: Scope) -> list[Observation]:
    """Those that are not dismissed, newest first."""
    scene = scope.scene
    found = [
        row
        for row in scene.ledger.shown(scene.ledger.observations.values())
        if row.detected_at <= scene.now
        and scope.may_tell(row.entities, row.subject.area)
        and (not scope.partial or scope.allowed.issuperset(_witnesses(row)))
        and scope.covers(row.entities, (row.subject.area, *row.areas))
    ]
    return sorted(found, key=lambda row: -row.detected_at)


def _witnesses(row: Observation) -> list[int]:
    """The other sensors that a silent one's sentence names."""
    return list(row.message.values.get("witnesses", ())) if row.message else []


def lifetime(scene: Scene, row: Observation) -> tuple[float, float]:
    """From when to when an observation held. One of a single moment is given a second."""
    return row.started_at or row.detected_at, (row.closed_at or scene.now) + 1


def fact_evidence(scene: Scene, beliefs: Iterable[Belief]) -> list[Json]:
    """These facts as rows of evidence."""
    return [
        {
            "type": "fact",
            "id": belief.fact.id,
            "predicate": str(belief.fact.predicate),
            "text": scene.text.tell(statement(belief.fact, belief.value)),
            "confidence": belief.value.confidence,
            "start": scene.clock.iso(belief.start),
            "end": None if belief.end == math.inf else scene.clock.iso(belief.end),
        }
        for belief in beliefs
    ]


def observation_evidence(scene: Scene, rows: Iterable[Observation]) -> list[Json]:
    """These observations as rows of evidence."""
    iso = scene.clock.iso_or_none
    return [
        {
            "type": "observation",
            "id": row.id,
            "kind": row.kind.value,
            "subject": scene.subject_id(row.subject),
            "text": scene.summary(row),
            "start": iso(row.started_at or row.detected_at),
            "end": iso(row.closed_at),
        }
        for row in rows
    ]


def in_sentences(
    scene: Scene,
    parts: Sequence[Message | Observation],
    ends: tuple[float, float],
    evidence: list[Json],
) -> Answer:
    """An answer of one sentence for each clause or observation. Its value is that, in English."""

    def told(reader: Scene) -> str:
        return " ".join(
            reader.summary(part)
            if isinstance(part, Observation)
            else reader.text.sentence("answer.sentence", clause=part)
            for part in parts
        )

    text = Message.of("answer.sentences", text=told(scene))
    value = told(scene.styled(Style()))
    return Answer("fact", value, text, ends, evidence[:MOST_ROWS], has_full_stop=True)
