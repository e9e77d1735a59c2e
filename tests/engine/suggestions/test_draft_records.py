"""A draft is the present habit, and its backtest and words are those of what is saved."""

import pytest

from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.suggestions import draft_automation
from tests.engine.suggestions.homes import DAYS, Habits

LAMP, DOOR, LOCK, HALL = "light.lamp", "binary_sensor.door", "lock.front", "binary_sensor.hall"


def from_pattern(home, cause, effect):
    scene = home.replay(["patterns"])
    rows = list_patterns(scene)["patterns"]
    (row,) = (r for r in rows if r["event_a"].startswith(cause) and r["event_b"] == effect)
    return draft_automation(scene, pattern_id=row["id"])


def from_routine(home, event):
    return draft_automation(home.replay(["rhythms"]), event=event)


def with_a_door(home, moments):
    home.during(DOOR, [(at, home.soon(at, 10, 30)) for at in moments], "door")
    unlocked = [(at - 5, home.soon(at, 110, 190)) for at in moments]
    return home.during(LOCK, unlocked, states=("unlocked", "locked"))


def test_a_routine_is_drafted_at_its_present_time_with_weekends_apart():
    home = Habits()
    home.during(LAMP, home.evenings(19.5, 23, range(18)) + home.evenings(20.7, 23, range(18, DAYS)))
    mornings = [home.about(home.at(day, 7.5 if day % 7 < 5 else 9)) for day in range(DAYS)]
    scene = home.pulses("switch.coffee", mornings, seconds=600).replay(["rhythms"])
    (trigger,) = draft_automation(scene, event=f"{LAMP}:on")["automation"]["triggers"]
    assert "20:36" < trigger["at"] < "20:48"
    working, free = draft_automation(scene, event="switch.coffee:on")["automation"]["triggers"]
    assert "07:24" < working["at"] < "07:36"
    assert ("08:50" < free["at"] < "09:10", free["weekday"]) == (True, ["sat", "sun"])


def test_a_run_that_finds_the_door_locked_is_not_right_for_being_near_a_locking():
    home = Habits()
    with_a_door(home, [home.about(home.at(day, 8), 12) for day in range(DAYS)])
    draft = from_routine(home, f"{LOCK}:locked")
    assert draft["backtest"]["runs"] <= DAYS
    assert draft["backtest"]["fired"] < 7
    assert "and found it done already" in draft["backtest_words"][0]
    assert "seldom have been of use" in draft["warnings"][0]


def test_every_run_is_counted_except_during_the_delay():
    home = Habits()
    visits = [at for at, _ in home.visits()]
    home.pulses(HALL, [at + seconds for at in visits for seconds in (0, 30, 60)], "motion")
    home.pulses(LAMP, [home.soon(at, 170, 200) for at in visits[::2]], seconds=900)
    draft = from_pattern(home, HALL, f"{LAMP}:on")
    assert draft["automation"]["mode"] == "single"
    assert draft["backtest_words"] == [
        "In 35 days it would have acted 280 times:"
        " 140 when someone did the same by hand, and 140 when nobody did."
    ]
    assert "often have been wrong: 140 of the 280" in draft["warnings"][0]


def test_a_door_is_locked_only_once_it_has_stayed_closed():
    home = Habits()
    with_a_door(home, [at for at, _ in home.visits()])
    automation = from_pattern(home, DOOR, f"{LOCK}:locked")["automation"]
    (trigger,) = automation["triggers"]
    assert (trigger["to"], trigger["for"]) == (["off"], {"minutes": 2})
    assert automation["conditions"] == [{"condition": "state", "entity_id": DOOR, "state": ["off"]}]


def test_the_door_is_looked_at_after_the_delay():
    home = Habits()
    moments = [at for at, _ in home.visits()]
    with_a_door(home, moments).pulses(HALL, [home.soon(at) for at in moments], "motion")
    draft = from_pattern(home, HALL, f"{LOCK}:locked")
    steps = draft["automation"]["actions"]
    assert [next(iter(step)) for step in steps] == ["delay", "condition", "action"]
    assert draft["words"][0].endswith("only if the door is closed.")


def test_a_contact_that_sets_a_locking_off_must_be_closed_even_if_it_may_be_another_doors():
    home = Habits()
    moments = [at for at, _ in home.visits()]
    home.during(DOOR, [(at, home.soon(at, 5, 40)) for at in moments], "door")
    unlocked = [(home.soon(at, -1500, -600), home.soon(at, 42, 50)) for at in moments]
    home.during(LOCK, unlocked, states=("unlocked", "locked"))
    draft = from_pattern(home, DOOR, f"{LOCK}:locked")
    assert draft["automation"]["triggers"][0]["to"] == ["off"]
    assert [row["entity_id"] for row in draft["automation"]["conditions"]] == [DOOR]
    assert "No sensor is known" in draft["warnings"][-1]


@pytest.mark.parametrize("others", [(), ("lock.not_followed",)])
def test_a_group_of_locks_waits_for_each_door_that_is_known(others):
    home, names = Habits(), ("front", "back")
    unlocked, states = home.evenings(), ("unlocked", "locked")
    for name in names:
        home.during(f"lock.{name}", unlocked, states=states, device=name)
        home.during(f"binary_sensor.{name}", [], "door", device=name)
    home.during("lock.all", unlocked, states=states, members=(LOCK, "lock.back", *others))
    draft = from_routine(home, "lock.all:locked")
    doors = {row["entity_id"] for row in draft["automation"]["conditions"]}
    assert doors == {f"binary_sensor.{name}" for name in names}
    assert len(draft["warnings"]) == len(others)


def test_a_routine_that_has_stopped_and_a_heater_come_with_warnings():
    home = Habits()
    home.during("switch.heater", home.evenings(days=range(DAYS - 6)))
    stopped, hazard = from_routine(home, "switch.heater:on")["warnings"]
    assert "seems to have stopped" in stopped
    assert hazard.startswith("The heater seems to be a heater")
