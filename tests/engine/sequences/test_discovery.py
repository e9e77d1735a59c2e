"""What is a sequence, what is not, and when one took place."""

from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from home_rhythms_engine.detectors.sequences import Chain, Step, occurrences, reach
from home_rhythms_engine.detectors.sequences.occurrences import completions
from home_rhythms_engine.report.patterns import list_patterns
from tests.engine.homes import Home
from tests.engine.patterns.habits import copy
from tests.engine.sequences.routines import (
    CUPBOARD,
    FRIDGE,
    KETTLE,
    ONLY,
    RADIO,
    STEPS,
    breakfasts,
    sequences,
    steps,
)


def test_a_group_stands_for_its_members_and_what_is_wired_to_a_step_is_none():
    home = breakfasts()
    copy(home, RADIO, "switch.speaker", -0.2)
    copy(home, RADIO, "switch.speakers", 0.1, members=(RADIO, "switch.speaker"))
    copy(home, FRIDGE, "light.fridge", 0.3)
    scene = home.replay(ONLY)
    assert [*map(steps, sequences(scene))] == [(*STEPS[:3], "switch.speakers")]
    assert not list_patterns(scene, folded=False, status="confirmed")["patterns"]


def test_two_patterns_that_share_an_event_but_never_an_occasion_are_no_sequence():
    home, random = Home(28), Random(1)
    early, late = ([home.at(d, hour + random.random()) for d in range(28)] for hour in (7, 18))
    home.pulses(CUPBOARD, early, "door").pulses(KETTLE, [at + 20 for at in early + late])
    scene = home.pulses(RADIO, [at + 40 for at in late]).replay(ONLY)
    assert list_patterns(scene, status="confirmed")["total"] == 2
    assert sequences(scene) == []


def test_walking_up_and_down_a_corridor_is_at_most_one_sequence():
    home, random = Home(21), Random(2)
    fired = [[] for _ in range(5)]
    for day in range(home.days):
        for hour in range(7, 23, 2):
            at, first = home.at(day, hour + random.random()), random.randrange(2)
            for room in [*range(first, first + 4)][:: random.choice((1, -1))]:
                fired[room].append(at := at + random.uniform(4, 12))
    for room, moments in enumerate(fired):
        home.pulses(f"binary_sensor.room_{room}", moments, "motion", area=f"Room {room}")
    scene = home.replay(ONLY)
    assert list_patterns(scene, status="confirmed")["total"] > 10
    assert len(sequences(scene)) <= 1


@pytest.mark.parametrize("seed", range(2))
def test_planted_routines_are_each_told_once_and_never_joined(seed):
    """Two households keep the same hours, and each has a routine of its own."""
    home, random = Home(35), Random(seed)
    planted = [tuple(f"switch.{flat}_{n}" for n in range(random.randint(3, 6))) for flat in "ab"]
    for routine in planted:
        moments = [home.at(day, random.gauss(7, 0.4)) for day in range(home.days)]
        for entity_id in routine:
            delay = random.choice((6, 30, 100))
            moments = [at + delay * random.uniform(0.5, 1.5) for at in moments]
            alone = [random.uniform(home.start, home.until) for _ in range(20)]
            home.pulses(entity_id, moments + alone)
    rows = sequences(home.replay(ONLY))
    assert sorted(map(steps, rows)) == planted
    for row in rows:
        assert row["status"] == "confirmed" and row["expected_count"] < row["count"] <= home.days
        assert all(a["end"] <= b["start"] for a, b in pairwise(row["windows"]))


@pytest.mark.parametrize("seed", range(20))
def test_a_chain_is_completed_wherever_some_choice_of_events_fits_it(seed):
    random = np.random.default_rng(seed)
    chain = Chain((Step(0, "on"), Step(1, "on", 15), Step(2, "on", 60)))
    times = [np.sort(random.uniform(0, 600, random.integers(0, 12))) for _ in chain.steps]
    reached = reach(chain, lambda event: times[event.key], Home(1).clock)
    every = sorted((at, key) for key, its in enumerate(times) for at in its)
    fitting = {
        (a, b, c)
        for (a, i), (b, j), (c, k) in combinations(every, 3)
        if (i, j, k) == (0, 1, 2) and b - a <= 15 and c - b <= 60
    }
    assert set(reached[-1]) == {last for *_, last in fitting}
    assert set(map(tuple, completions(reached))) <= fitting


def test_an_occurrence_is_finished_unfinished_or_unseen():
    home = breakfasts(4, lambda entity_id, day: entity_id != FRIDGE or day in (0, 3))
    home.add(FRIDGE, [(home.at(2, 5), "unavailable"), (home.at(2, 10), "off")])
    scene = home.load().scene(home.until)
    events = (f"{CUPBOARD}:opened", f"{KETTLE}:on", f"{FRIDGE}:opened")
    chain = Chain(tuple(Step(*scene.find_event(name), 60) for name in events), opening=2)
    found = occurrences(scene, chain, home.start)
    assert np.isnan(found.finished).tolist() == [False, True, True, False]
    assert found.seen.tolist() == [True, True, False, True]
    assert (found.deadlines - found.began).tolist() == [60] * 4
