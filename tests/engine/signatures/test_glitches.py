"""Impossible and stray readings, meters' resets, and set points."""

import numpy as np
import pytest

from home_rhythms_engine.extract.impossible import ImpossibleReadings
from home_rhythms_engine.intake import Intake
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Entity, Level, Rows, Site
from home_rhythms_engine.report.signatures import signature_baseline, signature_chart
from tests.engine.homes import Home

from .readings import ONLY, daily, deviations, during, found, hours_after, run_until, sample


def sensor(device_class, unit):
    return Entity("sensor.it", "it", device_class, unit)


@pytest.mark.parametrize(
    ("device_class", "unit", "values", "dropped"),
    [
        ("temperature", "°C", [16, 85, 16, -127, 16], [85, -127]),
        ("temperature", "°F", [61, 185, -196.6, 61], [185, -196.6]),
        ("temperature", "°C", [70, 82, 85, 86], []),
        ("humidity", "%", [50, 255, 100, -1], [255, -1]),
        ("power", "W", [80, 65535, 6553.5, 99999, 2400], [65535, 6553.5, 99999]),
        ("power", "kW", [0, 9, 45, 70], []),
        ("energy", "kWh", [65534, 65535, 65536], []),
        ("illuminance", "lx", [300, 65535], []),
    ],
)
def test_only_what_cannot_be_true_is_dropped(device_class, unit, values, dropped):
    entity, one_by_one = sensor(device_class, unit), ImpossibleReadings()
    kept = ImpossibleReadings().blanked(entity, values)
    assert [value for value, it in zip(values, kept, strict=True) if np.isnan(it)] == dropped
    np.testing.assert_equal([one_by_one.blanked(entity, [value])[0] for value in values], kept)


@pytest.mark.parametrize(("error", "minutes"), [(-127, 300), (85, 5), (0, 55), (99.9, 30)])
def test_a_probes_errors_are_never_said_and_hide_no_real_fall(error, minutes):
    def level(days):
        wrong = during(days % 3, 1.4, 1.4 + minutes / 1440) & (days < 14)
        return np.where(wrong, error, daily(days, 16, 0.8) - 8 * during(days, 15))

    home = sample(Home(16), "sensor.cellar", level, "temperature", step=300, unit="°C")
    scene = home.replay(ONLY)
    (deviation,) = found(scene)
    assert 0 < hours_after(home, deviation, 15) < 4
    readings = [it for it in signature_chart(scene, "sensor.cellar", 14)["readings"] if it]
    assert 7 < min(readings) < max(readings) < 17


@pytest.mark.parametrize(
    ("total", "wrong", "minutes"), [(4200, 0, 25), (4200, 0, 400), (3, 0, 25), (4200, 9000, 15)]
)
def test_a_meters_false_total_is_no_consumption_but_fourfold_use_is(total, wrong, minutes):
    def counted(days):
        true = total + 9.6 * (days + 3 * np.maximum(days - 15, 0))
        return np.where(during(days, 12.3, 12.3 + minutes / 1440), wrong, true)

    home = sample(Home(17), "sensor.house", counted, "energy", step=300, digits=3, unit="kWh")
    (deviation,) = deviations(home)
    assert 0 < hours_after(home, deviation, 15) < 6


@pytest.mark.parametrize(("unit", "litres"), [("m³", 1000), ("gal", 3.785412), ("ft³", 28.316847)])
def test_a_meters_new_unit_is_no_consumption(unit, litres):
    home = sample(Home(13), "sensor.water", lambda days: 9000 + 480 * days, "water", unit="L")
    engine = home.load(ONLY)
    key = run_until(engine, home.until).find("sensor.water").key
    days = np.arange(13, 15, 1 / 48)
    rows = Rows(home.start + days * DAY, list(map(str, (9000 + 480 * days) / litres)), unit=unit)
    with engine.store.transaction():
        Intake(engine.store, engine.settings, Level.LIVE).feed(key, rows, home.at(15))
    scene = run_until(engine, home.at(15))
    assert not scene.ledger.observations
    readings = signature_chart(scene, "sensor.water", 4)["readings"]
    assert readings == pytest.approx([20] * len(readings), abs=0.1)


def test_a_meters_flow_is_learned_by_time_of_day():
    def litres(days):
        return np.cumsum(15 * during(days % 1 * 24 + 1e-6, 7, 8))

    home = sample(Home(13), "sensor.water", litres, "water", step=600, unit="L")
    baseline = signature_baseline(home.replay(ONLY), "sensor.water")
    assert [row["usual"] for row in baseline["hours"]] == [90 * (hour == 7) for hour in range(24)]


def programme(name, **about):
    """Values that change in the middle of slots, and two days at a lower one."""
    home, rows = Home(19), []
    for day in range(19):
        levels = (10, 10, 10) if day in (16, 17) else (19, 18, 16)
        rows += zip((home.at(day, hour) for hour in (6.05, 9.25, 22.4)), levels, strict=True)
    return home.add(name, [(home.start, 16), *rows], **about)


def test_a_set_point_is_a_setting_with_only_the_values_that_it_held():
    scene = programme("sensor.target", device_class="temperature", unit="°C").replay(ONLY)
    assert not scene.ledger.observations
    assert scene.history.site(scene.find("sensor.target").key) is Site.SETTING
    hours = signature_baseline(scene, "sensor.target")["hours"]
    assert {row[end] for row in hours for end in ("usual", "low", "high")} <= {10, 16, 18, 19}


def test_a_level_is_quoted_as_a_value_that_occurred():
    home = Home(15)
    rows = [(home.start + half * HOUR / 2, 50 + half % 2) for half in range(14 * 48)]
    # Each slot now holds both values, and its mean is neither.
    rows += [(home.at(14) + step * 300, 10 + 8 * (step % 2)) for step in range(288)]
    home.add("sensor.level", rows, unit="cm")
    (deviation,) = found(home.replay(ONLY, until=home.at(14, 1)))
    assert deviation.details["baseline"]["measure"] == "low_level"
    assert deviation.details["seen"] in (10, 18)


@pytest.mark.parametrize(("noise", "digits", "step"), [(3, 2, 300), (1, 0, 3 * HOUR)])
def test_a_thermometer_that_is_noisy_or_coarse_is_no_set_point(noise, digits, step):
    about = {"noise": noise, "digits": digits, "step": step, "unit": "°C"}
    home = sample(Home(12), "sensor.yard", lambda days: daily(days, 8, 4), "temperature", **about)
    assert signature_baseline(home.replay(ONLY), "sensor.yard")["measures"]
