"""The home that the written questions are about. It is Wednesday 18 March 2026, at 19:30."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from math import cos, pi
from random import Random
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import HOUR, Clock, day_number
from home_rhythms_engine.model.entities import Entity, Rows

ZONE = "Europe/Berlin"
CLOCK = Clock(ZoneInfo(ZONE))
FIRST_DAY, DAYS = day_number(date(2026, 1, 5)), 73
NOW = CLOCK.at(FIRST_DAY + DAYS - 1, 19.5 * HOUR)
HOLIDAY = range(40, 48)

_B, _S = "binary_sensor.", "sensor."
_ON_OFF, _POWER, _WASHING = ("on", "off"), ("1200", "0"), ("running", "finished")
_LOUNGE = "Living room"
# The id, name, area and device class; its two states; uses a day, and their hours.
_THINGS = (
    (_B + "back_door", "Back door", "Kitchen", "door", _ON_OFF, 2, 0.05),
    (_B + "garage_door", "Garage door", "Garage", "garage_door", _ON_OFF, 1, 0.5),
    (_B + "fridge_door", "Fridge door", "Kitchen", "door", _ON_OFF, 5, 0.01),
    (_B + "pill_box", "Pill box", "Kitchen", "opening", _ON_OFF, 2, 0.01),
    (_B + "mailbox", "Mailbox", None, "opening", _ON_OFF, 1, 0.01),
    (_B + "bedroom_window", "Bedroom window", "Bedroom", "window", _ON_OFF, 1, 2),
    (_B + "study_window", "Study window", "Study", "window", _ON_OFF, 2, 1),
    ("cover.study_blinds", "Study blinds", "Study", None, ("open", "closed"), 1, 3),
    ("lock.front_door", "Front door lock", "Hall", None, ("unlocked", "locked"), 3, 1),
    (_B + "hall_motion", "Hall motion", "Hall", "motion", _ON_OFF, 20, 0.02),
    (_B + "kitchen_motion", "Kitchen motion", "Kitchen", "motion", _ON_OFF, 25, 0.02),
    (_B + "bathroom_motion", "Bathroom motion", "Bathroom", "motion", _ON_OFF, 8, 0.02),
    (_B + "study_presence", "Study presence", "Study", "occupancy", _ON_OFF, 3, 1),
    (_B + "living_room_presence", "Living room presence", _LOUNGE, "occupancy", _ON_OFF, 5, 0.6),
    ("light.kitchen", "Kitchen light", "Kitchen", None, _ON_OFF, 3, 1),
    ("light.hall", "Hall light", "Hall", None, _ON_OFF, 4, 0.3),
    ("light.porch", "Porch light", None, None, _ON_OFF, 1, 2),
    ("light.floor_lamp", "Floor lamp", "Living room", None, _ON_OFF, 2, 2),
    ("fan.bathroom", "Bathroom fan", "Bathroom", None, _ON_OFF, 2, 0.3),
    ("switch.sprinkler", "Sprinkler", "Garden", None, _ON_OFF, 1, 0.3),
    ("media_player.tv", "TV", "Living room", "tv", ("playing", "off"), 2, 1.5),
    ("alarm_control_panel.alarm", "Alarm", None, None, ("armed_home", "disarmed"), 1, 2),
    ("vacuum.robbie", "Robbie", None, None, ("cleaning", "docked"), 1, 0.8),
    (_B + "internet", "Internet", None, "connectivity", ("off", "on"), 0.2, 0.3),
    (_S + "washer_status", "Washing machine status", None, "enum", _WASHING, 0.6, 1.5),
    (_S + "charger_status", "Car charger status", "Garage", "enum", ("charging", "ready"), 0.6, 3),
    (_S + "dishwasher_power", "Dishwasher power", "Kitchen", "power", _POWER, 1, 1.5),
    (_S + "kettle_power", "Kettle power", "Kitchen", "power", _POWER, 4, 0.05),
    (_S + "dryer_power", "Tumble dryer power", None, "power", _POWER, 0.6, 1),
    (_S + "heat_pump_power", "Heat pump power", None, "power", _POWER, 3, 1.2),
    (_S + "heater_power", "Study heater power", "Study", "power", _POWER, 1, 2),
    (_S + "well_pump_power", "Well pump power", None, "power", _POWER, 3, 0.1),
)  # fmt: skip
# The id, name, area, device class and unit; its mean, or a meter's use in an hour.
_READINGS = (
    (_S + "solar_power", "Solar power", None, "power", "W", 900),
    (_S + "house_power", "House power", None, "power", "W", 600),
    (_S + "house_energy", "House energy", None, "energy", "kWh", 0.5),
    (_S + "water_meter", "Water meter", None, "water", "L", 12),
    (_S + "gas_meter", "Gas meter", None, "gas", "m³", 0.2),
    (_S + "outdoor_temperature", "Outdoor temperature", "Garden", "temperature", "°C", 6),
    (_S + "bedroom_temperature", "Bedroom temperature", "Bedroom", "temperature", "°C", 18),
    (_S + "living_room_temperature", "Living room temperature", _LOUNGE, "temperature", "°C", 21),
    (_S + "freezer_temperature", "Freezer temperature", None, "temperature", "°C", -18),
    (_S + "bathroom_humidity", "Bathroom humidity", "Bathroom", "humidity", "%", 60),
    (_S + "study_co2", "Study CO2", "Study", "carbon_dioxide", "ppm", 700),
)  # fmt: skip
_OTHERS = (
    ("person.ana", "Ana", None, None),
    ("person.ben", "Ben", None, None),
    (_B + "front_door", "Front door", "Hall", "door"),
    (_B + "bedroom_motion", "Bedroom motion", "Bedroom", "motion"),
    (_B + "bed", "Bed", "Bedroom", "occupancy"),
    ("climate.thermostat", "Thermostat", None, None),
    ("event.doorbell", "Doorbell", None, "doorbell"),
)
_OPTIONS = {
    _S + "washer_status": ("running", "finished", "idle"),
    _S + "charger_status": ("charging", "ready", "unplugged"),
}


class _Life:
    """Two people who work on weekdays, sleep at home, and go on holiday once."""

    def __init__(self) -> None:
        self.random = Random(1)
        self.rows: dict[str, list[tuple[float, str, str | None]]] = defaultdict(list)

    def set(
        self, entity_id: str, day: int, hour: float, state: str, action: str | None = None
    ) -> None:
        self.rows[entity_id].append((CLOCK.at(FIRST_DAY + day, round(hour * HOUR)), state, action))

    def hold(
        self, entity_id: str, day: int, hour: float, hours: float, states: Iterable[str] = _ON_OFF
    ) -> None:
        for at, state in zip((hour, hour + hours), states, strict=True):
            self.set(entity_id, day, at, state)

    def live(self, day: int) -> None:
        between, weekend = self.random.uniform, day % 7 >= 5
        up, bed = between(6.3, 7) + 1.5 * weekend, between(22.3, 23.5)
        out = between(10.5, 12) if weekend else between(8.3, 9)
        back = out + (between(1, 3) if weekend else between(7.5, 8.5))
        leaves, returns = day == HOLIDAY[0], day == HOLIDAY[-1]
        at_home = [(up, out)] * (not returns) + [(back, bed)] * (not leaves)
        for person, later in (("person.ana", 0.0), ("person.ben", between(0.1, 0.3))):
            for hour, state in [(out - later, "not_home")] * (not returns) + [
                (back + later, "home")
            ] * (not leaves):
                self.set(person, day, hour, state)
                self.hold(_B + "front_door", day, hour - 0.01, 0.005)
        if not returns:
            self.hold(_B + "bedroom_motion", day, up, 0.02)
            self.set(_B + "bed", day, up, "off")
        if not leaves:
            self.hold(_B + "bedroom_motion", day, bed, 0.02)
            self.set(_B + "bed", day, bed + 0.05, "on")
        if not returns and self.random.random() < 0.5:
            self.hold(_B + "bathroom_motion", day, trip := between(2, 4), 0.02)
            self.hold(_B + "bedroom_motion", day, trip + 0.08, 0.02)
        self.set("event.doorbell", day, between(*at_home[0]), f"ring {day}")
        for start, end in at_home:
            self.set("climate.thermostat", day, start, "heat", "heating")
            self.set("climate.thermostat", day, (start + end) / 2, "heat", "idle")
            for entity_id, *_, states, uses, hours in _THINGS:
                count = int(uses / 2 + self.random.random())
                for slot in range(count):
                    room = (end - start - 0.1) / count
                    length = min(hours * between(0.5, 1.5), 0.8 * room)
                    self.hold(
                        entity_id,
                        day,
                        start + 0.05 + slot * room + between(0, room - length),
                        length,
                        states,
                    )

    def measure(self, entity_id: str, mean: float, is_meter: bool) -> None:
        total = 100.0
        for day in range(DAYS):
            level = self.random.uniform(0.8, 1.2)
            for hour in range(24):
                value = mean * (level - 0.1 * cos(pi * hour / 12) + self.random.uniform(0, 0.02))
                total += value
                self.set(entity_id, day, hour, f"{total if is_meter else value:.2f}")


def household(*, alone: bool = False) -> Recording:
    """The home and its ten weeks. With `alone`, Ben does not live there."""
    life, entities = _Life(), {}
    for entity_id, name, area, device_class, *_ in (*_THINGS, *_READINGS, *_OTHERS):
        unit = "W" if device_class == "power" else None
        options = _OPTIONS.get(entity_id, ())
        entities[entity_id] = Entity(
            entity_id, name, device_class, unit, area, area, options=options
        )
    for entity_id, *_, (_, rest), _, _ in _THINGS:
        life.set(entity_id, 0, 0, rest)
    for entity_id, *_ in _OTHERS:
        first = {"person": "home", "climate": "heat", "event": "unknown"}.get(
            entity_id.split(".")[0], "off"
        )
        life.set(entity_id, 0, 0, first, "idle" if first == "heat" else None)
    for day in range(DAYS):
        if day not in HOLIDAY[1:-1]:
            life.live(day)
    for entity_id, _, _, device_class, unit, mean in _READINGS:
        entities[entity_id] = replace(entities[entity_id], unit=unit)
        life.measure(entity_id, mean, device_class in ("energy", "water", "gas"))
    rows = {}
    for entity_id, changes in life.rows.items():
        times, states, actions = zip(*sorted(changes, key=lambda row: row[0]), strict=True)
        rows[entity_id] = Rows(np.array(times), list(states), list(actions))
    if alone:
        del entities["person.ben"], rows["person.ben"]
    return Recording(ZONE, entities, rows)
