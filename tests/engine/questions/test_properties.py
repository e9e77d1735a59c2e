import json
from random import Random

from benchmarks.questions.cases import cases, is_right
from benchmarks.questions.homes import made_up_home
from benchmarks.questions.phrasings import PHRASINGS
from home_rhythms_engine.memory.questions import MAX_QUESTION_CHARACTERS, ask
from tests.engine.questions.household import scene
from tests.engine.questions.test_periods import PERIODS
from tests.engine.questions.test_phrasings import read_phrasings

QUESTIONS = [row.values for row in read_phrasings()]
ANSWERED = [question for question, kind, _ in QUESTIONS if kind != "unknown"]
PERIOD_WORDS = [word for ways in PERIODS.values() for word in ways.replace(";", "").split()]
ODDITIES = [
    *(
        "0",
        "00",
        "99",
        "9999",
        "0000-00-00",
        "9999-12-31",
        "1970",
        "24:00",
        "25:61",
        "1/1/1",
        "1.2.3.4",
    ),
    *(
        "@",
        "_",
        "\\",
        "(",
        "\x00",
        "\u0663",
        "\u00b2",
        "\U0001f6aa",
        "\u0130",
        "\ud800",
        "'s",
        ",",
        "-",
    ),
    *("usually", "unusual", "changed", "what", "weekdays", "ago", "years", "since", "average"),
]


def mutated(random):
    words = random.choice(QUESTIONS)[0].split()
    for _ in range(random.randint(1, 5)):
        place = random.randrange(len(words) + 1)
        pool = random.choice(
            (PERIOD_WORDS, PERIOD_WORDS, ODDITIES, random.choice(ANSWERED).split())
        )
        start = random.randrange(len(pool))
        words[place : place + random.randint(0, 1)] = pool[start : start + random.randint(0, 3)]
    return " ".join(words)


def test_any_text_gets_a_well_formed_answer():
    random = Random(1)
    for question in (mutated(random) for _ in range(1000)):
        answer = json.loads(json.dumps(ask(scene(), question), allow_nan=False))
        unknown = answer["kind"] == "unknown"
        assert (answer["value"] is None) == unknown == bool(answer["reason"]), question
        assert unknown or answer["range"], question


def test_a_word_that_is_not_known_is_never_passed_over():
    random = Random(2)
    for question in ANSWERED:
        words = question.split()
        words.insert(random.randrange(len(words) + 1), random.choice(("zorp", "not", "77")))
        answer = ask(scene(), " ".join(words))
        assert answer["kind"] == "unknown", " ".join(words)


def test_an_entity_that_is_not_allowed_is_in_no_answer():
    for question, _, _ in QUESTIONS:
        answer = ask(scene(), question, allowed=lambda entity_id: "front_door" not in entity_id)
        shown = json.dumps([answer["evidence"], answer["text"]])
        assert "front_door" not in shown, question
        assert "the front door" not in shown.lower(), question


def test_answers_agree_with_the_raw_rows_of_a_home_with_confusing_names():
    asked = [
        (case, ask(case.scene, case.text)) for case in cases(made_up_home(500), PHRASINGS, 200, 1)
    ]
    missed = [answer for case, answer in asked if not is_right(case, answer)]
    assert len(missed) <= 10
    assert [answer for answer in missed if answer["kind"] != "unknown"] == []


def test_a_question_that_is_too_long_is_refused_and_not_echoed():
    answer = ask(scene(), "When did the front door last open?" + " " * 10**6)
    assert answer["reason"] == "not_understood"
    assert str(MAX_QUESTION_CHARACTERS) in answer["text"]
    assert len(answer["question"]) == MAX_QUESTION_CHARACTERS
