"""Asks about each of several things by itself: which of them, or whether all."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from ....model.findings import Json
from ....model.messages import Message
from ....model.spans import Spans
from ..answer import MOST_ROWS, Answer, CannotAnswer, Reason, cannot_answer
from ..query import Events, Figure, Query, Tell
from .event_log import EventLog
from .gaps import too_much_unseen
from .wording import MOST_SAID, during, joined, no, some_of, yes

YES_OR_NO = (Figure.STATE, Figure.WHETHER, Figure.HELD, Figure.THROUGHOUT)
# By the figure asked for: the one that each thing is asked for, and whether the least wins.
_RANKINGS = {
    Figure.FIRST: (Figure.FIRST, True),
    Figure.LAST: (Figure.LAST, False),
    Figure.COUNT: (Figure.COUNT, False),
    Figure.HIGHEST: (Figure.COUNT, False),
    Figure.LOWEST: (Figure.COUNT, True),
    Figure.DURATION: (Figure.DURATION, False),
    Figure.LONGEST: (Figure.LONGEST, False),
    Figure.SHORTEST: (Figure.SHORTEST, True),
}

Answering = Callable[[Query, EventLog], Answer]


@dataclass(frozen=True, slots=True)
class _Asked:
    """The things that have an answer, and the refusals for those that could not be seen."""

    answers: dict[EventLog, Answer]
    unseen: dict[int, CannotAnswer]

    def having(self, value: bool) -> dict[EventLog, Answer]:
        return {log: answer for log, answer in self.answers.items() if answer.value is value}


def answer_which(query: Query, log: EventLog, answer: Answering) -> Answer:
    """Those of which it is true, or the one that comes first, last, highest or lowest."""
    query = replace(query, tell=Tell.VALUE)
    if query.figure not in YES_OR_NO:
        return _ranked(query, log, answer)
    asked = _ask_each(query, log, answer)
    if not (chosen := asked.having(True)):
        # An empty list would say of what could not be seen that it was not so.
        none = answer_any(query, log, answer)
        return replace(none, kind="list", value=[], text=_bare(none.text))
    return _gathered("list", _ids(list(chosen)), _listed(query, chosen), chosen, asked)


def answer_each(query: Query, log: EventLog, answer: Answering) -> Answer:
    """Whether it is true of every one. A no names those of which it is not."""
    asked = _ask_each(query, log, answer)
    if failing := asked.having(False):
        text = some_of([_bare(one.text) for one in failing.values()])
        return _gathered("yes_no", False, no(text), failing, asked)
    if asked.unseen:
        refusal = next(iter(asked.unseen.values()))
        raise _with_seen(refusal, _listed(query, asked.answers)) if asked.answers else refusal
    return _gathered("yes_no", True, yes(_listed(query, asked.answers)), asked.answers, asked)


def answer_any(query: Query, log: EventLog, answer: Answering) -> Answer:
    """Whether it is true of any. Where some could not be seen, the refusal tells of the rest."""
    try:
        return answer(query, log)
    except CannotAnswer as refusal:
        if refusal.answer.reason is not Reason.NOT_OBSERVED or not log.event_types[1:]:
            raise
        if not (rest := tuple(one.event_types[0] for one in _ask_each(query, log, answer).answers)):
            raise
        # Together, the small gaps of the rest may be too much as well.
        seen = answer(query, EventLog(log.scene, rest))
        raise _with_seen(refusal, _bare(seen.text)) from None


def _with_seen(refusal: CannotAnswer, seen: Message) -> CannotAnswer:
    reason, why = refusal.answer.reason or Reason.NOT_OBSERVED, refusal.answer.text.values["why"]
    return too_much_unseen(reason, Message(**why), refusal.answer.range, seen)


def _ask_each(query: Query, log: EventLog, answer: Answering) -> _Asked:
    asked = _Asked({}, {})
    for one in log.singly():
        try:
            asked.answers[one] = answer(query, one)
        except CannotAnswer as refusal:
            if refusal.answer.reason in (Reason.NOT_OBSERVED, Reason.NOT_KEPT):
                asked.unseen[one.event_types[0].key] = refusal
            elif refusal.answer.reason is not Reason.NO_SUCH_EVENT:
                raise
    return asked


def _ranked(query: Query, log: EventLog, answer: Answering) -> Answer:
    if query.figure not in _RANKINGS:
        raise cannot_answer("answer.not_understood.no_such_figure")
    figure, least_wins = _RANKINGS[query.figure]
    query = replace(query, figure=figure)
    asked = _ask_each(query, log, answer)
    if asked.unseen:  # Any of those could be the one.
        raise next(iter(asked.unseen.values()))
    scores = {one: _score(its) for one, its in asked.answers.items()}
    order = sorted(scores, key=scores.__getitem__, reverse=not least_wins)
    if not order or not (least_wins or scores[order[0]]):
        try:
            none = answer(query, log)
        except CannotAnswer as refusal:
            if refusal.answer.reason is not Reason.NO_SUCH_EVENT:
                raise
            none = refusal.answer
        return replace(none, kind="list", value=[], reason=None, amount=None)
    best = [one for one in order if scores[one] == scores[order[0]]]
    told = {one: asked.answers[one] for one in order[: len(best) + 1]}
    text = some_of([_unordered(asked.answers[one].text) for one in best])
    if others := [one.event_types[0].key for one in order[len(best) :]]:
        names = Message("answer.list.others")
        if len(others) < MOST_SAID:
            names = Message.of("answer.list.names", entities=others)
        rank = (
            figure if figure in (Figure.FIRST, Figure.LAST) else "least" if least_wins else "most"
        )
        text = Message.of("answer.list.ranked", clause=text, rank=rank, others=names)
    return _gathered("list", _ids(best), text, told, asked)


def _unordered(text: Message) -> Message:
    """A clause without its own "first" or "last", which would be taken for its rank."""
    return (
        Message("answer.happened", text.values) if text.key == "answer.happened_in_order" else text
    )


def _score(answer: Answer) -> float:
    if answer.kind == "time":
        return datetime.fromisoformat(str(answer.value)).timestamp()
    return answer.amount or 0


def _listed(query: Query, chosen: dict[EventLog, Answer]) -> Message:
    """That it is true of these: "the hall light and the lamp are on"."""
    assert isinstance(query.what, Events)
    scene, period = next(iter(chosen)).scene, query.when.period
    if len(chosen) == 1 or query.what.overnight:
        return joined("answer.joined.semicolon", [_bare(one.text) for one in chosen.values()])
    if period and period.has_start and period.spans:
        spans = period.spans
    else:
        spans = Spans.of(one.range for one in chosen.values() if one.range)
    keys: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for log in chosen:
        key, word = log.event_types[0]
        if query.figure is Figure.WHETHER or not log.lasts:
            entry = "did"
        elif query.figure is Figure.THROUGHOUT:
            entry = "all_along"
        else:
            entry = "was" if spans else "is"
        keys[entry, word].append(key)
    when = during(scene, spans) if spans else None
    clauses = [
        Message.of(
            f"answer.list.{entry}",
            count=len(its),
            entities=its,
            entity=its[0],
            word=word,
            when=when,
        )
        for (entry, word), its in keys.items()
    ]
    return joined("answer.joined.semicolon", clauses)


def _bare(text: Message) -> Message:
    """A clause without its yes or no."""
    if text.key in ("answer.yes", "answer.no"):
        return Message(**text.values["clause"])
    if "clause" in text.values:
        return text.with_values(clause=_bare(Message(**text.values["clause"])))
    return text


def _ids(logs: list[EventLog]) -> list[str]:
    return list(dict.fromkeys(log.scene.entity(log.event_types[0].key).entity_id for log in logs))


def _gathered(
    kind: str, value: bool | list[str], text: Message, told: dict[EventLog, Answer], asked: _Asked
) -> Answer:
    """One answer from several, which names the things that could not be seen."""
    if asked.unseen:
        text = Message.of("answer.list.unseen", clause=text, entities=list(asked.unseen))
    share = max(MOST_ROWS // len(told), 1)
    evidence: list[Json] = [row for one in told.values() for row in one.evidence[-share:]]
    ranges = [one.range for one in told.values() if one.range]
    ends = min(start for start, _ in ranges), max(end for _, end in ranges)
    gap = max(one.gap_seconds for one in asked.answers.values())
    return Answer(kind, value, text, ends, evidence, gap)
