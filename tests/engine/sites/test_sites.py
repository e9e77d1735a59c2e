"""Where sensors are, from their behaviour and their descriptions."""

import json
import math

import pytest

from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.report.sites import site_rows
from tests.engine.homes import Home
from tests.engine.sites.houses import FRIDGE, FRONT, HALL, House, placed

ONLY = ["sites"]
OTHER = "binary_sensor.c1"


@pytest.mark.parametrize(("person", "reason"), [(False, "stillness"), (True, "presence")])
def test_the_door_that_outings_go_through_leads_outside_and_the_fridges_does_not(person, reason):
    house = House(10, person=person)
    if person:  # The home is never still, so only the phone can tell.
        house.fire(HALL, *(house.at(day, 11.5) for day in range(10)))
    scene = house.replay(ONLY)
    assert placed(scene) == {FRONT: Site.OUTER_DOOR}
    assert [row["reason"] for row in site_rows(scene)] == [reason]


def test_sites_are_learned_whichever_detector_is_asked_for():
    assert placed(House(6).replay(["patterns"])) == {FRONT: Site.OUTER_DOOR}


def test_a_door_stays_outer_when_nobody_goes_out_any_more():
    house = House(60, out=lambda day: [(10, 13)] * (day < 5))
    assert placed(house.replay(ONLY)) == {FRONT: Site.OUTER_DOOR}


def test_a_bedrooms_door_with_naps_behind_it_does_not_lead_outside():
    house = House(14, out=lambda day: [(13, 14.5)] * (day % 2))
    house.fire(FRONT, *(house.at(day, hour) for day in range(14) for hour in (6.9, 22.7)))
    assert placed(house.replay(ONLY)) == {}


def test_a_door_with_no_other_sensor_to_go_by_stays_indoors():
    home = Home(10)
    home.pulses(
        FRIDGE, [home.at(day, hour) for day in range(10) for hour in range(0, 24, 2)], "door"
    )
    assert placed(home.replay(ONLY)) == {}


def test_a_name_alone_makes_no_outer_door():
    house = House(10)
    house.pulses("binary_sensor.back_door", [house.at(day, 18) for day in range(10)], "door")
    assert placed(house.replay(ONLY)) == {FRONT: Site.OUTER_DOOR}


@pytest.mark.parametrize("person", [False, True])
def test_motion_at_random_round_the_clock_is_outdoors_and_no_sign_of_life(person):
    house = House(22, person=person)
    house.fire(OTHER, *(house.random.uniform(house.start, house.until) for _ in range(22 * 15)))
    scene = house.replay(ONLY)
    assert placed(scene) == {FRONT: Site.OUTER_DOOR, OTHER: Site.OUTDOORS}
    assert scene.find(OTHER).key not in scene.history.life_sensors


def test_the_room_of_someone_who_stays_in_bed_is_indoors():
    house = House(22)
    house.fire(OTHER, *(house.random.uniform(house.start, house.until) for _ in range(22 * 150)))
    assert OTHER not in placed(house.replay(ONLY))


def test_a_thermometer_that_follows_the_day_is_outdoors_and_a_radiators_is_not():
    home = Home(15)
    curves = {  # The mean, the day's swing, its warmest hour, and the weather's part.
        "sensor.t1": (21, 0.5, 17, 0.2),
        "sensor.t2": (20, 0.6, 16, 0.2),
        "sensor.t3": (8, 4, 15, 3),
        "sensor.t4": (28, 8, 20, 3),
    }
    for name, (mean, swing, peak, weather) in curves.items():
        rows = [
            (
                home.start + hour * HOUR,
                mean
                + swing * math.cos((hour - peak) * math.pi / 12)
                + weather * math.sin(hour * HOUR / DAY),
            )
            for hour in range(15 * 24)
        ]
        home.add(name, rows, "temperature", unit="°C")
    assert placed(home.replay(ONLY)) == {"sensor.t3": Site.OUTDOORS}


def test_a_class_or_a_lock_on_the_device_tells_at_once_but_not_on_a_hub():
    home = Home(1).pulses("binary_sensor.g", [], "garage_door").pulses("input_boolean.h", [])
    for device, doors in (("one", 1), ("hub", 2)):
        home.add(f"lock.{device}", [(home.start, "locked")], device=device)
        for number in range(doors):
            home.pulses(f"binary_sensor.{device}{number}", [], "door", device=device)
    assert placed(home.replay(ONLY)) == {
        "binary_sensor.g": Site.OUTER_DOOR,
        "binary_sensor.one0": Site.OUTER_DOOR,
        "input_boolean.h": Site.SETTING,
    }


def test_the_users_word_wins_over_behaviour():
    house = House(10)
    for name, site in ((FRONT, Site.INDOORS), (FRIDGE, Site.OUTER_DOOR)):
        house.pulses(name, house.fired[name], "door", siting=Siting(site, SiteReason.CHOSEN))
    assert placed(house.replay(ONLY)) == {FRIDGE: Site.OUTER_DOOR}


def test_a_home_file_gives_a_site_and_an_unknown_one_is_refused(tmp_path):
    history, about = tmp_path / "history.csv", tmp_path / "home.json"
    history.write_text(f"entity_id,state,last_changed\n{FRONT},on,2026-01-05T10:00:00Z\n")

    def read(site):
        about.write_text(json.dumps({"time_zone": "UTC", "entities": {FRONT: {"site": site}}}))
        return read_recording([history], about).entities[FRONT].siting

    assert read("Outer door") == Siting(Site.OUTER_DOOR, SiteReason.CHOSEN)
    assert read(None) is None
    with pytest.raises(RhythmsError, match=r"site must be one of indoors, .* not .*garden"):
        read("garden")
