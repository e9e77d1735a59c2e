from itertools import islice

from benchmarks.questions.examples import examples
from benchmarks.questions.train import as_json, train
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.memory.questions.matching.bm25 import rank
from tests.engine.homes import Home
from tests.engine.questions.household import scene_of


def test_a_short_training_repeats_itself_and_learns_its_examples():
    rows = list(islice(examples(1, []), 700))
    selector = train(rows, steps=30)
    assert as_json(selector) == as_json(train(rows, steps=30))
    taught = [row for row in rows if row.teaches_words]
    taught = [row for row in taught if not selector.unknown_words(row.question.clause, row.subject)]
    best = [(row, row.question.readings(selector)[0]) for row in taught]
    right = [found.subject is row.subject and found.form == row.form for row, found in best]
    assert len({row.form for row in taught}) > 3
    assert sum(right) > 0.9 * len(right)


def test_bm25_prefers_rare_words_and_short_documents_and_keeps_fifty():
    documents = [["door", "x"]] * 60 + [["shed", "door", "y"], ["shed", "door"]]
    ranked = [place for place, _ in rank(["shed", "door"], documents)]
    assert (ranked[:3], len(ranked)) == ([61, 60, 0], 50)


def answers(names, *questions):
    home = Home(3)
    for hour, (name, area) in enumerate(names, 1):
        home.pulses(f"binary_sensor.s{hour}", [home.at(1, hour)], "door", name=name, area=area)
    return [ask(scene_of(home, home.until), f"When did {text} last open?") for text in questions]


def test_a_whole_name_goes_before_the_longer_names_that_hold_it():
    names = [("Bathroom medicine cabinet", None), ("Bathroom cabinet", None)]
    whole, part = answers(names, "the bathroom cabinet", "the cabinet")
    assert whole["evidence"][0]["event"] == "binary_sensor.s2:opened"
    assert part["reason"] == "ambiguous_thing"


def test_things_of_one_name_are_told_apart_by_their_areas():
    names = [("Window", "Attic"), ("Window", "Office")]
    either, one = answers(names, "the window", "the window in the office")
    assert "could be the window (Attic) or the window (Office)." in either["text"]
    assert one["evidence"][0]["event"] == "binary_sensor.s2:opened"


def test_a_thing_is_found_among_more_than_fifty_of_its_kind():
    names = [(f"Locker {number} door", None) for number in range(1, 81)]
    home = Home(3)
    for number, (name, _) in enumerate(names):
        home.pulses(f"binary_sensor.s{number}", [home.at(1, 8)], "door", name=name)
    scene = scene_of(home, home.until)
    assert ask(scene, "Did locker 77 open 2 days ago?")["value"] is True
    assert ask(scene, "How often did the lockers open 2 days ago?")["value"] == 80
