"""How answers are said, and that every event word can be asked about."""

import pytest

from home_rhythms_engine.extract.taxonomy import WORDS
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.memory.questions.reading.lexicon import VERBS, with_own_names
from home_rhythms_engine.text import PLAIN, Style
from tests.engine.homes import Home
from tests.engine.questions.household import scene, scene_of
from tests.engine.questions.test_findings import later_riser

TWELVE = Style(hour12=True)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("When was the alarm last armed?", "The alarm was last armed today at 08:12."),
        ("Did the attic hatch open yesterday?", "No, the attic hatch never opened yesterday."),
        ("Did the attic hatch open today?", "No, the attic hatch has not opened today."),
        (
            "Was the back door open yesterday evening?",
            "No, the back door was not open yesterday after 18:00.",
        ),
        (
            "Was any window open yesterday at 3 pm?",
            "No, neither the bedroom window nor the kitchen window was open yesterday at 15:00.",
        ),
        (
            "How often did the back door open on 2 March?",
            "The back door opened once on Monday 2 March.",
        ),
    ],
)
def test_an_answer_is_one_sentence(question, text):
    assert ask(scene(), question)["text"] == text


def test_the_text_follows_the_reader_s_clock_and_the_value_does_not():
    for home, question, ending in (
        (scene(), "When did the front door last open?", "today at 1:00 pm."),
        (later_riser(), "When does the porch light usually turn on?", "at 9:00 pm."),
    ):
        answer = ask(home.styled(TWELVE), question)
        assert answer["text"].endswith(ending)
        assert answer["value"] == ask(home, question)["value"]


def test_the_last_seconds_of_a_day_are_not_rounded_into_the_next():
    home = Home(3)
    home.pulses("switch.pump", [home.at(2) - 10])
    answer = ask(scene_of(home, home.at(2, 12)), "When did the pump last turn on?")
    assert answer["text"].endswith("yesterday at 23:59.")


def test_a_word_that_the_lexicon_lacks_is_asked_for_by_its_own_name():
    verbs = with_own_names(VERBS, [*WORDS, "smoke_cleared", "paused"])
    assert (verbs["smoke cleared"], verbs["paused"]) == ({"smoke_cleared"}, {"stopped", "paused"})
    assert len(verbs) == len(VERBS) + 1


@pytest.mark.parametrize("word", filter(None, WORDS))
@pytest.mark.parametrize("table", ["answer.did_in_order", "answer.never_did"])
def test_a_passive_word_has_its_own_entries(word, table):
    is_passive = PLAIN.show(word, "did").startswith("was ")
    assert PLAIN.has(f"{table}.{word}") == is_passive, f"add {word} to [{table}] in answers.toml"
