"""What was left open or on through a night."""

import numpy as np

from ....model.clock import DAY, HOUR
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer, cannot_answer
from ..query import Figure, Period, Query, Tell
from .event_log import EventLog
from .event_query import EventQuery
from .gaps import is_small
from .several import YES_OR_NO
from .stretches import Stretch
from .wording import as_elapsed, day_name, during, no, yes

# Most people are asleep by the first of these times, and still are at the second.
SMALL_HOURS = 2 * HOUR, 5 * HOUR


def answer_overnight(query: Query, log: EventLog) -> Answer:
    """Answer from the stretches that lasted through the small hours of the period's nights."""
    scene, figure, period = log.scene, query.figure, query.when.period
    if not log.lasts:
        raise EventQuery.of(log, period).has_no_length()
    days = _nights(query, log)
    nights = EventQuery(log, _small_hours(scene, days))
    found, gap = _through(log, nights.spans)
    denial = nights.denial("answer.did_not_stay", night=_named(scene, days))
    if figure in YES_OR_NO and found:
        evidence = [row for stretch in found[-3:] for row in stretch.evidence]
        return Answer("yes_no", True, yes(_clause(found[-1])), nights.range, evidence)
    if figure is Figure.DURATION and period is None:
        figure = Figure.STRETCH
    if figure in (Figure.COUNT, Figure.DURATION) or not found:
        if not is_small(gap, nights.spans):
            raise nights.unseen(gap, nights.spans)
        if figure in YES_OR_NO:
            return nights.nothing("yes_no", False, no(denial), gap)
        if figure not in (Figure.COUNT, Figure.DURATION):
            raise nights.never(denial, gap)
        return nights.stating(gap, _sum(query, nights, found, days, denial))
    stretch, open_to_doubt = _chosen(query, figure, found, nights.spans)
    text, gap = _clause(stretch), gap & open_to_doubt
    if not is_small(gap, open_to_doubt):
        raise nights.unseen(gap, open_to_doubt, text)
    tells_when = figure in (Figure.FIRST, Figure.LAST) or query.tell is Tell.WHEN
    answer = stretch.answer(text, nights.range, tells_when)
    if figure is Figure.ELAPSED:
        answer = as_elapsed(scene, answer, stretch.start)
    return nights.stating(gap, answer)


def _nights(query: Query, log: EventLog) -> list[int]:
    """The days on which the nights begin that are asked about, and whose small hours are over."""
    scene, clock, period = log.scene, log.scene.clock, query.when.period
    latest = clock.day(scene.now) - 1
    latest -= clock.at(latest + 1, SMALL_HOURS[1]) > scene.now
    if period is None and query.figure in YES_OR_NO:
        return [latest]
    spans = EventQuery.of(log, period or Period(-np.inf, scene.now)).spans
    days = range(clock.day(spans.starts[0]) - 1, min(clock.day(spans.ends[-1]), latest) + 1)
    found = [day for day in days if spans.includes(clock.at(day + 1) - 1)]
    # "Today" and "this morning" hold no evening that is over, but the end of a night.
    found = found or [day for day in days if spans & _small_hours(scene, [day], DAY)]
    if not found or (spans.starts[0] >= clock.at(latest + 1, 12 * HOUR)):
        raise cannot_answer("answer.unclear_period.no_night")
    return found


def _small_hours(scene: Scene, days: list[int], until: float = SMALL_HOURS[1]) -> Spans:
    at = scene.clock.at
    return Spans.of((at(day + 1, SMALL_HOURS[0]), at(day + 1, until)) for day in days)


def _through(log: EventLog, nights: Spans) -> tuple[list[Stretch], Spans]:
    """The stretches that cover a night, in order, and the nights of which that cannot be told.

    One moment in which it was seen not to hold is a no, whatever else of that night was missed.
    """
    found: dict[Stretch, None] = {}
    unknown = []
    whole = Spans.of([nights.range])
    for one in log.singly():
        held, unseen = one.unbroken(whole), one.unseen(whole)
        broken, missed = (
            part.seconds_between(nights.starts, nights.ends) >= 1
            for part in (whole - held - unseen, whole - held)
        )
        unknown.append(Spans(nights.starts[missed & ~broken], nights.ends[missed & ~broken]) - held)
        for start in nights.starts[~missed].tolist():
            if not any(s.log is one and s.end > start for s in found):
                found[Stretch(one, *one.stretch_at(start + 1))] = None
    return sorted(found, key=lambda stretch: stretch.start), Spans.union(unknown)


def _chosen(
    query: Query, figure: Figure, found: list[Stretch], nights: Spans
) -> tuple[Stretch, Spans]:
    """The stretch that is meant, and the nights in which a better one could hide."""
    if figure in (Figure.LONGEST, Figure.SHORTEST):
        best = max if figure is Figure.LONGEST else min
        return best(found, key=lambda stretch: stretch.seconds), nights
    if figure is Figure.FIRST or query.first:
        return found[0], nights.clip(-np.inf, found[0].start)
    if figure in (Figure.LAST, Figure.ELAPSED, Figure.STRETCH):
        return found[-1], nights.clip(found[-1].end, np.inf)
    raise cannot_answer("answer.not_understood.no_such_figure")


def _sum(
    query: Query, nights: EventQuery, found: list[Stretch], days: list[int], denial: Message
) -> Answer:
    """On how many nights, or for how long in all."""
    if query.per_day:
        raise cannot_answer("answer.not_understood.no_such_figure")
    scene, kind = nights.log.scene, query.figure.value
    held = Spans.of((stretch.start, stretch.end) for stretch in found)
    count = int(held.contains(nights.spans.starts + 1).sum())
    value = count if query.figure is Figure.COUNT else round(held.seconds, 3)
    if not found:
        evidence = nights.log.stretches("observed", nights.spans - nights.log.unseen(nights.spans))
        return Answer(kind, value, denial, nights.range, evidence, amount=value)
    whole_days = Spans.of((scene.clock.at(day), scene.clock.at(day + 1)) for day in days)
    when = during(scene, whole_days)
    text = nights.message(f"answer.overnight.{kind}", count=count, seconds=held.seconds, when=when)
    evidence = nights.log.stretches("state", held)
    return Answer(kind, value, text, nights.range, evidence, amount=value)


def _clause(stretch: Stretch) -> Message:
    key = "answer.stretch.ongoing" if stretch.goes_on else "answer.overnight.stretch"
    return stretch.message(key)


def _named(scene: Scene, days: list[int]) -> Message:
    first, last = day_name(scene, days[0]), day_name(scene, days[-1])
    if days[1:]:
        return Message.of("answer.night.any", first=first, last=last)
    is_last = days[0] == scene.clock.day(scene.now) - 1
    return Message.of("answer.night.last" if is_last else "answer.night.of", day=first)
