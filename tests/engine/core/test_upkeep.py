"""Changes to the past, and to what an entity is, raise no false finding and lose no true one."""

from dataclasses import replace

from home_rhythms_engine import replay
from home_rhythms_engine.intake import Intake, register
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.report.rhythms import list_rhythms
from home_rhythms_engine.upkeep.forget import forget_entities, forget_period
from home_rhythms_engine.upkeep.imports import import_recording
from home_rhythms_engine.upkeep.merge import replace_entity
from tests.engine.homes import Home

SHED = "binary_sensor.shed"


def daily(home, days, hour=7):
    return [home.at(day, hour + day % 3 / 10) for day in days]


def lived(home, **settings):
    engine = home.load(**settings)
    replay.run(engine, home.until)
    return engine


def kinds(engine, now):
    return [row["kind"] for row in list_observations(engine.scene(now))["observations"]]


def reclassified(before, after):
    """A sensor that fires daily, and is given another device class on day 20 of 35."""
    home = Home(35)
    home.pulses(SHED, daily(home, range(35)), before)
    engine = home.load(until=home.at(20))
    engine.advance(home.at(20))
    entity = register(engine.store, replace(home.entities[SHED], device_class=after))
    rows = home.recording().rows[SHED].between(home.at(19, 7.1), home.until)
    Intake(engine.store, engine.settings, Level.LIVE).feed(entity.key, rows, home.until)
    replay.run(engine, home.until)
    assert kinds(engine, home.until) == []
    return engine.scene(home.until)


def test_a_sensor_that_becomes_a_door_keeps_its_past_in_the_new_words():
    scene = reclassified(None, "door")
    events = {row["event"] for row in list_rhythms(scene)["rhythms"]}
    assert events == {f"{SHED}:opened", f"{SHED}:closed"}
    assert ask(scene, "How often did the shed open between 6 and 12 January?")["value"] == 7


def test_a_past_that_cannot_be_said_in_the_new_words_is_not_taken_for_silence():
    scene = reclassified("motion", "door")
    assert ask(scene, "Did the shed open between 6 and 12 January?")["kind"] == "unknown"
    assert ask(scene, "How often did the shed open last week?")["value"] == 7


def test_learning_anew_does_not_take_summarised_days_for_silent_ones():
    home = Home(80)
    home.pulses(SHED, daily(home, range(80)), "door").add("person.resident", [(home.start, "home")])
    watch = Watch("shed", "Shed", WatchKind.BY_TIME, (SHED,), deadline_seconds=9 * HOUR)
    engine = lived(home, retention_days=40, watches=(watch,))
    before = kinds(engine, home.until)
    forget_period(engine.store, home.at(78, 1), home.at(78, 2))
    engine.past_changed()
    replay.run(engine, home.until)
    assert kinds(engine, home.until) == before == []


def test_retention_goes_on_while_mining_is_off():
    home = Home(80, zone="UTC")
    engine = lived(home.pulses(SHED, daily(home, range(80))), retention_days=40, enabled=False)
    assert engine.store.timeline.event_count() == 2 * 40


def test_an_older_import_keeps_the_patterns_of_an_entity_that_is_no_longer_followed():
    home = Home(21)
    moments = [home.at(day, 7 + (day * 5 + n * 4) % 13) for day in range(21) for n in range(3)]
    home.pulses(SHED, moments, "motion").pulses("light.shed", [at + 5 for at in moments])
    engine = lived(home)
    engine.store.entities.put(replace(engine.store.entities.find(SHED), followed=False))
    older = Home(3, first_day="2025-12-20")
    older.pulses("switch.other", daily(older, range(3)))
    assert import_recording(engine.scene(home.until), older.recording()).relearned
    replay.run(engine, home.until)
    assert list_patterns(engine.scene(home.until), status="confirmed")["total"] == 1


def test_an_import_in_another_unit_is_converted():
    home, older = Home(1), Home(1, first_day="2026-01-01")
    engine = lived(home.add("sensor.room", [(home.start, 20)], unit="°C"))
    older.add("sensor.room", [(older.start, 68), (older.until, 68)], unit="°F")
    import_recording(engine.scene(home.until), older.recording())
    scene = engine.scene(home.until)
    assert scene.history.slots(scene.find("sensor.room").key, older.start).mean[0] == 20


def test_forgetting_a_monitor_forgets_what_was_learned_of_uptime():
    home = Home(30)
    outages = [row for at in daily(home, range(30)) for row in ((at, "off"), (at + 600, "on"))]
    engine = lived(home.add("binary_sensor.nas", [(home.start, "on"), *outages], "connectivity"))
    assert get_facts(engine.scene(home.until), subject="uptime:outage")["total"]
    forget_entities(engine.store, [engine.store.entities.find("binary_sensor.nas")], home.until)
    assert get_facts(engine.scene(home.until), history=True)["total"] == 0


def test_a_replacement_keeps_the_homes_deviation_and_counts_an_overlap_once():
    home = Home(22)
    moments = [home.at(day, 7 + n / 4) for day in range(20) for n in range(60)]
    home.pulses("binary_sensor.old", moments, "motion").add("person.one", [(home.start, "home")])
    later = [row for row in home.rows["binary_sensor.old"] if row[0] > home.at(15)]
    home.add("binary_sensor.new", [(home.at(15), "off"), *((t + 1, s) for t, s in later)], "motion")
    engine = lived(home)
    old, new = map(engine.store.entities.find, ("binary_sensor.old", "binary_sensor.new"))
    replace_entity(engine.store, old, new, home.until)
    engine.past_changed()
    engine.mine(home.until)

    assert engine.store.timeline.event_count() == len(moments)
    found = list_observations(engine.scene(home.until), open_only=True, kinds=["unusually_quiet"])
    assert [row["entity_ids"] for row in found["observations"]] == [["binary_sensor.new"]]
