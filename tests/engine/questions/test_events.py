"""Typed queries about events and states, with their periods and comparisons."""

import numpy as np
import pytest

from home_rhythms_engine.memory.questions.answer import CannotAnswer
from home_rhythms_engine.memory.questions.answering import evaluate
from home_rhythms_engine.memory.questions.query import (
    DailyLife,
    Events,
    Figure,
    Life,
    Period,
    Place,
    Query,
    Tell,
    When,
)
from home_rhythms_engine.model.clock import HOUR, MINUTE
from tests.engine.homes import Home
from tests.engine.questions import household
from tests.engine.questions.household import moment, scene_of

DOOR, WINDOW = "binary_sensor.door", "binary_sensor.window"
OPENED = f"{DOOR}:opened"
BOTH = f"{OPENED} {WINDOW}:opened"
PEOPLE = "person.ana:arrived person.june:arrived"
WEEKENDS, WEEKDAYS = When(weekdays=(5, 6)), When(weekdays=(0, 1, 2, 3, 4))
NOW = When()


def told(scene, what, figure, when=NOW, *, overnight=False, each=False, hidden="", **more):
    """The value, or the reason for having none, and the text."""
    if isinstance(what, str):
        what = Events(tuple(map(scene.find_event, what.split())), overnight, each)
    things = scene.history.entities.items()
    allowed = frozenset(key for key, thing in things if thing.entity_id != hidden)
    try:
        answer = evaluate(scene, Query(what, figure, when, **more), allowed)
    except CannotAnswer as refusal:
        answer = refusal.answer
    return answer.reason or answer.value, scene.text.tell(answer.text)


def at(text):
    return When(Period(moment(text), moment(text) + MINUTE, instant=True))


def days(home, first, count=1):
    return When(Period(home.at(first), home.at(first + count)))


def home_with(*stretches, length=10, lost=None):
    """A door that is open for each (day, hour, hours), and a window that is `lost` on a day."""
    home = Home(length)
    rows = [(home.start, "off")]
    for day, hour, hours in stretches:
        rows += [(home.at(day, hour), "on"), (home.at(day, hour + hours), "off")]
    home.add(DOOR, rows, "door")
    home.add(WINDOW, [(home.start, "off")], "window")
    if lost is not None:
        home.add(WINDOW, [(home.at(lost), "unavailable")])
    return home


def at_noon(home):
    return scene_of(home, home.at(home.days - 1, 12))


@pytest.mark.parametrize(
    ("what", "when", "value", "text"),
    [
        (
            "lock.front_door:locked",
            NOW,
            False,
            "No, the front door has been unlocked since 07:54 today",
        ),
        ("person.ana:left", NOW, True, "Yes, Ana has been away since 08:06 today"),
        ("binary_sensor.attic_hatch:opened", NOW, False, "No, the attic hatch is closed"),
        ("media_player.tv:on", NOW, False, "No, the TV has been off since 22:00 yesterday"),
        (PEOPLE, NOW, False, "No, neither Ana nor June is home"),
        (
            PEOPLE,
            at("03-17 17:00"),
            True,
            "Yes, yesterday at 17:00 June was home, and had been since 16:00 yesterday",
        ),
    ],
)
def test_a_state_is_told_with_its_start_if_that_was_seen(what, when, value, text):
    assert told(household.scene(), what, Figure.STATE, when) == (value, text)


def test_a_state_that_began_this_very_moment_is_the_present_one():
    home = home_with((9, 12, 1))
    assert told(at_noon(home), OPENED, Figure.STATE) == (
        True,
        "Yes, the door has been open since 12:00 today",
    )
    assert told(scene_of(home, home.at(9, 13)), OPENED, Figure.STATE)[0] is False


def test_a_stretch_that_ended_this_very_moment_is_over():
    text = told(at_noon(home_with((9, 11, 1))), OPENED, Figure.STRETCH, ongoing=True)[1]
    assert text.startswith("The door is not open now")


@pytest.mark.parametrize(
    ("what", "figure", "text"),
    [
        ("vacuum.robbie:docked", Figure.LAST, "Robbie docked yesterday at 12:00"),
        ("sensor.washer_power:started", Figure.COUNT, "The washer ran once yesterday"),
        (
            "binary_sensor.pir_7:motion_detected",
            Figure.COUNT,
            "The PIR 7 sensed motion once yesterday",
        ),
    ],
)
def test_a_thing_is_spoken_of_as_a_household_would(what, figure, text):
    yesterday = When(Period(moment("03-17"), moment("03-18")))
    assert told(household.scene(), what, figure, yesterday)[1] == text


def test_a_room_s_only_motion_sensor_tells_of_the_room():
    home = Home(3)
    home.pulses("binary_sensor.hall_motion", [home.at(1, 7)], "motion", area="Hall")
    motion = "binary_sensor.hall_motion:motion_detected"
    assert told(at_noon(home), motion, Figure.LAST)[1].startswith("The last movement in the hall")
    home.pulses("binary_sensor.stairs", [home.at(1, 9)], "motion", area="Hall")
    assert told(at_noon(home), motion, Figure.LAST)[1].startswith("The hall last sensed motion")


def test_a_comparison_names_its_subject_once_and_one_day_has_no_average():
    home = home_with((3, 8, 1), (3, 10, 1), (4, 8, 1))
    scene, twice = at_noon(home), "the door opened twice on Thursday 8 January"
    text = told(scene, OPENED, Figure.COUNT, days(home, 3), versus=days(home, 4))[1]
    assert text == f"More: {twice}, against once on Friday 9 January"
    assert told(scene, OPENED, Figure.COUNT, days(home, 3), per_day=True)[0] == 2


def test_a_thing_out_of_sight_spoils_a_no_and_an_empty_list_but_not_a_yes():
    shut, ajar = (at_noon(home_with((9, 8, hours), lost=8)) for hours in (1, 9))
    why = "I don't know: I could not see the window just now; as far as I saw, the door has been"
    refusal = "not_observed", f"{why} closed since 09:00 today"
    assert told(shut, BOTH, Figure.STATE) == refusal
    assert told(shut, BOTH, Figure.STATE, tell=Tell.WHICH) == refusal
    assert told(ajar, BOTH, Figure.STATE, each=True) == (
        "not_observed",
        f"{why} open since 08:00 today",
    )
    assert told(ajar, BOTH, Figure.STATE)[0] is True
    assert told(ajar, BOTH, Figure.LAST, tell=Tell.WHICH)[0] == "not_observed"
    assert told(ajar, BOTH, Figure.STATE, tell=Tell.WHICH) == (
        [DOOR],
        "The door has been open since 08:00 today; I could not see the window",
    )


def test_which_and_whether_all():
    scene, yesterday = household.scene(), When(Period(moment("03-17"), moment("03-18")))

    def who(figure, when):
        return told(scene, PEOPLE, figure, when, tell=Tell.WHICH)[0]

    assert who(Figure.STATE, NOW) == []
    assert who(Figure.STATE, at("03-17 20:00")) == ["person.ana", "person.june"]
    assert who(Figure.FIRST, yesterday) == who(Figure.DURATION, yesterday) == ["person.june"]
    first = told(scene, PEOPLE, Figure.FIRST, yesterday, tell=Tell.WHICH)[1]
    assert first == "June arrived yesterday at 16:00, before Ana"
    assert who(Figure.LAST, yesterday) == ["person.ana"]
    assert who(Figure.FIRST, When(Period(moment("03-18"), scene.now))) == []
    assert told(scene, PEOPLE, Figure.STATE, at("03-17 20:00"), each=True) == (
        True,
        "Yes, yesterday at 20:00 Ana and June were home",
    )
    value, text = told(scene, PEOPLE, Figure.STATE, at("03-17 17:00"), each=True)
    assert (value, "Ana was away" in text, "June" in text) == (False, True, False)


def test_whether_it_was_locked_comes_with_its_state():
    def locked(start, end):
        when = When(Period(moment(start), moment(end)))
        return told(household.scene(), "lock.front_door:locked", Figure.WHETHER, when)[1]

    assert locked("03-17 12:00", "03-18 15:30") == (
        "Yes, the front door locked yesterday at 22:00, but it has been unlocked since 07:54 today"
    )
    assert locked("03-18 01:00", "03-18 06:00").startswith("No, but the front door stayed locked")


def test_the_longest_is_measured_to_its_end_and_the_shortest_must_be_over():
    home = home_with((2, 8, 1), (3, 23, 4), (5, 8, 0.5), (9, 11.9, 5))
    scene = at_noon(home)
    assert told(scene, OPENED, Figure.LONGEST, days(home, 2, 2))[0] == 4 * HOUR
    assert told(scene, OPENED, Figure.LONGEST, days(home, 4, 2))[0] == 3 * HOUR
    assert told(scene, OPENED, Figure.SHORTEST)[0] == HOUR / 2
    assert told(scene, OPENED, Figure.LONGEST, tell=Tell.WHEN)[0] == "2026-01-08T23:00:00+01:00"
    assert told(scene, OPENED, Figure.LONGEST, days(home, 7))[0] == "no_such_event"


def test_overnight_is_through_the_small_hours_of_the_night_that_begins_on_a_day():
    home = home_with((1, 22, 33), (4, 23, 4), (6, 24.5, 6))
    home.gaps = [(home.at(7, 3), home.at(7, 3.05))]
    scene = at_noon(home)

    def overnight(figure, when=NOW):
        return told(scene, OPENED, figure, when, overnight=True)[0]

    nights = [day for day in range(9) if overnight(Figure.WHETHER, days(home, day))]
    assert nights == [1, 2, 6]
    assert overnight(Figure.WHETHER, When(Period(home.at(6, 18), home.at(7, 6)))) is True
    assert overnight(Figure.WHETHER) is False
    assert overnight(Figure.WHETHER, When(Period(-np.inf, scene.now))) is True
    assert overnight(Figure.COUNT) == 3
    assert overnight(Figure.LAST) == "2026-01-12T00:30:00+01:00"
    assert overnight(Figure.DURATION, days(home, 0, 5)) == 33 * HOUR


def test_a_night_that_was_not_seen_is_a_no_only_if_the_door_was_seen_shut():
    for stretches, value in (([(8, 22, 9)], "not_observed"), ([], False)):
        home = home_with(*stretches)
        home.gaps = [(home.at(9, 3), home.at(9, 6))]
        assert told(at_noon(home), OPENED, Figure.WHETHER, overnight=True)[0] == value


def test_weekdays_and_hours_are_of_the_last_four_weeks_or_of_a_shorter_record():
    front = "binary_sensor.front_door:opened"
    assert told(household.scene(), front, Figure.COUNT, WEEKENDS) == (
        24,
        "The front door opened 24 times at weekends from Saturday 21 February to Sunday 15 March",
    )
    home = home_with((4, 23, 1), (5, 1, 1), (5, 23, 1), length=13)
    friday_nights = When(days(home, 0, 5).period, weekdays=(4,), hours=(18, 30))
    assert told(at_noon(home), OPENED, Figure.COUNT, friday_nights)[0] == 2
    assert told(at_noon(home), OPENED, Figure.COUNT, WEEKENDS)[0] == 2


def holiday(*, phones):
    """They leave on day 21 at 10:00 and return on day 26 at 17:00. A cleaner comes on day 23."""
    home = Home(29)
    leaves, visit, back = home.at(21, 10), home.at(23, 9), home.at(26, 17)
    errands = [home.at(day, hour) for day in range(22) for hour in (8.2, 9.2)]
    door = "binary_sensor.front_door"
    home.pulses(door, [*errands, leaves, visit, visit + 2 * HOUR, back], "door", area="Hall")
    for place, room in enumerate(("Hall", "Kitchen", "Bathroom", "Bedroom")):
        hours = [7.5, *np.arange(9.3, 22.5, 0.5)]
        moves = [home.at(day, hour) + 60 * place for day in range(29) for hour in hours]
        moves = [t for t in moves if not leaves < t < back or visit < t < visit + 2 * HOUR]
        home.pulses(f"binary_sensor.{room.lower()}_motion", moves, "motion", area=room)
    if phones:
        # The phone is noticed only after its owner has opened the door.
        rows = [(home.start, "home"), (leaves + 120, "not_home"), (back + 120, "home")]
        home.add("person.ana", rows)
    return home


@pytest.mark.parametrize("phones", [True, False])
@pytest.mark.parametrize("today", [25, 28])
def test_an_absence_holds_a_visit_but_not_the_household_s_own_leaving(phones, today):
    home, door = holiday(phones=phones), "binary_sensor.front_door:opened"
    scene = home.replay(["sites", "days"], home.at(today, 12))
    value, text = told(scene, door, Figure.COUNT, When(away=True))
    assert value == 2
    assert text.startswith("The front door opened twice while you were away (")
    hidden = "person.ana" if phones else "binary_sensor.hall_motion"
    assert told(scene, door, Figure.COUNT, When(away=True), hidden=hidden)[0] == "unknown_thing"
    earlier = When(days(home, 0, 14).period, away=True)
    assert told(scene, door, Figure.COUNT, earlier)[0] == "not_observed"


@pytest.mark.parametrize("phones", [True, False])
def test_a_gap_does_not_split_an_absence_and_is_stated_or_refused(phones):
    def with_gap(hours):
        home = holiday(phones=phones)
        home.gaps = [(home.at(24, 8), home.at(24, 8 + hours))]
        scene = home.replay(["sites", "days"], home.at(28, 12))
        opened = told(scene, "binary_sensor.front_door:opened", Figure.COUNT, When(away=True))
        lately, ever = days(home, 14, 14), days(home, -18, 46)
        trips = [told(scene, DailyLife(Life.AWAY), Figure.COUNT, when) for when in (lately, ever)]
        assert [value for value, _ in trips] == [1, "not_observed"]
        assert trips[0][1].endswith("I could not see")
        return opened

    value, text = with_gap(5)
    assert (value, text.endswith("though for 5 hours I could not see")) == (2, True)
    assert with_gap(20)[0] == "not_observed"


def test_a_gap_in_an_ordinary_night_makes_no_absence_longer():
    home = holiday(phones=False)
    home.gaps = [(home.at(26, 20), home.at(27, 5))]
    scene = home.replay(["sites", "days"], home.at(28, 12))
    length = told(scene, DailyLife(Life.AWAY), Figure.LONGEST, days(home, 14, 14))[0]
    assert length == pytest.approx(127 * HOUR, abs=10 * MINUTE)


def test_a_night_s_gap_between_two_days_at_work_is_no_absence():
    home = Home(10)
    home.add(
        "person.ana",
        [(home.start, "home"), (home.at(3, 8), "not_home"), (home.at(4, 18), "home")],
    )
    home.gaps = [(home.at(3, 17), home.at(4, 9))]
    value, text = told(at_noon(home), DailyLife(Life.AWAY), Figure.WHETHER, days(home, 1, 7))
    assert (value, text.endswith("though for 16 hours I could not see")) == (False, True)


def test_many_things_are_denied_by_their_number_and_all_named_in_an_average():
    scene, yesterday = household.scene(), When(Period(moment("03-17"), moment("03-18")))
    lights = "light.first_floor_lamp:on light.night_light:on"
    text = told(scene, f"{lights} light.ceiling:on media_player.tv:on", Figure.STATE)[1]
    assert text == "No, none of the 4 is on"
    text = told(scene, lights, Figure.FIRST, WEEKENDS, versus=WEEKDAYS)[1]
    assert "the first floor lamp or the night light usually" in text
    ago = told(scene, lights, Figure.ELAPSED, yesterday, versus=When(usual=True))
    assert ago[0] == "not_understood"


def test_an_unfinished_week_is_compared_with_as_much_of_the_last():
    scene, front = household.scene(), "binary_sensor.front_door:opened"
    this_week = When(Period(moment("03-16"), scene.now))
    last_week = When(Period(moment("03-09"), moment("03-16")))
    value, text = told(scene, front, Figure.COUNT, this_week, versus=last_week)
    assert (value, text.count("8 times")) == ("same", 2)
    assert told(scene, front, Figure.COUNT, this_week, versus=When(usual=True))[0] == "same"


@pytest.mark.parametrize("kind", ["occupancy", "motion"])
def test_a_room_s_use_on_recurring_days_is_compared_per_day(kind):
    home = Home(30)
    hours = {day: (9, 14) if day % 7 > 4 else (9,) for day in range(30)}
    uses = [home.at(day, hour) for day in hours for hour in hours[day]]
    home.pulses("binary_sensor.desk", uses, kind, HOUR, area="Office")
    scene = at_noon(home)
    assert told(scene, Place("Office"), Figure.DURATION, WEEKENDS, versus=WEEKDAYS)[0] == "more"
    assert told(scene, Place("Office"), Figure.DURATION, WEEKDAYS, versus=WEEKENDS)[0] == "less"


def test_a_time_is_compared_by_the_clock_and_the_usual_is_that_of_like_days():
    habit = ((day, 10 if day % 7 > 4 else 7, 1) for day in range(35))
    home = home_with(*habit, (35, 9, 1), length=36)
    scene = at_noon(home)
    assert told(scene, OPENED, Figure.FIRST, WEEKENDS, versus=WEEKDAYS)[0] == "more"
    assert told(scene, OPENED, Figure.FIRST, days(home, 34), versus=When(usual=True))[0] == "same"
    value, text = told(scene, OPENED, Figure.FIRST, versus=When(usual=True))
    assert value == "more"
    assert text == "Later: the door first opened today at 09:00, against the usual 07:00"


def test_a_comparison_with_time_that_was_not_seen_is_refused():
    home = home_with((3, 8, 1))
    home.gaps = [(home.at(5, 6), home.at(5, 20))]
    answer = told(at_noon(home), OPENED, Figure.COUNT, days(home, 3), versus=days(home, 5))
    assert answer[0] == "not_observed"


def test_a_month_s_count_states_a_gap_of_hours_and_nothing_is_said_of_a_restart():
    home = home_with((3, 8, 1), length=32)
    home.gaps = [(home.at(1, 6), home.at(1, 15)), (home.at(20), home.at(20) + 11)]
    scene = at_noon(home)
    value, text = told(scene, OPENED, Figure.COUNT, days(home, 0, 30))
    assert (value, text.endswith("though for 9 hours I could not see")) == (1, True)
    events = Events((scene.find_event(OPENED),))
    last = evaluate(scene, Query(events, Figure.LAST), frozenset(scene.history.entities))
    assert scene.text.tell(last.text) == "The door last opened on Thursday 8 January at 08:00"
    assert last.gap_seconds == 11
