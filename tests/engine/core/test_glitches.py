"""A glitch of a state is no event, and a true event never waits for one."""

import numpy as np
import pytest

from home_rhythms_engine.intake import Intake, register
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store
from tests.engine.homes import Home

DOOR = ("binary_sensor.door", "door")
BATTERY = ("sensor.battery", "battery")


def lived(thing, rows, **about):
    """The events, with times from the start, of (seconds, state) rows; and the history."""
    home = Home(2)
    home.add(thing[0], [(home.start + at, *rest) for at, *rest in rows], thing[1], **about)
    scene = home.replay(only=())
    events = scene.history.events(scene.find(thing[0]).key, None, 0)
    times = (events.times - home.start).round(3).tolist()
    return list(zip(times, events.spelled(), strict=True)), scene


@pytest.mark.parametrize("device_class", ["door", "window", "garage_door", "lock", None])
@pytest.mark.parametrize(("bounces", "gap"), [(1, 0.2), (4, 0.01), (3, 0.6)])
@pytest.mark.parametrize("edge", [100, 108])
def test_a_contact_that_bounces_at_either_edge_has_opened_once(device_class, bounces, gap, edge):
    rows = [(0, "off"), (100, "on"), (108, "off")]
    rows += [
        (edge + n * gap, ("on", "off")[(n + (edge == 108)) % 2]) for n in range(1, 2 * bounces + 1)
    ]
    events, _ = lived(("binary_sensor.thing", device_class), rows)
    assert [at for at, _ in events] == [100, pytest.approx(108, abs=4)]


@pytest.mark.parametrize("pause", [1, 20])
def test_going_back_is_twice(pause):
    rows = [(0, "off"), (100, "on"), (108, "off"), (108 + pause, "on"), (140, "off")]
    assert [word for _, word in lived(DOOR, rows)[0]] == ["opened", "closed"] * 2


def test_a_closing_is_stored_at_once_and_taken_back_if_it_was_a_bounce():
    store = Store()
    key = register(store, Entity(DOOR[0], "door", DOOR[1])).key
    intake, stored = Intake(store, Settings(), Level.LIVE), []
    for at, state in ((0, "off"), (10, "on"), (20, "off"), (20.2, "on"), (20.4, "off")):
        intake.feed(key, Rows(np.array([at], float), [state]), at)
        stored.append(store.timeline.events(key, 0, DAY).times.tolist())
    assert stored == [[], [10], [10, 20], [10], [10, 20.4]]


@pytest.mark.parametrize(
    ("thing", "true", "false", "word"),
    [
        (DOOR, "on", "off", "opened"),
        (DOOR, "off", "on", "closed"),
        (("lock.door", None), "locked", "unlocked", "locked"),
        (("person.ana", None), "home", "not_home", "arrived"),
        (("media_player.tv", None), "playing", "off", "playing"),
    ],
)
@pytest.mark.parametrize("returns", [1, 2])
def test_a_false_state_on_coming_back_is_neither_an_event_nor_a_state(
    thing, true, false, word, returns
):
    rows = [(0, true)]
    for at in range(1000, 1000 + 100 * returns, 100):
        rows += [(at, "unavailable"), (at + 45, false)]
    events, scene = lived(thing, [*rows, (rows[-1][0] + 30, true)])
    key = scene.find(thing[0]).key
    assert events == []
    assert scene.history.time_in(key, word, 0).includes(scene.now - 2 * DAY + rows[-1][0] + 1)


def test_a_change_while_unavailable_that_lasts_is_true():
    rows = [(0, "on"), (1000, "unavailable"), (1045, "off"), (1400, "on")]
    assert lived(DOOR, rows)[0] == [(1400, "opened")]


def test_a_false_state_after_a_restart_is_known_by_the_stored_one():
    store = Store()
    key = register(store, Entity(DOOR[0], "door", DOOR[1])).key
    for times, states in (([0.0], ["on"]), ([1000.0, 1020.0], ["off", "on"])):
        Intake(store, Settings(), Level.LIVE).feed(
            key, Rows(np.array(times), states), times[-1] + 9
        )
    assert store.timeline.event_count() == 0


@pytest.mark.parametrize(
    ("rows", "low_at"),
    [
        ([(1000, 0), (1600, 92)], []),
        ([(1000, 0), (1000 + 3 * HOUR, 91)], []),
        ([(1000, 0), (1100, "unavailable"), (DAY, 92)], []),
        ([(1000, "unavailable"), (1100, 0), (1200, 92)], []),
        ([(1000, 0), (2000, 3)], [2000]),
        ([(1000, 0)], [1000 + 6 * HOUR]),
        ([(1000, 15), (2000, 0)], [1000]),
    ],
)
def test_a_batterys_sudden_zero_is_believed_only_once_it_lasts(rows, low_at):
    assert lived(BATTERY, [(0, 92), *rows])[0] == [(at, "battery_low") for at in low_at]


@pytest.mark.parametrize("lost", [["unavailable"], ["unknown"], ["unavailable", "unknown"]])
def test_a_button_that_comes_back_with_an_old_time_was_not_pressed(lost):
    rows = [(0, "2025-12-24T10:00:00+00:00"), *enumerate(lost, 1000)]
    assert lived(("event.button", None), [*rows, (1040, "2025-12-01T10:00:00+00:00")])[0] == []


STATES = {
    DOOR: "on off on off unavailable",
    BATTERY: "90 0 0 15 unavailable",
    ("lock.door", None): "locked unlocked open jammed unknown",
    ("media_player.tv", None): "on off playing paused unavailable",
    ("vacuum.robot", None): "cleaning paused idle docked returning unavailable",
    ("climate.hall", None): "heat off unavailable",
    ("select.mode", None): "a b c other unavailable",
}


@pytest.mark.parametrize("level", [Level.LIVE, Level.IMPORTED])
@pytest.mark.parametrize("seed", range(3))
def test_glitches_are_passed_over_alike_however_rows_are_batched(seed, level):
    random, home, store = np.random.default_rng(seed), Home(20), Store()
    for (entity_id, device_class), states in STATES.items():
        gaps = random.choice([0.2, 0.7, 20, 10 * MINUTE, 7 * HOUR], 120)
        rows = zip(home.start + gaps.cumsum(), random.choice(states.split(), 120), strict=True)
        home.add(entity_id, rows, device_class, options=("a", "b", "c") * ("select" in entity_id))
    intake = Intake(store, Settings(), level)
    for entity_id, rows in home.recording().rows.items():
        key, after = register(store, home.entities[entity_id]).key, 0
        for until in [*(rows.times[random.random(120) < 0.6] + 0.1), home.until]:
            intake.feed(key, rows.between(after, until), until)
            after = until
    batched = Engine(store, Settings(), home.clock).scene(home.until).history
    whole = home.replay(only=()).history
    for event in whole.event_types:
        assert batched.times(event, 0).tolist() == whole.times(event, 0).tolist()
        assert list(batched.time_in(*event, 0)) == list(whole.time_in(*event, 0))
