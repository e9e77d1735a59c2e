"""The options that say who is told, and when not."""

from dataclasses import dataclass

from ..engine.model.clock import Clock
from ..validators import time_of_day

TARGET_FIELDS = ("notify_targets", "escalation_targets")


@dataclass(frozen=True, slots=True)
class Choice:
    """With no `notify_targets`, nothing is ever sent."""

    notify_targets: tuple[str, ...] = ()
    escalation_targets: tuple[str, ...] = ()
    """Told of an urgent alert that nobody has answered after `escalation_minutes`."""
    escalation_minutes: int = 15
    quiet_from: str = "22:00:00"
    quiet_until: str = "07:00:00"
    """The same time as `quiet_from` means no quiet hours."""
    weekly_summary: bool = True

    @property
    def targets(self) -> tuple[str, ...]:
        """All who may be told."""
        return tuple(dict.fromkeys((*self.notify_targets, *self.escalation_targets)))

    def outside_quiet_hours(self, clock: Clock, moment: float) -> float:
        """Return the moment or, if it is in the quiet hours, their end."""
        start, end = time_of_day(self.quiet_from), time_of_day(self.quiet_until)
        today = clock.day(moment)
        for day in (today - 1, today):
            until = clock.at(day + (end < start), end)
            if clock.at(day, start) <= moment < until:
                return until
        return moment
