"""Counts, times and durations in one period. Time that was not observed is stated, or refused."""

from dataclasses import dataclass, replace

import numpy as np

from ....extract.taxonomy import source_of
from ....model.clock import DAY, MINUTE
from ....model.messages import Message
from ....model.spans import NEVER, Spans
from ....scene import Scene
from ....text.names import RUNNING
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import AROUND_SECONDS, Events, Period
from .event_log import Event, EventLog
from .gaps import (
    NOTICEABLE_GAP_SECONDS,
    RESTART_SECONDS,
    is_small,
    stating,
    too_much_unseen,
    why_unseen,
)
from .wording import MOST_SAID, as_elapsed, at_moment, during, joined, no, yes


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
        return self.spans.range

    def count(self) -> Answer:
        """How many times it happened."""
        count = self.log.count(self.spans)
        text = self.message("answer.count", count=count)
        if all(word == "started" or word.lower() in RUNNING for _, word in self.log.event_types):
            text = Message("answer.runs", text.values)
        text = self._in_room(text)
        gap = self.small_gap(self.spans, summed=True, seen=text if count else None)
        if not count:
            return replace(self.nothing("count", 0, self._did_not(), gap), amount=0)
        evidence = self.log.evidence(self.log.events(self.spans))
        return self.stating(gap, Answer("count", count, text, self.range, evidence, amount=count))

    def whether(self) -> Answer:
        """Whether it happened at all. An event that was seen is a yes, whatever was missed."""
        if events := self.log.events(self.spans):
            text = yes(self._happened(events[-1], "last" if events[1:] else None))
            return Answer("yes_no", True, text, self.range, self.log.evidence(events))
        gap, text = self.small_gap(self.spans), no(self._did_not())
        if self.log.lasts and not self.log.event_types[1:]:
            broken = self.spans - gap - self.log.time_in(self.kept())
            if broken.seconds < NOTICEABLE_GAP_SECONDS:
                text = self.message("answer.no_but_stayed")
        return self.nothing("yes_no", False, text, gap)

    def whether_state(self) -> Answer:
        """Whether the state held at any time."""
        held = self.log.time_in(self.kept())
        if not held:
            text = no(self.denial("answer.was_not"))
            return self.nothing("yes_no", False, text, self.small_gap(self.spans))
        if self.spans.seconds <= MINUTE:
            text = self.message("answer.held")
        elif self.spans.seconds - held.seconds < NOTICEABLE_GAP_SECONDS:
            text = self.message("answer.held_throughout")
        else:
            text = self.message("answer.held_for", seconds=held.seconds)
        return Answer("yes_no", True, yes(text), self.range, self.log.stretches("state", held))

    def whether_throughout(self) -> Answer:
        """Whether the state held all the time."""
        held = self.log.time_in(self.kept())
        broken = self.spans - held - self.log.unseen(self.spans)
        evidence = self.log.stretches("state", held)
        if broken.seconds >= NOTICEABLE_GAP_SECONDS:
            denial = self.denial("answer.was_not")
            text = Message.of("answer.interrupted", seconds=broken.seconds, clause=denial)
            return Answer("yes_no", False, no(text), self.range, evidence)
        text = yes(self.message("answer.held_throughout"))
        answer = Answer("yes_no", True, text, self.range, evidence)
        return self.stating(self.small_gap(self.spans), answer)

    def has_no_length(self) -> CannotAnswer:
        """The refusal of a duration, for an event that begins no state."""
        return CannotAnswer(Reason.NOT_UNDERSTOOD, self.message("answer.not_understood.no_length"))

    def duration(self) -> Answer:
        """How long the state held in all."""
        held = self.log.time_in(self.kept())
        text = self.message("answer.held_for", seconds=held.seconds)
        gap = self.small_gap(self.spans, summed=True, seen=text if held else None)
        if not held:
            text = self.denial("answer.was_not")
            return replace(self.nothing("duration", 0.0, text, gap), amount=0)
        evidence = self.log.stretches("state", held)
        seconds = round(held.seconds, 3)
        answer = Answer("duration", seconds, text, self.range, evidence, amount=seconds)
        return self.stating(gap, answer)

    def time(self, order: str | None) -> tuple[Event, Answer]:
        """The first or the last event, and when it was.

        Only the time in which an earlier first, or a later last, could hide must have been seen.
        """
        start, end = self.range
        events = self.log.events(self.kept(), order or "last", 1 if order else 2)
        if not events:
            raise self.never(self._did_not(), self.small_gap(self.spans))
        event = events[-1]
        text = self._happened(event, order or ("last" if events[1:] else None))
        beyond = self.spans.clip(*((start, event.at) if order == "first" else (event.at, end)))
        if not is_small(gap := self.log.unseen(beyond), beyond, RESTART_SECONDS):
            raise self.unseen(gap, beyond, text)
        value = self.log.scene.clock.iso(event.at)
        answer = Answer("time", value, text, self.range, self.log.evidence([event]))
        return event, self.stating(gap, replace(answer, amount=self.time_of_day(event.at)))

    def elapsed(self, order: str | None) -> Answer:
        """How long ago the last event was, or the first."""
        event, answer = self.time(order or "last")
        return as_elapsed(self.log.scene, answer, event.at)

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
        if len(names) > MOST_SAID:
            others = Message.of("answer.subject.any_other", count=len(names) - MOST_SAID + 1)
            names[MOST_SAID - 1 :] = [others]
        return names

    def kept(self) -> Spans:
        """The part whose events are still kept."""
        return self.spans.clip(self.log.scene.history.kept_since, np.inf)

    def _happened(self, event: Event, order: str | None) -> Message:
        text = Message.of(
            "answer.happened_in_order" if order else "answer.happened",
            entity=event.event_type.key,
            word=event.event_type.word,
            order=order,
            at=at_moment(self.log.scene, event.at),
        )
        return self._in_room(text)

    def _in_room(self, text: Message, entry: str | None = None) -> Message:
        """The clause as movement in a room, if that is all that the sensor's name says."""
        scene, ((key, word), *others) = self.log.scene, self.log.event_types
        entity = scene.entity(key)
        if others or word != "motion_detected" or not entity.area:
            return text
        in_room = (row for row in scene.history.entities.values() if row.area == entity.area)
        is_alone = sum(word in source_of(row).words for row in in_room) == 1
        room, name = scene.text.show(entity.area, "area"), scene.text.show(entity, "actor")
        if not is_alone or room.casefold() != name.casefold():
            return text
        entry = entry or text.key.removeprefix("answer.")
        return Message(f"answer.motion.{entry}", text.values)

    def _did_not(self) -> Message:
        still_running = self.range[1] == self.log.scene.now
        denial = self.denial("answer.has_not" if still_running else "answer.did_not")
        return self._in_room(denial, "none")

    def denial(self, table: str, **values: object) -> Message:
        """A table's entry that denies it of the one thing, or of all of several."""
        if (total := len(self.log.event_types)) > MOST_SAID:
            return self.message(f"{table}.many", total=total, **values)
        if (names := self._names())[1:]:
            return self.message(
                f"{table}.several", nor=joined("answer.joined.nor", names), **values
            )
        return self.message(f"{table}.single", **values)

    def nothing(self, kind: str, value: float | None, text: Message, gap: Spans) -> Answer:
        """An answer that nothing happened. Its evidence is the time that was observed."""
        evidence = self.log.stretches("observed", self.spans - gap)
        return self.stating(gap, Answer(kind, value, text, self.range, evidence))

    def small_gap(
        self, spans: Spans, *, summed: bool = False, seen: Message | None = None
    ) -> Spans:
        """The time that was not observed. Refuses, with what was `seen`, if it is not small."""
        if not is_small(gap := self.log.unseen(spans), spans, summed=summed):
            raise self.unseen(gap, spans, seen)
        return gap

    def unseen(self, gap: Spans, spans: Spans, seen: Message | None = None) -> CannotAnswer:
        """The refusal for a gap in these spans, with what was `seen` in the rest."""
        scene = self.log.scene
        blind = tuple(log.event_types[0] for log in self.log.singly() if log.unseen(gap))
        names = replace(self, log=EventLog(scene, blind))._names()
        subject = Message.of("answer.subject.any_of", names=names)
        reason, why = why_unseen(scene, subject, self.log.begins, gap, spans)
        if any(scene.history.faults.get(key, NEVER) & gap for key, _ in blind):
            why = Message.of("answer.not_observed.with_fault", why=why)
        return too_much_unseen(reason, why, self.range, seen)

    def stating(self, gap: Spans, answer: Answer) -> Answer:
        """The answer, with a small gap added to its text and its evidence."""
        return stating(answer, gap, self.log.stretches("gap", gap))

    def never(self, text: Message, gap: Spans) -> CannotAnswer:
        """The refusal of a time or a length, for what did not happen."""
        why = self.nothing("unknown", None, text, gap)
        return CannotAnswer(Reason.NO_SUCH_EVENT, why.text, self.range, why.evidence)

    def time_of_day(self, moment: float) -> float:
        """Wall seconds after midnight. In one night, they go on beyond 24 hours."""
        clock = self.log.scene.clock
        start, end = next((s for s in self.spans if s[0] <= moment <= s[1]), (moment, moment))
        day = clock.day(start if end - start < DAY else moment)
        return float(clock.wall(np.array([moment]))[0]) - day * DAY


def log_of(scene: Scene, events: Events, allowed: frozenset[int]) -> EventLog:
    """The log of these events. Refuses if it may not be read, or can hold nothing."""
    if not events.types or any(key not in allowed for key, _ in events.types):
        raise cannot_answer("answer.unknown_thing.no_events", entity=None)
    for key, _ in events.types:
        if scene.history.has_no_runs(key):
            raise cannot_answer("answer.not_observed.no_appliance", entity=key)
    return EventLog(scene, events.types)


def around(scene: Scene, period: Period | None) -> Period | None:
    """The period for an event: nobody means the very minute by "did it ring at three?"."""
    if period is None or not period.instant or period.daily:
        return period
    return Period(period.start - AROUND_SECONDS, min(period.start + AROUND_SECONDS, scene.now))
