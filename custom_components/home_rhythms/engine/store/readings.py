"""Summaries of numeric readings: one compressed row for each entity and UTC day.

A live batch's few slots are written to `recent_readings`, for the reason that `folding` gives. Such
a row holds all that is known of its slot, and is read in place of that slot of the day.
"""

import sqlite3
import zlib

import numpy as np

from ..model.readings import SLOTS_PER_DAY, Slots
from .damage import DECODING_ERRORS, Damage
from .schema import distinct_values

_HOURS = 24
_SUMMARY_BYTES = 4 * 4  # Four 32-bit floats.
# A live batch touches one or two slots. Anything longer than an hour is taken for an import.
_MOST_RECENT_SLOTS = 6
_SLOTS = distinct_values("recent_readings", "slot", ":first", ":last")
_RECENT = f"recent_readings WHERE slot IN ({_SLOTS}) AND entity = :key"
_ALWAYS = {"first": -(2**62), "last": 2**62}


class Readings:
    """Reads and writes the table of readings.

    A day is stored in slots or, once old, in hours. It is always read back in slots.
    """

    def __init__(self, connection: sqlite3.Connection, damage: Damage) -> None:
        self._damage = damage
        self._db = connection

    def add(self, key: int, slots: Slots) -> None:
        """Add readings from time that is not yet stored."""
        if len(slots) <= _MOST_RECENT_SLOTS:
            self._add_recent(key, slots)
            return
        for day in _days(slots.first, len(slots)):
            first = day * SLOTS_PER_DAY
            new = slots.window(first, SLOTS_PER_DAY)
            if new.seconds.any():
                self.put_day(key, new.plus(self.slots(key, first, SLOTS_PER_DAY)))

    def seed(self, key: int, slots: Slots) -> None:
        """Fill the slots that hold nothing with these, which were not observed."""
        for day in _days(slots.first, len(slots)):
            new = slots.window(day * SLOTS_PER_DAY, SLOTS_PER_DAY)
            known = self.slots(key, new.first, SLOTS_PER_DAY)
            if (new := new.only(np.isnan(known.mean))).seeded.any():
                self.put_day(key, new.plus(known))

    def put_day(self, key: int, day: Slots) -> None:
        """Store one whole day, in place of what was there."""
        data = zlib.compress(np.array(day.columns, dtype="<f4").tobytes())
        self._db.execute(
            """INSERT INTO readings VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET slots = excluded.slots, data = excluded.data""",
            (key, day.first // SLOTS_PER_DAY, len(day), data),
        )
        self._db.execute(
            "DELETE FROM " + _RECENT,
            {"key": key, "first": day.first, "last": day.first + SLOTS_PER_DAY - 1},
        )

    def fold(self, key: int) -> None:
        """Move an entity's recent slots into its days. What is read does not change."""
        for day in self._recent_days(key):
            self.put_day(key, self.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY))

    def slots(self, key: int, first: int, count: int) -> Slots:
        """An entity's `count` slots from number `first`, with NaN where nothing was seen."""
        days = _days(first, count)
        # The four rows are the columns of `Slots`: mean, lowest, highest and seconds seen.
        table = np.full((4, len(days), SLOTS_PER_DAY), np.nan)
        table[3] = 0
        for day, width, data in self._db.execute(
            """SELECT day, slots, CAST(data AS BLOB) FROM readings
            WHERE entity = ? AND day >= ? AND day < ?""",
            (key, days.start, days.stop),
        ):
            try:
                stored = np.frombuffer(zlib.decompress(data), "<f4").reshape(4, width)
                table[:, day - days.start] = stored.repeat(SLOTS_PER_DAY // width, axis=1)
            except DECODING_ERRORS:
                self._damage.readings.add((key, day))
                continue
            table[3, day - days.start] /= SLOTS_PER_DAY // width
        columns, begins = table.reshape(4, -1), days.start * SLOTS_PER_DAY
        recent = []
        for place, data in self._db.execute(
            f"SELECT slot - :begins, CAST(data AS BLOB) FROM {_RECENT}",
            {"key": key, "first": first, "last": first + count - 1, "begins": begins},
        ):
            if len(data or b"") == _SUMMARY_BYTES:
                recent.append((place, data))
            else:
                self._damage.readings.add((key, (begins + place) // SLOTS_PER_DAY))
        if recent:
            places, summaries = zip(*recent, strict=True)
            columns[:, places] = np.frombuffer(b"".join(summaries), "<f4").reshape(-1, 4).T
        return Slots(begins, *columns).window(first, count)

    def days(self, key: int) -> list[int]:
        """The UTC days, counted from 1970, for which an entity has readings."""
        rows = self._db.execute("SELECT day FROM readings WHERE entity = ?", (key,))
        return sorted({day for (day,) in rows} | self._recent_days(key))

    def detailed_days(self, before_day: int) -> list[tuple[int, int]]:
        """The key and day of each row before this day that is still stored in slots."""
        query = "SELECT entity, day FROM readings WHERE day < ? AND slots > ? ORDER BY rowid"
        return self._db.execute(query, (before_day, _HOURS)).fetchall()

    def coarsen(self, key: int, day: int) -> None:
        """Keep only hourly summaries of an entity's day."""
        fine = self.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY).unseeded()
        mean, low, high, seconds = (column.reshape(_HOURS, -1) for column in fine.columns)
        seen = seconds.sum(axis=1)
        hourly = np.nansum(mean * seconds, axis=1) / np.where(seen > 0, seen, np.nan)
        extremes = np.fmin.reduce(low, axis=1), np.fmax.reduce(high, axis=1)
        self.put_day(key, Slots(fine.first, hourly, *extremes, seen))

    def _add_recent(self, key: int, slots: Slots) -> None:
        summed = slots.plus(self.slots(key, slots.first, len(slots)))
        summaries = np.array(summed.columns, dtype="<f4").T
        self._db.executemany(
            """INSERT INTO recent_readings VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET data = excluded.data""",
            (
                (slots.first + place, key, summaries[place].tobytes())
                for place in np.flatnonzero(slots.seconds).tolist()
            ),
        )

    def _recent_days(self, key: int) -> set[int]:
        rows = self._db.execute(f"SELECT slot FROM {_RECENT}", {"key": key, **_ALWAYS})
        return {slot // SLOTS_PER_DAY for (slot,) in rows}


def _days(first: int, count: int) -> range:
    return range(first // SLOTS_PER_DAY, -(-(first + max(count, 0)) // SLOTS_PER_DAY))
