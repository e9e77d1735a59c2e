"""Answers "was anything unusual?" from the observations."""

from ....model.clock import DAY
from ....model.findings import Json, Observation
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..matching.scope import Scope
from ..query import Period
from .event_log import is_small
from .event_query import NOTICEABLE_GAP_SECONDS
from .wording import during

# The slowest baseline needs this long. Until then, silence does not mean that all was usual.
LEARNING_DAYS = 10


def answer_unusual(scope: Scope, period: Period | None) -> Answer:
    """Whether anything was unusual in the period, or else in the last 24 hours."""
    scene = scope.scene
    firsts = [scene.history.first_seen(key) or scene.now for key in scope.keys]
    learned_at = min(firsts, default=scene.now) + LEARNING_DAYS * DAY
    period = period or Period(scene.now - DAY, scene.now)
    spans = period.spans if period.start > 0 else period.spans.clip(learned_at, scene.now)
    if not spans:
        raise cannot_answer("answer.not_observed.no_record")
    when, ends = during(scene, spans), (float(spans.starts[0]), float(spans.ends[-1]))
    if found := _observations(scope, spans):
        summary = scene.summary(found[0])
        text = Message.of("answer.unusual.found", summary=summary, more=len(found) - 1)
        evidence = [_evidence(scene, row) for row in scope.ranked(found, Scene.summary)]
        return Answer("yes_no", True, text, ends, evidence, has_full_stop=True)
    gap = spans - Spans.union(scene.history.observed(key, *ends) for key in scope.keys)
    if not is_small(gap, spans):
        why = Message.of(
            "answer.not_observed.part_of_it", subject=scope.name, gap=gap.seconds, when=when
        )
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    if ends[0] < learned_at or not scene.settings.enabled:
        why = Message.of("answer.not_learned.baseline", when=when)
        raise CannotAnswer(Reason.NOT_LEARNED, why, ends)
    key = "answer.unusual.nothing" if scope.is_whole_home else "answer.unusual.nothing_about"
    text = Message.of(key, scope=scope.name, when=when)
    if scope.partial:
        text = Message.of("answer.unusual.only_allowed", clause=text)
    if gap.seconds >= NOTICEABLE_GAP_SECONDS:
        text = Message.of("answer.with_gap", clause=text, gap=gap.seconds)
    return Answer("yes_no", False, text, ends, gap_seconds=round(gap.seconds, 3))


def _observations(scope: Scope, spans: Spans) -> list[Observation]:
    """Those that overlap the period, newest first."""
    scene = scope.scene
    found = [
        row
        for row in scene.ledger.shown(scene.ledger.observations.values())
        if row.kind.traits.is_unusual and row.detected_at <= scene.now
        if spans.clip(row.started_at or row.detected_at, (row.closed_at or scene.now) + 1)
        if scope.may_tell(row.entities, row.subject.area)
        and scope.covers(row.entities, (row.subject.area, *row.areas))
    ]
    return sorted(found, key=lambda row: -row.detected_at)


def _evidence(scene: Scene, row: Observation) -> Json:
    iso = scene.clock.iso_or_none
    return {
        "type": "observation",
        "id": row.id,
        "kind": row.kind.value,
        "subject": scene.subject_id(row.subject),
        "text": scene.summary(row),
        "start": iso(row.started_at or row.detected_at),
        "end": iso(row.closed_at),
    }
