"""What is normal for an area's radio links, and how far they have shifted from it."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...extract.taxonomy import NUMBER, source_of
from ...model.arrays import Floats
from ...model.entities import Entity
from ...scene import Scene
from ...scoring.slot_ranges import SlotRange
from ...stats.quantiles import majority
from ...stats.windows import trailing_median

# Zigbee integrations give link quality no device class, and a history file gives nothing one.
_LINK_NAME = re.compile(r"[._](lqi|rssi|link_?quality|signal_strength)(_\d+)?$")
# A shift must fill most of this: a visitor or a pan on the hob shadows a link for less.
SHIFT_HOURS = 4


WHOLE_HOME = "radio:home"


@dataclass(frozen=True, slots=True, eq=False)
class Radio:
    """What is normal for an area's links, kept under its source. Arrays: one row per link."""

    SHELF: ClassVar[str] = "radio"

    entities: tuple[int, ...]
    area: str
    usual: Floats
    """By hour of the day."""
    scatter: Floats
    yardstick: float
    days: tuple[int, ...]
    learned_from: float
    learned_at: float
    since: float
    """When it was first learned, or last began anew."""

    def at_hour(self, hour: int) -> tuple[Floats, Floats, Floats]:
        """Each link's usual value, and the range of two scatters around it."""
        usual = self.usual[:, hour]
        return usual, usual - 2 * self.scatter, usual + 2 * self.scatter


def is_link(entity: Entity) -> bool:
    """Whether it measures a radio link: a signal strength or a link quality."""
    return source_of(entity) is NUMBER and (
        entity.device_class == "signal_strength"
        or (entity.unit or "").lower() in ("lqi", "dbm")
        or _LINK_NAME.search(entity.entity_id) is not None
    )


def source_of_area(area: str) -> str:
    """The name of an area's radio baseline."""
    return f"radio:area:{area}"


def links_by_area(scene: Scene) -> dict[str, list[Entity]]:
    """The followed radio links of each area that has any."""
    links = defaultdict(list)
    for entity in scene.history.entities.values():
        if entity.area and is_link(entity):
            links[entity.area].append(entity)
    return links


def by_device(scene: Scene, keys: tuple[int, ...]) -> list[list[int]]:
    """The row numbers of each device's links, since its RSSI and its LQI count only once."""
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[scene.entity(key).device or key].append(row)
    return list(rows.values())


def shifts_from(slot_range: SlotRange, usual: Floats, values: Floats) -> Floats:
    """Each link's median distance from its usual value, over the trailing `SHIFT_HOURS`."""
    off = values - usual[:, slot_range.hours]
    return np.array([trailing_median(row, SHIFT_HOURS, slot_range.ends) for row in off])


def shared_shift(scene: Scene, keys: tuple[int, ...], shifts: Floats) -> Floats:
    """The shift that over half of the devices reach, in either direction.

    Direction is ignored because moved furniture helps some links and hurts others.
    """
    largest = [np.fmax.reduce(np.abs(shifts[rows])) for rows in by_device(scene, keys)]
    return majority(np.column_stack(largest))
