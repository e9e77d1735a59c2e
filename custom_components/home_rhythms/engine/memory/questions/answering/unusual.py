"""Answers "was anything unusual?" from the observations."""

from ....model.clock import DAY
from ....model.messages import Message
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import Period
from .findings import lifetime, observation_evidence, observations
from .gaps import is_small, with_gap
from .scope import Scope
from .wording import during

# The slowest baseline needs this long. Until then, silence does not mean that all was usual.
LEARNING_DAYS = 10


def answer_unusual(scope: Scope, period: Period | None) -> Answer:
    """Whether anything was unusual in the period, or else in the last 24 hours."""
    scene = scope.scene
    firsts = [scene.history.first_seen(key) or scene.now for key in scope.keys]
    learned_at = min(firsts, default=scene.now) + LEARNING_DAYS * DAY
    period = period or Period(scene.now - DAY, scene.now)
    spans = period.spans if period.has_start else period.spans.clip(learned_at, scene.now)
    if not spans:
        raise cannot_answer("answer.not_observed.no_record")
    when, ends = during(scene, spans), spans.range
    found = [
        row
        for row in observations(scope)
        if row.kind.traits.is_unusual and spans.clip(*lifetime(scene, row))
    ]
    if found:
        summary = scene.summary(found[0])
        text = Message.of("answer.unusual.found", summary=summary, more=len(found) - 1)
        evidence = observation_evidence(scene, found)
        return Answer("yes_no", True, text, ends, evidence, has_full_stop=True)
    gap = scope.unseen(spans)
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
    text = with_gap(text, gap)
    return Answer("yes_no", False, text, ends, gap_seconds=round(gap.seconds, 3))
