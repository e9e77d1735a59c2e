"""However history arrives, the store ends up the same."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.intake import NO_ROWS, Intake, register, take_recording
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store
from tests.engine.homes import Home

STATES = {
    ("binary_sensor.door", "door"): ["on", "off", "on", "off", "unavailable"],
    ("sensor.plug", "power"): ["0", "3", "80", "1200", "unknown"],
    ("sensor.battery", "battery"): ["100", "25", "19", "unavailable"],
}


def random_home(seed):
    random = np.random.default_rng(seed)
    home = Home(2)
    for (entity_id, device_class), states in STATES.items():
        times = np.sort(random.uniform(home.start, home.until, 150)).round(3)
        home.add(entity_id, zip(times, random.choice(states, 150), strict=True), device_class)
    return home, random


def assert_same(home, store, expected):
    one, other = (Engine(s, Settings(), home.clock).scene(home.until) for s in (store, expected))
    assert one.history.entities.keys() == other.history.entities.keys()
    for key in other.history.entities:
        ours, theirs = (scene.history.events(key, None, 0) for scene in (one, other))
        assert ours.times.tolist() == theirs.times.tolist()
        assert ours.words.tolist() == theirs.words.tolist()
        assert list(one.history.observed(key, 0)) == list(other.history.observed(key, 0))
        ours, theirs = (scene.history.slots(key, home.start).columns for scene in (one, other))
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=0.02)


@pytest.mark.parametrize("level", [Level.LIVE, Level.IMPORTED])
@pytest.mark.parametrize("seed", range(5))
def test_batches_of_any_size_store_what_one_batch_does(seed, level):
    home, random = random_home(seed)
    store, recording = Store(), home.recording()
    intake = Intake(store, Settings(), level)
    for entity_id, rows in recording.rows.items():
        key, done = register(store, home.entities[entity_id]).key, 0
        for until in [*np.sort(random.uniform(home.start, home.until, 200)), home.until]:
            count = rows.times.searchsorted(until, "right")
            intake.feed(key, Rows(rows.times[done:count], rows.states[done:count]), until)
            done = count
    assert_same(home, store, home.load().store)


@pytest.mark.parametrize("seed", range(5))
def test_importing_again_or_further_stores_nothing_twice(seed):
    home, random = random_home(seed)
    store = home.load(until=round(random.uniform(home.at(1), home.until))).store
    assert take_recording(store, Settings(), home.recording(), home.until) > 0
    assert take_recording(store, Settings(), home.recording(), home.until) == 0
    assert_same(home, store, home.load().store)


def test_field_case_24_readings_are_weighted_by_time():
    home = Home(1)
    rows = [(home.start, 100), *((home.start + 540 + n, n % 2) for n in range(60))]
    scene = home.add("sensor.plug", rows, "power").replay(only=())
    slots = scene.history.slots(scene.find("sensor.plug").key, home.start)
    assert slots.mean[0] == pytest.approx(90.05)
    assert (slots.low[0], slots.high[0]) == (0, 100)
    assert set(slots.mean[1:]) == {1}


@pytest.mark.parametrize(("unit", "expected"), [("°F", [20, 20]), ("lx", [np.nan, 68])])
def test_field_case_25_a_new_unit_is_converted_or_starts_afresh(unit, expected):
    home, store = Home(1), Store()
    key = register(store, Entity("sensor.room", "room", unit="°C")).key
    intake = Intake(store, Settings(), Level.LIVE)
    intake.feed(key, Rows(np.array([home.start]), ["20"], unit="°C"), home.at(0, 1))
    intake.feed(key, Rows(np.array([home.at(0, 1)]), ["68"], unit=unit), home.at(0, 2))
    slots = (
        Engine(store, Settings(), home.clock).scene(home.at(0, 2)).history.slots(key, home.start)
    )
    np.testing.assert_allclose(slots.mean[[0, -1]], expected)


def test_a_low_battery_is_not_reported_again_after_a_restart():
    store = Store()
    key = register(store, Entity("sensor.battery", "battery", "battery")).key
    added = []
    for day, states in enumerate((["50", "19"], ["23", "19"], ["19", "100"], ["25", "19"])):
        rows = Rows(np.array([day * DAY, day * DAY + HOUR], float), states)
        added.append(Intake(store, Settings(), Level.LIVE).feed(key, rows, rows.times[-1] + HOUR))
    assert added == [1, 0, 0, 1]


def test_a_clock_set_back_does_not_stop_the_feed():
    store = Store()
    key = register(store, Entity("light.hall", "hall")).key
    intake = Intake(store, Settings(), Level.LIVE)
    intake.feed(key, Rows(np.array([9000.0]), ["off"]), 9500)
    intake.feed(key, NO_ROWS, 1000)
    assert intake.feed(key, Rows(np.array([1100.0]), ["on"]), 1200) == 1
    assert [seen[:2] for seen, _ in store.timeline.seen(key, 0, DAY)] == [
        (1000, 1200),
        (9000, 9500),
    ]


def test_field_case_14_history_follows_the_device_and_a_newcomer_starts_clean():
    store = Store()
    described = Entity("light.a", "a", registry_id="first")
    first = register(store, described)
    renamed = register(store, replace(described, entity_id="light.b"))
    newcomer = register(store, replace(described, registry_id="second"))
    assert renamed.key == first.key != newcomer.key
    assert [store.entities.find(name) for name in ("light.a", "light.b")] == [newcomer, renamed]
