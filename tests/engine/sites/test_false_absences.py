"""A phone that drifts out of the home zone while its owner is in."""

import pytest

from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import EventType
from tests.engine.sites.houses import FRONT, HALL, KITCHEN, PERSON, House

ONLY = ["sites"]


def working_days(day):
    return [(9, 17)] * (day % 7 < 5)


def as_seen(house):
    history = (scene := house.replay(ONLY)).history
    left, arrived = (EventType(scene.find(PERSON).key, word) for word in ("left", "arrived"))
    return (
        list(history.away(house.start)),
        history.events(left.key, None, house.start).times.tolist(),
        history.count(left, house.start),
        history.last_event(arrived),
    )


@pytest.mark.parametrize(("minutes", "zone"), [(3, "not_home"), (25, "Bakery"), (110, "not_home")])
def test_drifts_by_night_and_by_day_change_nothing(minutes, zone):
    true, drifting = (House(12, working_days, person=True) for _ in range(2))
    for day in range(12):
        for hour in (1, 4.5, 19):
            drifting.phone_away(at := drifting.at(day, hour), at + minutes * MINUTE, zone)
    assert as_seen(drifting) == as_seen(true)


def test_without_a_door_a_drift_is_known_by_stillness_before_it_or_movement_during_it():
    house = House(6, lambda day: [], person=True)
    house.phone_away(house.at(5, 2), house.at(5, 2.5))
    house.phone_away(house.at(5, 12), house.at(5, 12.5)).fire(KITCHEN, house.at(5, 12.1))
    assert as_seen(house)[:3] == ([], [], 0)


@pytest.mark.parametrize("has_door", [True, False])
def test_a_real_short_outing_stays(has_door):
    house = House(12, lambda day: [(20, 20.3)] if day == 10 else working_days(day), person=True)
    if not has_door:
        del house.fired[FRONT]
    assert (house.at(10, 20) + 2 * MINUTE, house.at(10, 20.3) - MINUTE) in as_seen(house)[0]


def test_a_phone_is_believed_where_the_sensors_do_not_see_its_owner_leave():
    house = House(12, lambda day: [], pace=lambda day: 0, person=True)
    for day in range(12):
        house.fire(HALL, house.at(day, 21)).phone_away(house.at(day, 9), house.at(day, 17))
    house.phone_away(house.at(11, 19), house.at(11, 19.5))
    assert as_seen(house)[2] == 13


def test_an_absence_that_outlasts_any_drift_is_real():
    house = House(12, working_days, person=True)
    house.phone_away(start := house.at(11, 1), start + 4 * HOUR)
    assert (start, start + 4 * HOUR) in as_seen(house)[0]
