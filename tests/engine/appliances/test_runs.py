import math

import numpy as np
import pytest

from home_rhythms_engine.extract.runs import DIP_SECONDS
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.report.appliances import appliance_json, list_runs
from tests.engine.appliances.plugs import (
    PLUG,
    WASH,
    daily,
    plug,
    runs_since,
    scene_of,
    seconds_of,
)
from tests.engine.homes import Home

FLICKER = [(3, watts) for watts in (6, 17, 12, 22, 8, 15)]


@pytest.mark.parametrize(
    ("before", "programme", "after"),
    [
        pytest.param([], [*WASH[:2], (22, 3), *WASH[2:]], [], id="a soak"),
        pytest.param([], [(40, 70), (15, 2100), (28, 0), (2, 30)], [], id="drying and a drain"),
        pytest.param([], [(8, 1800), (25, 3), (10, 300)], [], id="more soak than work"),
        pytest.param([], WASH, [(4, 2), (0.25, 160)] * 20, id="tumbles"),
        pytest.param([], WASH, [(0.6, 2), (0.1, 160)] * 40, id="frequent tumbles"),
        pytest.param([], WASH, [(8, 2), (1.5, 160)] * 6, id="long tumbles"),
        pytest.param([(180, 14)], WASH, [], id="a timer"),
        pytest.param(FLICKER * 8, WASH, [], id="a flickering timer"),
        pytest.param([], WASH, [(90, 13)], id="a display that stays lit"),
        pytest.param([], [(0.4, 600)], [], id="a pump"),
        pytest.param([], [(120, 7)], [], id="a small load"),
        pytest.param([], [*WASH[:2], (3, "unavailable"), *WASH[2:]], [], id="a dropout"),
    ],
)
def test_a_run_is_the_programme_and_no_more(before, programme, after):
    home = daily([*before, *programme, *after])
    starts = [home.at(day, 9) + seconds_of(before) for day in range(7, 12)]
    expected = [(start, start + seconds_of(programme)) for start in starts]
    # A first tumble that follows at once cannot be told from the work.
    slack = DIP_SECONDS if after else 0.01
    np.testing.assert_allclose(runs_since(home, 7), expected, rtol=0, atol=slack)


def test_two_loads_an_hour_apart_are_two_despite_a_long_soak():
    home, programme = Home(10), [*WASH[:2], (40, 3), *WASH[2:]]
    plug(home, [home.at(day, hour) for day in range(10) for hour in (8, 11)], programme)
    assert len(runs_since(home, 5)) == 10


def test_a_fridges_rests_end_its_runs_and_its_lamp_starts_none():
    home = Home(4)
    cycle = [(20, 80), (10, 0), (2, 18), (15, 0)]
    plug(home, np.arange(home.start + 60, home.until - HOUR, 47 * MINUTE), cycle, idle=0)
    found = runs_since(home, 2)
    assert len(found) >= 60
    assert {end - start for start, end in found} == {20 * MINUTE}


def test_gentle_work_is_no_timer_even_if_one_run_was_seen_only_from_its_middle():
    programme = [(12, 1900), (50, 32), (12, 1900)]
    home = daily(programme, days=8)
    home.gaps.append((home.at(4, 8), home.at(4, 9.22)))
    assert [end - start for start, end in runs_since(home, 5)] == [seconds_of(programme)] * 3


def test_a_pump_that_stuck_once_keeps_its_short_runs():
    home = Home(8)
    starts = [at for at in np.arange(home.at(0, 1), home.until, HOUR) if home.at(3) > at]
    plug(home, [*starts, *np.arange(home.at(4, 1), home.until, HOUR)], [(0.4, 600)])
    home.add(PLUG, [(home.at(3, 1), 600), (home.at(3, 20), 0.5)])
    assert len(runs_since(home, 7)) == 24


@pytest.mark.parametrize(("unit", "scale"), [("W", 1), ("kW", 0.001), ("BTU/h", 3.412142)])
def test_a_heat_pump_on_standby_is_idle_from_the_first_day_in_any_unit(unit, scale):
    home = daily([(60, 1500 * scale)], days=3, idle=18 * scale, unit=unit)
    found = list_runs(scene_of(home))["runs"]
    assert [(run["duration_seconds"], run["energy_kwh"]) for run in found] == [(3600, 1.5)] * 3
    assert found[0]["summary"] == "Plug: finished after 1 hour, and used 1.5 kWh."


def test_runs_in_one_slot_share_its_energy_without_the_standby():
    home = Home(1)
    plug(home, [home.at(0, 1)], [(2, 1800), (25, 9), (2, 1800)], idle=9)
    found = list_runs(scene_of(home))["runs"]
    assert [run["energy_kwh"] for run in found] == [0.06, 0.06]


def test_a_run_that_is_lost_from_sight_has_no_length():
    home = daily([(20, 900), (60, "unavailable"), (20, 900)], days=1)
    found = list_runs(scene_of(home))["runs"]
    assert [(bool(r["started_at"]), bool(r["finished_at"])) for r in found] == [
        (False, True),
        (True, False),
    ]
    assert {(run["duration_seconds"], run["energy_kwh"]) for run in found} == {(None, None)}


def test_a_dropout_just_after_the_end_leaves_it_finished():
    home = daily([(30, 900), (2, 0), (1, "unavailable")], days=1)
    scene = scene_of(home)
    running = scene.history.time_in(scene.find(PLUG).key, "started", home.start)
    assert list(running) == [(home.at(0, 9), home.at(0, 9.5))]


def test_it_counts_as_running_until_the_learned_pause_is_over():
    home = daily(WASH)
    end = home.at(11, 9) + seconds_of(WASH)
    known = (
        end + appliance_json(s := scene_of(home), s.find(PLUG).key)["finish_known_after_seconds"]
    )
    assert known - end <= 6 * MINUTE
    for moment, running in ((known - 1, True), (known, False)):
        scene = scene_of(home, moment)
        assert list_runs(scene)["runs"][0]["running"] is running
        assert bool(scene.history.time_in(s.find(PLUG).key, "started", end + 60)) is running


def test_false_zeros_do_not_break_a_steady_draw():
    home = daily([(4.8, 90), (0.2, 0)] * 36, days=1)
    scene = scene_of(home)
    slots = scene.history.slots(scene.find(PLUG).key, home.at(0, 9.5), home.at(0, 11.5))
    assert set(slots.low) == set(slots.mean) == {90}
    assert len(runs_since(home, 0)) == 1


def sunshine(hour):
    return round(max(0, 4000 * math.sin((hour % 24 - 7) * math.pi / 11)) * (7 < hour % 24 < 18))


@pytest.mark.parametrize(
    ("reason", "watts"),
    [
        ("follows_sun", sunshine),
        ("negative", lambda hour: -900 * (9 <= hour % 24 < 10)),
        ("negative", lambda hour: 200 - sunshine(hour)),
        ("never_rests", lambda hour: 140 + 70 * (hour % 1 < 0.4) + 2000 * (hour % 24 == 7)),
    ],
)
def test_a_meter_has_no_runs_and_a_question_about_them_no_answer(reason, watts):
    home = Home(14)
    rows = [(home.at(0, hour), watts(hour)) for hour in np.arange(0, 14 * 24, 0.25)]
    scene = scene_of(home.add(PLUG, rows, "power", unit="W"))
    assert appliance_json(scene, scene.find(PLUG).key)["reason"] == reason
    assert scene.history.event_types == list_runs(scene)["runs"] == []
    answer = ask(scene, "How often did the plug run yesterday?")
    assert (answer["kind"], answer["value"]) == ("unknown", None)
    with pytest.raises(RhythmsError, match="no single appliance"):
        list_runs(scene, entity_id=PLUG)


def test_a_pool_pump_on_a_daily_timer_is_an_appliance():
    assert len(runs_since(daily([(480, 700)]), 7)) == 5


def fridge(minute):
    return 85 * (minute % 47 < 18)


@pytest.mark.parametrize(
    ("reason", "watts"),
    [
        ("many_loads", lambda m: 25 + fridge(m) + 2000 * (m % 1440 > 420 and m % 211 < 3)),
        pytest.param(None, lambda m: fridge(m) + 1200 * (m % 47 == 0), id="an inrush"),
        pytest.param(None, lambda m: fridge(m) + 450 * (m % 700 < 20), id="a defrost"),
        pytest.param(None, lambda m: 18 + fridge(m) + 1800 * (4 < m % 47 < 14), id="a heat pump"),
    ],
)
def test_a_small_flat_shows_itself_by_a_kettle_on_top_of_a_fridge(reason, watts):
    home = Home(8)
    rows = [(home.start + minute * MINUTE, watts(minute)) for minute in range(8 * 1440)]
    scene = scene_of(home.add(PLUG, rows, "power", unit="W"))
    assert appliance_json(scene, scene.find(PLUG).key)["reason"] == reason
