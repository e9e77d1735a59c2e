"""Words that are an entity's own, words beside others, and words that were once wrong."""

import lzma
import sqlite3
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.detectors.patterns.model import Pattern
from home_rhythms_engine.extract.taxonomy import CODES, MONITOR_CLASS
from home_rhythms_engine.intake import register
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import MOST_OPTIONS, Entity, EventType, joined_options
from home_rhythms_engine.model.settings import Settings, Watch, WatchKind
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.report.watches import preview_watch
from home_rhythms_engine.store import Store
from home_rhythms_engine.store.codec import encode
from home_rhythms_engine.suggestions.triggers import on_event
from home_rhythms_engine.upkeep.merge import replace_entity
from home_rhythms_engine.upkeep.spreadsheet import event_rows
from tests.engine.core.test_promises import END
from tests.engine.core.test_taxonomy import lived, words
from tests.engine.homes import Home, observations
from tests.promises import FOLDER

WASHER = "sensor.washer_status"
HUE = ("initial_press", "repeat", "short_release", "long_press", "long_release")
SHELLY = ("btn_down", "btn_up", "single_push", "double_push", "long_push")


@pytest.mark.parametrize(
    ("entity_id", "device_class", "states", "expected"),
    [
        ("media_player.a", None, "off on off playing off", "on off on playing off stopped"),
        ("climate.a", None, "off heat cool off", "on off"),
        ("climate.a", None, "off heat/idle heat/heating heat heat/heating off", "heating idle"),
        ("humidifier.a", None, "off on off", "on off"),
        ("siren.a", None, "off on", "on"),
        ("water_heater.a", None, "off eco heat_pump off", "on off"),
        ("lawn_mower.a", None, "docked idle docked mowing error docked", "started stopped docked"),
        ("lock.a", None, "locked open unlocked open locked", "unlocked opened opened locked"),
        ("cover.a", "garage", "open/100 open/2 closed/0", "closed"),
        ("scene.a", None, "unknown t1 t2", "activated activated"),
        ("sun.sun", None, "below_horizon above_horizon below_horizon", "rose set"),
    ],
)
def test_states_become_words(entity_id, device_class, states, expected):
    assert words(*lived(entity_id, device_class, states)[:2]) == expected


def test_a_player_is_on_while_it_plays_and_stopped_while_it_is_off():
    history, key, start = lived("media_player.tv", None, "off playing paused playing off on off")

    def hours(word, since=0):
        spans = history.time_in(key, word, start + since * HOUR, start + 7 * HOUR)
        return [((a - start) / HOUR, (b - start) / HOUR) for a, b in spans]

    assert hours("on") == [(1, 4), (5, 6)]
    assert hours("on", since=4.5) == [(5, 6)]
    assert hours("playing") == [(1, 2), (3, 4)]
    assert hours("stopped") == [(0, 1), (2, 3), (4, 7)]


@pytest.mark.parametrize(
    ("options", "reports", "expected"),
    [
        (HUE, "initial_press short_release", "pressed short_release"),
        (HUE, "initial_press repeat long_press repeat long_release", "pressed long_press"),
        (HUE, "initial_press short_release " * 2, "pressed short_release " * 2),
        (SHELLY, "btn_down btn_up single_push", "pressed single_push"),
        (SHELLY, "btn_down btn_up btn_down btn_up double_push", "pressed double_push"),
        (SHELLY, "btn_down long_push btn_up", "pressed long_push"),
        (("single", "double"), "single double", "pressed single pressed double"),
        (("pressed", "released"), "pressed released", "pressed"),
        (("ring",), "ring ring", "pressed pressed"),
    ],
)
def test_the_reports_of_one_press_are_one_event_with_its_type(options, reports, expected):
    states = " ".join(f"t{n}/{report}" for n, report in enumerate(reports.split()))
    history, key, _ = lived("event.a", None, f"unknown {states}", seconds=0.4, options=options)
    assert words(history, key) == expected.strip()


def test_a_state_outside_the_options_is_no_event_and_ends_the_one_before():
    history, key, start = lived("select.a", None, "eco boost new eco", options=("Eco", "Boost"))
    assert words(history, key) == "Boost Eco"
    assert history.time_in(key, "Boost", start).seconds == HOUR


def test_options_keep_their_places_and_only_so_many_are_kept():
    assert joined_options(["b", "a"], ["A", "unknown", "c"]) == ("b", "A", "c")
    assert len(joined_options(range(300))) == MOST_OPTIONS


def daily(word, options, days=20):
    home = Home(20)
    rows = [
        (home.at(d, h), s) for d in range(days) for h, s in ((0, "idle"), (8, word), (9, "idle"))
    ]
    return home.add(WASHER, rows, "enum", options=options)


def test_an_own_word_has_a_rhythm_a_watch_and_a_dormancy_and_stays_text():
    word = "=Wash: {hot} <b>"
    scene = daily(word, ("idle", word), days=12).replay(["rhythms"])
    event = f"{WASHER}:{word}"
    assert event in {row["event"] for row in list_rhythms(scene)["rhythms"]}
    assert event in {row["event"] for row in event_rows(scene)}
    assert [row.summary for row in observations(scene)] == [
        f"Washer: hasn't changed to “{word}” for 9 days; usually changes to “{word}” daily."
    ]
    watch = Watch("w", "Wash", WatchKind.BY_TIME, (event,), deadline_seconds=10 * HOUR)
    assert len(preview_watch(scene, watch, 14)["late_days"]) == 8


def test_history_keeps_its_words_when_options_change_or_a_sensor_is_replaced():
    home = daily("wash", ("idle", "wash"))
    rows = [(home.until - 3 * HOUR, "idle"), (home.until - HOUR, "spin")]
    home.add("sensor.new", rows, "enum", options=("spin", "idle"))
    store = home.load().store
    old = register(store, replace(home.entities[WASHER], options=("dry", "wash")))
    assert old.events_since == 0
    replace_entity(store, old, store.entities.find("sensor.new"), home.until)
    assert store.timeline.events(old.key, 0, np.inf).spelled() == ["wash", "idle"] * 20 + ["spin"]


def test_an_enum_that_was_taken_for_a_monitor_keeps_its_events_and_their_old_names():
    history, key, _ = lived("sensor.lift", MONITOR_CLASS, "up down up")
    store = history.store
    register(store, Entity("sensor.lift", "lift", "enum", options=("up", "down", "stopped")))
    scene = Engine(store, Settings(), Home(1).clock).scene(history.now)
    assert words(scene.history, key) == "down up"
    assert scene.find_event("sensor.lift:outage") == EventType(key, "down")


def test_the_sun_sets_things_off_and_is_the_subject_of_nothing():
    home, random = Home(45), np.random.default_rng(0)
    sets = [home.at(day, 16 + day / 20) for day in range(38)]
    home.add("sun.sun", [(at - 8 * HOUR, "above_horizon") for at in sets])
    home.add("sun.sun", [(at, "below_horizon") for at in sets])
    home.pulses("light.porch", [at + 2 for at in sets], seconds=5 * HOUR)
    home.pulses("switch.early", [at - random.uniform(2, 4) for at in sets])
    scene = home.replay(["patterns", "rhythms"])
    pairs = {(row["event_a"], row["event_b"]) for row in list_patterns(scene)["patterns"]}
    assert ("sun.sun:set", "light.porch:on") in pairs
    subjects = [scene.subject_id(row.subject) for row in observations(scene)]
    subjects += [b for _, b in pairs] + [row["event"] for row in list_rhythms(scene)["rhythms"]]
    assert not [name for name in subjects if name.startswith("sun.")]


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_store_keeps_its_events_under_the_right_words(version, tmp_path):
    path = tmp_path / "store.db"
    path.write_bytes(lzma.decompress((FOLDER / f"stores/format_{version}.db.xz").read_bytes()))
    released = [
        (Entity("binary_sensor.bolt", "bolt", "lock", key=1), "off", "on off"),
        (Entity("event.camera", "camera", "motion", key=2), "", "pressed"),
        (Entity("media_player.tv", "TV", key=3), "stopped", "playing stopped"),
    ]
    start = round((END - 3 * DAY) * 1000)
    with closing(sqlite3.connect(path)) as db, db:
        for entity, first, events in released:
            db.execute("INSERT INTO entities VALUES (?, ?)", (entity.key, encode(entity)))
            seen = entity.key, start, round(END * 1000), CODES[first]
            db.execute("INSERT INTO seen VALUES (?, ?, ?, ?, 'L4')", seen)
            for hours, word in enumerate(events.split(), 48):
                row = entity.key, start + hours * 3_600_000, CODES[word]
                db.execute("INSERT INTO events VALUES (?, ?, ?, 0)", row)
        db.execute("INSERT INTO entities VALUES (4, '{damaged')")

    with closing(Store(path)) as store:
        scene = Engine(store, Settings(), Home(1).clock).scene(END)
        stored = [words(scene.history, key) for key in (1, 2, 3)]
        assert stored == ["unlocked locked", "motion_detected", "playing stopped"]
        assert scene.find_event("binary_sensor.bolt:on") == EventType(1, "unlocked")
        assert scene.find_event("event.camera:pressed") == EventType(2, "motion_detected")
        # What was learned under the old word still finds its events.
        assert scene.history.count(EventType(1, "on"), 0) == 1
        # "Stopped" did not say whether it was on.
        assert not scene.history.time_in(3, "on", 0)
        assert ask(scene, "How long was the TV on yesterday?")["value"] == HOUR


def test_a_monitor_that_has_only_up_and_down_stays_one():
    history, key, _ = lived("sensor.nas", MONITOR_CLASS, "up down up")
    store = history.store
    register(store, Entity("sensor.nas", "nas", "enum", options=("up", "down")))
    history = Engine(store, Settings(), Home(1).clock).scene(history.now).history
    assert words(history, key) == "outage recovery"
    assert words(history, store.entities.find("uptime").key) == "outage recovery"


def test_a_pattern_that_was_stored_with_a_former_word_takes_the_right_one():
    home, random = Home(42), np.random.default_rng(0)
    moments = [home.at(day, random.uniform(8, 20)) for day in range(42)]
    home.pulses("binary_sensor.bolt", moments, seconds=6 * HOUR)
    home.pulses("light.hall", [at + 20 for at in moments], seconds=60)
    engine = home.load(only=("patterns",))
    engine.advance(home.at(40))
    bolt = register(engine.store, Entity("binary_sensor.bolt", "bolt", "lock"))
    engine.past_changed()
    assert on_event(engine.scene(home.at(40)), bolt, "on")[0]["to"] == ["on"]

    engine.advance(home.until)
    (pattern,) = (p for p in engine.store.shelf(Pattern).values() if p.entities[0] == bolt.key)
    variants = [(row.word_a, row.word_b, row.status) for row in pattern.variants]
    assert ("unlocked", "on", "confirmed") in variants
    assert {word for word, _, _ in variants} <= {"unlocked", "locked"}
