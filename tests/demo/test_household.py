"""What the demo loads."""

from datetime import datetime
from zoneinfo import ZoneInfo

from demo.household import simulate
from demo.moved import move_forward
from home_rhythms_engine import replay
from home_rhythms_engine.model.clock import DAY, WEEK
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import list_patterns

NOW = datetime.fromisoformat("2026-11-18T14:00+01:00").timestamp()
STORY = {
    ("dormant", "binary_sensor.bin_store_door"),
    ("dormant", "binary_sensor.piano_lid"),
    ("burst", "binary_sensor.garden_door"),
    ("signature_changed", "sensor.fridge_power"),
    ("layout_changed", "binary_sensor.pantry_window"),
    ("signature_changed", "sensor.fridge_plug_signal_strength"),
    ("unusually_active", None),
    ("trend", None),
    ("sensor_fault", "sensor.bathroom_temperature"),
    ("drift", "sensor.fridge_power"),
    ("fact_conflict", "binary_sensor.bedroom_motion"),
}


def test_the_household_gives_every_detector_something_to_find():
    engine = replay.load(simulate(NOW, in_full=True), NOW, Settings())
    replay.run(engine, NOW)
    observations = list_observations(engine.scene(NOW))["observations"]
    found = {(row["kind"], name) for row in observations for name in (None, *row["entity_ids"])}
    assert STORY - found == set()
    patterns = list_patterns(engine.scene(NOW), status="confirmed")["patterns"]
    trivial = {row["event_b"]: row["trivial"] for row in reversed(patterns)}
    assert trivial["light.reading_lamp:on"] is False
    assert any(row["trivial"] and row["event_b"] == "light.bathroom:on" for row in patterns)


def test_the_same_seed_gives_the_same_household():
    def kitchen(seed):
        return simulate(NOW, 3, seed=seed).rows["binary_sensor.kitchen_motion"].times.tolist()

    assert kitchen(1) == kitchen(1) != kitchen(2)


def test_a_moved_recording_keeps_weekdays_and_wall_times_and_ends_in_the_past_week():
    def on_the_wall(recording):
        times = recording.rows["switch.coffee_machine"].times
        return [f"{datetime.fromtimestamp(at, ZoneInfo('Europe/Berlin')):%a %T}" for at in times]

    summer = simulate(NOW - 500 * DAY, 10)
    moved = move_forward(summer, NOW)
    assert on_the_wall(moved) == on_the_wall(summer)
    unknown_from, unknown_to = list(moved.gaps)[-1]
    assert NOW - WEEK < unknown_from < unknown_to == NOW
