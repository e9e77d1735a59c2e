"""Questions about the numbers of sensors and meters."""

from dataclasses import replace

import numpy as np
import pytest

from home_rhythms_engine.history.statistics import Hours, Outside
from home_rhythms_engine.memory.questions.answer import CannotAnswer
from home_rhythms_engine.memory.questions.answering import evaluate
from home_rhythms_engine.memory.questions.query import Figure, Period, Query, Readings, Tell, When
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.store.forgotten import mark_forgotten
from home_rhythms_engine.store.retention import prune

from ..homes import Home

ROOM, ATTIC, WATER, HEATER = "sensor.room", "sensor.attic", "sensor.water", "sensor.heater"


def scene_of(home, until=None):
    return home.load(until=until).scene(until or home.until)


def ask(scene, names, figure, period=None, allowed=None, when=None, **rest):
    keys = tuple(scene.find(name).key for name in names.split())
    period = Period(*period) if isinstance(period, tuple) else period
    query = Query(Readings(keys), figure, when or When(period), **rest)
    try:
        return evaluate(scene, query, frozenset(keys if allowed is None else allowed))
    except CannotAnswer as refusal:
        return refusal.answer


def said(scene, answer):
    return scene.text.tell(answer.text)


def days(home, first, count=1):
    return home.at(first), home.at(first + count)


def minute(moment):
    return Period(moment, moment + MINUTE, instant=True)


def rooms(length=8):
    """The room is at 18 °C, and at 22 from 06:00 to 12:00. The attic is at 63 °F, or 17.2 °C."""
    home = Home(length)
    rows = [
        (home.at(d, h), value) for d in range(length) for h, value in ((0, 18), (6, 22), (12, 18))
    ]
    home.add(ROOM, rows, "temperature", unit="°C")
    return home.add(ATTIC, [(home.start, 63)], "temperature", unit="°F")


def meter(reading=lambda litres, day, hour: 250_000 + litres, length=8):
    """10 L go every hour, but 30 on days 5 and 6, the weekend. It reports each quarter hour."""
    home, rows, litres = Home(length), [], 0
    for quarter in range(length * 96):
        day, hour = quarter // 96, quarter % 96 / 4
        rows.append((home.at(day, hour), reading(litres, day, hour)))
        litres += 7.5 if day in (5, 6) else 2.5
    return home.add(WATER, rows, "water", unit="L")


def test_a_mean_is_weighted_by_time():
    scene = scene_of(home := rooms())
    answer = ask(scene, ROOM, Figure.MEAN, days(home, 7))
    assert (answer.kind, answer.value, answer.amount, answer.unit) == ("quantity", 19, 19, "°C")
    assert (
        said(scene, answer) == "The room averaged 19 °C yesterday, with readings from 18 to 22 °C"
    )
    assert [row["type"] for row in answer.evidence] == ["observed"]
    mornings = Spans.of((home.at(day, 6), home.at(day, 12)) for day in range(8))
    assert ask(scene, ROOM, Figure.MEAN, Period(*days(home, 0, 8), mornings)).value == 22


def test_an_extreme_of_a_moment_is_found_with_its_time():
    home = rooms()
    home.add(ROOM, [(home.at(7, 3.05), 11.3), (home.at(7, 3.06), 18)])
    scene = scene_of(home)
    assert ask(scene, ROOM, Figure.LOWEST).value == 11.3
    assert ask(scene, ROOM, Figure.LOWEST, days(home, 6)).value == 18
    when = ask(scene, ROOM, Figure.LOWEST, days(home, 7), tell=Tell.WHEN)
    assert (when.kind, when.value) == ("time", home.clock.iso(home.at(7, 3)))
    assert ask(scene, ROOM, Figure.HIGHEST, days(home, 7)).value == 22


def test_the_present_includes_the_unfinished_slot_but_nothing_later():
    home = rooms()
    home.add(ROOM, [(home.at(7, 15), 25), (home.at(7, 15.1), 30)])
    now = home.at(7, 15.05)
    assert ask(scene_of(home, now), ROOM, Figure.STATE).value == 25
    assert ask(home.load().scene(now), ROOM, Figure.STATE).value == 18
    assert ask(scene_of(home), ROOM, Figure.STATE, minute(home.at(3, 7))).value == 22


def test_a_day_is_compared_with_the_usual_by_its_mean():
    scene = scene_of(home := rooms(30))
    answer = ask(scene, ROOM, Figure.USUAL, days(home, 28), versus=When(usual=True))
    assert answer.value == "same" and said(scene, answer).endswith("against the usual 19 °C")


def test_a_battery_has_a_present_level_and_no_past_ones():
    home = rooms().add("sensor.remote", [(rooms().start, 80)], "battery", unit="%")
    scene = replace(scene_of(home), outside=Outside(lambda _: ("64", "%")))
    assert ask(scene, "sensor.remote", Figure.STATE).value == 64
    assert ask(scene, "sensor.remote", Figure.MEAN, days(home, 3)).kind == "unknown"
    assert ask(scene_of(home), "sensor.remote", Figure.STATE).kind == "unknown"


def test_the_present_state_and_unit_are_home_assistants():
    scene = scene_of(home := rooms())
    shown = replace(scene, outside=Outside(lambda _: ("70.5", "°F")))
    assert said(shown, ask(shown, ROOM, Figure.STATE)) == "The room is 70.5 °F now"
    assert ask(shown, ROOM, Figure.HIGHEST, days(home, 7)).value == pytest.approx(71.6)
    for state in ("unavailable", "-127"):
        gone = replace(scene, outside=Outside(lambda _, state=state: (state, "°C")))
        assert ask(gone, ROOM, Figure.STATE).reason == "not_observed"


def test_a_small_gap_is_stated_and_a_large_one_refused():
    home = rooms()
    home.add(ROOM, [(home.at(2, 11.5), "unavailable"), (home.at(4, 1), "unavailable")])
    scene = scene_of(home)
    assert ask(scene, ROOM, Figure.LOWEST, days(home, 2)).gap_seconds == HOUR / 2
    refused = ask(scene, ROOM, Figure.LOWEST, days(home, 4))
    assert refused.reason == "not_observed"
    assert "as far as I saw" in said(scene, refused)
    assert ask(scene, ROOM, Figure.STATE, minute(home.at(2, 11.6))).kind == "unknown"
    assert ask(scene_of(home, home.at(4, 1.05)), ROOM, Figure.STATE).kind == "unknown"


def test_a_frozen_thermometer_tells_nothing():
    home, random = Home(20), np.random.default_rng(1)
    moments = np.arange(home.start, home.at(17), HOUR / 2)
    rows = zip(moments, (20 + random.normal(0, 0.5, len(moments))).round(1), strict=True)
    scene = home.add(ROOM, list(rows), "temperature", unit="°C").replay(["sites"])
    shown = replace(scene, outside=Outside(lambda _: ("20", "°C")))
    for asked, period in ((scene, None), (shown, None), (scene, minute(home.at(19, 20)))):
        assert "seems not to" in said(scene, ask(asked, ROOM, Figure.STATE, period))
    assert ask(scene, ROOM, Figure.MEAN, days(home, 10)).kind == "quantity"


def test_the_usual_range():
    scene = scene_of(rooms())
    text = said(scene, ask(scene, ROOM, Figure.USUAL))
    assert text.startswith(
        "The room was usually 18 to 22 °C since Monday 5 January, and averaged 19"
    )
    assert ask(scene, ROOM, Figure.USUAL, when=When(hours=(6, 12))).value == 22
    assert ask(scene_of(rooms(2)), ROOM, Figure.USUAL).reason == "not_learned"


def test_which_is_coldest_across_units_and_only_among_those_allowed():
    scene, both = scene_of(home := rooms()), f"{ROOM} {ATTIC}"
    coldest = ask(scene, both, Figure.LOWEST, days(home, 7), tell=Tell.WHICH)
    assert (coldest.kind, coldest.value) == ("list", [ATTIC])
    assert ask(scene, both, Figure.HIGHEST, tell=Tell.WHICH).value == [ROOM]
    only_room = [scene.find(ROOM).key]
    assert ask(scene, both, Figure.LOWEST, allowed=only_room, tell=Tell.WHICH).value == [ROOM]
    assert ask(scene, both, Figure.MEAN).reason == "ambiguous_thing"
    home.add(ATTIC, [(home.at(6), "unavailable")])
    assert ask(scene_of(home), both, Figure.LOWEST, tell=Tell.WHICH).kind == "unknown"


@pytest.mark.parametrize("figure", [Figure.TOTAL, Figure.COUNT])
def test_a_figure_that_makes_no_sense_is_refused(figure):
    assert ask(scene_of(rooms()), ROOM, figure).reason == "not_understood"


def during(first, last, wrong):
    """A meter that shows something wrong between two hours of day 2."""
    return lambda litres, day, hour: (
        wrong if first <= (day - 2) * 24 + hour < last else 250_000 + litres
    )


WAYS = {
    "sound": lambda litres, day, hour: 250_000 + litres,
    "a false zero": during(9, 9.25, 0),
    "a false zero for a day": during(9, 33, 0),
    "a false height": during(9, 10, 4_000_000),
    "a small slip": during(9, 10, 249_000),
    "unseen for a day": during(9, 33, "unavailable"),
    "reset": lambda litres, day, hour: litres - 600 if litres > 600 else 250_000 + litres,
    "reset each night": lambda litres, day, hour: (litres - 2.5) % 240 + 2.5,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_meter_counts_on(way):
    scene = scene_of(home := meter(WAYS[way]))
    answer = ask(scene, WATER, Figure.TOTAL, days(home, 1, 3))
    assert (answer.value, answer.unit, answer.gap_seconds) == (720, "L", 0)


@pytest.mark.parametrize("new", [90_000, 900_000])
def test_a_new_meters_reading_is_not_taken_for_use(new):
    home = meter(lambda litres, day, hour: litres + (new if litres > 600 else 250_000))
    assert ask(scene_of(home), WATER, Figure.TOTAL, days(home, 1, 3)).value == 717.5


def test_a_gap_across_the_periods_edge_or_a_reset_hides_the_amount():
    scene = scene_of(home := meter(WAYS["unseen for a day"]))
    assert ask(scene, WATER, Figure.TOTAL, days(home, 2)).reason == "not_observed"
    assert ask(scene, WATER, Figure.HIGHEST, days(home, 0, 7)).kind == "unknown"
    assert ask(scene, WATER, Figure.MEAN, days(home, 0, 7)).value == (3 * 240 + 2 * 720) / 5
    nightly = meter(WAYS["reset each night"])
    nightly.gaps.append((home.at(2, 9), home.at(3, 10)))
    assert ask(scene_of(nightly), WATER, Figure.TOTAL, days(home, 1, 3)).kind == "unknown"


def test_a_meters_days_and_reading():
    scene = scene_of(home := meter(), home.at(7, 9.1))
    assert ask(scene, WATER, Figure.LOWEST).value == 240  # Not today, which has only begun.
    highest = ask(scene, WATER, Figure.HIGHEST, tell=Tell.WHEN)
    assert highest.value == home.clock.iso(home.at(5))
    weekend = Period(home.start, scene.now, Spans.of([days(home, 5, 2)]))
    assert ask(scene, WATER, Figure.TOTAL, weekend, per_day=True).value == 720
    nights = Spans.of((home.at(day, 22), home.at(day, 30)) for day in range(4))
    assert ask(scene, WATER, Figure.MEAN, Period(home.start, scene.now, nights)).value == 80
    assert ask(scene, WATER, Figure.STATE, minute(home.at(1))).value == 250_240
    assert ask(scene, WATER, Figure.STATE).value == 250_000 + 5 * 240 + 2 * 720 + 90


def test_days_that_are_kept_only_by_the_hour_give_the_same():
    engine = (home := meter()).load()
    prune(engine.store, home.at(100), 400, lambda: None)
    assert not engine.store.readings.detailed_days(home.first_day + 100)
    assert ask(engine.scene(home.until), WATER, Figure.TOTAL, days(home, 4, 2)).value == 960


def test_a_power_sensor_adds_up_to_energy():
    home = Home(3)
    rows = [(home.at(0), 0), (home.at(1, 8.1), 2), (home.at(1, 9.6), 0), (home.at(2, 5), "unknown")]
    scene = scene_of(home.add(HEATER, rows, "power", unit="kW"))
    assert said(scene, ask(scene, HEATER, Figure.TOTAL, days(home, 1))).startswith(
        "The heater totalled 3 kWh"
    )
    assert ask(scene, HEATER, Figure.TOTAL, days(home, 0, 2), per_day=True).value == 1.5
    assert ask(scene, HEATER, Figure.HIGHEST, days(home, 1)).unit == "kW"
    assert ask(scene, HEATER, Figure.TOTAL, days(home, 0, 3)).kind == "unknown"


def test_the_time_in_which_a_zero_was_doubted_adds_no_energy():
    home = Home(1)
    # After the false zero at 08:15, the real one at 08:35 is believed only once it has lasted.
    draws = (0, 0), (8, 1200), (8.25, 0), (8.25 + 1 / 120, 1200), (8 + 35 / 60, 0)
    home.add(HEATER, [(home.at(0, hour), watts) for hour, watts in draws], "power", unit="W")
    assert ask(scene_of(home), HEATER, Figure.TOTAL).value == pytest.approx(0.69, abs=0.001)


def with_statistics(scene, home, leap=0):
    """The scene once the shell has fetched ten days before day 0, at 20 L an hour."""
    starts = np.arange(home.at(-10), home.until, HOUR)
    total = 20.0 * np.arange(len(starts)) + leap * (starts >= home.at(-5, 3))
    hours = Hours(starts, *np.full((3, len(starts)), np.nan), 200_000 + total, total)
    return replace(scene, outside=Outside(fetched=dict.fromkeys(scene.outside.lacking, hours)))


def test_statistics_are_asked_for_only_where_the_store_lacks_readings():
    scene = scene_of(home := meter())
    ask(scene, WATER, Figure.TOTAL, days(home, 1))
    assert not scene.outside.lacking
    assert ask(scene, WATER, Figure.TOTAL, days(home, -7, 8)).kind == "unknown"
    answer = ask(with_statistics(scene, home), WATER, Figure.TOTAL, days(home, -7, 8))
    assert (answer.value, answer.gap_seconds) == (7 * 480 + 240, 0)
    assert [row["type"] for row in answer.evidence] == ["reading", "statistics", "observed"]

    leapt = ask(with_statistics(scene, home, 200_000), WATER, Figure.TOTAL, days(home, -7, 8))
    assert (leapt.value, leapt.gap_seconds) == (answer.value - 20, HOUR)
    mark_forgotten(scene.history.store, WATER, home.start)
    assert ask(with_statistics(scene, home), WATER, Figure.TOTAL, days(home, -7)).kind == "unknown"


def test_statistics_take_over_where_retention_ends():
    engine = (home := meter()).load()
    prune(engine.store, home.until, 4, lambda: None)
    scene = engine.scene(home.until)
    assert ask(scene, WATER, Figure.TOTAL, days(home, 1)).reason == "not_kept"
    assert ask(with_statistics(scene, home), WATER, Figure.TOTAL, days(home, 1)).value == 480
