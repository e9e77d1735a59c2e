"""Answers questions about the home's past and present, or says why it cannot.

query       The typed query that every way of asking becomes
answering/  From a query to an `Answer`: the one evaluator
request     From the public fields of the action and the tool to a query
reading/    From English to its words, times and lexicon, by rules
matching/   From those to the likely queries, by a trained selector
english     Answers where the likely queries agree, and else offers another question
answer      An answer, and the reasons for having none

The sentences are in `text/en/answers*.toml`.
"""

from collections.abc import Callable, Iterable

from ...extract.taxonomy import MONITORS, UPTIME, source_of
from ...model.entities import Entity
from ...model.findings import Json
from ...model.messages import Message
from ...scene import Scene
from ...text import Style
from .answer import Answer, CannotAnswer, Reason
from .answering import evaluate
from .english import answer_english, likely_queries, nearest_question
from .matching.selector import trained
from .query import OF_FINDINGS, DailyLife
from .reading.sentence import MAX_QUESTION_CHARACTERS
from .request import Fields, query_from

__all__ = ["MAX_QUESTION_CHARACTERS", "ask", "detectors_for", "run_query"]

Allowed = Callable[[str], bool] | None


def ask(scene: Scene, question: str, *, allowed: Allowed = None) -> Json:
    """Answer a question. An entity whose id is not `allowed` is treated as if it did not exist.

    Returns `question`, `kind`, `value`, `unit`, `range` (`start` and `end`, or None if none was
    read), `evidence`, `text`, `reason` (why the kind is `unknown`, else None), `gap_seconds` and
    `suggestion` (for an `unknown`, the nearest question that has an answer, if there is one).
    Programs read `value`, so it follows neither the reader's language nor their clock.
    """
    entities = _entities(scene, allowed)
    answer = answer_english(scene, entities, question, trained())
    question = question[:MAX_QUESTION_CHARACTERS]
    if answer.reason in (None, Reason.NO_SUCH_EVENT):
        return _json(scene, question, answer)
    return _json(scene, question, answer, nearest_question(scene, entities, question, trained()))


def run_query(scene: Scene, fields: Fields, *, allowed: Allowed = None) -> Json:
    """Answer the public fields of a query, as `ask` answers a question. `question` is empty."""
    keys = frozenset(entity.key for entity in _entities(scene, allowed))
    try:
        answer = evaluate(scene, query_from(scene, fields, keys), keys)
    except CannotAnswer as refusal:
        answer = refusal.answer
    return _json(scene, "", answer)


def detectors_for(scene: Scene, questions: Iterable[str]) -> list[str] | None:
    """The detectors that must have run before these questions are asked. None stands for all."""
    entities = _entities(scene, None)
    queries = [
        row for text in questions for row in likely_queries(scene, entities, text, trained())
    ]
    if any(query.figure in OF_FINDINGS for query in queries):
        return None
    if any(isinstance(query.what, DailyLife) or query.when.away for query in queries):
        return ["days", "comings"]  # Comings tells which days had guests.
    # Any answer may rest on where sensors are, and on when they could be believed.
    return ["sites"]


def _entities(scene: Scene, allowed: Allowed) -> list[Entity]:
    followed = scene.history.entities_and_context.values()
    hidden = {row.key for row in followed if allowed and not allowed(row.entity_id)}
    # Nobody can expose the monitors taken together, so that goes by each of them.
    monitors = [row for row in followed if source_of(row) in MONITORS]
    if not any(row.key in hidden for row in monitors if row.entity_id != UPTIME):
        hidden -= {row.key for row in monitors}
    return [row for row in followed if row.key not in hidden]


def _json(scene: Scene, question: str, answer: Answer, suggestion: str | None = None) -> Json:
    iso, value, text = scene.clock.iso, answer.value, answer.text
    if isinstance(value, Message):
        value = scene.styled(Style()).text.show(value)
    if not answer.has_full_stop:
        text = Message.of("answer.sentence", clause=text)
    if suggestion:
        text = Message.of("answer.with_suggestion", refusal=text, question=suggestion)
    return {
        "question": question,
        "kind": answer.kind,
        "value": value,
        "unit": answer.unit,
        "range": answer.range and {"start": iso(answer.range[0]), "end": iso(answer.range[1])},
        "evidence": answer.evidence,
        "text": scene.text.tell(text),
        "reason": answer.reason and answer.reason.value,
        "gap_seconds": answer.gap_seconds,
        "suggestion": suggestion,
    }
