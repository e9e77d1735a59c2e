"""The delays that are tested, and what makes an event an anchor."""

from ...model.clock import MINUTE
from ...model.settings import Settings

# A judgement: steps of four to six times, so that any delay has a window not far above it. Each
# added lag is another test of every pair, which makes the Bonferroni correction stricter.
LADDER_SECONDS = (15.0, 60.0, 300.0, 1800.0)
# Fewer days than this can be one odd weekend.
MIN_DAYS = 3
# In a window this long, two things that merely happen together would pass in either order.
ORDERED_FROM_SECONDS = MINUTE
# So from that lag on, B must come after A this many times as often as before it. A judgement.
MIN_AFTER_PER_BEFORE = 2
# Window lengths to slide each way. Long windows slide fewer, to stay in the same part of the day.
SHORT_SLIDES, LONG_SLIDES, LONG_LAG_SECONDS = 20, 12, 5 * MINUTE


def lags(settings: Settings) -> tuple[float, ...]:
    """The lags to test: those of the ladder below the longest allowed, and that one."""
    longest = float(settings.max_lag_minutes * MINUTE)
    return (*(lag for lag in LADDER_SECONDS if lag < longest), longest)


def slides(lag_seconds: float) -> int:
    """How many of its lengths a window is slid each way, to see what a busy moment gives."""
    return LONG_SLIDES if lag_seconds >= LONG_LAG_SECONDS else SHORT_SLIDES


def quiet_seconds(lag_seconds: float) -> float:
    """How long A must have been quiet for its next event to be an anchor.

    With twice the lag, no two anchors share a window before or after them. The minimum makes a
    flurry count once at the short lags too.
    """
    return max(2 * lag_seconds, 2 * MINUTE)
