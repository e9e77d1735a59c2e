"""Conversions between the units that one sensor may switch between."""

# A value in each unit, times the factor, plus the offset, is in its quantity's base unit.
_UNITS: dict[str, tuple[str, float, float]] = {
    "°C": ("temperature", 1, 0),
    "°F": ("temperature", 5 / 9, -160 / 9),
    "K": ("temperature", 1, -273.15),
    "mW": ("power", 1e-3, 0),
    "W": ("power", 1, 0),
    "kW": ("power", 1e3, 0),
    "MW": ("power", 1e6, 0),
    "GW": ("power", 1e9, 0),
    "TW": ("power", 1e12, 0),
    "BTU/h": ("power", 0.29307107, 0),
    "mm": ("length", 1e-3, 0),
    "cm": ("length", 1e-2, 0),
    "m": ("length", 1, 0),
    "in": ("length", 0.0254, 0),
    "ft": ("length", 0.3048, 0),
    "mL": ("volume", 1e-3, 0),
    "L": ("volume", 1, 0),
    "m³": ("volume", 1e3, 0),
    "gal": ("volume", 3.785411784, 0),
    "ft³": ("volume", 28.316846592, 0),
    "CCF": ("volume", 2831.6846592, 0),
    "MCF": ("volume", 28316.846592, 0),
    "mWh": ("energy", 1e-3, 0),
    "Wh": ("energy", 1, 0),
    "kWh": ("energy", 1e3, 0),
    "MWh": ("energy", 1e6, 0),
    "GWh": ("energy", 1e9, 0),
    "J": ("energy", 1 / 3600, 0),
    "kJ": ("energy", 1e3 / 3600, 0),
    "MJ": ("energy", 1e6 / 3600, 0),
    "GJ": ("energy", 1e9 / 3600, 0),
    "kcal": ("energy", 4184 / 3600, 0),
    "Mcal": ("energy", 4184e3 / 3600, 0),
    "Gcal": ("energy", 4184e6 / 3600, 0),
}


def conversion(unit: str | None, target: str | None) -> tuple[float, float] | None:
    """The factor and offset that turn `unit` into `target`, or None if nothing does."""
    if unit == target:
        return 1.0, 0.0
    old, new = _UNITS.get(unit or ""), _UNITS.get(target or "")
    if old is None or new is None or old[0] != new[0]:
        return None
    return old[1] / new[1], (old[2] - new[2]) / new[1]


def to_watts(unit: str | None) -> float:
    """The watts in one of a power sensor's unit. With no known unit it is taken to read watts."""
    return (conversion(unit, "W") or (1.0, 0.0))[0]
