"""A simulated household of two, whose last weeks give every detector something to find."""

import math

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.entities import Entity, Level
from home_rhythms_engine.model.spans import Spans

from .diary import Diary
from .holiday import go_on_holiday
from .lights import STUDY_BULBS, STUDY_LIGHT, work_the_lights
from .machines import LINKS, WASHER_STATES, count_energy, count_water, run_machines
from .residents import get_up_more_at_night, live_a_day
from .sun import SUN

POWER_CUT_DAYS_AGO = 19

_ROOMS = ("hall", "kitchen", "living_room", "bedroom", "bathroom")
# Entity id, area, first state, device class, unit.
_ENTITIES: list[tuple[str, str | None, str, str | None, str | None]] = [
    ("person.resident_1", None, "home", None, None),
    ("person.resident_2", None, "home", None, None),
    ("lock.front_door", "hall", "locked", None, None),
    ("binary_sensor.front_door", "hall", "off", "door", None),
    ("sensor.front_door_battery", "hall", "56", "battery", "%"),
    ("binary_sensor.internet", "hall", "on", "connectivity", None),
    ("light.hall", "hall", "off", None, None),
    ("binary_sensor.coffee_cupboard", "kitchen", "off", "door", None),
    ("switch.coffee_machine", "kitchen", "off", None, None),
    ("binary_sensor.fridge_door", "kitchen", "off", "door", None),
    ("sensor.fridge_power", "kitchen", "1.2", "power", "W"),
    ("media_player.television", "living_room", "off", None, None),
    ("light.reading_lamp", "living_room", "off", None, None),
    ("binary_sensor.piano_lid", "living_room", "off", "opening", None),
    ("vacuum.robot", "living_room", "docked", None, None),
    ("binary_sensor.pantry_window", "kitchen", "off", "window", None),
    ("binary_sensor.medicine_cabinet", "bathroom", "off", "door", None),
    ("light.bathroom", "bathroom", "off", None, None),
    ("sensor.washer_power", "bathroom", "0", "power", "W"),
    ("sensor.bathroom_temperature", "bathroom", "unknown", "temperature", "°C"),
    ("sensor.washer_status", "bathroom", "idle", "enum", None),
    ("sensor.sump_pump_power", "cellar", "0.4", "power", "W"),
    ("sensor.water_meter", "cellar", "unknown", "water", "L"),
    ("binary_sensor.garden_door", "garden", "off", "door", None),
    ("binary_sensor.bin_store_door", "garden", "off", "door", None),
    (SUN, None, "below_horizon", None, None),
    ("light.porch", "garden", "off", None, None),
    ("light.bedroom", "bedroom", "off", None, None),
    ("binary_sensor.pantry_door", "kitchen", "off", "door", None),
    ("light.pantry", "kitchen", "off", None, None),
    ("binary_sensor.study_motion", "study", "off", "motion", None),
    *((light, "study", "off", None, None) for light in (STUDY_LIGHT, *STUDY_BULBS)),
    *((f"binary_sensor.{room}_motion", room, "off", "motion", None) for room in _ROOMS),
    *((f"sensor.{room}_temperature", room, "unknown", "temperature", "°C") for room in _ROOMS[1:4]),
    *((f"sensor.{room}_humidity", room, "unknown", "humidity", "%") for room in _ROOMS[1:4]),
    *(
        (f"sensor.{radio}_signal_strength", room, "unknown", "signal_strength", "dBm")
        for radio, (room, _) in LINKS.items()
    ),
]
_ENERGY_METER = ("sensor.electricity_meter", "cellar", "unknown", "energy", "kWh")
_NAMES = {
    "lock.front_door": "Front door lock",
    "light.hall": "Hall light",
    "light.bathroom": "Bathroom light",
    "light.porch": "Porch lamp",
    "light.bedroom": "Bedroom light",
    "light.pantry": "Pantry light",
    STUDY_LIGHT: "Study light",
    **dict(zip(STUDY_BULBS, ("Study left bulb", "Study right bulb"), strict=True)),
    "vacuum.robot": "Robot vacuum",
}


def simulate(
    now: float,
    days: int = 42,
    *,
    days_ahead: int = 0,
    time_zone: str = "Europe/Berlin",
    seed: int = 1,
    in_full: bool = False,
) -> Recording:
    """The household from midnight `days` ago until `now`, or until `days_ahead` after it.

    `in_full` adds a holiday and an electricity meter to ask about, and moves nothing else.
    """
    diary = Diary(now, days, days_ahead, time_zone, seed)
    for day in diary.days:
        live_a_day(diary, day)
    run_machines(diary)
    work_the_lights(diary)
    get_up_more_at_night(diary)
    if in_full:
        go_on_holiday(diary, filter(_is_worked_by_people, (row[0] for row in _ENTITIES)))
        diary.erase("sensor.water_meter", diary.start, math.inf)
        count_water(diary)
        count_energy(diary)
    described = [*_ENTITIES, _ENERGY_METER] if in_full else _ENTITIES
    entities, rows = {}, {}
    for entity_id, area, first_state, device_class, unit in described:
        name = _NAMES.get(entity_id) or _words(entity_id.partition(".")[2])
        area_name = area and _words(area)
        options = WASHER_STATES if device_class == "enum" else ()
        members = STUDY_BULBS if entity_id == STUDY_LIGHT else ()
        entities[entity_id] = Entity(
            entity_id, name, device_class, unit, area, area_name, members=members, options=options
        )
        rows[entity_id] = diary.rows(entity_id, first_state, now + days_ahead * DAY)
    cut_day = diary.today - POWER_CUT_DAYS_AGO
    power_cut = Spans.of([(diary.at(cut_day, 5), diary.at(cut_day, 14))])
    return Recording(time_zone, entities, rows, power_cut, Level.SIMULATED)


def _is_worked_by_people(entity_id: str) -> bool:
    if entity_id.startswith("sensor."):
        return entity_id.startswith("sensor.washer")
    return entity_id not in (SUN, "binary_sensor.internet")


def _words(slug: str) -> str:
    return slug.replace("_", " ").capitalize()
