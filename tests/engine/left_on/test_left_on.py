import numpy as np
import pytest

from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation
from home_rhythms_engine.report.alerts import list_alerts
from tests.engine.homes import Home, observations

DOOR, HEATER = "binary_sensor.patio", "sensor.heater"
ONLY = ("left_on",)
STATES = {"lock": ("unlocked", "locked"), "cover": ("open", "closed"), "valve": ("open", "closed")}


def used(home, entity_id, device_class, daily, *more, states=None, **about):
    """On each day at `daily`, an hour and a length in hours; and at each (day, hour, hours)."""
    on, off = states or STATES.get(entity_id.split(".")[0], ("on", "off"))
    busy = [(home.at(day, hour), home.at(day, hour + hours)) for day, hour, hours in more]
    for day in range(home.days):
        start, end = home.at(day, daily[0]), home.at(day, sum(daily))
        if not any(a <= end and start <= b for a, b in busy):
            busy.append((start, end))
    rows = [row for start, end in busy for row in ((start, on), (end, off))]
    return home.add(entity_id, [(home.start, off), *rows], device_class, **about)


def found(home, **settings):
    return [o for o in observations(home.replay(ONLY, **settings)) if o.kind is Kind.LEFT_ON]


def situations(home):
    return [row.concern and row.concern.situation for row in found(home)]


def test_a_door_left_open_at_night_is_a_concern_within_the_hour_and_clears_when_shut():
    home = used(Home(22), DOOR, "door", (15, 0.3), (20, 23, 8))
    (row,) = found(home)
    assert (row.started_at, row.closed_at) == (home.at(20, 23), home.at(21, 7))
    assert row.concern.at == row.detected_at <= home.at(21)
    assert row.summary == (
        "Patio: was open for 8 hours; at that time of day usually 18 minutes at most."
    )
    (ongoing,) = observations(home.replay(ONLY, until=home.at(21, 2)))
    assert ongoing.summary.startswith("Patio: open for 3 hours;")


def test_what_is_usual_at_one_time_of_day_is_not_at_another():
    weekends = [(day, 10, 5) for day in (5, 12, 19)]
    home = used(Home(28), "cover.garage", "garage", (7, 0.02), *weekends, (24, 21, 5), (26, 10, 6))
    assert [row.started_at for row in found(home)] == [home.at(24, 21)]


def test_the_concern_waits_until_people_no_longer_come_and_go():
    home = Home(22)
    times = [home.at(day, hour) for day in range(20) for hour in range(12, 21)]
    home.pulses(DOOR, times, "door", seconds=20).add(DOOR, [(home.at(20, 13), "on")])
    (row,) = found(home)
    assert row.detected_at < home.at(20, 14) < home.at(20, 21) < row.concern.at <= home.at(20, 22)


@pytest.mark.parametrize(
    ("entity_id", "device_class", "usual_hours", "expected"),
    [
        ("lock.back", None, 0.1, [Situation.LEFT_ON]),
        ("valve.lawn", None, 0.3, [Situation.LEFT_ON]),
        ("binary_sensor.bath", "window", 0.3, [Situation.LEFT_ON]),
        ("binary_sensor.bedroom", "window", 4, [None]),
        ("binary_sensor.cupboard", "opening", 0.01, [None]),
        ("light.attic", None, 0.5, [None]),
        ("media_player.tv", None, 3, [None]),
        ("cover.blind", "blind", 1, []),
        ("input_boolean.guest_mode", None, 1, []),
        ("binary_sensor.update", "problem", 1, []),
    ],
)
def test_how_much_it_matters_depends_on_the_thing(entity_id, device_class, usual_hours, expected):
    home = used(Home(22), entity_id, device_class, (9, usual_hours), (20, 9, 20))
    assert situations(home) == expected


def test_a_phone_and_a_groups_member_are_passed_over():
    home, habit = Home(22), (None, (19, 1), (20, 19, 12))
    used(home, "light.bulb", *habit)
    used(home, "light.lounge", *habit, members=("light.bulb",))
    used(home, "switch.hotspot", *habit, siting=Siting(Site.PHONE, SiteReason.CHOSEN))
    assert [row.summary.split(":")[0] for row in found(home)] == ["Lounge"]


@pytest.mark.parametrize(("watts", "expected"), [(1500, Situation.HEATER_LEFT_ON), (90, None)])
def test_only_a_large_load_is_urgent(watts, expected):
    home = used(Home(22), HEATER, "power", (9, 2), (20, 9, 20), states=(watts, 0), unit="W")
    assert situations(home) == [expected]


def test_a_machine_that_cycles_by_itself_is_not_left_on():
    home = Home(22)
    rows = [(home.at(0, hour), 900 * (hour % 2)) for hour in range(20 * 24)]
    assert found(home.add(HEATER, rows, "power", unit="W")) == []


def test_one_incident_is_no_habit_but_two_are_and_the_next_day_is_the_same_news():
    nights = [(day, 23, 8) for day in (16, 17)]
    assert len(found(used(Home(19), DOOR, "door", (15, 0.3), *nights))) == 1
    nights = [(day, 23, 8) for day in (16, 26, 36)]
    assert len(found(used(Home(38), DOOR, "door", (15, 0.3), *nights))) == 2


def test_time_out_of_sight_is_not_counted_but_a_restart_ends_nothing():
    for minutes, expected in ((3, 1), (300, 0)):
        home = used(Home(22), DOOR, "door", (15, 0.3), (20, 23, 8))
        home.gaps.append((home.at(20, 23.2), home.at(20, 23.2) + minutes * MINUTE))
        assert len(found(home)) == expected


def test_what_stays_open_for_weeks_has_become_normal():
    (row,) = found(used(Home(37), DOOR, "door", (15, 0.3), (20, 23, 500)))
    assert row.resolution == "became_normal"


def test_fewer_false_alarms_mean_a_longer_wait():
    home = used(Home(22), DOOR, "door", (15, 0.5), (20, 23, 8))
    waits = [found(home, false_alarms_per_month=rate)[0].detected_at for rate in (30, 4, 0.5)]
    assert waits[0] < waits[1] < waits[2]


@pytest.mark.parametrize("seed", range(3))
def test_checks_at_any_spacing_find_the_same(seed):
    random, home = np.random.default_rng(seed), Home(19)
    long = [(day, *random.uniform((17, 2), (23, 14)).round(2)) for day in (15, 17)]
    used(home, DOOR, "door", (15, 0.3), *long)
    used(home, HEATER, "power", (15, 1), *long, states=(1500, 0), unit="W")
    home.gaps += [
        (at, at + 4 * MINUTE) for at in random.uniform(home.at(15), home.until, 9).round()
    ]
    engine = home.load(ONLY)
    for moment in np.arange(home.at(15), home.until, 0.37 * HOUR):
        engine.advance(moment)
    engine.advance(home.until)
    live = [o for o in observations(engine.scene(home.until)) if o.kind is Kind.LEFT_ON]
    assert live
    assert {row.id: row for row in live} == {row.id: row for row in found(home)}


@pytest.mark.parametrize(
    ("entity_id", "device_class", "title"),
    [(DOOR, "door", "Patio left open"), ("lock.back_door_lock", None, "Back door left unlocked")],
)
def test_the_alerts_title_names_the_thing(entity_id, device_class, title):
    home = used(Home(22), entity_id, device_class, (15, 0.3), (20, 23, 8))
    assert [row["title"] for row in list_alerts(home.replay(ONLY))["alerts"]] == [title]
