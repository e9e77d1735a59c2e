"""Answers "was anything unusual?" from the observations."""

import re

from ....model.clock import DAY
from ....model.findings import DEVIATIONS, Json, Kind, Observation
from ....model.spans import Spans
from ....phrases import counted, duration
from ....scene import Scene
from ..answer import Answer, CannotAnswer, Reason
from ..reading.periods import Period
from .event_log import is_small
from ..matching.scope import Scope
from .wording import during

# Patterns stay where their note is shown, and a conflict of facts is a change, not an oddity.
UNUSUAL_KINDS = DEVIATIONS | {Kind.DORMANT, Kind.BURST, Kind.ROUTINE_LATE}
# The slowest baseline needs this long. Until then, silence does not mean that all was usual.
LEARNING_DAYS = 10


def answer_unusual(scope: Scope, period: Period | None) -> Answer:
    """Without a period it is about the last 24 hours."""
    scene = scope.scene
    firsts = [scene.history.first_seen(key) or scene.now for key in scope.keys]
    learned_at = min(firsts, default=scene.now) + LEARNING_DAYS * DAY
    period = period or Period(scene.now - DAY, scene.now)
    spans = period.spans if period.start > 0 else period.spans.clip(learned_at, scene.now)
    if not spans:
        raise CannotAnswer(Reason.NOT_OBSERVED, "I have no record of that time")
    when, ends = during(scene, spans), (float(spans.starts[0]), float(spans.ends[-1]))
    if found := _observations(scope, spans):
        more = f" (and {counted(len(found) - 1, 'more observation')})" if found[1:] else ""
        summary = re.sub(r"^The\b", "the", scene.summary(found[0])).removesuffix(".")
        text = f"yes: {summary}{more}"
        evidence = [
            _evidence(scene, found[at]) for at in scope.best([scene.summary(o) for o in found])
        ]
        return Answer("yes_no", True, text, ends, evidence)
    gap = spans - Spans.union(scene.history.observed(key, *ends) for key in scope.keys)
    if not is_small(gap, spans):
        why = f"I could not see {scope.name or 'the home'} for {duration(gap.seconds)} {when}"
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    if ends[0] < learned_at or not scene.settings.enabled:
        raise CannotAnswer(Reason.NOT_LEARNED, f"I had not learned what is usual {when}", ends)
    text = f"no, I noticed nothing unusual {f'about {scope.name} ' if scope.name else ''}{when}"
    text += " in what I may look at" if scope.partial else ""
    text += f", though for {duration(gap.seconds)} I could not see" if gap.seconds >= 1 else ""
    return Answer("yes_no", False, text, ends, gap_seconds=round(gap.seconds, 3))


def _observations(scope: Scope, spans: Spans) -> list[Observation]:
    """Those that overlap the period, newest first."""
    scene = scope.scene
    found = [
        row
        for row in scene.ledger.shown(scene.ledger.observations.values())
        if row.kind in UNUSUAL_KINDS and row.detected_at <= scene.now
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
