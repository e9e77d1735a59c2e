"""How long a state lasted one time: the last, the first, the longest or the shortest."""

from typing import NamedTuple

from ....model.findings import Json
from ....model.messages import Message
from ....model.spans import Spans
from ..answer import Answer, CannotAnswer, Reason
from ..query import Figure, Query, Tell
from .event_log import TICK_SECONDS, EventLog
from .event_query import EventQuery
from .gaps import NOTICEABLE_GAP_SECONDS, is_small
from .wording import at_moment, during, moment_name


class Stretch(NamedTuple):
    """One time that one thing was in a state."""

    log: EventLog
    start: float
    end: float

    @property
    def seconds(self) -> float:
        return round(self.end - self.start, 3)

    @property
    def goes_on(self) -> bool:
        now = self.log.scene.now
        return self.end >= now and self.log.holds(now - TICK_SECONDS / 2)

    @property
    def spans(self) -> Spans:
        return Spans.of([(self.start, self.end)])

    @property
    def evidence(self) -> list[Json]:
        return self.log.stretches("state", self.spans)

    def message(self, key: str, **values: object) -> Message:
        """An entry, with this stretch's `entity`, `word`, `seconds` and `since`."""
        (entity, word), since = self.log.event_types[0], moment_name(self.log.scene, self.start)
        own = {"entity": entity, "word": word, "seconds": self.seconds, "since": since}
        return Message.of(key, **own | values)

    def answer(self, text: Message, ends: tuple[float, float], tells_when: bool) -> Answer:
        """Its length or its start, as an answer."""
        if tells_when:
            return Answer("time", self.log.scene.clock.iso(self.start), text, ends, self.evidence)
        return Answer("duration", self.seconds, text, ends, self.evidence, amount=self.seconds)


def one_stretch(events: EventQuery, order: str, ongoing: bool) -> Answer:
    """How long the state lasted the last time, or the first."""
    scene, (event, _) = events.log.scene, events.time(order)
    log = EventLog(scene, (event.event_type,))
    stretch = Stretch(log, event.at, log.stretch_at(event.at)[1])
    ends = stretch.start, stretch.end
    if log.unseen(Spans.of([(stretch.end, min(stretch.end + NOTICEABLE_GAP_SECONDS, scene.now))])):
        why = stretch.message("answer.not_observed.lost_sight", at=at_moment(scene, stretch.end))
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    if stretch.goes_on:
        text = stretch.message("answer.stretch.ongoing")
    else:
        text = stretch.message("answer.stretch.not_now" if ongoing else "answer.stretch.over")
    evidence = log.evidence([event]) + stretch.evidence
    answer = Answer("duration", stretch.seconds, text, ends, evidence, amount=stretch.seconds)
    return events.stating(log.unseen(stretch.spans), answer)


def extreme(events: EventQuery, query: Query) -> Answer:
    """The longest or the shortest stretch of any of them.

    Of the whole record it is the one that was seen, with the time that was not.
    """
    longest, period = query.figure is Figure.LONGEST, query.when.period
    found = [one for log in events.log.singly() for one in _stretches(log, events.kept(), longest)]
    if not found:
        raise events.never(events.denial("answer.was_not"), events.small_gap(events.spans))
    best = (max if longest else min)(found, key=lambda stretch: stretch.seconds)
    when = during(events.log.scene, events.spans)
    text = best.message(f"answer.extreme.{query.figure}", when=when)
    gap = events.log.unseen(events.spans)
    if period and period.has_start and not is_small(gap, events.spans, summed=True):
        raise events.unseen(gap, events.spans, text)
    return events.stating(gap, best.answer(text, events.range, query.tell is Tell.WHEN))


def _stretches(log: EventLog, spans: Spans, longest: bool) -> list[Stretch]:
    """The stretches that begin in the spans, each to its end.

    What was under way, or was not seen from end to end, can be the longest but not the shortest.
    """
    if not spans:
        return []
    now, margin = log.scene.now, NOTICEABLE_GAP_SECONDS
    end = log.stretch_at(min(spans.ends[-1], now))[1]
    reach = Spans.of([(spans.starts[0] - margin, min(end + margin, now))])
    held, unseen = log.unbroken(reach), log.unseen(reach)
    fits = spans.contains(held.starts) & spans.contains(held.starts + margin / 2)
    if not longest:
        fits &= ~unseen.contains(held.starts) & ~unseen.contains(held.ends) & (held.ends < now)
    found = list(Spans(held.starts[fits], held.ends[fits]))
    if longest:
        found += Spans(held.starts[~fits], held.ends[~fits]) & spans
    return [Stretch(log, *span) for span in found]
