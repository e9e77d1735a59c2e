"""What a fault does to everything else, and how it ends."""

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.history.signs_of_life import signs_of_life
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.scoring import accept_new_normal
from home_rhythms_engine.upkeep.forget import forget_entities
from home_rhythms_engine.upkeep.relearn import relearn

from .flat import HALL, KITCHEN, LOUNGE, THERMOMETERS, Flat, of_kind


def test_a_dead_sensor_leaves_no_routine_dormant_and_no_answer_says_never():
    home = Flat(24)
    scene = home.stop([KITCHEN], home.at(18, 12)).replay(only=("rhythms",))
    assert {row.resolution for row in of_kind(scene, Kind.DORMANT)} <= {"sensor_fault"}
    counts = [ask(scene, f"How often did the {room} motion fire yesterday?")["value"]
              for room in ("kitchen", "hall")]  # fmt: skip
    assert counts == [None, 25]


def test_a_dormancy_that_came_first_is_closed_by_the_fault():
    home, door = Flat(26), "binary_sensor.door"
    uses = [home.at(day, 8) for day in range(26)]
    home.pulses("light.porch", [at + 3 for at in uses], area="porch")
    home.pulses(door, uses[:17], "door", area="porch")
    scene = home.replay(only=("rhythms",))
    (dormancy,), (fault,) = of_kind(scene, Kind.DORMANT), of_kind(scene, Kind.SENSOR_FAULT)
    assert (dormancy.closed_at, dormancy.resolution) == (fault.detected_at, "sensor_fault")


def test_a_ghost_is_no_sign_of_life_and_hides_no_silent_morning():
    home = Flat()
    home.stop(home.rows, night := home.at(15, 2)).haunt(LOUNGE, home.at(11, 12), home.until)
    scene = home.replay(only=("occupancy",))
    assert not len(signs_of_life(scene.history, home.clock, scene.find(LOUNGE).key, night))
    assert any(row.detected_at > night for row in of_kind(scene, Kind.UNUSUALLY_QUIET))


@pytest.mark.parametrize("stopped", [[KITCHEN], THERMOMETERS[:1], [KITCHEN, *THERMOMETERS]])
def test_a_fault_ends_when_the_sensor_is_back_and_its_time_stays_unobserved(stopped):
    home = Flat(thermometers=True)
    faults, scene = home.stop(stopped, home.at(11, 12), back := home.at(14, 12)).faults()
    assert {row.resolution for row in faults} == {"ended"}
    assert all(back < row.closed_at < back + 3 * HOUR for row in faults)
    key = scene.find(stopped[0]).key
    assert not scene.history.observed(key, home.at(12), home.at(14))
    assert not scene.history.slots(key, home.at(12), home.at(14)).seconds.any()
    assert scene.history.observed(key, home.at(15)).seconds == DAY


@pytest.mark.parametrize("is_ghost", [False, True])
def test_a_fault_that_is_called_normal_is_not_raised_again_even_when_learned_anew(is_ghost):
    home = Flat(19)
    start, accepted = home.at(10, 12), home.at(13, 12)
    home.haunt(LOUNGE, start, home.until) if is_ghost else home.stop([LOUNGE], start)
    engine = home.load(only=("faults",))
    (fault,) = engine.advance(accepted)
    with engine.editing(accepted) as scene:
        accept_new_normal(scene, fault.id)
    for _ in range(2):
        replay.run(engine, home.until)
        scene = engine.scene(home.until)
        found = of_kind(scene, Kind.SENSOR_FAULT)
        assert [(row.id, row.resolution) for row in found] == [(fault.id, "accepted")]
        assert bool(scene.history.observed(scene.find(LOUNGE).key, home.at(15))) is is_ghost
        with engine.editing(home.until):
            relearn(engine.store)


def test_forgetting_a_sensor_takes_its_fault_with_it():
    home = Flat()
    engine = home.stop([KITCHEN], home.at(11)).load(only=("faults",))
    assert len(engine.advance(home.at(14))) == 1
    forget_entities(engine.store, [engine.scene(home.until).find(KITCHEN)], home.at(14))
    replay.run(engine, home.until)
    scene = engine.scene(home.until)
    assert (of_kind(scene, Kind.SENSOR_FAULT), scene.history.faults) == ([], {})


def test_forgetting_one_of_several_that_failed_together_leaves_the_others_told():
    home = Flat(17)
    for name in (KITCHEN, LOUNGE, HALL):
        home.drop_out(name, home.at(13, 9))
    engine = home.load(only=("faults",))
    assert len(engine.advance(home.at(14))) == 1
    forget_entities(engine.store, [engine.scene(home.until).find(HALL)], home.at(14))
    replay.run(engine, home.until)
    scene = engine.scene(home.until)
    (fault,) = of_kind(scene, Kind.SENSOR_FAULT)
    assert {scene.entity(key).entity_id for key in fault.entities} == {KITCHEN, LOUNGE}


@pytest.mark.parametrize("seed", range(2))
def test_the_same_is_found_however_the_checks_are_spaced(seed):
    home = Flat(15, seed, thermometers=True)
    home.stop([KITCHEN], home.at(9, 13), home.at(12, 11)).haunt(LOUNGE, home.at(9), home.at(12))
    home.stop(THERMOMETERS[:1], home.at(10, 5), home.at(11, 9))
    home.drop_out(HALL, home.at(12, 8), home.at(13, 7))
    home.stop(home.rows, home.at(14, 10), home.at(14, 19))
    daily, often = (home.load(only=("occupancy",)) for _ in range(2))
    replay.run(daily, home.until)
    for moment in np.sort(np.random.default_rng(seed).uniform(home.at(9), home.until, 80)):
        often.advance(float(moment))
        often.past_changed()
    replay.run(often, home.until)

    def found(engine):
        rows = engine.scene(home.until).ledger.observations.values()
        return {row.id: (row.kind, row.closed_at, row.resolution, row.concern) for row in rows}

    assert found(daily) == found(often)
    symptoms = {
        row.details["symptom"] for row in of_kind(daily.scene(home.until), Kind.SENSOR_FAULT)
    }
    assert symptoms == {"silent", "frozen", "ghosts", "unavailable", "hub"}
