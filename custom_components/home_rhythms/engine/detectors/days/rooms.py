"""Which rooms are bedrooms and bathrooms."""

from dataclasses import dataclass

import numpy as np

from ...history.signs_of_life import movements
from ...model.clock import DAY, HOUR
from ...model.days import RoomRole
from ...scene import Scene


@dataclass(frozen=True, slots=True)
class Room:
    """An area's role, and why it is taken to have it."""

    area: str
    role: RoomRole
    reason: str


def rooms(scene: Scene) -> list[Room]:
    """The areas that have a role."""
    found = [Room(area, RoomRole.BATHROOM, "chosen") for area in scene.settings.bathrooms]
    if chosen := scene.settings.bedrooms:
        return [Room(area, RoomRole.BEDROOM, "chosen") for area in chosen] + found
    shares = {}
    for key, times in movements(scene.history, scene.now - 28 * DAY).items():
        if (area := scene.entity(key).area) and len(times) > 10:
            shares[area] = float(np.mean(scene.clock.wall(times) % DAY < 6 * HOUR))
    if shares:
        found.insert(0, Room(max(shares, key=shares.__getitem__), RoomRole.BEDROOM, "nights"))
    return found


def bed_sensors(scene: Scene) -> list[int]:
    """The keys of the sensors that are on while someone is in bed."""
    chosen = map(scene.history.store.entities.find, scene.settings.bed_sensors)
    return [entity.key for entity in chosen if entity]
