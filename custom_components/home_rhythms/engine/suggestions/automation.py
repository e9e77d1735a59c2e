"""What an automation is. Its configuration, its sentences and its backtest all come from this."""

from dataclasses import dataclass

from ..model.entities import EventType

WORKING_DAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)
EVERY_DAY = WORKING_DAYS + WEEKEND


@dataclass(frozen=True, slots=True)
class OnEvent:
    """A trigger: an event, once its state has held for so long. For motion, that is stillness."""

    event: EventType
    held_seconds: int = 0


@dataclass(frozen=True, slots=True)
class TimeLimit(OnEvent):
    """A trigger: a state has held for so long, whatever came before it, `unavailable` included."""


@dataclass(frozen=True, slots=True)
class AtTime:
    """A trigger: this many seconds after midnight, on these weekdays."""

    seconds: int
    weekdays: tuple[int, ...] = EVERY_DAY


@dataclass(frozen=True, slots=True)
class AtSun:
    """A trigger: so long after the sun `rose` or `set`, or before if the offset is negative."""

    event: EventType
    offset_seconds: int = 0


@dataclass(frozen=True, slots=True)
class OnDays:
    """A condition: it is one of these weekdays."""

    weekdays: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class InHours:
    """A condition: the time of day lies between these, across midnight if `before` is earlier."""

    after: int
    before: int


@dataclass(frozen=True, slots=True)
class Dark:
    """A condition: from this long before sunset until this long after sunrise."""

    sun: int
    margin_seconds: int = 0


@dataclass(frozen=True, slots=True)
class Reads:
    """A condition: a sensor reads above, or else below, a limit."""

    key: int
    limit: float
    above: bool


@dataclass(frozen=True, slots=True)
class WhoIsHome:
    """A condition: any of these people is home, or else all of them are away."""

    keys: tuple[int, ...]
    """People, or the one entity that the user chose to stand for them."""
    anyone: bool = True


Trigger = OnEvent | AtTime | AtSun
Condition = OnDays | InHours | Dark | Reads | WhoIsHome


@dataclass(frozen=True, slots=True)
class Automation:
    """On any trigger, if all conditions hold: wait, and then bring the effect about."""

    triggers: tuple[Trigger, ...]
    effect: EventType
    conditions: tuple[Condition, ...] = ()
    delay_seconds: int = 0
    """A trigger during the delay is ignored."""
    doors: tuple[int, ...] = ()
    """Contacts that must be closed at the moment of acting, which is after the delay."""
    brightness_percent: int | None = None


@dataclass(frozen=True, slots=True)
class Backtest:
    """How an automation would have done, in the observed time from `start` to `end`."""

    start: float
    end: float
    tolerance_seconds: float
    """How long after a run, and for the clock and the sun before it too, a deed makes it right."""
    runs: int = 0
    """Every time that it would have called its action."""
    right: int = 0
    """Runs that spared someone from doing the same."""
    wrong: int = 0
    """Runs that would have changed something that nobody changed."""
    already_so: int = 0
    """Runs that would have had nothing to do."""
    missed: int = 0
    """Times that someone did it, and no run had."""
    wrong_in_a_row: int = 0
    """How many wrong runs there have been since the last right one."""

    @property
    def fired(self) -> int:
        """The runs that would have changed something."""
        return self.right + self.wrong

    @property
    def precision(self) -> float:
        return self.right / max(self.fired, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.right + self.missed, 1)
