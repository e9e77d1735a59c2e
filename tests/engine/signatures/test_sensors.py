"""What a signature notices, and what it leaves alone."""

import numpy as np
import pytest

from home_rhythms_engine.intake import Intake
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.entities import Level, Rows
from home_rhythms_engine.model.findings import Kind, Subject
from home_rhythms_engine.report.signatures import signature_baseline
from tests.engine.homes import Home

from .readings import ONLY, daily, deviations, during, found, fridge, hours_after, run_until, sample


@pytest.mark.parametrize(("run", "rest"), [(240, 420), (900, 1800), (5400, 5400)])
def test_field_case_23_a_cycling_compressor_is_usual(run, rest):
    scene = fridge(Home(20), run=run, rest=rest).replay(ONLY)
    assert not scene.ledger.observations
    baseline = signature_baseline(scene, "sensor.fridge")
    assert baseline["behaviour"] == "cycling"
    assert baseline["measures"]["running_level"]["usual"] == pytest.approx(80, abs=3)
    assert baseline["measures"]["duty_cycle"]["usual"] == pytest.approx(
        100 * run / (run + rest), abs=3
    )


def test_field_case_24_a_held_value_is_weighted_by_time():
    home, rows = Home(13), []
    for day in range(13):
        rows += [(home.at(day, 12) + second, 300 + second % 2) for second in range(300)]
        rows.append((home.at(day, 12) + 300, 60))
    home.add("sensor.server", [(home.start, 60), *rows], "power", unit="W")
    scene = home.replay(ONLY)
    assert not found(scene)
    assert signature_baseline(scene, "sensor.server", home.at(12, 4))["usual"] == 60
    assert signature_baseline(scene, "sensor.server")["measures"]["daily_mean"][
        "usual"
    ] == pytest.approx(60.8, abs=0.1)


@pytest.mark.parametrize(
    ("unit", "convert", "state"),
    [
        ("°F", lambda celsius: celsius * 1.8 + 32, "usual"),
        ("°Ré", lambda celsius: celsius * 0.5, "learning"),
    ],
)
def test_field_case_25_a_new_unit_is_converted_or_restarts_the_baseline(unit, convert, state):
    home = sample(Home(14), "sensor.hall", daily, "temperature", unit="°C")
    engine = home.load(ONLY)
    key = run_until(engine, home.until).find("sensor.hall").key
    days = np.arange(14, 18, 1 / 48)
    rows = Rows(home.start + days * DAY, [f"{x:.2f}" for x in convert(daily(days))], unit=unit)
    with engine.store.transaction():
        Intake(engine.store, engine.settings, Level.LIVE).feed(key, rows, home.at(18))
    scene = run_until(engine, home.at(18))
    assert not scene.ledger.observations
    assert signature_baseline(scene, "sensor.hall")["state"] == state


@pytest.mark.parametrize(
    ("fault", "measure", "within_hours"),
    [
        (lambda watts: 0, "rest_length", 4),
        (lambda watts: 80, "run_length", 4),
        (lambda watts: watts * 1.4, "running_level", 18),
        (lambda watts: watts or 20, "resting_level", 6),
    ],
)
def test_a_failing_fridge_gives_one_deviation_with_its_evidence(fault, measure, within_hours):
    home = fridge(Home(17), lambda day, watts: fault(watts) if day >= 14.5 else watts)
    (deviation,) = deviations(home)
    details = deviation.details
    assert 0 < hours_after(home, deviation, 14.5) <= within_hours
    assert (deviation.kind, deviation.closed_at) == (Kind.SIGNATURE_CHANGED, None)
    assert details["baseline"]["measure"] == measure
    assert details["seen"] > details["expected"]["high"]
    assert details["magnitude"] >= 1
    assert "2026-01-05" <= details["most_similar_day"] <= "2026-01-19"


def test_a_fridge_that_was_not_seen_is_not_dead():
    home = fridge(Home(16))
    home.gaps.append((home.at(13), home.at(15)))
    assert not deviations(home)


def test_a_changed_vibration_level_gives_one_deviation():
    def level(days):
        return 0.2 + 0.15 * during(days, 14.5)

    home = sample(Home(19), "sensor.pump", level, noise=0.01, digits=3, unit="mm/s")
    (deviation,) = deviations(home)
    assert 0 < hours_after(home, deviation, 14.5) <= 2
    assert deviation.details["unit"] == "mm/s"


def test_a_wider_spread_at_the_same_level_gives_one_deviation():
    def level(days):
        return 1 + np.where(days < 13, 0.02, 0.5) * (-1) ** np.arange(len(days))

    (deviation,) = deviations(sample(Home(15), "sensor.fan", level, step=300))
    assert deviation.details["baseline"]["measure"] == "spread"


def test_an_unchanged_daily_cycle_gives_nothing_across_a_clock_change():
    home = Home(30, first_day="2026-03-09")
    rows = [
        (home.at(day, hour), level)
        for day in range(30)
        for hour, level in ((0, 16), (6, 21), (22, 16))
    ]
    scene = home.add("sensor.hall", rows, "temperature", unit="°C").replay(ONLY)
    assert not scene.ledger.observations
    assert signature_baseline(scene, "sensor.hall", home.at(29, 12))["usual"] == 21


def test_usual_levels_at_the_wrong_hours_give_one_deviation():
    def level(days):
        return daily(days + 0.5 * during(days, 14), swing=3)

    (deviation,) = deviations(sample(Home(17), "sensor.hall", level, "temperature", unit="°C"))
    assert deviation.details["baseline"]["measure"] == "daily_shape"


def washer(home, uses):
    rows = [(home.start, 1)]
    for day, hour, hours in uses:
        rows += [
            (home.at(day, hour), 2000),
            (home.at(day, hour + 0.3), 150),
            (home.at(day, hour + hours), 1),
        ]
    return home.add("sensor.washer", rows, "power", unit="W")


@pytest.mark.parametrize(
    "uses",
    [
        [(20, 9, 3)],
        [(2, 9, 1), (21, 23, 3)],
        [(day, 8 + day % 11, 1 + day % 3) for day in range(15)],
    ],
    ids=["first use", "rare use", "daily and then no more"],
)
def test_an_appliance_is_used_when_people_please(uses):
    assert not deviations(washer(Home(24), uses))


def test_an_appliance_that_never_finishes_gives_one_deviation():
    (deviation,) = deviations(washer(Home(16), [(2, 9, 2), (7, 9, 2), (13, 9, 30)]))
    assert deviation.details["baseline"]["measure"] == "run_length"


@pytest.mark.parametrize(("base", "reported"), [(6, 0), (60, 1)])
def test_a_base_load_that_goes_is_reported_but_standby_is_not(base, reported):
    def level(days):
        return base * (days < 20) + 200.0 * during(days % 1, 0.7, 0.7 + 0.07 * (days // 1 % 4))

    assert len(deviations(sample(Home(22), "sensor.desk", level, "power", unit="W"))) == reported


def test_a_timer_that_misses_its_run_gives_one_deviation():
    def level(days):
        return 700.0 * (during(days % 1, 0.4, 0.7) & ~during(days, 14, 15))

    (deviation,) = deviations(sample(Home(17), "sensor.pool_pump", level, "power", unit="W"))
    assert deviation.details["baseline"]["measure"] == "daily_shape"


@pytest.mark.parametrize(
    ("device_class", "unit", "before", "after"),
    [
        ("temperature", "°C", 12, 12.5),
        ("power", "kW", 0.011, 0.012),
        (None, None, 0, 1),
        (None, "V", 3.01, 2.98),
    ],
)
def test_a_nearly_constant_sensor_may_take_a_small_step(device_class, unit, before, after):
    def level(days):
        return np.where(days < 13, before, after)

    assert not deviations(sample(Home(15), "sensor.flat", level, device_class, digits=3, unit=unit))


@pytest.mark.parametrize(
    ("device_class", "total"),
    [
        ("energy", lambda days: 9000 + 8 * days),
        (None, lambda days: 8 * days),
        (None, lambda days: 8 * (days % 1)),
        (None, lambda days: 200 - 8 * days),
        ("energy", lambda days: 8 * (days % 13)),
    ],
    ids=["energy", "no class", "reset nightly", "counting down", "replaced"],
)
def test_a_meter_is_learned_by_its_rate(device_class, total):
    home = sample(Home(16), "sensor.meter", total, device_class, step=300, digits=3, unit="kWh")
    scene = home.replay(ONLY)
    assert not scene.ledger.observations
    baseline = signature_baseline(scene, "sensor.meter", home.at(15, 12))
    assert (baseline["unit"], baseline["usual"]) == ("kWh/h", pytest.approx(1 / 3, abs=0.02))


def test_a_water_meter_that_never_stands_still_gives_one_deviation():
    def litres(days):
        return np.cumsum(40 * during(days % 1, 0.3, 0.32) + 25 * during(days, 13))

    (deviation,) = deviations(sample(Home(15), "sensor.water", litres, "water", step=600, unit="L"))
    assert deviation.details["baseline"]["measure"] in ("run_length", "daily_shape")


def test_one_absurd_reading_does_not_blind_the_baseline():
    def level(days):
        return daily(days) - 9 * during(days, 14) + 1e20 * during(days, 5, 5.02)

    home = sample(Home(16), "sensor.hall", level, "temperature", unit="°C")
    (deviation,) = deviations(home)
    assert 0 < hours_after(home, deviation, 14) < 6


def rooms(change):
    home = Home(17)
    for name in ("attic", "bedroom", "cellar"):

        def level(days, name=name):
            return daily(days, swing=1) + change(name) * during(days, 14)

        sample(home, f"sensor.{name}", level, "temperature", noise=0.1, unit="°C", area=name)
    return home


def test_weather_that_all_rooms_share_is_discounted():
    assert not deviations(rooms(lambda name: 3))
    (alone,) = deviations(rooms(lambda name: 3 * (name == "attic")))
    assert alone.areas == ("attic",)


def test_a_whole_home_gone_cold_is_one_deviation():
    (deviation,) = deviations(rooms(lambda name: -8))
    assert deviation.subject == Subject()
    assert deviation.summary.startswith("Home: the temperature is unusual in most rooms.")


def test_the_sensors_of_a_room_share_an_episode_but_later_news_does_not():
    home = fridge(Home(19), lambda day, watts: watts * (day < 17), area="kitchen")
    for name, unit, level, step in (("temperature", "°C", 20, -8), ("humidity", "%", 45, 30)):

        def values(days, a=level, b=step):
            return daily(days, a) + b * during(days, 13)

        sample(home, f"sensor.{name}", values, name, unit=unit, area="kitchen")
    climate, dead = deviations(home)
    assert (len(climate.entities), len(climate.also)) == (2, 1)
    assert "Fridge" in dead.summary


def test_on_a_trip_the_heating_may_be_turned_down_but_the_fridge_is_still_watched():
    def home(states):
        made = fridge(Home(19), lambda day, watts: watts * (day < 17))

        def level(days):
            return daily(days, swing=1) - np.clip(2 * (days - 14), 0, 3.5)

        sample(made, "sensor.hall", level, "temperature", unit="°C")
        return made.add("person.ana", [(made.at(day), state) for day, state in states])

    assert len(deviations(home([(0, "home")]))) == 2
    (deviation,) = deviations(home([(0, "home"), (14, "not_home")]))
    assert "Fridge" in deviation.summary


def test_fewer_false_alarms_ask_for_a_larger_change():
    def level(days):
        return daily(days, swing=1) + 2.6 * during(days, 14)

    home = sample(Home(16), "sensor.hall", level, "temperature", unit="°C")
    assert deviations(home)
    assert not deviations(home, false_alarms_per_month=0.1)
