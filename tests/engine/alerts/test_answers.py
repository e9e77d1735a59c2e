"""What the buttons do, and which sources go quiet."""

import pytest

from home_rhythms_engine.alerts import Answer, answer, hear_again
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.situations import Situation as S
from home_rhythms_engine.upkeep.corrections import excluded_periods
from home_rhythms_engine.upkeep.forget import forget_entities
from tests.promises import assert_names_kept, field_paths

from .log import Log


def daily(log, situation, days, name="door"):
    for day in days:
        log.add(situation, name, day * 24 + 1, day * 24 + 3)


def test_ok_and_snooze_leave_an_alert_open():
    log = Log()
    log.add(S.LEFT_ON, "door", 1)
    log.answer(2, "snoozed")
    [alert] = log.alerts(2, open_only=True)
    assert (alert["answer"], alert["snoozed_until"]) == ("snoozed", log.iso(4))
    log.answer(3, "ok")
    [alert] = log.alerts(3, open_only=True)
    assert (alert["answer"], alert["snoozed_until"]) == ("ok", None)


def test_normal_now_clears_it_and_quietens_nothing():
    log = Log()
    name = log.add(S.ROUTINE_STOPPED, "door", 1)
    log.answer(2, "normal")
    assert log.alerts(3)[0]["ending"] == "normal"
    assert log.scene(3).ledger.is_dismissed(name)
    assert log.quietened(3) == []


def test_a_source_that_keeps_crying_wolf_goes_quiet_until_it_has_stopped():
    log = Log()
    daily(log, S.LEFT_ON, [*range(10), 50])
    daily(log, S.LEFT_ON, [8], "pump")
    assert len(log.alerts(10 * 24)) == 3 + 1
    [quiet] = log.quietened(10 * 24)
    assert (quiet["entity_ids"], quiet["reason"]) == (["switch.door"], "cried_wolf")
    assert quiet["summary"].startswith("Door: no more alerts")
    assert log.quietened(49 * 24) == []
    assert len(log.alerts(51 * 24)) == 3 + 1 + 1


def test_alerts_that_get_an_ok_are_not_crying_wolf():
    log = Log()
    daily(log, S.LEFT_ON, range(6))
    for day in range(6):
        log.answer(day * 24 + 2, "ok")
    assert len(log.alerts(7 * 24)) == 6


@pytest.mark.parametrize("situation", [S.NO_MOVEMENT, S.WATCH_LATE])
def test_a_stop_of_all_movement_and_a_late_watch_are_never_quietened(situation):
    log = Log()
    daily(log, situation, range(12))
    log.answer(2, "not_useful")
    assert len(log.alerts(13 * 24)) == 12
    assert log.quietened(13 * 24) == []


def test_not_useful_quietens_for_a_season_and_the_second_time_for_good():
    log = Log()
    daily(log, S.LEFT_ON, [0, 40, 100, 300])
    log.answer(2, "not_useful")
    assert log.alerts(2.5)[0]["ending"] == "not_useful"
    assert log.quietened(3)[0]["until"] == log.iso(2 + 90 * 24)
    assert len(log.alerts(101 * 24)) == 2
    log.answer(101 * 24, "not_useful")
    assert len(log.alerts(301 * 24)) == 2
    assert log.quietened(301 * 24)[0]["until"] is None


def test_a_quietened_source_can_be_heard_again_without_its_old_alerts():
    log = Log()
    daily(log, S.LEFT_ON, [0, 1, 2, 5])
    log.answer(2, "not_useful")
    [quiet] = log.quietened(4 * 24)
    with log.engine.editing(log.at(4 * 24)) as scene:
        hear_again(scene, quiet["id"])
    assert log.quietened(6 * 24) == []
    assert [row["raised_at"] for row in log.alerts(6 * 24)] == [log.iso(5 * 24 + 1), log.iso(1)]


def test_yes_to_guests_keeps_the_whole_visit_out_of_learning_and_no_takes_that_back():
    log = Log()
    log.add(S.GUESTS, "door", 30, 130, began=5)
    assert log.alerts(31)[0]["is_question"]
    log.answer(31, "yes")
    assert list(log.scene(80).history.excluded) == [(log.at(5), log.at(80))]
    assert list(log.scene(200).history.excluded) == [(log.at(5), log.at(130))]
    assert excluded_periods(log.scene(200))[0]["end"] == log.iso(130)
    log.answer(200, "no")
    assert not log.scene(201).history.excluded


def test_an_alert_goes_with_its_forgotten_entity():
    log = Log()
    log.add(S.LEFT_ON, "door", 1)
    log.answer(2, "not_useful")
    forget_entities(log.engine.store, [log.scene(3).find("switch.door")], log.at(3))
    log.rows.clear()
    assert (log.alerts(4), log.quietened(4)) == ([], [])
    query = "SELECT count(*) FROM documents WHERE shelf LIKE 'alert%'"
    assert log.engine.store.connection.execute(query).fetchone() == (0,)


def test_unknown_ids_and_unfit_answers_are_refused():
    log = Log()
    log.add(S.LEFT_ON, "door", 1)
    scene = log.scene(2)
    with pytest.raises(RhythmsError, match="no alert has the id x"):
        answer(scene, "x", Answer.OK)
    with pytest.raises(RhythmsError, match="no quietened source"):
        hear_again(scene, "x")
    with pytest.raises(RhythmsError, match=r"takes the answer ok, .*, and not yes"):
        log.answer(2, "yes")


def test_released_fields_of_alerts_are_kept():
    log = Log()
    daily(log, S.LEFT_ON, [0])
    log.answer(2, "not_useful")
    fields = [*field_paths("alerts", log.alerts(4)), *field_paths("quietened", log.quietened(4))]
    situations = (f"situation {row} {row.priority}" for row in S)
    assert_names_kept("alerts", [*fields, *situations, *(f"answer {row}" for row in Answer)])
