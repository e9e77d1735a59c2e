"""What can be said of some event types in one period, given what was seen of it."""

from dataclasses import dataclass, replace

import numpy as np

from ....model.clock import DAY, MINUTE
from ....model.spans import Spans
from ....phrases import actor, did, duration, has_done
from ..answer import Answer, CannotAnswer, Reason
from ..reading.intents import not_understood
from ..reading.periods import Period
from .event_log import RESTART_SECONDS, Event, Record, is_small
from .wording import at_moment, during, length, moment_name, state, times

# A shorter gap is the rounding of stored times, or the wait for the next heartbeat.
_NOTICEABLE_GAP_SECONDS = 1.0
_MOST_NAMES = 3


@dataclass(frozen=True, slots=True)
class Enquiry:
    """Some event types in one period."""

    record: Record
    spans: Spans

    @classmethod
    def of(cls, record: Record, period: Period | None) -> "Enquiry":
        """A period with no start begins where the record does."""
        period = period or Period(-np.inf, record.scene.now)
        spans = period.spans if period.start > -np.inf else period.spans.clip(record.begins, np.inf)
        if not spans:
            raise CannotAnswer(Reason.NOT_OBSERVED, "I have no record of that time")
        return cls(record, spans)

    @property
    def range(self) -> tuple[float, float]:
        return float(self.spans.starts[0]), float(self.spans.ends[-1])

    @property
    def when(self) -> str:
        return during(self.record.scene, self.spans)

    @property
    def names(self) -> list[str]:
        names = [actor(self.record.scene.entity(key)) for key, _ in self.record.event_types]
        if len(names) > _MOST_NAMES:
            names[_MOST_NAMES - 1 :] = [f"any of {len(names) - _MOST_NAMES + 1} others"]
        return names

    @property
    def subject(self) -> str:
        return " or ".join(self.names)

    @property
    def word(self) -> str:
        return self.record.event_types[0].word

    @property
    def did(self) -> str:
        return did(self.word)

    def count(self) -> Answer:
        gap = self._small_gap(self.spans)
        if not (count := self.record.count(self.spans)):
            return self._nothing("count", 0, self._never(), gap)
        text = f"{self.subject} {self.did} {times(count)} {self.when}"
        evidence = self.record.evidence(self.record.events(self.spans))
        return self._stating(gap, Answer("count", count, text, self.range, evidence))

    def whether(self) -> Answer:
        if events := self.record.events(self.spans):  # What was seen needs no full view.
            text = f"yes, {self._happened(events[-1], 'last' if events[1:] else None)}"
            return Answer("yes_no", True, text, self.range, self.record.evidence(events))
        return self._nothing("yes_no", False, f"no, {self._never()}", self._small_gap(self.spans))

    def whether_state(self) -> Answer:
        held = self.record.time_in(self._kept())
        if not held:
            text = "no, " + self._never(f"was {state(self.word)}")
            return self._nothing("yes_no", False, text, self._small_gap(self.spans))
        whole = self.spans.seconds - held.seconds < _NOTICEABLE_GAP_SECONDS
        extent = "the whole time " if whole else f"for {length(held.seconds)} "
        extent = "" if self.spans.seconds <= MINUTE else extent
        text = f"yes, {self.subject} was {state(self.word)} {extent}{self.when}"
        return Answer("yes_no", True, text, self.range, self.record.stretches("state", held))

    def whether_throughout(self) -> Answer:
        held, verb = self.record.time_in(self._kept()), f"was {state(self.word)}"
        broken = self.spans - held - self.record.unseen(self.spans)
        evidence = self.record.stretches("state", held)
        if broken.seconds >= _NOTICEABLE_GAP_SECONDS:
            text = f"no, for {length(broken.seconds)} {self._never(verb)}"
            return Answer("yes_no", False, text, self.range, evidence)
        answer = Answer("yes_no", True, f"yes, {self.subject} {verb} the whole time {self.when}")
        answer = replace(answer, range=self.range, evidence=evidence)
        return self._stating(self._small_gap(self.spans), answer)

    def has_no_length(self) -> CannotAnswer:
        return not_understood(f"I keep when {self.subject} {self.did}, but not for how long")

    def duration(self) -> Answer:
        gap = self._small_gap(self.spans)
        if not (held := self.record.time_in(self._kept())):
            text = self._never(f"was {state(self.word)}")
            return self._nothing("duration", 0.0, text, gap)
        text = f"{self.subject} was {state(self.word)} for {length(held.seconds)} {self.when}"
        evidence = self.record.stretches("state", held)
        answer = Answer("duration", round(held.seconds, 3), text, self.range, evidence)
        return self._stating(gap, answer)

    def time(self, order: str | None) -> tuple[Event, Answer]:
        """Only the time between the event and the period's near end needs to have been seen."""
        start, end = self.range
        events = self.record.events(self._kept(), order or "last", 1 if order else 2)
        if not events:
            gap = self._small_gap(self.spans)
            why = self._nothing("unknown", None, self._never(), gap)
            raise CannotAnswer(Reason.NO_SUCH_EVENT, why.text, self.range, why.evidence)
        event = events[-1]
        text = self._happened(event, order or ("last" if events[1:] else None))
        beyond = self.spans.clip(*((start, event.at) if order == "first" else (event.at, end)))
        gap = self._small_gap(beyond, RESTART_SECONDS, f"; as far as I saw, {text}")
        value = self.record.scene.clock.iso(event.at)
        answer = Answer("time", value, text, self.range, self.record.evidence([event]))
        return event, self._stating(gap, answer)

    def elapsed(self, order: str | None) -> Answer:
        event, answer = self.time(order or "last")
        seconds = round(self.record.scene.now - event.at, 3)
        text = f"{length(seconds)} ago: {answer.text}"
        return replace(answer, kind="duration", value=seconds, text=text)

    def one_stretch(self, order: str | None, ongoing: bool) -> Answer:
        """How long the state lasted the last time, or the first."""
        event, _ = self.time(order or "last")
        scene, record = self.record.scene, replace(self.record, event_types=(event.event_type,))
        end, reach = event.at, float(DAY)
        while True:
            ahead = Spans.of([(event.at, min(event.at + reach, scene.now))])
            held = record.time_in(ahead).bridged(0)
            # A restart in the middle does not end it.
            joined = held | _short(record.unseen(ahead))
            end = float(joined.ends[0]) if held else event.at
            if end < event.at + reach:
                break
            reach *= 4
        after = Spans.of([(end, min(end + _NOTICEABLE_GAP_SECONDS, scene.now))])
        name, word = actor(scene.entity(event.event_type.key)), state(event.event_type.word)
        if record.unseen(after):
            why = f"I lost sight of {name} {at_moment(scene, end)}, while it was {word}"
            raise CannotAnswer(Reason.NOT_OBSERVED, why, (event.at, end))
        since, seconds = moment_name(scene, event.at), round(end - event.at, 3)
        if end >= scene.now:
            text = f"{name} has been {word} for {length(seconds)}, since {since}"
        else:
            now = f"is not {word} now, but " if ongoing else ""
            text = f"{name} {now}was {word} for {length(seconds)} from {since}"
        stretch = Spans.of([(event.at, end)])
        evidence = record.evidence([event]) + record.stretches("state", stretch)
        answer = Answer("duration", seconds, text, (event.at, end), evidence)
        return self._stating(record.unseen(stretch), answer)

    def _kept(self) -> Spans:
        return self.spans.clip(self.record.scene.history.kept_since, np.inf)

    def _happened(self, event: Event, order: str | None) -> str:
        scene, verb = self.record.scene, did(event.event_type.word)
        if order:
            verb = verb.replace("was ", f"was {order} ") if "was " in verb else f"{order} {verb}"
        return f"{actor(scene.entity(event.event_type.key))} {verb} {at_moment(scene, event.at)}"

    def _never(self, verb: str | None = None) -> str:
        """That it did not happen, or with a verb such as "was open", that this was not so."""
        if verb is None:
            running = self.range[1] == self.record.scene.now
            verb = f"has {has_done(self.word)}" if running else self.did
        if self.names[1:]:
            return f"neither {' nor '.join(self.names)} {verb} {self.when}"
        first, _, rest = verb.partition(" ")
        denied = f"{first} not {rest}" if first in ("was", "has") else f"never {verb}"
        return f"{self.subject} {denied} {self.when}"

    def _nothing(self, kind: str, value: float | None, text: str, gap: Spans) -> Answer:
        """That nothing happened rests on the time that was watched."""
        evidence = self.record.stretches("observed", self.spans - gap)
        return self._stating(gap, Answer(kind, value, text, self.range, evidence))

    def _small_gap(self, spans: Spans, always_seconds: float = 0, aside: str = "") -> Spans:
        """The time that was not seen, which must be little."""
        gap, scene = self.record.unseen(spans), self.record.scene
        if is_small(gap, spans, always_seconds):
            return gap
        if gap.starts[0] < scene.history.kept_since:
            why = f"events before {moment_name(scene, scene.history.kept_since)} are no longer kept"
            raise CannotAnswer(Reason.NOT_KEPT, why + aside, self.range)
        if gap.ends[-1] <= self.record.begins:
            why = f"my record of {self.subject} begins {at_moment(scene, self.record.begins)}"
        else:
            part = "" if gap.seconds >= spans.seconds else f"for {duration(gap.seconds)} "
            why = f"I could not see {self.subject} {part}{during(scene, spans)}"
        raise CannotAnswer(Reason.NOT_OBSERVED, why + aside, self.range)

    def _stating(self, gap: Spans, answer: Answer) -> Answer:
        if gap.seconds < _NOTICEABLE_GAP_SECONDS:
            return answer
        text = f"{answer.text}, though for {duration(gap.seconds)} I could not see"
        evidence = [*answer.evidence, *self.record.stretches("gap", gap)]
        return replace(answer, text=text, evidence=evidence, gap_seconds=round(gap.seconds, 3))


def _short(gaps: Spans) -> Spans:
    short = gaps.ends - gaps.starts <= RESTART_SECONDS
    return Spans(gaps.starts[short], gaps.ends[short])
