"""The home's signs of life in a period, merged into one series."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from ...extract.taxonomy import source_of
from ...history import History
from ...history.signs_of_life import Role, onsets, signs_of_life
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR
from ...model.spans import NEVER, Spans
from ...scene import Scene

# A judgement: nobody stays in one bed, or one seat, for longer. The sensor has stuck.
LONGEST_HOLD_SECONDS, LONGEST_SITTING_SECONDS = 18 * HOUR, 4.5 * HOUR
# Enough for a few in every room of a large house. More would cost time and show the same walks.
MOST_SENSORS = 40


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
        # `np.isin` takes several times as long over so few values.
        wanted = np.array([*sorted(keys), np.iinfo(np.int64).max])
        found: Bools = wanted[wanted.searchsorted(self.keys)] == self.keys
        return found

    def numbered(self, numbers: Mapping[int, int]) -> Ints:
        """For each sign, the number that is given to its sensor."""
        keys = sorted(numbers)
        found: Ints = np.array([numbers[key] for key in keys], np.int64)
        return found[np.searchsorted(keys, self.keys)]

    def sittings(self, keys: Collection[int], until: float) -> Spans:
        """When one of these presence sensors had someone in view, unless it had stuck."""
        own = self.part(self.are_of(keys))
        order = np.argsort(own.keys, kind="stable")
        times, is_last = own.times[order], np.diff(own.keys[order], append=-1) != 0
        ends = np.where(is_last, until, np.roll(times, -1))
        sits = own.arrives[order] & (ends - times < LONGEST_SITTING_SECONDS)
        return Spans.merged(times[sits], ends[sits])


def sensors_of(scene: Scene) -> dict[int, Role]:
    """The sensors that days are read from, and the lights of the areas that have no other."""
    history = scene.history
    roles, entities, doors = history.life_sensors, history.entities, history.outer_doors
    found = {
        key: role
        for key, role in roles.items()
        if role >= Role.CONTACT or entities[key].domain == "binary_sensor"
        # Blinds often follow the sun, which would look like someone up.
        if entities[key].domain != "cover" or key in doors
    }
    covered = {None, *(entities[key].area for key, role in found.items() if role >= Role.MOTION)}
    lights = (key for key in roles if entities[key].area not in covered)
    found |= {key: roles[key] for key in lights if entities[key].domain == "light"}
    return found if len(found) <= MOST_SENSORS else _sample(scene, found, doors)


def _sample(scene: Scene, roles: dict[int, Role], doors: list[int]) -> dict[int, Role]:
    """The outer doors and the chosen beds, and then each area's most telling sensors in turn."""
    settings, turns, ranks = scene.settings, Counter[str | None](), {}
    for key in sorted(roles, key=lambda key: -roles[key]):
        entity = scene.entity(key)
        turns[entity.area] += 1
        is_needed = key in doors[: MOST_SENSORS // 4] or entity.entity_id in settings.bed_sensors
        is_chosen = entity.area in (*settings.bedrooms, *settings.bathrooms)
        ranks[key] = not is_needed, turns[entity.area], not is_chosen
    return {key: roles[key] for key in sorted(ranks, key=ranks.__getitem__)[:MOST_SENSORS]}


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
    """When a bed sensor said that someone was there, unless it had stuck."""
    source = source_of(history.store.entities[key])
    # A motion sensor's `off` is not stored, so it never shows that someone stayed.
    if not source.lasts or "on" not in source.states:
        return NEVER
    held = history.time_in(key, source.states["on"], start - LONGEST_HOLD_SECONDS, end)
    true = held.ends - held.starts < LONGEST_HOLD_SECONDS
    return Spans(held.starts[true], held.ends[true]).clip(start, end)
