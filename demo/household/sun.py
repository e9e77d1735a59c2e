"""When the sun rises and sets over the household."""

import math

from home_rhythms_engine.model.clock import DAY, MINUTE

SUN = "sun.sun"
LATITUDE, LONGITUDE = 52.52, 13.4

_YEAR_DAYS = 365.2422
# The sun's upper edge shows, lifted by the air, when its centre is this far below the horizon.
_HORIZON = math.radians(-0.833)


def sunrise_and_sunset(day: int) -> tuple[float, float]:
    """Both moments of a day, within two minutes, by NOAA's series for the solar position."""
    year = 2 * math.pi * day / _YEAR_DAYS
    cos, sin = math.cos, math.sin
    tilt = 0.006918 - 0.399912 * cos(year) + 0.070257 * sin(year) - 0.006758 * cos(2 * year)
    tilt += 0.000907 * sin(2 * year) - 0.002697 * cos(3 * year) + 0.00148 * sin(3 * year)
    early = 0.000075 + 0.001868 * cos(year) - 0.032077 * sin(year) - 0.014615 * cos(2 * year)
    early -= 0.040849 * sin(2 * year)
    noon = day * DAY + (720 - 4 * LONGITUDE - 229.18 * early) * MINUTE
    north = math.radians(LATITUDE)
    half = math.acos((sin(_HORIZON) - sin(north) * sin(tilt)) / (cos(north) * cos(tilt)))
    return noon - half / math.tau * DAY, noon + half / math.tau * DAY
