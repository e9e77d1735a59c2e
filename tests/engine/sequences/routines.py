"""Homes with a planted routine."""

from random import Random

from home_rhythms_engine import replay
from home_rhythms_engine.report.sequences import list_sequences
from tests.engine.homes import Home

ONLY = ["patterns"]
CUPBOARD, KETTLE, FRIDGE, RADIO = STEPS = (
    "binary_sensor.cupboard",
    "switch.kettle",
    "binary_sensor.fridge",
    "switch.radio",
)


def breakfasts(days=28, happens=lambda entity_id, day: True, seed=0):
    """Four steps, half a minute apart, at about 07:00 and at weekends 08:30. Each also has a day
    in three on which it happens alone."""
    home, random = Home(days), Random(seed)
    starts = [
        home.at(day, (7 if day % 7 < 5 else 8.5) + random.gauss(0, 0.15)) for day in range(days)
    ]
    for place, entity_id in enumerate(STEPS):
        moments = [
            at + 30 * place + random.uniform(-5, 5)
            for day, at in enumerate(starts)
            if happens(entity_id, day)
        ]
        moments += (home.at(day, random.uniform(12, 22)) for day in range(0, days, 3))
        door = "door" if entity_id.startswith("binary") else None
        home.pulses(entity_id, moments, door, area="Kitchen")
    return home


def lived(home, *days):
    """The scene on each of these days of one replay."""
    engine = home.load(ONLY)
    for day in days:
        replay.run(engine, home.at(day))
        yield engine.scene(home.at(day))


def sequences(scene, **filters):
    return list_sequences(scene, **filters)["sequences"]


def steps(row):
    return tuple(step["entity_id"] for step in row["steps"])
