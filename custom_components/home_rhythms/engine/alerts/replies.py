"""What is stored of the user's answers to alerts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar


class Answer(StrEnum):
    """The buttons of an alert. A question has the last two."""

    OK = "ok"
    SNOOZED = "snoozed"
    NORMAL = "normal"
    NOT_USEFUL = "not_useful"
    YES = "yes"
    NO = "no"

    @property
    def clears(self) -> bool:
        """Whether it ends the alert, although its cause may go on."""
        return self not in (Answer.OK, Answer.SNOOZED)


@dataclass(frozen=True, slots=True)
class Reply:
    """The latest answer to an alert, kept under the alert's id."""

    SHELF: ClassVar[str] = "alert_reply"
    FROM_USER: ClassVar[bool] = True

    answer: Answer
    at: float
    entities: tuple[int, ...]
    snoozed_until: float | None = None


@dataclass(frozen=True, slots=True)
class HeardAgain:
    """When the user asked to hear from a quietened source again, kept under the source's id."""

    SHELF: ClassVar[str] = "alert_source_heard_again"
    FROM_USER: ClassVar[bool] = True

    moments: tuple[float, ...]
    entities: tuple[int, ...]
