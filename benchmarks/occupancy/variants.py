"""Other homes made from a real one: other sensors, other hours, other days to learn from."""

from collections import defaultdict
from dataclasses import replace
from random import Random

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, MINUTE
from home_rhythms_engine.model.entities import Entity, Rows
from home_rhythms_engine.model.spans import Spans

from .households import rows_of


def first_row_at(recording: Recording) -> float:
    return min(float(rows.times[0]) for rows in recording.rows.values())


def variant(recording: Recording, seed: int) -> Recording:
    """The home begun on another day, up to an hour earlier or later, often with other sensors."""
    random = Random(seed)
    recording = _rotated(recording, random)
    if seed % 4 == 3:
        return _one_sensor_an_area(recording)
    kept = 1.0 if seed % 4 == 0 else 2 / 3
    names = [name for name in recording.rows if _is_person(name) or random.random() < kept]
    return replace(recording, rows={name: recording.rows[name] for name in names})


def without_persons(recording: Recording) -> Recording:
    rows = {name: rows for name, rows in recording.rows.items() if not _is_person(name)}
    return replace(recording, rows=rows)


def _is_person(entity_id: str) -> bool:
    return entity_id.startswith("person.")


def _rotated(recording: Recording, random: Random) -> Recording:
    """The first days moved to the end."""
    start = first_row_at(recording)
    days = int((recording.last_row_at - start) // DAY)
    shift = random.randrange(days) * DAY + random.uniform(-60, 60) * MINUTE
    rotated = {}
    for name, rows in recording.rows.items():
        times = rows.times[rows.times < start + days * DAY]
        if len(times):
            times = start + (times - start - shift) % (days * DAY)
            order = np.argsort(times, kind="stable")
            states = [rows.states[index] for index in (order[-1], *order)]
            rotated[name] = Rows(np.append(start, times[order]), states)
    return replace(recording, rows=rotated)


def _one_sensor_an_area(recording: Recording) -> Recording:
    merged = replace(recording, entities={}, rows={})
    by_area = defaultdict(list)
    for name, rows in recording.rows.items():
        if _is_person(name):
            merged.entities[name], merged.rows[name] = recording.entities[name], rows
        else:
            by_area[recording.entities[name].area].append(rows.times[1:])
    for number, (area, times) in enumerate(by_area.items()):
        name, moments = f"binary_sensor.motion_{number}", np.concatenate(times)
        merged.entities[name] = Entity(name, name, "motion", area=area, area_name=area)
        pulses = Spans.merged(moments, moments + 5)
        merged.rows[name] = rows_of(pulses, first_row_at(recording), "off", "on")
    return merged
