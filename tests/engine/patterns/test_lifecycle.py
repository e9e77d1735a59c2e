"""From candidate to confirmed, and to no longer holding."""

from itertools import pairwise

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.patterns.lifecycle import MAX_WINDOWS
from home_rhythms_engine.detectors.patterns.model import Pattern
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import pattern_summary
from tests.engine.patterns.habits import DOOR, ONLY, announced, door_and_light, patterns

CONFIRMED, UNCONFIRMED = "pattern_confirmed", "pattern_unconfirmed"


def until_found(home, **settings):
    """The engine, and the moment of the cycle that found the candidate."""
    engine = home.load(ONLY, **settings)
    return engine, next(at for at, _ in engine.steps(home.until) if patterns(engine.scene(at)))


def test_later_data_confirms_against_the_discoverys_own_threshold():
    scene = door_and_light().replay(ONLY)
    (row,) = patterns(scene)
    discovery, validation = row["windows"][:2]
    assert validation["start"] == discovery["end"] == row["discovered_at"]
    assert validation["p_value"] <= validation["threshold"] == row["corrected_threshold"] < 0.01
    assert row["confirmed_at"] == validation["end"]
    (observation,) = list_observations(scene)["observations"]
    assert observation["details"]["pattern_id"] == row["id"]
    assert NOTE == observation["details"]["note"] in observation["summary"]


def test_mining_again_on_the_same_data_changes_nothing():
    home = door_and_light()
    engine = home.load(ONLY)
    statuses = set()
    for day in range(3, 12):
        engine.mine(home.at(day, 4))
        before = dict(engine.store.shelf(Pattern))
        assert engine.mine(home.at(day, 4) + 5) == []
        assert dict(engine.store.shelf(Pattern)) == before
        statuses |= {pattern.status for pattern in before.values()}
    assert statuses == {"candidate", "confirmed"}


def test_the_data_that_found_a_candidate_never_confirms_it():
    home = door_and_light()
    _, found_at = until_found(home)
    home.gaps = [(found_at, home.until)]
    (row,) = patterns(home.replay(ONLY))
    assert (row["status"], row["windows"][-1]["anchor_count"]) == ("candidate", 0)


def test_validation_lasts_at_least_the_configured_hours():
    home = door_and_light()
    engine, found_at = until_found(home, validation_hours=144)
    replay.run(engine, home.until)
    (row,) = patterns(engine.scene(home.until))
    assert row["confirmed_at"] == home.clock.iso(found_at + 144 * 3600)


def test_a_candidate_that_does_not_repeat_is_unconfirmed_and_kept():
    _, found_at = until_found(home := door_and_light(days=30))
    last_day = home.clock.day(found_at) - home.first_day
    scene = door_and_light(days=30, follows=lambda day: day < last_day).replay(ONLY)
    (row,) = patterns(scene)
    assert (row["status"], row["confirmed_at"]) == ("unconfirmed", None)
    assert row["summary"].startswith("Later days did not confirm")
    assert announced(scene) == [UNCONFIRMED]


def test_a_pattern_that_stops_says_so_once_and_can_come_back_under_its_id():
    home = door_and_light(days=70, follows=lambda day: not 20 <= day < 50)
    engine = home.load(ONLY)
    replay.run(engine, home.at(36))
    (stopped,) = patterns(engine.scene(home.at(36)))
    assert stopped["summary"].startswith("It no longer holds")
    replay.run(engine, home.until)
    (back,) = patterns(scene := engine.scene(home.until), status="confirmed")
    assert (back["id"], back["confirmed_at"]) == (stopped["id"], stopped["confirmed_at"])
    assert announced(scene) == [CONFIRMED, UNCONFIRMED, CONFIRMED]


def test_a_pattern_whose_a_no_longer_happens_ends():
    home = door_and_light(days=85)
    home.rows[DOOR] = [row for row in home.rows[DOOR] if row[0] < home.at(14)]
    assert announced(home.replay(ONLY)) == [CONFIRMED, UNCONFIRMED]


@pytest.mark.parametrize(("seed", "rate", "hours"), [(0, 0.7, (8,)), (1, 0.35, (8, 13, 19))])
def test_a_patchy_habit_does_not_flap_and_its_windows_stay_bounded(seed, rate, hours):
    home = door_and_light(days=300, rate=rate, seed=seed, hours=hours)
    (row,) = patterns(scene := home.replay(ONLY))
    assert announced(scene) == [CONFIRMED]
    assert len(row["windows"]) == MAX_WINDOWS
    assert all(one["end"] == other["start"] for one, other in pairwise(row["windows"]))
    assert sum(window["anchor_count"] for window in row["windows"]) >= 270 * len(hours)


def test_field_case_16_a_dismissed_pattern_stays_dismissed_until_restored():
    home = door_and_light()
    engine, found_at = until_found(home)
    with engine.editing(found_at) as scene:
        scene.ledger.dismiss(name := patterns(scene)[0]["id"], found_at)
    engine.store.reload()
    replay.run(engine, home.until)
    with engine.editing(home.until) as scene:
        assert patterns(scene) == announced(scene) == []
        assert pattern_summary(scene)["confirmed"]["count"] == 0
        assert [row["dismissed"] for row in patterns(scene, include_dismissed=True)] == [True]
        scene.ledger.restore(name)
        assert [row["status"] for row in patterns(scene)] == ["confirmed"]
