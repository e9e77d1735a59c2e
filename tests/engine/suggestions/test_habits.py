"""Which automations are suggested for what people do by hand, and which are not."""

import json
import re

import pytest

from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.upkeep.corrections import dismiss, restore
from tests.engine.suggestions.homes import DAYS, Habits, suggested
from tests.engine.suggestions.test_drafts import by_automation

ROOM, LAMP = "binary_sensor.study", "light.lamp"


def room(home):
    visits = home.visits()
    home.during(ROOM, visits, "occupancy")
    return visits


@pytest.mark.parametrize("minutes", [2.5, 0.1])
def test_a_group_is_lit_after_dark_and_turned_off_again_also_at_a_solstice(minutes):
    home, bulbs = Habits(minutes), ("light.a", "light.b")
    lit = home.by_hand([visit for visit in room(home) if home.is_dark(visit[0])])
    home.during(LAMP, lit, members=bulbs).during("light.all", lit, members=(LAMP, "light.other"))
    home.during("light.other", [])
    for bulb in bulbs:
        home.during(bulb, [(home.soon(start, -0.1, 0.3), end) for start, end in lit])
    ((entity_id, row),) = json.loads(json.dumps(home.suggested())).items()
    assert entity_id == LAMP
    assert row["words"] == [
        "The lamp turns on after the study senses someone."
        " This happens only between sunset and sunrise.",
        "The lamp turns off once the study has been clear for 1 minute.",
    ]
    assert "senses someone, but only between sunset and sunrise. In " in row["summary"]
    on, off = row["automations"]
    assert on["conditions"] == [{"condition": "sun", "after": "sunset", "before": "sunrise"}]
    assert off["triggers"][0]["for"] == {"minutes": 1}
    assert on["id"] != off["id"]
    assert NOTE in on["description"]
    assert (row["backtest"]["right"], row["backtest"]["wrong"]) == (2 * len(lit), 0)


def test_a_light_that_is_put_out_before_the_room_clears_is_still_turned_off():
    home = Habits()
    home.during(LAMP, [(start, end - 45) for start, end in home.by_hand(room(home))])
    assert "has been clear" in home.suggested()[LAMP]["words"][1]


def test_with_a_motion_sensor_the_wait_outlasts_people_sitting_still():
    home = Habits()
    visits = home.visits()
    moved = [at for start, end in visits for at in (*range(int(start), int(end), 200), end)]
    home.pulses(ROOM, moved, "motion").during(LAMP, home.by_hand(visits))
    row = home.suggested()[LAMP]
    (trigger,) = row["automations"][1]["triggers"]
    assert (trigger["to"], trigger["for"]) == (["off"], {"minutes": 5})
    assert row["words"][1] == "The lamp turns off 5 minutes after the study last sensed motion."


def test_a_light_level_is_the_one_from_before_the_lamp_came_on():
    home, levels, lit = Habits(), [], []
    for visit in room(home):
        level = home.random.choice((5, 20, 35, 120, 300))
        levels.append((visit[0] - 1500, level))
        if level < 50:
            lit += home.by_hand([visit])
            levels += [(lit[-1][0] + 1, level + 200)]
    home.during(LAMP, lit).add("sensor.lux", levels, "illuminance", unit="lx")
    row = home.suggested()[LAMP]
    (condition,) = row["automations"][0]["conditions"]
    assert condition["entity_id"] == "sensor.lux"
    assert 35 < condition["below"] < 120
    assert re.search(r"while the lux is below [\d.]+ lx", row["words"][0])


def test_a_lamp_goes_by_the_television_rather_than_the_clock():
    home = Habits()
    watched = home.evenings()
    home.during("media_player.tv", watched, states=("playing", "off"))
    home.during(LAMP, [(home.soon(start), home.soon(end, 40, 110)) for start, end in watched])
    row = home.suggested()[LAMP]
    assert row["summary"].startswith("Lamp: could be automated, so that it turns on after the tv")
    assert row["words"][1] == "The lamp turns off once the tv has been off for 1 minute."


def test_hours_and_weekdays_are_learned():
    home = Habits()
    wanted = [
        visit
        for visit in room(home)
        if 10 < (then := home.clock.local(visit[0])).hour < 21 and then.weekday() < 5
    ]
    words = home.during("fan.desk", home.by_hand(wanted)).suggested()["fan.desk"]["words"][0]
    assert "on weekdays" in words
    assert "between 10:00 and 21:30" in words


def test_a_lamp_follows_the_sun_and_a_blind_the_clock_while_someone_is_home():
    home = Habits()
    dusks = [(home.about(home.sunset(d) - 1200), home.about(home.at(d, 23))) for d in range(DAYS)]
    out = [day for day in range(DAYS) if day % 3 == 0]
    home.during("person.ana", home.evenings(20, 23, out), states=("not_home", "home"))
    shut = home.evenings(21.5, 33, [day for day in range(DAYS - 1) if day not in out])
    home.during("cover.blind", shut, "blind", ("closed", "open"))
    rows = home.during(LAMP, dusks).suggested()
    assert list(rows) == [LAMP, "cover.blind"]
    (on,), (off,) = (row["triggers"] for row in rows[LAMP]["automations"])
    assert (on["trigger"], on["event"]) == ("sun", "sunset")
    assert on["offset"] == "-00:20:00"
    assert off["at"] == "23:00:00"
    assert re.fullmatch(
        r"The blind closes at 21:\d\d. This happens only while someone is home.",
        rows["cover.blind"]["words"][0],
    )


def test_the_present_time_is_followed_with_weekends_apart():
    home = Habits()
    home.during(LAMP, home.evenings(19.5, 23, range(14)) + home.evenings(21.5, 23, range(14, DAYS)))
    mornings = [home.about(home.at(day, 6 if day % 7 < 5 else 9.5)) for day in range(DAYS)]
    home.during("switch.radio", [(at, home.soon(at, 600, 9000)) for at in mornings])
    rows = home.suggested()
    assert rows[LAMP]["automations"][0]["triggers"][0]["at"] == "21:30:00"
    assert re.search("on weekdays and at 09:.. at weekends", rows["switch.radio"]["words"][0])
    assert "Nothing here turns the radio off" in rows["switch.radio"]["warnings"][0]


def test_nothing_is_suggested_for_machines_chance_and_habits_given_up():
    home = Habits()
    visits, days = room(home), range(DAYS)
    home.during("light.at_once", [(home.soon(a, 0.1, 0.5), home.soon(b)) for a, b in visits])
    home.during("light.steady", [(home.soon(a, 4, 4.5), home.soon(b)) for a, b in visits])
    home.during("switch.timer", [(home.at(day, 9) + 0.3, home.at(day, 11)) for day in days])
    home.during("light.dusk", [(home.sunset(day) + 900, home.at(day, 23)) for day in days])
    home.during("switch.now_and_then", home.by_hand(visits[::3]))
    home.during("fan.given_up", home.evenings(days=range(DAYS - 5)))
    home.during("fan.too_new", home.evenings(3, 5, range(DAYS - 8, DAYS)))
    rows = home.suggested()
    assert [row["words"] for row in rows.values() if "turns on" in row["words"][0]] == []
    assert not rows.keys() & {"light.at_once", "light.steady", "switch.timer", "light.dusk"}


def test_what_is_known_to_be_an_automations_doing_is_not_suggested():
    home = Habits()
    engine = by_automation(home.during(LAMP, home.evenings()).load([]), LAMP)
    assert suggested(engine.scene(home.until)) == {}


def test_time_that_was_not_observed_counts_neither_way():
    home = Habits()
    home.during(LAMP, home.evenings(days=[day for day in range(DAYS) if not 10 <= day < 20]))
    home.gaps = [(home.at(10), home.at(20))]
    test = home.suggested()[LAMP]["backtests"][0]
    assert (test["runs"], test["right"], test["missed"]) == (25, 25, 0)


def test_a_dismissal_lasts_from_day_to_day():
    home = Habits()
    engine = home.during(LAMP, home.evenings()).load([])
    name = suggested(earlier := engine.scene(home.at(30)))[LAMP]["id"]
    dismiss(earlier, name)
    scene = engine.scene(home.until)
    assert suggested(scene) == {}
    restore(scene, name)
    assert suggested(scene)[LAMP]["id"] == name


def test_entrances_and_cookers_are_never_set_going_and_heat_and_water_have_a_limit():
    home = Habits().during("person.ana", [], states=("not_home", "home"))
    for name in ("switch.backofen", "switch.heater", "switch.gate"):
        home.during(name, home.evenings())
    home.during("cover.garage", home.evenings(), "garage", ("open", "closed"))
    home.during("valve.lawn", home.evenings(), states=("open", "closed"))
    home.during("lock.no_door", home.evenings(), states=("unlocked", "locked"))
    open_ended = [(at, home.soon(at, 3600, 40000)) for at, _ in home.evenings()]
    home.during("switch.plug", open_ended, device="plug")
    home.during("sensor.plug", open_ended, "power", (2000, 0), unit="W", device="plug")
    rows = home.suggested()
    assert {
        name: [automation["actions"][-1]["action"] for automation in row["automations"]]
        for name, row in rows.items()
    } == {
        "switch.backofen": ["switch.turn_off"],
        "switch.heater": ["switch.turn_on", "switch.turn_off"],
        "valve.lawn": ["valve.open_valve", "valve.close_valve"],
    }
    on, off = rows["switch.heater"]["words"]
    assert on.endswith("only while someone is home.")
    assert "once the heater has been on for 4 hours" in off
    assert "has been open for 4 hours" in rows["valve.lawn"]["words"][1]
    assert "from" not in rows["valve.lawn"]["automations"][1]["triggers"][-1]


def test_a_heater_is_not_started_if_a_phone_could_hold_its_time_limit_back():
    home = Habits()
    stays = [(start, home.soon(start, 3600, 20000)) for start, _ in home.visits((6, 15))]
    home.during("person.ana", stays, states=("home", "not_home"))
    row = home.during("switch.heater", home.by_hand(stays)).suggested()["switch.heater"]
    assert row["words"] == ["The heater turns off after ana leaves."]


def test_a_lock_waits_for_its_own_door():
    home = Habits()
    passages = [(start, home.soon(start, 10, 30)) for start, _ in home.visits()]
    home.during("binary_sensor.front", passages, "door")
    unlocked = [(start - 5, home.soon(end, 20, 90)) for start, end in passages]
    home.during("lock.front", unlocked, states=("unlocked", "locked"))
    inner = home.by_hand(passages) + [(at, at + 5) for at, _ in home.visits((1, 2, 3))]
    home.during("binary_sensor.inner", [(at, at + 1) for at, _ in inner], "door")
    (automation,) = home.suggested()["lock.front"]["automations"]
    assert automation["actions"] == [{"action": "lock.lock", "target": {"entity_id": "lock.front"}}]
    assert automation["conditions"] == [
        {"condition": "state", "entity_id": "binary_sensor.front", "state": ["off"]}
    ]
