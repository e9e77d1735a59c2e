"""The delays that are tested, and what makes an event an anchor."""

from ...model.clock import MINUTE
from ...model.settings import Settings

LADDER_SECONDS = (15.0, 60.0, 300.0, 1800.0)
# Fewer days than this can be one odd weekend.
MIN_DAYS = 3


def lags(settings: Settings) -> tuple[float, ...]:
    """The ladder, ending at the longest lag that is allowed."""
    longest = float(settings.max_lag_minutes * MINUTE)
    return (*(lag for lag in LADDER_SECONDS if lag < longest), longest)


def quiet_seconds(lag_seconds: float) -> float:
    """The gap that makes an anchor: no two anchors share a window before or after them."""
    return max(2 * lag_seconds, 2 * MINUTE)
