"""The events that a user names, and when they came to be known."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...model.appliances import MOST_WAIT_SECONDS
from ...model.arrays import Floats
from ...model.entities import EventType
from ...model.settings import Watch, WatchKind
from ...scene import Scene
from ..days import night_sensors

SCRATCH = "watches"


@dataclass(frozen=True, slots=True)
class Watched:
    """A watch whose names have been looked up."""

    scene: Scene
    watch: Watch
    events: tuple[EventType, ...]
    after: tuple[EventType, ...]
    presence: tuple[int, ...]

    @classmethod
    def of(cls, scene: Scene, watch: Watch) -> "Watched":
        """Look up a watch's events and people. An unknown name is refused."""
        events, after = (
            tuple(event for name in names for event in scene.find_events(name))
            for names in (watch.events, watch.after)
        )
        return cls(scene, watch, events, after, tuple(scene.find(n).key for n in watch.presence))

    @property
    def sensors(self) -> tuple[int, ...]:
        """The entities that must be able to see: those whose event completes the routine.

        A sequence needs those of its opening too, or it could begin unseen. Getting up has no
        events, and needs the sensors that nights are read from.
        """
        if self.watch.kind is WatchKind.GOT_UP:
            return tuple(night_sensors(self.scene))
        opening = self.after if self.watch.kind is WatchKind.SEQUENCE else ()
        return tuple(dict.fromkeys(event.key for event in self.events + opening))

    @property
    def learned(self) -> dict[int, Any]:
        """What has been learned for each day, to be reused until the next cycle."""
        by_day: dict[int, Any] = self.scene.scratch.setdefault(SCRATCH, {}).setdefault(
            (self.watch, self.events, self.after, self.presence), {}
        )
        return by_day

    def moments(self, events: tuple[EventType, ...], start: float, end: float) -> Floats:
        """The moments at which any of these events became known.

        A live home and a replay agree on those, even for an event that is dated earlier.
        """
        history, end, parts = self.scene.history, min(end, self.scene.now), [np.empty(0)]
        for event in events:
            wait = MOST_WAIT_SECONDS if event.key in history.appliances else 0
            known = history.known_at(event, history.times(event, start - wait, end))
            parts.append(known[(known >= start) & (known <= end)])
        return np.unique(np.concatenate(parts))

    def last_done(self, until: float) -> float | None:
        """The last moment up to then at which the routine happened, however long ago."""
        history, found = self.scene.history, []
        for event in self.events:
            if (at := history.last_event(event, history.known_until(event, until))) is not None:
                found.append(history.known_at(event, np.array([at])).item())
        return max(found, default=None)
