"""Any of these sensors, by a time of day."""

from random import Random

import pytest

from home_rhythms_engine.history.exclusions import Exclusion
from home_rhythms_engine.model.situations import Concern, Situation
from home_rhythms_engine.report.watches import next_watch_due, preview_watch, watch_states
from tests.engine.homes import Home
from tests.engine.rhythms.habits import DOOR, OPENED, habit, leave, with_door
from tests.engine.watches.watching import by_time, details, episodes, late_times, state

ANA = ("person.ana",)


def missed_morning(days=30, also=()):
    """The door opens at about 07:30, except on day 28."""
    home = Home(days)
    moments = habit(home, 7.5, [day for day in range(days) if day != 28])
    return with_door(home, [*moments, *(home.at(28, hour) for hour in also)])


def deadlines(home, watch):
    week = preview_watch(home.load().scene(home.until), watch, 1)["deadlines"]
    return [row["deadline"] for row in week]


def test_it_waits_turns_late_exactly_at_the_deadline_and_is_done_when_it_happens():
    home, watch = missed_morning(also=[11]), by_time(9)
    assert state(home, watch, home.at(28, 9) - 1) == ("waiting", "not_due_yet")
    assert state(home, watch, home.at(28, 9)) == ("late", "deadline_passed")
    assert state(home, watch, home.at(28, 11)) == ("done", "happened")
    (late,) = episodes(home, watch)
    assert (late.detected_at, late.closed_at) == (home.at(28, 9), home.at(28, 11))
    assert (late.kind, late.resolution, late.details["watch_id"]) == ("routine_late", "done", "w")
    assert late.summary == "Morning was late: the door hadn't opened by 09:00."
    (late,) = episodes(home, watch, home.at(28, 10))
    assert late.summary == "Morning is late: the door hasn't opened by 09:00."


def test_the_deadline_is_the_next_moment_due():
    home = missed_morning()
    scene = home.load(until=home.at(28, 8), watches=(by_time(9),)).scene(home.at(28, 8))
    assert next_watch_due(scene) == home.at(28, 9)


def test_each_missed_day_is_one_episode_and_a_stopped_routine_is_not_unlearned():
    home = Home(120)
    late = episodes(with_door(home, habit(home, 7.5, range(30))), by_time())
    assert [home.clock.day(row.detected_at) - home.first_day for row in late] == [*range(30, 120)]
    assert {row.resolution for row in late[:-1]} == {"missed"}


def test_any_of_the_sensors_will_do():
    home = missed_morning()
    home.pulses("binary_sensor.kitchen", [home.at(28, 8)], "motion")
    assert episodes(home, by_time(9, events=(OPENED, "binary_sensor.kitchen"))) == []


def test_a_deadline_is_learned_for_each_weekday():
    home = Home(56)
    hours = [6.5, 6.5, 8, 6.5, 6.5, 9.5, 9.5]
    with_door(home, [at for d in range(56) for at in habit(home, hours[d % 7], [d], 0.25, seed=d)])
    for hour, deadline in zip(hours, deadlines(home, by_time()), strict=True):
        assert hour + 0.25 < int(deadline[:2]) + int(deadline[3:]) / 60 < hour + 1.25
    assert late_times(home, by_time())[3:] == []


def test_it_says_that_it_is_learning_until_it_knows_the_weekday():
    home = missed_morning()
    assert state(home, by_time(), home.at(3, 12)) == ("learning", "too_little_history")
    assert state(home, by_time(), home.at(8, 12)) == ("done", "happened")


def test_a_weekday_on_which_it_does_not_usually_happen_is_not_late():
    home = Home(42)
    with_door(home, habit(home, 7.5, [day for day in range(42) if day % 7 < 5]))
    assert episodes(home, by_time()) == []
    assert state(home, by_time(), home.at(40, 12)) == ("waiting", "not_usual_today")
    assert episodes(home, by_time(9, weekdays=(0, 1, 2, 3, 4))) == []
    assert state(home, by_time(9, weekdays=(0,)), home.at(40, 12)) == ("waiting", "not_today")


def test_a_weekly_chore_gets_a_deadline_on_its_day():
    home = Home(70)
    with_door(home, habit(home, 19, range(1, 60, 7)))
    (late,) = late_times(home, by_time())
    assert home.at(64, 19.4) < late < home.at(64, 21.5)


def test_getting_up_in_the_night_does_not_pass_for_the_morning():
    home, random = Home(41), Random(2)
    moments = [home.at(day, random.uniform(1, 4.5)) for day in range(0, 41, 2)]
    moments += [home.at(day, random.uniform(7.5, 22.5)) for day in range(40) for _ in range(60)]
    late = late_times(with_door(home, moments), by_time())[-1]
    assert home.at(40, 7.5) < late < home.at(40, 10)


def test_the_day_begins_after_the_night_though_the_day_at_work_is_the_longer_lull():
    home = Home(31)
    moments = [at for hour in (7, 19, 21, 23) for at in habit(home, hour, range(30), seed=hour)]
    (late,) = late_times(with_door(home, moments), by_time())
    assert home.at(30, 7.5) < late < home.at(30, 9)


@pytest.mark.parametrize("watch", [by_time(), by_time(9)])
def test_a_short_night_still_divides_the_days(watch):
    home, random = Home(31), Random(0)
    moments = [home.at(day, random.uniform(6, 27.5)) for day in range(30) for _ in range(100)]
    assert home.at(30, 6) < late_times(with_door(home, moments), watch)[-1] <= home.at(30, 9)


def test_a_sensor_that_is_added_later_does_not_restart_the_learning():
    home = missed_morning().add("binary_sensor.new", [(Home(30).at(27), "off")], "motion")
    assert state(home, by_time(events=(OPENED, "binary_sensor.new")), home.at(28, 10))[0] == "late"


def test_a_morning_dose_does_not_count_for_the_evening():
    home = Home(30)
    with_door(home, habit(home, 8, range(30)) + habit(home, 20, range(29)))
    assert late_times(home, by_time(21.5)) == [home.at(29, 21.5)]


@pytest.mark.parametrize("watch", [by_time(), by_time(1), by_time(1, 21)])
def test_field_case_08_a_bedtime_routine_can_be_watched_across_midnight(watch):
    home = Home(32)
    with_door(home, habit(home, 24, [day for day in range(-1, 31) if day != 28], spread=0.5))
    (late,) = (at for at in late_times(home, watch) if at > home.at(1))
    assert home.at(29, 0.5) < late < home.at(29, 2)


def test_field_case_07_a_deadline_stays_on_the_wall_clock_across_a_clock_change():
    home = Home(30, "2026-03-02")
    with_door(home, habit(home, 7, [day for day in range(30) if day != 27]))
    assert [home.clock.iso(at) for at in late_times(home, by_time(8))] == [
        "2026-03-29T08:00:00+02:00"
    ]


def test_field_case_02_an_unavailable_sensor_cannot_tell():
    home = Home(45)
    with_door(home, habit(home, 8, [day for day in range(45) if not 30 <= day < 39]))
    home.add(DOOR, [(home.at(30), "unavailable"), (home.at(39), "off")])
    found = details(home, by_time(), home.at(34, 12))
    assert (found["state"], found["reason"]) == ("cannot_tell", "sensor_unavailable")
    assert found["unavailable"] == [DOOR]
    assert episodes(home, by_time()) == episodes(home, by_time(9)) == []


def test_an_outage_over_the_usual_time_cannot_tell_but_one_in_the_night_can():
    home = missed_morning()
    home.gaps = [(home.at(28, 7), home.at(28, 8))]
    assert state(home, by_time(9), home.at(28, 12)) == ("cannot_tell", "sensor_was_unavailable")
    assert episodes(home, by_time(9)) == []
    home.gaps = [(home.at(28, 2), home.at(28, 4))]
    assert late_times(home, by_time(9)) == [home.at(28, 9)]


def test_field_case_05_nothing_is_late_in_the_first_minutes_after_a_start():
    home = missed_morning()
    back = home.at(28, 9) - 60
    home.gaps = [(back - 120, back)]
    assert state(home, by_time(9), back + 300) == ("cannot_tell", "sensor_just_back")
    assert late_times(home, by_time(9)) == [back + 600]


def test_field_case_09_only_the_presence_of_those_named_counts():
    home = missed_morning()
    leave(home, (home.at(27, 20), home.at(28, 15)))
    leave(home, person="person.carer")
    assert state(home, by_time(9, presence=ANA), home.at(28, 10)) == ("cannot_tell", "away")
    assert state(home, by_time(9, presence=ANA), home.at(28, 18)) == ("cannot_tell", "away")
    assert episodes(home, by_time(9, presence=ANA)) == []
    assert len(episodes(home, by_time(9))) == 1
    assert len(episodes(home, by_time(9, presence=(*ANA, "person.carer")))) == 1


def test_someone_who_has_just_come_home_is_given_time():
    home = leave(missed_morning(), (Home(30).at(27, 20), Home(30).at(28, 8.75)))
    assert state(home, by_time(9, presence=ANA), home.at(28, 9)) == ("cannot_tell", "just_home")
    assert late_times(home, by_time(9, presence=ANA)) == [home.at(28, 9.25)]


def test_unknown_presence_cannot_tell():
    home = missed_morning()
    home.add(ANA[0], [(home.start, "home"), (home.at(27), "unknown")])
    assert state(home, by_time(9, presence=ANA), home.at(28, 10)) == (
        "cannot_tell",
        "presence_unknown",
    )


def test_an_excluded_period_does_not_move_the_deadline():
    home = Home(42)
    with_door(home, habit(home, 7, range(21)) + habit(home, 11, range(21, 42)))
    engine = home.load(watches=(by_time(None, 0),))
    assert watch_states(engine.scene(home.until))["w"]["deadline"][11:13] > "10"
    with engine.editing(home.until) as scene:
        scene.shelf(Exclusion)["ill"] = Exclusion(home.at(21), home.at(42))
    assert watch_states(engine.scene(home.until))["w"]["deadline"][11:13] < "09"


def test_a_late_watch_is_worth_an_alert_about_what_it_watches():
    home = missed_morning()
    (late,) = episodes(home, by_time(9))
    assert late.concern == Concern(Situation.WATCH_LATE, home.at(28, 9), late.entities)


@pytest.mark.parametrize(("left", "is_late"), [(8.25, True), (7.3, False), (6, False)])
def test_leaving_before_the_deadline_excuses_only_those_who_missed_the_usual_window(left, is_late):
    home, watch = missed_morning(), by_time(9, presence=ANA)
    leave(home, (home.at(28, left), home.at(28, 17)))
    expected = ("late", "deadline_passed") if is_late else ("cannot_tell", "away")
    assert state(home, watch, home.at(28, 10)) == expected
    assert late_times(home, watch) == [home.at(28, 9)] * is_late
    preview = preview_watch(home.load().scene(home.until), watch, 7)
    assert (len(preview["late"]), len(preview["cannot_tell"])) == (is_late, not is_late)


def test_the_usual_window_of_a_weekend_is_its_own():
    home = Home(35)
    weekends = [day for day in range(33) if day % 7 >= 5]
    moments = habit(home, 7, [day for day in range(33) if day % 7 < 5]) + habit(home, 10, weekends)
    leave(with_door(home, moments), (home.at(33, 8.5), home.at(35)))
    assert late_times(home, by_time(12, presence=ANA)) == []
