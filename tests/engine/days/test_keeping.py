"""Days outlast their events, go when they are forgotten, and do not depend on the checks."""

from dataclasses import replace
from random import Random

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.detectors import days
from home_rhythms_engine.detectors.days.plan import Plan
from home_rhythms_engine.model.days import Day, Measure, SetAside, Unknown
from home_rhythms_engine.model.findings import Kind, Observation, Subject
from home_rhythms_engine.upkeep.corrections import exclude_period
from home_rhythms_engine.upkeep.forget import forget_entities, forget_everything, forget_period
from home_rhythms_engine.upkeep.imports import import_export, import_recording
from home_rhythms_engine.upkeep.merge import replace_entity
from home_rhythms_engine.upkeep.relearn import relearn

from .flats import DOOR, Flat, Habit, sensor


def past_retention():
    home = Flat(14)
    engine = home.lived(retention_days=7)
    assert engine.scene(home.until).history.kept_since > home.at(6)
    return home, engine


def caught_up(home, engine):
    replay.run(engine, home.until)
    return home.days_of(engine.scene(home.until))


def test_days_outlast_retention_and_learning_anew():
    home, engine = past_retention()
    before = caught_up(home, engine)
    assert all(home.is_right(day, before[day]) for day in range(1, 14))
    with engine.editing(home.until):
        relearn(engine.store)
    assert caught_up(home, engine) == before


@pytest.mark.parametrize("day", [3, 11])
def test_a_forgotten_period_is_unseen_whether_or_not_its_events_were_kept(day):
    home, engine = past_retention()
    forget_period(engine.store, home.at(day, 1), home.at(day, 15))
    found = caught_up(home, engine)
    assert (found[day].got_up, found[day].trips, found[day].absences) == (None, (), ())
    assert found[day].unknown[Measure.GOT_UP] is Unknown.UNSEEN
    assert all(home.is_right(other, found[other]) for other in (day - 1, day + 1))


def test_forgetting_a_sensor_or_everything_removes_what_was_read_from_it():
    home, engine = past_retention()
    kitchen = engine.store.entities.find(sensor("kitchen"))
    forget_entities(engine.store, [kitchen], home.until)
    assert not engine.store.shelf(Day)
    engine.advance(home.until + 300)
    found = home.days_of(engine.scene(home.until + 300))
    assert min(found) > 6
    assert home.is_right(12, found[12])
    forget_everything(engine.store, home.until)
    assert not engine.store.shelf(Day)


def test_a_sensor_that_is_no_longer_followed_keeps_its_part_in_earlier_days():
    home = Flat(6)
    engine = home.lived()
    before = caught_up(home, engine)[3]
    with engine.editing(home.until):
        kitchen = engine.store.entities.find(sensor("kitchen"))
        engine.store.entities.put(replace(kitchen, followed=False))
        relearn(engine.store)
    assert caught_up(home, engine)[3] == before


def test_days_travel_with_an_export():
    home, old = past_retention()
    new = Flat(1, first_day="2026-01-19").lived()
    import_export(new.scene(home.at(15)), old.store)
    assert home.is_right(2, home.days_of(new.scene(home.at(15)))[2])


def test_an_upgrade_reads_the_history_that_is_there_at_its_first_check():
    home = Flat(8)
    engine = home.lived(home.at(7, 12))
    with engine.editing(home.at(7, 12)) as scene:
        scene.shelf(Day).clear()
        scene.shelf(Plan).clear()
    engine.advance(home.at(7, 12.1))
    assert home.is_right(1, engine.store.shelf(Day)[str(home.first_day + 1)])


def test_the_first_outer_door_fills_in_the_outings_of_all_the_past():
    home = Flat(48)
    engine = home.load(["days"])
    door = engine.store.entities.find(DOOR)
    for day, siting in ((46, None), (47, door.siting)):
        with engine.editing(home.at(day)) as scene:
            engine.store.entities.put(replace(door, siting=siting))
            days.cycle(scene)
    assert engine.store.shelf(Day)[str(home.first_day + 1)].outings == 1


def test_a_gap_that_an_import_fills_is_read_again():
    home = Flat(9)
    whole = home.recording()
    home.gaps.append((home.at(3), home.at(3, 15)))
    engine = home.lived()
    assert caught_up(home, engine)[3].got_up is None
    import_recording(engine.scene(home.until), whole)
    assert home.is_right(3, caught_up(home, engine)[3])


def test_guests_and_excluded_days_are_marked():
    home = Flat(10)
    engine = home.lived()
    guests = Observation(Kind.UNUSUALLY_ACTIVE, "comings:guests", Subject(), home.at(7, 3.5))
    with engine.editing(home.until) as scene:
        exclude_period(scene, home.at(2), home.at(3))
        opened = scene.ledger.open(replace(guests, started_at=home.at(5, 3)))
        scene.ledger.close(opened, home.at(9), "ended")
    marked = {day: row.set_aside for day, row in caught_up(home, engine).items() if row.set_aside}
    assert marked == {2: SetAside.EXCLUDED, 5: SetAside.GUESTS, 6: SetAside.GUESTS}


def random_habit(random):
    trips = sorted(random.sample((1.2, 2.4, 3.6, 4.8), random.randint(0, 3)))
    left = random.uniform(11, 15)
    outings = ((left, left + random.uniform(0.5, 4)),) * random.randint(0, 1)
    return Habit(random.uniform(-3, 0.4), tuple(trips), random.uniform(6, 10), outings)


@pytest.mark.parametrize("seed", range(4))
def test_any_life_is_read_rightly_and_the_same_however_often_it_is_checked(seed):
    random = Random(seed)
    home = Flat(9, {day: random_habit(random) for day in range(10)}, mat=seed % 2)
    expected, engine, risings = home.read(), home.load(["days"]), {}
    for day, habit in enumerate(home.habits[1:9], 1):
        assert home.is_right(day, expected[day])
        assert expected[day].outings == len(habit.outings)
    for moment in sorted(random.uniform(home.at(5), home.until) for _ in range(40)):
        engine.advance(moment)
        scene = engine.scene(moment)
        today = days.today(scene)
        assert {*today.unknown} == {
            measure for measure in Measure if getattr(today, measure) is None
        }
        assert today.got_up in (None, expected[today.day - home.first_day].got_up)
        if risen := days.rising(scene, today.day):
            assert risings.setdefault(today.day, risen) == risen
    assert risings
    assert caught_up(home, engine) == expected


def holiday():
    """Away from the 4th day to the 8th, with the events of the first days no longer kept."""
    away = {day: Habit(outings=()) for day in range(5, 9)}
    home = Flat(14, {4: Habit(outings=((10, 4 * 24 + 16),)), **away})
    return home, home.lived(retention_days=8)


def test_a_forgotten_holiday_no_longer_shows_that_the_home_was_empty():
    home, engine = holiday()
    assert caught_up(home, engine)[5].absences
    forget_period(engine.store, home.at(4), home.at(9))
    assert not any(caught_up(home, engine)[day].absences for day in range(4, 9))


def test_learning_anew_keeps_a_holiday_whose_start_is_past_retention():
    home, engine = holiday()
    before = caught_up(home, engine)
    with engine.editing(home.until):
        relearn(engine.store)
    assert caught_up(home, engine) == before


def test_a_replaced_sensor_carries_on_the_days_since_it_was_fitted():
    home = Flat(16)
    old, new, fitted = sensor("bedroom"), "binary_sensor.new", home.at(9, 12)
    rows = home.rows[old]
    home.rows[old] = [*(row for row in rows if row[0] < fitted), (fitted, "unavailable")]
    home.add(new, [(fitted, "off"), *(row for row in rows if row[0] > fitted)], "motion", area="r1")
    engine, now = home.load(["days"], retention_days=9), home.at(14, 12)
    replay.run(engine, now)
    assert home.days_of(engine.scene(now))[10].unknown[Measure.GOT_UP] is Unknown.SENSOR_FAULT
    replace_entity(engine.store, *map(engine.store.entities.find, (old, new)), now)
    engine.past_changed()
    engine.mine(now)
    found = caught_up(home, engine)
    assert all(home.is_right(day, found[day]) for day in range(1, 15))
