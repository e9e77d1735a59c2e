"""One home for most questions. It is asked on Wednesday 18 March 2026 at 15:30."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

from tests.engine.homes import Home

ZONE = ZoneInfo("Europe/Berlin")


def moment(text):
    """A time in 2026 such as "03-17 08:00", or with its year."""
    text = text if text[:4].isdigit() else f"2026-{text}"
    return datetime.fromisoformat(text).replace(tzinfo=ZONE).timestamp()


NOW = moment("03-18 15:30")
TODAY, YESTERDAY = 72, 71


def daily(home, entity_id, rest, changes, device_class=None, **about):
    """An entity that makes the same (hour, state) changes every day."""
    rows = [(home.at(day, hour), *state) for day in range(home.days) for hour, *state in changes]
    home.add(entity_id, [(home.start, *rest), *rows], device_class, **about)


def build():
    home = Home(TODAY + 1)

    def on_off(entity_id, hours, device_class=None, states=("on", "off"), **about):
        changes = [(hour, states[place % 2]) for place, hour in enumerate(hours)]
        daily(home, entity_id, states[1:], changes, device_class, **about)

    on_off("binary_sensor.front_door", (8, 8.25, 13, 13.25, 19, 19.5), "door", area="Hall")
    on_off("binary_sensor.b2", (10, 10.5), "door", name="Back door", aliases=("Patio door",))
    on_off("binary_sensor.fridge_door", (7, 7.1, 12, 12.1, 20, 20.1), "opening", area="Kitchen")
    on_off("binary_sensor.wardrobe_1", (6, 6.1), "opening", area="Bedroom")
    on_off("binary_sensor.wardrobe_2", (22, 22.1), "opening", area="Bedroom")
    on_off("binary_sensor.bedroom_window", (9, 11), "window", area="Bedroom")
    on_off("binary_sensor.kitchen_window", (10, 12), "window", area="Kitchen")
    on_off("binary_sensor.pir_7", (7.5, 7.6), "motion", name="PIR 7", area="Hall")
    on_off("binary_sensor.bed_left_occupancy", (14, 15), "occupancy", area="Bedroom")
    on_off("binary_sensor.toilet_flush", (6.5, 6.6), "running", area="Toilet")
    on_off("binary_sensor.internet", (4, 4.5), "connectivity", ("off", "on"))
    on_off("light.ceiling", (17, 21), area="Kitchen")
    on_off("light.night_light", (1, 2), area="Bedroom")
    on_off("light.first_floor_lamp", (20, 23))
    on_off("lock.front_door", (7.9, 22), None, ("unlocked", "locked"), area="Hall")
    on_off("cover.study_blinds", (9, 18), None, ("open", "closed"), area="Study")
    on_off("person.ana", (8.1, 17.5), None, ("not_home", "home"), name="Ana")
    on_off("person.june", (9, 16), None, ("not_home", "home"), name="June")
    on_off("media_player.tv", (20.5, 22), None, ("playing", "off"), name="TV", area="Living room")
    on_off("vacuum.robbie", (11, 12), None, ("cleaning", "docked"), name="Robbie")
    on_off("sensor.washer_power", (9.5, 11), "power", ("500", "0"), unit="W")
    on_off("weather.home", (3, 5), None, ("rainy", "cloudy"), name="Forecast")
    on_off("alarm_control_panel.house", (8.2, 16), None, ("armed_away", "disarmed"), name="Alarm")
    heating = [(5, "heat", "heating"), (8, "heat", "idle")]
    daily(home, "climate.thermostat", ("heat", "idle"), heating)
    rings = [(home.at(day, 14.5), f"ring {day}") for day in range(home.days)]
    home.add("event.doorbell", [(home.start, "unknown"), *rings])
    home.add("sensor.remote_battery", [(home.start, 80), (home.at(YESTERDAY, 2), 10)], "battery")
    home.add("binary_sensor.attic_hatch", [(home.start, "off")], "opening")
    return home


def scene_of(home, now=NOW, **settings):
    return home.load([], now, **settings).scene(now)


@cache
def scene():
    return scene_of(build())
