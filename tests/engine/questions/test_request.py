"""The public fields of a query, and what they are read as."""

import pytest

from home_rhythms_engine.memory.questions import run_query
from home_rhythms_engine.memory.questions.query import (
    DailyLife,
    Events,
    Life,
    Period,
    Place,
    Readings,
    When,
)
from home_rhythms_engine.memory.questions.request import query_from
from home_rhythms_engine.report.facts import record_fact
from tests.engine.homes import Home

from .household import NOW, daily, moment, scene, scene_of

FRONT, BACK, WASHER = "binary_sensor.front_door", "binary_sensor.b2", "sensor.washer_power"


def read(home=None, **fields):
    home = home or scene()
    return query_from(home, fields, frozenset(home.history.entities_and_context))


def events(home=None, figure="count", **fields):
    what = read(home, figure=figure, **fields).what
    assert isinstance(what, Events)
    entities = (home or scene()).history.entities_and_context
    return {f"{entities[key].entity_id}:{word}" for key, word in what.types}


def key_of(entity_id):
    return next(key for key, row in scene().history.entities.items() if row.entity_id == entity_id)


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        ({"entity_id": FRONT}, {f"{FRONT}:opened"}),
        ({"entity_id": "patio DOOR", "event": "Closed"}, {f"{BACK}:closed"}),
        ({"entity_id": "Front door", "device_class": "lock"}, {"lock.front_door:locked"}),
        ({"entity_id": ["Ana", "TV"]}, {"person.ana:arrived", "media_player.tv:playing"}),
        ({"entity_id": WASHER}, {f"{WASHER}:started"}),
        ({"entity_id": WASHER, "event": "off"}, {f"{WASHER}:finished"}),
        ({"entity_id": "climate.thermostat", "event": "on"}, {"climate.thermostat:heating"}),
        ({"area": "hall"}, {"binary_sensor.pir_7:motion_detected"}),
        ({"device_class": "door"}, {f"{FRONT}:opened", f"{BACK}:opened"}),
        ({"device_class": "light", "area": "Kitchen", "event": "off"}, {"light.ceiling:off"}),
        ({"area": "Hall", "event": "unlocked"}, {"lock.front_door:unlocked"}),
    ],
)
def test_things_and_their_words(fields, meant):
    assert events(**fields) == meant


def test_the_figure_says_whether_numbers_or_a_place_are_meant():
    washer = (key_of(WASHER),)
    for figure in ("state", "total", "highest"):
        assert read(entity_id=WASHER, figure=figure).what == Readings(washer)
    assert read(entity_id=WASHER, figure="changes").what == Place(keys=washer)
    assert read(area="Kitchen", figure="unusual").what == Place("Kitchen")
    assert read(figure="summary", entity_id=[], area="").what == Place()
    assert read(measure="sleep", figure="duration").what == DailyLife(Life.SLEEP)


def test_nothing_is_counted_twice():
    home, changes = Home(3), [(8, "on"), (9, "off")]
    daily(home, "light.lamp", ("off",), changes)
    daily(home, "light.all", ("off",), changes, members=("light.lamp",))
    daily(home, "binary_sensor.lux", ("off",), changes, "light")
    daily(home, "binary_sensor.pir", ("off",), changes, "motion", area="Den")
    daily(home, "binary_sensor.radar", ("off",), changes, "occupancy", area="Den")
    small = scene_of(home, home.at(2, 12))
    assert events(small, device_class="light") == {"light.lamp:on"}
    assert events(small, entity_id="light.all") == {"light.all:on"}
    assert events(small, area="Den") == {"binary_sensor.radar:occupied"}
    assert len(events(small, "last", area="Den")) == 2


def test_one_of_a_kind_or_all():
    fields = {"figure": "state", "device_class": "window", "period": "yesterday at 9:30 am"}
    assert run_query(scene(), fields)["value"] is True
    assert run_query(scene(), fields | {"each": True})["value"] is False


def test_a_figure_of_numbers_needs_the_kind_of_sensor_in_an_area():
    home = Home(3)
    daily(home, "sensor.den", ("20",), [(8, "21")], "temperature", area="Den")
    small, fields = scene_of(home, home.at(2, 12)), {"figure": "highest", "area": "Den"}
    assert "device_class is needed here; it can be temperature" in run_query(small, fields)["text"]
    assert run_query(small, fields | {"device_class": "temperature"})["value"] == 21


def test_periods():
    def times(figure="count", **fields):
        query = read(entity_id=FRONT, figure=figure, **fields)
        return query.when, query.versus

    march, day = moment("03-01 00:00"), Period(moment("03-17 00:00"), moment("03-18 00:00"))
    assert times() == (When(), None)
    assert times(period="yesterday", compare_period="usual") == (When(day), When(usual=True))
    assert times(compare_start=day.start, compare_end=day.end)[1] == When(day)
    assert times(start=march, end=NOW + 9999, weekdays=[6, 5], compare_weekdays=[0]) == (
        When(Period(march, NOW), (5, 6)),
        When(None, (0,)),
    )
    assert times("state", start=march)[0] == When(Period(march, march + 60, instant=True))


@pytest.mark.parametrize(
    ("fields", "reason", "said"),
    [
        ({"entity_id": "back dor"}, "unknown_thing", f"it can be {BACK} (Back door), "),
        ({"entity_id": "Front door"}, "ambiguous_thing", f"{FRONT} or lock.front_door"),
        ({"entity_id": FRONT, "event": "slammed"}, "unknown_thing", "it can be closed or opened"),
        ({"entity_id": [FRONT, "Ana"], "event": "opened"}, "unknown_thing", "left"),
        ({"area": "Kitchenette"}, "unknown_thing", "it can be Kitchen, "),
        ({"area": "Study"}, "unknown_thing", "no motion or presence sensor"),
        ({"area": "Study", "device_class": "door"}, "unknown_thing", "it can be cover."),
        ({"measure": "sleep", "area": "Hall"}, "not_understood", "measure cannot be given"),
        ({"area": "Hall", "period": "today", "end": NOW}, "not_understood", "together with end"),
        ({"area": "Hall", "period": "gestern"}, "unclear_period", "gestern"),
        ({"area": "Hall", "period": "usual"}, "unclear_period", "usual"),
        ({"area": "Hall", "start": NOW + 60}, "unclear_period", "not come yet"),
        ({}, "not_understood", "needs entity_id"),
    ],
)
def test_a_refusal_says_what_to_change(fields, reason, said):
    answer = run_query(scene(), {"figure": "count", **fields})
    assert (answer["kind"], answer["reason"]) == ("unknown", reason)
    assert said in answer["text"]


def test_what_is_not_allowed_is_neither_counted_nor_offered():
    def answer(allowed=FRONT.__ne__, **fields):
        fields |= {"figure": "count", "period": "yesterday"}
        return run_query(scene(), fields, allowed=allowed)

    assert answer(None, device_class="door")["value"] == 4
    assert answer(device_class="door")["value"] == 1
    assert answer(entity_id=FRONT)["reason"] == "unknown_thing"
    assert FRONT not in answer(entity_id="binary_sensor.front")["text"]
    assert "Hall" not in answer(BACK.__eq__, area="Halls west")["text"].replace("Halls", "")


def test_one_sensor_is_not_ranked_and_part_of_a_day_is_no_average_day():
    home = Home(20)
    hours = range(0, 20 * 24, 4)
    home.add("sensor.water", [(home.at(0, hour), hour) for hour in hours], "water", unit="L")
    small, water = scene_of(home, home.at(19, 12)), {"entity_id": "sensor.water", "figure": "total"}
    which = run_query(small, water | {"period": "yesterday", "tell": "which"})
    assert which["text"] == "The water totalled 24 L yesterday."
    versus = run_query(small, water | {"period": "today", "compare_period": "last week"})
    assert versus["reason"] == "unclear_period"


def test_a_recorded_fact_is_found_by_any_of_its_words():
    home = Home(3)
    daily(home, "light.lamp", ("off",), [(8, "on")])
    with home.load([], home.at(2, 12)).editing(home.at(2, 12)) as small:
        record_fact(small, "Spülmaschine", "Filter", "gewechselt", valid_from=home.at(1))
        kinds = [
            run_query(small, {"fact": words, "figure": "last"})["kind"]
            for words in ("Filter", "Spülmaschine Filter", "Filter gereinigt", "?")
        ]
    assert kinds == ["time", "time", "unknown", "unknown"]
