"""What trips other products in real homes."""

from dataclasses import replace

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.report.occupancy import activity, heat_map

from .flats import Flat, except_on, found


def test_field_case_03_presence_that_is_on_at_start_up_occupies_the_room():
    flat = Flat(1)
    rows = [(flat.start, "off"), (flat.at(0, 1), "unknown"), (flat.at(0, 2), "on")]
    scene = flat.add("binary_sensor.sofa", rows, "occupancy", area="den").run(flat.at(0, 3))
    assert heat_map(scene, "den")["today"]["hours"][:4] == [0, None, 1, None]


@pytest.mark.parametrize("entity_id", ["media_player.tv", "switch.tv"])
def test_field_case_04_a_television_that_is_unavailable_each_night_is_no_deviation(entity_id):
    flat = Flat(25, except_on([24], []))
    for day in range(24):
        evening = flat.at(day, flat.random.uniform(18, 20))
        rows = [(evening, "off"), (evening + 9, "on"), (flat.at(day, 22.4), "unavailable")]
        flat.add(entity_id, rows, area="lounge")
    scene = flat.run(flat.at(24, 2))
    assert not found(scene)
    assert activity(scene)["lounge"]["state"] == "usual"
    assert [row.kind for row in found(flat.run())] == [Kind.UNUSUALLY_QUIET]


@pytest.mark.parametrize("first_day", ["2026-03-09", "2026-10-05"])
def test_field_case_07_a_clock_change_is_no_deviation(first_day):
    scene = Flat(30, lambda day: [(7, 22.5)], first_day=first_day).run()
    assert not scene.ledger.observations
    sunday = heat_map(scene, None)["usual"][6]
    assert sunday[5] < 0.1 < 0.7 < sunday[8]


def test_field_case_09_a_holiday_is_not_quiet_and_is_not_learned_as_normal():
    flat = Flat(35, except_on([*range(20, 32), 34], []))
    flat.away(flat.at(19, 22.6), flat.at(32, 7))
    assert activity(flat.run(flat.at(25, 12)))[None]["reason"] == "nobody_home"
    scene = flat.run()
    (quiet,) = found(scene, set(Kind))
    assert 8.5 < flat.hour(quiet.detected_at, 34) < 11
    week = heat_map(scene, None)
    assert min(day[12] for day in week["usual"]) > 0.7
    assert max(day[12] for day in week["nobody_home"]) == 0


def worker(days, visits=()):
    """Out from 08:00 to 17:00, except that someone moves about at midday on the days of visits."""
    flat = Flat(days, except_on(visits, [(6.5, 8), (12, 14), (17.4, 23)], [(6.5, 8), (17.4, 23)]))
    for day in range(days):
        flat.away(flat.at(day, 8), flat.at(day, 17))
    return flat


def with_cats(flat):
    moments = [at for day in range(flat.days) for at in flat.moves(day, 8, 17, 2)]
    return flat.pulses("binary_sensor.landing", moments, "motion", area="hall")


def test_field_case_10_cats_are_learned_as_usual_for_an_empty_home_and_a_stranger_is_not():
    flat = with_cats(worker(26, visits=[25]))
    scene = flat.run()
    assert all(11.7 < flat.hour(row.detected_at, 25) < 14 for row in found(scene))
    (active,) = found(scene)
    assert active.details["presence"] == "away"
    assert 0.15 < heat_map(scene, None)["nobody_home"][1][11] < 0.5


def test_field_case_10_a_robot_vacuum_that_runs_each_day_is_usual():
    assert not found(worker(26, visits=range(26)).run())


def test_field_case_10_a_sensor_can_be_left_out():
    flat = with_cats(worker(16))
    engine = flat.load(["occupancy"])
    with engine.editing(flat.until) as scene:
        engine.store.entities.put(replace(scene.find("binary_sensor.landing"), followed=False))
    replay.run(engine, flat.until)
    assert heat_map(engine.scene(flat.until), None)["nobody_home"][1][11] == 0


def test_field_case_11_nights_in_bed_are_usual_and_a_day_in_bed_is_not():
    flat = Flat(25, except_on([24], []))
    rows = [(flat.start, "on")]
    for day in range(24):
        rows += [(flat.at(day, 7.4), "off"), (flat.at(day, 22.5), "on")]
    flat.add("binary_sensor.bed", rows, "occupancy", area="bedroom")
    night = flat.run(flat.at(24, 6))
    assert not night.ledger.observations
    assert activity(night)["bedroom"]["usual_occupancy"] > 80
    noon = flat.run(flat.at(24, 12))
    assert [row.kind for row in found(noon)] == [Kind.UNUSUALLY_QUIET]
    assert activity(noon)["bedroom"]["state"] == "usual"
    assert activity(noon)["kitchen"]["state"] == "unusually_quiet"
