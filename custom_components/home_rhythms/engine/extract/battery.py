"""Says when a battery's level is low."""

from ..model.clock import HOUR

# A battery's reading wanders by several points with temperature and load.
HYSTERESIS_PERCENT = 10
# A judgement: many devices report every three hours, so a false 0% is corrected well within this.
ZERO_DOUBTED_SECONDS = 6 * HOUR


class Battery:
    """One battery's level. A sudden 0% is believed once it lasts, or another low level follows."""

    def __init__(self, low_percent: float, has_reported: bool) -> None:
        self._low_percent = low_percent
        self._has_reported = has_reported
        self.believed_at: float | None = None
        """When the 0% that is in doubt will have lasted long enough."""

    def is_low(self, at: float, percent: float, was_low: bool) -> bool:
        """Take a reading, and return whether the battery is known to be low."""
        has_reported, self._has_reported = self._has_reported, True
        if percent <= 0 and has_reported and not was_low:
            self.believed_at = self.believed_at or at + ZERO_DOUBTED_SECONDS
            return at >= self.believed_at
        self.believed_at = None
        return percent <= self._low_percent + (HYSTERESIS_PERCENT if was_low else 0)
