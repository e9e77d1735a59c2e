"""The present moment, and noticing when the clock jumps, as on a board that boots without one."""

import time
from typing import NamedTuple

from homeassistant.util import dt as dt_util

from ..engine.model.clock import DAY, HOUR, MINUTE

# Less than this is an ordinary correction, and is small beside any routine's own spread.
JUMP_SECONDS = 1 * MINUTE
# Trusting a clock this far ahead would let retention archive events that are not yet old.
FAR_AHEAD_SECONDS = 30 * DAY
# Trusting a clock this far behind would write the present over the past.
FAR_BEHIND_SECONDS = 1 * DAY
# Time for the network to come up and set the clock. After that, the clock is taken to be right.
DOUBT_SECONDS = 1 * HOUR


def now() -> float:
    """Return the present moment as a timestamp."""
    return dt_util.utcnow().timestamp()


class ClockReading(NamedTuple):
    """One reading of the clock."""

    now: float
    jump_seconds: float
    """How far it jumped since the last reading; negative if it was set back."""
    doubted: bool
    """It is too far from the store's time to be trusted yet."""


class ClockGuard:
    """Compares the wall clock with the time that has really passed, and with the store."""

    def __init__(self) -> None:
        self._offset = now() - time.monotonic()
        self._far_since: float | None = None

    def read(self, stored_until: float | None) -> ClockReading:
        """Read the clock. `stored_until` is the latest moment that the store knows of."""
        wall, steady = now(), time.monotonic()
        jump, self._offset = wall - steady - self._offset, wall - steady
        ahead = 0.0 if stored_until is None else wall - stored_until
        # Far ahead without a jump only means that Home Assistant was off for a long time.
        jumped = jump > FAR_AHEAD_SECONDS or self._far_since is not None
        if not (ahead < -FAR_BEHIND_SECONDS or (jumped and ahead > FAR_AHEAD_SECONDS)):
            self._far_since = None
        elif self._far_since is None:
            self._far_since = steady
        doubted = self._far_since is not None and steady - self._far_since < DOUBT_SECONDS
        return ClockReading(wall, jump if abs(jump) >= JUMP_SECONDS else 0.0, doubted)
