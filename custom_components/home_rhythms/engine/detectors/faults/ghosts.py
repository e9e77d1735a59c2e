"""A sensor that has begun to fire by itself.

It fires round the clock, also in the hours in which it used to rest and while nothing else in the
home stirs. The rest of the home must go on as well, or it may be a resident who keeps to one room.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

import numpy as np

from ...history.faults import Fault, Symptom
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...scene import Scene
from ...scoring.normal import Acceptance
from ...stats.daily_profiles import hours_of
from .firings import WINDOW_HOURS, Firings, in_last
from .onsets import LEAST_DAYS, PAST_SECONDS, Onset, limit, open_faults, remembered

# It fires in this share of all hours, and of those in which it should rest. No sensor in the real
# homes that we measured on does.
GHOST_SHARE = 0.5
# Anyone can have one sleepless night, so it must have fired for this many hours of two.
HOURS_A_NIGHT = 3
NIGHTS_APART_SECONDS = 16 * HOUR
# An hour of the day is one of rest if the sensor fired in it on at most this share of the days.
# The ghosts are gone once that holds again.
RESTING_SHARE = 0.2
# An hour is still if at most this share of the other sensors fired: none, in a small home.
STILL_SHARE = 0.1
# A resident's bad night reaches about this many hours of firing alone when it should rest.
LEAST_YARDSTICK_HOURS = 3
# The rest of the home goes on if it stirs in this many hours of the last day.
LIVELY_HOURS = 4
# With fewer still hours of rest in a day, there is no telling that it is over.
CALM_HOURS = 3


def onsets(firings: Firings) -> Iterator[Onset]:
    """The first moment in the period at which each sensor is found to see ghosts."""
    scene, faulty = firings.scene, open_faults(firings.scene)
    least = limit(scene, np.empty(0), LEAST_YARDSTICK_HOURS, len(firings.keys))
    least, stills = max(least, 2 * HOURS_A_NIGHT), _still(firings)
    suspect = in_last(WINDOW_HOURS, firings.fired & stills) >= least
    for row in np.flatnonzero(suspect.any(axis=1)).tolist():
        scene.allow_stop()
        if (key := firings.keys[row]) in faulty:
            continue
        fired, still = firings.fired[row], stills[row]
        starts = firings.start + np.arange(len(fired)) * HOUR
        restless = in_last(WINDOW_HOURS, fired) >= GHOST_SHARE * WINDOW_HOURS
        lively = in_last(24, ~still) >= LIVELY_HOURS
        for hour in np.flatnonzero(suspect[row] & restless & lively).tolist():
            window = slice(hour, hour + WINDOW_HOURS)
            if onset := _judge(scene, key, starts[window], fired[window], still[window], least):
                yield onset
                break


def calm_at(firings: Firings, fault: Fault) -> float | None:
    """The first moment in the period at which a sensor no longer sees ghosts, if there is one."""
    key = fault.entities[0]
    if not len(firings.moments) or key not in firings.rows:
        return None
    starts = firings.start + np.arange(firings.fired.shape[1]) * HOUR
    scene = firings.scene
    seen = scene.history.available(key, firings.start).contains(starts + HOUR / 2)
    still = _still(firings)[firings.rows[key]] & seen & _rests(scene, key, fault.start, starts)
    hours, alone = in_last(24, still), in_last(24, still & firings.fired[firings.rows[key]])
    calm = firings.moments[(hours >= CALM_HOURS) & (alone <= RESTING_SHARE * hours)]
    return float(calm[0]) if len(calm) else None


def _judge(
    scene: Scene, key: int, starts: Floats, fired: Bools, still: Bools, least: float
) -> Onset | None:
    """Judge one window, whose hours begin at `starts`. It must have fired alone in `least`."""
    should_rest = still & _rests(scene, key, float(starts[0]), starts)
    alone = starts[should_rest & fired]
    if len(alone) < max(least, GHOST_SHARE * np.count_nonzero(should_rest)):
        return None
    if alone[-HOURS_A_NIGHT] - alone[HOURS_A_NIGHT - 1] < NIGHTS_APART_SECONDS:
        return None
    for fault in scene.shelf(Fault).values():
        # What the user has called normal needs time to be learned.
        wait = PAST_SECONDS if fault.observation in scene.shelf(Acceptance) else 0
        if fault.entities == (key,) and (fault.end or 0) + wait > starts[0]:
            return None
    return Onset(Symptom.GHOSTS, (key,), float(alone[0]), float(starts[-1]) + HOUR)


def _still(firings: Firings) -> Bools:
    """For each sensor, the hours in which next to no sound sensor on another device fired."""
    entities, faulty = firings.scene.history.entities, open_faults(firings.scene)
    sound = np.array([key not in faulty for key in firings.keys], dtype=bool)
    fired = firings.fired & sound[:, None]
    own, parts = fired.astype(np.int64), sound.astype(np.int64)
    devices = defaultdict(list)
    for key, row in firings.rows.items():
        if device := entities[key].device:
            devices[device].append(row)
    for rows in devices.values():
        if len(rows) > 1:
            own[rows], parts[rows] = own[rows].sum(axis=0), parts[rows].sum()
    return np.asarray(fired.sum(axis=0) - own <= STILL_SHARE * (sound.sum() - parts)[:, None])


def _rests(scene: Scene, key: int, moment: float, starts: Floats) -> Bools:
    """Whether the sensor used to rest in each of these hours, in the days before a moment."""
    end = moment // DAY * DAY
    resting = remembered(scene, ("ghosts", key), end, partial(_resting_hours, scene, key, end))
    return resting[hours_of(scene.clock.wall(starts))]


def _resting_hours(scene: Scene, key: int, end: float) -> Bools:
    """For each hour of the day, whether the sensor seldom fired in it before `end`."""
    history, start = scene.history, end - PAST_SECONDS
    starts = np.arange(start, end, HOUR, dtype=np.float64)
    times = history.events(key, None, start, end).times
    fired = times.searchsorted(starts + HOUR) > times.searchsorted(starts)
    seen = (history.observed(key, start, end) - history.excluded).contains(starts + HOUR / 2)
    hours = hours_of(scene.clock.wall(starts[seen]))
    days = np.bincount(hours, minlength=24)
    return (days >= LEAST_DAYS) & (np.bincount(hours, fired[seen], 24) <= RESTING_SHARE * days)
