"""Notices when the system clock leaps, as it does on a board that boots without one."""

import time
from typing import NamedTuple

from ..engine.model.clock import DAY, HOUR, MINUTE
from ..ingest.listener import now

# Less than this is the clock being trimmed, and is lost in any routine's own spread.
JUMP_SECONDS = 1 * MINUTE
# Believing a clock this far ahead would summarise events that are not yet old.
FAR_AHEAD_SECONDS = 30 * DAY
# Believing a clock this far behind would write the present over the past.
FAR_BEHIND_SECONDS = 1 * DAY
# Time for the network to come up and set it right. After that, the store was the one in error.
DOUBT_SECONDS = 1 * HOUR


class Look(NamedTuple):
    """One reading of the clock."""

    now: float
    jump_seconds: float
    doubted: bool


class ClockGuard:
    """Compares the wall clock with the time that has really passed, and with the store."""

    def __init__(self) -> None:
        self._offset = now() - time.monotonic()
        self._far_since: float | None = None

    def look(self, checked_until: float | None) -> Look:
        wall, steady = now(), time.monotonic()
        jump, self._offset = wall - steady - self._offset, wall - steady
        ahead = 0.0 if checked_until is None else wall - checked_until
        # Being far ahead without having leapt is only a long time switched off.
        leapt = jump > FAR_AHEAD_SECONDS or self._far_since is not None
        if not (ahead < -FAR_BEHIND_SECONDS or (leapt and ahead > FAR_AHEAD_SECONDS)):
            self._far_since = None
        elif self._far_since is None:
            self._far_since = steady
        doubted = self._far_since is not None and steady - self._far_since < DOUBT_SECONDS
        return Look(wall, jump if abs(jump) >= JUMP_SECONDS else 0.0, doubted)
