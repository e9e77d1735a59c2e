"""How often something happens at each time of the week, with strength shared between days."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import MINUTE, weekday
from ...model.readings import SLOT_SECONDS
from .series import COLUMN_SECONDS, COLUMNS, Calendar

# Habits wander by about this much from day to day.
SMOOTHING_SECONDS = 35 * MINUTE
# Follows the seasons, and still gives each weekday several days' weight.
HALF_LIFE_DAYS = 28
# A weekday leans on the other workdays or the rest of the weekend, and those on all days, as if on
# one of these numbers of days of their own: the one that best foretells each day from the others.
# So weekdays differ as soon as, and as far as, the home's own days show that they do.
BORROWED_DAYS = (64, 8, 1)

_apart = np.abs(np.arange(COLUMNS) - np.arange(COLUMNS)[:, None])
_apart_seconds = np.minimum(_apart, COLUMNS - _apart) * COLUMN_SECONDS
_KERNEL = np.exp(-0.5 * (_apart_seconds / SMOOTHING_SECONDS) ** 2)
_SLOTS_IN_KERNEL = float(_KERNEL[0].sum()) * COLUMN_SECONDS / SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class Profile:
    week: Floats
    """The share of slots, by series, weekday and column."""
    held_out: Floats
    """By series, past day and column: the share to be expected had that day not been seen."""
    any_day_held_out: Floats
    """The same, with no regard to weekdays."""
    days: Floats
    """By weekday and column: how many days of that weekday were seen."""


def learn_profile(series: Bools, usable: Bools, calendar: Calendar) -> Profile:
    """Learn each row of `series` from the usable slots."""
    rows = calendar.days - calendar.days[0]
    count = int(rows.max()) + 1
    if not usable.any():
        nothing = np.zeros((len(series), count, COLUMNS))
        return Profile(
            np.zeros((len(series), 7, COLUMNS)), nothing, nothing, np.zeros((7, COLUMNS))
        )
    cells = rows * COLUMNS + calendar.columns
    totals = [np.bincount(cells[usable & row], minlength=count * COLUMNS) for row in series]
    totals.append(np.bincount(cells[usable], minlength=count * COLUMNS))
    table = np.array(totals, dtype=np.float64).reshape(-1, count, COLUMNS)
    weekdays = weekday(calendar.days[0] + np.arange(count, dtype=np.int64))
    recency = 0.5 ** (np.arange(count)[::-1] / HALF_LIFE_DAYS)

    # The targets are the seven weekdays, and then each past day without itself.
    targets = np.append(np.arange(7), weekdays)
    others = np.vstack([np.ones((7, count)), 1 - np.eye(count)]) * recency
    smooth = table @ _KERNEL
    sums = others @ smooth
    mean = (table[:-1].sum(axis=(1, 2)) / max(table[-1].sum(), 1))[:, None, None]
    rates = any_day = (sums[:-1] + mean) / (sums[-1] + 1)
    borrowed = np.array(BORROWED_DAYS)[:, None, None, None] * _SLOTS_IN_KERNEL
    for kind in (_is_weekend, np.asarray):
        sums = (others * (kind(targets)[:, None] == kind(weekdays))) @ smooth
        choices = (sums[:-1] + borrowed * rates) / (sums[-1] + borrowed)
        guesses = choices[:, :, 7:]
        errors = (guesses * (guesses * table[-1] - 2 * table[:-1])).sum(axis=(1, 2, 3))
        rates = choices[errors.argmin()]
    days = (np.arange(7)[:, None] == weekdays) @ table[-1] * SLOT_SECONDS / COLUMN_SECONDS
    return Profile(rates[:, :7], rates[:, 7:], any_day[:, 7:], days)


def widened(table: Floats, columns: int = 1) -> Floats:
    """The highest value within some columns either way, for things a little early or late."""
    wrapped = np.concatenate([table[..., -columns:], table, table[..., :columns]], axis=-1)
    highest: Floats = np.max(
        [wrapped[..., i : i + COLUMNS] for i in range(2 * columns + 1)], axis=0
    )
    return highest


def _is_weekend(weekdays: Ints) -> Bools:
    return weekdays >= 5
