"""A power sensor's recent draw, as steps: small enough to keep, and fine enough to learn from."""

import math

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.clock import DAY, MINUTE
from ..model.spans import Spans
from .runs import MOST_IDLE_WATTS, is_dip

# Four weeks hold several runs of a weekly appliance. The steps hold about ten washes that were
# reported every few seconds, in some 20 kB.
KEPT_SECONDS = 28 * DAY
KEPT_STEPS = 6000
# Readings this close are one step. Both are judgements of a plug's noise.
_ALIKE_WATTS, _ALIKE_SHARE = 2.0, 0.25
# Well above standby, only a draw's mean matters, so it is averaged over this long.
_BUSY_WATTS, _BUSY_STEP_SECONDS = 2 * MOST_IDLE_WATTS, 5 * MINUTE


class DrawRecorder:
    """Collects readings that each hold until the next."""

    def __init__(self, since: float) -> None:
        self._at, self._held = since, math.nan
        self._seconds: list[float] = []
        self._watts: list[float] = []

    def take(self, at: float, watts: float) -> None:
        """Take the next reading, or NaN. One from before the recording began is passed over."""
        if at < self._at:
            return
        seconds, held = at - self._at, self._held
        self._at, self._held = at, watts
        if not seconds:
            return
        if self._watts and self._continues(seconds, held):
            self._seconds[-1] += seconds
            self._watts[-1] += (held - self._watts[-1]) * seconds / self._seconds[-1]
        else:
            self._seconds.append(seconds)
            self._watts.append(held)

    def after(self, seconds: Floats, watts: Floats) -> tuple[Floats, Floats]:
        """The given earlier steps and then the recorded ones, as far back as steps are kept."""
        seconds = np.append(seconds, self._seconds)[-KEPT_STEPS:]
        watts = np.append(watts, self._watts)[-KEPT_STEPS:]
        seen = np.where(np.isnan(watts), 0, seconds)
        kept = seen.sum() - np.cumsum(seen) < KEPT_SECONDS
        # Rounded as they are stored, so that a restart changes nothing.
        return seconds[kept].astype(np.float32), watts[kept].astype(np.float32)

    def _continues(self, seconds: float, watts: float) -> bool:
        last = self._watts[-1]
        if abs(watts - last) <= max(_ALIKE_WATTS, _ALIKE_SHARE * abs(last)):
            return True
        is_busy = watts > _BUSY_WATTS and last > _BUSY_WATTS
        return is_busy and max(seconds, self._seconds[-1]) < _BUSY_STEP_SECONDS


class Draw:
    """Steps laid end to end, with time counted from the first."""

    def __init__(self, seconds: Floats, watts: Floats) -> None:
        self.edges = np.append(0.0, np.cumsum(seconds, dtype=float))
        self.seconds = np.where(np.isnan(watts), 0, seconds).astype(float)
        """How long each step was seen."""
        self.watts = np.nan_to_num(watts).astype(float)
        self.seen_seconds = float(self.seconds.sum())

    def time_of(self, steps: Bools, bridge_seconds: float) -> Spans:
        """The time of these steps, joined across gaps of up to this length."""
        return Spans.merged(self.edges[:-1][steps], self.edges[1:][steps], bridge_seconds)

    def bursts(self, least_watts: float) -> Spans:
        """The time in which it drew this much, joined across dips."""
        on = self.time_of(self.watts >= least_watts, 0)
        apart = ~is_dip(on.starts[1:] - on.ends[:-1], (on.ends - on.starts)[:-1])
        return (
            Spans(on.starts[np.append(True, apart)], on.ends[np.append(apart, True)]) if on else on
        )

    def joules(self, starts: Floats, ends: Floats) -> Floats:
        """The energy that was drawn between each pair of moments."""
        totals = np.append(0.0, np.cumsum(self.watts * self.seconds))
        before, after = (np.interp(at, self.edges, totals) for at in (starts, ends))
        return np.asarray(after - before)

    def watts_at(self, moments: Floats) -> Floats:
        """The draw at moments before the end."""
        return np.asarray(self.watts[self.edges.searchsorted(moments, "right") - 1])
