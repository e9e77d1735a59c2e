"""A replay predicts a live installation, with every detector at work."""

import json
from functools import cache

import numpy as np
import pytest

from demo.household import simulate
from home_rhythms_engine import replay
from home_rhythms_engine.intake import Intake, register, with_gaps
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.errors import InterruptedWork
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.store import Store

END = 1775390400.0  # Noon UTC on 5 April 2026, a week after the clocks changed.


@cache
def household():
    return simulate(END, time_zone="Europe/Berlin")


def findings(engine, now):
    scene = engine.scene(now)
    observations = list_observations(scene)["observations"]
    fields = ("id", "kind", "subject", "detected_at")
    return {
        "observations": [[row[name] for name in fields] for row in observations],
        **list_patterns(scene),
        **list_rhythms(scene),
        **get_facts(scene, history=True),
    }


@cache
def replayed(until):
    engine = replay.load(household(), until, Settings())
    replay.run(engine, until)
    return engine


def test_the_household_gives_each_detector_something_to_find():
    found = findings(replayed(END), END)
    assert {"pattern_confirmed", "dormant", "burst", "signature_changed"} <= {
        kind for _, kind, *_ in found["observations"]
    }
    assert found["rhythms"]
    assert found["facts"]
    json.dumps(found, allow_nan=False)


def test_nothing_depends_on_later_rows():
    middle = END - 9.3 * DAY
    knows_the_future = replay.load(household(), END, Settings())
    replay.run(knows_the_future, middle)
    assert findings(knows_the_future, middle) == findings(replayed(middle), middle)


def test_a_home_that_is_fed_live_and_restarted_finds_what_a_replay_finds(tmp_path):
    recording, random = household(), np.random.default_rng(1)
    rows = {name: with_gaps(r, recording.gaps, END) for name, r in recording.rows.items()}
    store, clock = Store(tmp_path / "live.db"), replayed(END).clock
    intake, fed, now = Intake(store, Settings(), recording.level), 0.0, END - 42 * DAY
    while now < END:
        longest = 3 * HOUR if now > END - 4 * DAY else DAY
        now = min(now + round(random.uniform(5 * MINUTE, longest)), END)
        with store.transaction():
            for name in sorted(rows):
                key = register(store, recording.entities[name]).key
                intake.feed(key, rows[name].between(fed, now), now)
        store.reload()
        engine, fed = Engine(store, Settings(), clock), now
        engine.advance(now)
    assert not engine.progress.failures
    found = findings(engine, END)
    store.close()
    assert found == findings(replayed(END), END)


def test_an_interrupted_cycle_is_redone_whole():
    calls = iter(range(10**9))
    until = END - 9.3 * DAY
    loaded = replay.load(household(), until, Settings())
    engine = Engine(loaded.store, Settings(), loaded.clock, should_stop=lambda: next(calls) == 1500)
    with pytest.raises(InterruptedWork):
        engine.advance(until)
    engine.advance(until)
    assert findings(engine, until) == findings(replayed(until), until)


def test_mining_again_on_the_same_data_changes_nothing():
    engine = replay.load(household(), END - 20 * DAY, Settings())
    engine.mine(now := END - 20 * DAY)
    before = findings(engine, now + 2)
    assert engine.mine(now + 1) == []
    assert findings(engine, now + 2) == before
