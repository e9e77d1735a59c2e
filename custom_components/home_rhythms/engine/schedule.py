"""When cycles are due."""

from .model.clock import DAY, HOUR, MINUTE, Clock

# In the small hours, after the usual clock changes and before the recorder's purge at 04:12.
CYCLE_TIME_SECONDS = 3 * HOUR + 30 * MINUTE


def next_cycle(clock: Clock, interval_hours: int, after: float) -> float:
    """The first cycle later than `after`.

    Cycles are counted on the wall clock, so that a clock change neither skips nor doubles one.
    """
    interval = interval_hours * HOUR
    number = (clock.day(after) - 1) * DAY // interval
    while (due := clock.at(0, CYCLE_TIME_SECONDS + number * interval)) <= after:
        number += 1
    return due
