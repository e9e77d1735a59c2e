"""Which changes of state are events, and what is observed."""

import pytest

from home_rhythms_engine.extract.extractor import MAX_EVENTS_PER_DAY
from home_rhythms_engine.extract.taxonomy import MONITOR_CLASS
from home_rhythms_engine.model.clock import HOUR
from tests.engine.homes import Home


def lived(entity_id, device_class, states, seconds=HOUR, **about):
    """The history after these states, evenly spaced; `state/attribute` gives an attribute."""
    home = Home(3)
    rows = [(home.start + n * seconds, *s.split("/")) for n, s in enumerate(states.split())]
    scene = home.add(entity_id, rows, device_class, **about).replay(only=())
    return scene.history, scene.find(entity_id).key, home.start


def words(history, key):
    return " ".join(history.events(key, None, 0).spelled())


@pytest.mark.parametrize(
    ("domain", "device_class", "states", "expected"),
    [
        (
            "lock",
            None,
            "locked unlocking unlocked open jammed locked",
            "unlocked opened jammed locked",
        ),
        ("binary_sensor", "door", "off on on off", "opened closed"),
        ("binary_sensor", "garage_door", "on off", "closed"),
        ("cover", "blind", "closed opening open closing open closing closed", "opened closed"),
        ("valve", None, "closed open closed", "opened closed"),
        ("binary_sensor", "motion", "off on off on", "motion_detected motion_detected"),
        ("binary_sensor", "presence", "off on off", "occupied vacated"),
        ("binary_sensor", "sound", "off on off", "detected"),
        ("binary_sensor", "battery", "off on off", "battery_low"),
        ("sensor", "battery", "40 21 20 23 19 28 15 100 18", "battery_low battery_low"),
        ("sensor", "battery", "10 9 unavailable 8", ""),
        ("binary_sensor", "connectivity", "on off on", "outage recovery"),
        ("sensor", MONITOR_CLASS, "up pending down maintenance up", "pending outage recovery"),
        ("binary_sensor", "smoke", "off on off", "on off"),
        ("input_boolean", None, "on off", "off"),
        ("person", None, "home not_home work home", "left arrived"),
        (
            "media_player",
            None,
            "off idle playing buffering playing paused off",
            "on playing stopped off",
        ),
        ("climate", None, "heat/idle heat/heating cool/cooling off", "heating cooling idle"),
        (
            "alarm_control_panel",
            None,
            "disarmed arming armed_away armed_home pending triggered disarmed",
            "armed triggered disarmed",
        ),
        (
            "vacuum",
            None,
            "docked cleaning paused cleaning returning docked",
            "started stopped docked",
        ),
        ("button", None, "unknown t1 t2 unavailable t2 unknown t2 t3", "pressed pressed pressed"),
        ("event", "doorbell", "t1 t1 t2", "pressed"),
        ("weather", None, "sunny cloudy rainy pouring fog", "rain_started rain_stopped"),
        ("sensor", "temperature", "20 21", ""),
        ("light", None, "on unavailable off unknown on", ""),
    ],
)
def test_states_become_the_contracts_words(domain, device_class, states, expected):
    history, key, _ = lived(f"{domain}.thing", device_class, states)
    assert words(history, key) == expected


@pytest.mark.parametrize(("unit", "scale"), [("W", 1), ("kW", 0.001)])
def test_a_run_is_one_pair_however_the_draw_dips(unit, scale):
    watts = [0, 15, 0, 0, 2000, 2000, 2000, *[3] * 8, 300, 300, 4, 500, 1]
    states = " ".join(str(value * scale) for value in watts)
    history, key, start = lived("sensor.washer", "power", states, seconds=30, unit=unit)
    assert words(history, key) == "started finished"
    assert (history.events(key, None, 0).times - start).tolist() == [4 * 30, 19 * 30]


def test_a_finish_is_not_known_before_the_draw_has_stayed_low():
    home = Home(1)
    rows = [(home.at(0, hour), watts) for hour, watts in ((0, 0), (1, 900), (2, 0))]
    engine = home.add("sensor.washer", rows, "power").load(only=())
    key = engine.store.entities.find("sensor.washer").key
    assert words(engine.scene(home.at(0, 2.1)).history, key) == "started"
    assert words(engine.scene(home.at(0, 2.2)).history, key) == "started finished"


def test_field_case_03_a_restored_state_counts_from_then_and_is_no_event():
    history, key, start = lived("binary_sensor.sofa", "occupancy", "off unknown on off")
    assert words(history, key) == "vacated"
    assert list(history.time_in(key, "occupied", start)) == [(start + 2 * HOUR, start + 3 * HOUR)]
    assert not history.observed(key, start).includes(start + 1.5 * HOUR)


def test_a_change_during_a_gap_sets_the_state_and_is_no_event():
    home = Home(1)
    home.add("binary_sensor.door", [(home.start, "off"), (home.at(0, 3), "on")], "door")
    home.gaps = [(home.at(0, 2), home.at(0, 4))]
    scene = home.replay(only=())
    key = scene.find("binary_sensor.door").key
    assert words(scene.history, key) == ""
    assert list(scene.history.time_in(key, "opened", home.start)) == [(home.at(0, 4), home.until)]
    assert scene.history.observed(key, home.start).seconds == 22 * HOUR


def test_uptime_goes_down_with_the_first_monitor_and_up_with_the_last():
    home = Home(1)
    for name, down, up in (("router", 1, 3), ("nas", 2, 4)):
        rows = [(home.start, "on"), (home.at(0, down), "off"), (home.at(0, up), "on")]
        home.add(f"binary_sensor.{name}", rows, "connectivity")
    scene = home.replay(only=())
    key = scene.find("uptime").key
    assert words(scene.history, key) == "outage recovery"
    assert scene.history.events(key, None, 0).times.tolist() == [home.at(0, 1), home.at(0, 4)]


def test_a_flood_is_capped_and_the_rest_of_its_day_is_not_observed():
    home = Home(2, zone="UTC")
    moments = [home.start + 4 * n for n in range(1, MAX_EVENTS_PER_DAY)]
    scene = home.pulses("switch.relay", [*moments, home.at(1, 5)]).replay(only=())
    relay = scene.find("switch.relay")
    assert len(scene.history.events(relay.key, None, home.start)) == MAX_EVENTS_PER_DAY + 2
    assert list(scene.history.observed(relay.key, home.start)) == [
        (home.start, relay.flooded_at),
        (home.at(1), home.until),
    ]


def test_only_known_people_decide_whether_the_home_is_away():
    home = Home(1)
    home.add("person.one", [(home.start, "home"), (home.at(0, 8), "work")])
    home.add("person.two", [(home.start, "home"), (home.at(0, 9), "not_home")])
    home.add("person.untracked", [(home.start, "unknown")])
    home.add("input_boolean.holiday", [(home.start, "off"), (home.at(0, 20), "on")])
    assert list(home.replay(only=()).history.away(home.start)) == [(home.at(0, 9), home.until)]
    chosen = home.replay(only=(), away_entity="input_boolean.holiday")
    assert list(chosen.history.away(home.start)) == [(home.at(0, 20), home.until)]
