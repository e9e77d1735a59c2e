"""The list: its fields, its order, and what it marks."""

import json
from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.detectors.patterns.model import Pattern
from home_rhythms_engine.model.entities import Entity
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report.patterns import (
    list_patterns,
    pattern_detail,
    pattern_readiness,
    pattern_summary,
)
from tests.engine.homes import Home
from tests.engine.patterns.habits import (
    DOOR,
    LIGHT,
    ONLY,
    announced,
    copy,
    door_and_light,
    pair,
    patterns,
    replay_with_automated,
    visits,
)


def test_the_variants_of_a_habit_are_one_row_that_tells_its_evidence():
    scene = door_and_light(days=18, rate=1).replay(ONLY)
    (row,) = patterns(scene)
    assert (row["event_a"], row["event_b"]) == (f"{DOOR}:opened", f"{LIGHT}:on")
    assert len(row["variants"]) == 3
    count = row["anchor_count"]
    assert row["raw_count"] == row["anchor_hits"] == count > 30
    assert row["summary"] == (
        "After the front door opens, the hall turns on within 15 seconds: "
        f"{count} times of {count}, where chance gives less than 1."
    )
    assert (row["note"], row["evidence_level"], row["trivial"]) == (NOTE, "L1", False)
    detail = json.loads(json.dumps(pattern_detail(scene, row["id"]), allow_nan=False))
    assert detail["delay_histogram"]["edges_seconds"] == list(range(16))
    assert sum(detail["delay_histogram"]["counts"][4:12]) == count
    with pytest.raises(RhythmsError, match="no pattern"):
        pattern_detail(scene, "nothing")


def test_filters_match_either_end():
    home = door_and_light()
    scene = home.pulses("switch.other", [], area="Shed").replay(ONLY)
    found = (
        {"entity_id": LIGHT},
        {"area": "Porch"},
        {"text": "HALL door"},
        {"status": "confirmed"},
    )
    lost = (
        {"entity_id": "switch.other"},
        {"area": "Shed"},
        {"text": "attic"},
        {"status": "candidate"},
    )
    assert [len(patterns(scene, **one)) for one in found + lost] == [1] * 4 + [0] * 4


def test_the_two_directions_stay_separate():
    home = door_and_light(hours=(7, 11))
    evenings = [at for _, at in visits(home, np.random.default_rng(1), (16, 21))]
    home.pulses(LIGHT, evenings).pulses(DOOR, [at + 8 for at in evenings])
    rows = patterns(home.replay(ONLY))
    assert {pair(row) for row in rows} == {(DOOR, LIGHT), (LIGHT, DOOR)}
    assert [row["repeats"] for row in rows] == [None, None]


def test_field_case_12_what_an_automation_does_is_no_discovery():
    scene = replay_with_automated(door_and_light(), LIGHT)
    assert [row["trivial_reason"] for row in patterns(scene)] == ["automation"]
    assert announced(scene) == pattern_summary(scene)["confirmed"]["strongest"] == []


@pytest.mark.parametrize(
    ("seconds", "about", "reason"),
    [
        (1, {"members": (LIGHT,)}, "group"),
        (1, {"members": ("light.inner",)}, "group"),
        (1, {"device": "lamp"}, "same_device"),
        (0.1, {}, "simultaneous"),
        (0, {}, "simultaneous"),
    ],
)
def test_field_case_13_what_changes_together_is_marked_last_and_not_announced(
    seconds, about, reason
):
    home = copy(door_and_light(), LIGHT, "light.twin", seconds, **about)
    home.entities[LIGHT] = replace(home.entities[LIGHT], device="lamp")
    home.pulses("light.inner", [], members=(LIGHT,))
    first, second, *others = patterns(scene := home.replay(ONLY))
    assert (pair(first)[0], first["trivial"], second["repeats"]) == (DOOR, False, first["id"])
    assert {row["trivial_reason"] for row in others} == {reason}
    assert announced(scene) == ["pattern_confirmed"]


def test_uptime_and_its_monitors_are_a_group():
    home = Home(14)
    downs = [at for _, at in visits(home, np.random.default_rng(0))]
    rows = [row for at in downs for row in ((at, "off"), (at + 10, "on"))]
    home.add("binary_sensor.router", [(home.start, "on"), *rows], "connectivity")
    rows = patterns(home.replay(ONLY))
    assert rows
    assert all("uptime" in pair(row) and row["trivial_reason"] == "group" for row in rows)


def test_field_case_18_two_thousand_patterns_are_paged_and_summarised_small():
    home = door_and_light()
    engine = home.load(ONLY)
    engine.advance(home.until)
    with engine.editing(home.until) as scene:
        (model,) = (shelf := scene.shelf(Pattern)).values()
        names = (f"light.a_lamp_with_a_rather_long_name_{number}" for number in range(1999))
        for name in names:
            key = engine.store.entities.register(Entity(name, name)).key
            pattern = replace(model, entities=(model.entities[0], key))
            shelf[pattern.id] = pattern
        summary = pattern_summary(scene)
        assert summary["confirmed"]["count"] == 2000
        assert len(json.dumps(summary)) < 4000
        assert {row["note"] for row in summary["confirmed"]["strongest"]} == {NOTE}
        pages = [list_patterns(scene, offset=offset, limit=50) for offset in (0, 50, 1990)]
        assert {one["total"] for one in pages} == {2000}
        assert len({row["id"] for one in pages for row in one["patterns"]}) == 110


@pytest.mark.parametrize(
    ("days", "events", "reason", "needed"),
    [(3, 0, "too_few_days", 5), (9, 0, "too_few_events", 0), (9, 100, None, 0)],
)
def test_an_empty_list_says_whether_more_data_would_help(days, events, reason, needed):
    home, random = Home(days), np.random.default_rng(0)
    for name in (DOOR, LIGHT):
        home.pulses(name, random.uniform(home.start, home.until, events))
    state = pattern_readiness(home.replay(ONLY))
    assert (state["ready"], state["reason"], state["days_needed"]) == (not reason, reason, needed)
