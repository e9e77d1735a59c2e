"""One occasion that stops, and which stops are worth an alert."""

from random import Random

import pytest

from home_rhythms_engine import replay as replaying
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation
from tests.engine.homes import Home, observations
from tests.engine.rhythms.habits import DOOR, habit, leave, replay, with_door


def doses(evenings, mornings=range(60), hour=19.5):
    home = Home(60)
    moments = habit(home, 7.5, mornings) + habit(home, hour, evenings, seed=1)
    return with_door(home, moments, name="Pill box")


def lived_in(home, days):
    moments = [at for hour in range(8, 22, 2) for at in habit(home, hour, days, 1, seed=hour)]
    return home.pulses("binary_sensor.hall", moments, "motion")


def dormancies(scene):
    return [row for row in observations(scene) if row.kind is Kind.DORMANT]


def concerns(home, **settings):
    """The situation of each dormancy, of which there must be one."""
    found = dormancies(replay(home, **settings))
    assert found
    return [row.concern.situation for row in found if row.concern]


@pytest.mark.parametrize("hour", [13, 19.5, 23.9])
def test_a_dose_that_stops_is_told_once_within_four_days_and_a_forgotten_one_never(hour):
    home = doses(sorted({*range(50)} - {11, 34}), hour=hour)
    (row,) = dormancies(replay(home))
    assert home.at(52, hour) < row.concern.at <= home.at(54, hour)
    assert row.concern.situation is Situation.ROUTINE_STOPPED
    time = row.details["occasion"]["time"]
    assert abs(int(time[:2]) + int(time[3:]) / 60 - hour) % 23.5 < 0.3
    assert row.summary.startswith(f"Pill box: hasn't opened at about {time} for 1")


def test_only_that_occasion_resumes_it_at_the_same_moment_however_checks_are_spaced():
    home = doses([*range(45), *range(53, 60)])
    engine = home.load(["rhythms"])
    replaying.run(engine, home.at(52))
    for step in range(1, 4 * 24):
        engine.advance(home.at(52) + step * HOUR / 2)
    stepped, daily = (
        observations(engine.scene(home.at(54))),
        observations(replay(home, until=home.at(54))),
    )
    assert [(row.id, row.closed_at, row.concern) for row in stepped] == [
        (row.id, row.closed_at, row.concern) for row in daily
    ]
    stopped, resumed = daily
    assert stopped.closed_at == pytest.approx(home.at(53, 19.5), abs=30 * MINUTE)
    assert resumed.details["occasion"] == stopped.details["occasion"]
    assert "again, after 9 days" in resumed.summary


def test_an_occasion_that_stays_away_becomes_normal():
    (row,) = dormancies(replay(doses(range(25))))
    assert row.resolution == "became_normal"


def test_an_occasion_has_not_stopped_if_it_is_later_unseen_or_nobody_is_in():
    later = doses(range(50))
    later.pulses(DOOR, habit(later, 21.5, range(50, 60)))
    unseen, out = doses(range(50)), doses(range(50))
    unseen.gaps = [(unseen.at(day, 17), unseen.at(day, 23)) for day in range(50, 60)]
    leave(out, *((out.at(day, 17), out.at(day, 23)) for day in range(50, 60)))
    assert [dormancies(replay(home)) for home in (later, unseen, out)] == [[], [], []]


def test_a_routine_that_stops_altogether_is_one_dormancy():
    (row,) = dormancies(replay(lived_in(doses(range(50), range(50)), range(60))))
    assert "occasion" not in row.details
    assert row.concern.situation is Situation.ROUTINE_STOPPED


def test_a_holiday_that_no_person_tells_of_raises_no_concern():
    assert concerns(lived_in(doses(range(50), range(50)), range(50))) == []


def test_days_off_and_a_habit_that_was_often_skipped_raise_no_concern():
    home = Home(60)
    workdays = [day for day in range(49) if day % 7 < 5]
    assert concerns(with_door(home, habit(home, 7, workdays))) == []
    home = Home(70)
    assert concerns(with_door(home, habit(home, 7, [d for d in range(50) if d % 5]))) == []


def test_a_lower_sensitivity_waits_for_more_misses():
    home = doses(sorted({*range(50)} - {11, 34}))
    usual, calm = (
        dormancies(replay(home, false_alarms_per_month=rate))[0].concern.at for rate in (4, 0.1)
    )
    assert calm >= usual + DAY / 2


@pytest.mark.parametrize(
    ("entity_id", "device_class"),
    [
        ("fan.bedroom", None),
        ("light.tree", None),
        ("switch.pump", None),
        ("binary_sensor.a", "window"),
    ],
)
def test_what_people_stop_switching_or_opening_for_the_season_is_only_logged(
    entity_id, device_class
):
    home = Home(50)
    home.pulses(entity_id, habit(home, 22, range(40)), device_class, seconds=HOUR)
    assert concerns(home) == []


def plug(home, starts, minutes):
    rows = [row for at in starts for row in ((at, 900), (at + minutes * MINUTE, 0))]
    return home.add("sensor.plug", [(home.start, 0), *rows], "power", unit="W")


@pytest.mark.parametrize(
    ("spread", "minutes", "expected"),
    [(0.4, 3, [Situation.ROUTINE_STOPPED]), (0.4, 120, []), (0.001, 3, [])],
    ids=["kettle", "heater", "timer"],
)
def test_a_daily_run_is_an_act_only_if_it_is_brief_and_not_on_a_timer(spread, minutes, expected):
    home = Home(50)
    assert concerns(plug(home, habit(home, 7, range(40), spread), minutes)) == expected


def test_a_machine_that_ran_at_all_hours_is_a_fault_unless_it_had_been_tailing_off():
    def starts(home, slowing_from):
        random, moments = Random(0), [home.start + HOUR]
        while moments[-1] < home.at(40):
            slower = 4 if moments[-1] > home.at(slowing_from) else 1
            moments.append(moments[-1] + slower * random.uniform(1, 5) * HOUR)
        return moments

    abrupt, tailing = Home(48), Home(48)
    assert concerns(plug(abrupt, starts(abrupt, 99), 10)) == [Situation.MACHINE_FAULT]
    assert concerns(plug(tailing, starts(tailing, 35), 10)) == []
