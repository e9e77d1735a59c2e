"""Answers from facts: what is or was usual, what has changed, and what the user recorded."""

import math
from collections.abc import Iterator

from ....model.clock import DAY, HOUR
from ....model.entities import EventType
from ....model.findings import Json, Subject
from ....model.spans import Spans
from ....phrases import counted, did, duration, listed, sentence, the
from ....scene import Scene
from ...facts import wording
from ...facts.graph import Belief, Graph, weight
from ...facts.model import Fact, Predicate, Source, Value
from ...facts.wording import subject_name
from ..answer import Answer, CannotAnswer, Reason
from ..reading.grammar import Question
from ..reading.intents import Intent
from ..reading.periods import Period
from .event_log import SMALL_GAP_SHARE
from ..matching.scope import Scope, terms_of
from .wording import day_name, during, length, on_day

_USUAL = (Predicate.USUAL_TIME, Predicate.USUAL_HOURS, Predicate.USUAL_DRAW)
# A habit that is learned sooner than this after a sensor's arrival was there all along.
NEW_HABIT_AFTER_SECONDS = 28 * DAY
# More than this is too much to listen to. The rest is in the evidence.
_MOST_SAID = 3


def answer_usual(scope: Scope, question: Question, event_type: EventType | None) -> Answer:
    """Of each fact, the version that held for most of the period, or at its end if it is open."""
    scene, period = scope.scene, question.period
    if period is None or period.start < 0:
        moment = period.end - 1 if period else scene.now
        period = Period(moment, moment)
    chosen = []
    for timeline in _timelines(scope):
        held = [b for b in timeline if b.start <= period.end and b.end > period.start]
        if question.former and question.period is None:
            held = [belief for belief in timeline if belief.end <= scene.now][-1:]
        best = max(
            held, key=lambda b: min(b.end, period.end) - max(b.start, period.start), default=None
        )
        if best and _is_asked_for(scope, question, event_type, best):
            chosen.append(best)
    if not chosen:
        what = f"what is usual for {scope.name or 'the home'}"
        if event_type:
            what = (
                f"a usual time at which {the(scene.entity(event_type.key))} {did(event_type.word)}"
            )
        raise CannotAnswer(Reason.NOT_LEARNED, f"I have not learned {what}{_when(scene, question)}")
    chosen = _ranked(scope, chosen)
    said = sorted(chosen[:_MOST_SAID], key=lambda belief: belief.value.numbers)
    text = _joined([_held(scene, belief) for belief in said]) + _more(len(chosen))
    value = ", ".join(value_text(scene, belief.fact, belief.value) for belief in said)
    return Answer("fact", value, text, (period.start, period.end), _evidence(scene, chosen))


def answer_changes(scope: Scope, period: Period | None) -> Answer:
    """Without a period it is about the whole record."""
    scene = scope.scene
    begins = min((scene.history.first_seen(key) or 0 for key in scope.keys), default=scene.now)
    start = period.start if period and period.start > 0 else begins
    ends = start, period.end if period else scene.now
    spans, timelines = Spans.of([ends]), list(_timelines(scope))
    if not spans:
        raise CannotAnswer(Reason.NOT_OBSERVED, "I have no record of that time")
    found = {  # What both began and ended in the period is told by its end.
        belief: text
        for timeline in timelines
        for belief, at, text in _changes(scene, timeline)
        if spans.includes(at)
    }
    when = during(scene, spans)
    gap = spans - Spans.union(scene.history.observed(key, *ends) for key in scope.keys)
    # A lasting change shows after any hole, so only the share of the time matters here.
    unseen = gap.seconds > SMALL_GAP_SHARE * spans.seconds
    blind = f"I could not see {scope.name or 'the home'} for {duration(gap.seconds)}"
    if found:
        ranked = _ranked(scope, list(found))
        value = "; ".join(found[belief] for belief in ranked[:_MOST_SAID]) + _more(len(found))
        text = f"{counted(len(found), 'change')} {when}: {value}"
        text += f", though {blind}" if unseen else ""
        return Answer("fact", value, text, ends, _evidence(scene, ranked), round(gap.seconds, 3))
    if unseen:
        aside = "; in the rest I noticed no change" if gap.seconds < spans.seconds else ""
        raise CannotAnswer(Reason.NOT_OBSERVED, f"{blind} {when}{aside}", ends)
    steady = [b for row in timelines for b in row if b.fact.predicate in _USUAL]
    if not (steady := [b for b in steady if b.start <= ends[1] and b.end > start]):
        why = f"I have learned no habit of {scope.name or 'the home'} that could have changed"
        raise CannotAnswer(Reason.NOT_LEARNED, why, ends)
    text = f"I have noticed no change in {scope.name or 'the home'} {when}"
    text += ", in what I may look at" if scope.partial else ""
    evidence = _evidence(scene, _ranked(scope, steady))
    return Answer("fact", "nothing", text, ends, evidence, round(gap.seconds, 3))


def answer_recorded(scope: Scope, question: Question) -> Answer | None:
    """When something that the user recorded took place. None if there is no such record."""
    scene, clause, period = scope.scene, question.clause, question.period
    said = {*terms_of(" ".join((*clause.nouns, *clause.verbs)))}
    found = []
    for belief in (belief for timeline in _timelines(scope) for belief in timeline):
        fact, named = belief.fact, {*terms_of(subject_name(scene, belief.fact))}
        told = {*terms_of(f"{fact.predicate} {belief.value.text}")}
        fits = fact.source is Source.USER and said & named and said & told and said <= named | told
        if fits and fact.valid_from <= scene.now and belief.start == fact.valid_from:
            found.append(belief)
    if len({belief.fact.slot[0] for belief in found}) > 1:
        names = sorted({subject_name(scene, belief.fact) for belief in found})
        raise CannotAnswer(Reason.AMBIGUOUS_THING, f"that could be {' or '.join(names)}")
    if not found or question.intent in (Intent.COUNT, Intent.DURATION) or question.anchor:
        return None
    if not (found := [b for b in found if not period or period.start <= b.start <= period.end]):
        raise CannotAnswer(
            Reason.NOT_OBSERVED, f"you recorded no such thing{_when(scene, question)}"
        )
    belief = (min if clause.order == "first" else max)(found, key=lambda belief: belief.start)
    at, told_text = belief.start, statement(scene, belief.fact, belief.value).rstrip(".")
    text = f"as you recorded, {on_day(scene, scene.clock.day(at))}: {told_text}"
    ends = period.start if period and period.start > 0 else at, period.end if period else scene.now
    evidence = _evidence(scene, [belief])
    if question.intent is Intent.WHETHER:
        return Answer("yes_no", True, f"yes, {text}", ends, evidence)
    if question.intent is Intent.ELAPSED:
        seconds = round(scene.now - at, 3)
        return Answer("duration", seconds, f"{length(seconds)} ago, {text}", ends, evidence)
    return Answer("time", scene.clock.iso(at), text, ends, evidence)


def _timelines(scope: Scope) -> Iterator[list[Belief]]:
    """Each fact's versions in order. What rests on a pattern stays where its note is shown."""
    graph = Graph(scope.scene)
    for slot, facts in graph.slots.items():
        area = facts[0].subject.area if facts[0].subject else None
        keys = {key for fact in facts for key in fact.entities}
        # A place's hours rest on its sensors, but are not about any one of them.
        about = () if facts[0].predicate == Predicate.USUAL_HOURS else keys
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


def _changes(scene: Scene, timeline: list[Belief]) -> Iterator[tuple[Belief, float, str]]:
    for before, belief, after in zip(
        [None, *timeline], timeline, [*timeline[1:], None], strict=False
    ):
        fact, said = belief.fact, statement(scene, belief.fact, belief.value).rstrip(".")
        since = f"from {day_name(scene, scene.clock.day(belief.start))}"
        if (
            before
            and before.end == belief.start
            and fact.predicate in (*_USUAL, Predicate.LOCATED_IN)
        ):
            old = value_text(scene, before.fact, before.value)
            yield belief, belief.start, f"{since}, {said} (before: {old})"
        elif fact.source is Source.USER or _is_new(scene, fact):
            yield belief, belief.start, f"{since}, {said}"
        if belief.end <= scene.now and not (after and after.start == belief.end):
            ended = on_day(scene, scene.clock.day(belief.end))
            yield belief, belief.end, f"{ended} it stopped being true that {said}"


def _is_new(scene: Scene, fact: Fact) -> bool:
    first_seen = min((scene.history.first_seen(key) or 0 for key in fact.entities), default=0)
    return fact.predicate in _USUAL and fact.valid_from > first_seen + NEW_HABIT_AFTER_SECONDS


def _ranked(scope: Scope, beliefs: list[Belief]) -> list[Belief]:
    """By BM25, and among equals the surest and freshest first."""
    scene = scope.scene
    beliefs = sorted(
        beliefs, key=lambda b: -b.value.confidence * weight(scene.settings, b.fact, scene.now)
    )
    return [beliefs[at] for at in scope.best([statement(scene, b.fact, b.value) for b in beliefs])]


def _held(scene: Scene, belief: Belief) -> str:
    said = statement(scene, belief.fact, belief.value)
    if belief.end > scene.now:
        return said
    return f"{said} (true until {day_name(scene, scene.clock.day(belief.end))})"


def _joined(statements: list[str]) -> str:
    """Several times of one routine name it once: "opens at 08:00 and at 17:30"."""
    routine = statements[0].partition(" at ")[0] + " at "
    return listed([statements[0], *(text.replace(routine, "at ") for text in statements[1:])])


def _more(count: int) -> str:
    return f", and {count - _MOST_SAID} more" if count > _MOST_SAID else ""


def _when(scene: Scene, question: Question) -> str:
    period = question.period
    return f" {during(scene, period.spans)}" if period and period.start > 0 and period.spans else ""


def _evidence(scene: Scene, beliefs: list[Belief]) -> list[Json]:
    return [
        {
            "type": "fact",
            "id": belief.fact.id,
            "predicate": str(belief.fact.predicate),
            "text": sentence(statement(scene, belief.fact, belief.value).rstrip(".")),
            "confidence": belief.value.confidence,
            "start": scene.clock.iso(belief.start),
            "end": None if belief.end == math.inf else scene.clock.iso(belief.end),
        }
        for belief in beliefs
    ]


def statement(scene: Scene, fact: Fact, value: Value) -> str:
    return scene.text.show(wording.clause(fact, value))


def value_text(scene: Scene, fact: Fact, value: Value) -> str:
    return scene.text.show(wording.value_message(fact, value))
