"""Homes with a planted habit."""

from dataclasses import replace

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.model.entities import Origin
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.observations import list_observations
from home_rhythms_engine.report.patterns import list_patterns
from tests.engine.homes import Home

DOOR, LIGHT = "binary_sensor.front_door", "light.hall"
ONLY = ["patterns"]


def visits(home, random, hours=(8, 13, 19)):
    """A few moments each day, by day."""
    return [
        (day, home.at(day, hour + random.uniform(-1.5, 1.5)))
        for day in range(home.days)
        for hour in hours
    ]


def door_and_light(days=14, follows=lambda day: True, rate=0.9, delay=8, seed=0, **visiting):
    """The light follows the door on the days that `follows` allows, and also turns on alone."""
    home, random = Home(days), np.random.default_rng(seed)
    opened = visits(home, random, **visiting)
    lit = [
        at + delay * random.uniform(0.5, 1.5)
        for day, at in opened
        if random.random() < rate and follows(day)
    ]
    alone = random.uniform(home.start, home.until, days)
    home.pulses(DOOR, [at for _, at in opened], "door", area="Porch")
    return home.pulses(LIGHT, [*lit, *alone], area="Hall")


def copy(home, source, target, after_seconds, device_class=None, **about):
    """Another entity that does what the source does, a little later."""
    rows = [(at + after_seconds, state) for at, state in home.rows[source]]
    return home.add(target, rows, device_class, **about)


def replay_with_automated(home, entity_id):
    recording = home.recording()
    rows = recording.rows[entity_id]
    recording.rows[entity_id] = replace(rows, origins=[Origin.AUTOMATION] * len(rows.times))
    engine = replay.load(recording, home.until, Settings(), ONLY)
    replay.run(engine, home.until)
    return engine.scene(home.until)


def patterns(scene, **filters):
    return list_patterns(scene, **filters)["patterns"]


def pair(row):
    return row["event_a"].partition(":")[0], row["event_b"].partition(":")[0]


def announced(scene):
    return [row["kind"] for row in reversed(list_observations(scene)["observations"])]
