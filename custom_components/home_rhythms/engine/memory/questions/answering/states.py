"""How something is now, or was at one moment, and since when."""

from dataclasses import replace

from ....extract.taxonomy import DISTURBANCE, MOTION, MOTION_EVENT, source_of
from ....model.clock import MINUTE
from ....model.entities import EventType
from ....model.messages import Message
from ....model.spans import Spans
from ..answer import Answer
from ..query import Period
from .event_log import TICK_SECONDS, EventLog
from .event_query import EventQuery, around
from .gaps import NOTICEABLE_GAP_SECONDS
from .wording import at_moment, joined, moment_name, no, some_of, yes

# Only the start of a movement is kept, so one that began this recently is taken to go on.
MOVING_SECONDS = 5 * MINUTE
# Whoever asks whether one of these was done wants to know that it is still so.
_SECURING = ("locked", "closed", "armed", "off")
# What an appliance's status may become by itself, once it has said "finished".
_AT_REST = ("idle", "off", "standby", "inactive", "ready")


def answer_state(log: EventLog, period: Period | None) -> Answer:
    """Whether the word holds for any of them now, or held in the minute of the period."""
    scene, is_now = log.scene, period is None or period.start >= log.scene.now
    if not log.lasts:
        return _movement(log, None if is_now else period)
    if period is None or is_now:
        period = Period(scene.now - 2 * NOTICEABLE_GAP_SECONDS, scene.now)
    query = EventQuery(log, period.spans)
    moments = [(one, _seen_moment(one, query.spans, is_now)) for one in log.singly()]
    seen = [(one, at) for one, at in moments if at is not None]
    holding = [(one, at) for one, at in seen if one.holds(at)]
    if not holding and len(seen) < len(moments):
        raise query.unseen(log.unseen(query.spans), query.spans)
    ends = (scene.now, scene.now) if is_now else query.range
    if not holding and len(seen) == 1:
        told = [(other, at) for one, at in seen if (other := _in_force(one, at))]
    else:
        told = holding
    if not told:
        text = query.denial("answer.is_not" if is_now else "answer.was_not")
        return Answer("yes_no", False, no(text), ends, log.stretches("observed", query.spans))
    if not holding and is_now and (finish := _finish(log, *told[0])):
        return finish
    text = some_of([_clause(one, at, is_now) for one, at in told])
    evidence = [
        row for one, at in told for row in one.stretches("state", Spans.of([one.stretch_at(at)]))
    ]
    return Answer("yes_no", bool(holding), (yes if holding else no)(text), ends, evidence)


def with_state(query: EventQuery, answer: Answer) -> Answer:
    """Whether something was locked or shut, with how it is at the end of the period."""
    log, end = query.log, query.range[1]
    (key, word), *others = log.event_types
    if others or word not in _SECURING or not log.lasts:
        return answer
    at = _seen_moment(log, query.spans.clip(end - 2 * NOTICEABLE_GAP_SECONDS, end), is_last=True)
    if at is None:
        return answer
    is_now = end >= log.scene.now
    if log.holds(at):
        text = Message.of("answer.state.still", clause=answer.text, entity=key, word=word)
        return replace(answer, text=text) if answer.value and is_now else answer
    if (other := _in_force(log, at)) is None:
        return answer
    state = _clause(other, at if is_now else end - TICK_SECONDS, is_now)
    if state.key.endswith("_since"):
        state = Message("answer.state.it_is" if is_now else "answer.state.it_was", state.values)
    text = Message.of("answer.state.but", clause=answer.text, state=state)
    if not answer.value:
        text = joined("answer.joined.semicolon", [answer.text, state])
    evidence = other.stretches("state", Spans.of([other.stretch_at(at)]))
    return replace(answer, text=text, evidence=[*answer.evidence, *evidence])


def _finish(asked: EventLog, in_force: EventLog, moment: float) -> Answer | None:
    """The yes for an appliance whose status has gone from "finished" straight to rest."""
    word, rest = asked.event_types[0].word, in_force.event_types[0].word
    if word.lower() != "finished" or rest.lower() not in _AT_REST:
        return None
    before = in_force.stretch_at(moment)[0] - TICK_SECONDS
    if not asked.holds(before):
        return None
    return EventQuery.of(asked, Period(asked.stretch_at(before)[0], asked.scene.now)).whether()


def _movement(log: EventLog, period: Period | None) -> Answer:
    scene = log.scene
    recent = Period(scene.now - MOVING_SECONDS, scene.now)
    query = EventQuery.of(log, around(scene, period) or recent)
    sources = {source_of(scene.entity(key)) for key, _ in log.event_types}
    if not sources <= {MOTION, MOTION_EVENT, DISTURBANCE} and period is None:
        raise query.has_no_length()
    return query.whether()


def _seen_moment(log: EventLog, spans: Spans, is_last: bool) -> float | None:
    """The first or the last moment of these in which it could be seen."""
    if not (seen := spans - log.unseen(spans)):
        return None
    return float(seen.ends[-1] - TICK_SECONDS / 2 if is_last else seen.starts[0])


def _in_force(log: EventLog, moment: float) -> EventLog | None:
    """The log of the entity's word that holds. Of several, it is the one that began last."""
    key = log.event_types[0].key
    words = reversed(source_of(log.scene.entity(key)).words)
    logs = (EventLog(log.scene, (EventType(key, word),)) for word in words)
    holding = (one for one in logs if one.holds(moment))
    return max(holding, key=lambda one: one.stretch_at(moment)[0], default=None)


def _clause(log: EventLog, moment: float, is_now: bool) -> Message:
    """That the word holds and, if it was seen to begin, since when."""
    scene, (key, word), (start, end) = log.scene, log.event_types[0], log.stretch_at(moment)
    start = start if start < end else scene.now
    entry = "answer.state.now" if is_now else "answer.state.then"
    if not log.unseen(Spans.of([(start - NOTICEABLE_GAP_SECONDS, start)])):
        entry += "_since"
    at, since = at_moment(scene, moment), moment_name(scene, start)
    return Message.of(entry, entity=key, word=word, at=at, since=since)
