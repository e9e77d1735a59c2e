"""One alert for one cause."""

from dataclasses import replace
from random import Random

import pytest

from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation as S

from .log import Log


def test_the_situations_share_no_more_than_the_false_alarms_that_are_allowed():
    assert sum(situation.share for situation in S) <= 1 + 1e-9


def test_an_observation_without_a_concern_is_no_alert():
    log = Log()
    log.add(None, "fridge", 1)
    assert log.alerts(5) == []


def test_a_deviation_and_its_dormancy_are_one_alert_that_clears_with_the_last():
    log = Log()
    first = log.add(S.COOLING_FAILS, "fridge", 1, 20, kind=Kind.SIGNATURE_CHANGED)
    second = log.add(S.MACHINE_FAULT, "fridge", 9, 22)
    [alert] = log.alerts(10)
    assert alert["kinds"] == ["signature_changed", "dormant"]
    assert alert["observation_ids"] == [first, second]
    assert (alert["priority"], alert["raised_at"]) == ("urgent", log.iso(1))
    assert alert["entity_ids"] == ["switch.fridge"]
    assert log.alerts(21)[0]["open"]
    [cleared] = log.alerts(23)
    assert (cleared["id"], cleared["cleared_at"]) == (alert["id"], log.iso(22))


@pytest.mark.parametrize(
    ("first", "second", "cause", "hour", "count"),
    [
        ("group", "thing_1", "", 3, 1),
        ("plug_a", "plug_b", "", 3, 1),
        ("plug_a", "plug_b", "", 100, 2),
        ("fridge", "pump", "heat wave", 100, 1),
        ("fridge", "pump", "", 3, 2),
    ],
)
def test_a_group_a_device_and_a_named_cause_join(first, second, cause, hour, count):
    log = Log()
    log.add(S.LEFT_ON, first, 1, cause=cause)
    log.add(S.LEFT_ON, second, hour, cause=cause)
    assert len(log.alerts(101)) == count


def test_ten_real_faults_are_ten_alerts_at_the_lowest_sensitivity():
    log = Log(false_alarms_per_month=0.1)
    for number in range(10):
        log.add(S.SENSOR_FAULT, f"thing_{number}", 1)
    assert len(log.alerts(2)) == 10


def test_an_alert_names_few_things():
    log = Log()
    log.add(S.SENSOR_FAULT, " ".join(f"thing_{number}" for number in range(12)), 1)
    assert log.alerts(2)[0]["entity_ids"] == [f"switch.thing_{number}" for number in range(8)]


def test_the_same_trouble_again_is_a_new_alert_unless_it_was_only_found_late():
    log = Log()
    log.add(S.MACHINE_FAULT, "pump", 1, 5)
    log.add(S.MACHINE_FAULT, "pump", 6, 7, began=2)
    log.add(S.MACHINE_FAULT, "pump", 12, began=11)
    assert [len(row["observation_ids"]) for row in log.alerts(13)] == [1, 2]


def test_a_notice_that_turns_urgent_needs_a_new_answer():
    log = Log()
    log.add(S.MACHINE_FAULT, "fridge", 1)
    log.answer(2, "ok")
    log.add(S.COOLING_FAILS, "fridge", 3)
    [alert] = log.alerts(4)
    assert (alert["priority"], alert["answer"]) == ("urgent", None)


@pytest.mark.parametrize(("hour", "answer"), [(100, "ok"), (3, "not_useful")])
def test_possible_harm_is_not_hidden_in_an_old_or_unwanted_notice(hour, answer):
    log = Log()
    log.add(S.SENSOR_FAULT, "fridge", 1)
    log.answer(2, answer)
    log.add(S.COOLING_FAILS, "fridge", hour)
    first, _ = log.alerts(101)
    assert (first["priority"], first["raised_at"], first["open"]) == ("urgent", log.iso(hour), True)


def test_a_late_watch_and_a_door_at_night_are_news_whatever_else_is_amiss_there():
    log = Log()
    log.add(S.ROUTINE_STOPPED, "door", 1)
    log.add(S.WATCH_LATE, "door", 2)
    log.add(S.DOOR_AT_ODD_HOUR, "door", 3)
    situations = [row["situation"] for row in log.alerts(4)]
    assert situations == ["watch_late", "door_at_odd_hour", "routine_stopped"]


def test_what_follows_from_a_silence_is_part_of_it_unless_it_outlasts_it():
    log = Log()
    log.add(S.NO_MOVEMENT, "door", 1, 6)
    log.add(S.LEFT_ON, "thing_0", 2, 6.5)
    log.add(S.WATCH_LATE, "thing_1", 3)
    [silence] = log.alerts(7)
    assert (len(silence["observation_ids"]), silence["open"]) == (3, False)
    assert silence["entity_ids"] == ["switch.door"]
    late, _ = log.alerts(9)
    assert (late["situation"], late["raised_at"]) == ("watch_late", log.iso(8))


@pytest.mark.parametrize(("expected", "priority"), [(False, "urgent"), (True, "notable")])
def test_a_visit_is_notable_once_visits_are_expected(expected, priority):
    log = Log(visits_expected=expected)
    log.add(S.SOMEONE_IN, "door", 1)
    assert log.alerts(2, priority=priority)


def test_dismissing_its_observation_clears_an_alert():
    log = Log()
    name = log.add(S.LEFT_ON, "door", 1)
    log.scene(2)
    with log.engine.editing(log.at(2)) as scene:
        scene.ledger.dismiss(name, scene.now)
    assert log.alerts(3, open_only=True) == []
    assert log.alerts(3)[0]["ending"] == "dismissed"


@pytest.mark.parametrize("seed", range(8))
def test_what_comes_later_never_takes_an_alert_back(seed):
    random, log = Random(seed), Log()
    for _ in range(60):
        at = random.uniform(1, 300)
        name = random.choice(["fridge", "plug_a", "plug_b", "group", "thing_0"])
        ends = at + random.expovariate(1 / 8)
        log.add(random.choice(list(S)), name, at, ends, began=at - random.uniform(0, 1))
    last = {(row["id"], row["raised_at"]) for row in log.alerts(500)}
    for hour in range(5, 400, 7):
        raised = {(row["id"], row["raised_at"]) for row in log.alerts(hour)}
        assert raised == {row for row in last if row[1] <= log.iso(hour)}


@pytest.mark.parametrize(("until", "count"), [(5, 0), (15, 1)])
def test_a_concern_that_is_dated_ahead_holds_only_if_its_observation_lasts(until, count):
    log = Log()
    log.add(S.SENSOR_FAULT, "door", 1, until)
    [row] = log.rows
    log.rows = [replace(row, concern=replace(row.concern, at=log.at(10), if_it_lasts=True))]
    assert log.alerts(9) == []
    assert len(log.alerts(20)) == count
