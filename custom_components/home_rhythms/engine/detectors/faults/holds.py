"""How long readings have held one value."""

from dataclasses import dataclass

import numpy as np

from ...extract.taxonomy import NUMBER, source_of
from ...model.arrays import Bools, Floats
from ...model.clock import DAY
from ...model.readings import SLOT_SECONDS, Slots
from ...scene import Scene
from .onsets import daily_peaks, is_in_home


@dataclass(frozen=True, slots=True)
class Holds:
    """One sensor's slots, each as of its end."""

    ends: Floats
    seen: Bools
    values: Floats
    """The lowest reading of the latest slot that was seen."""
    changed_at: Floats
    """The end of the latest slot in which the reading changed, or minus infinity."""
    seconds: Floats
    """For how long it has been seen to hold since then."""

    @classmethod
    def of(cls, slots: Slots) -> "Holds":
        seen, numbers = slots.seconds > 0, np.arange(len(slots))
        latest = np.maximum.accumulate(numbers * seen)
        lows, highs = slots.low[latest], slots.high[latest]
        changed = seen & (lows != highs)
        # It can also change at a slot's very edge, or while it is not seen.
        changed[1:] |= seen[1:] & ((lows[1:] < lows[:-1]) | (lows[1:] > highs[:-1]))
        ends, total = slots.starts + SLOT_SECONDS, np.cumsum(seen) * float(SLOT_SECONDS)
        changed_at = np.maximum.accumulate(np.where(changed, ends, -np.inf))
        return cls(ends, seen, lows, changed_at, total - np.maximum.accumulate(total * changed))

    @property
    def daily_longest(self) -> Floats:
        """The longest hold of each day that was seen."""
        return daily_peaks(self.ends[self.seen], self.seconds[self.seen])


def measuring(scene: Scene) -> list[int]:
    """The sensors whose reading can freeze. A plug that holds its level tells of its appliance."""
    entities = scene.history.entities
    return [
        key for key, row in entities.items() if source_of(row) is NUMBER and is_in_home(scene, key)
    ]


def resting_values(slots: Slots) -> set[float] | None:
    """The values at which a sound sensor can stay, or None if it can stay at any, as a meter can.

    They are zero, and a floor or ceiling that it has reached on several days: darkness, fresh air,
    saturation.
    """
    seen = slots.seconds > 0
    days, lows, highs = slots.starts[seen] // DAY, slots.low[seen], slots.high[seen]
    steps = np.diff(slots.mean[seen])
    # A total falls only when it is reset.
    if np.count_nonzero(steps < 0) * 10 <= np.count_nonzero(steps > 0) or not len(steps):
        return None
    edges = ((lows, lows.min()), (highs, highs.max()))
    return {0.0, *(float(edge) for row, edge in edges if len(set(days[row == edge])) >= 3)}
