"""How far the engine has come. It is committed with the findings that it covers."""

from dataclasses import dataclass, field
from typing import ClassVar

from .store import Store


@dataclass(frozen=True, slots=True)
class Progress:
    SHELF: ClassVar[str] = "progress"
    checked_until: float
    last_cycle_at: float | None = None
    cycles: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    """The type of error with which a detector's step last failed, until it next succeeds."""
    elsewhere: dict[str, float] = field(default_factory=dict)
    """By name, how far each detector has checked that is not at `checked_until`.

    One whose check failed is behind. One that keeps deadlines is ahead while the rest catch up.
    """

    @property
    def furthest(self) -> float:
        """The latest moment that any detector has judged."""
        return max([self.checked_until, *self.elsewhere.values()])

    def of(self, detector: str) -> float:
        """The moment from which a detector's next check judges."""
        return self.elsewhere.get(detector, self.checked_until)


def read_progress(store: Store) -> Progress | None:
    """None until something has been observed and checked."""
    return store.shelf(Progress).get("engine")


def write_progress(store: Store, progress: Progress) -> None:
    """Set it, for the open transaction to commit."""
    store.shelf(Progress)["engine"] = progress
