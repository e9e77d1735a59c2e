import numpy as np
import pytest

from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report import pages
from tests.engine.homes import Home

DAYS = 84
FIRST = {"offset": 0, "limit": 50}


@pytest.fixture(scope="module")
def scene():
    """A kettle that moves from 06:30 to 08:00, a toaster after it, a piano that stops, noise."""
    home, random = Home(DAYS), np.random.default_rng(1)
    kettle = [home.at(day, (6.5 if day < 42 else 8) + random.normal(0, 0.1)) for day in range(DAYS)]
    home.pulses("switch.kettle", kettle)
    home.pulses("switch.toaster", [at + random.uniform(20, 40) for at in kettle])
    home.pulses("binary_sensor.piano", [home.at(day, 18) for day in range(DAYS - 14)], "opening")
    home.pulses("binary_sensor.hall", random.uniform(home.start, home.until, DAYS * 20), "motion")
    return home.replay(only=("patterns", "rhythms", "facts"))


def test_dormant_routines_lead_and_noise_comes_last(scene):
    rows = pages.routines_page(scene, days=7, **FIRST)["rows"]
    assert rows[0]["event"] == "binary_sensor.piano:opened"
    assert rows[0]["finding"]["kind"] == "dormant"
    assert rows[-1]["event"] == "binary_sensor.hall:motion_detected"


def test_pages_of_routines_add_up_to_the_whole(scene):
    whole = pages.routines_page(scene, days=7, **FIRST)
    parts = [pages.routines_page(scene, days=7, offset=at, limit=2) for at in range(0, 10, 2)]
    assert [row for part in parts for row in part["rows"]] == whole["rows"]


def test_a_changed_habit_leads_the_timeline_with_both_its_versions(scene):
    habit = pages.timeline_page(scene, **FIRST)["rows"][0]
    old, new = habit["versions"]
    assert habit["name"].startswith(("Kettle turns", "Toaster turns"))
    assert (old["value_text"][:2], old["valid_to"], new["valid_to"]) == (
        "06",
        new["valid_from"],
        None,
    )


def test_one_change_of_habit_is_one_conflict_to_review(scene):
    (conflict,) = pages.conflicts_page(scene, **FIRST)["rows"]
    assert {fact["name"].split()[0] for fact in conflict["facts"]} == {"Kettle", "Toaster"}
    assert all(fact["old_text"] < fact["value_text"] for fact in conflict["facts"])


def test_news_of_a_pattern_is_kept_apart_and_carries_the_note(scene):
    news = pages.findings_page(scene, group="patterns", **FIRST)["rows"]
    assert {row["note"] for row in news} == {NOTE}
    for group in ("open", "earlier"):
        assert not any(
            row["note"] for row in pages.findings_page(scene, group=group, **FIRST)["rows"]
        )


def test_a_pattern_comes_with_its_histogram_and_whether_it_can_be_drafted(scene):
    row = pages.patterns_page(scene, status="confirmed", **FIRST)["rows"][0]
    assert (row["event_b"].partition(":")[0], row["draftable"]) == ("switch.toaster", True)
    assert sum(row["delay_histogram"]["counts"]) > 0
