"""What reading a day needs to know of the home: which sensors are where, and how they behave."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ...model.clock import HOUR
from ...model.days import RoomRole
from ...model.settings import Settings
from ...scene import Scene

# The hours in which nearly everyone is in bed, in seconds after midnight.
DEEP_NIGHT = (0.5 * HOUR, 5 * HOUR)


class RoleReason(StrEnum):
    """Why a room is taken to have its role. The names are public, and stored."""

    CHOSEN = "chosen"
    BED_SENSOR = "bed_sensor"
    NIGHTS = "nights"
    ICON = "icon"
    NAME = "name"


@dataclass(frozen=True, slots=True)
class Room:
    """An area's role, and why it is taken to have it."""

    area: str
    role: RoomRole
    reason: RoleReason


@dataclass(frozen=True, slots=True)
class Parts:
    """The part that each sensor plays. When this changes, days are read anew."""

    bedroom: tuple[int, ...] = ()
    bathroom: tuple[int, ...] = ()
    beds: tuple[int, ...] = ()
    """They are on while someone is in bed, or in the bedroom."""
    steady_beds: tuple[int, ...] = ()
    """Those of them that do not lose a sleeper, so that an empty bed means something too."""
    way_to_bed: tuple[int, ...] = ()
    """Outside the bedroom, and often the last to fire before a night's rest."""
    knows_nights: bool = False
    """The sensors have shown enough nights at home for their silence to mean something."""
    sees_bedtime: bool = False
    """The bedroom's sensors can be counted on to see someone go to bed."""
    sees_indoors: bool = False
    """Enough of life indoors is seen for a stillness between two uses of a door to mean much."""
    outer_doors: tuple[int, ...] = ()
    busy_doors: tuple[int, ...] = ()
    """Outer doors that fire far too often for each use to be someone coming or going."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What was last learned of the home."""

    SHELF: ClassVar[str] = "day_plan"

    learned_at: float = 0.0
    choices: str = ""
    """The user's corrections that it was learned with; see `choices_of`."""
    entities: tuple[int, ...] = ()
    rates: tuple[float, ...] = ()
    """For each of `entities`, in how many slots it fires on a day that it can see."""
    rooms: tuple[Room, ...] = ()
    parts: Parts = Parts()
    long_stillness: float = 4 * HOUR
    """The seconds for which someone who is up and at home is hardly ever still."""


def choices_of(settings: Settings) -> str:
    """The options that days depend on, as a text to compare."""
    chosen = settings.bedrooms, settings.bathrooms, settings.bed_sensors
    return repr((*map(sorted, chosen), settings.residents))


def plan_of(scene: Scene) -> Plan:
    """The stored plan, or an empty one."""
    return scene.shelf(Plan).get("home") or Plan()


def rooms(scene: Scene) -> list[Room]:
    """The areas that have a role, the bedrooms first."""
    return list(plan_of(scene).rooms)


def bed_sensors(scene: Scene) -> list[int]:
    """The keys of the sensors that are taken to be on while someone is in bed."""
    return list(plan_of(scene).parts.beds)
