"""Answers from what the user recorded: when, whether, how long ago and how many times."""

from ....model.messages import Message
from ....scene import Scene
from ...facts.model import Source
from ...facts.wording import clause, subject_name
from ..answer import Answer, cannot_answer
from ..query import Figure, Place, Query, Recorded
from .findings import fact_evidence, timelines
from .scope import scope_of
from .wording import as_elapsed, if_bounded, on_day, yes

_WHETHER = (Figure.WHETHER, Figure.HELD, Figure.STATE)
_FIGURES = (*_WHETHER, Figure.FIRST, Figure.LAST, Figure.ELAPSED, Figure.COUNT, Figure.SUMMARY)


def answer_recorded(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """That nothing was recorded is never a no, since the user may have left it out."""
    assert isinstance(query.what, Recorded)
    figure, period = query.figure, query.when.period
    if figure not in _FIGURES or query.per_day:
        raise cannot_answer("answer.not_understood.no_such_figure")
    found = [
        belief
        for timeline in timelines(scope_of(scene, Place(), allowed), by_name=True)
        for belief in timeline
        if belief.fact.source is Source.USER and belief.fact.id in query.what.fact_ids
        if belief.start == belief.fact.valid_from <= scene.now
    ]
    if len({belief.fact.slot[0] for belief in found}) > 1:
        names = sorted({subject_name(scene, belief.fact) for belief in found})
        raise cannot_answer("answer.ambiguous_thing.entities", choices=names)
    if period:
        # What is recorded for a day is dated at its midnight, which also ends the day before.
        found = [b for b in found if b.start == scene.now or b.start < period.end]
        found = [b for b in found if period.spans.includes(b.start)]
    when = if_bounded(scene, period)
    if not found:
        raise cannot_answer("answer.not_observed.not_recorded", when=when)
    found.sort(key=lambda belief: belief.start)
    belief = found[0 if figure is Figure.FIRST or query.first else -1]
    at, day = belief.start, on_day(scene, scene.clock.day(belief.start))
    said = clause(belief.fact, belief.value)
    text = Message.of("answer.recorded.time", on_day=day, fact=said)
    start = period.start if period and period.has_start else found[0].start
    ends, evidence = (start, period.end if period else scene.now), fact_evidence(scene, [belief])
    if figure in _WHETHER:
        return Answer("yes_no", True, yes(text), ends, evidence)
    if figure is Figure.SUMMARY:
        return Answer("fact", said, text, ends, evidence)
    if figure is Figure.COUNT:
        count = len(found)
        text = Message.of("answer.recorded.count", count=count, when=when, on_day=day, fact=said)
        return Answer("count", count, text, ends, fact_evidence(scene, found), amount=count)
    answer = Answer("time", scene.clock.iso(at), text, ends, evidence)
    if figure is Figure.ELAPSED:
        return as_elapsed(scene, answer, at, "answer.recorded.elapsed")
    return answer
