"""A reading that used to change all the time, and now holds one value."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from ... import scoring
from ...history.faults import Symptom
from ...model.arrays import Bools
from ...model.clock import HOUR
from ...scene import Scene
from .holds import Holds, measuring, resting_values
from .onsets import (
    BEYOND_LONGEST,
    GIVEN_UP_SECONDS,
    LEAST_DAYS,
    PAST_SECONDS,
    Onset,
    can_be_mended,
    limit,
    open_faults,
    remembered,
)

# A room can hold its temperature to a tenth of a degree for hours, whatever it did last month. At
# the default sensitivity this makes the shortest limit about half a day. A judgement.
LEAST_YARDSTICK_SECONDS = 4 * HOUR
# A reading that often holds for longer is coarse, or moves only when people do.
MOST_YARDSTICK_SECONDS = 8 * HOUR


def onsets(scene: Scene, since: float) -> Iterator[Onset]:
    """Each sensor's first hold in the period that is a fault."""
    history, faulty, keys = scene.history, open_faults(scene), measuring(scene)
    for key in keys:
        scene.allow_stop()
        if key in faulty:
            continue
        if not _suspect(Holds.of(history.slots(key, since - LEAST_YARDSTICK_SECONDS)), since).any():
            continue
        holds = Holds.of(history.slots(key, since - GIVEN_UP_SECONDS - HOUR))
        suspect = _suspect(holds, since) & (holds.ends <= holds.changed_at + GIVEN_UP_SECONDS)
        for start in np.unique(holds.changed_at[suspect]).tolist():
            hold = suspect & (holds.changed_at == start)
            learn = partial(_learn, scene, key, start, float(holds.values[hold][0]), len(keys))
            most, usual = remembered(scene, ("frozen", key), start, learn)
            if len(late := holds.ends[hold & (holds.seconds >= most)]):
                matters = can_be_mended(scene.entity(key))
                yield Onset(Symptom.FROZEN, (key,), start, float(late[0]), usual, matters=matters)
                break


def _suspect(holds: Holds, since: float) -> Bools:
    """The slots that end one of the hours to judge, after hours without a change."""
    is_judged = (holds.ends > since) & (holds.ends % HOUR == 0) & holds.seen
    return np.asarray(is_judged & (holds.ends - holds.changed_at >= LEAST_YARDSTICK_SECONDS))


def _learn(scene: Scene, key: int, start: float, value: float, things: int) -> tuple[float, float]:
    """For how long a sensor may hold this value from `start`, and how long it usually holds one."""
    slots = scene.history.reported_slots(key, start - PAST_SECONDS, start)
    peaks = Holds.of(slots).daily_longest
    if len(peaks) < LEAST_DAYS or (resting := resting_values(slots)) is None or value in resting:
        return math.inf, 0.0
    if (usual := scoring.yardstick(peaks, HOUR)) > MOST_YARDSTICK_SECONDS:
        return math.inf, 0.0
    most = limit(scene, peaks, LEAST_YARDSTICK_SECONDS, things)
    return max(most, BEYOND_LONGEST * float(peaks.max())), usual
