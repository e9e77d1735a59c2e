"""Readings that each hold until the next, summarised by slot."""

import numpy as np

from ..model.arrays import Floats
from ..model.readings import SLOT_SECONDS, Slots
from ..model.spans import Spans


def summarise(times: Floats, values: Floats, within: Spans) -> Slots | None:
    """Summarise the part of the readings that lies `within`. NaN means no reading."""
    if not len(times) or not (within := within.clip(times[0], np.inf)):
        return None
    first = int(within.starts[0] // SLOT_SECONDS)
    count = int(np.ceil(within.ends[-1] / SLOT_SECONDS)) - first
    grid = (first + np.arange(count + 1.0)) * SLOT_SECONDS
    edges = np.unique(np.concatenate([grid, times, within.starts, within.ends]))
    starts, seconds = edges[:-1], np.diff(edges)
    held = values[times.searchsorted(starts, "right") - 1]
    seen = within.contains(starts + seconds / 2) & ~np.isnan(held)
    if not seen.any():
        return None
    held, seconds = held[seen], seconds[seen]
    filled, begins = np.unique((starts[seen] // SLOT_SECONDS).astype(int) - first, True)
    slots = Slots.unseen(first, count)
    slots.seconds[filled] = np.add.reduceat(seconds, begins)
    slots.mean[filled] = np.add.reduceat(held * seconds, begins) / slots.seconds[filled]
    slots.low[filled] = np.minimum.reduceat(held, begins)
    slots.high[filled] = np.maximum.reduceat(held, begins)
    return slots
