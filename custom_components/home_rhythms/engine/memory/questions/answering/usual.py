"""Answers what is or was usual: a routine's times, a place's hours and an appliance's draw."""

from dataclasses import replace

from ....model.clock import DAY, HOUR
from ....model.findings import Subject
from ....model.messages import Message
from ....scene import Scene
from ...facts.graph import Belief
from ...facts.model import Predicate, Source
from ...facts.present import as_of_now
from ...facts.wording import clause, further_time, value_message
from ..answer import Answer, CannotAnswer, cannot_answer
from ..query import Events, Query, Readings, When
from .findings import USUAL, fact_evidence, ranked, timelines
from .routines import answer_from_events, stopped_at, time_on_days
from .scope import Scope
from .wording import MOST_SAID, day_name, if_bounded, joined


def answer_usual(scope: Scope, query: Query) -> Answer:
    """What is or was usual.

    Of each fact it tells the version that held for most of the period or, for a period with no
    start, the one that held at its end.
    """
    scene, when, period = scope.scene, query.when, query.when.period
    if isinstance(query.what, Events) and query.what.types[1:]:
        raise cannot_answer("answer.ambiguous_thing.usual_times")
    end = period.end if period else scene.now
    ends = (period.start, end) if period and period.has_start else (end - bool(period),) * 2
    held = [row for timeline in timelines(scope) for row in _held(scene, timeline, when, ends)]
    held = [row for row in held if _is_about(scope, query, row)]
    chosen = [its for row in held if (its := _on_days_asked(scene, row, held, when))]
    if not (chosen := [row for row in chosen if _is_in_hours(row, when)]):
        types = query.what.types if isinstance(query.what, Events) and not when.former else ()
        if types and (answer := answer_from_events(scene, types[0], when)):
            return answer
        raise _not_learned(scope, query)
    # Two facts give one time where two occasions of a routine have become one.
    distinct = {(b.fact.slot[:2], b.value.numbers, b.value.weekdays): b for b in chosen}
    chosen = ranked(scene, distinct.values())
    stops = {} if period else {b: at for b in chosen if (at := stopped_at(scene, b, held))}
    kept = [b for b in chosen if b not in stops] or [replace(b, end=stops.pop(b)) for b in chosen]
    said = sorted(kept[:MOST_SAID], key=lambda belief: belief.value.numbers)
    facts = [_in_list(scene, belief, said[0]) for belief in said]
    text = Message.of("answer.usual.facts", facts=facts, more=len(kept) - len(said))
    for belief, at in list(stops.items())[:MOST_SAID]:
        text = _with_stop(scene, text, belief, at)
    value = joined("answer.joined.comma", [value_message(b.fact, b.value) for b in said])
    # Of a routine with several times a day, the first is what "later" or "earlier" is about.
    amount = said[0].value.numbers[0] if len({b.fact.slot[:2] for b in kept}) == 1 else None
    return Answer("fact", value, text, ends, fact_evidence(scene, chosen), amount=amount)


def _held(
    scene: Scene, timeline: list[Belief], when: When, ends: tuple[float, float]
) -> list[Belief]:
    start, end = ends
    held = [b for b in timeline if b.start <= end and b.end > start]
    if when.former and when.period is None:
        held = [belief for belief in timeline if belief.end <= scene.now][-1:]
    best = max(held, key=lambda b: min(b.end, end) - max(b.start, start), default=None)
    return [] if best is None else [best] if when.period else as_of_now(scene, best)


def _is_about(scope: Scope, query: Query, belief: Belief) -> bool:
    fact, what = belief.fact, query.what
    if isinstance(what, Readings):
        return fact.predicate == Predicate.USUAL_DRAW
    if isinstance(what, Events):
        return (fact.subject, fact.predicate) == (Subject(*what.types[0]), Predicate.USUAL_TIME)
    if scope.is_place:
        return (fact.subject, fact.predicate) == (Subject(area=scope.area), Predicate.USUAL_HOURS)
    return fact.predicate in USUAL


def _on_days_asked(scene: Scene, belief: Belief, held: list[Belief], when: When) -> Belief | None:
    """The belief as it is on those days. A time that was learned from others too may not hold."""
    fact, value = belief.fact, belief.value
    if not when.weekdays or not value.weekdays or {*value.weekdays} <= {*when.weekdays}:
        return belief
    if not (days := tuple(day for day in value.weekdays if day in when.weekdays)):
        return None
    if (fact.predicate, fact.source) != (Predicate.USUAL_TIME, Source.LEARNED):
        return belief
    if (time := time_on_days(scene, belief, held, replace(when, weekdays=days))) is None:
        return None
    return replace(belief, value=replace(value, numbers=(time,), weekdays=days))


def _is_in_hours(belief: Belief, when: When) -> bool:
    if not when.hours or belief.fact.predicate != Predicate.USUAL_TIME:
        return True
    start, end = (hour * HOUR for hour in when.hours)
    return (belief.value.numbers[0] - start) % DAY < end - start


def _not_learned(scope: Scope, query: Query) -> CannotAnswer:
    when = if_bounded(scope.scene, query.when.period)
    if isinstance(query.what, Events):
        key, word = query.what.types[0]
        return cannot_answer("answer.not_learned.usual_time", entity=key, word=word, when=when)
    return cannot_answer("answer.not_learned.usual", scope=scope.name, when=when)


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


def _with_stop(scene: Scene, text: Message, belief: Belief, at: float) -> Message:
    subject = belief.fact.subject or Subject()
    return Message.of(
        "answer.usual.stopped",
        clause=text,
        entity=subject.key,
        word=subject.word,
        time=belief.value.numbers[0],
        day=day_name(scene, scene.clock.day(at)),
    )
