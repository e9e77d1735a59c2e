"""How a signature's normal moves: drift, acceptance, habits and evidence."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.detectors.registry import THINGS
from home_rhythms_engine.detectors.signatures.signature import Signature
from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.intake import Intake
from home_rhythms_engine.model.clock import DAY, MINUTE
from home_rhythms_engine.model.entities import Level, Rows
from home_rhythms_engine.model.findings import Subject
from home_rhythms_engine.report.signatures import signature_baseline
from home_rhythms_engine.scoring import accept_new_normal
from home_rhythms_engine.store.codec import decode, encode
from tests.engine.homes import Home

from .readings import ONLY, daily, deviations, drifts, during, found, fridge, run_until, sample


def running_level(scene):
    return signature_baseline(scene, "sensor.fridge")["measures"]["running_level"]["usual"]


def test_slow_change_gives_drift_and_no_deviation():
    home = fridge(Home(50), lambda day, watts: watts * (1 + 0.005 * day))
    scene = home.replay(ONLY)
    assert not found(scene)
    first = drifts(scene)[0]
    assert first.details["baseline"]["measure"] == "running_level"
    assert 80 < first.details["from"] < first.details["to"] < running_level(scene)
    assert first.started_at < first.detected_at


def test_a_slowly_rising_level_gives_drift_and_no_deviation():
    home = sample(Home(60), "sensor.pump", lambda days: 1 + 0.01 * days, noise=0.03)
    scene = home.replay(ONLY)
    assert not found(scene)
    assert 1 <= len(drifts(scene)) <= 3


def test_a_season_is_one_drift_for_the_home():
    home = Home(50)
    for name in ("attic", "bedroom", "cellar"):

        def level(days):
            return daily(days, swing=1) + 0.12 * days

        sample(home, f"sensor.{name}", level, "temperature", unit="°C", area=name)
    scene = home.replay(ONLY)
    assert not found(scene)
    assert [drift.subject for drift in drifts(scene)] == [Subject()]


def hungry_fridge(days):
    return fridge(Home(days), lambda day, watts: watts * (1.5 if day >= 13 else 1))


def test_abrupt_change_stays_open_for_two_weeks_and_then_becomes_normal_on_record():
    home = hungry_fridge(34)
    engine = home.load(ONLY)
    scene = run_until(engine, home.at(27))
    assert [row.closed_at for row in found(scene)] == [None]
    assert running_level(scene) == pytest.approx(80, abs=3)
    scene = run_until(engine, home.until)
    assert [row.resolution for row in scene.ledger.observations.values()] == ["became_normal"]
    assert running_level(scene) == pytest.approx(120, abs=4)


def test_an_accepted_change_is_learned_and_not_reported_again():
    home = hungry_fridge(26)
    engine = home.load(ONLY)
    (deviation,) = found(run_until(engine, home.at(15)))
    with engine.editing(home.at(15)) as scene:
        accept_new_normal(scene, deviation.id)
    scene = run_until(engine, home.until)
    assert [row.resolution for row in scene.ledger.observations.values()] == ["accepted"]
    assert running_level(scene) == pytest.approx(120, abs=4)


def evenings(total_days, hot_days):
    def level(days):
        return daily(days) + 15 * (np.isin(days // 1, hot_days) & during(days % 1, 0.75, 0.85))

    return sample(Home(total_days), "sensor.bathroom", level, "temperature", unit="°C")


def test_an_accepted_passing_episode_is_not_reported_when_it_comes_back():
    home = evenings(21, [13, 19])
    assert len(deviations(home)) == 2
    engine = home.load(ONLY)
    (deviation,) = found(run_until(engine, home.at(17)))
    with engine.editing(home.at(17)) as scene:
        accept_new_normal(scene, deviation.id)
    assert len(found(run_until(engine, home.until))) == 1


def test_a_new_weekly_habit_is_reported_three_times_and_then_no_more():
    reported = deviations(evenings(58, range(13, 58, 7)))
    assert [row.resolution for row in reported] == ["became_normal"] * 3


def test_a_fridge_that_keeps_failing_is_reported_each_time():
    home = fridge(Home(35), lambda day, watts: watts * (day < 12 or day % 6 > 0.4))
    assert [row.resolution for row in deviations(home)] == ["ended"] * 4


def test_a_fridge_with_a_second_mode_is_reported_three_times_and_then_no_more():
    home = fridge(Home(42), lambda day, watts: watts * (1 + 0.3 * (day > 12 and day % 6 < 0.8)))
    assert [row.resolution for row in deviations(home)] == ["became_normal"] * 3


def test_an_excluded_period_is_not_learned():
    def level(days):
        return daily(days) + 10 * (during(days, 2, 7) | during(days, 19))

    home = sample(Home(21), "sensor.hall", level, "temperature", unit="°C")
    assert not deviations(home)
    engine = home.load(ONLY)
    with engine.editing(home.start) as scene:
        scene.shelf(Exclusion)["works"] = Exclusion(home.at(2), home.at(7))
    assert len(found(run_until(engine, home.until))) == 1


def test_evidence_rises_as_imported_days_age_out():
    home = sample(Home(12), "sensor.hall", daily, "temperature", unit="°C")
    engine = home.load(ONLY)
    key = engine.scene(home.until).find("sensor.hall").key
    days = np.arange(12, 46, 1 / 24)
    values = daily(days) - 10 * (during(days, 14, 14.5) | during(days, 44))
    with engine.store.transaction():
        rows = Rows(home.start + days * DAY, [f"{value:.2f}" for value in values])
        Intake(engine.store, engine.settings, Level.LIVE).feed(key, rows, home.at(46))
    early = signature_baseline(run_until(engine, home.at(20)), "sensor.hall")
    scene = run_until(engine, home.at(46))
    assert [row.evidence_level for row in found(scene)] == [Level.IMPORTED, Level.LIVE]
    assert early["evidence_level"] == "L1"
    assert signature_baseline(scene, "sensor.hall")["evidence_level"] == "L4"


def test_a_sensor_that_is_no_longer_followed_loses_its_episode_and_its_baseline():
    home = hungry_fridge(17)
    engine = home.load(ONLY)
    entity = run_until(engine, home.at(15)).find("sensor.fridge")
    engine.store.entities.put(replace(entity, followed=False))
    scene = run_until(engine, home.until)
    assert [row.resolution for row in found(scene)] == ["not_followed"]
    assert not scene.shelf(Signature)


def eventful_home():
    home = fridge(Home(14), lambda day, watts: watts * (not 12.3 < day < 12.6), area="kitchen")
    for name in ("attic", "cellar"):

        def level(days, n=name):
            return daily(days) - 9 * (n == "attic") * during(days, 12.5, 12.8)

        sample(home, f"sensor.{name}", level, "temperature", noise=0.2, unit="°C", area=name)

        def level(days):
            return -60 - 12 * during(days, 12.4)

        sample(home, f"sensor.{name}_rssi", level, noise=1, area="hall")
    rows = [(home.start, "off"), (home.at(12, 9), "on"), (home.at(12, 15), "off")]
    return home.add("binary_sensor.skylight", rows, "window", area="attic")


def test_live_checks_find_what_a_replay_finds():
    home = eventful_home()
    until = home.at(13, 4)
    engine = home.load(ONLY)
    for moment in np.arange(home.at(12, 6), until, 25 * MINUTE).tolist():
        engine.advance(moment)
    live, replayed = found(run_until(engine, until)), found(home.replay(ONLY, until))
    assert len(live) == 4
    assert live == replayed


def test_a_second_cycle_changes_nothing_and_a_signature_survives_storage():
    home = eventful_home()
    engine = home.load(ONLY)
    run_until(engine, home.until)
    stored = []
    for _ in range(2):
        with engine.editing(home.until) as scene:
            THINGS.cycle(scene)
        stored.append(engine.store.connection.execute("SELECT * FROM documents").fetchall())
    assert stored[0] == stored[1]
    for signature in scene.shelf(Signature).values():
        text = encode(signature)
        assert len(text) < 2000
        assert decode(Signature, text).bands == signature.bands
