"""Habits to plant in a home, and what the engine says of them."""

from random import Random

from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.rhythms import list_rhythms

DOOR = "binary_sensor.door"
OPENED = f"{DOOR}:opened"


def habit(home, hour, days, spread=0.4, seed=0):
    random = Random(seed)
    return [home.at(day, hour + random.uniform(-spread, spread)) for day in days]


def at_random(home, per_day, first=0, last=None, seed=0):
    random, moments = Random(seed), [home.at(first)]
    while moments[-1] < home.at(last or home.days):
        moments.append(moments[-1] + random.expovariate(per_day / 86400))
    return moments[1:-1]


def with_door(home, moments, **about):
    return home.pulses(DOOR, moments, "door", **about)


def leave(home, *absences, person="person.ana"):
    rows = [row for gone, back in absences for row in ((gone, "not_home"), (back, "home"))]
    return home.add(person, [(home.start, "home"), *rows])


def replay(home, **settings):
    return home.replay(["rhythms"], **settings)


def rhythm(scene, event=OPENED):
    return next((row for row in list_rhythms(scene)["rhythms"] if row["event"] == event), None)


def raised(scene, *kinds):
    """Observations, oldest first."""
    return list_observations(scene, kinds=kinds)["observations"][::-1]


def minutes_from(row, hour):
    hours, minutes = map(int, row["usual_time"].split(":"))
    return abs((hours * 60 + minutes - hour * 60 + 720) % 1440 - 720)
