"""What is learned is causal, does not depend on batches, and outlives restarts and upkeep."""

import numpy as np
import pytest

from home_rhythms_engine.intake import Intake, register, take_recording
from home_rhythms_engine.model.appliances import Appliance
from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.entities import Level, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.appliances import list_runs
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.store import Store
from home_rhythms_engine.upkeep.appliances import set_appliance
from home_rhythms_engine.upkeep.forget import forget_entities, forget_period
from home_rhythms_engine.upkeep.relearn import relearn
from tests.engine.appliances.plugs import PLUG, WASH, daily, seconds_of
from tests.engine.homes import Home

SOAK = [*WASH[:2], (22, 3), *WASH[2:]]


def erratic(seed):
    random, home = np.random.default_rng(seed), Home(6)
    times = home.start + np.cumsum(random.choice([5, 40, 200, 1500, 9000], 240)) + seed
    states = random.choice(["0", "0", "2", "15", "90", "95", "1800", "unavailable"], len(times))
    rows = [(at, state) for at, state in zip(times, states, strict=True) if at < home.until]
    return home.add(PLUG, rows, "power", unit="W"), random


def seen_at(store, home, moment):
    scene = Engine(store, Settings(), home.clock).scene(moment)
    history, key = scene.history, scene.find(PLUG).key
    events = history.events(key, None, 0)
    return events.times.tolist(), events.spelled(), history.run_rules(key)


def feed(store, home, after, until, level=Level.LIVE):
    """A new feed, which begins with the state that holds then, as after a restart."""
    rows = home.recording().rows[PLUG]
    held, later = rows.between(-np.inf, after).states[-1], rows.between(after, until)
    with store.transaction():
        key = register(store, home.entities[PLUG]).key
        rows = Rows(np.append(after, later.times), [held, *later.states])
        Intake(store, Settings(), level).feed(key, rows, until)


@pytest.mark.parametrize("seed", range(6))
def test_a_live_home_knows_at_each_moment_what_a_replay_shows_of_it(seed):
    home, random = erratic(seed)
    whole, store, rows = home.load(only=()).store, Store(), home.recording().rows[PLUG]
    intake, key = Intake(store, Settings(), Level.LIVE), register(store, home.entities[PLUG]).key
    after = -np.inf
    for until in np.sort(random.uniform(rows.times[0], home.until, 120)).round(1):
        intake.feed(key, rows.between(after, until), until)
        assert seen_at(store, home, until) == seen_at(whole, home, until)
        after = until
    assert len(store.shelf(Appliance)[str(key)].rules) > 1


def test_a_restart_in_the_middle_of_a_soak_loses_neither_the_run_nor_what_was_learned(tmp_path):
    home = daily(SOAK)
    soaking = home.at(11, 9) + seconds_of(SOAK[:2]) + 120
    for after, until in ((home.start, soaking), (soaking + 90, home.until)):
        store = Store(tmp_path / "store.db")
        feed(store, home, after, until)
        found = list_runs(Engine(store, Settings(), home.clock).scene(until), start=home.at(11))
        store.close()
    assert [run["duration_seconds"] for run in found["runs"]] == [seconds_of(SOAK)]


def test_the_live_feed_takes_up_what_an_import_of_the_past_learns():
    home, store = daily(SOAK), Store()
    rows, installed = home.recording().rows[PLUG], home.at(11, 1)
    live, key = Intake(store, Settings(), Level.LIVE), register(store, home.entities[PLUG]).key
    live.feed(key, Rows(np.array([installed]), ["0.5"]), installed + 60)
    take_recording(store, Settings(), home.recording(), installed)
    live.feed(key, rows.between(installed, home.until), home.until)
    assert seen_at(store, home, home.until)[:2] == seen_at(home.load().store, home, home.until)[:2]


def test_learning_anew_and_forgetting_a_period_keep_the_rules_but_not_that_draw():
    home = daily(SOAK)
    store = home.load(only=()).store
    rules = seen_at(store, home, home.until)[2]
    with store.transaction():
        relearn(store)
    forget_period(store, home.at(1), home.until)
    (record,) = store.shelf(Appliance).values()
    assert seen_at(store, home, home.until)[2] == rules
    assert record.seconds[~np.isnan(record.watts)].sum() <= 24 * HOUR
    forget_entities(store, list(store.entities.values()), home.until)
    assert not store.shelf(Appliance)


def test_what_the_user_sets_holds_from_then_on_and_can_be_taken_back():
    home, store = daily(SOAK), Store()
    engine, counts = Engine(store, Settings(), home.clock), []
    feed(store, home, home.start, home.at(8))
    choices = [{"longest_pause_minutes": 2}, {"running_above_watts": 2500}, {}]
    for day, choice in enumerate(choices, 8):
        with engine.editing(home.at(day)) as scene:
            assert len(set_appliance(scene, PLUG, **choice)["appliance"]["set_by_user"]) == len(
                choice
            )
        feed(store, home, home.at(day), home.at(day + 1))
        counts.append(list_runs(engine.scene(home.at(day + 1)), start=home.at(day))["total"])
    assert counts == [2, 0, 1]


def test_a_sensor_that_turns_out_to_be_no_appliance_loses_its_routines():
    home = daily(SOAK, days=14)
    engine = home.load(only=("rhythms",))
    engine.advance(home.at(12))
    assert list_rhythms(engine.scene(home.at(12)))["rhythms"]
    with engine.editing(home.at(12)) as scene:
        set_appliance(scene, PLUG, is_appliance=False)
    engine.advance(home.until)
    assert list_rhythms(engine.scene(home.until))["rhythms"] == []
