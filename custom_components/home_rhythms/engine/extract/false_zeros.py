"""Tells the zeros that some plugs report for a moment, in the middle of a steady draw."""

import math

from ..model.clock import DAY
from .runs import RUNNING_WATTS

# Longer than the one or two reports that such a zero lasts, and shorter than a compressor's rest.
LONGEST_SECONDS = 90.0
# The draw comes back to within this share of what it was. A judgement.
_ALIKE_SHARE = 0.25


class FalseZeros:
    """For a day after one false zero, a fall to zero is no reading until it has lasted.

    That needs no look ahead, and costs no energy: a zero adds none.
    """

    def __init__(self) -> None:
        self.believed_at: float | None = None
        """When the present zero will have lasted, if it is in doubt."""
        self._last = self._before = 0.0
        self._fell_at = self._doubted_until = -math.inf

    def doubts(self, at: float, watts: float) -> bool:
        """Take the next reading, and return whether it is in doubt."""
        if watts:
            is_back = abs(watts - self._before) <= _ALIKE_SHARE * self._before
            if not self._last and is_back and at - self._fell_at <= LONGEST_SECONDS:
                self._doubted_until = at + DAY
            self.believed_at = None
        elif self._last >= RUNNING_WATTS:
            self._before, self._fell_at = self._last, at
            self.believed_at = at + LONGEST_SECONDS if at < self._doubted_until else None
        self._last = watts
        return self.believed_at is not None
