"""The life of an observation: opened, updated, closed; dismissed and restored."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

from .identity import cause_of, with_former_id
from .model.findings import Observation
from .model.messages import Message
from .model.situations import Concern
from .store import Shelf, Store

# The reasons for closing an episode that do not say that it is over.
INTERRUPTIONS = frozenset({"not_followed", "no_rhythm", "switched_off"})


@dataclass(frozen=True, slots=True)
class Dismissal:
    """The user's wish not to see a finding, kept under the finding's id."""

    SHELF: ClassVar[str] = "dismissal"
    FROM_USER: ClassVar[bool] = True

    at: float


class Ledger:
    """Opens, updates and closes observations, and keeps dismissals."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.new: list[Observation] = []
        """What was opened or noted through this ledger for the first time, in order."""

    @property
    def observations(self) -> Shelf[Observation]:
        return self._store.shelf(Observation)

    @property
    def _dismissals(self) -> Shelf[Dismissal]:
        return self._store.shelf(Dismissal)

    @cached_property
    def _open(self) -> dict[str, Observation]:
        return {row.topic: row for row in self.observations.values() if row.closed_at is None}

    @cached_property
    def _kept_ids(self) -> dict[str, str]:
        """By the id that each would have had, so that judging a time again finds it on record."""
        kept = (row for row in self.observations.values() if row.kept_id)
        return {replace(row, kept_id="").id: row.id for row in kept}

    def ongoing(self, topic: str) -> Observation | None:
        """The open observation of a topic, if there is one."""
        return self._open.get(topic)

    def all_ongoing(self) -> list[Observation]:
        """Every open observation."""
        return list(self._open.values())

    def open(self, observation: Observation) -> Observation:
        """Begin an episode, unless its topic has an open one or this one is already on record.

        One that was only interrupted goes on, under the id and the time of detection that it had.
        """
        if ongoing := self.ongoing(observation.topic):
            return ongoing
        if earlier := self._interrupted(observation):
            return self.update(observation, kept_id=earlier.id, detected_at=earlier.detected_at)
        return self._add(observation)

    def note(self, observation: Observation) -> Observation:
        """Record something that has no duration."""
        return self._add(replace(observation, closed_at=observation.detected_at))

    def identified(self, observation: Observation) -> Observation:
        """A new observation with the id that it will be recorded under."""
        return with_former_id(self._store, observation)

    def update(self, observation: Observation, **changes: Any) -> Observation:
        """Change anything but the kind, topic and time of detection, which make its id."""
        return self._put(replace(observation, **changes))

    def retell(self, observation: Observation, message: Message, **details: Any) -> Observation:
        """Replace an open observation's message and these details, if they have changed."""
        details = {**observation.details, **details}
        if (message, details) == (observation.message, observation.details):
            return observation
        return self.update(observation, message=message, details=details, summary="")

    def raise_concern(self, observation: Observation, concern: Concern) -> Observation:
        """Mark an observation as worth an alert, unless it has a concern that is as pressing."""
        known = observation.concern
        if known and (known.situation.is_urgent or not concern.situation.is_urgent):
            return observation
        return self.update(observation, concern=concern)

    def dismissed_at(self, finding_id: str) -> float | None:
        """When a finding was dismissed, or None if it is shown."""
        return row.at if (row := self._dismissals.get(finding_id)) else None

    def close(self, observation: Observation, at: float, resolution: str) -> Observation:
        """End an observation's episode at a moment, with the reason that it ended."""
        return self.update(observation, closed_at=at, resolution=resolution)

    def delete(self, observation: Observation) -> None:
        """Delete an observation, which is only right once the user has deleted its grounds."""
        del self.observations[observation.id]
        self._open.pop(observation.topic, None)
        self.restore(observation.id)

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

    def _add(self, observation: Observation) -> Observation:
        if known := self.observations.get(self._kept_ids.get(observation.id, observation.id)):
            return known
        observation = self.identified(observation)
        if not observation.kept_id:
            self.new.append(observation)
        return self._put(observation)

    def _interrupted(self, new: Observation) -> Observation | None:
        """The same episode, if it was closed only because it could no longer be followed."""
        began = new.started_at or new.detected_at
        return next(
            (
                old
                for old in self.observations.values()
                if old.resolution in INTERRUPTIONS and old.kind is new.kind
                if cause_of(old) == cause_of(new) and began <= (old.closed_at or 0)
            ),
            None,
        )

    def _put(self, observation: Observation) -> Observation:
        self.observations[observation.id] = observation
        if observation.closed_at is None:
            self._open[observation.topic] = observation
        elif (ongoing := self.ongoing(observation.topic)) and ongoing.id == observation.id:
            del self._open[observation.topic]
        return observation
