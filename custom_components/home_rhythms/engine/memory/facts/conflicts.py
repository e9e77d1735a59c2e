"""Flags contradictions for review: one observation for each change, however many facts it moved."""

from dataclasses import replace

from ...model.clock import DAY
from ...model.entities import Level
from ...model.findings import Kind, Observation, Subject
from ...scene import Scene
from ...stats.usual_times import around_the_clock
from ...text import refusal
from .graph import Graph
from .learning.usual_time import NEAR_SECONDS
from .model import CLOCK_PREDICATES, SAME_CHANGE_SECONDS, Fact, Keep, Predicate, Source
from .wording import conflict_message


def conflicts(scene: Scene) -> list[Observation]:
    """Every conflict that was ever flagged, open or closed."""
    return [row for row in scene.ledger.observations.values() if row.kind is Kind.FACT_CONFLICT]


def pairs(graph: Graph, conflict: Observation) -> list[tuple[Fact, Fact]]:
    """The old and the new fact of each contradiction in a conflict."""
    found = (_pair(graph, graph.get(name)) for name in conflict.details["fact_ids"])
    return [pair for pair in found if pair]


def flag_conflicts(scene: Scene, graph: Graph) -> None:
    """Flag each contradiction that has not been flagged."""
    facts = [fact for fact in graph if fact.contradicts and fact.recorded_at <= scene.now]
    if not facts:
        return
    known = {row.id: row for row in conflicts(scene)}
    flagged = {name for row in known.values() for name in row.details["fact_ids"]}
    changes: dict[str, list[tuple[Fact, Fact]]] = {}
    # A routine's time says best what changed, so it leads its conflict.
    for fact in sorted(
        facts, key=lambda row: (row.predicate != Predicate.USUAL_TIME, row.valid_from)
    ):
        if fact.id in flagged or (pair := _pair(graph, fact)) is None:
            continue
        conflict = next(
            (
                row
                for row in known.values()
                if _is_part_of(fact, row)
                and all(_alike(pair, one) for one in (changes.get(row.id) or pairs(graph, row))[:1])
            ),
            None,
        )
        if conflict is None:
            conflict = scene.ledger.identified(_begun(scene, fact))
            known[conflict.id] = conflict
        changes.setdefault(conflict.id, pairs(graph, conflict)).append(pair)
    for name, its_pairs in changes.items():
        _record(scene, graph, _described(scene, known[name], its_pairs))


def resolve(scene: Scene, graph: Graph, conflict_id: str, keep: str) -> Observation:
    """Keep the old facts or the new ones, or put the conflict up for review again."""
    conflict = scene.ledger.observations.get(conflict_id)
    if conflict is None or conflict.kind is not Kind.FACT_CONFLICT:
        raise refusal("unknown_conflict", id=conflict_id)
    if keep not in tuple(Keep):
        raise refusal("bad_keep", keep=keep)
    for _, new in pairs(graph, conflict):
        graph.decide(new, Keep(keep))
    if keep == Keep.UNDECIDED:
        return scene.ledger.update(conflict, closed_at=None, resolution=None)
    return scene.ledger.close(conflict, scene.now, f"kept_{keep}")


def withdraw(scene: Scene, graph: Graph, fact_ids: set[str]) -> None:
    """Take these newer facts out of their conflicts. A conflict with none left is deleted."""
    for conflict in conflicts(scene):
        if fact_ids.isdisjoint(conflict.details["fact_ids"]):
            continue
        if rest := [pair for pair in pairs(graph, conflict) if pair[1].id not in fact_ids]:
            scene.ledger.update(_described(scene, conflict, rest))
        else:
            scene.ledger.delete(conflict)


def _pair(graph: Graph, new: Fact | None) -> tuple[Fact, Fact] | None:
    old = graph.get(new.contradicts) if new and new.contradicts else None
    return (old, new) if old and new else None


def _cause(fact: Fact) -> str:
    """Facts of one cause that change together are one change."""
    if fact.source is Source.REGISTRY:
        return "areas"
    return (
        "habits"
        if fact.source is Source.LEARNED and fact.predicate in CLOCK_PREDICATES
        else fact.id
    )


def _is_part_of(fact: Fact, conflict: Observation) -> bool:
    apart = abs(fact.valid_from - (conflict.started_at or 0))
    # The registry's changes are dated exactly, so those of another day are another matter.
    near = apart == 0 if fact.source is Source.REGISTRY else apart <= SAME_CHANGE_SECONDS
    return near and conflict.topic.split(":")[1] == _cause(fact)


def _alike(one: tuple[Fact, Fact], other: tuple[Fact, Fact]) -> bool:
    """Times are one change of habit only if they moved the same way, in one part of the day."""
    if one[1].predicate not in CLOCK_PREDICATES:
        return True
    (time, by), (other_time, other_by) = _move(*one), _move(*other)
    return by * other_by > 0 and around_the_clock(time - other_time) < NEAR_SECONDS


def _move(old: Fact, new: Fact) -> tuple[float, float]:
    """The time of day that moved furthest, and by how much."""
    ends = zip(old.value.numbers, new.value.numbers, strict=True)
    moves = [(before, (after - before + DAY / 2) % DAY - DAY / 2) for before, after in ends]
    return max(moves, key=lambda move: abs(move[1]))


def _begun(scene: Scene, fact: Fact) -> Observation:
    level = Level.LIVE
    if fact.source is Source.LEARNED:
        level = scene.history.evidence_level(fact.entities, fact.valid_from)
    return Observation(
        kind=Kind.FACT_CONFLICT,
        topic=f"fact:{_cause(fact)}:{fact.id}",
        subject=fact.subject or Subject(),
        detected_at=scene.now,
        evidence_level=level,
        started_at=fact.valid_from,
        details={"fact_ids": []},
    )


def _described(scene: Scene, conflict: Observation, its: list[tuple[Fact, Fact]]) -> Observation:
    return replace(
        conflict,
        message=conflict_message(scene, its),
        entities=tuple(sorted({key for pair in its for fact in pair for key in fact.entities})),
        details={"conflict_id": conflict.id, "fact_ids": [fact.id for _, fact in its]},
    )


def _record(scene: Scene, graph: Graph, conflict: Observation) -> None:
    """What the user has decided of a change holds for all its facts, also after relearning."""
    ledger, facts = scene.ledger, [new for _, new in pairs(graph, conflict)]
    if decision := next(filter(None, map(graph.decision, facts)), None):
        for fact in facts:
            if graph.decision(fact) is None:
                graph.decide(fact, decision.keep)
        ledger.close(conflict, conflict.closed_at or scene.now, f"kept_{decision.keep}")
    elif conflict.id in ledger.observations:
        ledger.update(conflict)
    else:
        ledger.open(conflict)
