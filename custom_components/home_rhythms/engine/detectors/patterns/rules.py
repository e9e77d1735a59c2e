"""What may be tested, and on which time."""

from ...model.clock import DAY, MINUTE
from ...model.settings import Settings
from ...model.spans import Spans
from ...scene import Scene

LADDER_SECONDS = (15.0, 60.0, 300.0, 1800.0)
# Fewer days than this can be one odd weekend.
MIN_DAYS = 3
# Comings and goings are habits too. Only an absence longer than this is a holiday.
HOLIDAY_AFTER_SECONDS = DAY


def lags(settings: Settings) -> tuple[float, ...]:
    """The ladder, ending at the longest lag that is allowed."""
    longest = float(settings.max_lag_minutes * MINUTE)
    return (*(lag for lag in LADDER_SECONDS if lag < longest), longest)


def quiet_seconds(lag_seconds: float) -> float:
    """The gap that makes an anchor: no two anchors share a window before or after them."""
    return max(2 * lag_seconds, 2 * MINUTE)


def left_out(scene: Scene, start: float) -> Spans:
    """Excluded periods, and holidays from their second day on."""
    away = scene.history.away(start - HOLIDAY_AFTER_SECONDS)
    return scene.history.excluded | Spans.merged(away.starts + HOLIDAY_AFTER_SECONDS, away.ends)
