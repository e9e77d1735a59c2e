"""Which deviations are worth an alert: a failing fridge or machine, and seldom anything else.

The limits are judgements, and hold for one such thing at the default sensitivity. Each lies well
beyond what ordinary life does, and leaves time to act.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...extract.units import conversion
from ...model.arrays import Bools, Floats
from ...model.situations import Situation
from ...scoring import strictness
from ...scoring.slot_ranges import SlotRange
from ...scoring.topics import place_of
from ...stats.quantiles import majority, median, quantiles
from ...stats.windows import enough, trailing, trailing_mean
from .classification import Behaviour
from .measures import (
    DAILY_MEAN,
    DAY_HOURS,
    LOOKBACK_HOURS,
    LOW_LEVEL,
    REST_LENGTH,
    RUN_LENGTH,
    Measure,
)
from .roles import Role
from .scored import ScoredSensor

# Hours at least, and a multiple of its longest usual one. Food keeps for about four hours.
COMPRESSOR_STOPS = (2.5, 2.0)
# More than a day, since what heats water may run only once in one.
MACHINE_STOPS = (26.0, 2.5)
# A load of shopping keeps a compressor running for a few hours.
NEVER_RESTS = (6.0, 4.0)
# A machine whose runs can be longer than this may also have reason to run all day.
BRIEF_RUN_HOURS = 0.5
# Shopping and defrosting warm a freezer as much, but not for the six hours of a level.
WARMING_KELVIN = 4.0
# For longer than a night with the window open, or an afternoon of sun.
ROOM_KELVIN, ROOM_HOURS = 3.5, 12
# More than a night's setback.
COLD_HOME_KELVIN = 5.0
# Even its low hours, which guests, laundry and a car leave alone, against its busiest usual day.
METER_FACTOR = 2.5

_SITUATIONS = {
    Role.COMPRESSOR: Situation.COOLING_FAILS,
    Role.COLD_STORE: Situation.COOLING_FAILS,
    Role.MACHINE: Situation.MACHINE_FAULT,
    Role.ROOM: Situation.UNUSUAL_READING,
    Role.STEADY_METER: Situation.UNUSUAL_READING,
}


@dataclass(frozen=True, slots=True, eq=False)
class Trouble:
    """One way in which a sensor can be worth an alert."""

    situation: Situation
    holds: Bools
    """At each measured slot."""
    measure: Measure | None = None
    """What tells of it. With one, it opens an episode even where the score would not."""
    cause: str = ""


class Troubles:
    """Finds the troubles of a home's sensors in one check."""

    def __init__(self, slot_range: SlotRange, sensors: Iterable[ScoredSensor]) -> None:
        self._range, self._sensors = slot_range, list(sensors)
        self._by_role = defaultdict(list)
        for sensor in self._sensors:
            self._by_role[sensor.role].append(sensor)

    def of(self, sensor: ScoredSensor) -> list[Trouble]:
        """A sensor's troubles."""
        if (role := sensor.role) is None or not (sensor.scores > 0).any():
            return []
        situation = _SITUATIONS[role]
        strict = self._strictness(situation)
        if role is Role.COLD_STORE:
            return self._warming(sensor, strict)
        if role is Role.ROOM:
            return self._far_from_other_rooms(sensor, strict)
        if role is Role.STEADY_METER:
            return self._counts_far_more(sensor, strict)
        limits = {REST_LENGTH: COMPRESSOR_STOPS if role is Role.COMPRESSOR else MACHINE_STOPS}
        bands = sensor.signature.bands
        if role is Role.COMPRESSOR or bands[RUN_LENGTH.name].high <= BRIEF_RUN_HOURS:
            limits[RUN_LENGTH] = NEVER_RESTS
        troubles = []
        for measure, (hours, times) in limits.items():
            limit = min(strict * max(hours, times * bands[measure.name].high), LOOKBACK_HOURS)
            holds = measure.take(sensor.view) >= limit
            troubles.append(Trouble(situation, holds, measure, f"machine:{sensor.entity.key}"))
        return troubles

    def of_home(self, kin: list[ScoredSensor]) -> list[Trouble]:
        """Most rooms are far too cold although someone is home, as when the boiler has failed."""
        rooms = [row for row in kin if row.role is Role.ROOM]
        if len(rooms) < 2 or not any((row.scores >= 1).any() for row in rooms):
            return []
        colder = majority(np.column_stack([-_kelvin_off(row) for row in rooms]))
        history, start = self._range.scene.history, self._range.start
        colder[self._range.share(history.presence(start)[0]) == 0] = 0
        situation = Situation.UNUSUAL_READING
        holds = self._lasting(colder, ROOM_HOURS) >= COLD_HOME_KELVIN * self._strictness(situation)
        return [Trouble(situation, holds, cause="cold rooms")]

    def _strictness(self, situation: Situation) -> float:
        things = sum(len(self._by_role[r]) for r, its in _SITUATIONS.items() if its is situation)
        return strictness(self._range.scene.settings, situation, things)

    def _lasting(self, values: Floats, hours: int) -> Floats:
        """The level that nine slots in ten reached, in the hours up to each measured slot."""
        return quantiles(trailing(values, hours, self._range.ends), (0.1,), enough(hours))[0]

    def _warming(self, sensor: ScoredSensor, strict: float) -> list[Trouble]:
        bands, rise = sensor.signature.bands, strict * WARMING_KELVIN / _kelvin_per_unit(sensor)
        if (lows := bands.get(LOW_LEVEL.name)) is None:
            return []
        limit = max(bands[DAILY_MEAN.name].usual + rise, lows.high + rise / 2)
        warm = LOW_LEVEL.take(sensor.view) >= limit
        # A compressor beside it that has already failed is taken to be its own.
        shared = [
            Trouble(Situation.COOLING_FAILS, warm & failed.holds, LOW_LEVEL, failed.cause)
            for plug in self._by_role[Role.COMPRESSOR]
            if place_of(plug.entity) == place_of(sensor.entity)
            for failed in self.of(plug)
        ]
        return [*shared, Trouble(Situation.COOLING_FAILS, warm, LOW_LEVEL)]

    def _far_from_other_rooms(self, sensor: ScoredSensor, strict: float) -> list[Trouble]:
        """It has left its usual day, and the others have not. An empty home is heated otherwise."""
        here = place_of(sensor.entity)
        others = [_kelvin_off(r) for r in self._by_role[Role.ROOM] if place_of(r.entity) != here]
        if not others or not (sensor.scores >= 1).any():
            return []
        own, shared = _kelvin_off(sensor), median(np.column_stack(others))
        troubles = []
        # The rooms that the weather gets to first are one cause.
        for sign, cause in ((1, "warm rooms"), (-1, "cold rooms")):
            apart = self._lasting(np.minimum(sign * own, sign * (own - shared)), ROOM_HOURS)
            holds = (apart >= strict * ROOM_KELVIN) & (sensor.allowance == 1)
            troubles.append(Trouble(Situation.UNUSUAL_READING, holds, cause=cause))
        return troubles

    def _counts_far_more(self, sensor: ScoredSensor, strict: float) -> list[Trouble]:
        daily = sensor.signature.bands[DAILY_MEAN.name]
        lows = self._lasting(sensor.slots.mean, DAY_HOURS)
        holds = lows >= strict * METER_FACTOR * daily.high
        if holds.any() and (to_watts := conversion(sensor.entity.unit, "Wh")):
            # If appliances draw half of it, it is their trouble, or the weather's doing.
            plugs = [
                trailing_mean(row.off_shape, DAY_HOURS, self._range.ends) * factor[0]
                for row in self._sensors
                if row.signature.classification.behaviour is not Behaviour.CONTINUOUS
                if (factor := conversion(row.entity.unit, "W"))
            ]
            holds &= np.nansum(plugs, axis=0) < (lows - daily.usual) * to_watts[0] / 2
        cause = f"meters:{sensor.entity.device_class}"
        return [Trouble(Situation.UNUSUAL_READING, holds, cause=cause)]


def _kelvin_per_unit(sensor: ScoredSensor) -> float:
    return (conversion(sensor.entity.unit, "°C") or (1.0, 0.0))[0]


def _kelvin_off(sensor: ScoredSensor) -> Floats:
    return sensor.off_shape * _kelvin_per_unit(sensor)
