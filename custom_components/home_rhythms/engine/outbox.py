"""Observations and alerts that have yet to be announced: a transactional outbox.

An announcement is written in the transaction that writes its observation, and is removed once it
has been sent. So none is lost, and only a crash between those last two can repeat one.

Alerts are not stored, so for them it holds what was last announced, and yields the difference.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

from .model.findings import Json, Observation
from .model.situations import Priority
from .progress import Progress
from .store import Store


@dataclass(frozen=True, slots=True)
class Announcement:
    """Kept under the observation's id. It holds a copy, since relearning may drop the original."""

    SHELF: ClassVar[str] = "announcement"
    FROM_USER: ClassVar[bool] = True
    observation: Observation
    entities: tuple[int, ...]


class AlertChange(StrEnum):
    """What is announced of an alert."""

    RAISED = "raised"
    WORSENED = "worsened"
    """It was notable, and has turned urgent."""
    CLEARED = "cleared"


@dataclass(frozen=True, slots=True)
class AnnouncedAlert:
    """How an alert stood when it was last announced, kept under its id."""

    SHELF: ClassVar[str] = "announced_alert"
    FROM_USER: ClassVar[bool] = True
    urgent: bool
    cleared: bool


@dataclass(frozen=True, slots=True)
class Silence:
    """What is detected up to this moment is old news, as in an import, and is not announced."""

    SHELF: ClassVar[str] = "silence"
    FROM_USER: ClassVar[bool] = True
    until: float
    behind: dict[str, float] = field(default_factory=dict)
    """By name, an earlier moment for each detector that had not judged so far."""

    @property
    def earliest(self) -> float:
        """The moment after which some detector's findings are news."""
        return min(self.behind.values(), default=self.until)

    def of(self, detector: str) -> float:
        """The moment after which a detector's findings are news."""
        return self.behind.get(detector, self.until)


class Outbox:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def silence(self) -> Silence:
        return self._store.shelf(Silence).get("engine") or Silence(-math.inf)

    @property
    def silent_until(self) -> float:
        return self.silence.until

    def stay_silent_until(self, moment: float) -> None:
        """Announce nothing that is found from now on to have been detected by then."""
        with self._store.transaction():
            self._store.shelf(Silence)["engine"] = Silence(moment)

    def stay_silent_about(self, judged: Progress) -> None:
        """Before time is judged anew: announce only what a detector had still to judge."""
        before = self.silence
        until = max(before.until, judged.checked_until)
        own = {
            name: max(before.of(name), judged.of(name))
            for name in (*before.behind, *judged.elsewhere)
        }
        with self._store.transaction():
            behind = {name: at for name, at in own.items() if at < until}
            self._store.shelf(Silence)["engine"] = Silence(until, behind)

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

    def pending_changes(self, alerts: list[Json]) -> Iterator[tuple[AlertChange, Json]]:
        """What has not been sent of these alerts, which are as `alert_json` gives them.

        One that came and went unannounced is raised and then cleared.
        """
        for alert in alerts:
            last = self._store.shelf(AnnouncedAlert).get(alert["id"])
            is_new = alert["is_news"] and (last is None or (last.cleared and alert["open"]))
            was_open = last is not None and not last.cleared
            if is_new:
                yield AlertChange.RAISED, alert
            elif last and was_open and not last.urgent and alert["priority"] == Priority.URGENT:
                yield AlertChange.WORSENED, alert
            if (is_new or was_open) and not alert["open"]:
                yield AlertChange.CLEARED, alert

    def note_change_sent(self, change: AlertChange, alert: Json) -> None:
        """Note how an alert now stands for those who listen, and commit that."""
        with self._store.transaction():
            self._store.shelf(AnnouncedAlert)[alert["id"]] = AnnouncedAlert(
                alert["priority"] == Priority.URGENT, change is AlertChange.CLEARED
            )
