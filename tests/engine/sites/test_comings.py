"""A door at an odd hour, someone in the empty home, and guests."""

import pytest

from home_rhythms_engine.alerts import Answer, alerts, answer
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.situations import Situation
from home_rhythms_engine.report.alert_pages import alerts_page
from home_rhythms_engine.report.occupancy import activity
from home_rhythms_engine.scoring import accept_new_normal
from tests.engine.homes import observations
from tests.engine.sites.houses import FRONT, HALL, KITCHEN, LOUNGE, House, concerns

ONLY = ["comings"]
ODD, IN, GUESTS = Situation.DOOR_AT_ODD_HOUR, Situation.SOMEONE_IN, Situation.GUESTS


def wander(house, day, hour=2.5):
    return house.outing(house.at(day, hour), house.at(day, hour + 1.5), phone=False)


def on_holiday(days=34, first=22, **more):
    def out(day):
        if first <= day:
            return [(10, 24 * (days - first) - 1)] if day == first else []
        return [(9, 17)] * (day % 7 < 5)

    return House(days, out, pace=lambda day: day < first, person=True, **more)


def test_going_out_at_night_is_told_at_once_and_is_over_on_coming_back():
    house = wander(House(26), 24)
    (told,) = concerns(scene := house.replay(["occupancy"]), ODD)
    assert told.concern.at == house.at(24, 2.5) + 1
    assert told.concern.about == (scene.find(FRONT).key,)
    assert told.closed_at == house.at(24, 4) + 10
    assert told.summary.startswith("B1: opened at 02:30")


def test_the_time_that_is_told_is_the_minute_that_the_clock_showed():
    (door,) = concerns(wander(House(26), 24, 2.5 + 50 / HOUR).replay(ONLY), ODD)
    house = on_holiday()
    house.fire(LOUNGE, house.at(25, 3) + 50).fire(HALL, house.at(25, 3.05))
    (visit,) = concerns(house.replay(ONLY), IN)
    assert "at 02:30" in door.summary
    assert "at 03:00" in visit.summary


@pytest.mark.parametrize(("days", "is_pictured"), [(26, True), (33, False)])
def test_an_alert_of_long_ago_is_not_shown_with_a_picture_of_today(days, is_pictured):
    scene = wander(House(days), 24).replay(ONLY)
    (alert,) = alerts(scene)
    (row,) = alerts_page(scene, group="open", linked=alert.id, offset=0, limit=5)["rows"]
    assert ("actogram" in row) == is_pictured


def test_one_night_out_does_not_silence_the_next():
    assert len(concerns(wander(wander(House(30), 24), 28).replay(ONLY), ODD)) == 2


def test_a_weekly_early_start_is_not_odd():
    house = House(36, lambda day: [(4.4 if day % 7 == 1 else 10, 13)])
    assert concerns(house.replay(ONLY), ODD) == []


@pytest.mark.parametrize("person", [False, True])
def test_a_late_arrival_is_not_odd(person):
    house = House(26, lambda day: [(19, 26.5)] if day == 23 else [(10, 13)], person=person)
    assert concerns(house.replay(ONLY), ODD) == []


def test_setting_off_early_with_a_phone_is_not_odd():
    house = House(26, lambda day: [(4 if day == 24 else 10, 13)], person=True)
    assert concerns(house.replay(ONLY), ODD) == []


def test_a_higher_sensitivity_narrows_the_usual_hours():
    house = wander(House(26, lambda day: [(6, 13)]), 24, hour=4.1)
    counts = [len(concerns(house.replay(ONLY, false_alarms_per_month=n), ODD)) for n in (4, 30)]
    assert counts == [0, 1]


@pytest.mark.parametrize(("expected", "urgent"), [(False, True), (True, False)])
def test_each_visit_to_the_empty_home_is_one_alert(expected, urgent):
    house, days = on_holiday(), (24, 25, 26, 28, 30)
    for day in days:
        house.visit(day, 17)
    scene = house.replay(ONLY, visits_expected=expected)
    assert [row.concern.at for row in concerns(scene, IN)] == [
        house.at(day, 17) + 5 * MINUTE for day in days
    ]
    assert [alert.priority == "urgent" for alert in alerts(scene)] == [urgent] * len(days)
    assert concerns(scene, ODD) == []


def test_a_long_visit_is_one_observation_and_shows_in_the_homes_activity():
    house = on_holiday()
    for minutes in range(0, 240, 4):
        house.visit(28, 12 + minutes / 60)
    scene = house.replay(["occupancy"], until=house.at(28, 16))
    (visit,) = (row for row in observations(scene) if row.kind == "unusually_active")
    assert (visit.concern.situation, visit.details["presence"]) == (IN, "away")
    assert activity(scene)[None]["observation_id"] == visit.id


def test_a_visit_has_a_baseline_and_can_be_accepted_like_any_unusual_activity():
    house = on_holiday()
    house.visit(24, 17)
    house.visit(31, 17)
    engine = house.load(ONLY)
    engine.advance(now := house.at(24, 17.2))
    with engine.editing(now) as scene:
        (visit,) = concerns(scene, IN)
        assert visit.details["baseline"]["sample_days"] == 24
        assert accept_new_normal(scene, visit.id).resolution == "accepted"
    engine.advance(house.until)
    assert [row.id for row in concerns(engine.scene(house.until), IN)] == [visit.id]


def test_a_way_in_that_is_no_door_is_noticed():
    house = on_holiday()
    house.fire(LOUNGE, house.at(25, 3)).fire(HALL, house.at(25, 3.05))
    (told,) = concerns(house.replay(ONLY), IN)
    assert "from the a3 at 03:00" in told.summary


def test_a_cat_is_usual_and_a_visitor_is_still_noticed():
    house = on_holiday()
    for day in range(34):
        house.fire(KITCHEN, at := house.at(day, house.random.uniform(11, 15))).fire(HALL, at + 40)
    house.visit(27, 17)
    assert [row.started_at for row in concerns(house.replay(ONLY), IN)] == [house.at(27, 17)]


def test_a_robots_first_round_is_nobody():
    house = on_holiday()
    at = house.at(25, 11)
    house.add("vacuum.r", [(house.start, "docked"), (at, "cleaning"), (at + HOUR, "docked")])
    house.fire(KITCHEN, at + 300).fire(HALL, at + 400)
    assert concerns(house.replay(ONLY), IN) == []


def test_a_resident_whose_phone_is_late_is_no_visitor():
    house = House(30, lambda day: [(9, 17)], person=False)
    house.add("person.p", [(house.start, "home")])
    for day in range(30):
        house.phone_away(house.at(day, 9.05), house.at(day, 17) + 12 * MINUTE)
    assert concerns(house.replay(ONLY), IN) == []


def test_checks_find_the_same_however_they_are_spaced():
    house = wander(on_holiday(28, first=24), 22).visit(25, 17).visit(26, 3.4).visit(26, 9)

    def found(scene):
        rows = (row for row in observations(scene) if row.topic.startswith("comings"))
        return [(row.id, row.concern, row.closed_at, row.message) for row in rows]

    assert found(house.live(ONLY, 22)) == (replayed := found(house.replay(ONLY)))
    assert len(replayed) == 4


@pytest.mark.parametrize("seed", range(3))
def test_guests_are_one_question_that_stays_open_while_they_stay(seed):
    house = House(36, pace=lambda day: 2 if 25 <= day < 30 else 1, seed=seed)
    (asked,) = concerns(house.replay(ONLY), GUESTS)
    assert asked.detected_at == house.at(27, 3.5)
    assert house.at(24) < asked.started_at <= house.at(25, 3)
    assert house.at(30) < asked.closed_at < house.at(30) + 4 * DAY


def test_a_yes_keeps_the_guests_days_out_of_learning():
    house = House(36, pace=lambda day: 2 if 25 <= day < 30 else 1)
    engine = house.load(ONLY)
    engine.advance(now := house.at(27, 9))
    with engine.editing(now) as scene:
        answer(scene, alerts(scene)[0].id, Answer.YES)
    engine.advance(house.until)
    (asked,) = concerns(scene := engine.scene(house.until), GUESTS)
    assert list(scene.history.excluded) == [(asked.started_at, asked.closed_at)]


@pytest.mark.parametrize("seed", range(3))
def test_days_off_work_are_not_guests(seed):
    house = House(36, lambda day: [(8, 17)] * (day % 7 < 5 and day < 28), seed=seed)
    assert concerns(house.replay(ONLY), GUESTS) == []
