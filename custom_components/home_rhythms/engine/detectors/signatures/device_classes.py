"""Which baseline an entity belongs to, and how large a change of it is worth telling."""

from ...extract.taxonomy import NUMBER, POWER, source_of
from ...extract.units import conversion
from ...model.entities import Entity
from ..radio import is_link

# Half of the least change that a household would care about, in the unit beside it. A class that
# is listed here measures a level, so it is never taken for a meter.
_SMALL_CHANGES: dict[str | None, tuple[float, str | None]] = {
    "temperature": (0.6, "°C"),
    "humidity": (3.0, "%"),
    "moisture": (3.0, "%"),
    "illuminance": (20.0, "lx"),
    "carbon_dioxide": (100.0, "ppm"),
    "carbon_monoxide": (3.0, "ppm"),
    "atmospheric_pressure": (5.0, "hPa"),
    "sound_pressure": (2.0, None),
    "power": (2.0, "W"),
    "apparent_power": (3.0, "VA"),
    "current": (0.02, "A"),
    "distance": (0.15, "m"),
    **dict.fromkeys(("pm1", "pm25", "pm4", "pm10"), (5.0, None)),
}
# What the weather, the season or the grid moves in every room at once.
AMBIENT_CLASSES = frozenset({
    "temperature", "humidity", "absolute_humidity", "illuminance", "carbon_dioxide", "pressure",
    "atmospheric_pressure", "pm1", "pm25", "pm4", "pm10", "voltage", "frequency",
})  # fmt: skip
# What takes hours to change much, so that a leap there and back is the sensor's error.
SLOW_CLASSES = frozenset({"temperature", "humidity", "atmospheric_pressure", "moisture"})
METER_CLASSES = frozenset({"energy", "reactive_energy", "gas", "water", "volume"})
# An angle has no level, and the others are no numbers.
_UNMEASURED_CLASSES = frozenset({"wind_direction", "timestamp", "date", "enum"})


def has_signature(entity: Entity) -> bool:
    """Whether it is a numeric sensor with a level to learn, other than a radio link."""
    return (
        source_of(entity) in (NUMBER, POWER)
        and entity.device_class not in _UNMEASURED_CLASSES
        and not is_link(entity)
    )


def is_meter(entity: Entity) -> bool:
    """Whether its class says that it counts up what is used."""
    return entity.device_class in METER_CLASSES


def small_change(entity: Entity) -> float | None:
    """A change too small to matter, in the entity's own unit, if its class and unit tell."""
    if (known := _SMALL_CHANGES.get(entity.device_class)) is None:
        return None
    size, unit = known
    factor = conversion(unit or entity.unit, entity.unit or unit)
    return None if factor is None else size * factor[0]
