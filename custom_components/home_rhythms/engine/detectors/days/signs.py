"""The home's signs of life in a period, merged into one series."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ...history import History
from ...history.signs_of_life import Role, onsets, signs_of_life
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR
from ...model.spans import Spans
from ...scene import Scene

# Nobody stays in one bed or seat for longer, so the sensor has stuck.
LONGEST_HOLD_SECONDS = 16 * HOUR


@dataclass(frozen=True, slots=True)
class Signs:
    """Each sign's moment and sensor, in order of time."""

    times: Floats
    keys: Ints
    arrives: Bools
    """False where a room fell vacant, which its sensor may report minutes after it was left."""

    def part(self, chosen: Bools | slice) -> "Signs":
        """The signs that a mask or a slice picks."""
        return Signs(self.times[chosen], self.keys[chosen], self.arrives[chosen])

    def between(self, start: float, end: float) -> "Signs":
        """The signs from `start` to just before `end`."""
        return self.part(slice(self.times.searchsorted(start), self.times.searchsorted(end)))

    def are_of(self, keys: Collection[int]) -> Bools:
        """Which signs came from one of these sensors."""
        return np.isin(self.keys, list(keys)) if keys else np.zeros(len(self.keys), bool)


def sensors_of(history: History) -> dict[int, Role]:
    """The sensors that days are read from, and the lights of the areas that have no other."""
    roles, entities = history.life_sensors, history.entities
    found = {
        key: role
        for key, role in roles.items()
        if role >= Role.CONTACT or entities[key].domain == "binary_sensor"
        # Blinds follow the sun, and a restart or a late sunrise would look like someone up.
        if entities[key].domain != "cover" or key in history.outer_doors
    }
    covered = {None, *(entities[key].area for key, role in found.items() if role >= Role.MOTION)}
    lights = (key for key in roles if entities[key].domain == "light")
    return found | {key: roles[key] for key in lights if entities[key].area not in covered}


def read_signs(scene: Scene, sensors: dict[int, Role], start: float, end: float) -> Signs:
    """The signs of life that these sensors gave in a period."""
    history, times, arrives = scene.history, [np.empty(0)], [np.empty(0, bool)]
    for key, role in sensors.items():
        scene.allow_stop()
        times.append(its := signs_of_life(history, scene.clock, key, start, end))
        arrives.append(np.full(len(its), role is not Role.PRESENCE))
        if role is Role.PRESENCE:
            arrives[-1][its.searchsorted(onsets(history, key, start, end))] = True
    merged, keys = np.concatenate(times), np.repeat([0, *sensors], [*map(len, times)])
    order = np.argsort(merged, kind="stable")
    return Signs(merged[order], keys[order], np.concatenate(arrives)[order])


def holds(history: History, key: int, start: float, end: float) -> Spans:
    """When a sensor said that someone was there, unless it had stuck."""
    word = "occupied" if history.life_sensors.get(key) is Role.PRESENCE else "on"
    held = history.time_in(key, word, start - LONGEST_HOLD_SECONDS, end)
    true = held.ends - held.starts < LONGEST_HOLD_SECONDS
    return Spans(held.starts[true], held.ends[true]).clip(start, end)
