"""The questions that the panel offers, which must all be ones that can be asked."""

from home_rhythms_engine.memory.questions import run_query
from home_rhythms_engine.report.facts import record_fact
from home_rhythms_engine.report.questions import question_examples, question_subjects
from tests.engine.homes import Home

from .household import NOW, build, daily, moment, scene_of

# The reasons that blame the question, and not what is known of the home.
BAD_QUESTION = ("not_understood", "unknown_thing", "ambiguous_thing", "unclear_period")


def examples(home):
    return [row["text"] for row in question_examples(scene_of(home))["rows"]]


def test_everything_that_is_offered_is_understood():
    home = build()
    daily(home, "sensor.loft", (18,), [(3, 15), (15, 21)], "temperature", unit="°C")
    home.add("sensor.water", [(home.at(day), day) for day in range(home.days)], "water", unit="L")
    with home.load([], NOW).editing(NOW) as scene:
        record_fact(scene, "Lüfter", "wurde", "gereinigt", valid_from=moment("03-17 09:00"))
        subjects = question_subjects(scene)["rows"]
        queries = [row["query"] for row in question_examples(scene)["rows"]]
        queries += [
            row["query"] | {"figure": figure, "period": "" if figure == "state" else "yesterday"}
            for row in subjects
            for figure in row["figures"]
        ]
        refused = [one for one in queries if run_query(scene, one)["reason"] in BAD_QUESTION]
    assert refused == []
    assert {row["group"] for row in subjects} == {
        "places",
        "life",
        "readings",
        "events",
        "recorded",
    }


def test_examples_are_of_what_the_home_has():
    home = Home(3)
    assert examples(home) == []
    daily(home, "sensor.loft", (18,), [(3, 15)], "temperature", unit="°C")
    assert examples(home)[2:] == ["Loft: how low last night?"]


def test_the_time_away_is_offered_only_where_there_was_one():
    def has_absence(*rows):
        home = Home(9)
        daily(home, "light.lamp", ("off",), [(8, "on")])
        if rows:
            home.add("person.ana", [(home.at(day), state) for day, state in rows])
        return question_subjects(scene_of(home, home.at(8, 12)))["has_absence"]

    assert not has_absence() and not has_absence((0, "home"))
    assert has_absence((0, "home"), (3, "not_home"), (6, "home"))
