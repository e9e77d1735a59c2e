"""The hours in which each motion, presence and contact sensor fired."""

from functools import cached_property

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Bools, Ints
from ...model.clock import HOUR
from ...scene import Scene
from .onsets import hours_between

# The longest window that a test looks back over.
WINDOW_HOURS = 36
_DISTURBANCES = ("vibration", "sound")


class Firings:
    """A row for each sensor, over the hours since a moment and the window before them."""

    def __init__(self, scene: Scene, since: float) -> None:
        self.scene = scene
        self.since = since
        self.moments = hours_between(since, scene.now)
        """The ends of the hours to judge."""

    @property
    def roles(self) -> dict[int, Role]:
        """Everything that can show that someone is about."""
        return self.scene.history.life_sensors

    @cached_property
    def keys(self) -> list[int]:
        """Those of them that sense people. What is switched, people may just stop switching."""
        entities = self.scene.history.entities
        return [
            key
            for key, role in self.roles.items()
            if role is not Role.OPERATED or entities[key].device_class in _DISTURBANCES
        ]

    @cached_property
    def rows(self) -> dict[int, int]:
        """Each sensor's row number, by key."""
        return {key: row for row, key in enumerate(self.keys)}

    @property
    def start(self) -> float:
        """When the first column's hour begins."""
        return float(self.moments[0]) - WINDOW_HOURS * HOUR

    @cached_property
    def fired(self) -> Bools:
        """Whether each sensor had any event in each hour."""
        history, start = self.scene.history, self.start
        times = [history.events(key, None, start).times for key in self.keys]
        rows = np.repeat(np.arange(len(times)), [len(row) for row in times])
        columns = ((np.concatenate([np.empty(0), *times]) - start) / HOUR).astype(np.intp)
        # One column more, for the hour that is not yet over.
        fired = np.zeros((len(times), WINDOW_HOURS + len(self.moments)), dtype=bool)
        fired[rows, columns] = True
        return fired[:, :-1]


def in_last(hours: int, marks: Bools) -> Ints:
    """For each moment to judge, how many of so many hours before it are marked."""
    totals = np.zeros((*marks.shape[:-1], marks.shape[-1] + 1), dtype=np.int64)
    np.cumsum(marks, axis=-1, out=totals[..., 1:])
    return totals[..., WINDOW_HOURS:] - totals[..., WINDOW_HOURS - hours : -hours]
