"""Observations that have yet to be announced: a transactional outbox.

An announcement is written in the transaction that writes its observation, and is removed once it
has been sent. So none is lost, and only a crash between those last two can repeat one.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from .model.findings import Observation
from .store import Store


@dataclass(frozen=True, slots=True)
class Announcement:
    """Kept under the observation's id. It holds a copy, since relearning may drop the original."""

    SHELF: ClassVar[str] = "announcement"
    FROM_USER: ClassVar[bool] = True
    observation: Observation
    entities: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Silence:
    """What is detected up to this moment is old news, as in an import, and is not announced."""

    SHELF: ClassVar[str] = "silence"
    FROM_USER: ClassVar[bool] = True
    until: float


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def silent_until(self) -> float:
        silence = self._store.shelf(Silence).get("engine")
        return -math.inf if silence is None else silence.until

    def stay_silent_until(self, moment: float) -> None:
        """Announce nothing that is found from now on to have been detected by then."""
        with self._store.transaction():
            self._store.shelf(Silence)["engine"] = Silence(moment)

    def add(self, observations: Iterable[Observation]) -> None:
        """In the observations' own transaction: queue them."""
        for row in observations:
            self._store.shelf(Announcement)[row.id] = Announcement(row, row.entities)

    def pending(self) -> list[Observation]:
        """What has not been sent, oldest first, each as it was when it was raised."""
        waiting = (row.observation for row in self._store.shelf(Announcement).values())
        return sorted(waiting, key=lambda row: row.detected_at)

    def note_sent(self, observation_id: str) -> None:
        """Remove an announcement, and commit that."""
        with self._store.transaction():
            self._store.shelf(Announcement).pop(observation_id, None)
