"""What is stored of a place's normal."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ...model.arrays import Floats
from ...scene import Scene
from .activity import Coverage

# Rates are stored at half precision, which is ample and keeps the daily write small.
Rates = NDArray[np.float16]

# Each weekday once. Thresholds stay wider for some days more.
DAYS_NEEDED = 7
# Nobody sleeps this long. Such a silence is reported whatever was learned, and is never learned.
SILENCE_LIMIT_HOURS = 24


class Aspect(StrEnum):
    """The ways in which a place can deviate."""

    QUIET = "quiet"
    ACTIVE = "active"
    ACTIVE_WHILE_AWAY = "active_while_away"


@dataclass(frozen=True, slots=True)
class Usual:
    """How often a place is active in one kind of time, such as that with someone home."""

    rates: Rates
    """By series, weekday and half hour. The first series is use; any others are the `LEVELS`."""
    weekday_days: Rates
    """By weekday and half hour: how many days of that weekday were seen."""
    days: int


@dataclass(frozen=True, slots=True)
class Threshold:
    """What one aspect's surprise is measured against."""

    ordinary: float
    """So much comes about on most days, and is no surprise."""
    yardstick: float
    accepted: Floats
    """By half hour: the surprise that was declared normal. Empty if none was."""


@dataclass(frozen=True, slots=True)
class SilenceLimits:
    """How long the home may be still or left empty, in waking hours at the default sensitivity."""

    pace: Rates
    """By weekday and half hour: the waking hours that pass in an hour."""
    hours: NDArray[np.float16]
    """By weekday and half hour: the limit of a silence."""
    accepted: Floats
    """By half hour: the silence that was declared normal. Empty if none was."""
    brief: tuple[int, ...]
    """The keys of the sensors in rooms where nobody rests."""
    seats: tuple[tuple[int, float], ...]
    """Each presence sensor's key, with the limit while it is on."""
    outing_hours: float
    in_bed_hours: float
    """For a time in which only the bedside sensors fire."""
    often_left: bool = False
    """Hours of stillness by day are common, as when people go to work and no door shows it."""


@dataclass(frozen=True, slots=True)
class Baseline:
    """What is normal for one area or, with no area, for the whole home."""

    SHELF: ClassVar[str] = "occupancy_baseline"

    area: str | None
    entities: tuple[int, ...]
    coverage: Coverage = field(metadata={"alias": "sight"})
    learned_from: float
    learned_at: float
    normal_days: tuple[int, ...]
    """The days of which nothing was withheld."""
    home: Usual
    away: Usual
    overall: Usual
    thresholds: dict[Aspect, Threshold] = field(metadata={"alias": "gauges"})
    """Only the aspects that enough is known of."""
    too_sparse: bool
    """Its sensors fire so seldom that silence says nothing."""
    excused: bool
    """The silence that was going on at `learned_at` had been declared normal."""
    silence: SilenceLimits | None = None
    """The whole home's, in place of a threshold for quiet, once enough is known."""
    still_since: float | None = None
    """When the whole home's silence at `learned_at` began, if that is known."""

    @property
    def ready(self) -> bool:
        return self.home.days >= DAYS_NEEDED


def place_name(area: str | None) -> str:
    """The id under which an area's baseline, or the home's, is stored."""
    return "home" if area is None else f"area:{area}"


def source_name(area: str | None, aspect: Aspect) -> str:
    """The name under which one aspect of a place is scored."""
    return f"occupancy:{aspect}:{place_name(area)}"


def baseline_of(scene: Scene, area: str | None) -> Baseline | None:
    """The baseline of an area or of the home, if one has been learned."""
    return scene.shelf(Baseline).get(place_name(area))
