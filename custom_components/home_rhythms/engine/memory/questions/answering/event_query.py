"""Counts, times and durations in one period. Time that was not observed is stated, or refused."""

from dataclasses import dataclass, replace

import numpy as np

from ....model.clock import DAY, MINUTE
from ....model.messages import Message
from ....model.spans import Spans
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import Period
from .event_log import RESTART_SECONDS, Event, EventLog, is_small
from .gaps import NOTICEABLE_GAP_SECONDS, stating, too_much_unseen, why_unseen
from .wording import at_moment, during, joined, moment_name

# More names than this are too many to listen to.
_MOST_NAMES = 3


@dataclass(frozen=True, slots=True)
class EventQuery:
    """Some event types in one period."""

    log: EventLog
    spans: Spans

    @classmethod
    def of(cls, log: EventLog, period: Period | None) -> "EventQuery":
        """The query for a period. One with no start begins where the log does."""
        period = period or Period(-np.inf, log.scene.now)
        spans = period.spans if period.start > -np.inf else period.spans.clip(log.begins, np.inf)
        if not spans:
            raise cannot_answer("answer.not_observed.no_record")
        return cls(log, spans)

    @property
    def range(self) -> tuple[float, float]:
        return float(self.spans.starts[0]), float(self.spans.ends[-1])

    def count(self) -> Answer:
        """How many times it happened."""
        gap = self._small_gap(self.spans)
        if not (count := self.log.count(self.spans)):
            return self._nothing("count", 0, self._did_not(), gap)
        text = self.message("answer.count", count=count)
        evidence = self.log.evidence(self.log.events(self.spans))
        return self._stating(gap, Answer("count", count, text, self.range, evidence))

    def whether(self) -> Answer:
        """Whether it happened at all. An event that was seen is a yes, whatever was missed."""
        if events := self.log.events(self.spans):
            text = _yes(self._happened(events[-1], "last" if events[1:] else None))
            return Answer("yes_no", True, text, self.range, self.log.evidence(events))
        return self._nothing("yes_no", False, _no(self._did_not()), self._small_gap(self.spans))

    def whether_state(self) -> Answer:
        """Whether the state held at any time."""
        held = self.log.time_in(self._kept())
        if not held:
            text = _no(self._denial("answer.was_not"))
            return self._nothing("yes_no", False, text, self._small_gap(self.spans))
        if self.spans.seconds <= MINUTE:
            text = self.message("answer.held")
        elif self.spans.seconds - held.seconds < NOTICEABLE_GAP_SECONDS:
            text = self.message("answer.held_throughout")
        else:
            text = self.message("answer.held_for", seconds=held.seconds)
        return Answer("yes_no", True, _yes(text), self.range, self.log.stretches("state", held))

    def whether_throughout(self) -> Answer:
        """Whether the state held all the time."""
        held = self.log.time_in(self._kept())
        broken = self.spans - held - self.log.unseen(self.spans)
        evidence = self.log.stretches("state", held)
        if broken.seconds >= NOTICEABLE_GAP_SECONDS:
            denial = self._denial("answer.was_not")
            text = Message.of("answer.interrupted", seconds=broken.seconds, clause=denial)
            return Answer("yes_no", False, _no(text), self.range, evidence)
        text = _yes(self.message("answer.held_throughout"))
        answer = Answer("yes_no", True, text, self.range, evidence)
        return self._stating(self._small_gap(self.spans), answer)

    def has_no_length(self) -> CannotAnswer:
        """The refusal of a duration, for an event that begins no state."""
        return CannotAnswer(Reason.NOT_UNDERSTOOD, self.message("answer.not_understood.no_length"))

    def duration(self) -> Answer:
        """How long the state held in all."""
        gap = self._small_gap(self.spans)
        if not (held := self.log.time_in(self._kept())):
            return self._nothing("duration", 0.0, self._denial("answer.was_not"), gap)
        text = self.message("answer.held_for", seconds=held.seconds)
        evidence = self.log.stretches("state", held)
        answer = Answer("duration", round(held.seconds, 3), text, self.range, evidence)
        return self._stating(gap, answer)

    def time(self, order: str | None) -> tuple[Event, Answer]:
        """The first or the last event, and when it was.

        Only the time in which an earlier first, or a later last, could hide must have been seen.
        """
        start, end = self.range
        events = self.log.events(self._kept(), order or "last", 1 if order else 2)
        if not events:
            why = self._nothing("unknown", None, self._did_not(), self._small_gap(self.spans))
            raise CannotAnswer(Reason.NO_SUCH_EVENT, why.text, self.range, why.evidence)
        event = events[-1]
        text = self._happened(event, order or ("last" if events[1:] else None))
        beyond = self.spans.clip(*((start, event.at) if order == "first" else (event.at, end)))
        gap = self._small_gap(beyond, RESTART_SECONDS, seen=text)
        value = self.log.scene.clock.iso(event.at)
        answer = Answer("time", value, text, self.range, self.log.evidence([event]))
        return event, self._stating(gap, answer)

    def elapsed(self, order: str | None) -> Answer:
        """How long ago the last event was, or the first."""
        event, answer = self.time(order or "last")
        seconds = round(self.log.scene.now - event.at, 3)
        text = Message.of("answer.elapsed", seconds=seconds, clause=answer.text)
        return replace(answer, kind="duration", value=seconds, text=text)

    def one_stretch(self, order: str | None, ongoing: bool) -> Answer:
        """How long the state lasted the last time, or the first."""
        event, _ = self.time(order or "last")
        scene, log = self.log.scene, replace(self.log, event_types=(event.event_type,))
        end = _end_of_state(log, event.at)
        about = {"entity": event.event_type.key, "word": event.event_type.word}
        if log.unseen(Spans.of([(end, min(end + NOTICEABLE_GAP_SECONDS, scene.now))])):
            why = Message.of("answer.not_observed.lost_sight", at=at_moment(scene, end), **about)
            raise CannotAnswer(Reason.NOT_OBSERVED, why, (event.at, end))
        if end >= scene.now:
            key = "answer.stretch.ongoing"
        else:
            key = "answer.stretch.not_now" if ongoing else "answer.stretch.over"
        seconds = round(end - event.at, 3)
        text = Message.of(key, seconds=seconds, since=moment_name(scene, event.at), **about)
        stretch = Spans.of([(event.at, end)])
        evidence = log.evidence([event]) + log.stretches("state", stretch)
        answer = Answer("duration", seconds, text, (event.at, end), evidence)
        return self._stating(log.unseen(stretch), answer)

    def message(self, key: str, **values: object) -> Message:
        """An entry, with this query's `subject`, `word` and `when` unless others are given."""
        own = {
            "subject": Message.of("answer.subject.any_of", names=self._names()),
            "entity": self.log.event_types[0].key,
            "word": self.log.event_types[0].word,
            "when": during(self.log.scene, self.spans),
        }
        return Message.of(key, **own | values)

    def _names(self) -> list[Message]:
        names = [Message.of("answer.subject.entity", entity=key) for key, _ in self.log.event_types]
        if len(names) > _MOST_NAMES:
            others = Message.of("answer.subject.any_other", count=len(names) - _MOST_NAMES + 1)
            names[_MOST_NAMES - 1 :] = [others]
        return names

    def _kept(self) -> Spans:
        return self.spans.clip(self.log.scene.history.kept_since, np.inf)

    def _happened(self, event: Event, order: str | None) -> Message:
        return Message.of(
            "answer.happened_in_order" if order else "answer.happened",
            entity=event.event_type.key,
            word=event.event_type.word,
            order=order,
            at=at_moment(self.log.scene, event.at),
        )

    def _did_not(self) -> Message:
        still_running = self.range[1] == self.log.scene.now
        return self._denial("answer.has_not" if still_running else "answer.did_not")

    def _denial(self, table: str) -> Message:
        names = self._names()
        if names[1:]:
            return self.message(f"{table}.several", nor=joined("answer.joined.nor", names))
        return self.message(f"{table}.single")

    def _nothing(self, kind: str, value: float | None, text: Message, gap: Spans) -> Answer:
        """An answer that nothing happened. Its evidence is the time that was observed."""
        evidence = self.log.stretches("observed", self.spans - gap)
        return self._stating(gap, Answer(kind, value, text, self.range, evidence))

    def _small_gap(
        self, spans: Spans, always_seconds: float = 0, seen: Message | None = None
    ) -> Spans:
        """The time that was not observed. Refuses if it is not small, adding what was `seen`."""
        gap = self.log.unseen(spans)
        if is_small(gap, spans, always_seconds):
            return gap
        subject = Message.of("answer.subject.any_of", names=self._names())
        reason, why = why_unseen(self.log.scene, subject, self.log.begins, gap, spans)
        raise too_much_unseen(reason, why, self.range, seen)

    def _stating(self, gap: Spans, answer: Answer) -> Answer:
        return stating(answer, gap, self.log.stretches("gap", gap))


def _yes(clause: Message) -> Message:
    return Message.of("answer.yes", clause=clause)


def _no(clause: Message) -> Message:
    return Message.of("answer.no", clause=clause)


def _end_of_state(log: EventLog, start: float) -> float:
    """When the state that began at `start` ended. It looks ever further, so as to read little."""
    reach = float(DAY)
    while True:
        ahead = Spans.of([(start, min(start + reach, log.scene.now))])
        held = log.time_in(ahead).bridged(0)
        # A restart in the middle does not end it.
        unbroken = held | _short(log.unseen(ahead))
        end = float(unbroken.ends[0]) if held else start
        if end < start + reach:
            return end
        reach *= 4


def _short(gaps: Spans) -> Spans:
    short = gaps.ends - gaps.starts <= RESTART_SECONDS
    return Spans(gaps.starts[short], gaps.ends[short])
