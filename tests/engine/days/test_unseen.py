"""What the sensors could not see is never told as a zero, or as time in bed."""

from home_rhythms_engine.detectors import days
from home_rhythms_engine.model.days import Measure, Unknown

from .flats import DOOR, ROOMS, Flat, Habit, hours_out, sensor


def added_on(home, entity_id, day):
    later = [row for row in home.rows[entity_id] if row[0] > home.at(day)]
    home.rows[entity_id] = [(home.at(day), "off"), *later]


def test_days_before_the_door_had_a_sensor_are_not_days_at_home():
    home = Flat(9)
    added_on(home, DOOR, 5)
    found = home.read()
    assert [found[day].outings for day in (3, 4, 6)] == [None, None, 1]
    assert found[3].unknown[Measure.OUTINGS] is Unknown.UNSEEN


def test_days_before_the_rooms_had_sensors_are_not_days_out():
    home = Flat(12)
    for room in ROOMS:
        added_on(home, sensor(room), 5)
    found = home.read()
    assert [found[day].outings for day in (2, 3, 9)] == [None, None, 1]
    assert (found[3].absences, found[3].got_up) == ((), None)


def test_nights_before_the_bedroom_had_a_sensor_are_read_without_one():
    home = Flat(18, {2: Habit(trips=(-0.2, 1.5, 5.5))})
    added_on(home, sensor("bedroom"), 4)
    assert home.is_right(2, home.read()[2])


def test_a_door_that_has_never_been_seen_in_use_can_be_unavailable_too():
    home = Flat(5)
    home.rows[DOOR] = [(home.start, "off"), (home.at(0, 1), "unavailable")]
    assert home.read()[3].unknown[Measure.OUTINGS] is Unknown.UNSEEN


def test_an_outer_door_that_gives_no_signs_tells_no_outings():
    home = Flat(5)
    rows = [(at, "unlocked" if state == "on" else "locked") for at, state in home.rows.pop(DOOR)]
    home.add("lock.d1", rows, siting=home.entities.pop(DOOR).siting)
    assert home.read()[3].unknown[Measure.OUTINGS] is Unknown.NO_OUTER_DOOR


def test_a_day_that_has_only_been_unseen_does_not_begin_with_zeros():
    home = Flat(5)
    home.gaps.append((home.at(3, 12), home.at(4, 12)))
    today = days.today(home.lived(home.at(4, 0.5)).scene(home.at(4, 0.5)))
    assert (today.outings, today.active_hours) == (None, None)


def test_whoever_may_have_left_during_an_outage_is_not_still_in_bed():
    home = Flat(6, {5: Habit(outings=((7.5, 13),))})
    home.gaps.append((home.at(5, 6), home.at(5, 8)))
    engine = home.lived(home.at(5, 11))
    scene = engine.scene(home.at(5, 11))
    assert days.today(scene).unknown[Measure.GOT_UP] is Unknown.UNSEEN
    assert not days.morning(scene, home.first_day + 5)[1].includes(home.at(5, 10))
    scene = engine.scene(home.until)
    assert home.days_of(scene)[5].got_up is None
    assert days.rising(scene, home.first_day + 5) is None


def test_an_outage_in_the_small_hours_does_not_hide_a_lie_in():
    home = Flat(6, {5: Habit(trips=(), up=12, outings=())})
    home.gaps.append((home.at(5, 2), home.at(5, 3)))
    scene = home.lived(home.at(5, 11)).scene(home.at(5, 11))
    assert days.today(scene).unknown[Measure.GOT_UP] is Unknown.STILL_IN_BED
    assert days.morning(scene, home.first_day + 5)[1].includes(home.at(5, 10))


def test_a_person_with_no_tracker_is_no_phone():
    home = Flat(4, door=None)
    home.add("person.a", [(home.start, "unknown")])
    assert home.read()[2].unknown[Measure.OUTINGS] is Unknown.NO_OUTER_DOOR


def test_someone_without_a_phone_stays_at_home_while_the_other_goes_to_work():
    home = Flat(5)
    home.add("person.a", [(home.start, "unknown")])
    home.person("b", [(home.at(day, 8), home.at(day, 17)) for day in range(5)])
    assert hours_out(home.read()[3]) == 2


def test_someone_whose_phone_has_dropped_out_may_be_at_home():
    home = Flat(5)
    home.add("person.a", [(home.start, "home"), (home.at(2), "unknown")])
    home.person("b", [(home.at(day, 8), home.at(day, 17)) for day in range(5)])
    assert hours_out(home.read()[3]) == 2


def test_phones_alone_tell_outings_and_nothing_else():
    home = Flat(4, door=None)
    home.rows.clear(), home.entities.clear()
    home.person("a", home.out)
    row = home.read()[2]
    assert (row.outings, hours_out(row)) == (1, 1.9)
    assert {*row.unknown.values()} == {Unknown.NO_SENSORS}
