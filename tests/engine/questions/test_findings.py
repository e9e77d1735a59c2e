"""Questions that are answered from facts, observations and averages."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.memory.facts.graph import Graph
from home_rhythms_engine.memory.facts.model import Fact, Predicate, Value
from home_rhythms_engine.memory.questions import ask, detectors_for
from home_rhythms_engine.memory.questions.answer import CannotAnswer
from home_rhythms_engine.memory.questions.answering import evaluate
from home_rhythms_engine.memory.questions.matching.recorded import find_recorded
from home_rhythms_engine.memory.questions.query import Events, Figure, Place, Query, When
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.findings import Kind, Observation, Subject
from home_rhythms_engine.model.messages import Message
from home_rhythms_engine.report.facts import record_fact
from tests.engine.homes import Home
from tests.engine.questions.household import NOW, build, moment, scene, scene_of

MOVED_ON_DAY = 70  # Monday 16 March.


@cache
def later_riser():
    """The kettle goes on at 06:30 until mid-March and at 08:00 afterwards. It is now 25 May."""
    home, random = Home(140), Random(1)
    hours = [6.5 if day < MOVED_ON_DAY else 8 for day in range(home.days)]
    times = [home.at(day, hour) + random.uniform(-2, 2) * MINUTE for day, hour in enumerate(hours)]
    home.pulses("switch.kettle", times, area="Kitchen", seconds=120)
    home.pulses("light.porch", [home.at(day, 21) for day in range(home.days)], seconds=120)
    engine = home.load(["rhythms", "facts"])
    replay.run(engine, home.until)
    return engine.scene(home.until)


@pytest.mark.parametrize(
    ("question", "near"),
    [
        ("When does the kettle usually turn on?", 8),
        ("What time does the kettle come on?", 8),
        ("What is the usual time for the kettle?", 8),
        ("When is the kettle normally switched on on weekdays?", 8),
        ("When does the kettle usually come on in the morning?", 8),
        ("What's usual for the kettle?", 8),
        ("When did the kettle usually turn on in February?", 6.5),
        ("As of February, what time did the kettle normally turn on?", 6.5),
        ("When did the kettle typically come on before March?", 6.5),
        ("When did the kettle use to turn on?", 6.5),
        ("When did the kettle usually turn on last month?", 8),
    ],
)
def test_the_usual_time_is_the_one_that_held_in_the_period(question, near):
    answer = ask(later_riser(), question)
    assert answer["kind"] == "fact", answer["text"]
    hours, minutes = map(int, answer["value"].split(":"))
    assert abs(hours * 60 + minutes - near * 60) <= 2
    assert [row["predicate"] for row in answer["evidence"]] == ["usual_time"]
    assert detectors_for(later_riser(), [question]) is None


@pytest.mark.parametrize(
    "question",
    [
        "When does the kettle usually turn on at night?",
        "When did the kettle usually turn on in 2024?",
    ],
)
def test_a_habit_that_was_not_learned_is_not_made_up(question):
    assert ask(later_riser(), question)["reason"] == "not_learned"


def test_a_change_is_told_with_its_date_and_the_old_value():
    for question in ("What has changed since February?", "Has anything changed in the kitchen?"):
        answer = ask(later_riser(), question)
        assert answer["value"].startswith("from Monday 16 March, the kettle usually turns on at 0")
        assert "(before: 06:" in answer["text"]
        assert len(answer["evidence"]) == 1


def test_no_change_is_claimed_only_for_time_that_was_seen():
    assert ask(later_riser(), "What's changed since April?")["value"] == "nothing"
    assert ask(later_riser(), "What has changed with the porch light?")["value"] == "nothing"
    assert ask(later_riser(), "What changed last summer?")["reason"] == "not_observed"
    assert "though I could not see" in ask(later_riser(), "What changed since the summer?")["text"]
    assert ask(scene(), "What has changed since February?")["reason"] == "not_learned"


def test_a_fact_about_an_entity_that_is_not_allowed_is_not_told():
    for question in ("What has changed since February?", "When does the kettle usually turn on?"):
        answer = ask(later_riser(), question, allowed="light.porch".__eq__)
        assert "the kettle" not in str([answer["text"], answer["evidence"]]).lower()


@pytest.fixture
def fresh():
    return scene_of(build())


def learn(scene, subject, predicate, entity_ids, **value):
    keys = tuple(scene.find(entity_id).key for entity_id in entity_ids)
    values = (Value(NOW, 0.9, **value),)
    Graph(scene).add(Fact(subject, predicate, values, moment("03-01"), NOW, keys))


def test_a_draw_and_a_place_s_hours_are_told_and_a_pattern_is_not(fresh):
    washer, fridge = "sensor.washer_power", "binary_sensor.fridge_door"
    key = fresh.find(washer).key
    learn(fresh, Subject(key), Predicate.USUAL_DRAW, [washer], numbers=(500,), text="W")
    learn(
        fresh,
        Subject(key, "started"),
        Predicate.FOLLOWED_BY,
        [washer],
        event=Subject(key, "finished"),
    )
    for area, start in (("Kitchen", 7), (None, 6)):
        hours = (start * HOUR, 21 * HOUR)
        learn(fresh, Subject(area=area), Predicate.USUAL_HOURS, [fridge], numbers=hours)
    for question, value in {
        "How much power does the washer usually use?": "500 W",
        "What does the washing machine normally draw?": "500 W",
        "How many watts does the washer typically draw?": "500 W",
        "What is usual for the washer?": "500 W",
        "When is the kitchen usually in use?": "07:00 to 21:00",
        "What are the kitchen's usual hours?": "07:00 to 21:00",
        "When is the home usually in use?": "06:00 to 21:00",
    }.items():
        assert ask(fresh, question)["value"] == value, question
    assert "followed_by" not in str(ask(fresh, "What has changed?"))
    hidden = ask(fresh, "When is the kitchen usually in use?", allowed=fridge.__ne__)
    assert hidden["reason"] == "not_learned"


def test_what_the_user_recorded_is_found_by_its_words(fresh):
    for day in ("01-10", "02-20"):
        record_fact(fresh, "water filter", "was", "changed", valid_from=moment(day))
    assert ask(fresh, "When was the filter last changed?")["value"][:10] == "2026-02-20"
    assert ask(fresh, "When did we first change the water filter?")["value"][:10] == "2026-01-10"
    assert ask(fresh, "Was the filter changed in February?")["value"] is True
    changes = ask(fresh, "What changed last month?")["value"]
    assert "on Friday 20 February: water filter was changed" in changes
    for question in ("Was the filter changed last week?", "When was the filter last cleaned?"):
        assert ask(fresh, question)["kind"] == "unknown"
    assert ask(fresh, "When was the filter changed?", allowed=lambda _: False)["kind"] == "unknown"
    record_fact(fresh, "spare key", "is", "under the mat")
    some = {"allowed": lambda name: "fridge" in name}
    assert ask(fresh, "When was the filter changed?", **some)["kind"] == "time"
    assert "mat" in ask(fresh, "Is the spare key under the mat?")["evidence"][0]["text"]
    assert ask(fresh, "Is the spare key under the mat?", **some)["kind"] == "unknown"
    assert "filter" not in str(ask(fresh, "What changed last month?", **some))
    record_fact(fresh, "air filter", "was", "changed")
    assert ask(fresh, "When was the filter last changed?")["reason"] == "ambiguous_thing"


def test_what_was_unusual_is_told_for_its_period_place_and_entities(fresh):
    key = fresh.find("binary_sensor.fridge_door").key
    burst = Observation(
        Kind.BURST, "burst", Subject(key, "opened"), moment("03-17 12:00"),
        "Fridge door: opened far more often than usual.", Level.IMPORTED, (key,),
    )  # fmt: skip
    fresh.ledger.note(burst)
    fresh.ledger.note(
        replace(burst, kind=Kind.PATTERN_CONFIRMED, detected_at=moment("03-16 12:00"))
    )
    answer = ask(fresh, "Was anything unusual yesterday?")
    assert answer["text"] == "Yes. Fridge door: opened far more often than usual."
    assert [row["id"] for row in answer["evidence"]] == [burst.id]
    for question, value in {
        "Did anything odd happen in the kitchen yesterday?": True,
        "Anything strange with the fridge this week?": True,
        "Any anomalies at home yesterday?": True,
        "Was anything unusual in the bedroom yesterday?": False,
        "Was anything unusual on Monday?": False,
        "Was anything unusual on 7 January?": None,
        "Was anything unusual in December?": None,
        "Was anything unusual in the garage?": None,
    }.items():
        assert ask(fresh, question)["value"] is value, question
    hidden = ask(
        fresh, "Was anything unusual yesterday?", allowed=lambda name: "fridge" not in name
    )
    assert hidden["text"] == "No, I noticed nothing unusual yesterday in what I may look at."
    fresh.ledger.dismiss(burst.id, NOW)
    assert ask(fresh, "Was anything unusual yesterday?")["value"] is False


def test_an_observation_that_names_a_hidden_sensor_is_not_told(fresh):
    key, other = (fresh.find(f"binary_sensor.{name}").key for name in ("fridge_door", "pir_7"))
    at = moment("03-17 12:00")
    message = Message.of("finding.fault.silent", entity=key, witnesses=[other], since=at)
    fresh.ledger.note(
        Observation(Kind.SENSOR_FAULT, "silent", Subject(key), at, entities=(key,), message=message)
    )
    question = "What happened in the kitchen yesterday?"
    assert "PIR 7" in ask(fresh, question)["text"]
    assert "PIR 7" not in str(ask(fresh, question, allowed=lambda name: "pir_7" not in name))


def test_an_average_is_over_the_days_that_were_seen():
    home = Home(20)
    home.pulses("switch.pump", [home.at(day, 8) for day in range(20) if day % 7 < 5], seconds=600)
    home.gaps = [(home.at(7), home.at(14))]
    seen = scene_of(home, home.until)
    assert ask(seen, "How often does the pump run on weekdays?")["value"] == "once a day"
    assert ask(seen, "How often does the pump usually run?")["value"] == "5.4 times a week"
    assert ask(seen, "How long does the pump run?")["value"].startswith("10 minutes at a time")
    assert ask(seen, "How often did the pump run on average last week?")["reason"] == "not_observed"


def typed(scene, what, figure, **when):
    return evaluate(scene, Query(what, figure, When(**when)), frozenset(scene.history.entities))


def test_the_weekend_s_time_comes_from_the_events_where_no_fact_has_it():
    home = Home(28)
    hours = [9 if day % 7 >= 5 else 6.5 for day in range(home.days)]
    home.pulses("switch.coffee", [home.at(day, hour) for day, hour in enumerate(hours)])
    seen = scene_of(home, home.until)
    coffee = Events((seen.find_event("switch.coffee:on"),))
    assert typed(seen, coffee, Figure.USUAL, weekdays=(5, 6)).amount == 9 * HOUR
    every_day = Value(home.until, 0.9, (6.5 * HOUR,), weekdays=tuple(range(7)))
    subject = Subject(*coffee.types[0])
    fact = Fact(subject, Predicate.USUAL_TIME, (every_day,), home.start, home.until, (subject.key,))
    Graph(seen).add(fact)
    assert typed(seen, coffee, Figure.USUAL, weekdays=(5, 6)).amount == 9 * HOUR
    assert typed(seen, coffee, Figure.USUAL, weekdays=(0,)).amount == 6.5 * HOUR


def test_an_occasion_that_has_stopped_is_told_as_that_and_as_a_change():
    home = Home(60)
    doses = [(day, 8) for day in range(60)] + [(day, 20) for day in range(35)]
    home.pulses("binary_sensor.pill_box", sorted(home.at(*dose) for dose in doses), "opening")
    engine = home.load(["rhythms", "facts"])
    replay.run(engine, home.until)
    seen = engine.scene(home.until)
    usual = typed(seen, Events((seen.find_event("binary_sensor.pill_box:opened"),)), Figure.USUAL)
    assert seen.text.tell(usual.text) == (
        "The pill box usually opens at 08:00, but has not opened at about 20:00 "
        "since Sunday 8 February"
    )
    assert "at about 20:00" in typed(seen, Place(), Figure.CHANGES).value


def test_a_deviation_that_lasts_is_a_change_and_one_that_passed_is_not(fresh):
    key = fresh.find("sensor.washer_power").key
    changed = fresh.ledger.open(
        Observation(
            Kind.SIGNATURE_CHANGED, "draw", Subject(key), moment("03-10 12:00"),
            "Washer: draws more than usual.", Level.IMPORTED, (key,),
        )
    )  # fmt: skip
    answer = typed(fresh, Place(keys=(key,)), Figure.CHANGES)
    assert answer.value == "Washer: draws more than usual."
    assert [row["id"] for row in answer.evidence] == [changed.id]
    fresh.ledger.close(changed, moment("03-11 12:00"), "ended")
    with pytest.raises(CannotAnswer):
        typed(fresh, Place(keys=(key,)), Figure.CHANGES)


def test_what_was_recorded_of_a_followed_thing_needs_every_word(fresh):
    for day in ("01-10", "02-20"):
        record_fact(fresh, "sensor.washer_power", "was", "cleaned", valid_from=moment(day))
    allowed = frozenset(fresh.history.entities)
    cleaned = find_recorded(fresh, allowed, ["washer", "cleaned"])
    assert typed(fresh, cleaned, Figure.LAST).value[:10] == "2026-02-20"
    assert typed(fresh, cleaned, Figure.COUNT).value == 2
    for words in (["washer"], ["cleaned"], ["washer", "started"], ["washer", "door", "cleaned"]):
        assert find_recorded(fresh, allowed, words) is None


def test_a_summary_tells_once_of_a_washer_that_has_a_status_and_a_plug():
    home = Home(3)
    times = home.start, home.at(1, 9), home.at(1, 11)
    home.add("sensor.washer_power", list(zip(times, (0, 500, 0), strict=True)), "power", unit="W")
    states = list(zip(times, ("idle", "running", "idle"), strict=True))
    home.add("sensor.washer_status", states, "enum", options=("idle", "running"))
    text = ask(scene_of(home, home.at(2, 12)), "What happened yesterday?")["text"]
    assert text.lower().count("washer") == 1, text
