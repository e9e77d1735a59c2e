"""A sequence is found, confirmed, revised and lost, and keeps its id and name throughout."""

import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.sequences.identity import KnownStep
from home_rhythms_engine.detectors.sequences.model import Searched, Sequence
from home_rhythms_engine.upkeep.corrections import name_sequence
from home_rhythms_engine.upkeep.forget import forget_entities, forget_period
from home_rhythms_engine.upkeep.merge import replace_entity
from tests.engine.sequences.routines import (
    FRIDGE,
    KETTLE,
    ONLY,
    RADIO,
    STEPS,
    breakfasts,
    lived,
    sequences,
    steps,
)


def test_it_is_a_candidate_until_later_days_confirm_it_and_then_it_can_stop():
    home = breakfasts(56, lambda _, day: day < 32)
    rows = [row for scene in lived(home, *range(8, 57, 2)) for row in sequences(scene)]
    assert [*dict.fromkeys(row["status"] for row in rows)] == [
        "candidate",
        "confirmed",
        "unconfirmed",
    ]
    assert len({row["id"] for row in rows}) == 1
    discovery, validation, *_, last = rows[-1]["windows"]
    assert (discovery["kind"], validation["kind"]) == ("discovery", "validation")
    assert discovery["end"] == validation["start"] and validation["count"] >= 5
    assert (last["outcome"], last["count"]) == ("failed", 0)
    assert "It no longer holds" in rows[-1]["summary"]


def test_time_in_which_a_step_could_not_be_seen_is_not_held_against_it():
    home = breakfasts(56, lambda entity_id, day: entity_id != KETTLE or day < 28)
    home.rows[KETTLE] = [row for row in home.rows[KETTLE] if row[0] < home.at(28)]
    home.add(KETTLE, [(home.at(28), "unavailable")])
    rows = [row for scene in lived(home, *range(28, 57, 4)) for row in sequences(scene)]
    assert {(row["status"], row["count"] == row["begun_count"]) for row in rows} == {
        ("confirmed", True)
    }


def test_a_step_that_is_given_up_goes_at_the_first_recheck_without_it():
    home = breakfasts(43, lambda entity_id, day: entity_id != RADIO or day < 28)
    *_, scene = lived(home, 28, 35, 42)
    [row] = sequences(scene)
    assert (steps(row), row["status"]) == (STEPS[:3], "confirmed")
    assert [window["kind"] for window in row["windows"]][:2] == ["discovery", "validation"]


@pytest.mark.parametrize("gained", [True, False])
def test_its_id_and_name_outlast_a_step_that_is_gained_or_lost(gained):
    home = breakfasts(77, lambda entity_id, day: entity_id != RADIO or (day >= 28) == gained)
    scenes = lived(home, *range(28, 78, 3))
    [before] = sequences(scene := next(scenes))
    name_sequence(scene, before["id"], "Breakfast")
    *between, after = (row for scene in scenes for row in sequences(scene))
    assert {row["status"] for row in between} == {"confirmed"}
    assert (steps(before), steps(after))[:: 1 if gained else -1] == (STEPS[:3], STEPS)
    assert (after["id"], after["title"], after["status"]) == (
        before["id"],
        "Breakfast",
        "confirmed",
    )
    assert after["confirmed_at"] == before["confirmed_at"]


@pytest.fixture
def named():
    home = breakfasts(35)
    home.add("switch.new_kettle", [(home.at(34, 23), "off")], area="Kitchen")
    engine = home.load(ONLY)
    replay.run(engine, home.until)
    with engine.editing(home.until) as scene:
        [row] = sequences(scene)
        name_sequence(scene, row["id"], "Breakfast")

    def still_there():
        engine.past_changed()
        engine.mine(home.until)
        [now] = sequences(engine.scene(home.until))
        assert (now["id"], now["name"], now["status"]) == (row["id"], "Breakfast", "confirmed")
        return steps(now)

    return home, engine.store, still_there


def test_it_is_the_same_sequence_when_learned_anew_from_less(named):
    home, store, still_there = named
    forget_period(store, home.at(0), home.at(4))
    assert not store.shelf(Sequence)
    assert still_there() == STEPS


def test_it_goes_on_with_a_replaced_sensor_and_without_a_forgotten_one(named):
    home, store, still_there = named
    replace_entity(store, *map(store.entities.find, (KETTLE, "switch.new_kettle")), home.until)
    assert still_there()[1] == "switch.new_kettle"

    fridge = store.entities.find(FRIDGE)
    forget_entities(store, [fridge], home.until)
    bodies = store.connection.execute("SELECT body FROM documents WHERE shelf LIKE 'sequence%'")
    assert str(fridge.key) not in str(bodies.fetchall())
    assert len(still_there()) == 3


def test_a_store_from_before_sequences_has_them_confirmed_after_one_cycle():
    home = breakfasts(35)
    engine = home.load(ONLY)
    replay.run(engine, home.until)
    with engine.editing(home.until) as scene:
        for kind in (Sequence, Searched, KnownStep):
            scene.shelf(kind).clear()
    engine.mine(home.until)
    [row] = sequences(engine.scene(home.until))
    assert (steps(row), row["status"]) == (STEPS, "confirmed")
    assert row["windows"][0]["end"] == row["windows"][1]["start"]
