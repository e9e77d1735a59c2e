"""What did not happen is never confused with what could not be seen."""

import pytest

from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import HOUR, MINUTE
from tests.engine.homes import Home
from tests.engine.questions.household import scene_of

DOOR = "binary_sensor.back_door"
ABOUT_YESTERDAY = (
    "How many times did the back door open yesterday?",
    "Did the back door open yesterday?",
    "Was the back door open yesterday?",
    "How long was the back door open yesterday?",
)


def home_with(openings, gaps=(), days=10, seconds=60):
    """Openings are (day, hour), and gaps (day, from, to). Yesterday is day 8, a Tuesday."""
    home = Home(days)
    home.pulses(DOOR, [home.at(*at) for at in openings], "door", seconds)
    home.gaps = [(home.at(day, start), home.at(day, end)) for day, start, end in gaps]
    return home


def asked(home, question):
    return ask(scene_of(home, home.at(home.days - 1, 12)), question)


@pytest.mark.parametrize("question", ABOUT_YESTERDAY)
def test_a_long_gap_is_never_answered_with_no_or_zero(question):
    answer = asked(home_with([], [(8, 10, 14)]), question)
    assert (answer["kind"], answer["value"], answer["reason"]) == ("unknown", None, "not_observed")
    assert answer["text"].startswith(
        "I don't know: I could not see the back door for 4 hours yesterday."
    )
    assert answer["range"]["start"] == "2026-01-13T00:00:00+01:00"


@pytest.mark.parametrize("question", ABOUT_YESTERDAY)
def test_a_restart_is_answered_and_stated(question):
    answer = asked(home_with([], [(8, 10, 10.05)]), question)
    assert (answer["value"], answer["gap_seconds"]) == (0, 3 * MINUTE)
    assert answer["text"].endswith("though for 3 minutes I could not see.")
    assert [row["type"] for row in answer["evidence"]] == ["observed", "observed", "gap"]


def test_a_whole_day_missing_is_no_small_gap_even_in_a_month():
    home = home_with([(3, 8)], [(12, 0, 24)], days=40)
    answer = asked(home, "How often did the back door open in the past 30 days?")
    assert answer["reason"] == "not_observed"


def test_what_was_seen_is_a_yes_whatever_was_missed():
    assert asked(home_with([(8, 7)], [(8, 10, 22)]), ABOUT_YESTERDAY[1])["value"] is True


def test_only_a_gap_on_the_far_side_of_an_event_hides_whether_it_was_first_or_last():
    home = home_with([(8, 7)], [(8, 10, 22)])
    assert asked(home, "When did the back door first open yesterday?")["kind"] == "time"
    last = asked(home, "When did the back door last open?")
    assert last["reason"] == "not_observed"
    assert "as far as I saw, the back door last opened yesterday at 07:00." in last["text"]


def test_an_anchor_that_may_have_been_missed_gives_no_answer():
    home = home_with([(8, 7)])
    home.add(DOOR, [(home.at(8, 10), "unavailable"), (home.at(8, 20), "off")])
    home.pulses("binary_sensor.safe", [home.at(8, 8)], "door")
    answer = asked(home, "When did the safe open after the back door last opened yesterday?")
    assert answer["reason"] == "not_observed"


def test_a_period_that_is_no_longer_kept_says_so():
    home = home_with([(day, 8) for day in range(50)], days=50)
    scene = home.replay([], retention_days=30)
    for question in ("Did the back door open on 7 January?", "How often did it open in January?"):
        assert ask(scene, question.replace(" it ", " the back door "))["reason"] == "not_kept"
    assert ask(scene, "How often did the back door open last week?")["value"] == 7


def test_a_stretch_runs_on_through_a_restart_but_not_into_a_long_gap():
    question = "How long was the back door last open?"
    answer = asked(home_with([(6, 8)], [(6, 9, 9.05)], seconds=50 * HOUR), question)
    assert (answer["value"], answer["gap_seconds"]) == (50 * HOUR, 3 * MINUTE)
    answer = asked(home_with([(6, 8)], [(6, 9, 11)], seconds=2 * HOUR), question)
    assert answer["reason"] == "not_observed"


def test_a_count_is_over_every_event_and_the_evidence_over_the_latest_fifty():
    answer = asked(home_with([(8, hour / 10) for hour in range(200)]), ABOUT_YESTERDAY[0])
    assert (answer["value"], len(answer["evidence"])) == (200, 50)
    assert answer["evidence"][-1] == {
        "type": "event",
        "event": f"{DOOR}:opened",
        "text": "Back door opened",
        "at": "2026-01-13T19:54:00+01:00",
        "origin": "unknown",
    }


def test_an_event_at_midnight_belongs_to_the_day_that_it_begins():
    home = home_with([(8, 0), (9, 0), (9, 12)])
    assert asked(home, ABOUT_YESTERDAY[0])["value"] == 1
    assert (
        asked(home, "When did the back door last open yesterday?")["value"][:13] == "2026-01-13T00"
    )
    assert asked(home, "How often did the back door open today?")["value"] == 2


def test_a_group_and_its_members_are_not_both_counted():
    home = Home(10)
    members = ("light.desk", "light.shelf")
    for entity_id in members:
        home.pulses(entity_id, [home.at(8, 20)])
    home.pulses("light.both", [home.at(8, 20)], members=members)
    assert asked(home, "How many times did any light turn on yesterday?")["value"] == 2


def test_a_home_with_nothing_in_it_knows_nothing():
    assert asked(Home(3), "When did the door last open?")["reason"] == "unknown_thing"
