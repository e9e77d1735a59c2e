"""What is found, and what is not."""

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.model.clock import HOUR
from tests.engine.homes import Home
from tests.engine.patterns.habits import DOOR, LIGHT, ONLY, door_and_light, pair, patterns, visits


@pytest.mark.parametrize(("delay", "lag"), [(5, 15), (35, 60), (180, 300), (900, 1800)])
def test_a_daily_habit_is_confirmed_at_its_own_lag(delay, lag):
    (row,) = patterns(door_and_light(days=28, delay=delay, hours=(8,)).replay(ONLY))
    assert (pair(row), row["status"], row["lag_window_seconds"]) == (
        (DOOR, LIGHT),
        "confirmed",
        lag,
    )
    assert row["typical_delay_seconds"] == pytest.approx(delay, rel=0.3)


def test_the_settings_bound_the_lag_and_the_floor():
    home = door_and_light(delay=60)
    assert [
        row["lag_window_seconds"] for row in patterns(home.replay(ONLY, max_lag_minutes=2))
    ] == [120]
    assert patterns(home.replay(ONLY, max_lag_minutes=0.25)) == []
    assert patterns(home.replay(ONLY, min_occurrences=50)) == []


@pytest.mark.parametrize("seed", range(3))
def test_sensors_that_share_only_busy_hours_and_busy_days_are_never_confirmed(seed):
    home, random = Home(42), np.random.default_rng(seed)
    busy = random.integers(1, 8, home.days)
    for number in range(8):
        moments = [
            home.at(day, hour + random.normal(0, 0.5))
            for day in range(home.days)
            for hour in (7, 19) * busy[day]
        ]
        home.pulses(f"binary_sensor.room_{number}", moments, "motion")
    assert [row for row in patterns(home.replay(ONLY)) if row["confirmed_at"]] == []


@pytest.mark.parametrize(
    "hour_on",
    [
        lambda day: 6,
        lambda day: 6 if day % 7 < 5 else 9,
        lambda day: 6 if day % 7 in (0, 2, 4) else 15,
        lambda day: 6 + day // 14,
    ],
    ids=["daily", "later at weekends", "three weekdays", "set anew"],
)
def test_two_timers_are_no_pattern_across_a_clock_change(hour_on):
    home = Home(56, first_day="2026-03-02")
    moments = [home.at(day, hour_on(day)) for day in range(home.days)]
    home.pulses("light.porch", moments).pulses("switch.boiler", [at + 30 for at in moments])
    assert [row for row in patterns(home.replay(ONLY)) if row["confirmed_at"]] == []


def test_two_people_are_never_paired_but_a_person_and_a_door_are():
    home = Home(14)
    moments = [at for _, at in visits(home, np.random.default_rng(0))]
    for name, lateness in (("person.ana", 0), ("person.bo", 5)):
        changes = [
            (at + lateness + HOUR / 2 * out, state)
            for at in moments
            for out, state in enumerate(("home", "not_home"))
        ]
        home.add(name, [(home.start, "not_home"), *changes])
    home.pulses(DOOR, [at + 10 for at in moments], "door")
    found = {pair(row) for row in patterns(home.replay(ONLY))}
    assert ("person.ana", DOOR) in found
    assert all(DOOR in entities for entities in found)


def test_field_case_01_restarts_make_no_pattern():
    home, random = Home(30), np.random.default_rng(0)
    restarts = [home.at(day, random.uniform(1, 23)) for day in range(home.days)]
    for number in range(3):
        rows = [row for at in restarts for row in ((at, "unavailable"), (at + 30 + number, "on"))]
        home.add(f"binary_sensor.window_{number}", [(home.start, "on"), *rows], "window")
    assert patterns(home.replay(ONLY)) == []


def test_anchors_that_b_could_not_see_are_no_misses():
    home = door_and_light(days=40, rate=1, follows=lambda day: not 14 <= day < 30)
    home.rows[LIGHT] = [row for row in home.rows[LIGHT] if not home.at(14) < row[0] < home.at(30)]
    home.add(LIGHT, [(home.at(14), "unavailable"), (home.at(30), "off")])
    (row,) = patterns(home.replay(ONLY))
    assert (row["status"], row["follow_rate"]) == ("confirmed", 1)


def test_nothing_is_learned_from_an_excluded_period():
    home = door_and_light(days=20, follows=lambda day: day < 12)
    assert patterns(home.replay(ONLY))
    engine = home.load(ONLY)
    with engine.editing(home.start) as scene:
        scene.shelf(Exclusion)["guests"] = Exclusion(home.start, home.at(12))
    replay.run(engine, home.until)
    assert patterns(engine.scene(home.until)) == []


def test_a_holiday_does_not_end_a_pattern():
    home = door_and_light(days=40, follows=lambda day: day < 14)
    home.add("person.ana", [(home.start, "home"), (home.at(14), "not_home")])
    assert [row["status"] for row in patterns(home.replay(ONLY))] == ["confirmed"]


def test_the_result_does_not_rest_on_reused_work():
    home = door_and_light(days=40, follows=lambda day: day > 20)
    engine = home.load(ONLY)
    replay.run(engine, home.until, lambda _: engine.past_changed())
    assert patterns(engine.scene(home.until)) == patterns(home.replay(ONLY)) != []
