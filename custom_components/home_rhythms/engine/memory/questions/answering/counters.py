"""What a meter, or a power sensor, had counted by each moment, on through resets and glitches."""

from dataclasses import dataclass

import numpy as np

from ....extract.units import conversion, to_watts
from ....model.arrays import Bools, Floats
from ....model.clock import HOUR
from ....model.spans import NEVER, Spans
from .event_log import TICK_SECONDS
from .series import Series, Summaries

# As in Home Assistant's statistics, a fall of up to this share is a correction, and no reset.
_RESET_SHARE = 0.1
# A reading that regains its old height within this long was only wrong for a while, as after a
# reboot. One that is reset every night takes longer.
_RECOVERY_SECONDS = 3 * HOUR
# More than any home draws in an hour. A judgement.
_MOST_AN_HOUR = {"kWh": 150.0, "m³": 20.0}


@dataclass(frozen=True, slots=True)
class Counter:
    """A running total, which is taken to grow evenly from each of its times to the next."""

    times: Floats
    totals: Floats
    seen: Spans
    bridged: Spans = NEVER
    """Gaps of which it is known how much was counted, but not when."""

    def advance(self, spans: Spans) -> float:
        """How much it counted in these spans."""
        if not spans or not len(self.times):
            return 0.0
        before, after = np.interp([spans.starts, spans.ends], self.times, self.totals)
        return float((after - before).sum())

    def doubt(self, spans: Spans) -> Spans:
        """The part of these spans of which it cannot tell. A gap wholly inside them is no doubt."""
        starts, ends = self.bridged.starts, self.bridged.ends
        inside = spans.seconds_between(starts, ends) >= ends - starts - TICK_SECONDS
        return spans - self.seen - Spans(starts[inside], ends[inside])


def energy_counter(series: Series) -> Counter:
    """The kWh that a power sensor adds up to. Unlike a meter, it counts nothing while unseen."""
    rows, seen = series.levels()
    hours = seen.seconds_between(rows.starts, rows.ends) / HOUR
    used = rows.mean * hours * to_watts(series.unit) / 1000
    totals = np.cumsum(used)
    return Counter(_in_turn(rows.starts, rows.ends), _in_turn(totals - used, totals), seen)


def stored_counter(series: Series) -> Counter:
    """A meter's count by its stored readings."""
    times, readings, false = meter_readings(series)
    if not len(times):
        return Counter(times, readings, NEVER)
    steps, seconds = np.diff(readings), np.diff(times)
    is_reset = _is_reset(readings)
    # After a reset it has counted from zero, unless another meter has taken its place.
    steps[is_reset] = np.where(readings[1:] <= readings[:-1] / 2, readings[1:], 0)[is_reset]
    is_leap = _is_leap(series.unit, steps, seconds, readings[1:])
    steps[is_leap] = 0
    whole = Spans.of([(times[0], times[-1] + TICK_SECONDS)])
    lost = Spans.merged(times[:-1][is_leap], times[1:][is_leap])
    seen = (series.observed & whole) - false - lost
    # One that is reset at times may have been so unseen, and have counted any amount before.
    unknown = lost | (whole - series.observed if is_reset.any() else NEVER)
    return Counter(times, np.append(0, np.cumsum(steps)), seen, whole - seen - unknown)


def statistics_counter(series: Series) -> Counter:
    """A meter's count by its statistics, in which a false reading often leaves a leap for good."""
    hours = series.hours
    known = ~np.isnan(hours.total)
    times, steps = hours.starts[known] + HOUR, np.diff(hours.total[known])
    if not len(times):
        return Counter(times, steps, NEVER)
    seconds, readings = np.diff(times), np.nan_to_num(hours.reading[known][1:])
    is_leap = _is_leap(series.unit, np.abs(steps), seconds, readings)
    totals = np.append(0, np.cumsum(np.where(is_leap, 0, steps)))
    seen, bridged = (
        Spans.merged(times[:-1][which & ~is_leap], times[1:][which & ~is_leap]) & series.borrowed
        for which in (seconds <= HOUR, seconds > HOUR)
    )
    # A gap that reaches into our own record is not wholly the statistics' to tell of.
    is_whole = np.isin(bridged.starts, times) & np.isin(bridged.ends, times)
    return Counter(times, totals, seen, Spans(bridged.starts[is_whole], bridged.ends[is_whole]))


def meter_readings(series: Series) -> tuple[Floats, Floats, Spans]:
    """When a meter showed what, at both ends of each summary; and the time when it was wrong."""
    times, readings = _at_both_ends(series.stored)
    is_leap = _is_leap(series.unit, np.diff(readings), np.diff(times), readings[1:])
    leaps, false = np.flatnonzero(is_leap), []
    kept = np.ones(len(times), bool)
    for fall in np.flatnonzero(_is_reset(readings)).tolist():
        if not kept[fall + 1]:
            continue
        height, depth = readings[fall : fall + 2]
        rise = leaps[leaps < fall][-1:]
        if len(rise) and kept[rise[0] + 1] and _is_near(readings[rise[0]], depth):
            first, last = int(rise[0]), fall + 1  # A false height is over.
        else:
            first, last = fall, fall + 1 + int(np.argmax(readings[fall + 1 :] >= height))
            is_soon = times[last] - times[first] <= _RECOVERY_SECONDS
            if readings[last] < height or not (is_soon or is_leap[last - 1]):
                continue
        kept[first + 1 : last] = False
        false.append((times[first], times[last]))
    return times[kept], readings[kept], Spans.of(false)


def _at_both_ends(rows: Summaries) -> tuple[Floats, Floats]:
    """A summary runs from its lowest to its highest, unless the reading fell within it."""
    before = np.append(np.nan, rows.high)[:-1]
    fell = (rows.low < before) & (before <= rows.high)
    first, last = np.where(fell, [rows.high, rows.low], [rows.low, rows.high])
    return _in_turn(rows.starts, rows.ends - TICK_SECONDS), _in_turn(first, last)


def _is_reset(readings: Floats) -> Bools:
    """For each step, whether it falls too far to be a correction."""
    return np.asarray((readings[1:] >= 0) & (readings[1:] < (1 - _RESET_SHARE) * readings[:-1]))


def _is_leap(unit: str | None, steps: Floats, seconds: Floats, readings: Floats) -> Bools:
    """For each step up to a reading, whether it is too large to have been used."""
    limits = (most * to[0] for own, most in _MOST_AN_HOUR.items() if (to := conversion(own, unit)))
    most = next(limits, np.inf) * np.maximum(seconds / HOUR, 1)
    return np.asarray((steps > most) & (steps > _RESET_SHARE * readings))


def _is_near(before: float, after: float) -> bool:
    """Whether a reading carries on from an earlier one."""
    return 0 < before <= after <= (1 + _RESET_SHARE) * before


def _in_turn(first: Floats, second: Floats) -> Floats:
    return np.column_stack([first, second]).ravel()
