"""Signatures as JSON."""

import json

import pytest

from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.signatures import (
    compare_signature,
    list_signatures,
    signature_baseline,
    signature_chart,
    signature_scores,
)
from tests.engine.homes import Home

from .readings import ONLY, during, fridge, sample

HOME = Home(16)


@pytest.fixture(scope="module")
def scene():
    """A dead fridge, a heated hall that is cooler at weekends, a newcomer and a lost sensor."""

    def heating(days):
        return 16 + during(days % 1, 0.249, 0.916) * (5 - 3 * (days % 7 >= 5))

    home = fridge(Home(16), lambda day, watts: watts * (day < 15.5), area="kitchen")
    sample(home, "sensor.hall", heating, "temperature", unit="°C", area="hall")
    home.add("sensor.newcomer", [(home.at(12), 40)], "humidity", unit="%")
    home.add("sensor.lost", [(home.start, 400), (home.at(15), "unavailable")], "carbon_dioxide")
    home.add("light.lamp", [(home.start, "off")])
    return home.replay(ONLY)


def test_the_list_says_how_each_sensor_stands(scene):
    listed = list_signatures(scene)
    json.dumps(listed, allow_nan=False)
    assert {row["name"]: (row["state"], row["summary"]) for row in listed["signatures"]} == {
        "fridge": ("changed", "Runs by itself at about 79.1 W, 34% of the time."),
        "hall": ("usual", "Usually 16 to 21 °C."),
        "lost": ("cannot_tell", "Usually 400."),
        "newcomer": ("learning", "Still learning."),
    }


def test_the_list_filters_and_pages(scene):
    def names(**options):
        return [row["name"] for row in list_signatures(scene, **options)["signatures"]]

    assert names(area="kitchen") == names(text="FRI") == ["fridge"]
    assert names(offset=1, limit=2) == ["hall", "lost"]
    assert list_signatures(scene, limit=1)["total"] == 4


def test_a_baseline_gives_the_hour_its_range_and_its_sample(scene):
    noon = signature_baseline(scene, "sensor.hall", HOME.at(20, 12))
    assert (noon["low"], noon["usual"], noon["high"], noon["learned_days"]) == (18, 21, 21, 15)
    assert noon["hours"][3] == {"hour": 3, "usual": 16, "low": 16, "high": 16}
    learning = signature_baseline(scene, "sensor.newcomer")
    assert (learning["usual"], learning["learned_days"], learning["days_needed"]) == (None, 4, 10)


def test_an_entity_without_a_signature_is_refused_with_the_reason(scene):
    with pytest.raises(RhythmsError, match=r"light\.lamp has no signature") as error:
        signature_baseline(scene, "light.lamp")
    assert error.value.code == "no_signature"


@pytest.mark.parametrize("days", [1, 7, 90])
def test_a_chart_has_readings_a_band_and_the_deviations(scene, days):
    chart = signature_chart(scene, "sensor.fridge", days)
    json.dumps(chart, allow_nan=False)
    (points,) = {len(chart[name]) for name in ("readings", "usual", "low", "high")}
    assert points <= 720
    assert points * chart["step_seconds"] == pytest.approx(days * 24 * HOUR, rel=0.01)
    assert chart["readings"][-1] == 0 < chart["high"][-1]
    assert [row["end"] for row in chart["deviations"]] == [None]


def test_a_chart_leaves_what_was_not_seen_empty(scene):
    assert set(signature_chart(scene, "sensor.lost", 1)["readings"]) == {None}
    assert set(signature_chart(scene, "sensor.newcomer", 1)["low"]) == {None}


def test_a_schedule_is_compared_by_weekday_and_hour(scene):
    schedule = [
        {"from": 0, "to": 0, "value": 21},
        {"from": 23 * HOUR, "to": 6 * HOUR, "value": 16},
    ]
    result = compare_signature(scene, "sensor.hall", schedule)
    assert (result["compared_hours"], result["diverging_hours"]) == (168, 7 + 2 * 16)
    found = [
        (r["weekdays"], r["from"], r["to"], r["learned"], r["direction"])
        for r in result["divergences"]
    ]
    assert found == [
        ([0, 1, 2, 3, 4], "22:00", "23:00", 16, "lower"),
        ([5, 6], "06:00", "23:00", pytest.approx(17.9, abs=0.1), "lower"),
    ]
    assert compare_signature(scene, "sensor.newcomer", schedule)["compared_hours"] == 0


def test_scores_are_by_area_and_do_not_rest_on_the_last_check(scene):
    scores = signature_scores(scene)
    assert scores[None] == scores["kitchen"] > 1 > scores["hall"]
    scene.scratch.clear()
    assert signature_scores(scene) == scores
