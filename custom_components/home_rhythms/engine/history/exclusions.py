"""The periods that the user took out of learning."""

from dataclasses import dataclass
from typing import ClassVar

from ..model.findings import Observation
from ..store import Store


@dataclass(frozen=True, slots=True)
class Exclusion:
    """A period that the user took out of learning."""

    SHELF: ClassVar[str] = "exclusion"
    FROM_USER: ClassVar[bool] = True

    start: float
    end: float
    reason: str = ""
    observation: str = ""
    """The id of an observation, such as of guests, that the period lasts as long as."""

    def period(self, store: Store, now: float) -> tuple[float, float]:
        """Its start, and its end as far as that is known."""
        lasting = self.observation and store.shelf(Observation).get(self.observation)
        return self.start, (lasting.closed_at or max(now, self.end)) if lasting else self.end
