"""Typed queries about nights, outings, movement and who came in, and summaries of them."""

from datetime import datetime
from functools import cache

import pytest

from home_rhythms_engine.memory.questions.answer import CannotAnswer, Reason
from home_rhythms_engine.memory.questions.answering import evaluate
from home_rhythms_engine.memory.questions.query import (
    DailyLife,
    Figure,
    Life,
    Period,
    Place,
    Query,
    When,
)
from home_rhythms_engine.model.clock import HOUR, MINUTE
from tests.engine.days.flats import DOOR, ROOMS, Flat, Habit, sensor

# Day 0 is a Monday, and today is the Wednesday of the fourth week.
TODAY = 23
HABITS = {day: Habit(up=9, outings=()) for day in range(TODAY) if day % 7 >= 5} | {
    21: Habit(trips=(), outings=((10, 12), (15, 16))),
    22: Habit(bed=0.5, trips=(), up=8),
    TODAY: Habit(bed=-2, trips=(1, 3, 4.5)),
}
FLAT = Flat(TODAY + 1, HABITS)


@cache
def scene_at(hour=20, flat=FLAT):
    return flat.lived(flat.at(TODAY, hour)).scene(flat.at(TODAY, hour))


def days(first, count=1):
    return Period(FLAT.at(first), min(FLAT.at(first + count), scene_at().now))


def night(begins):
    return Period(FLAT.at(begins, 18), FLAT.at(begins + 1, 6))


def asked(what, figure, period=None, *, scene=None, hidden=None, when=None, **more):
    scene, what = scene or scene_at(), DailyLife(Life(what)) if isinstance(what, str) else what
    allowed = frozenset(k for k, row in scene.history.entities.items() if row.entity_id != hidden)
    try:
        return evaluate(scene, Query(what, Figure(figure), when or When(period), **more), allowed)
    except CannotAnswer as refusal:
        return refusal.answer


def said(answer):
    return scene_at().text.tell(answer.text)


@pytest.mark.parametrize(
    ("measure", "figure", "period", "day", "hour"),
    [
        ("got_up", "last", lambda: None, TODAY, 7),
        ("got_up", "last", lambda: days(22), 22, 8),
        ("got_up", "last", lambda: night(21), 22, 8),
        ("got_up", "highest", lambda: days(21, 3), 22, 8),
        ("went_to_bed", "last", lambda: night(22), 22, 22),
        ("went_to_bed", "last", lambda: days(21), 22, 0.5),
        ("went_to_bed", "last", lambda: Period(FLAT.at(21, 18), FLAT.at(21, 23)), 22, 0.5),
        ("went_to_bed", "last", lambda: days(TODAY), 22, 22),
        ("night_trips", "first", lambda: night(22), TODAY, 1),
        ("outings", "first", lambda: days(21), 21, 10),
        ("outings", "last", lambda: None, TODAY, 10),
        ("returns", "last", lambda: days(21), 21, 16),
        ("entries", "first", lambda: days(21), 21, 12),
    ],
)
def test_a_time_is_that_of_the_night_or_the_day_that_is_meant(measure, figure, period, day, hour):
    answer = asked(measure, figure, period())
    at = datetime.fromisoformat(answer.value).timestamp()
    assert at == pytest.approx(FLAT.at(day, hour), abs=4 * MINUTE)
    assert answer.evidence[0]["measure"] == measure and answer.evidence[0]["entity_ids"]


@pytest.mark.parametrize(
    ("measure", "figure", "period", "value"),
    [
        ("sleep", "duration", lambda: night(22), 9 * HOUR),
        ("sleep", "duration", lambda: days(22), 7.5 * HOUR),
        ("sleep", "mean", lambda: days(14, 5), 8.5 * HOUR),
        ("sleep", "longest", lambda: days(14, 7), 10.5 * HOUR),
        ("got_up", "stretch", lambda: None, 13 * HOUR),
        ("got_up", "count", lambda: night(22), 3),
        ("got_up", "whether", lambda: Period(FLAT.at(22), FLAT.at(22, 7.5)), False),
        ("night_trips", "count", lambda: days(14, 7), 7),
        ("night_trips", "count", lambda: Period(FLAT.at(TODAY, 2), FLAT.at(TODAY, 6)), 2),
        ("night_trips", "whether", lambda: night(21), False),
        ("outings", "count", lambda: days(14, 8), 7),
        ("outings", "whether", lambda: days(20), False),
        ("outings", "duration", lambda: days(21), 3 * HOUR),
        ("returns", "throughout", lambda: days(20), True),
        ("returns", "throughout", lambda: days(21), False),
        ("activity", "whether", lambda: night(22), True),
        ("activity", "whether", lambda: night(20), False),
        ("entries", "count", lambda: days(21), 2),
        ("entries", "whether", lambda: Period(FLAT.at(22, 9), FLAT.at(22, 11)), False),
        ("sleep", "unusual", lambda: night(22), True),
        ("sleep", "unusual", lambda: night(16), False),
    ],
)
def test_counts_lengths_and_whether(measure, figure, period, value):
    answer = asked(measure, figure, period())
    assert answer.value == (pytest.approx(value, abs=6 * MINUTE) if value > 100 else value)
    assert answer.evidence


@pytest.mark.parametrize(
    ("hour", "is_up", "is_out"),
    [(6, False, False), (7.1, True, False), (11, True, True), (23.9, False, False)],
)
def test_the_present_state_is_told_before_the_day_is_over(hour, is_up, is_out):
    scene = scene_at(hour)
    states = ("got_up", "went_to_bed", "outings", "returns")
    values = [asked(measure, "state", scene=scene).value for measure in states]
    assert values == [is_up, not is_up, is_out, not is_out]
    today = Period(FLAT.at(TODAY), scene.now)
    assert asked("outings", "whether", today, scene=scene).value == (hour > 10)


def test_weekends_have_their_own_usual_time():
    weekend, week = When(weekdays=(5, 6)), When(weekdays=(0, 1, 2, 3, 4))
    assert asked("got_up", "usual", when=weekend).amount == pytest.approx(9 * HOUR, abs=180)
    assert asked("got_up", "usual", when=weekend, versus=week).value == "more"
    assert "at weekends" in said(asked("got_up", "usual"))


def test_a_night_that_was_not_seen_is_not_a_quiet_one():
    flat = Flat(TODAY + 1, HABITS)
    flat.gaps = [(flat.at(20, 20), flat.at(21, 9))]
    scene = scene_at(flat=flat)
    for measure in ("night_trips", "activity"):
        answer = asked(measure, "whether", night(20), scene=scene)
        assert answer.reason is Reason.NOT_OBSERVED and "could not see" in said(answer)
    week = asked("night_trips", "count", days(15, 7), scene=scene)
    assert week.value == 6 and "could not tell on the night of Sunday" in said(week)
    assert asked("night_trips", "count", days(20, 2), scene=scene).kind == "unknown"
    assert "I could not see" in asked(Place(), "summary", days(21), scene=scene).value


def test_no_outing_is_denied_without_a_door_to_see_it():
    scene = scene_at(flat=Flat(TODAY + 1, HABITS, door=None))
    for measure in ("outings", "entries", "away"):
        assert "No outer door" in said(asked(measure, "whether", days(21), scene=scene))


@pytest.mark.parametrize("has_cleaner", [False, True])
def test_a_visitor_comes_in_while_the_household_is_away_and_the_household_does_not(has_cleaner):
    flat = Flat(
        TODAY + 1,
        {18: Habit(outings=((10, 4 * 24 + 16),))} | dict.fromkeys(range(19, 23), Habit(outings=())),
    )
    # The phone is back some minutes after the door has opened.
    flat.person("ana", [(left, back + 10 * MINUTE) for left, back in flat.out])
    visit = [flat.at(20, 9), flat.at(20, 12)] * has_cleaner
    flat.pulses("binary_sensor.side", visit, "door", siting=flat.entities[DOOR].siting)
    flat.pulses("binary_sensor.porch", [at + 20 for at in visit], "motion", area="r3")
    scene, away = scene_at(flat=flat), When(away=True)
    entered = asked("entries", "whether", when=away, scene=scene)
    assert entered.value is has_cleaner and "you were away" in said(entered)
    assert asked("away", "stretch", scene=scene).value == pytest.approx(102 * HOUR, abs=600)


def test_a_room_is_asked_about_by_its_own_sensors():
    kitchen, small_hours = Place(ROOMS["kitchen"]), Period(FLAT.at(TODAY), FLAT.at(TODAY, 6))
    assert asked(kitchen, "whether", small_hours).value is False
    assert asked(Place(ROOMS["bathroom"]), "count", small_hours).value == 3
    assert asked(kitchen, "whether", days(22), hidden=sensor("bedroom")).value is True


def test_nothing_rests_on_a_sensor_that_may_not_be_looked_at():
    for measure in Life:
        for figure in ("state", "last", "usual", "summary"):
            answer = asked(measure.value, figure, hidden=sensor("bedroom"))
            assert answer.kind == "unknown" and not answer.evidence
    summary = asked(Place(), "summary", days(22), hidden=sensor("bedroom"))
    assert "got up" not in summary.value and "only what I may look at" in summary.value


def test_a_summary_tells_the_day_in_order():
    assert asked(Place(), "summary", days(TODAY)).value.split(". ")[:3] == [
        "Someone got out of bed 3 times last night, at 01:00, 03:00 and 04:30",
        "Someone got up at 07:00",
        "Someone went out once today, at 10:00",
    ]


@pytest.mark.parametrize("measure", Life)
def test_every_figure_is_answered_or_refused_in_words(measure):
    for figure in Figure:
        for period in (
            None,
            night(22),
            days(-40, 2),
            Period(FLAT.at(22, 11), FLAT.at(22, 11) + 60, instant=True),
        ):
            assert "{" not in said(asked(measure.value, figure, period))


def test_a_room_s_hours_at_weekends_are_not_those_of_the_week():
    answer = asked(Place(ROOMS["kitchen"]), "usual", when=When(weekdays=(5, 6)))
    assert answer.amount == pytest.approx(9 * HOUR, abs=6 * MINUTE)


def test_a_nap_is_not_answered_with_the_night():
    afternoon = Period(FLAT.at(22, 12), FLAT.at(22, 18))
    assert asked("sleep", "duration", afternoon).reason is Reason.NOT_OBSERVED


def test_one_night_has_no_average_and_a_habit_needs_no_night():
    assert asked("night_trips", "mean", night(22)).value == 3
    assert "average" not in said(asked("outings", "count", night(22), per_day=True))
    tonight = Period(FLAT.at(TODAY, 18), FLAT.at(TODAY, 20))
    assert asked("went_to_bed", "usual", tonight).amount == asked("went_to_bed", "usual").amount


def test_stepping_out_and_back_is_not_someone_coming_in():
    flat = Flat(TODAY + 1, {22: Habit(outings=())})
    uses = [flat.at(22, 4.5), flat.at(22, 4.6)]
    flat.pulses("binary_sensor.garden", uses, "door", siting=flat.entities[DOOR].siting)
    flat.pulses("binary_sensor.porch", [at + 20 for at in uses], "motion", area="r3")
    answer = asked("entries", "count", days(22), scene=scene_at(flat=flat))
    assert (answer.value, "door also opened once" in said(answer)) == (1, True)


def test_no_absence_is_denied_for_time_before_the_record():
    flat = Flat(TODAY + 1, {})
    flat.person("ana", flat.out)
    scene = scene_at(flat=flat)
    assert asked("away", "whether", days(3, 14), scene=scene).value is False
    assert asked("away", "whether", days(-10, 14), scene=scene).reason is Reason.NOT_OBSERVED


def test_a_night_trip_that_was_seen_only_in_passing_has_no_length():
    flat = Flat(TODAY + 1, {TODAY: Habit(trips=())})
    for room, seconds in (("bedroom", 0), ("bathroom", 2)):
        flat.pulses(sensor(room), [flat.at(TODAY, 3) + seconds], "motion", area=ROOMS[room])
    scene = scene_at(flat=flat)
    assert asked("night_trips", "count", night(22), scene=scene).value == 1
    assert asked("night_trips", "duration", night(22), scene=scene).reason is Reason.NOT_OBSERVED
