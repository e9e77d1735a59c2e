"""Numeric sensors for small homes."""

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.findings import DEVIATIONS, Kind
from tests.engine.homes import observations

ONLY = {"signatures"}


def sample(home, entity_id, value, device_class=None, *, noise=0.0, digits=2, step=1800, **about):
    """Add a sensor that reads `value(days since the start)`, and reports only changes."""
    times = np.arange(home.start, home.until, step)
    random = np.random.default_rng(list(entity_id.encode()))
    values = value((times - home.start) / DAY) + random.normal(0, noise, len(times))
    values = np.round(values, digits)
    changed = np.append(True, np.diff(values) != 0)
    rows = zip(times[changed].tolist(), values[changed].tolist(), strict=True)
    return home.add(entity_id, rows, device_class, **about)


def daily(days, level=20.0, swing=2.0):
    """Highest at 15:00."""
    return level + swing * np.cos(2 * np.pi * (days - 15 / 24))


def during(days, start, end=np.inf):
    return (days >= start) & (days < end)


def fridge(home, change=lambda day, watts: watts, *, run=900, rest=1800, seed=0, **about):
    """`change` gives the draw at each switch of the compressor."""
    random, moment, rows = np.random.default_rng(seed), home.start, []
    while moment < home.until:
        for watts, seconds in ((0, rest), (round(random.normal(80, 2), 1), run)):
            drawn = change((moment - home.start) / DAY, watts)
            if not rows or drawn != rows[-1][1]:
                rows.append((moment, drawn))
            moment += seconds * random.uniform(0.8, 1.2)
    return home.add("sensor.fridge", rows, "power", **{"unit": "W", **about})


def found(scene, *kinds):
    rows = observations(scene)
    return sorted((r for r in rows if r.kind in (kinds or DEVIATIONS)), key=lambda r: r.detected_at)


def deviations(home, **settings):
    return found(home.replay(ONLY, **settings))


def drifts(scene):
    return found(scene, Kind.DRIFT)


def hours_after(home, observation, day):
    return (observation.detected_at - home.start - day * DAY) / HOUR


def run_until(engine, moment):
    replay.run(engine, moment)
    return engine.scene(moment)
