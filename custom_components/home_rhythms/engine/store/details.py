"""What is known of a change besides its event: the automation behind it, a light's brightness.

The table is in order of time, not of entity, so a live batch writes one page for all entities.
"""

import sqlite3
from collections.abc import Iterable

from ..model.entities import Detail
from .timeline import millis

_IN_PERIOD = "event_details WHERE at BETWEEN ? AND ? AND entity = ?"


class Details:
    """Reads and writes the table of details."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def add(self, key: int, details: Iterable[Detail]) -> None:
        """Store those of an entity's details that are new."""
        if rows := [(millis(row.at), key, row.automation, row.brightness) for row in details]:
            self._db.executemany("INSERT OR IGNORE INTO event_details VALUES (?, ?, ?, ?)", rows)

    def between(self, key: int, start: float, end: float) -> list[Detail]:
        """An entity's details from `start` to `end`, both included, in order of time."""
        query = f"SELECT at / 1000.0, automation, brightness FROM {_IN_PERIOD} ORDER BY at"
        return list(map(Detail._make, self._db.execute(query, (millis(start), millis(end), key))))

    def delete(self, key: int, start: float, end: float) -> None:
        """Delete an entity's details from `start` to `end`, both included."""
        self._db.execute(f"DELETE FROM {_IN_PERIOD}", (millis(start), millis(end), key))

    def delete_before(self, moment: float) -> None:
        """Delete every entity's details from before a moment."""
        self._db.execute("DELETE FROM event_details WHERE at < ?", (millis(moment),))
