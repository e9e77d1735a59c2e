"""Readings that no home produces: a probe's error value, or a register with every bit set."""

import math

from ..model.entities import Entity
from .units import conversion

# By device class: a unit, and the least and the most that can be read in it. Laboratory freezers
# stop at -86 °C, and a probe that has come loose says -127. Humidity sensors overshoot a little.
_POSSIBLE = {
    "temperature": ("°C", -100.0, 1500.0),
    "humidity": ("%", 0.0, 110.0),
    "carbon_dioxide": ("ppm", 1.0, 50_000.0),
}
# The limits of 16 and 32 bits, with up to three decimals. A light sensor in the sun does reach its
# limit, and a distance sensor says so that nothing is in range, so not every class is listed.
_REGISTER_LIMITS = frozenset(
    limit / 10**decimals
    for limit in (2**15 - 1, 2**15, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 1)
    for decimals in range(4)
)
_REGISTER_CLASSES = frozenset(
    {*_POSSIBLE, "power", "apparent_power", "current", "voltage", "energy", "gas", "water"}
)
# What a DS18B20, the commonest wired probe, says before it has measured anything.
_POWER_ON_CELSIUS = 85.0
# More than a home's supply gives. A farm's solar panels get there, but not in one leap.
_MOST_WATTS = 50_000.0
# A value that can be an error is believed if the reading before it was within this share of it.
_NEAR_SHARE = 0.1


class ImpossibleReadings:
    """Follows one sensor's readings, and blanks those that cannot be true."""

    def __init__(self) -> None:
        self._last = math.nan

    def blanked(self, entity: Entity, values: list[float]) -> list[float]:
        """The next readings, which are in the entity's unit, with NaN for each impossible one."""
        if entity.device_class not in _REGISTER_CLASSES:
            return values
        unit, least, most = _POSSIBLE.get(entity.device_class, ("", -math.inf, math.inf))
        if not (to_unit := conversion(entity.unit, unit)):
            least, most = -math.inf, math.inf
        factor, offset = to_unit or (0.0, 0.0)
        to_watts = (conversion(entity.unit, "W") or (0.0, 0.0))[0]
        power_on = _POWER_ON_CELSIUS if unit == "°C" else math.nan
        kept = []
        for value in values:
            size, converted, last = abs(value), value * factor + offset, self._last
            if size in _REGISTER_LIMITS or abs(converted - power_on) < 1e-3:
                possible = abs(value - last) <= _NEAR_SHARE * size
            else:
                possible = not (size * to_watts > _MOST_WATTS and abs(last) < _NEAR_SHARE * size)
            if possible and least <= converted <= most:
                self._last = value
                kept.append(value)
            else:
                kept.append(math.nan)
        return kept
