"""Sets a sensor's normal days beside a schedule of expected values."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from ...model.arrays import Floats, Ints
from ...model.clock import DAY, weekday
from ...model.entities import Entity
from ...model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ...scene import Scene
from ...stats.quantiles import mean, quantiles
from ...stats.windows import SLOTS_PER_HOUR
from .classification import measured
from .signature import Signature

_SLOTS_PER_WEEK = 7 * SLOTS_PER_DAY
# An hour's usual range leaves out the lowest and the highest week in ten.
_RANGE_SHARES = (0.1, 0.9)


@dataclass(frozen=True, slots=True)
class Stretch:
    """Hours of one period of the schedule that all agree with it, or all diverge one way."""

    weekdays: tuple[int, ...]
    start: float
    end: float
    expected: float
    learned: float
    low: float
    high: float
    days: int
    direction: int

    @property
    def seconds_a_week(self) -> float:
        return (self.end - self.start) * len(self.weekdays)


def compare(
    scene: Scene, entity: Entity, signature: Signature, expected: Sequence[Mapping[str, Any]]
) -> list[Stretch]:
    """Split a schedule into stretches that agree with the learned days, or diverge from them.

    An hour diverges when the expected value lies outside what it averaged on that weekday.
    """
    cells = [_cells(period) for period in expected]
    owners = np.full(_SLOTS_PER_WEEK, -1)
    for number, table in enumerate(cells):
        owners[table] = number
    weeks = _weeks(scene, entity, signature)
    return [
        stretch
        for number, (period, table) in enumerate(zip(expected, cells, strict=True))
        for stretch in _stretches(
            period,
            np.where(owners[table] == number, weeks[:, table], np.nan),
            signature.classification.small,
        )
    ]


def _weekdays(period: Mapping[str, Any]) -> tuple[int, ...]:
    return tuple(sorted(set(period.get("weekdays") or range(7))))


def _cells(period: Mapping[str, Any]) -> Ints:
    """The period's slots of the week, with a row for each weekday on which it begins."""
    start, end = period["from"], period["to"] + (DAY if period["to"] <= period["from"] else 0)
    slots = np.arange(int(start // SLOT_SECONDS), -int(-end // SLOT_SECONDS))
    return np.asarray(
        (np.array(_weekdays(period))[:, None] * SLOTS_PER_DAY + slots) % _SLOTS_PER_WEEK
    )


def _weeks(scene: Scene, entity: Entity, signature: Signature) -> Floats:
    """The readings of the days that were learned, a row a week."""
    period = signature.learned_from, signature.learned_at
    slots = scene.history.slots(entity.key, *period, seeded=True)
    wall = scene.clock.wall(slots.starts)
    days = (wall // DAY).astype(np.int64)
    week = (days - weekday(days)) // 7
    table = np.full((int(np.ptp(week)) + 1, _SLOTS_PER_WEEK), np.nan)
    cell = weekday(days) * SLOTS_PER_DAY + (wall % DAY // SLOT_SECONDS).astype(np.int64)
    values = measured(slots, signature.classification).mean
    table[week - week.min(), cell] = np.where(np.isin(days, signature.days), values, np.nan)
    return table


def _stretches(period: Mapping[str, Any], readings: Floats, small: float) -> Iterator[Stretch]:
    """`readings` are by week, weekday and slot of the period. Like weekdays are put together."""
    first, value = int(period["from"] // SLOT_SECONDS), float(period["value"])
    slots = np.arange(readings.shape[2])
    hours = np.split(slots, np.flatnonzero((first + slots[1:]) % SLOTS_PER_HOUR == 0) + 1)
    alike = defaultdict(list)
    for row in range(readings.shape[1]):
        for way, run in groupby(hours, partial(_direction, readings[:, row], value, small)):
            if way is not None:
                columns = np.concatenate(list(run))
                alike[int(columns[0]), int(columns[-1]) + 1, way].append(row)
    for (start, end, way), rows in alike.items():
        averages = mean(readings[:, rows, start:end]).ravel()
        learned, low, high = map(float, quantiles(averages, (0.5, *_RANGE_SHARES)))
        yield Stretch(
            tuple(_weekdays(period)[row] for row in rows),
            (first + start) * SLOT_SECONDS, (first + end) * SLOT_SECONDS,
            value, learned, low, high, int((~np.isnan(averages)).sum()), way,
        )  # fmt: skip


def _direction(weeks: Floats, value: float, small: float, columns: Ints) -> int | None:
    """1 if the hour is higher than the value, -1 if lower; None if it was not seen twice."""
    low, high = quantiles(mean(weeks[:, columns]), _RANGE_SHARES, least=2)
    return None if np.isnan(low) else int(low > value + small) - int(high < value - small)
