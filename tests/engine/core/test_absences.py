"""One definition of a trip, for every detector."""

import pytest

from home_rhythms_engine.history.absences import known_trips, trips
from home_rhythms_engine.model.clock import HOUR
from tests.engine.homes import Home


@pytest.mark.parametrize(
    ("changes", "whole", "known"),
    [
        ({10: "not_home", 33: "home"}, [], []),
        ({10: "not_home", 50: "home"}, [(10, 50)], [(34, 50)]),
        ({10: "not_home", 30: "home", 30.5: "not_home", 50: "home"}, [], []),
        ({10: "not_home", 30: "unknown", 30.5: "not_home", 50: "home"}, [(10, 50)], [(34, 50)]),
    ],
)
def test_a_trip_is_a_whole_day_away_which_a_visit_ends_and_a_restart_does_not(
    changes, whole, known
):
    home = Home(4, zone="UTC")
    home.add(
        "person.ana", [(home.at(0, hour), state) for hour, state in {0: "home", **changes}.items()]
    )
    history = home.load(only=()).scene(home.until).history
    for find, expected in ((trips, whole), (known_trips, known)):
        hours = [
            tuple((at - home.start) / HOUR for at in span) for span in find(history, home.start)
        ]
        assert hours == expected
