"""Things that stay put."""

from dataclasses import replace

import pytest

from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.report.signatures import area_baselines
from home_rhythms_engine.scoring import accept_new_normal
from tests.engine.homes import Home

from .readings import ONLY, deviations, drifts, during, found, hours_after, run_until, sample


def switching(home, entity_id, spells, states=("off", "on"), device_class=None, area="study"):
    """In the first state, but for spells of (day, hour, hours) in the second."""
    rows = [(home.start, states[0])]
    for day, hour, hours in spells:
        rows += [(home.at(day, hour), states[1]), (home.at(day, hour + hours), states[0])]
    return home.add(entity_id, rows, device_class, area=area)


def window(home, spells):
    return switching(home, "binary_sensor.window", spells, device_class="window")


def lamps(days, missing=lambda number: ()):
    """Eight lamps, two in each of four rooms."""
    home = Home(days)
    for number in range(8):
        states, area = ("off", "unavailable"), f"room {number // 2}"
        switching(home, f"light.lamp_{number}", missing(number), states, area=area)
    return home


def test_a_window_that_is_always_shut_stands_open():
    home = window(Home(16), [(14, 9, 5)])
    (deviation,) = deviations(home)
    assert deviation.kind is Kind.LAYOUT_CHANGED
    assert deviation.summary == "Window: was open for 5 hours; usually closed."
    assert (deviation.started_at, deviation.resolution) == (home.at(14, 9), "ended")
    assert deviation.details["most_similar_day"] is not None


@pytest.mark.parametrize(
    "spells",
    [
        [(day, 8, 0.01) for day in range(20)] + [(20, 8, 6)],
        [(day, 10, 3) for day in (6, 13, 20)],
        [(15, 9, 0.1)],
    ],
    ids=["daily for seconds", "weekly", "once for minutes"],
)
def test_what_moves_routinely_or_briefly_is_not_reported(spells):
    assert not deviations(window(Home(22), spells))


def test_a_window_that_begins_to_be_aired_daily_soon_counts_as_routine():
    assert len(deviations(window(Home(30), [(day, 9, 2) for day in range(20, 30)]))) == 2


def test_a_door_does_not_become_fixed_during_a_holiday():
    home = window(Home(38), [(day, 8, 1) for day in (*range(5), 36, 37)])
    home.add("person.ana", [(home.start, "home"), (home.at(5), "not_home"), (home.at(36), "home")])
    assert not deviations(home)


@pytest.mark.parametrize(("unit", "metre"), [("m", 1), ("cm", 100)])
def test_a_moved_object_gives_one_deviation(unit, metre):
    def distance(days):
        return metre * (2 + 1.2 * during(days, 14.5))

    home = sample(Home(19), "sensor.tag", distance, "distance", noise=0.05 * metre, unit=unit)
    (deviation,) = deviations(home)
    assert (deviation.kind, deviation.closed_at) == (Kind.LAYOUT_CHANGED, None)
    assert 0 < hours_after(home, deviation, 14.5) < 1
    assert deviation.details["seen"] == pytest.approx(3.2 * metre, rel=0.1)


def test_a_tag_that_is_carried_about_has_no_layout():
    def distance(days):
        return 2 + 6 * during(days % 1, 0.3, 0.7)

    assert not deviations(sample(Home(16), "sensor.keys", distance, "distance", unit="m"))


def test_an_object_that_creeps_gives_drift():
    home = sample(Home(70), "sensor.tag", lambda days: 2 + 0.01 * days, "distance", unit="m")
    scene = home.replay(ONLY)
    assert not found(scene)
    assert [drift.details["baseline"]["kind"] for drift in drifts(scene)] == ["layout"]


def test_a_cover_that_leaves_its_position_gives_one_deviation():
    home = Home(16)
    rows = [(home.start, "open", 70), (home.at(12), "open", 73), (home.at(14), "open", 20)]
    (deviation,) = deviations(home.add("cover.blind", rows))
    assert deviation.summary == "Blind: at 20% for 48 hours; usually at 70%."


def test_an_accepted_position_becomes_the_one_to_keep():
    def distance(days):
        return 2 + 2 * during(days, 13, 27)

    home = sample(Home(28), "sensor.tag", distance, "distance", unit="m", area="study")
    engine = home.load(ONLY)
    (moved,) = found(run_until(engine, home.at(14)))
    with engine.editing(home.at(14)) as scene:
        accept_new_normal(scene, moved.id)
    scene = run_until(engine, home.until)
    assert [row.resolution for row in scene.ledger.observations.values()] == ["accepted", None]
    (position,) = (r for r in area_baselines(scene, "study")["layout"] if r["trait"] == "position")
    assert (position["usual"], position["in_place"]) == ("at 4 m", False)


def test_a_device_that_goes_is_one_deviation_for_all_its_entities():
    home = lamps(16, lambda number: [(13, 9, 40)] * (number < 2))
    (deviation,) = deviations(home)
    assert (len(deviation.entities), deviation.areas) == (2, ("room 0",))
    assert deviation.summary.endswith("was out of reach for 40 hours; usually in reach.")
    assert deviation.resolution == "ended"


def test_a_thing_that_was_followed_but_absent_appears():
    home = lamps(16)
    home.add("sensor.tag_rssi", [(home.start, "unavailable"), (home.at(14), -60)], area="room 0")
    (deviation,) = deviations(home)
    assert deviation.summary.endswith("in reach for 48 hours; usually out of reach.")


def test_beginning_or_ceasing_to_follow_is_no_change_of_layout():
    home = lamps(32, lambda number: [(12, 0, 18 * 24)] * (number == 0))
    home.add("light.new", [(home.at(14), "off")], area="room 0")
    engine = home.load(ONLY)
    for day, followed in ((12, False), (30, True)):
        lamp = run_until(engine, home.at(day)).find("light.lamp_0")
        engine.store.entities.put(replace(lamp, followed=followed))
    assert not found(run_until(engine, home.until))


@pytest.mark.parametrize("entity_id", ["media_player.tv", "switch.tv"])
def test_field_case_04_a_television_that_is_unavailable_each_night_is_no_deviation(entity_id):
    nights = [(day, 23, 8 if day < 14 else 20) for day in range(16)]
    assert not deviations(switching(lamps(16), entity_id, nights, ("on", "unavailable")))


def test_field_case_05_nothing_is_missing_while_entities_load_after_an_outage():
    assert not deviations(lamps(16, lambda number: [(13, 0, 30 + 3 * (number == 0))]))


def test_things_that_lose_their_hub_together_are_not_gone():
    assert not deviations(lamps(16, lambda number: [(13, 0, 30)] * (number in (0, 2, 4))))


def test_things_that_regain_their_hub_together_have_not_appeared():
    assert not deviations(lamps(16, lambda number: [(0, 0, 13 * 24)] * (number in (0, 2, 4))))


def test_things_long_gone_do_not_hide_the_next():
    gone = {0: [(12, 0, 240)], 2: [(14, 0, 240)], 4: [(16, 0, 240)]}
    assert len(deviations(lamps(18, lambda number: gone.get(number, ())))) == 3
