"""Puts faults into a series, and asks the engine about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.registry import THINGS
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.entities import Entity, Rows
from home_rhythms_engine.model.findings import Kind, Observation
from home_rhythms_engine.model.settings import Settings

from .sensors import Series


@dataclass(frozen=True)
class Fault:
    name: str
    within_hours: float
    change: Callable[[Floats, Floats], Floats]
    """The faulty readings, from the sound ones and from all that came before."""


def _running(before: Floats) -> float:
    return float(np.median(before[before > 20]))


FRIDGE_FAULTS = (
    Fault("dead", 6, lambda values, _: 0 * values),
    Fault("never resting", 6, lambda values, before: np.maximum(values, _running(before))),
    Fault("drawing 40% more", 24, lambda values, _: 1.4 * values),
)
ROOM_FAULTS = (
    Fault("4 degrees colder", 24, lambda values, _: values - 4),
    Fault("8 degrees colder", 6, lambda values, _: values - 8),
)


def recording_of(series: Series) -> Recording:
    changed = np.append(True, np.diff(series.values) != 0)
    rows = Rows(series.times[changed], [repr(value) for value in series.values[changed].tolist()])
    entity = Entity("sensor.tried", "sensor", series.device_class, series.unit)
    return Recording("UTC", {entity.entity_id: entity}, {entity.entity_id: rows})


def deviations(recording: Recording, until: float) -> list[Observation]:
    """The deviations of a whole replay."""
    engine = replay.load(recording, until, Settings(), {"signatures"})
    replay.run(engine, until)
    found = engine.scene(until).ledger.observations.values()
    return [row for row in found if row.kind is Kind.SIGNATURE_CHANGED]


def hours_to_notice(series: Series, fault: Fault, onset: float) -> float | None:
    """After one cycle, half a day before the onset. None if the fault was not noticed in time."""
    until, learned_at = onset + fault.within_hours * HOUR, onset - DAY / 2
    first, cut, last = series.times.searchsorted([onset - 30 * DAY, onset, until])
    before = series.values[first:cut]
    faulty = fault.change(series.values[cut - 1 : last], before)
    times = np.insert(series.times[first:last], cut - first, onset)
    recording = recording_of(replace(series, times=times, values=np.append(before, faulty)))
    engine = replay.load(recording, until, Settings())
    with engine.editing(learned_at) as scene:
        THINGS.cycle(scene)
    with engine.editing(until) as scene:
        THINGS.check(scene, onset)
    return (scene.ledger.new[0].detected_at - onset) / HOUR if scene.ledger.new else None
