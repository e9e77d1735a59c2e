"""What is drafted, what is refused, and how a draft would have done."""

import json
from random import Random

import pytest

from home_rhythms_engine.model.entities import EventType, Origin
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.suggestions import can_draft, draft_automation
from home_rhythms_engine.suggestions.safety import reason_to_refuse
from home_rhythms_engine.suggestions.triggers import on_event
from home_rhythms_engine.text import Style
from tests.engine.homes import Home
from tests.engine.rhythms.habits import habit, leave, rhythm

HALL, LAMP = "binary_sensor.hall", "light.lamp"


def following(effect=LAMP, states=("on", "off"), delay=5, cause=HALL, **about):
    """The effect follows all but every tenth of four firings a day, and is undone in 10 minutes."""
    home, random = Home(30), Random(0)
    moments = [home.at(d, h + random.uniform(0, 3)) for d in range(30) for h in (6, 10, 14, 18)]
    home.pulses(cause, moments, "motion" if cause == HALL else None)
    home.add(effect, [(home.start, states[1])], **about)
    for at in (at for number, at in enumerate(moments) if number % 10):
        then = at + delay * random.uniform(0.9, 1.1)
        home.add(effect, [(then, states[0]), (then + random.uniform(600, 3000), states[1])])
    return home


def pattern_of(scene, effect=LAMP):
    rows = list_patterns(scene)["patterns"]
    return next(row["id"] for row in rows if row["event_b"].startswith(effect))


def evenings(days=range(40), spread=0.4):
    home = Home(40)
    return home.pulses(LAMP, habit(home, 19, days, spread), seconds=3 * 3600)


def reason(scene, **finding):
    with pytest.raises(RhythmsError) as caught:
        draft_automation(scene, **finding)
    assert caught.value.code == "cannot_draft"
    assert not can_draft(scene, **finding)
    return caught.value.details["reason"]


def by_automation(engine, entity_id):
    key = engine.store.entities.find(entity_id).key
    query = "UPDATE events SET origin = ? WHERE entity = ?"
    engine.store.connection.execute(query, (int(Origin.AUTOMATION), key))
    return engine


def test_a_confirmed_pattern_becomes_an_automation_with_its_record():
    scene = following().replay(["patterns"])
    draft = json.loads(json.dumps(draft_automation(scene, pattern_id=pattern_of(scene))))
    automation = draft["automation"]
    assert automation["alias"] == "The lamp turns on after the hall senses motion"
    assert [(row["entity_id"], row["to"]) for row in automation["triggers"]] == [(HALL, ["on"])]
    assert automation["actions"] == [{"action": "light.turn_on", "target": {"entity_id": LAMP}}]
    assert NOTE in automation["description"]
    assert "initial_state" not in automation
    assert (draft["backtest"]["fired"], draft["backtest"]["right"]) == (120, 108)
    assert "would have fired 120 times, and been right 108 times" in draft["summary"]


def test_a_usual_delay_of_minutes_is_kept():
    scene = following(delay=180).replay(["patterns"])
    draft = draft_automation(scene, pattern_id=pattern_of(scene))
    assert draft["automation"]["actions"][0] == {"delay": {"minutes": 3}}
    assert draft["words"] == ["The lamp turns on 3 minutes after the hall senses motion."]
    assert draft["warnings"] == []


def test_a_lock_with_no_known_door_is_drafted_with_a_warning():
    scene = following("lock.front", ("locked", "unlocked"), delay=180).replay(["patterns"])
    draft = draft_automation(scene, pattern_id=pattern_of(scene, "lock.front"))
    assert draft["automation"]["actions"][0] == {"delay": {"minutes": 3}}
    assert draft["words"] == ["The front locks 3 minutes after the hall senses motion."]
    (warning,) = draft["warnings"]
    assert "could lock it while it is open" in warning


def test_a_daily_routine_becomes_a_timer_for_its_weekdays_while_someone_is_home():
    home = evenings([d for d in range(40) if d % 7 < 5 and d not in (9, 22, 23)])
    scene = leave(home, (home.at(22, 8), home.at(24, 8))).replay(["rhythms"])
    draft = draft_automation(scene, event=f"{LAMP}:on")
    (trigger,), (condition,) = draft["automation"]["triggers"], draft["automation"]["conditions"]
    assert trigger["weekday"] == ["mon", "tue", "wed", "thu", "fri"]
    assert "18:45" < trigger["at"] < "19:15"
    assert (condition["entity_id"], condition["state"]) == ("person.ana", ["home"])
    assert (draft["backtest"]["fired"], draft["backtest"]["right"]) == (28, 27)
    assert rhythm(scene, f"{LAMP}:on")["draftable"]
    assert draft["words"][0].endswith("on weekdays. This happens only while someone is home.")


def test_days_that_were_not_observed_are_neither_right_nor_wrong():
    home = evenings([day for day in range(40) if not 20 <= day < 25], spread=0.2)
    home.gaps = [(home.at(20), home.at(25))]
    result = draft_automation(home.replay(["rhythms"]), event=f"{LAMP}:on")["backtest"]
    assert (result["fired"], result["right"], result["precision"]) == (35, 35, 1)


def test_field_case_12_what_an_automation_already_does_is_not_offered():
    home = evenings()
    engine = by_automation(home.load(["rhythms"]), LAMP)
    engine.advance(home.until)
    assert "already does" in reason(engine.scene(home.until), event=f"{LAMP}:on")
    assert not rhythm(engine.scene(home.until), f"{LAMP}:on")["draftable"]

    home = following()
    engine = by_automation(home.load(["patterns"]), LAMP)
    engine.advance(home.until)
    scene = engine.scene(home.until)
    assert "already does" in reason(scene, pattern_id=pattern_of(scene))


def test_what_happens_to_the_second_is_taken_for_a_timer():
    assert "punctual" in reason(evenings(spread=0).replay(["rhythms"]), event=f"{LAMP}:on")


def test_only_confirmed_patterns_and_daily_routines_are_drafted():
    assert "not a daily" in reason(
        evenings(range(0, 40, 7)).replay(["rhythms"]), event=f"{LAMP}:on"
    )
    home = following()
    engine = home.load(["patterns"])
    for reached, _ in engine.steps(home.until):
        if list_patterns(scene := engine.scene(reached), status="candidate")["total"]:
            break
    assert "not confirmed" in reason(scene, pattern_id=pattern_of(scene))


def test_a_pattern_that_unlocks_is_refused():
    scene = following("lock.front", ("unlocked", "locked")).replay(["patterns"])
    assert reason(scene, pattern_id=pattern_of(scene, "lock")) == "it would unlock the front"


def refused(event, device_class=None, others=(), **about):
    entity_id, word = event.split(":")
    home = Home(1).add(entity_id, [(Home(1).start, "off")], device_class, **about)
    for other, its_class in others:
        home.add(other, [(home.start, "closed")], its_class, device=about.get("device"))
    scene = home.load().scene(home.until)
    return reason_to_refuse(scene, EventType(scene.find(entity_id).key, word))


@pytest.mark.parametrize(
    ("event", "device_class"),
    [
        *(("cover.a:opened", kind) for kind in ("door", "garage", "gate", "window", None)),
        ("cover.garage_door:opened", "shutter"),
        ("lock.a:unlocked", None),
        ("alarm_control_panel.a:disarmed", None),
        ("switch.garage_door:on", None),
        ("switch.garage_door:off", None),
        ("switch.driveway_gate_relay:on", None),
        ("switch.garagentor:on", None),
        ("switch.portail:on", None),
        ("switch.door_strike_light:on", None),
        ("button.nuki_unlatch:pressed", None),
        ("input_button.open_front_door:pressed", None),
        ("input_boolean.alarm_armed:off", None),
        ("binary_sensor.a:opened", "door"),
    ],
)
def test_what_unlocks_opens_an_entrance_or_disarms_is_refused(event, device_class):
    assert refused(event, device_class)


@pytest.mark.parametrize(
    ("event", "device_class"),
    [
        ("cover.a:closed", "garage"),
        ("cover.kitchen_window:opened", "blind"),
        ("lock.a:locked", None),
        ("light.front_door:on", None),
        ("switch.garage_light:on", None),
        ("switch.outdoor_socket:on", None),
        ("switch.monitor:off", None),
        ("switch.irrigate:on", None),
    ],
)
def test_what_is_harmless_is_allowed(event, device_class):
    assert refused(event, device_class) is None


def test_a_relay_is_known_by_its_device_or_its_group_when_its_name_says_nothing():
    garage = [("cover.x", "garage")]
    assert refused("switch.relay_1:on", others=garage, device="shelly")
    assert refused("switch.relay_1:on", others=garage) is None
    assert refused("switch.everything:on", members=("switch.kettle", "switch.gate"))
    assert refused("cover.all:opened", "blind", garage, members=("cover.x",))


def test_a_relay_is_known_by_the_door_that_opens_after_it():
    home = following("binary_sensor.x", cause="switch.relay_1", device_class="garage_door")
    scene = home.replay(["patterns"])
    why = reason_to_refuse(scene, EventType(scene.find("switch.relay_1").key, "on"))
    assert "entrance" in scene.text.tell(why)


def test_a_twelve_hour_clock_changes_the_words_and_not_the_triggers():
    scene = evenings().replay(["rhythms"])
    plain, twelve = (
        draft_automation(reader, event=f"{LAMP}:on")["automation"]
        for reader in (scene, scene.styled(Style(hour12=True)))
    )
    assert twelve["alias"].endswith(" pm")
    assert twelve["triggers"] == plain["triggers"]


def test_the_sun_and_a_blind_that_stops_short_have_triggers_that_fire():
    home = Home(2)
    home.add("sun.sun", [(home.start, "below_horizon")])
    home.add("cover.blind", [(home.start, "open", 100), (home.at(1), "open", 2)], "blind")
    scene = home.replay(only=())
    assert on_event(scene, scene.find("sun.sun"), "set") == (
        {"trigger": "sun", "event": "sunset"},
        [],
    )
    trigger, _ = on_event(scene, scene.find("cover.blind"), "closed")
    assert (trigger["attribute"], trigger["below"]) == ("current_position", 5.5)
