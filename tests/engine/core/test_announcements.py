"""Each finding is announced once, and keeps its id, whatever happens between."""

from dataclasses import replace

import pytest

from demo.household import simulate
from home_rhythms_engine import pipeline, replay
from home_rhythms_engine.intake import take_recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.errors import InterruptedWork
from home_rhythms_engine.model.findings import Kind, Observation, Subject
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Detector, Engine
from home_rhythms_engine.report.signatures import list_signatures
from home_rhythms_engine.store import Store
from home_rhythms_engine.upkeep.corrections import dismiss, exclude_period, restore
from home_rhythms_engine.upkeep.forget import forget_entities, forget_period
from tests.engine.homes import Home, observations
from tests.engine.occupancy.flats import Flat, except_on
from tests.engine.rhythms.habits import DOOR, habit, with_door
from tests.engine.signatures.readings import fridge
from tests.engine.watches.watching import by_time


def announcing(home, only=None, store=None, should_stop=lambda: False, **settings):
    store, settings = store or Store(), Settings(**settings)
    with store.transaction():
        take_recording(store, settings, home.recording(), home.until)
    return Engine(store, settings, home.clock, only=only, should_stop=should_stop, announces=True)


def sent(engine):
    rows = engine.outbox.pending()
    for row in rows:
        engine.outbox.note_sent(row.id)
    return rows


def follow(engine, entity_id, followed):
    with engine.store.transaction():
        engine.store.entities.put(replace(engine.store.entities.find(entity_id), followed=followed))
    engine.past_changed()


def stopped_door(days=40):
    home = Home(days)
    return with_door(home, habit(home, 8, range(30), spread=0.1))


def test_an_announcement_is_committed_with_its_finding_and_waits_through_a_restart(tmp_path):
    home = stopped_door()
    engine = announcing(home, ["rhythms"], Store(tmp_path / "store.db"))
    (dormant,) = engine.advance(home.until)
    engine.store.close()
    for expected in ([dormant.id], []):
        engine = Engine(Store(tmp_path / "store.db"), Settings(), home.clock, announces=True)
        assert [row.id for row in sent(engine)] == expected
        engine.store.close()


def test_what_was_detected_in_a_silent_time_is_recorded_and_not_announced():
    home = stopped_door()
    engine = announcing(home, ["rhythms"])
    engine.stay_silent_until(home.at(39))
    assert engine.advance(home.until) and sent(engine) == []


def test_a_check_that_fails_half_way_is_rolled_back_and_tried_again(monkeypatch):
    home, asked, faults = stopped_door(3), [], iter([False, True, True, False])

    def check(scene, since):
        asked.append(since)
        scene.ledger.note(Observation(Kind.DRIFT, "test", Subject(), since + 1))
        if next(faults):
            raise ValueError

    steady = Detector("steady", lambda scene: None, lambda scene, since: None)
    monkeypatch.setattr(pipeline, "DETECTORS", (Detector("test", steady.cycle, check), steady))
    engine, start = announcing(home), home.at(0, 1)
    engine.advance(start)
    assert len(sent(engine)) == 1
    for minutes in (5, 10):
        assert engine.advance(start + minutes * MINUTE) == []
        assert engine.progress.failures == {"test check": "ValueError"}
    assert (len(observations(engine.scene(start))), sent(engine)) == (1, [])
    assert engine.progress.of("steady") == start + 10 * MINUTE
    engine.advance(start + 15 * MINUTE)
    assert asked[1:] == [start] * 3
    assert [row.detected_at for row in sent(engine)] == [start + 1]
    assert (engine.progress.failures, engine.progress.elsewhere) == ({}, {})


def test_a_deadline_is_kept_in_the_middle_of_a_cycle_that_is_then_given_up():
    home, fired = stopped_door(31), []
    watch = by_time(9, active_since=home.at(30))

    def should_stop():
        store = engine.store
        if fired == ["now"] and store.can_be_interrupted:
            fired.clear()
            with store.interrupted():
                engine.check_deadlines(home.at(30, 9))
                fired.extend(sent(engine))
            return True
        return False

    def arm(scene):
        scene.ledger.note(Observation(Kind.DRIFT, "half done", Subject(), scene.now))
        fired.append("now")
        scene.allow_stop()

    engine = announcing(home, ["watches"], should_stop=should_stop, watches=(watch,))
    engine.advance(home.at(30, 3))
    engine._detectors.append(Detector("slow", arm))
    with pytest.raises(InterruptedWork):
        engine.advance(home.at(30, 8))
    engine._detectors.pop()
    assert [row.kind for row in fired] == [Kind.ROUTINE_LATE]
    for now in (home.at(30, 8), home.at(30, 10)):
        engine.advance(now)
        (late,) = observations(engine.scene(now))
        assert (late.id, late.closed_at, sent(engine)) == (fired[0].id, None, [])


def test_a_watch_is_on_time_while_the_past_is_learned_anew_twice():
    home = stopped_door(31)
    engine = announcing(home, watches=(by_time(9, active_since=home.at(30)),))
    engine.advance(home.at(30, 8.9))
    sent(engine)
    forget_period(engine.store, home.at(10, 12), home.at(10, 13))
    reached, _ = next(engine.steps(home.at(30, 9)))
    assert reached < home.at(1)
    assert engine.progress.last_cycle_at == home.at(30, 3.5)
    forget_period(engine.store, home.at(11, 12), home.at(11, 13))
    (late,) = sent(engine)
    assert (late.kind, late.detected_at) == (Kind.ROUTINE_LATE, home.at(30, 9))
    engine.advance(home.at(30, 10))
    assert [row.id for row in engine.scene(home.at(30, 10)).ledger.all_ongoing()] == [late.id]
    assert sent(engine) == []


def test_a_watch_stays_late_when_time_after_its_deadline_is_forgotten():
    home = stopped_door(31)
    engine = announcing(home, ["watches"], watches=(by_time(9, active_since=home.at(30)),))
    engine.advance(home.at(30, 12))
    (late,) = sent(engine)
    forget_period(engine.store, home.at(30, 10), home.at(30, 11))
    engine.advance(home.at(30, 13))
    assert [row.id for row in engine.scene(home.at(30, 13)).ledger.all_ongoing()] == [late.id]
    assert sent(engine) == []


@pytest.mark.parametrize("days_ago", [2, 24, 38])
def test_after_forgetting_every_finding_keeps_its_id_and_none_is_announced_again(days_ago):
    end = 1775390400.0
    loaded = replay.load(simulate(end), end, Settings())
    engine = Engine(loaded.store, Settings(), loaded.clock, announces=True)
    # Cycles by hand find things at times at which no relearning will.
    for day in range(40, 0, -3):
        engine.mine(end - day * DAY)
    engine.mine(end - MINUTE)
    before = {row.id: row for row in sent(engine)}
    ongoing = {row.id: row.kind for row in engine.scene(end).ledger.all_ongoing()}
    assert {Kind.FACT_CONFLICT, Kind.DORMANT, Kind.SIGNATURE_CHANGED} <= {*ongoing.values()}
    forget_period(engine.store, end - days_ago * DAY, end - days_ago * DAY + 10 * MINUTE)
    engine.mine(end)
    assert sent(engine) == []
    assert {row.id: row.kind for row in engine.scene(end).ledger.all_ongoing()} == ongoing
    moved = [r for r in observations(engine.scene(end)) if r.id in before]
    assert any(row.detected_at != before[row.id].detected_at for row in moved)


def test_a_forgotten_period_leaves_no_note_of_what_happened_in_it():
    home = stopped_door()
    engine = announcing(home, ["rhythms"])
    engine.advance(home.until)
    sent(engine)
    forget_period(engine.store, home.at(25), home.until + 2)
    shelves = {name for (name,) in engine.store.connection.execute("SELECT shelf FROM documents")}
    assert shelves == {"forgotten", "progress", "silence"}


def test_a_silence_of_the_home_outlives_one_of_its_sensors():
    flat = Flat(17, except_on([15, 16], []))
    engine = announcing(flat, ["occupancy"])
    engine.advance(flat.at(15, 15))
    (quiet,) = sent(engine)
    forget_entities(
        engine.store, [engine.store.entities.find("binary_sensor.hall")], flat.at(15, 15)
    )
    engine.past_changed()
    engine.mine(flat.at(15, 15))
    engine.advance(flat.at(15, 16))
    assert [row.id for row in engine.scene(flat.at(15, 16)).ledger.all_ongoing()] == [quiet.id]
    assert sent(engine) == []


@pytest.mark.parametrize("way", ["left out", "excluded", "switched off"])
def test_a_dismissed_dormancy_that_was_interrupted_comes_back_as_itself(way):
    home = stopped_door()
    engine, now = announcing(home, ["rhythms"]), home.at(38)
    engine.advance(now)
    (dormant,) = sent(engine)
    with engine.editing(now) as scene:
        dismiss(scene, dormant.id)
        excluded = exclude_period(scene, home.start, now)["id"] if way == "excluded" else None
    follow(engine, DOOR, way != "left out")
    engine.settings = Settings(dormancy=way != "switched off")
    engine.mine(now + HOUR)
    assert engine.scene(now + HOUR).ledger.all_ongoing() == []

    follow(engine, DOOR, True)
    engine.settings = Settings()
    if excluded:
        with engine.editing(now + HOUR) as scene:
            restore(scene, excluded)
    assert engine.mine(now + 2 * HOUR) == sent(engine) == []
    scene = engine.scene(now + 2 * HOUR)
    (again,) = observations(scene)
    assert (again.id, again.detected_at, again.closed_at) == (dormant.id, dormant.detected_at, None)
    assert scene.ledger.is_dismissed(again.id)


def test_a_stuck_fridge_that_was_left_out_for_a_moment_is_never_usual():
    home = fridge(Home(20), lambda day, watts: 80 if day >= 15 else watts)
    engine, now = announcing(home, ["signatures"]), home.at(17, 12)
    engine.advance(now)
    (stuck,) = sent(engine)
    follow(engine, "sensor.fridge", False)
    engine.mine(now + 1)
    assert engine.scene(now + 1).ledger.all_ongoing() == []
    follow(engine, "sensor.fridge", True)
    engine.mine(now + 2)
    for later in (now + 2, now + HOUR, now + DAY):
        engine.advance(later)
        scene = engine.scene(later)
        assert [row.id for row in scene.ledger.all_ongoing()] == [stuck.id]
        assert list_signatures(scene)["signatures"][0]["state"] == "changed"
    assert sent(engine) == []
