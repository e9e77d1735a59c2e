"""Answers "what has changed?" from the facts, and from the observations of lasting changes."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ....detectors.trends import trend_behind
from ....model.clock import DAY
from ....model.days import Measure
from ....model.findings import DEVIATIONS, Kind, Observation
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ...facts.graph import Belief
from ...facts.model import Fact, Predicate, Source
from ...facts.wording import clause, value_message
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import Period
from .findings import (
    USUAL,
    fact_evidence,
    in_sentences,
    lifetime,
    observation_evidence,
    observations,
    ranked,
    timelines,
)
from .gaps import SMALL_GAP_SHARE
from .scope import Scope
from .wording import MOST_SAID, day_name, during, joined, on_day

# A habit that is learned sooner than this after a sensor's arrival was there all along.
NEW_HABIT_AFTER_SECONDS = 28 * DAY
_LASTING = DEVIATIONS | {Kind.DORMANT, Kind.SENSOR_FAULT}
_STAYED = ("accepted", "became_normal")


def answer_changes(scope: Scope, period: Period | None) -> Answer:
    """What began, changed or ended in the period, or else in the whole history."""
    scene, spans, every = scope.scene, asked_spans(scope, period), list(timelines(scope))
    ends, when = spans.range, during(scene, spans)
    gap = scope.unseen(spans)
    # A lasting change shows after any hole, so only the share of the time matters here.
    unseen = gap.seconds > SMALL_GAP_SHARE * spans.seconds
    answer, noticed = _changed_facts(scene, every, spans), _noticed(scope, spans)
    if noticed:
        answer = _with_noticed(scene, answer, noticed, ends, gap.seconds * unseen)
    elif answer and unseen:
        text = Message.of(
            "answer.changes.with_gap", clause=answer.text, scope=scope.name, gap=gap.seconds
        )
        answer = replace(answer, text=text)
    if answer:
        return replace(answer, gap_seconds=round(gap.seconds, 3))
    if unseen:
        why = Message.of(
            "answer.not_observed.part_of_it", subject=scope.name, gap=gap.seconds, when=when
        )
        if gap.seconds < spans.seconds:
            why = Message.of("answer.not_observed.no_change_in_the_rest", why=why)
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    steady = [b for row in every for b in row if b.fact.predicate in USUAL]
    if not (steady := [b for b in steady if b.start <= ends[1] and b.end > ends[0]]):
        why = Message.of("answer.not_learned.habit", scope=scope.name)
        raise CannotAnswer(Reason.NOT_LEARNED, why, ends)
    entry = "answer.changes.nothing_allowed" if scope.partial else "answer.changes.nothing"
    text = Message.of(entry, scope=scope.name, when=when)
    evidence = fact_evidence(scene, ranked(scene, steady))
    return Answer("fact", "nothing", text, ends, evidence, round(gap.seconds, 3))


def changed_measures(scope: Scope, measures: Collection[Measure], spans: Spans) -> Answer | None:
    """The changes in these measures of days, if there were any."""
    own = [
        timeline
        for timeline in timelines(scope)
        if any(row.fact.is_of_trend and row.fact.which in measures for row in timeline)
    ]
    return _changed_facts(scope.scene, own, spans)


def asked_spans(scope: Scope, period: Period | None) -> Spans:
    """The period, or else the whole history."""
    scene = scope.scene
    begins = min((scene.history.first_seen(key) or scene.now for key in scope.keys), default=0)
    start = period.start if period and period.has_start else begins or scene.now
    if not (spans := Spans.of([(start, period.end if period else scene.now)])):
        raise cannot_answer("answer.not_observed.no_record")
    return spans


def listed(changes: list[Message]) -> Message:
    """The first few changes, and how many more there are."""
    said = joined("answer.joined.semicolon", changes[:MOST_SAID])
    return Message.of("answer.changes.list", changes=said, more=len(changes[MOST_SAID:]))


def _changed_facts(scene: Scene, every: list[list[Belief]], spans: Spans) -> Answer | None:
    found = {  # What both began and ended in the period is told by its end.
        belief: text
        for timeline in every
        for belief, at, text in _changes(scene, timeline)
        if spans.includes(at) or _was_creeping(belief, spans)
    }
    if not found:
        return None
    # A change in someone's nights or outings matters more than the habits that it moved.
    beliefs = sorted(ranked(scene, found), key=lambda row: not row.fact.is_of_trend)
    value = listed([found[belief] for belief in beliefs])
    when = during(scene, spans)
    text = Message.of("answer.changes.found", count=len(found), when=when, list=value)
    ends = spans.range
    return Answer("fact", value, text, ends, fact_evidence(scene, beliefs))


def _noticed(scope: Scope, spans: Spans) -> list[Observation]:
    """The drifts, and the deviations and stops that did not pass, with the open ones first."""
    scene, end = scope.scene, spans.ends[-1]

    def is_a_change(row: Observation) -> bool:
        began, until = lifetime(scene, row)
        if row.kind is Kind.DRIFT:
            return bool(spans.clip(began, until)) and not trend_behind(scene, row)
        stayed = row.kind in _LASTING and (until > end or row.resolution in _STAYED)
        # Of one thing, "nothing has changed" would mislead while an older trouble goes on.
        until = row.detected_at + 1 if scope.is_place else until
        return stayed and bool(spans.clip(began, until))

    found = filter(is_a_change, observations(scope))
    return sorted(found, key=lambda row: (row.closed_at is not None, -row.kind.traits.urgency))


def _with_noticed(
    scene: Scene,
    facts: Answer | None,
    noticed: list[Observation],
    ends: tuple[float, float],
    gap_seconds: float,
) -> Answer:
    # Two detectors may have noticed one change, so each thing is told of once.
    firsts = {row.subject.key or row.subject.area: row for row in reversed(noticed)}
    said = [row for row in noticed if row in firsts.values()][:MOST_SAID]
    parts: list[Message | Observation] = [*said]
    if more := len(noticed) - len(said):
        parts.append(Message.of("answer.more_noticed", count=more))
    if facts:
        parts.append(facts.text)
    if gap_seconds:
        parts.append(Message.of("answer.summary.gap", gap=gap_seconds))
    evidence = [*(facts.evidence if facts else ()), *observation_evidence(scene, noticed)]
    return in_sentences(scene, parts, ends, evidence)


def _changes(scene: Scene, timeline: list[Belief]) -> Iterator[tuple[Belief, float, Message]]:
    """Each change in a timeline: its belief, its moment, and what is said of it."""
    for before, belief, after in zip(
        [None, *timeline], timeline, [*timeline[1:], None], strict=False
    ):
        fact, said = belief.fact, clause(belief.fact, belief.value)
        day = day_name(scene, scene.clock.day(belief.start))
        if (
            before
            and before.end == belief.start
            and (fact.predicate in (*USUAL, Predicate.LOCATED_IN) or fact.is_of_trend)
        ):
            old = value_message(before.fact, before.value)
            key = "answer.change.gradual" if fact.gradual else "answer.change.replaced"
            text = Message.of(key, day=day, fact=said, before=old)
            yield belief, belief.start, text
        elif fact.is_occasion:
            on = on_day(scene, scene.clock.day(belief.start))
            yield belief, belief.start, Message.of("answer.recorded.time", on_day=on, fact=said)
            continue
        elif fact.source is Source.USER or _is_new(scene, fact):
            yield belief, belief.start, Message.of("answer.change.began", day=day, fact=said)
        if belief.end <= scene.now and not (after and after.start == belief.end):
            ended = on_day(scene, scene.clock.day(belief.end))
            yield belief, belief.end, Message.of("answer.change.ended", on_day=ended, fact=said)


def _was_creeping(belief: Belief, spans: Spans) -> bool:
    return belief.fact.gradual and bool(spans.clip(belief.start, belief.value.known_at))


def _is_new(scene: Scene, fact: Fact) -> bool:
    first_seen = min((scene.history.first_seen(key) or 0 for key in fact.entities), default=0)
    return fact.predicate in USUAL and fact.valid_from > first_seen + NEW_HABIT_AFTER_SECONDS
