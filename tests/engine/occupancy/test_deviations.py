"""What is reported, and what is left alone."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Origin
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.occupancy import activity, heat_map

from .flats import ROOMS, Flat, except_on, found

UP_AT_NIGHT = [(2.5, 4.5), (7.5, 22.5)]


@pytest.mark.parametrize("seed", range(3))
def test_an_unchanged_daily_cycle_gives_no_observation(seed):
    scene = Flat(40, seed=seed).run()
    assert not scene.ledger.observations
    assert {row["state"] for row in activity(scene).values()} == {"usual"}


def test_a_morning_when_nobody_gets_up_is_one_observation_with_its_evidence():
    flat = Flat(17, except_on([15], [(19, 22.5)]))
    (quiet,) = found(flat.run())
    assert (quiet.kind, quiet.subject.area) == (Kind.UNUSUALLY_QUIET, None)
    assert 8.5 < flat.hour(quiet.detected_at, 15) < 11
    assert 18.5 < flat.hour(quiet.closed_at, 15) < 21
    assert quiet.areas == tuple(sorted(ROOMS))
    assert quiet.summary == (
        "Home: there was no movement for 20 hours, from 22:25 on Monday, although someone was home."
        " Last movement: hall."
    )
    assert quiet.details["expected"]["high"] < 1 < 10 < quiet.details["seen"]
    assert "2026-01-05" <= quiet.details["most_similar_day"] < "2026-01-20"


def test_someone_about_at_three_is_one_observation():
    flat = Flat(17, except_on([15], UP_AT_NIGHT))
    (active,) = found(flat.run())
    assert active.kind == Kind.UNUSUALLY_ACTIVE
    assert 2.5 < flat.hour(active.detected_at, 15) < 4
    assert active.details["seen"] > active.details["expected"]["high"] == 0
    assert active.resolution == "ended"


def test_a_trip_to_the_bathroom_and_a_lie_in_are_left_alone():
    flat = Flat(17, except_on([15], [(3, 3.2), (9, 22.5)]))
    assert not found(flat.run())


def test_a_room_that_falls_silent_is_reported_by_itself():
    flat = Flat(17)
    scene = flat.give_up("kitchen", flat.at(15)).run()
    assert [(row.kind, row.subject.area) for row in found(scene)] == [
        (Kind.UNUSUALLY_QUIET, "kitchen")
    ]
    states = {area: row["state"] for area, row in activity(scene).items()}
    assert states == {
        None: "usual",
        "hall": "usual",
        "lounge": "usual",
        "kitchen": "unusually_quiet",
    }


def test_a_silent_room_does_not_hide_a_silent_home():
    flat = Flat(19, except_on([18], []))
    _, home = found(flat.give_up("kitchen", flat.at(15)).run())
    assert home.subject.area is None
    assert 8.5 < flat.hour(home.detected_at, 18) < 11


@pytest.mark.parametrize("lived_days", [0, 2, 20])
def test_days_of_silence_are_reported_also_while_learning_and_never_learned(lived_days):
    flat = Flat(lived_days + 22, lambda day: [(7.5, 22.5)] if day < lived_days else [])
    scene = flat.run()
    (quiet,) = found(scene, set(Kind))
    assert quiet.detected_at < flat.at(lived_days + 1, 4)
    assert quiet.closed_at is None
    assert quiet.details["still_learning"] == (lived_days < 7)
    assert activity(scene)[None]["state"] == "unusually_quiet"
    noon = heat_map(scene, None)["someone_home"][2][12]
    assert noon > 0.7 if lived_days else noon is None


def test_a_long_silence_does_not_become_the_yardstick_for_the_next():
    flat = Flat(30, except_on([*range(3, 13), 29], []))
    _, second = found(flat.run())
    assert flat.hour(second.detected_at, 29) < 11


def test_a_home_with_no_person_entity_is_judged_without_claiming_that_someone_is_in():
    (quiet,) = found(Flat(16, except_on([15], []), person=False).run())
    assert quiet.details["presence"] == "unknown"
    assert "someone" not in quiet.summary


def test_a_door_that_is_seldom_used_is_no_silent_home():
    flat = Flat(30, lambda day: [], person=False)
    flat.rows.clear()
    flat.pulses("binary_sensor.door", [flat.at(day, 9) for day in range(0, 30, 3)], "door")
    scene = flat.run()
    assert not found(scene)
    assert activity(scene)[None]["reason"] == "seldom_used"


@pytest.mark.parametrize("hours", [(1, 14), (7, 22), (0, 100)])
def test_time_not_observed_is_never_quiet(hours):
    flat = Flat(21)
    flat.gaps.append(tuple(flat.at(15, hour) for hour in hours))
    assert not found(flat.run())
    assert activity(flat.run(flat.at(15, 13)))[None]["reason"] == "sensors_unavailable"


def test_a_window_contact_cannot_stand_in_for_unavailable_motion_sensors():
    flat = Flat(18)
    flat.pulses("binary_sensor.window", [flat.at(day, 9) for day in range(15)], "window")
    for room in ROOMS:
        rows = flat.rows[f"binary_sensor.{room}"]
        rows[:] = [*(row for row in rows if row[0] < flat.at(15)), (flat.at(15), "unavailable")]
    scene = flat.run()
    assert not found(scene)
    assert activity(scene)[None]["state"] == "cannot_tell"


def test_a_gap_in_sight_does_not_end_a_silence():
    flat = Flat(25, lambda day: [(7.5, 22.5)] if day < 15 else [])
    flat.gaps.append((flat.at(15, 14), flat.at(22)))
    assert [row.closed_at for row in found(flat.run())] == [None]


@pytest.mark.parametrize(("origin", "minutes"), [(Origin.AUTOMATION, 25), (Origin.UNKNOWN, 0)])
def test_a_lamp_on_an_automation_or_a_timer_does_not_hide_a_silence(origin, minutes):
    assert len(silent_day_with_a_lamp(origin, minutes)) == 1


@pytest.mark.parametrize("origin", [Origin.DEVICE_OR_PERSON, Origin.UNKNOWN])
def test_a_lamp_switched_by_hand_is_a_sign_of_life(origin):
    assert not silent_day_with_a_lamp(origin, 25)


def silent_day_with_a_lamp(origin, scatter_minutes):
    flat = Flat(16, except_on([15], []))
    moments = [
        flat.at(day, hour) + flat.random.uniform(0, scatter_minutes * MINUTE)
        for day in range(16)
        for hour in range(8, 23, 2)
    ]
    recording = flat.pulses("light.lamp", moments).recording()
    rows = recording.rows["light.lamp"]
    recording.rows["light.lamp"] = replace(rows, origins=[origin] * len(rows.times))
    engine = replay.load(recording, flat.at(15, 15), Settings(), ["occupancy"])
    replay.run(engine, flat.at(15, 15))
    return [row for row in found(engine.scene(flat.at(15, 15))) if row.subject.area is None]


def test_a_pump_that_never_rests_does_not_hide_a_silence():
    flat = Flat(16, except_on([15], []))
    moments = [at for day in range(16) for at in flat.moves(day, 0, 24)]
    scene = flat.pulses("binary_sensor.pump", moments, "running").run()
    assert [row.kind for row in found(scene)] == [Kind.UNUSUALLY_QUIET]
    assert "binary_sensor.pump" not in heat_map(scene, None)["entity_ids"]


def test_tossing_in_bed_all_day_is_not_getting_up():
    flat = Flat(16, except_on([15], []))
    tosses = [at for day in range(16) for at in flat.moves(day, 0, 24 if day == 15 else 7)]
    (quiet,) = found(flat.pulses("binary_sensor.bed", tosses, "occupancy").run())
    assert flat.hour(quiet.detected_at, 15) < 11


def test_checks_every_five_minutes_find_what_a_daily_replay_finds():
    flat = Flat(12, lambda day: {10: [(2.5, 4.5)], 11: [(9, 22.5)]}.get(day, [(7.5, 22.5)]))
    live = flat.load(["occupancy"])
    live.advance(flat.at(10, 2))
    announced = []
    for now in np.arange(flat.at(10, 2) + 77, flat.until, 5 * MINUTE).tolist():
        announced += [now - row.detected_at for row in live.advance(now)]
        if now % (7 * HOUR) < 5 * MINUTE:
            live.past_changed()
    live.advance(flat.until)
    assert found(live.scene(flat.until)) == found(flat.run())
    assert len(announced) == 2
    assert max(announced) < 5 * MINUTE


def test_a_higher_sensitivity_reports_sooner():
    flat = Flat(16, except_on([15], []))
    keen, calm = (found(flat.run(false_alarms_per_month=n))[0].detected_at for n in (20, 0.5))
    assert keen < calm - HOUR
