"""What only the shell can tell of a sensor: its long-term statistics, and its present state."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..model.arrays import Floats
from ..model.clock import DAY
from ..model.entities import Entity


class Hours(NamedTuple):
    """Hourly statistics in order of time, in the unit of the stored readings. NaN is not known."""

    starts: Floats
    mean: Floats
    low: Floats
    high: Floats
    reading: Floats
    """What a meter showed at the hour's end."""
    total: Floats
    """What it had counted by then, from a zero of its own and on through resets."""


NO_HOURS = Hours(*np.empty((len(Hours._fields), 0)))


class WantedHours(NamedTuple):
    """The hours of one sensor that begin from `start` to just before `end`."""

    entity: Entity
    start: float
    end: float


@dataclass(slots=True)
class Outside:
    """What a question may learn beyond the store.

    The engine never waits for it. It notes the hours that are `lacking` and does without them, and
    the shell may then put them in `fetched` and ask again.
    """

    present: Callable[[str], tuple[str, str | None] | None] = lambda entity_id: None
    """The state and the unit that an entity has now, if the shell knows."""
    fetched: dict[WantedHours, Hours] = field(default_factory=dict)
    lacking: set[WantedHours] = field(default_factory=set)

    def hours(self, entity: Entity, start: float, end: float) -> Hours:
        """A sensor's statistics over at least this period, as far as they have been fetched."""
        start = max(start, 0)
        for wanted, hours in self.fetched.items():
            if wanted.entity.key == entity.key and wanted.start <= start and end <= wanted.end:
                return hours
        # With room to spare, because a period that ends now has moved on when it is asked again.
        self.lacking.add(WantedHours(entity, max(start - DAY, 0), end + DAY))
        return NO_HOURS
