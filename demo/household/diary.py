"""Where the simulation writes down what happens."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter
from random import Random
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.model.clock import HOUR, Clock
from home_rhythms_engine.model.entities import Detail, Origin, Rows


class Diary:
    def __init__(self, now: float, days: int, days_ahead: int, time_zone: str, seed: int) -> None:
        self.clock = Clock(ZoneInfo(time_zone))
        self.random = Random(seed)
        self.today = self.clock.day(now)
        self.days = range(self.today - days, self.today + days_ahead + 1)
        self.start, self.end = self.at(self.days.start), self.at(self.days.stop)
        self._rows: dict[str, list[tuple[float, str, Origin]]] = defaultdict(list)
        self._details: dict[str, list[Detail]] = defaultdict(list)

    def at(self, day: int, hour: float = 0, spread_minutes: float = 0) -> float:
        """About this time on that day's wall clock."""
        return self.clock.at(day, hour * HOUR + self.random.gauss(0, spread_minutes * 60))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def between(self, low: float, high: float) -> float:
        return self.random.uniform(low, high)

    def note(
        self, entity_id: str, at: float, state: object, origin: Origin = Origin.DEVICE_OR_PERSON
    ) -> None:
        self._rows[entity_id].append((round(at, 3), str(state), origin))

    def pulse(
        self, entity_id: str, at: float, seconds: float, origin: Origin = Origin.DEVICE_OR_PERSON
    ) -> None:
        """On, and off again."""
        self.note(entity_id, at, "on", origin)
        self.note(entity_id, at + seconds, "off", origin)

    def detail(self, entity_id: str, detail: Detail) -> None:
        self._details[entity_id].append(detail._replace(at=round(detail.at, 3)))

    def series(self, entity_id: str, times: Iterable[float], values: Iterable[object]) -> None:
        for at, value in zip(times, values, strict=True):
            self.note(entity_id, at, value)

    def moments(self, entity_id: str, state: str) -> list[float]:
        """When the entity has so far been noted to take this state."""
        return [at for at, noted, _ in self._rows[entity_id] if noted == state]

    def erase(self, entity_id: str, start: float, end: float) -> None:
        self._rows[entity_id] = [row for row in self._rows[entity_id] if not start < row[0] < end]
        details = self._details[entity_id]
        self._details[entity_id] = [row for row in details if not start < row.at < end]

    def rows(self, entity_id: str, first_state: str, until: float) -> Rows:
        """The entity's changes, in order."""
        changes = [(self.start, first_state, Origin.UNKNOWN)]
        for row in sorted(self._rows[entity_id], key=itemgetter(0)):
            if changes[-1][0] < row[0] <= until and row[1] != changes[-1][1]:
                changes.append(row)
        times, states, origins = zip(*changes, strict=True)
        details = [row for row in self._details[entity_id] if row.at <= until]
        return Rows(np.array(times), states, origins=origins, details=details)
