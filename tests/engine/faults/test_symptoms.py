"""What is a sensor's fault, and what only looks like one."""

import pytest

from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation

from .flat import BEDROOM, HALL, KITCHEN, LOUNGE, MOTION, THERMOMETERS, Flat, names, of_kind

LEAK = "binary_sensor.leak"


def the_fault(home, symptom, entity_ids, start, within_hours):
    (fault,), scene = home.faults()
    assert (fault.details["symptom"], names(scene, fault.entities)) == (symptom, set(entity_ids))
    assert start < fault.detected_at <= start + within_hours * HOUR
    assert fault.concern.situation is Situation.SENSOR_FAULT
    waits = symptom == "silent" and len(entity_ids) == 1
    told_at = fault.started_at + 42 * HOUR if waits else 0
    assert fault.concern.at == max(fault.detected_at, told_at)
    return fault


@pytest.mark.parametrize("seed", range(3))
def test_an_ordinary_home_with_restarts_and_a_holiday_has_no_fault(seed):
    home = Flat(20, seed, thermometers=True)
    home.gaps += [(home.at(day, 3), home.at(day, 3.05)) for day in range(20)]
    home.gaps.append((home.at(10, 5), home.at(11, 20)))
    assert home.stop(MOTION, home.at(13, 9), home.at(18, 18)).faults()[0] == []


def test_a_busy_sensor_that_stops_while_the_others_go_on_has_gone_silent():
    home = Flat()
    fault = the_fault(home.stop([KITCHEN], dies := home.at(12, 12)), "silent", [KITCHEN], dies, 30)
    assert fault.summary.startswith("Kitchen motion: nothing from it for")


@pytest.mark.parametrize(
    ("silences", "alerted"),
    [([(12, 13.5)], 0), ([(12, 16)], 1), ([(12, 17), (22, 25)], 1), ([(12, 15), (22, 28)], 2)],
)
def test_a_silent_sensor_is_an_alert_on_its_second_day_or_once_gone_for_longer_than_lately(
    silences, alerted
):
    home = Flat(30)
    for start, end in silences:
        home.stop([KITCHEN], home.at(0) + (start + 0.4) * DAY, home.at(0) + (end + 0.4) * DAY)
    faults, scene = home.faults()
    assert (len(faults), len(alerts(scene))) == (len(silences), alerted)


@pytest.mark.parametrize("stopped", [(KITCHEN, LOUNGE, HALL), (KITCHEN, LOUNGE), MOTION])
def test_a_resident_who_keeps_to_a_room_or_two_is_no_set_of_dead_sensors(stopped):
    home = Flat(thermometers=True)
    assert home.stop(stopped, home.at(11, 10)).faults()[0] == []


def test_a_daily_habit_that_stops_is_a_dormancy():
    home = Flat(24)
    home.pulses("binary_sensor.pills", [home.at(day, 8) for day in range(15)], "door", area="hall")
    scene = home.replay(only=("rhythms",))
    assert of_kind(scene, Kind.SENSOR_FAULT) == []
    assert [names(scene, row.entities) for row in of_kind(scene, Kind.DORMANT)] == [
        {"binary_sensor.pills"}
    ]


def test_a_seldom_used_door_has_gone_silent_if_its_lock_goes_on_without_it():
    home, door = Flat(20), "binary_sensor.door"
    uses = home.by_day(2)
    rows = [row for at in uses for row in ((at - 4, "unlocked"), (at + 20, "locked"))]
    home.add("lock.door", [(home.start, "locked"), *rows], area="porch")
    home.pulses(door, uses, "door", area="porch").stop([door], dies := home.at(13))
    the_fault(home, "silent", [door], dies, 4 * 24)


def test_a_door_that_is_propped_open_and_a_lamp_that_is_no_longer_used_are_sound():
    home, door = Flat(), "binary_sensor.door"
    home.pulses(door, home.by_day(20), "door").pulses("light.desk", home.by_day(20))
    home.stop([door, "light.desk"], home.at(11)).add(door, [(home.at(11, 8), "on")])
    assert home.faults()[0] == []


@pytest.mark.parametrize(("members", "hours"), [(MOTION, 3), ((), 26)])
def test_sensors_whose_group_goes_on_without_them_are_one_fault(members, hours):
    home = Flat()
    moments = [at + 0.1 for name in MOTION for at, state in home.rows[name] if state == "on"]
    home.pulses("binary_sensor.any_motion", moments, "motion", seconds=1, members=members)
    fault = the_fault(home.stop(MOTION, dies := home.at(12, 12)), "silent", MOTION, dies, hours)
    assert "and 3 other sensors: silent for" in fault.summary


def test_a_reading_that_stops_changing_has_frozen():
    home = Flat(thermometers=True)
    home.stop(THERMOMETERS[:1], dies := home.at(13, 9))
    the_fault(home, "frozen", THERMOMETERS[:1], dies, 14)


def test_a_plug_a_meter_darkness_and_a_phone_may_hold_their_values():
    home, stops = Flat(), Flat().at(12, 1)
    rising = [(at, number) for number, (at, _) in enumerate(home.readings(0))]
    light = [(at, max(value, 0)) for at, value in home.readings(0.8)]
    phone = Siting(Site.PHONE, SiteReason.COMPANION_APP)
    home.add("sensor.plug", home.readings(80), "power", unit="W")
    home.add("sensor.meter", rising, "water", unit="L")
    home.add("sensor.light", light, "illuminance", unit="lx")
    home.add("sensor.phone", home.readings(990), "pressure", unit="hPa", siting=phone)
    home.stop([name for name in home.rows if name.startswith("sensor.")], stops)
    assert home.add("sensor.light", [(stops + 1, 0)]).faults()[0] == []


def test_when_the_thermometers_stop_too_it_is_the_hub_and_no_silence():
    home = Flat(thermometers=True)
    home.stop(home.rows, hangs := home.at(15, 2))
    fault = the_fault(home, "hub", home.rows, hangs, 1.5)
    assert "hub may have hung" in fault.summary
    quiet = of_kind(home.replay(only=("occupancy",)), Kind.UNUSUALLY_QUIET)
    assert [row for row in quiet if row.detected_at > hangs] == []


@pytest.mark.parametrize("frozen", [0, 1, 2])
def test_a_silence_is_told_while_any_thermometer_of_three_goes_on(frozen):
    home = Flat(thermometers=True)
    home.stop((*MOTION, *THERMOMETERS[:frozen]), stops := home.at(15, 2))
    quiet = of_kind(home.replay(only=("occupancy",)), Kind.UNUSUALLY_QUIET)
    assert any(row.detected_at > stops and row.closed_at is None for row in quiet)


def test_thermometers_that_stop_at_night_hide_the_other_sensors_only_until_one_fires():
    home = Flat(thermometers=True)
    (fault,), scene = home.stop(THERMOMETERS, home.at(14, 2)).faults()
    assert names(scene, fault.concern.about) == set(THERMOMETERS)
    seen = scene.history.observed(scene.find(BEDROOM).key, home.at(14, 9))
    assert list(seen) == [(home.at(14, 9), home.until)]


def test_a_sensor_that_stays_unavailable_is_told_and_its_usual_dropouts_are_not():
    home = Flat().pulses(LEAK, [], "moisture")
    for day in (2, 6, 10):
        home.drop_out(LEAK, home.at(day, 4), home.at(day, 6.5))
    the_fault(home.drop_out(LEAK, dies := home.at(13, 9)), "unavailable", [LEAK], dies, 14)


def test_devices_that_become_unavailable_together_are_one_fault_and_told_sooner():
    home = Flat()
    for name in MOTION[:3]:
        home.drop_out(name, home.at(13, 9))
    the_fault(home, "unavailable", MOTION[:3], home.at(13, 9), 3)


@pytest.mark.parametrize("name", ["media_player.television", "binary_sensor.television"])
def test_what_is_unavailable_every_night_is_no_fault_when_it_stays_off(name):
    home = Flat()
    for day in range(11):
        home.add(name, [(home.at(day, 18), "on"), (home.at(day, 23), "unavailable")])
    assert home.faults()[0] == []


@pytest.mark.parametrize("hourly", [2, 20])
def test_a_sensor_that_fires_round_the_clock_sees_ghosts_until_it_rests_again(hourly):
    home = Flat(18)
    home.haunt(LOUNGE, begins := home.at(11, 12), ends := home.at(15, 12), hourly)
    assert ends < the_fault(home, "ghosts", [LOUNGE], begins, 48).closed_at < ends + DAY


def test_one_sleepless_night_and_days_in_bed_are_no_ghosts():
    home = Flat(18)
    home.haunt(LOUNGE, home.at(10, 22), home.at(11, 8))
    home.haunt(BEDROOM, ill := home.at(14, 22), home.until).stop((KITCHEN, LOUNGE, HALL), ill)
    assert home.faults()[0] == []


def test_fewer_false_alarms_a_month_make_the_wait_longer():
    home = Flat(thermometers=True)
    home.stop(THERMOMETERS[:1], home.at(13, 9))
    eager, calm = (home.faults(false_alarms_per_month=rate)[0][0] for rate in (16, 1))
    assert eager.detected_at < calm.detected_at


def test_a_bare_score_that_freezes_is_only_logged():
    home = Flat()
    home.add("sensor.score", home.readings(50), unit="%").stop(["sensor.score"], home.at(13))
    assert [row.concern for row in home.faults()[0]] == [None]
