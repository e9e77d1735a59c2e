"""When the home was empty, by doors and by phones."""

from home_rhythms_engine.detectors.days import rising
from home_rhythms_engine.model.days import Measure, SetAside, Unknown

from .flats import DOOR, Flat, Habit, hours_out, sensor


def figures(found, days):
    return [(found[day].outings, hours_out(found[day])) for day in days]


def test_an_outing_counts_on_the_day_that_it_began_and_its_time_is_split_at_midnight():
    habits = {
        3: Habit(outings=((9, 9.1), (11, 12), (21, 25))),
        4: Habit(bed=1.5, trips=(), outings=()),
    }
    assert figures(Flat(6, habits).read(), (2, 3, 4)) == [(1, 2), (2, 4), (0, 1)]


def test_callers_at_the_door_are_no_outing_and_a_stray_firing_ends_none():
    home = Flat(5)
    for entity_id, hour in ((DOOR, 15), (DOOR, 16), (sensor("lounge"), 11)):
        home.add(entity_id, [(home.at(3, hour), "on"), (home.at(3, hour) + 2, "off")])
    assert figures(home.read(), [3]) == [(1, 2)]


def test_days_before_the_outer_door_was_learned_are_filled_in():
    home = Flat(7, door="unknown")
    assert home.read(home.at(2, 12))[1].unknown[Measure.OUTINGS] is Unknown.NO_OUTER_DOOR
    assert figures(home.read(), range(1, 7)) == [(1, 2)] * 6


def test_a_holiday_is_one_outing_but_only_once_someone_is_back():
    away = {day: Habit(outings=()) for day in range(6, 12)}
    home = Flat(16, {5: Habit(outings=((10, 6 * 24 + 16),)), **away})
    assert home.read(home.at(9))[7].unknown[Measure.OUTINGS] is Unknown.NOT_OVER
    found = home.read()
    assert figures(found, (5, 8, 11, 12)) == [(1, 14), (0, 24), (0, 16), (1, 2)]
    assert found[8].unknown[Measure.GOT_UP] is Unknown.NOBODY_HOME
    assert [day for day, row in found.items() if row.set_aside is SetAside.AWAY] == [*range(5, 12)]


def test_coming_home_after_a_night_away_is_not_getting_up():
    home = Flat(7, {5: Habit(outings=((10, 24 + 9),)), 6: Habit(outings=())})
    scene = home.lived().scene(home.until)
    assert rising(scene, home.first_day + 5)
    assert rising(scene, home.first_day + 6) is None


def test_phones_need_no_door_and_several_make_a_household():
    home = Flat(4, door=None)
    home.person("a", home.out)
    home.person("b", [(left - 3600, back) for left, back in home.out])
    row = home.read()[2]
    assert (row.outings, hours_out(row), row.household) == (1, 1.9, True)
    assert home.read(home.at(3, 11))[3].absences[-1][1] == home.at(3, 11)
    assert not home.read(residents=1)[2].household


def test_a_carers_phone_that_is_always_away_does_not_empty_the_home():
    home = Flat(6)
    home.add("person.carer", [(home.start, "not_home")])
    found = home.read()
    assert figures(found, [4]) == [(1, 2)]
    assert home.is_right(4, found[4])


def test_a_door_that_fires_like_a_hall_sensor_tells_no_outings():
    home = Flat(5)
    home.rows[DOOR] = home.rows.pop(sensor("hall"))
    assert home.read()[3].unknown[Measure.OUTINGS] is Unknown.BUSY_DOOR


def test_an_unavailable_door_is_not_staying_in():
    home = Flat(6)
    home.rows[DOOR] = [row for row in home.rows[DOOR] if row[0] < home.at(4)]
    home.add(DOOR, [(home.at(4), "unavailable")])
    row = home.read()[4]
    assert (row.outings, row.seconds_out) == (None, None)
    assert home.is_right(4, row)
