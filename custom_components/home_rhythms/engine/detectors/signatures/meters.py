"""Turns a meter's total into what was used, and when."""

import numpy as np

from ...model.arrays import Floats
from ...model.readings import Slots
from ...stats.quantiles import quantile
from ...stats.windows import SLOTS_PER_HOUR, trailing, trailing_mean

# A total that regains its old height within this long was only wrong for a while, as after a
# reboot. One that is reset every night takes longer.
RECOVERY_HOURS = 3
# Such a recovery is a step of at least this share of the total. Smaller ones do no harm.
RECOVERY_SHARE = 0.1
# A total that is low for more of the time than this was really reset. It is about a day in four
# weeks, which is how long a meter that was replaced goes unjudged.
FALSE_TOTAL_SHARE = 0.04
# A meter's reading turns back, other than by a reset, on fewer of its moves than this.
METER_REVERSALS = 0.03


def direction(slots: Slots) -> int:
    """1 for readings that count up, -1 for those that count down, and 0 for anything else."""
    moves = np.diff(slots.high)
    # A fall to a tenth or less is a reset. A meter needs five moves, and three for each reset, so
    # that a signal that merely switches on and off is none. These are judgements.
    resets = (moves < 0) & (slots.low[1:] <= 0.1 * slots.high[:-1])
    ups, downs = int((moves > 0).sum()), int((moves < 0).sum())
    if ups >= max(3 * resets.sum(), 5) and downs - resets.sum() <= METER_REVERSALS * ups:
        return 1
    return -1 if downs >= 5 and ups <= METER_REVERSALS * downs else 0


def least_total(slots: Slots) -> float | None:
    """Half its usual total, for a meter that is next to never under that, or else None."""
    totals = slots.high[slots.seconds > 0]
    if not len(totals) or (half := quantile(totals, 0.5) / 2) <= 0:
        return None
    return half if (totals < half).mean() < FALSE_TOTAL_SHARE else None


def advances(slots: Slots, counts: int) -> Floats:
    """How far a meter moved in each slot. NaN where it was reset, or came back from a false 0."""
    total = slots.high if counts > 0 else -slots.low
    moved = np.diff(total, prepend=np.nan)
    moved[moved < 0] = np.nan
    # Long-term statistics count from another zero than the meter does.
    moved[np.diff(slots.seeded, prepend=False)] = np.nan
    if len(leaps := np.flatnonzero(moved > RECOVERY_SHARE * np.abs(total))):
        height = np.fmax.reduce(trailing(total, RECOVERY_HOURS, leaps - 1), axis=1)
        moved[leaps[(total[leaps - 1] < height) & (height <= total[leaps])]] = np.nan
    return moved


def rates(slots: Slots, counts: int, least: float | None = None) -> Slots:
    """A meter's advance in the hour up to each slot. Any other readings stay as they are.

    Over less than an hour, a meter that reports twice an hour would seem to run and rest.
    Totals under `least` are passed over.
    """
    if not counts:
        return slots
    if least is not None:
        slots = slots.only(slots.seeded | (slots.high >= least))
    rate = SLOTS_PER_HOUR * trailing_mean(advances(slots, counts), 1, np.arange(len(slots)))
    seen = ~np.isnan(rate + slots.mean)
    return Slots(slots.first, rate, rate, rate, slots.seconds).only(seen)


def by_whole_hours(hourly: Slots) -> Floats:
    """Those of a meter's `rates` that cover one hour of the clock, and NaN for the others."""
    last = (hourly.first + 1 + np.arange(len(hourly))) % SLOTS_PER_HOUR == 0
    return np.where(last, hourly.mean, np.nan)
