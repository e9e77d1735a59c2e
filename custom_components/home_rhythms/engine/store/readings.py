"""Summaries of numeric readings: one compressed row for each entity and UTC day."""

import sqlite3
import zlib

import numpy as np

from ..model.readings import SLOTS_PER_DAY, Slots

_HOURS = 24


class Readings:
    """Reads and writes the table of readings.

    A day is stored in slots or, once old, in hours. It is always read back in slots.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def add(self, key: int, slots: Slots) -> None:
        """Add readings from time that is not yet stored."""
        for day in _days(slots.first, len(slots)):
            first = day * SLOTS_PER_DAY
            new = slots.window(first, SLOTS_PER_DAY)
            if new.seconds.any():
                self.put_day(key, new.plus(self.slots(key, first, SLOTS_PER_DAY)))

    def put_day(self, key: int, day: Slots) -> None:
        """Store one whole day, in place of what was there."""
        data = zlib.compress(np.array(day.columns, dtype="<f4").tobytes())
        self._db.execute(
            """INSERT INTO readings VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET slots = excluded.slots, data = excluded.data""",
            (key, day.first // SLOTS_PER_DAY, len(day), data),
        )

    def slots(self, key: int, first: int, count: int) -> Slots:
        """An entity's `count` slots from number `first`, with NaN where nothing was seen."""
        days = _days(first, count)
        # The four rows are the columns of `Slots`: mean, lowest, highest and seconds seen.
        table = np.full((4, len(days), SLOTS_PER_DAY), np.nan)
        table[3] = 0
        for day, width, data in self._db.execute(
            "SELECT day, slots, data FROM readings WHERE entity = ? AND day >= ? AND day < ?",
            (key, days.start, days.stop),
        ):
            stored = np.frombuffer(zlib.decompress(data), "<f4").reshape(4, width)
            table[:, day - days.start] = stored.repeat(SLOTS_PER_DAY // width, axis=1)
            table[3, day - days.start] /= SLOTS_PER_DAY // width
        return Slots(days.start * SLOTS_PER_DAY, *table.reshape(4, -1)).window(first, count)

    def days(self, key: int) -> list[int]:
        """The UTC days, counted from 1970, for which an entity has readings."""
        rows = self._db.execute("SELECT day FROM readings WHERE entity = ? ORDER BY day", (key,))
        return [day for (day,) in rows]

    def coarsen(self, before_day: int) -> None:
        """Keep only hourly summaries of the days before this one."""
        for key, day in self._db.execute(
            "SELECT entity, day FROM readings WHERE day < ? AND slots > ?", (before_day, _HOURS)
        ).fetchall():
            fine = self.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY)
            mean, low, high, seconds = (column.reshape(_HOURS, -1) for column in fine.columns)
            seen = seconds.sum(axis=1)
            hourly = np.nansum(mean * seconds, axis=1) / np.where(seen > 0, seen, np.nan)
            extremes = np.fmin.reduce(low, axis=1), np.fmax.reduce(high, axis=1)
            self.put_day(key, Slots(fine.first, hourly, *extremes, seen))


def _days(first: int, count: int) -> range:
    return range(first // SLOTS_PER_DAY, -(-(first + max(count, 0)) // SLOTS_PER_DAY))
