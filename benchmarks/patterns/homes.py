"""Real recordings, changed so that something is known to be true or false in them."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import HOUR, Clock
from home_rhythms_engine.model.entities import Entity, Rows

from .textbook import Pair

# Occasions a day, and the typical delay in seconds.
HABITS = tuple((per_day, delay) for per_day in (1, 6) for delay in (6, 30, 150, 800))
FOLLOWED_SHARE = 0.8
NEIGHBOUR = "neighbour_"


def first_row_at(recording: Recording) -> float:
    return min(float(rows.times[0]) for rows in recording.rows.values())


def with_habits(home: Recording, random: np.random.Generator) -> tuple[Recording, dict[Pair, int]]:
    """The home with a button and a lamp for each habit, and each pair's occasions a day."""
    clock, start, end = Clock(ZoneInfo(home.time_zone)), first_row_at(home), home.last_row_at
    midnights = np.array([clock.at(day) for day in range(clock.day(start), clock.day(end) + 1)])
    planted = {}
    for number, (per_day, delay) in enumerate(HABITS):
        hours = random.uniform(7, 22, per_day) + random.normal(0, 1, (len(midnights), per_day))
        causes = (midnights[:, None] + hours * HOUR).ravel()
        followed = causes[random.random(len(causes)) < FOLLOWED_SHARE]
        effects = followed + delay * random.lognormal(0, 0.3, len(followed))
        alone = random.uniform(start, end, len(midnights) // 2)
        pair = f"binary_sensor.button_{number}", f"light.lamp_{number}"
        home = _with_pulses(home, pair[0], causes)
        home = _with_pulses(home, pair[1], np.append(effects, alone))
        planted[pair] = per_day
    return home, planted


def with_neighbour(home: Recording, other: Recording) -> Recording:
    """Both homes' sensors on one wall clock."""
    midnights = []
    for recording in (home, other):
        clock = Clock(ZoneInfo(recording.time_zone))
        midnights.append(clock.at(clock.day(first_row_at(recording))))
    shift = midnights[0] - midnights[1]
    entities, rows = dict(home.entities), dict(home.rows)
    for entity_id, its in other.rows.items():
        first = int(its.times.searchsorted(first_row_at(home) - shift))
        if entity_id.startswith("binary_sensor.") and first < len(its.times):
            name = entity_id.replace(".", f".{NEIGHBOUR}")
            entities[name] = replace(other.entities[entity_id], entity_id=name)
            rows[name] = Rows(its.times[first:] + shift, its.states[first:])
    return replace(home, entities=entities, rows=rows)


def _with_pulses(home: Recording, entity_id: str, moments: Floats) -> Recording:
    start = first_row_at(home)
    moments = np.unique(moments[(moments > start) & (moments < home.last_row_at - 1)].round())
    times = np.append(start, np.column_stack([moments, moments + 0.5]))
    rows = Rows(times, ["off", *["on", "off"] * len(moments)])
    entities = {**home.entities, entity_id: Entity(entity_id, entity_id)}
    return replace(home, entities=entities, rows={**home.rows, entity_id: rows})
