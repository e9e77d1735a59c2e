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
# this many days of their own. Its own days take over as they come in.
BORROWED_DAYS = 3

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
    days: Floats
    """By weekday and column: how many days of that weekday were seen."""


def learn_profile(series: Bools, usable: Bools, calendar: Calendar) -> Profile:
    """Learn each row of `series` from the usable slots."""
    rows = calendar.days - calendar.days[0]
    count = int(rows.max()) + 1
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
    rates = (table[:-1].sum(axis=(1, 2)) / max(table[-1].sum(), 1))[:, None, None]
    borrowed = BORROWED_DAYS * _SLOTS_IN_KERNEL
    for alike, prior_slots in (
        (True, 1.0),
        (_is_weekend(targets)[:, None] == _is_weekend(weekdays), borrowed),
        (targets[:, None] == weekdays, borrowed),
    ):
        sums = (others * alike) @ smooth
        rates = (sums[:-1] + prior_slots * rates) / (sums[-1] + prior_slots)
    days = (np.arange(7)[:, None] == weekdays) @ table[-1] * SLOT_SECONDS / COLUMN_SECONDS
    return Profile(rates[:, :7], rates[:, 7:], days)


def widened(table: Floats, columns: int = 1) -> Floats:
    """The highest value within some columns either way, for things a little early or late."""
    wrapped = np.concatenate([table[..., -columns:], table, table[..., :columns]], axis=-1)
    highest: Floats = np.max(
        [wrapped[..., i : i + COLUMNS] for i in range(2 * columns + 1)], axis=0
    )
    return highest


def _is_weekend(weekdays: Ints) -> Bools:
    return weekdays >= 5
