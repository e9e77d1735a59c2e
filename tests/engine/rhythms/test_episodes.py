"""Dormancy and bursts."""

from dataclasses import replace
from datetime import datetime
from random import Random

import pytest

from tests.engine.homes import Home
from tests.engine.rhythms.habits import (
    DOOR,
    OPENED,
    at_random,
    habit,
    leave,
    minutes_from,
    raised,
    replay,
    rhythm,
    with_door,
)


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def test_a_stopped_weekly_habit_gets_one_plain_sentence_and_keeps_its_type():
    home = Home(163)
    scene = replay(with_door(home, habit(home, 3, range(0, 141, 7), 0.2), name="Bin store door"))
    (dormant,) = raised(scene)
    assert dormant["summary"] == "Bin store door: hasn't opened for 23 days; usually opens weekly."
    assert (dormant["kind"], dormant["subject"], dormant["open"]) == ("dormant", OPENED, True)
    for row in (rhythm(scene), rhythm(scene, f"{DOOR}:closed")):
        assert (row["pattern_type"], row["dormancy_id"]) == ("weekly", dormant["id"])


def test_dormancy_needs_more_than_twice_the_mean_interval():
    home = Home(110)
    (dormant,) = raised(replay(with_door(home, habit(home, 2, range(100), spread=0.1))))
    assert 2 < (moment(dormant["detected_at"]) - home.at(99, 2)) / 86400 < 4


def test_a_habit_that_is_often_skipped_is_given_longer():
    home, random = Home(120), Random(3)
    days = [day for day in range(100) if random.random() > 0.2]
    (dormant,) = raised(replay(with_door(home, habit(home, 9, days))))
    assert 5 < (moment(dormant["detected_at"]) - home.at(days[-1], 9)) / 86400 < 11


def test_a_dormancy_closes_as_resumed_at_the_next_check():
    home = Home(60)
    back = home.at(50, 9)
    engine = with_door(home, [*habit(home, 9, range(40), spread=0), back]).load(["rhythms"])
    engine.advance(back - 60)
    (resumed,) = engine.advance(back + 240)
    assert (resumed.kind, resumed.detected_at) == ("resumed", back)
    assert resumed.summary == "Door: opened again, after 11 days."
    dormant = raised(engine.scene(back + 240), "dormant")[0]
    assert (dormant["resolution"], moment(dormant["closed_at"])) == ("resumed", back)
    assert not rhythm(engine.scene(back + 240))["dormant"]


def test_one_long_stop_does_not_become_the_yardstick():
    home = Home(110)
    scene = replay(with_door(home, habit(home, 9, [*range(40), *range(70, 100)])))
    assert rhythm(scene)["pattern_type"] == "daily"
    assert [row["kind"] for row in raised(scene)] == ["dormant", "resumed", "dormant"]
    assert moment(raised(scene)[-1]["detected_at"]) < home.at(104)


def test_a_pump_without_a_period_is_dormant_after_an_unlikely_silence():
    home = Home(70)
    (dormant,) = raised(replay(with_door(home, at_random(home, 12, last=60))))
    assert home.at(60) < moment(dormant["detected_at"]) < home.at(63)


def test_an_appliance_that_never_stops_is_said_not_to_have_finished():
    home = Home(40)
    rows = [(home.at(0, hour / 2), 80 * (hour % 2)) for hour in range(30 * 48)]
    (dormant,) = raised(replay(home.add("sensor.fridge", rows, "power", unit="W")))
    assert dormant["summary"].endswith("usually finishes every 60 minutes or so.")


def test_a_monthly_habit_goes_dormant():
    home = Home(400)
    scene = replay(with_door(home, habit(home, 9, [round(n * 30.44) for n in range(10)])))
    (dormant,) = raised(scene)
    assert 61 < (moment(dormant["detected_at"]) - home.at(274)) / 86400 < 100


def test_field_case_02_nine_days_offline_are_not_dormancy():
    home = Home(60)
    with_door(home, habit(home, 8, [day for day in range(60) if not 40 <= day < 49]))
    home.add(DOOR, [(home.at(40), "unavailable"), (home.at(49), "off")])
    home.pulses("binary_sensor.stopped", habit(home, 9, range(40)), "door")
    found = [(row["kind"], row["subject"]) for row in raised(replay(home))]
    assert found == [("sensor_fault", DOOR), ("dormant", "binary_sensor.stopped:opened")]


def test_a_weekly_habit_whose_days_all_fall_in_outages_is_not_dormant():
    home = Home(180)
    with_door(home, habit(home, 18, range(0, 140, 7)))
    home.gaps = [(home.at(day, 12), home.at(day, 23)) for day in range(140, 180, 7)]
    assert raised(replay(home)) == []


def test_field_case_04_a_television_that_is_unavailable_when_off_raises_nothing():
    home, random = Home(90), Random(1)
    for day in sorted(random.sample(range(70), 25)):
        on = home.at(day, random.uniform(19, 20))
        home.add(
            "media_player.tv", [(on, "idle"), (on + 60, "playing"), (on + 7200, "unavailable")]
        )
    scene = replay(home)
    assert rhythm(scene, "media_player.tv:playing")["pattern_type"] == "irregular_recurring"
    assert raised(scene) == []


def test_field_case_09_a_holiday_is_neither_dormancy_nor_learned():
    home = Home(75)
    leave(home, (home.at(35, 11), home.at(47, 15)))
    with_door(home, habit(home, 9, [*range(36), *range(48, 68)]))
    assert raised(replay(home, until=home.at(67))) == []
    scene = replay(home)
    row = rhythm(scene)
    assert (row["skip_share"], row["goes_on_when_away"]) == (0, False)
    assert minutes_from(row, 9) <= 15
    assert [row["subject"] for row in raised(scene)] == [OPENED]


def test_a_person_whose_state_is_unknown_is_not_away():
    home = Home(50)
    home.add("person.ana", [(home.start, "unknown")])
    assert len(raised(replay(with_door(home, habit(home, 9, range(36)))), "dormant")) == 1


@pytest.mark.parametrize("regular", [True, False])
def test_what_has_gone_on_in_an_empty_home_can_go_dormant_in_one(regular):
    home = Home(62)
    leave(home, (home.at(40, 11), home.at(70)))
    with_door(home, habit(home, 6, range(50)) if regular else at_random(home, 10, last=50))
    scene = replay(home)
    assert rhythm(scene)["goes_on_when_away"]
    assert [row["subject"] for row in raised(scene)] == [OPENED]


def test_a_weekly_cleaner_does_not_make_a_door_one_that_goes_on_alone():
    home = Home(75)
    work = [(home.at(day, 8.2), home.at(day, 17.5)) for day in range(60) if day % 7 < 5]
    leave(home, *work, (home.at(60, 8.2), home.at(80)))
    moments = habit(home, 8, range(61), 0.1) + habit(home, 17.5, range(60), 0.1)
    assert raised(replay(with_door(home, moments + habit(home, 11, range(1, 60, 7))))) == []


def test_a_lock_that_stops_jamming_is_no_news():
    home = Home(60)
    for day in range(60):
        states = [(8, "unlocked"), *([(8.1, "jammed")] * (day < 30)), (8.2, "locked")]
        home.add("lock.front", [(home.at(day, hour), state) for hour, state in states])
    scene = replay(home)
    assert rhythm(scene, "lock.front:jammed")["pattern_type"] == "daily"
    assert raised(scene) == []


@pytest.mark.parametrize("change", ["switched_off", "not_followed"])
def test_a_dormancy_closes_when_it_is_no_longer_wanted(change):
    home = Home(50)
    engine = with_door(home, habit(home, 9, range(30))).load(["rhythms"])
    engine.advance(home.at(45))
    if change == "switched_off":
        engine.settings = replace(engine.settings, dormancy=False)
    else:
        engine.store.entities.put(replace(engine.store.entities.find(DOOR), followed=False))
    engine.advance(home.until)
    assert [row["resolution"] for row in raised(engine.scene(home.until))] == [change]


def bursting(days=(50,)):
    home = Home(90)
    extra = [at for day in days for at in at_random(home, 25, day, day + 3, seed=day)]
    return with_door(home, at_random(home, 6) + extra)


def test_a_burst_is_one_observation_and_changes_no_state():
    home = bursting()
    scene = replay(home)
    (burst,) = raised(scene)
    assert (burst["kind"], burst["subject"], burst["resolution"]) == ("burst", OPENED, "ended")
    assert home.at(50) < moment(burst["detected_at"]) < home.at(54)
    assert burst["details"]["count"] > burst["details"]["percentile_90"]
    assert (rhythm(scene)["pattern_type"], rhythm(scene)["dormant"]) == (
        "irregular_recurring",
        False,
    )


def test_one_burst_does_not_hide_the_next():
    assert len(raised(replay(bursting((40, 70))), "burst")) == 2


def test_bursts_can_be_switched_off():
    assert raised(replay(bursting(), bursts=False)) == []


def test_a_sensor_that_is_always_busier_at_weekends_does_not_burst():
    home = Home(120)
    weekends = [at for day in range(5, 118, 7) for at in at_random(home, 40, day, day + 2, day)]
    assert raised(replay(with_door(home, at_random(home, 4) + weekends))) == []


def test_a_bouncing_contact_is_no_burst():
    home = Home(50)
    bounces = [home.at(45, 12) + 3 * n for n in range(40)]
    assert raised(replay(with_door(home, habit(home, 9, range(50)) + bounces))) == []


def test_frequent_checks_find_what_daily_ones_find():
    home = Home(40)
    with_door(home, habit(home, 9, [*range(25), *range(33, 40)]))
    engine = home.load(["rhythms"])
    for hour in range(1, 40 * 24 + 1):
        engine.advance(home.at(0, hour))
    assert raised(engine.scene(home.until)) == raised(replay(home)) != []


@pytest.mark.parametrize(("period", "kind"), [(1, "daily"), (7, "weekly"), (30, "monthly")])
def test_a_habit_keeps_its_type_through_a_burst(period, kind):
    home = Home(215)
    moments = habit(home, 9, range(0, 215, period)) + at_random(home, 8, 190, 193)
    scene = replay(with_door(home, moments))
    assert [row["kind"] for row in raised(scene)] == ["burst"]
    assert rhythm(scene)["pattern_type"] == kind
