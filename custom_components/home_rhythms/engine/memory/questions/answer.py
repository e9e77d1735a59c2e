"""An answer, and the reasons for having none."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...model.findings import Json

# Both the ranking and an answer's evidence stop here. Counts and durations do not.
TOP = 50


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
    kind: str
    value: str | float | bool | None
    text: str
    """A sentence without its capital and full stop."""
    range: tuple[float, float] | None = None
    evidence: list[Json] = field(default_factory=list)
    gap_seconds: float = 0.0
    reason: Reason | None = None


class CannotAnswer(Exception):
    """Ends with "I don't know", which `why` finishes, or with there being no such time."""

    def __init__(
        self,
        reason: Reason,
        why: str,
        range: tuple[float, float] | None = None,
        evidence: list[Json] | None = None,
    ) -> None:
        super().__init__(why)
        text = why if reason is Reason.NO_SUCH_EVENT else f"I don't know: {why}"
        self.answer = Answer("unknown", None, text, range, evidence or [], reason=reason)
