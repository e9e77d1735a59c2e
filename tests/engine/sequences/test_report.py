"""The list of sequences, and the patterns that are folded away."""

import json
from random import Random

import pytest

from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.model.findings import NOTE
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.upkeep.corrections import dismiss, name_sequence, restore
from tests.engine.homes import Home
from tests.engine.patterns.habits import DOOR, LIGHT, copy, door_and_light, pair, patterns
from tests.engine.sequences.routines import ONLY, STEPS, breakfasts, sequences, steps


@pytest.fixture(scope="module")
def scene():
    """Breakfast, two people who come home an hour apart, and a lamp that follows the television."""
    home, random = breakfasts(), Random(3)

    def daily(hour):
        return [home.at(day, random.gauss(hour, 0.2)) for day in range(home.days)]

    arrivals = {"person.ana": daily(17), "person.ben": daily(18)}
    for person, moments in arrivals.items():
        rows = [row for at in moments for row in ((at - 7200, "not_home"), (at, "home"))]
        home.add(person, [(home.start, "home"), *rows])
    opened = [at + random.uniform(30, 50) for its in arrivals.values() for at in its]
    home.pulses(DOOR, opened, "door", area="Porch")
    home.pulses(LIGHT, [at + random.uniform(5, 12) for at in opened], area="Hall")
    home.pulses("switch.television", evenings := daily(20), area="Lounge")
    home.pulses("light.lamp", [at + random.uniform(5, 12) for at in evenings], area="Lounge")
    home.pulses("binary_sensor.sofa", [at - 9 for at in evenings[::2]], "motion", area="Den")
    return home.replay(ONLY)


def test_the_sequences_tell_the_day_in_order_and_whoever_comes_home_is_one(scene):
    breakfast, arrival, *_ = json.loads(json.dumps(sequences(scene), allow_nan=False))
    assert [row["title"] for row in sequences(scene)].count("Coming home") == 1
    assert (steps(breakfast), steps(arrival)[1:]) == (STEPS, (DOOR, LIGHT))
    assert breakfast["summary"].startswith("Kitchen in the morning, at about 0")
    assert "the kettle turns on, the fridge opens, then the radio turns on." in breakfast["summary"]
    weekdays, weekend = breakfast["usual_times"]
    assert "06:50" < weekdays["time"] == breakfast["usual_time"] < "07:10"
    assert "08:15" < weekend["time"] < "08:45" and weekend["weekdays"] == [5, 6]
    first, *later = breakfast["steps"]
    assert (first["label"], first["delay_seconds"]) == ("Cupboard opens", None)
    assert all(25 < step["delay_seconds"] < 35 for step in later)
    assert breakfast["watch"]["events"] == breakfast["events"][-1:]
    assert (breakfast["note"], breakfast["name"]) == (NOTE, None)


@pytest.mark.parametrize(("back_at", "title"), [(17, "Coming home"), (12, "Hall in the evening")])
def test_an_outer_door_at_the_end_of_outings_is_coming_home(back_at, title):
    home, random = Home(28), Random(3)
    opened = [home.at(day, random.gauss(17.2, 0.1)) for day in range(home.days)]
    for place, entity_id in enumerate((DOOR, LIGHT, "switch.radio")):
        moments = [at + 30 * place + random.uniform(-5, 5) for at in opened]
        home.pulses(entity_id, moments, "garage_door" if entity_id == DOOR else None, area="Hall")
    # The phone keeps to the clock and not to the door, so it is no step.
    hours = {9: "not_home", back_at + 0.1: "home"}
    rows = [(home.at(day, at), state) for day in range(home.days) for at, state in hours.items()]
    home.add("person.ana", [(home.start, "home"), *rows])
    (found,) = sequences(home.replay([*ONLY, "days"]))
    assert (steps(found)[0], found["title"]) == (DOOR, title)


def test_pairs_are_folded_with_a_reason_and_none_is_dropped(scene):
    folded, alone = (patterns(scene, folded=it, status="confirmed") for it in (True, False))
    assert len(folded) + len(alone) == list_patterns(scene, status="confirmed")["total"]
    assert all(row["folded_text"] for row in folded)
    assert not {name for row in alone for name in pair(row)} & {*STEPS, DOOR, LIGHT}
    breakfast = sequences(scene)[0]
    within = patterns(scene, sequence_id=breakfast["id"])
    assert [row["id"] for row in within] == breakfast["pattern_ids"] and len(within) >= 6
    assert {row["folded_text"] for row in within} == {"Part of “Kitchen in the morning”."}


def test_a_search_finds_what_the_cards_show(scene):
    assert (DOOR, LIGHT) in map(pair, patterns(scene, text="The front door opens"))
    assert [row["title"] for row in sequences(scene, text="front door opens")] == ["Coming home"]
    assert len(sequences(scene, text="coming home")) == len(sequences(scene, area="Kitchen")) == 1
    assert sequences(scene, text="garage") == sequences(scene, status="unconfirmed") == []


def test_it_can_be_named_and_dismissed_and_both_can_be_undone(scene):
    name = sequences(scene)[0]["id"]
    name_sequence(scene, name, "  {Tea} <b>time\n")
    assert sequences(scene)[0]["summary"].startswith("{Tea} <b>time, at about")
    name_sequence(scene, name, " ")
    dismiss(scene, name)
    assert name not in [row["id"] for row in sequences(scene)]
    restore(scene, name)
    assert (sequences(scene)[0]["id"], sequences(scene)[0]["name"]) == (name, None)
    with pytest.raises(RhythmsError, match="no sequence has the id x"):
        name_sequence(scene, "x", "Tea")


def test_a_group_stands_for_its_bulbs_even_if_one_follows_a_little_more_surely():
    home = door_and_light()
    copy(home, LIGHT, "light.bulb", 0.2)
    copy(home, LIGHT, "light.group", 0.1, members=(LIGHT, "light.bulb"))
    del home.rows["light.group"][5:9]
    rows = patterns(home.replay(ONLY), entity_id=DOOR, status="confirmed")
    assert pair(rows[0]) == (DOOR, "light.group") and rows[0]["strength"] < rows[1]["strength"]
    assert {row["repeats"] for row in rows[1:]} == {rows[0]["id"]}
    assert rows[1]["folded_text"].startswith(
        "Says the same as “after the front door opens, the group"
    )


@pytest.mark.parametrize(("area", "folded"), [("Hall", "trivial"), ("Landing", None)])
def test_being_sensed_beside_what_one_uses_is_folded_away(area, folded):
    home = door_and_light()
    del home.entities[DOOR], home.rows[DOOR]
    copy(home, LIGHT, "binary_sensor.motion", 4, "motion", area=area)
    [row] = patterns(home.replay(ONLY))
    assert (row["folded"], row["trivial"]) == (folded, False)
