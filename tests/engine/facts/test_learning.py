"""Facts that are learned from simulated months and years."""

import math
from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.memory.facts.model import Fact
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, WEEK
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report.facts import get_facts, record_fact, resolve_conflict
from home_rhythms_engine.upkeep.relearn import relearn
from tests.engine.facts.years import (
    JUNE_15,
    LEARNERS,
    WAKING,
    conflicts,
    household,
    later_from,
    minutes_off,
    waking_facts,
)
from tests.engine.homes import Home
from tests.engine.patterns.habits import door_and_light

ROUTINES = ("rhythms", "facts")


def moment(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize("seed", range(3))
def test_a_later_waking_is_dated_to_its_week_and_flagged_once(seed):
    home = household(seed, later_from(JUNE_15))
    scene = home.replay(ROUTINES)
    (in_may,), (now,) = waking_facts(scene, valid_at=home.at(130)), waking_facts(scene)
    assert minutes_off(in_may, 6.5) <= 10
    assert minutes_off(now, 8) <= 10
    assert abs(moment(now["valid_from"]) - home.at(JUNE_15)) <= WEEK
    assert in_may["valid_to"] == now["valid_from"]
    (conflict,) = conflicts(scene)
    assert len(conflict["entity_ids"]) == 4
    assert now["conflict"] == {"id": conflict["id"], "open": True, "resolution": None}


@pytest.mark.parametrize(("seed", "wobble_hours"), [(0, 0.2), (1, 0.2), (2, 0.6)])
def test_a_year_without_a_change_flags_nothing_and_adds_no_versions(seed, wobble_hours):
    scene = household(seed, wobble_hours=wobble_hours).replay(ROUTINES)
    assert conflicts(scene) == []
    assert len(waking_facts(scene, history=True)) == 1


def test_a_fortnight_of_late_mornings_is_no_change():
    scene = household(0, lambda day: 9 if 50 <= day < 64 else 6.5, days=100).replay(ROUTINES)
    assert len(waking_facts(scene, history=True)) == 1


def test_a_time_that_follows_the_sun_is_kept_current_without_conflicts():
    def sunrise(day):
        return 6.5 + 1.7 * math.cos((day + 15) / 58) + (83 <= day < 293)

    scene = household(1, sunrise, wobble_hours=0.05).replay(ROUTINES)
    assert conflicts(scene) == []
    assert minutes_off(waking_facts(scene)[0], sunrise(350)) <= 45
    assert 4 <= len(waking_facts(scene, history=True)) <= 15


def test_weekdays_and_weekends_keep_their_own_times():
    home = household(0, lambda day: 9.5 if day % 7 > 4 else later_from(60)(day) - 1, days=100)
    facts = sorted(waking_facts(home.replay(ROUTINES)), key=lambda row: row["value"])
    assert [row["weekdays"] for row in facts] == [[0, 1, 2, 3, 4], [5, 6]]
    assert minutes_off(facts[0], 7) <= 10
    assert facts[1]["text"].endswith("at weekends.")


@pytest.mark.parametrize("seed", range(3))
def test_later_weekends_do_not_hide_a_move_of_the_same_size(seed):
    def waking(day):
        return 6.2 + 1.1 * (day % 7 > 4) + 1.1 * (day >= 18)

    home = household(seed, waking, days=44, wobble_hours=0.12)
    (conflict,) = conflicts(home.replay(ROUTINES))
    assert abs(moment(conflict["started_at"]) - home.at(18)) <= 3 * DAY
    assert len(conflict["entity_ids"]) >= 3


def test_a_move_of_many_hours_is_still_the_same_routine():
    scene = household(0, lambda day: 6.5 if day < 50 else 11.5, days=85).replay(ROUTINES)
    (fact,) = waking_facts(scene)
    assert minutes_off(fact, 11.5) <= 10
    assert fact["conflict"]["open"]


def test_a_time_that_moves_across_midnight_is_one_small_change():
    home, random = Home(80), np.random.default_rng(0)
    hours = np.where(np.arange(home.days) < 45, 23.5, 24.75) + random.normal(0, 0.2, home.days)
    home.pulses("switch.night_light", [home.at(day, hour) for day, hour in enumerate(hours)])
    (fact,) = get_facts(home.replay(ROUTINES))["facts"]
    assert minutes_off(fact, 0.75) <= 10
    assert minutes_off(fact["previous"], 23.5) <= 10


def test_the_hours_of_areas_change_within_the_same_conflict():
    home = household(0, later_from(35), days=60)
    scene = home.replay(LEARNERS)
    (kitchen,) = get_facts(scene, subject="Kitchen", predicate="usual_hours")["facts"]
    assert (kitchen["previous"]["value"][:2], kitchen["value"][:2]) == ("06", "08")
    assert [row["id"] for row in conflicts(scene)] == [kitchen["conflict"]["id"]]


def test_changes_in_other_parts_of_the_day_or_the_other_way_are_settled_apart():
    home, random = Home(70), np.random.default_rng(0)
    moves = {"kettle": (6.5, 8), "toaster": (7, 8.5), "radio": (8, 6.5), "lamp": (19.5, 21)}
    for name, hours in moves.items():
        times = [home.at(day, hours[day >= 40] + random.normal(0, 0.1)) for day in range(70)]
        home.pulses(f"switch.{name}", times)
    found = sorted(sorted(row["entity_ids"]) for row in conflicts(home.replay(ROUTINES)))
    assert found == [["switch.kettle", "switch.toaster"], ["switch.lamp"], ["switch.radio"]]


@pytest.fixture
def changed():
    """Waking moves on day 40, and it is day 70 of 100."""
    home = household(0, later_from(40), days=100)
    engine = home.load(ROUTINES)
    replay.run(engine, home.at(70))
    return home, engine


def test_what_was_true_differs_from_what_was_believed(changed):
    home, engine = changed
    scene, then = engine.scene(home.at(70)), home.at(45)
    (true,), (believed,) = waking_facts(scene, valid_at=then), waking_facts(scene, known_at=then)
    assert minutes_off(true, 8) <= 10
    assert minutes_off(believed, 6.5) <= 10
    assert believed["valid_to"] is None
    assert waking_facts(scene, known_at=home.at(2)) == []


def test_changes_between_two_dates_name_the_old_value(changed):
    home, engine = changed
    scene = engine.scene(home.at(70))
    (change,) = waking_facts(scene, changed_from=home.at(30), changed_to=home.at(50))
    assert change["change"] == "changed"
    assert minutes_off(change["previous"], 6.5) <= 10
    assert get_facts(scene, changed_from=home.at(50))["total"] == 0


@pytest.mark.parametrize(("keep", "hour"), [("old", 6.5), ("new", 8)])
def test_the_side_that_is_kept_stands_through_later_cycles_and_relearning(changed, keep, hour):
    home, engine = changed
    with engine.editing(home.at(70)) as scene:
        assert get_facts(scene, conflicts_only=True)["total"] == 4
        assert (
            resolve_conflict(scene, conflicts(scene)[0]["id"], keep)["resolution"] == f"kept_{keep}"
        )
    for _ in range(2):
        replay.run(engine, home.until)
        scene = engine.scene(home.until)
        assert minutes_off(waking_facts(scene)[0], hour) <= 10
        assert len(waking_facts(scene, history=True)) == 2
        assert minutes_off(waking_facts(scene, known_at=home.at(45))[0], 6.5) <= 10
        assert [row["open"] for row in conflicts(scene)] == [False]
        with engine.editing(home.until):
            relearn(engine.store)


def test_the_users_correction_is_not_contradicted_by_the_same_old_data():
    home = household(0, days=70)
    engine = home.load(ROUTINES)
    replay.run(engine, home.at(30))
    with engine.editing(home.at(30)) as scene:
        told = record_fact(scene, WAKING, "usual_time", "7:30")
    assert minutes_off(told["previous"], 6.5) <= 10
    replay.run(engine, home.until)
    scene = engine.scene(home.until)
    assert [row["value"] for row in waking_facts(scene)] == ["07:30"]
    assert len(conflicts(scene)) == 1


@pytest.mark.parametrize("seen", [True, False])
def test_a_routine_ends_where_it_stopped_unless_its_sensor_could_not_see(seen):
    home = Home(100)
    home.pulses("switch.kettle", [home.at(day, 7) for day in range(40)])
    home.gaps = [] if seen else [(home.at(40), home.until)]
    (fact,) = get_facts(home.replay(ROUTINES), history=True)["facts"]
    assert fact["valid_to"] == (home.clock.iso(home.at(40, 7)) if seen else None)
    assert fact["weight"] < 0.3


def test_a_fridge_that_draws_more_changes_its_usual_draw():
    home, random = Home(56), np.random.default_rng(0)
    rows = []
    for start in np.arange(home.start, home.until, 1.5 * HOUR):
        watts = (80 if start < home.at(28) else 125) + random.normal(0, 2)
        rows += [(start, round(watts)), (start + 40 * MINUTE, 1)]
    home.add("sensor.fridge_power", rows, "power", unit="W")
    scene = home.replay(("signatures", "facts"))
    (fact,) = get_facts(scene, predicate="usual_draw")["facts"]
    assert (fact["previous"]["value"], fact["value"]) == pytest.approx((80, 125), abs=3)
    assert abs(moment(fact["valid_from"]) - home.at(28)) <= DAY
    assert len(conflicts(scene)) == 1


def test_sensors_that_move_together_are_one_conflict_and_their_past_outlives_relearning():
    home = household(0, days=6)
    engine = home.load(["facts"])
    replay.run(engine, home.at(3))
    with engine.editing(home.at(3)) as scene:
        for name in ("switch.kettle", "binary_sensor.kitchen_motion"):
            engine.store.entities.put(replace(scene.find(name), area="Shed", area_name="Shed"))
    for _ in range(2):
        replay.run(engine, home.until)
        scene = engine.scene(home.until)
        assert get_facts(scene, subject="shed")["total"] == len(conflicts(scene)) * 2 == 2
        (before,) = get_facts(scene, subject="switch.kettle", valid_at=home.at(1))["facts"]
        assert before["text"] == "Kettle: in the area Kitchen."
        with engine.editing(home.until):
            relearn(engine.store)


def test_a_pattern_is_a_fact_with_the_note_for_as_long_as_it_holds():
    home = door_and_light(days=45, follows=lambda day: day < 25)
    engine = home.load(("patterns", "facts"))
    replay.run(engine, home.at(24))
    (fact,) = get_facts(engine.scene(home.at(24)), subject="light.hall:on")["facts"]
    assert (fact["value"], fact["note"]) == ("light.hall:on", NOTE)
    assert fact["weight"] > 1 / (1 + 0.05 * 8)
    replay.run(engine, home.until)
    scene = engine.scene(home.until)
    (ended,) = get_facts(scene, changed_from=home.at(15))["facts"]
    assert ended["change"] == "ended"
    assert abs(moment(ended["valid_to"]) - home.at(25)) <= WEEK
    assert get_facts(scene, predicate="followed_by")["total"] == 0


def test_mining_again_changes_no_fact(changed):
    home, engine = changed
    engine.mine(home.at(70))
    before = dict(engine.store.shelf(Fact))
    engine.mine(home.at(70) + 5)
    assert dict(engine.store.shelf(Fact)) == before != {}
