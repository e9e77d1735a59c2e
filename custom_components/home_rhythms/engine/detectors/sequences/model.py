"""What is stored of a sequence."""

from dataclasses import dataclass
from typing import ClassVar

from ...model.entities import EventType, Level
from ...stats.usual_times import UsualTime
from ..patterns import JudgedPeriod, Status

MIN_STEPS = 3


@dataclass(frozen=True, slots=True)
class Step:
    """One event of a sequence."""

    key: int
    word: str
    within_seconds: float = 0.0
    """How long after the step before it still counts. The first step has none."""

    @property
    def event(self) -> EventType:
        return EventType(self.key, self.word)


@dataclass(frozen=True, slots=True)
class Chain:
    """What has to happen, and in what order, for a sequence to have taken place."""

    steps: tuple[Step, ...]
    opening: int = 1
    """After this many steps it has begun: from there on it is usually finished."""
    hours: tuple[float, float] | None = None
    """The time of day from which its first step counts, and for how long. None is all day."""

    @property
    def events(self) -> tuple[EventType, ...]:
        return tuple(step.event for step in self.steps)

    @property
    def longest_seconds(self) -> float:
        """The longest that it can take from having begun to being finished."""
        return sum(step.within_seconds for step in self.steps[self.opening :])


@dataclass(frozen=True, slots=True)
class Window(JudgedPeriod):
    """The evidence of one period. A sequence's windows never overlap."""

    observed_seconds: float
    begun: int
    finished: int
    expected: float
    """How often it would be finished if its weakest step came only by chance."""
    p_value: float
    """Of that step."""
    threshold: float
    level: Level


@dataclass(frozen=True, slots=True)
class Sequence:
    """A routine of three or more steps, kept under its id."""

    SHELF: ClassVar[str] = "sequence"

    id: str
    chain: Chain
    entities: tuple[int, ...]
    status: Status
    windows: tuple[Window, ...]
    """Of these steps, from their discovery on. That one may have had a step more."""
    discovered_at: float
    confirmed_at: float | None = None
    """The first time, with whatever steps it had then."""
    delays: tuple[float, ...] = ()
    """The typical seconds from each step to the next, when it last passed."""
    usual_times: tuple[UsualTime, ...] = ()
    """Of its first step, likewise. The main one is first."""
    supersedes: tuple[str, ...] = ()
    """Until it is in force: the ids of the sequences that tell the same routine."""

    @property
    def count(self) -> int:
        """How often it was finished, in all its windows."""
        return sum(window.finished for window in self.windows)


@dataclass(frozen=True, slots=True)
class Revision(Sequence):
    """Better steps for the sequence with its id, which stays as it is until they are confirmed."""

    SHELF: ClassVar[str] = "sequence_revision"


@dataclass(frozen=True, slots=True)
class Searched:
    """When sequences were last looked for."""

    SHELF: ClassVar[str] = "sequences_searched"

    at: float
    entities: tuple[int, ...] = ()
    """Those of all sequences, so that forgetting one of them brings a search at once."""


@dataclass(frozen=True, slots=True)
class SequenceName:
    """What the user calls a sequence, kept under its id."""

    SHELF: ClassVar[str] = "sequence_name"
    FROM_USER: ClassVar[bool] = True

    name: str
