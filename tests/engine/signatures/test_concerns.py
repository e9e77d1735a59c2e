"""Which deviations are worth an alert, and how soon."""

import numpy as np
import pytest

from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation
from tests.engine.homes import Home, observations

from .readings import ONLY, daily, during, fridge, run_until, sample


def concerned(scene):
    return [row for row in observations(scene) if row.concern]


def only_concern(home, day, **settings):
    """The one concern's situation, the hours from a day until it held, and its observation."""
    (row,) = concerned(home.replay(ONLY, **settings))
    return row.concern.situation, (row.concern.at - home.start - day * DAY) / HOUR, row


def pump(home, apart_hours, until_day, then=0.4):
    random, moment, rows = np.random.default_rng(1), home.start + 600, [(home.start, 0.4)]
    while moment < home.at(until_day):
        rows += [(moment, 550), (moment + 30, 0.4)]
        moment += random.uniform(*apart_hours) * HOUR
    return home.add("sensor.pump", [*rows, (home.at(until_day) + 60, then)], "power", unit="W")


def water(home, leak=lambda days: 0, device_class="water", unit="L", use=40):
    def total(days):
        hours = days % 1 * 24
        uses = during(hours, 7, 8) | during(hours, 18, 22) & (hours % 1 < 0.25)
        return np.cumsum(use * uses + leak(days) / 4)

    return sample(home, "sensor.meter", total, device_class, step=900, digits=3, unit=unit)


def rooms(home, change):
    for name in ("attic", "bedroom", "lounge"):

        def level(days, name=name):
            return daily(days, swing=0.8) + change(name) * during(days, 14)

        sample(home, f"sensor.{name}", level, "temperature", noise=0.1, unit="°C", area=name)
    return home


@pytest.mark.parametrize(("watts", "within", "says"), [(0, 4, "hasn't run"), (80, 7, "a rest")])
def test_a_fridge_that_stops_or_never_rests_is_one_urgent_concern(watts, within, says):
    home = fridge(Home(18), lambda day, usual: watts if day >= 14.5 else usual, rest=3600)
    situation, hours, row = only_concern(home, 14.5)
    assert (situation, says in row.summary) == (Situation.COOLING_FAILS, True)
    assert 0 < hours <= within


def test_a_fridge_that_draws_more_is_only_logged():
    scene = fridge(Home(17), lambda day, watts: watts * (1 + 0.4 * (day > 14))).replay(ONLY)
    assert scene.ledger.observations
    assert not concerned(scene)


def test_the_all_clear_follows_within_hours_of_a_fridge_running_again():
    home = fridge(Home(17), lambda day, watts: watts * (not 14 <= day < 15))
    assert only_concern(home, 14)[2].closed_at < home.at(15, 8)


def test_fewer_false_alarms_make_a_concern_later():
    home = fridge(Home(16), lambda day, watts: watts * (day < 14.5))
    waits = [only_concern(home, 14.5, false_alarms_per_month=rate)[1] for rate in (20, 4, 0.2)]
    assert waits == sorted(set(waits))


def freezer(home, warming, unit="°C"):
    def level(days):
        celsius = -19 + 4 * during(days % 5, 2.7, 2.8) + warming(days)
        return celsius * 1.8 + 32 if unit == "°F" else celsius

    return sample(home, "sensor.ice", level, "temperature", noise=0.4, unit=unit, area="cellar")


@pytest.mark.parametrize("unit", ["°C", "°F"])
def test_a_freezer_that_warms_is_urgent_but_shopping_is_not(unit):
    home = freezer(Home(18), lambda days: 5 * np.maximum(days - 15, 0), unit)
    situation, hours, _ = only_concern(home, 15)
    assert situation is Situation.COOLING_FAILS
    assert 12 < hours <= 30


def test_a_freezers_plug_and_thermometer_are_one_alert():
    home = fridge(Home(17), lambda day, watts: watts * (day < 15), area="cellar")
    scene = freezer(home, lambda days: 15 * np.maximum(days - 15, 0)).replay(ONLY)
    assert (len(concerned(scene)), len(alerts(scene))) == (2, 1)


def test_a_thaw_outdoors_is_no_failing_fridge():
    def level(days):
        return daily(days, 2, 3) + 3 * np.sin(days / 2) + 12 * during(days, 15)

    assert not concerned(sample(Home(18), "sensor.yard", level, "temperature", unit="°C").replay())


@pytest.mark.parametrize(
    ("apart_hours", "then", "within"), [((5, 10), 0.4, 36), ((0.3, 1), 0.4, 36), ((3, 5), 550, 8)]
)
def test_a_pump_that_stops_or_sticks_on_is_a_machines_fault(apart_hours, then, within):
    scene = (home := pump(Home(24), apart_hours, 20, then)).replay(ONLY)
    (row,) = (row for row in concerned(scene) if row.kind is Kind.SIGNATURE_CHANGED)
    assert row.concern.situation is Situation.MACHINE_FAULT
    assert 0 < row.concern.at - home.at(20) <= within * HOUR
    # One that sticks on is also a large load that was left running.
    assert [len(alert.members) for alert in alerts(scene)] == [2 if then > 100 else 1]


def test_heating_that_follows_the_weather_may_stop_or_run_all_day():
    def watts(days):
        duty = np.select([days < 16, days < 19], [0.35 + 0.25 * np.sin(days), 0], 1)
        return np.where(days * 6 % 1 < duty, 1400, 18)

    scene = sample(Home(22), "sensor.heat_pump", watts, "power", step=600, unit="W").replay(ONLY)
    assert scene.ledger.observations
    assert not concerned(scene)


@pytest.mark.parametrize(("hourly", "within"), [(15, 24), (900, 2)])
def test_running_water_is_urgent_and_clears_when_it_stops(hourly, within):
    home = water(Home(18), lambda days: hourly * during(days, 14.4, 16.5))
    situation, hours, row = only_concern(home, 14.4)
    assert (situation, row.kind) == (Situation.RUNNING_WATER, Kind.LEFT_ON)
    assert 0 < hours <= within
    assert home.at(16, 12) < row.closed_at < home.at(16, 16)
    assert row.summary.startswith("Meter: did not stand still for 5")


def test_guests_who_use_water_all_day_are_no_leak():
    home = water(Home(18), lambda days: 60 * during(days, 14) * during(days % 1 * 24, 6.5, 24))
    assert not concerned(home.replay(ONLY))


@pytest.mark.parametrize(("hourly", "concerns"), [(0.1, 1), (1.2, 0)], ids=["ring", "heating"])
def test_gas_that_never_stops_is_a_concern_only_if_it_is_too_little_for_heating(hourly, concerns):
    home = water(Home(17), lambda days: hourly * during(days, 14), "gas", "m³", use=0.1)
    assert len(concerned(home.replay(ONLY))) == concerns


@pytest.mark.parametrize(
    ("changes", "count"),
    [((0, -6, 0), 1), ((0, -2.5, 0), 0), ((6, 6, 6), 0), ((-8, -8, -8), 0)],
    ids=["one room", "a little", "heat wave", "nobody known to be in"],
)
def test_only_a_room_far_from_the_others_is_a_concern(changes, count):
    by_name = dict(zip(("attic", "bedroom", "lounge"), changes, strict=True))
    assert len(concerned(rooms(Home(17), by_name.get).replay(ONLY))) == count


@pytest.mark.parametrize(("state", "count"), [("home", 1), ("not_home", 0)])
def test_a_cold_home_is_a_concern_only_with_someone_in(state, count):
    home = rooms(Home(17), lambda name: -8)
    home.add("person.ana", [(home.start, "home"), (home.at(14), state)])
    assert len(concerned(home.replay(ONLY))) == count


@pytest.mark.parametrize(("has_plug", "count"), [(False, 1), (True, 0)])
def test_a_meter_that_counts_far_more_is_a_concern_unless_an_appliance_explains_it(has_plug, count):
    def watts(days):
        return 1500.0 * (during(days, 14) | during(days % 1, 0.4, 0.42))

    def total(days):
        return np.cumsum(0.3 + watts(days) / 1000) / 2

    home = sample(Home(17), "sensor.house", total, "energy", unit="kWh")
    if has_plug:
        sample(home, "sensor.heater", watts, "power", unit="W")
    about = [row.concern.situation for row in concerned(home.replay(ONLY))]
    assert about.count(Situation.UNUSUAL_READING) == count


@pytest.mark.parametrize("seed", range(2))
def test_concerns_are_the_same_however_the_checks_are_spaced(seed):
    random = np.random.default_rng(seed)
    first, second, third = random.uniform(12, 12.5, 3)
    home = fridge(Home(15), lambda day, watts: watts * (not first <= day < 13.5), seed=seed)
    water(home, lambda days: 20 * during(days, second, 14))
    freezer(home, lambda days: 8 * during(days, third, 14))
    engine = home.load(ONLY)
    for moment in np.sort(random.uniform(home.at(12), home.until, 60)).tolist():
        run_until(engine, moment)

    def told(scene):
        return {(row.id, row.concern, row.closed_at, row.summary) for row in concerned(scene)}

    assert len(at_once := told(home.replay(ONLY))) == 3
    assert told(run_until(engine, home.until)) == at_once
