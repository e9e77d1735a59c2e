"""Answers from facts: what is or was usual, what has changed, and what the user recorded."""

import math
from collections.abc import Iterator

from ....model.clock import DAY, HOUR
from ....model.entities import EventType
from ....model.findings import Json, Subject
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ...facts.graph import Belief, Graph, weight
from ...facts.model import Fact, Predicate, Source
from ...facts.present import as_of_now
from ...facts.wording import clause, further_time, statement, subject_name, value_message
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..matching.scope import Scope, terms_of
from ..query import Period
from ..reading.grammar import Question
from ..reading.intents import Intent
from .event_log import SMALL_GAP_SHARE
from .wording import day_name, during, joined, on_day

_USUAL = (Predicate.USUAL_TIME, Predicate.USUAL_HOURS, Predicate.USUAL_DRAW)
# A habit that is learned sooner than this after a sensor's arrival was there all along.
NEW_HABIT_AFTER_SECONDS = 28 * DAY
# More than this is too much to listen to. The rest is in the evidence.
_MOST_SAID = 3


def answer_usual(scope: Scope, question: Question, event_type: EventType | None) -> Answer:
    """What is or was usual.

    Of each fact it tells the version that held for most of the period or, for a period with no
    start, the one that held at its end.
    """
    scene, period = scope.scene, question.period
    if period is None or period.start < 0:
        moment = period.end - 1 if period else scene.now
        period = Period(moment, moment)
    chosen: list[Belief] = []
    for timeline in _timelines(scope):
        held = [b for b in timeline if b.start <= period.end and b.end > period.start]
        if question.former and question.period is None:
            held = [belief for belief in timeline if belief.end <= scene.now][-1:]
        best = max(
            held, key=lambda b: min(b.end, period.end) - max(b.start, period.start), default=None
        )
        told = [] if best is None else [best] if question.period else as_of_now(scene, best)
        chosen += (row for row in told if _is_asked_for(scope, question, event_type, row))
    if not chosen:
        when = _when(scene, question)
        if event_type:
            key, word = event_type
            raise cannot_answer("answer.not_learned.usual_time", entity=key, word=word, when=when)
        raise cannot_answer("answer.not_learned.usual", scope=scope.name, when=when)
    # Two facts give one time where two occasions of a routine have become one.
    distinct = {(b.fact.slot[:2], b.value.numbers, b.value.weekdays): b for b in chosen}
    chosen = _ranked(scope, list(distinct.values()))
    said = sorted(chosen[:_MOST_SAID], key=lambda belief: belief.value.numbers)
    facts = [_in_list(scene, belief, said[0]) for belief in said]
    text = Message.of("answer.usual.facts", facts=facts, more=len(chosen) - len(said))
    value = joined("answer.joined.comma", [value_message(b.fact, b.value) for b in said])
    return Answer("fact", value, text, (period.start, period.end), _evidence(scene, chosen))


def answer_changes(scope: Scope, period: Period | None) -> Answer:
    """Which facts began, changed or ended in the period, or else in the whole history."""
    scene = scope.scene
    begins = min((scene.history.first_seen(key) or 0 for key in scope.keys), default=scene.now)
    start = period.start if period and period.start > 0 else begins
    ends = start, period.end if period else scene.now
    spans, timelines = Spans.of([ends]), list(_timelines(scope))
    if not spans:
        raise cannot_answer("answer.not_observed.no_record")
    found = {  # What both began and ended in the period is told by its end.
        belief: text
        for timeline in timelines
        for belief, at, text in _changes(scene, timeline)
        if spans.includes(at) or _was_creeping(belief, spans)
    }
    when = during(scene, spans)
    gap = spans - Spans.union(scene.history.observed(key, *ends) for key in scope.keys)
    # A lasting change shows after any hole, so only the share of the time matters here.
    unseen = gap.seconds > SMALL_GAP_SHARE * spans.seconds
    if found:
        # A change in someone's nights or outings matters more than the habits that it moved.
        ranked = sorted(_ranked(scope, list(found)), key=lambda row: not row.fact.is_of_trend)
        said = joined("answer.joined.semicolon", [found[belief] for belief in ranked[:_MOST_SAID]])
        value = Message.of(
            "answer.changes.list", changes=said, more=max(len(found) - _MOST_SAID, 0)
        )
        text = Message.of("answer.changes.found", count=len(found), when=when, list=value)
        if unseen:
            text = Message.of(
                "answer.changes.with_gap", clause=text, scope=scope.name, gap=gap.seconds
            )
        return Answer("fact", value, text, ends, _evidence(scene, ranked), round(gap.seconds, 3))
    if unseen:
        why = Message.of(
            "answer.not_observed.part_of_it", subject=scope.name, gap=gap.seconds, when=when
        )
        if gap.seconds < spans.seconds:
            why = Message.of("answer.not_observed.no_change_in_the_rest", why=why)
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    steady = [b for row in timelines for b in row if b.fact.predicate in _USUAL]
    if not (steady := [b for b in steady if b.start <= ends[1] and b.end > start]):
        why = Message.of("answer.not_learned.habit", scope=scope.name)
        raise CannotAnswer(Reason.NOT_LEARNED, why, ends)
    entry = "answer.changes.nothing_allowed" if scope.partial else "answer.changes.nothing"
    text = Message.of(entry, scope=scope.name, when=when)
    evidence = _evidence(scene, _ranked(scope, steady))
    return Answer("fact", "nothing", text, ends, evidence, round(gap.seconds, 3))


def answer_recorded(scope: Scope, question: Question) -> Answer | None:
    """When something that the user recorded took place. None if there is no such record."""
    scene, asked, period = scope.scene, question.clause, question.period
    said = {*terms_of(" ".join((*asked.nouns, *asked.verbs)))}
    found = []
    for belief in (belief for timeline in _timelines(scope) for belief in timeline):
        fact, named = belief.fact, {*terms_of(subject_name(scene, belief.fact))}
        told = {*terms_of(f"{fact.predicate} {belief.value.text}")}
        fits = fact.source is Source.USER and said & named and said & told and said <= named | told
        if fits and fact.valid_from <= scene.now and belief.start == fact.valid_from:
            found.append(belief)
    if len({belief.fact.slot[0] for belief in found}) > 1:
        names = sorted({subject_name(scene, belief.fact) for belief in found})
        raise cannot_answer("answer.ambiguous_thing.entities", choices=names)
    if not found or question.intent in (Intent.COUNT, Intent.DURATION) or question.anchor:
        return None
    if not (found := [b for b in found if not period or period.start <= b.start <= period.end]):
        raise cannot_answer("answer.not_observed.not_recorded", when=_when(scene, question))
    belief = (min if asked.order == "first" else max)(found, key=lambda belief: belief.start)
    at, day = belief.start, on_day(scene, scene.clock.day(belief.start))
    text = Message.of("answer.recorded.time", on_day=day, fact=clause(belief.fact, belief.value))
    ends = period.start if period and period.start > 0 else at, period.end if period else scene.now
    evidence = _evidence(scene, [belief])
    if question.intent is Intent.WHETHER:
        return Answer("yes_no", True, Message.of("answer.yes", clause=text), ends, evidence)
    if question.intent is Intent.ELAPSED:
        seconds = round(scene.now - at, 3)
        text = Message.of("answer.recorded.elapsed", seconds=seconds, clause=text)
        return Answer("duration", seconds, text, ends, evidence)
    return Answer("time", scene.clock.iso(at), text, ends, evidence)


def _timelines(scope: Scope) -> Iterator[list[Belief]]:
    """Each fact's versions in order.

    Patterns are left out, since each must be shown with its note that it proves no cause.
    """
    graph = Graph(scope.scene)
    for slot, facts in graph.slots.items():
        area = facts[0].subject.area if facts[0].subject else None
        keys = {key for fact in facts for key in fact.entities}
        # A place's hours and days rest on its sensors, but are not about any one of them.
        about = () if facts[0].predicate == Predicate.USUAL_HOURS or facts[0].is_of_trend else keys
        if (
            slot[1] != Predicate.FOLLOWED_BY
            and scope.may_tell(keys, area)
            and scope.covers(about, [area])
        ):
            yield [b for b in graph.beliefs(slot, scope.scene.now) if b.start < b.end]


def _is_asked_for(
    scope: Scope, question: Question, event_type: EventType | None, belief: Belief
) -> bool:
    fact, value = belief.fact, belief.value
    if question.weekdays and value.weekdays and not {*question.weekdays} & {*value.weekdays}:
        return False
    if question.draw:
        return fact.predicate == Predicate.USUAL_DRAW
    if question.hours and fact.predicate == Predicate.USUAL_TIME:
        start, end = (hour * HOUR for hour in question.hours)
        if (value.numbers[0] - start) % DAY >= end - start:
            return False
    if event_type:
        return (fact.subject, fact.predicate) == (Subject(*event_type), Predicate.USUAL_TIME)
    if scope.is_place:
        return (fact.subject, fact.predicate) == (Subject(area=scope.area), Predicate.USUAL_HOURS)
    return fact.predicate in _USUAL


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
            and (fact.predicate in (*_USUAL, Predicate.LOCATED_IN) or fact.is_of_trend)
        ):
            old = value_message(before.fact, before.value)
            key = "answer.change.gradual" if fact.gradual else "answer.change.replaced"
            text = Message.of(key, day=day, fact=said, before=old)
            yield belief, belief.start, text
        elif fact.source is Source.USER or _is_new(scene, fact):
            yield belief, belief.start, Message.of("answer.change.began", day=day, fact=said)
        if belief.end <= scene.now and not (after and after.start == belief.end):
            ended = on_day(scene, scene.clock.day(belief.end))
            yield belief, belief.end, Message.of("answer.change.ended", on_day=ended, fact=said)


def _was_creeping(belief: Belief, spans: Spans) -> bool:
    return belief.fact.gradual and bool(spans.clip(belief.start, belief.value.known_at))


def _is_new(scene: Scene, fact: Fact) -> bool:
    first_seen = min((scene.history.first_seen(key) or 0 for key in fact.entities), default=0)
    return fact.predicate in _USUAL and fact.valid_from > first_seen + NEW_HABIT_AFTER_SECONDS


def _ranked(scope: Scope, beliefs: list[Belief]) -> list[Belief]:
    """By BM25, and among equals the surest and freshest first."""
    scene = scope.scene
    beliefs = sorted(
        beliefs, key=lambda b: -b.value.confidence * weight(scene.settings, b.fact, scene.now)
    )
    return scope.ranked(beliefs, lambda reader, b: reader.text.show(clause(b.fact, b.value)))


def _in_list(scene: Scene, belief: Belief, first: Belief) -> Message:
    """A fact in a list. A routine with several times is named once: "at 08:00 and at 17:30"."""
    fact = belief.fact
    named_already = (
        belief is not first
        and fact.predicate == first.fact.predicate == Predicate.USUAL_TIME
        and fact.subject == first.fact.subject
    )
    said = (further_time if named_already else clause)(fact, belief.value)
    if belief.end > scene.now:
        return said
    until = day_name(scene, scene.clock.day(belief.end))
    return Message.of("answer.usual.former", fact=said, day=until)


def _when(scene: Scene, question: Question) -> Message | None:
    period = question.period
    return during(scene, period.spans) if period and period.start > 0 and period.spans else None


def _evidence(scene: Scene, beliefs: list[Belief]) -> list[Json]:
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
