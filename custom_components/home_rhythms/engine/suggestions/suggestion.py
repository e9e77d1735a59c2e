"""A suggestion: one thing that is worth changing."""

from dataclasses import dataclass, field
from enum import StrEnum

from ..model.findings import Json, stable_id
from ..model.messages import Message
from .automation import Automation, Backtest


class SuggestionKind(StrEnum):
    """In the order in which they are listed: what is broken comes before what could be added."""

    STOPPED_WORKING = "stopped_working"
    OVERRIDDEN = "overridden"
    AUTOMATE = "automate"


@dataclass(frozen=True, slots=True)
class Suggestion:
    """It holds keys and messages, so that it can be kept and then said to any reader."""

    kind: SuggestionKind
    key: int
    """The entity that is controlled."""
    summary: Message
    worth: float
    """Among those of its kind, a higher one comes first."""
    automations: tuple[tuple[Automation, Backtest], ...] = ()
    """`automate`: the automations to save, each with how it would have done."""
    warnings: tuple[Message, ...] = ()
    automation: str | None = None
    """The other kinds: the automation whose runs were seen, as a `Detail` names it."""
    automation_entity_id: str | None = None
    """That automation's entity, which only Home Assistant can look up."""
    details: Json = field(default_factory=dict)
    """The other kinds: the figures of the summary, as JSON."""

    @property
    def id(self) -> str:
        return suggestion_id(self.kind, self.key)


def suggestion_id(kind: SuggestionKind, key: int) -> str:
    """An id that stays while the habit's details move, so that a dismissal lasts."""
    return stable_id("suggestion", kind.value, key)
