"""What the sensors, the actions and the panel are given."""

import json

import pytest

from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.occupancy import (
    activity,
    compare_occupancy,
    heat_map,
    occupancy_baseline,
)
from tests.engine.homes import Home

from .flats import Flat

FLAT = Flat(22)
ALL_DAY = [{"from": 0, "to": 0, "value": 1}]


@pytest.fixture(scope="module")
def scene():
    return FLAT.run(FLAT.at(21, 12.5))


@pytest.mark.parametrize("hours", [0.05, 2, 5, 30, 24 * 9])
def test_every_report_is_plain_json_from_the_first_minutes(hours):
    scene = FLAT.run(FLAT.at(0, hours))
    for area in (None, "hall"):
        reports = (
            activity(scene)[area],
            heat_map(scene, area),
            occupancy_baseline(scene, area, scene.now),
            compare_occupancy(scene, area, ALL_DAY),
        )
        json.dumps(reports, allow_nan=False)
        assert reports[0]["state"] == ("usual" if hours > 24 * 8 else "learning")


def test_a_home_with_no_sensor_of_activity_cannot_tell():
    home = Home(3)
    scene = home.add("sensor.heat", [(home.start, 20)], area="loft").replay(["occupancy"])
    assert activity(scene)[None]["reason"] == "no_sensors"
    assert heat_map(scene, "loft")["usual"] == [[None] * 24] * 7


def test_losing_track_of_who_is_home_is_cannot_tell():
    flat = Flat(12)
    row = activity(flat.add("person.ana", [(flat.at(11), "unknown")]).run())[None]
    assert (row["state"], row["reason"]) == ("cannot_tell", "presence_unknown")


def test_the_normal_comes_with_an_uncertainty_that_narrows_with_the_sample(scene):
    early, late = (
        occupancy_baseline(moment, "hall", FLAT.at(1, 12))
        for moment in (FLAT.run(FLAT.at(3, 12)), scene)
    )
    usual = late["someone_home"]
    assert usual["low"] < 0.49 < usual["high"]  # Four moves an hour reach 49% of the slots.
    assert (usual["sample_days"], usual["weekday_sample_days"]) == (21, 3)
    assert usual["high"] - usual["low"] < early["overall"]["high"] - early["overall"]["low"]
    assert (late["nobody_home"], late["evidence_level"]) == (None, "L1")


def test_today_is_given_up_to_now(scene):
    today = heat_map(scene, None)["today"]
    assert (today["date"], today["weekday"]) == ("2026-01-26", 0)
    assert today["hours"][:7] == [0] * 7
    assert min(today["hours"][9:13]) > 0
    assert today["hours"][13:] == [None] * 11


def test_a_schedule_is_compared_hour_by_hour_also_across_midnight(scene):
    schedule = [
        {"weekdays": [6], "from": 20 * HOUR, "to": 5 * HOUR, "value": 1},
        {"weekdays": [1], "from": 9 * HOUR, "to": 17 * HOUR, "value": 0},
        {"weekdays": [2], "from": 9 * HOUR, "to": 17 * HOUR, "value": 0.85},
    ]
    result = compare_occupancy(scene, None, schedule)
    rows = [(r["weekday"], r["from"], r["to"], r["direction"]) for r in result["divergences"]]
    assert rows[:2] == [(0, "00:00", "05:00", "lower"), (1, "09:00", "17:00", "higher")]
    assert [(row[0], row[2]) for row in rows[2:]] == [(6, "00:00")]
    assert result["compared_hours"] == 25


def test_bad_requests_name_their_cause(scene):
    with pytest.raises(RhythmsError, match="attic"):
        heat_map(scene, "attic")
    with pytest.raises(RhythmsError, match="between 0 and 1, not 21"):
        compare_occupancy(scene, None, [{"from": 0, "to": HOUR, "value": 21}])
