"""Bedtime, night trips and getting up, from whatever sensors there are."""

from dataclasses import replace

import pytest

from home_rhythms_engine.detectors import days
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.days import NIGHT_MEASURES, Measure, Unknown
from home_rhythms_engine.report.days import list_days

from .flats import MAT, ROOMS, Flat, Habit, sensor

VARIED = {
    4: Habit(bed=1.5, trips=(), up=10.5, outings=()),
    5: Habit(bed=-4, trips=(-1, 1, 3), up=5),
    6: Habit(trips=(2, 6.5), up=15, outings=()),
}


@pytest.mark.parametrize(
    "sensors", [{}, {"mat": True}, {"without": ["bathroom"]}, {"without": ["bedroom"], "mat": True}]
)
def test_nights_are_read_from_the_first_whole_one(sensors):
    home = Flat(8, VARIED, **sensors)
    found = home.read()
    assert [day for day in range(1, 8) if not home.is_right(day, found[day])] == []
    assert found[0].unknown[Measure.WENT_TO_BED] is Unknown.UNSEEN


def test_a_home_with_no_sensor_in_the_bedroom_has_nights_too():
    home = Flat(6, {4: Habit(trips=(1, 4), up=8)}, without=["bedroom"])
    found = home.read()
    assert all(home.is_right(day, found[day]) for day in range(1, 6))


def test_a_bed_sensor_sees_a_trip_that_no_other_does():
    home = Flat(5, without=["bedroom", "hall", "bathroom"], mat=True)
    assert home.read()[4].trips == ((home.at(4, 2.5), home.at(4, 2.5) + 210),)


@pytest.mark.parametrize("device_class", ["door", "moisture", None])
def test_a_chosen_bed_sensor_may_be_a_mat_wired_to_any_contact(device_class):
    home = Flat(5, without=["bedroom", "hall", "bathroom"], mat=True)
    home.entities[MAT] = replace(home.entities[MAT], device_class=device_class)
    assert home.is_right(4, home.read(bed_sensors=(MAT,))[4])


def test_a_lone_blip_and_turning_in_bed_are_no_trips():
    home = Flat(5)
    home.add(sensor("lounge"), [(home.at(4, 1), "on"), (home.at(4, 1) + 2, "off")])
    home.add(sensor("bedroom"), [(home.at(4, 5), "on"), (home.at(4, 5) + 2, "off")])
    assert home.is_right(4, home.read()[4])


def test_a_still_evening_on_the_sofa_is_not_sleep():
    home = Flat(5)
    for entity_id, rows in home.rows.items():
        home.rows[entity_id] = [r for r in rows if not home.at(3, 19.5) < r[0] < home.at(3, 22.4)]
    assert home.is_right(4, home.read()[4])


@pytest.mark.parametrize(("first_day", "hours"), [("2026-03-25", 7.5), ("2026-10-21", 9.5)])
def test_the_night_on_which_the_clocks_change_keeps_its_times(first_day, hours):
    home = Flat(6, {4: Habit(trips=(4,))}, first_day=first_day)
    row = home.read()[4]
    assert home.is_right(4, row)
    assert (row.got_up - row.went_to_bed) / HOUR == pytest.approx(hours, abs=0.1)
    assert row.value(Measure.GOT_UP, home.clock) == pytest.approx(7 * HOUR, abs=2 * MINUTE)


def test_a_restart_costs_nothing_and_an_outage_only_what_it_hides():
    home = Flat(7)
    home.gaps += [(home.at(4, 1), home.at(4, 1.05)), (home.at(5, 5), home.at(5, 14))]
    found = home.read()
    assert found[4].unknown == {}
    assert found[5].went_to_bed == pytest.approx(home.at(5, -1.5), abs=MINUTE)
    assert found[5].unknown == dict.fromkeys({*Measure} - {Measure.WENT_TO_BED}, Unknown.UNSEEN)
    assert found[5].unseen == ((home.at(5, 5), home.at(5, 14)),)


def test_a_dead_bathroom_sensor_leaves_the_trips_unknown_and_is_named():
    home = Flat(21)
    dead = sensor("bathroom")
    home.rows[dead] = [row for row in home.rows[dead] if row[0] < home.at(16, 12)]
    home.name_area("bathroom", name="Loo sensor")
    rows = list_days(home.lived().scene(home.until))["days"]
    for row in rows[17:21]:
        assert (row["night_trips"], row["trips"]) == (None, [])
        assert row["unknown"]["night_trips"] == "Not working: Loo sensor."
        assert row["got_up"]


def test_the_morning_is_told_as_it_happens():
    home = Flat(7, {6: Habit(trips=(2.5, 5.5))})
    engine = home.load(["days"])

    def at(hour):
        engine.advance(home.at(6, hour))
        return engine.scene(home.at(6, hour))

    assert days.latest_bedtime(at(-1.4)) < home.at(5)
    assert days.latest_bedtime(at(-0.5)) == pytest.approx(home.at(6, -1.5), abs=MINUTE)
    reasons = [days.today(at(hour)).unknown.get(Measure.GOT_UP) for hour in (2, 5.56, 6.5, 7.05)]
    assert reasons == [Unknown.STILL_IN_BED, Unknown.NOT_OVER] * 2
    today = days.today(at(7.4))
    assert today.provisional
    assert home.is_right(6, today)
    assert days.rising(at(7.4), today.day).known_at < home.at(6, 7.4)


def test_an_empty_bed_with_no_sign_elsewhere_is_not_getting_up():
    home = Flat(6, mat=True)
    for room in ROOMS:
        home.rows[sensor(room)] = [r for r in home.rows[sensor(room)] if r[0] < home.at(5, 6)]
    scene = home.lived(home.at(5, 9.9)).scene(home.at(5, 9.9))
    assert days.rising(scene, home.first_day + 5) is None
    assert days.today(scene).got_up is None


def test_a_home_without_such_sensors_says_so():
    home = Flat(3, without=ROOMS, door=None)
    home.add("sensor.air", [(home.start, 20), (home.at(2), 21)], "temperature")
    unknown = home.read()[1].unknown
    assert {unknown[measure] for measure in NIGHT_MEASURES} == {Unknown.NO_SENSORS}
    assert unknown.keys() == {*Measure}
