"""How the normal moves."""

from dataclasses import replace

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.occupancy.baseline import Baseline
from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.intake import take_recording
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.occupancy import activity, heat_map, occupancy_baseline
from home_rhythms_engine.scoring import accept_new_normal
from home_rhythms_engine.store.codec import decode, encode

from .flats import Flat, except_on, found

NIGHT_OWL = [(2.5, 4.5), (7.5, 22.5)]


def run_accepting(flat, at):
    engine = flat.load(["occupancy"])
    engine.advance(at)
    with engine.editing(at) as scene:
        (observation,) = found(scene)
        accept_new_normal(scene, observation.id)
    replay.run(engine, flat.until)
    return found(engine.scene(flat.until))


def test_each_weekday_gets_its_own_hours_and_a_late_sunday_becomes_usual():
    scene = Flat(50, lambda day: [(11.5 if day % 7 == 6 else 7, 22.5)]).run()
    usual = heat_map(scene, None)["usual"]
    assert usual[6][9] < 0.25 < 0.7 < min(usual[5][9], usual[0][9])
    assert not [row for row in found(scene) if row.detected_at > scene.now - 21 * DAY]


def test_a_weekday_that_was_never_seen_borrows_from_the_others():
    flat = Flat(15)
    flat.gaps += [(flat.at(day), flat.at(day + 1)) for day in (2, 9)]
    wednesday = occupancy_baseline(flat.run(), None, flat.at(2, 12))["someone_home"]
    assert wednesday["weekday_sample_days"] == 0
    assert wednesday["occupancy"] > 0.7


def test_slow_change_is_drift_and_no_deviation():
    scene = Flat(110, lambda day: [(6 + day / 40, 20 + day / 40)]).run()
    drifts = found(scene, [Kind.DRIFT])
    assert not found(scene)
    assert drifts[0].details["baseline"]["measure"] == "middle_of_active_day"
    assert drifts[0].details["to"] - drifts[0].details["from"] > 1
    assert "from 13:" in drifts[0].summary


def test_a_room_that_is_used_ever_less_drifts():
    flat = Flat(100)
    moments = [at for day in range(100) for at in flat.moves(day, 8, 22, hourly=4 - day / 35)]
    scene = flat.pulses("binary_sensor.study", moments, "motion", area="study").run()
    assert {row.subject.area for row in found(scene, [Kind.DRIFT])} == {"study"}
    assert not found(scene)


def test_the_same_change_made_abruptly_is_a_deviation_until_it_has_become_a_habit():
    flat = Flat(45, lambda day: [(7, 21)] if day < 25 else [(11.5, 23)])
    scene = flat.run()
    assert flat.hour(found(scene)[0].detected_at, 25) < 11.5
    assert {row.resolution for row in found(scene, [Kind.UNUSUALLY_ACTIVE])} == {"became_normal"}
    quiet = found(scene, [Kind.UNUSUALLY_QUIET])
    assert {row.resolution for row in quiet} == {"ended"}
    assert 3 <= len(quiet) <= 4
    assert found(scene)[-1].detected_at < flat.at(37)
    assert not found(scene, [Kind.DRIFT])


def test_an_accepted_night_is_not_reported_again():
    flat = Flat(21, except_on(range(15, 21), NIGHT_OWL))
    assert len(found(flat.run())) == 6
    assert [row.resolution for row in run_accepting(flat, flat.at(15, 12))] == ["accepted"]


def test_an_accepted_silence_stays_accepted_but_the_next_is_reported():
    flat = Flat(27, except_on([*range(15, 22), 25, 26], []))
    first, second = run_accepting(flat, flat.at(16, 12))
    assert first.resolution == "accepted"
    assert flat.at(25) < second.detected_at < flat.at(25, 12)


def test_a_room_that_is_given_up_becomes_normal_after_the_documented_time():
    flat = Flat(40)
    scene = flat.give_up("kitchen", flat.at(15)).run()
    (quiet,) = found(scene)
    assert quiet.resolution == "became_normal"
    assert flat.at(29) < quiet.closed_at < flat.at(31)
    assert activity(scene)["kitchen"]["state"] == "usual"


def test_an_excluded_period_is_not_learned():
    flat = Flat(12, except_on(range(4), NIGHT_OWL))
    engine = flat.load(["occupancy"])
    with engine.editing(flat.start) as scene:
        scene.shelf(Exclusion)["guests"] = Exclusion(flat.start, flat.at(4))
    replay.run(engine, flat.until)
    assert heat_map(flat.run(), None)["usual"][0][3] > 0.15
    assert heat_map(engine.scene(flat.until), None)["usual"][0][3] < 0.05


def test_retention_governs_the_baseline():
    flat = Flat(30)
    assert heat_map(flat.run(retention_days=14), None)["learned_days"] == 14


def test_the_evidence_level_rises_as_imported_days_age_out():
    flat = Flat(30, except_on([12, 29], []))
    settings = Settings(retention_days=14)
    engine = replay.load(flat.recording(), flat.at(10), settings, ["occupancy"])
    later = replace(flat.recording(), level=Level.LIVE)
    later.rows.update({name: rows_from(rows, flat.at(10)) for name, rows in later.rows.items()})
    with engine.store.transaction():
        take_recording(engine.store, settings, later, flat.until)
    replay.run(engine, flat.until)
    assert [row.evidence_level for row in found(engine.scene(flat.until))] == ["L1", "L4"]


def rows_from(rows, moment):
    first = rows.times.searchsorted(moment) - 1
    return replace(rows, times=rows.times[first:].clip(moment), states=rows.states[first:])


def test_learning_twice_changes_nothing_and_a_baseline_survives_storage():
    flat = Flat(23, except_on([15], NIGHT_OWL))
    engine = flat.load(["occupancy"])
    engine.mine(flat.until)
    before = [encode(row) for row in engine.store.shelf(Baseline).values()]
    engine.past_changed()
    engine.mine(flat.until + 1)
    after = [replace(row, learned_at=flat.until) for row in engine.store.shelf(Baseline).values()]
    assert [encode(row) for row in after] == before
    assert [encode(decode(Baseline, text)) for text in before] == before


def test_a_sensor_that_moves_takes_its_past_along_and_its_old_area_closes():
    flat = Flat(18)
    engine = flat.give_up("kitchen", flat.at(15)).load(["occupancy"])
    engine.advance(flat.at(16, 12))
    with engine.editing(flat.at(16, 12)) as scene:
        engine.store.entities.put(replace(scene.find("light.kitchen"), area="hall"))
    replay.run(engine, flat.until)
    scene = engine.scene(flat.until)
    assert [row.resolution for row in found(scene)] == ["not_followed"]
    assert set(activity(scene)) == {None, "hall", "lounge"}
    assert len(heat_map(scene, "hall")["entity_ids"]) == 2


def test_a_sensor_that_is_now_restless_and_now_not_makes_no_drift():
    flat = Flat(60, lambda day: [(7.5, 22.5)])
    # Its nights are just about as lively as its days, so it is restless on some days only.
    moments = [at for day in range(60) for at in flat.moves(day, 0, 24, hourly=1.2)]
    moments += [at for day in range(60) for at in flat.moves(day, 8, 22, hourly=0.65)]
    flat.pulses("binary_sensor.porch", moments, "motion", area="porch")
    flat.pulses("binary_sensor.box", [flat.at(d, 11) for d in range(60)], "door", area="porch")
    engine, restless = flat.load(["occupancy"]), []
    for _ in engine.steps(flat.until):
        if porch := engine.store.shelf(Baseline).get("area:porch"):
            restless.append(bool(porch.coverage.restless))
    assert set(restless[25:]) == {True, False}
    assert not found(engine.scene(flat.until), [Kind.DRIFT])
