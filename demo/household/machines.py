"""What appliances, rooms and radio links read."""

import math

from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, weekday

from .diary import Diary

# The story: how many days before today each change came.
FRIDGE_FAULT_DAYS_AGO = 2
ROUTER_OUTAGE_DAYS_AGO = 8
SHELF_MOVED_DAYS_AGO = 4
FRIDGE_WEARING_DAYS_AGO = 42
THERMOMETER_DIED_DAYS_AGO = 3

WASHER_STATES = ("idle", "running", "finished")
_WASH_WEEKDAYS = (2, 6)
_WASH_MINUTES_AND_WATTS = ((4, 60), (18, 2050), (35, 160), (5, 4), (20, 180), (9, 480))
_ROOM_CELSIUS = {"living_room": 21.0, "bedroom": 18.5, "kitchen": 20.5}
# The compressor wears, too slowly for any one day to be unusual.
_WEAR_WATTS_PER_DAY = 0.5
# Each radio's area, and its usual signal in dBm.
LINKS = {
    "lock": ("hall", -58),
    "hall_light": ("hall", -63),
    "fridge_plug": ("kitchen", -66),
    "coffee_plug": ("kitchen", -61),
    "reading_lamp": ("living_room", -52),
    "television": ("living_room", -56),
}


def run_machines(diary: Diary) -> None:
    _run_fridge(diary)
    for day in diary.days:
        if weekday(day) in _WASH_WEEKDAYS:
            _wash(diary, diary.at(day, 18.6, 15))
    for room, celsius in _ROOM_CELSIUS.items():
        _read_climate(diary, room, celsius)
    for radio, (room, dbm) in LINKS.items():
        _read_link(diary, radio, room, dbm)
    outage = diary.at(diary.today - ROUTER_OUTAGE_DAYS_AGO, 15.2)
    diary.series("binary_sensor.internet", (outage, outage + 47 * MINUTE), ("off", "on"))
    for day in diary.days:
        percent = min(100, max(1, 14 + diary.today - day))
        diary.note("sensor.front_door_battery", diary.at(day, 4), percent)
    _run_pump(diary)
    count_water(diary)
    _read_dying_thermometer(diary)


def _run_fridge(diary: Diary) -> None:
    """The compressor cycles, until a fault keeps it running."""
    at, fault = diary.start, diary.at(diary.today - FRIDGE_FAULT_DAYS_AGO, 11)
    wearing = diary.at(diary.today - FRIDGE_WEARING_DAYS_AGO)
    while at < diary.end:
        watts = 86 + _WEAR_WATTS_PER_DAY * max(0, at - wearing) / DAY
        stop = at + diary.between(14, 19) * MINUTE
        while at < stop:
            diary.note("sensor.fridge_power", at, round(diary.random.gauss(watts, 2.5), 1))
            at += 5 * MINUTE
        if at < fault:
            diary.note("sensor.fridge_power", stop, 1.2)
            at = stop + diary.between(30, 40) * MINUTE


def _wash(diary: Diary, at: float) -> None:
    """The washer's plug gives its draw, and the machine itself its state."""
    diary.note("sensor.washer_status", at, "running")
    for minutes, watts in _WASH_MINUTES_AND_WATTS:
        diary.note("sensor.washer_power", at, round(watts * diary.between(0.95, 1.05)))
        at += minutes * MINUTE * diary.between(0.9, 1.1)
    diary.note("sensor.washer_power", at, 0)
    diary.series("sensor.washer_status", (at, at + 25 * MINUTE), ("finished", "idle"))


def _run_pump(diary: Diary) -> None:
    """Runs of under a minute, a few hours apart."""
    at = diary.start
    while (at := at + diary.between(2.5, 4) * HOUR) < diary.end:
        moments = at, at + diary.between(20, 35)
        diary.series("sensor.sump_pump_power", moments, (round(diary.random.gauss(620, 12)), 0.4))


def count_water(diary: Diary) -> None:
    """Each visit to the bathroom and each wash moves the meter."""
    uses = [(at + MINUTE, 12) for at in diary.moments("binary_sensor.bathroom_motion", "on")]
    uses += [(at + MINUTE, 55) for at in diary.moments("sensor.washer_status", "running")]
    litres = 184_000.0
    for at, used in [(diary.start + 1, 0), *sorted(uses)]:
        litres += used * diary.between(0.6, 1.4)
        diary.note("sensor.water_meter", at, round(litres))


def count_energy(diary: Diary) -> None:
    """What is always on, and what each wash, coffee and evening's television adds."""
    kilowatt_hours = {
        ("sensor.washer_status", "running"): 0.9,
        ("switch.coffee_machine", "on"): 0.1,
        ("media_player.television", "playing"): 0.3,
        ("binary_sensor.kitchen_motion", "on"): 0.12,
    }
    uses = [(at, used) for event, used in kilowatt_hours.items() for at in diary.moments(*event)]
    uses += [(at, 0.09) for at in range(int(diary.start) + 1, int(diary.end), 30 * MINUTE)]
    total = 12_400.0
    for at, used in sorted(uses):
        total += used * diary.between(0.8, 1.2)
        diary.note("sensor.electricity_meter", at, round(total, 2))


def _read_dying_thermometer(diary: Diary) -> None:
    """Its battery runs out, and Home Assistant goes on showing its last reading."""
    dies = diary.at(diary.today - THERMOMETER_DIED_DAYS_AGO, 9)
    for at in range(int(diary.start), int(dies), 30 * MINUTE):
        warmth = math.cos(2 * math.pi * ((at - diary.start) / DAY - 18 / 24))
        celsius = diary.random.gauss(22 + 0.9 * warmth, 0.12)
        diary.note("sensor.bathroom_temperature", at, round(celsius, 1))


def _read_climate(diary: Diary, room: str, celsius: float) -> None:
    wander = 0.0
    for at in range(int(diary.start), int(diary.end), 15 * MINUTE):
        wander = 0.97 * wander + diary.random.gauss(0, 0.05)
        warmth = math.cos(2 * math.pi * ((at - diary.start) / DAY - 18 / 24))
        diary.note(f"sensor.{room}_temperature", at, round(celsius + 0.9 * warmth + wander, 1))
        diary.note(f"sensor.{room}_humidity", at, round(48 - 3 * warmth + 6 * wander))


def _read_link(diary: Diary, radio: str, room: str, dbm: float) -> None:
    moved = diary.at(diary.today - SHELF_MOVED_DAYS_AGO, 19) if room == "kitchen" else math.inf
    for at in range(int(diary.start), int(diary.end), HOUR // 3):
        strength = diary.random.gauss(dbm - (13 if at > moved else 0), 1.5)
        diary.note(f"sensor.{radio}_signal_strength", at, round(strength))
