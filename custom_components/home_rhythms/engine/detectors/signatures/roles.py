"""What a sensor is for, as far as its behaviour tells: a fridge, another machine, a room."""

from enum import Enum, auto

import numpy as np

from ...extract.units import conversion
from ...model.entities import Entity, Site
from ...scene import Scene
from .measures import DAILY_MEAN, DUTY_CYCLE, REST_LENGTH, RUN_LENGTH
from .signature import Signature

# All of these are judgements, from what such things are like.
# What rests at more than this is a circuit or a whole house, whatever cycles within it.
STANDBY_WATTS = 30
# A household's compressor: what it draws, the share of the day that it runs, and its longest rest.
COMPRESSOR_WATTS = (20, 400)
COMPRESSOR_DUTY_PERCENT = (8, 90)
COMPRESSOR_REST_HOURS = 4
# A pump runs for less of the day than this. What runs for more, and on some days over twice as much
# as on others, follows the weather, and may well stop with it.
PUMP_DUTY_PERCENT = 8
STEADY_RATIO = 2
# A fridge or freezer is no warmer than this, and its daily means lie within this many kelvin, which
# weeks of winter weather never do.
WARMEST_FRIDGE_CELSIUS = 8.0
FRIDGE_KELVIN = 3.0
# A room that is lived in: its mean, and the range of its usual day. Outdoors, and at a radiator,
# the range is wider.
ROOM_CELSIUS = (14, 30)
ROOM_KELVIN = 7.0


class Role(Enum):
    """The sorts of sensor whose deviations can be worth an alert."""

    COMPRESSOR = auto()
    """The plug of a fridge or a freezer."""
    COLD_STORE = auto()
    """The thermometer in one."""
    MACHINE = auto()
    """The plug of anything else that runs by itself, whatever the weather."""
    ROOM = auto()
    """The thermometer of a room that is lived in."""
    STEADY_METER = auto()
    """A meter of energy or water that counts much the same every day."""


def role_of(scene: Scene, entity: Entity, signature: Signature) -> Role | None:
    """The sensor's role, if it has one."""
    site = scene.history.site(entity.key)
    if site in (Site.SETTING, Site.PHONE):
        return None
    if entity.device_class == "power":
        return _of_plug(entity, signature)
    if (daily := signature.bands.get(DAILY_MEAN.name)) is None:
        return None
    if entity.device_class in ("energy", "water"):
        return Role.STEADY_METER if 0 < daily.high <= STEADY_RATIO * daily.low else None
    to_celsius = conversion(entity.unit, "°C")
    if entity.device_class != "temperature" or site is not Site.INDOORS or not to_celsius:
        return None
    (factor, offset), shape = to_celsius, signature.shape
    celsius = daily.usual * factor + offset
    if celsius <= WARMEST_FRIDGE_CELSIUS and (daily.high - daily.low) * factor <= FRIDGE_KELVIN:
        return Role.COLD_STORE
    kelvin = (np.fmax.reduce(shape.high) - np.fmin.reduce(shape.low)) * factor
    is_room = ROOM_CELSIUS[0] <= celsius <= ROOM_CELSIUS[1] and kelvin <= ROOM_KELVIN
    return Role.ROOM if is_room else None


def _of_plug(entity: Entity, signature: Signature) -> Role | None:
    classification, bands = signature.classification, signature.bands
    measured = all(row.name in bands for row in (DUTY_CYCLE, REST_LENGTH, RUN_LENGTH))
    if not measured:
        return None
    duty, to_watts = bands[DUTY_CYCLE.name], conversion(entity.unit or "W", "W") or (np.nan, 0.0)
    if not classification.day_and_night or abs(classification.rest) * to_watts[0] > STANDBY_WATTS:
        return None
    if (
        COMPRESSOR_WATTS[0] <= classification.run * to_watts[0] <= COMPRESSOR_WATTS[1]
        and COMPRESSOR_DUTY_PERCENT[0] <= duty.usual <= COMPRESSOR_DUTY_PERCENT[1]
        and bands[REST_LENGTH.name].high <= COMPRESSOR_REST_HOURS
    ):
        return Role.COMPRESSOR
    is_steady = duty.usual < PUMP_DUTY_PERCENT or duty.high <= STEADY_RATIO * duty.low
    return Role.MACHINE if is_steady else None
