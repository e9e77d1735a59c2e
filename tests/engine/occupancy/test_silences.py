"""A stop of all movement, told from an outing."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.detectors.occupancy.baseline import baseline_of
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.situations import Situation
from home_rhythms_engine.report.occupancy import activity

from .flats import ROOMS, Flat, except_on, found

DOOR = "binary_sensor.door"
OUTER = Siting(Site.OUTER_DOOR, SiteReason.CHOSEN)


def flat_with_door(days, hours, uses=(), person=False, siting=OUTER, **more):
    """The door is used each morning, and at the (day, hour) of `uses`."""
    flat = Flat(days, hours, person, **more)
    mornings = [(day, 8.5) for day in range(days) if any(a < 8 < b for a, b in hours(day))]
    moments = [flat.at(*use) for use in (*mornings, *uses)]
    return flat.pulses(DOOR, moments, "door", area="hall", siting=siting)


def stops_at(hour):
    return lambda day: [(7.5, 22.5)] if day < 15 else [(7.5, hour)] * (day == 15)


def moves(flat, room, *moments):
    rows = [row for at in moments for row in ((at, "on"), (at + 2, "off"))]
    return flat.add(f"binary_sensor.{room}", rows, "motion", area=room)


def raised(flat, day, **settings):
    """Each alert's situation, and its hour counted from the start of a day."""
    rows = sorted(alerts(flat.run(**settings)), key=lambda alert: alert.raised_at)
    return [(alert.situation, flat.hour(alert.raised_at, day)) for alert in rows]


def test_a_stop_by_day_is_one_urgent_alert_that_says_since_when_and_where():
    flat = flat_with_door(18, stops_at(12))
    moves(flat, "kitchen", flat.at(15, 12.1))
    scene = flat.run(flat.at(15, 15))
    (alert,) = alerts(scene)
    assert alert.situation is Situation.NO_MOVEMENT
    assert 14 < flat.hour(alert.raised_at, 15) < 14.6
    assert alert.entities == (scene.find("binary_sensor.kitchen").key,)
    assert scene.summary(alert.main.observation).startswith(
        "Home: no movement for 3 hours, since 12:06 on Tuesday. Last movement: kitchen."
        " At this time of day it is usually still for "
    )
    assert activity(scene)[None]["state"] == "unusually_quiet"
    assert len(alerts(flat.run())) == len(found(flat.run())) == 1


def test_the_alert_clears_with_the_next_movement():
    flat = flat_with_door(16, except_on([15], [(7.5, 12), (17, 22.5)]))
    (alert,) = alerts(flat.run())
    assert 16.7 < flat.hour(alert.cleared_at, 15) < 18


def test_a_stop_late_in_the_evening_is_told_in_the_morning():
    ((situation, hour),) = raised(flat_with_door(17, stops_at(22)), 16)
    assert situation is Situation.NO_MOVEMENT
    assert 8.5 < hour < 10.5


def test_an_afternoon_out_is_nothing():
    hours = except_on([15], [(7.5, 12), (19, 22.5)])
    assert not raised(flat_with_door(16, hours, [(15, 12.01), (15, 18.6)]), 15)


def test_a_holiday_with_no_person_entity_is_one_calm_alert_however_long_it_lasts():
    flat = flat_with_door(24, stops_at(10), [(15, 10.01)])
    scene = flat.run()
    (alert,) = alerts(scene)
    assert alert.situation is Situation.LONG_OUTING
    assert 19 < flat.hour(alert.raised_at, 15) < 21
    assert scene.summary(alert.main.observation).startswith(
        "Home: nobody seems to have been in for 9 days, since a door was used at 10:00 on Tuesday."
    )


def test_a_long_outing_is_measured_against_the_usual_ones():
    days = range(0, 20, 2)
    hours = except_on(days, [(7.5, 9), (21, 22.5)])
    flat = flat_with_door(20, hours, [(day, hour) for day in days for hour in (9.01, 20.6)])
    assert not raised(flat, 0)


def test_a_stop_some_minutes_after_a_door_is_urgent_but_later():
    def noticed(minutes):
        flat = flat_with_door(17, stops_at(10), [(15, 10.01)])
        ((situation, hour),) = raised(moves(flat, "lounge", flat.at(15, 10 + minutes / 60)), 15)
        assert situation is Situation.NO_MOVEMENT
        return hour - minutes / 60

    assert noticed(50) + 1.5 < noticed(10) < 15


def test_a_lamp_that_goes_off_after_someone_has_left_does_not_keep_them_in():
    flat = flat_with_door(16, stops_at(15), [(15, 15.01)])
    flat.pulses("light.hall", [flat.at(15, 15) + 6 * MINUTE], area="hall")
    assert not raised(flat, 15)


def test_a_door_is_no_outing_while_a_person_is_home():
    flat = flat_with_door(16, stops_at(12), [(15, 12.01)], person=True)
    ((situation, hour),) = raised(flat, 15)
    assert (situation, hour < 15) == (Situation.NO_MOVEMENT, True)


def test_a_holiday_switch_that_is_off_does_not_say_that_someone_is_in():
    flat = flat_with_door(16, stops_at(15), [(15, 15.01)])
    flat.add("input_boolean.holiday", [(flat.start, "off")])
    assert not raised(flat, 15, away_entity="input_boolean.holiday")


def test_a_tracker_that_drops_out_on_a_holiday_has_brought_nobody_home():
    flat = Flat(19, stops_at(12))
    flat.add("person.ana", [(flat.at(15, 12.1), "not_home"), (flat.at(16), "unknown")])
    assert not raised(flat, 15)


def test_a_tracker_that_drops_out_at_home_hides_no_stop():
    flat = flat_with_door(16, stops_at(12), person=True)
    flat.add("person.ana", [(flat.at(14), "unknown")])
    assert [situation for situation, _ in raised(flat, 15)] == [Situation.NO_MOVEMENT]


@pytest.mark.parametrize("why", ["no door", "an unknown door", "a blind door", "a gap"])
def test_where_someone_may_have_left_unseen_the_alert_waits_longer(why):
    uses, siting = ([(15, 12.01)], None) if why == "an unknown door" else ((), OUTER)
    flat = flat_with_door(16, stops_at(12), uses, siting=siting)
    if why == "no door":
        del flat.rows[DOOR], flat.entities[DOOR]
    elif why == "a blind door":
        flat.add(DOOR, [(flat.at(15, 10), "unavailable")])
    elif why == "a gap":
        flat.gaps.append((flat.at(15, 11), flat.at(15, 12.5)))
    (hour,) = [hour for what, hour in raised(flat, 15) if what is Situation.NO_MOVEMENT]
    assert 15.5 < hour < 17.5


@pytest.mark.parametrize(
    ("last_day", "person", "expected"),
    [
        ([(7.5, 9)], False, Situation.LONG_OUTING),
        ([(7.5, 9)], True, Situation.NO_MOVEMENT),
        ([], False, Situation.NO_MOVEMENT),
    ],
)
def test_with_no_door_a_home_that_is_often_left_by_day_is_taken_to_be_empty(
    last_day, person, expected
):
    def hours(day):
        usual = [(7.5, 9), (16, 22.5)] if day % 7 < 5 else [(7.5, 22.5)]
        return usual if day < 19 else last_day * (day == 19)

    assert [what for what, _ in raised(Flat(21, hours, person), 19)] == [expected]


def test_a_long_stillness_raises_the_limit_for_a_week_except_where_nobody_rests():
    def noticed(day, room):
        special = {15: [(7.5, 12), (17, 22.5)], day: [(7.5, 12)]}
        flat = flat_with_door(day + 1, lambda d: special.get(d, [(7.5, 22.5)]))
        moves(flat, "bathroom", *(at for d in range(day) for at in flat.moves(d, 9, 11, 6)))
        flat.add("binary_sensor.bathroom", [(flat.start, "off")])
        return raised(moves(flat, room, flat.at(day, 12.05)), day)[-1][1]

    assert noticed(17, "bathroom") < 14.6
    assert noticed(24, "lounge") < 14.6 < 15 < noticed(17, "lounge") < 16


def test_silences_that_keep_coming_raise_the_limit_only_so_far():
    hours = except_on(range(15, 24, 2), [(7.5, 10), (20, 22.5)])
    flat = flat_with_door(25, hours)
    scene = flat.run()
    assert [row.situation for row in alerts(scene)] == [Situation.NO_MOVEMENT] * 5
    assert {row.resolution for row in found(scene) if not row.subject.area} == {"ended"}
    assert baseline_of(scene, None).silence.hours.max() <= 4.5


def test_a_day_off_may_begin_as_late_as_a_weekend():
    flat = Flat(32, lambda day: [(9.5 if day % 7 > 4 or day == 31 else 6, 22.5)])
    assert not [hour for _, hour in raised(flat, 31) if hour > 0]


def test_sitting_at_a_presence_sensor_for_as_long_as_usual_is_no_stop():
    def at_the_desk(until):
        days = range(0, 22, 3)
        flat = Flat(22, except_on(days, [(7.5, 9), (13, 22.5)]))
        spells = [((flat.at(day, 9), "on"), (flat.at(day, 12.7), "off")) for day in days]
        flat.add("binary_sensor.desk", [(flat.start, "off"), *sum(spells, ())], "occupancy")
        for name, rows in flat.rows.items():
            flat.rows[name] = [row for row in rows if not 9.01 < flat.hour(row[0], 21) < until]
        return [hour for _, hour in raised(flat, 21) if hour > 0]

    assert not at_the_desk(until=12.6)
    assert len(at_the_desk(until=24)) == 1


def test_stirring_in_bed_all_day_is_told_later_and_not_as_stillness():
    flat = Flat(16, except_on([15], []))
    tosses = [at for day in range(16) for at in flat.moves(day, 0, 24 if day == 15 else 7)]
    scene = flat.pulses("binary_sensor.bedroom", tosses, "motion", area="bedroom").run()
    (alert,) = alerts(scene)
    assert 9 < flat.hour(alert.raised_at, 15) < 13
    assert scene.summary(alert.main.observation).startswith("Home: nobody has been up and about")


def test_sensors_in_one_room_give_an_afternoon_elsewhere_time():
    flat = Flat(16, except_on([15], [(7.5, 12), (15.2, 22.5)]))
    assert len(raised(flat, 15)) == 1
    for room in ROOMS:
        name = f"binary_sensor.{room}"
        flat.entities[name] = replace(flat.entities[name], area="den")
    assert not raised(flat, 15)


@pytest.mark.parametrize("seed", range(3))
def test_alerts_are_the_same_however_the_checks_are_spaced(seed):
    special = {9: [(7.5, 12), (17, 22.5)], 10: [(7.5, 9)], 11: [(13, 16)]}
    uses = [(10, 9.01), (11, 12.6)]
    flat = flat_with_door(13, lambda day: special.get(day, [(7.5, 22.5)]), uses, seed=seed)
    live, random = flat.load(["occupancy"]), np.random.default_rng(seed)
    for now in np.sort(random.uniform(flat.at(9), flat.until, 40)).tolist():
        live.advance(now)
        if now % (5 * HOUR) < HOUR:
            live.past_changed()
    live.advance(flat.until)

    def told(scene):
        rows = found(scene, [Kind.UNUSUALLY_QUIET])
        return [(row.id, row.concern, row.closed_at, row.summary) for row in rows]

    assert told(live.scene(flat.until)) == told(flat.run())
    assert [situation for situation, _ in raised(flat, 0)] == [
        Situation.NO_MOVEMENT, Situation.LONG_OUTING, Situation.NO_MOVEMENT,
    ]  # fmt: skip


def test_afternoons_in_a_room_whose_sensor_is_lost_are_no_alarm_but_a_stop_still_is():
    flat = flat_with_door(21, except_on([19, 20], [], usual=[(7.5, 13), (17, 22.5)]))
    afternoons = [at for day in range(15) for at in flat.moves(day, 13, 17, hourly=12)]
    moves(flat, "study", *sorted(afternoons))
    flat.add("binary_sensor.study", [(flat.at(14, 20), "unavailable")])
    stops = [hour for situation, hour in raised(flat, 19) if situation is Situation.NO_MOVEMENT]
    assert len(stops) == 1
    assert 8 < stops[0] < 14
