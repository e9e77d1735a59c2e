"""A routine's card, its fact and the answer about it give one time: the present one."""

import numpy as np
import pytest

from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.report.facts import get_facts
from home_rhythms_engine.stats.usual_times import usual_times
from tests.engine.homes import Home
from tests.engine.rhythms.habits import OPENED, habit, minutes_from, rhythm, with_door


def told(home):
    scene = home.replay(["rhythms", "facts"])
    [fact] = get_facts(scene, subject=OPENED, predicate="usual_time")["facts"]
    return scene, rhythm(scene), fact


@pytest.mark.parametrize("days", [35, 49])
def test_a_habit_that_has_moved_has_its_new_time_everywhere(days):
    home = Home(days)
    moments = habit(home, 19.3, range(21), 0.3) + habit(home, 20.8, range(21, days), 0.3)
    scene, row, fact = told(with_door(home, moments))
    assert minutes_from(row, 20.8) < 10 and row["usual_times"][0]["from"] > "20:15"
    answer = ask(scene, "When does the door usually open?")
    assert row["usual_time"] == answer["value"]
    assert fact["text"].endswith(f"at {row['usual_time']}.")
    assert ("lately" in fact["text"]) == (days == 35)


def test_the_weekend_has_its_own_time_everywhere():
    home = Home(35)
    moments = habit(home, 7.6, [day for day in range(35) if day % 7 < 5], 0.2)
    moments += habit(home, 9, [day for day in range(35) if day % 7 >= 5], 0.2)
    scene, row, fact = told(with_door(home, moments))
    early, late = (usual["time"] for usual in row["usual_times"])
    assert "07:25" < early < "07:50" and "08:45" < late < "09:15"
    assert row["summary"].endswith(f"at about {early} on weekdays and {late} at weekends.")
    assert fact["text"].endswith(f"at {early} on weekdays, and at {late} at weekends.")
    assert ask(scene, "When does the door usually open at weekends?")["value"] == late


@pytest.mark.parametrize("spread", [5 * MINUTE, 30 * MINUTE, HOUR])
def test_mere_scatter_is_seldom_taken_for_a_weekend_or_a_move(spread):
    random, days, odd = np.random.default_rng(0), np.arange(42), 0
    for _ in range(100):
        began = random.normal(8 * HOUR, spread, len(days))
        found = usual_times(days, began, began, tuple(range(7)))
        odd += len(found) > 1 or abs(found[0].time - 8 * HOUR) > spread
    assert odd <= 8
