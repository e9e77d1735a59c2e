"""The life of an observation: opened, updated, closed; dismissed and restored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from .model.findings import Observation
from .model.messages import Message
from .store import Store


@dataclass(frozen=True, slots=True)
class Dismissal:
    """The user's wish not to see a finding, kept under the finding's id."""

    SHELF: ClassVar[str] = "dismissal"
    FROM_USER: ClassVar[bool] = True

    at: float


class Ledger:
    """Opens, updates and closes observations, and keeps dismissals. It deletes no observation."""

    def __init__(self, store: Store) -> None:
        self.observations = store.shelf(Observation)
        self._dismissals = store.shelf(Dismissal)
        self.new: list[Observation] = []
        """What was opened or noted through this ledger, in order."""

    @cached_property
    def _open(self) -> dict[str, Observation]:
        return {row.topic: row for row in self.observations.values() if row.closed_at is None}

    def ongoing(self, topic: str) -> Observation | None:
        """The open observation of a topic, if there is one."""
        return self._open.get(topic)

    def all_ongoing(self) -> list[Observation]:
        """Every open observation."""
        return list(self._open.values())

    def open(self, observation: Observation) -> Observation:
        """Begin an episode, unless its topic has an open one or this one is already on record."""
        if known := self.ongoing(observation.topic) or self.observations.get(observation.id):
            return known
        self.new.append(observation)
        return self._put(observation)

    def note(self, observation: Observation) -> Observation:
        """Record something that has no duration."""
        if known := self.observations.get(observation.id):
            return known
        self.new.append(closed := replace(observation, closed_at=observation.detected_at))
        return self._put(closed)

    def update(self, observation: Observation, **changes: Any) -> Observation:
        """Change anything but the kind, topic and time of detection, which make its id."""
        return self._put(replace(observation, **changes))

    def retell(self, observation: Observation, message: Message, **details: Any) -> Observation:
        """Replace an open observation's message and these details, if they have changed."""
        details = {**observation.details, **details}
        if (message, details) == (observation.message, observation.details):
            return observation
        return self.update(observation, message=message, details=details, summary="")

    def close(self, observation: Observation, at: float, resolution: str) -> Observation:
        """End an observation's episode at a moment, with the reason that it ended."""
        return self.update(observation, closed_at=at, resolution=resolution)

    def is_dismissed(self, finding_id: str) -> bool:
        return finding_id in self._dismissals

    def dismiss(self, finding_id: str, at: float) -> None:
        """Hide an observation or a pattern."""
        self._dismissals.setdefault(finding_id, Dismissal(at))

    def restore(self, finding_id: str) -> None:
        """Undo a dismissal."""
        self._dismissals.pop(finding_id, None)

    def shown(self, observations: Iterable[Observation]) -> list[Observation]:
        """Those of the observations that are not dismissed."""
        return [row for row in observations if not self.is_dismissed(row.id)]

    def _put(self, observation: Observation) -> Observation:
        self.observations[observation.id] = observation
        if observation.closed_at is None:
            self._open[observation.topic] = observation
        elif (ongoing := self.ongoing(observation.topic)) and ongoing.id == observation.id:
            del self._open[observation.topic]
        return observation
