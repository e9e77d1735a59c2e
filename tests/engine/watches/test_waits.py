"""B should follow A, and should recur."""

from tests.engine.homes import Home
from tests.engine.rhythms.habits import DOOR, OPENED, habit, leave, with_door
from tests.engine.watches.watching import LOCK, episodes, follows, late_times, recurs, state


def locking(minutes_by_day):
    """Unlocked at 08:00 each day, and locked so many minutes later."""
    home = Home(len(minutes_by_day))
    home.add(LOCK, [(home.start, "locked")], name="Front door")
    for day, minutes in enumerate(minutes_by_day):
        home.add(LOCK, [(home.at(day, 8), "unlocked"), (home.at(day, 8 + minutes / 60), "locked")])
    return home


def test_a_door_that_is_not_locked_again_is_late_until_it_is():
    home, watch = locking([2, 90, 3]), follows(10)
    assert state(home, watch, home.at(0, 7)) == ("waiting", "not_started")
    assert state(home, watch, home.at(1, 7)) == ("done", "happened")
    assert state(home, watch, home.at(1, 8.1)) == ("waiting", "not_due_yet")
    assert state(home, watch, home.at(1, 9)) == ("late", "deadline_passed")
    (late,) = episodes(home, watch)
    assert (late.detected_at, late.closed_at) == (home.at(1, 8) + 600, home.at(1, 9.5))
    assert late.summary == (
        "Locking up was late: the front door hadn't locked in the 90 minutes after it unlocked."
    )
    (late,) = episodes(home, watch, home.at(1, 8.5))
    assert late.summary == (
        "Locking up is late: the front door hasn't locked in the 30 minutes since it unlocked."
    )


def test_the_wait_is_learned_and_one_lapse_does_not_lengthen_it():
    home = locking([4, 6, 8] * 4 + [300] + [5] * 4 + [60])
    assert state(home, follows(), home.at(2, 8.05)) == ("learning", "too_little_history")
    assert late_times(home, follows()) == [home.at(day, 8) + 12 * 60 for day in (12, 17)]


def test_a_lock_that_comes_back_locked_is_done_and_one_that_comes_back_unlocked_is_late():
    home = locking([2, 20, 200])
    home.gaps = [(home.at(day, 8.05), home.at(day, 9)) for day in (1, 2)]
    assert state(home, follows(10), home.at(1, 8.5)) == ("cannot_tell", "sensor_unavailable")
    assert state(home, follows(10), home.at(1, 10)) == ("done", "happened")
    assert late_times(home, follows(10)) == [home.at(2, 9) + 600]


def test_another_sensor_that_was_blind_cannot_tell_until_a_new_wait_is_seen_whole():
    home = with_door(Home(3), [])
    home.pulses("binary_sensor.bell", [home.at(0, 8), home.at(1, 8)], "sound")
    home.add(DOOR, [(home.at(0, 8.1), "unavailable"), (home.at(0, 9), "off")])
    watch = follows(30, (OPENED,), ("binary_sensor.bell",))
    assert state(home, watch, home.at(0, 12)) == ("cannot_tell", "sensor_was_unavailable")
    assert late_times(home, watch) == [home.at(1, 8.5)]


def test_a_wait_after_an_appliance_begins_when_its_run_is_known_to_have_finished():
    home = with_door(Home(1), [])
    rows = [(home.start, 0), (home.at(0, 9), 500), (home.at(0, 10), 0)]
    home.add("sensor.washer", rows, "power", unit="W")
    watch = follows(60, (OPENED,), ("sensor.washer:finished",))
    assert late_times(home, watch) == [home.at(0, 11) + 600]


def test_an_overdue_routine_is_late_once_however_long_it_stays_away():
    home = Home(20)
    with_door(home, habit(home, 8, [*range(10), 18, 19], spread=0))
    states = [state(home, recurs(30), home.at(9, hour))[0] for hour in (9, 30, 39)]
    assert states == ["done", "waiting", "late"]
    (late,) = episodes(home, recurs(30))
    assert (late.detected_at, late.closed_at) == (home.at(10, 14), home.at(18, 8))
    assert late.summary == "Feeding was late: the door hadn't opened for 9 days."


def test_how_often_it_recurs_is_learned():
    home = Home(100)
    with_door(home, habit(home, 8, range(0, 71, 7), spread=0))
    assert state(home, recurs(), home.at(20)) == ("learning", "too_little_history")
    assert late_times(home, recurs()) == [home.at(80, 20)]


def test_field_case_02_a_recurring_routine_is_not_late_for_time_offline():
    home = Home(30)
    with_door(home, habit(home, 8, [*range(10), *range(19, 30)]))
    home.add(DOOR, [(home.at(10), "unavailable"), (home.at(19), "off")])
    assert state(home, recurs(30), home.at(15)) == ("cannot_tell", "sensor_unavailable")
    assert state(home, recurs(30), home.at(19, 3)) == ("cannot_tell", "sensor_was_unavailable")
    assert episodes(home, recurs(30)) == []


def test_time_away_and_days_off_do_not_count_towards_being_overdue():
    home = with_door(Home(14), [Home(14).at(0, 8), Home(14).at(4, 20)])
    leave(home, (home.at(0, 10), home.at(3, 10)))
    watch = recurs(12, presence=("person.ana",), weekdays=(0, 1, 2, 3, 4))
    assert state(home, watch, home.at(2)) == ("cannot_tell", "away")
    assert late_times(home, watch) == [home.at(3, 20), home.at(7, 8)]


def test_a_routine_that_has_never_happened_is_overdue_from_when_it_could_be_seen():
    home = with_door(Home(3), [])
    assert state(home, recurs(24), home.at(0, 1)) == ("waiting", "not_due_yet")
    assert late_times(home, recurs(24)) == [home.at(1)]


def test_a_wait_outlasts_the_retention_of_events():
    home = with_door(Home(100), [Home(100).at(1, 8)])
    scene = home.replay(["watches"], retention_days=30, watches=(recurs(80 * 24),))
    assert [row.detected_at for row in scene.ledger.all_ongoing()] == [home.at(81, 8)]
