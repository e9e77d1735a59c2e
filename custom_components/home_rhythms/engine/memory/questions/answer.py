"""An answer, and the reasons for having none."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...model.findings import Json
from ...model.messages import Message

# Both the ranking and an answer's evidence stop here, which keeps a response small. Counts and
# durations are over all events.
MOST_ROWS = 50


class Reason(StrEnum):
    """Why an answer is `unknown`."""

    NOT_UNDERSTOOD = "not_understood"
    UNKNOWN_THING = "unknown_thing"
    AMBIGUOUS_THING = "ambiguous_thing"
    UNCLEAR_PERIOD = "unclear_period"
    NOT_OBSERVED = "not_observed"
    NOT_KEPT = "not_kept"
    NOT_LEARNED = "not_learned"
    NO_SUCH_EVENT = "no_such_event"


@dataclass(frozen=True, slots=True)
class Answer:
    """What `ask` returns, before it is put into words."""

    kind: str
    value: Message | str | float | bool | list[str] | None
    text: Message
    """A clause, so that another message can hold it."""
    range: tuple[float, float] | None = None
    evidence: list[Json] = field(default_factory=list)
    gap_seconds: float = 0.0
    reason: Reason | None = None
    has_full_stop: bool = False
    """The text is no clause, but whole sentences."""
    amount: float | None = None
    """The figure as a number to compare. A time of day is wall seconds after its day's midnight."""
    unit: str | None = None
    """Of the value, where the kind is `quantity`."""


class CannotAnswer(Exception):
    """Ends the work on a question with an `unknown` answer, which says why."""

    def __init__(
        self,
        reason: Reason,
        why: Message,
        range: tuple[float, float] | None = None,
        evidence: list[Json] | None = None,
    ) -> None:
        super().__init__(why.key)
        # That something never happened is known, although there is no time to give.
        text = why if reason is Reason.NO_SUCH_EVENT else Message.of("answer.unknown", why=why)
        self.answer = Answer("unknown", None, text, range, evidence or [], reason=reason)


def cannot_answer(key: str, /, **values: object) -> CannotAnswer:
    """The refusal with the entry `answer.<reason>.<case>`, whose key gives its reason."""
    return CannotAnswer(Reason(key.split(".")[1]), Message.of(key, **values))
