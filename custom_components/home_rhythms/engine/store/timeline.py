"""Events and observed time, entity by entity."""

import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ..extract.extractor import Seen
from ..extract.taxonomy import CODES, REST, WORDS
from ..model.arrays import Codes, Floats
from ..model.entities import Level, Origin

# Stands in for infinity: beyond any real time, and in milliseconds still a 64-bit integer.
_FOREVER_SECONDS = 1e14


def millis(moment: float) -> int:
    """A moment as whole milliseconds, as it is stored. Infinity becomes a very large number."""
    return round(min(max(moment, -_FOREVER_SECONDS), _FOREVER_SECONDS) * 1000)


@dataclass(frozen=True, slots=True)
class Events:
    """One entity's events in order of time. `words` index the taxonomy's `WORDS`."""

    times: Floats
    words: Codes
    origins: Codes

    def __len__(self) -> int:
        return len(self.times)

    def between(self, start: float, end: float) -> "Events":
        """The events from `start` to `end`, both included."""
        part = slice(self.times.searchsorted(start), self.times.searchsorted(end, "right"))
        return Events(self.times[part], self.words[part], self.origins[part])

    def of(self, word: str) -> "Events":
        """The events with this word."""
        chosen = self.words == CODES[word]
        return Events(self.times[chosen], self.words[chosen], self.origins[chosen])


class Timeline:
    """Reads and writes the tables of events, observed time and archived events."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def add_events(self, key: int, events: Iterable[tuple[float, str, Origin]]) -> int:
        """Store the events that are new, and return how many those are."""
        rows = ((key, round(at * 1000), CODES[word], int(origin)) for at, word, origin in events)
        return self._db.executemany(
            "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)", rows
        ).rowcount

    def add_seen(self, key: int, stretches: Iterable[Seen], level: Level) -> None:
        """Store observed time. A stretch that is given again, but longer, is extended."""
        self._db.executemany(
            """INSERT INTO seen VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET end = excluded.end WHERE excluded.end > end""",
            ((key, millis(s.start), millis(s.end), CODES[s.word], level.value) for s in stretches),
        )

    def reword(self, key: int, words: Mapping[str, str]) -> None:
        """Replace an entity's stored words. An event whose new word is `REST` is deleted."""
        for table in ("events", "seen", "archive"):
            self._db.executemany(
                f"UPDATE OR REPLACE {table} SET word = ? WHERE entity = ? AND word = ?",
                [(CODES[new], key, CODES[old]) for old, new in words.items()],
            )
        for table in ("events", "archive"):
            query = f"DELETE FROM {table} WHERE entity = ? AND word = ?"
            self._db.execute(query, (key, CODES[REST]))

    def delete_events(self, key: int, start: float, end: float) -> None:
        """Delete an entity's events from `start` to `end`, both included."""
        query = "DELETE FROM events WHERE entity = ? AND at BETWEEN ? AND ?"
        self._db.execute(query, (key, millis(start), millis(end)))

    def events(self, key: int, start: float, end: float) -> Events:
        """An entity's events from `start` to `end`, both included."""
        # All rows come as one text, since making Python objects is most of the cost of a long read.
        # Each is packed into one integer: the time, 8 bits of word and 2 bits of origin.
        (text,) = self._db.execute(
            """SELECT group_concat(at * 1024 + word * 4 + origin) FROM events
            WHERE entity = ? AND at BETWEEN ? AND ?""",
            (key, millis(start), millis(end)),
        ).fetchone()
        packed = np.sort(np.fromstring(text or "", np.int64, sep=","), kind="stable")
        words, origins = (packed >> 2 & 255).astype(np.uint8), (packed & 3).astype(np.uint8)
        return Events((packed >> 10) / 1000, words, origins)

    def last_event(
        self, key: int, until: float, word: str | None = None
    ) -> tuple[float, str] | None:
        """The time and word of the latest event at or before `until`."""
        row = self._db.execute(
            """SELECT at, word FROM events WHERE entity = :key AND at <= :until
            AND (:word IS NULL OR word = :word) ORDER BY at DESC LIMIT 1""",
            {"key": key, "until": millis(until), "word": None if word is None else CODES[word]},
        ).fetchone()
        return None if row is None else (row[0] / 1000, WORDS[row[1]])

    def last_word(self, key: int, until: float) -> str:
        """The word for the entity's last known state at or before `until`."""
        row = self._db.execute(
            "SELECT start, word FROM seen WHERE entity = ? AND start <= ? ORDER BY start DESC",
            (key, millis(until)),
        ).fetchone()
        event = self.last_event(key, until)
        if event and (row is None or event[0] >= row[0] / 1000):
            return event[1]
        return REST if row is None else WORDS[row[1]]

    def seen(self, key: int, start: float, end: float) -> list[tuple[Seen, Level]]:
        """The stretches that touch a period, whole and by start. They may overlap."""
        rows = self._db.execute(
            """SELECT start, end, word, level FROM seen
            WHERE entity = ? AND start <= ? AND end >= ? ORDER BY start""",
            (key, millis(end), millis(start)),
        )
        return [(Seen(a / 1000, b / 1000, WORDS[word]), Level(level)) for a, b, word, level in rows]

    def first_seen(self, key: int) -> float | None:
        """When an entity was first observed, or None if it never was."""
        (start,) = self._db.execute(
            "SELECT min(start) FROM seen WHERE entity = ?", (key,)
        ).fetchone()
        return None if start is None else start / 1000

    def last_seen(self, key: int, until: float) -> float | None:
        """The end of the observed time that began at or before `until`."""
        query = "SELECT max(end) FROM seen WHERE entity = ? AND start <= ?"
        (end,) = self._db.execute(query, (key, millis(until))).fetchone()
        return None if end is None else end / 1000

    def count(self, key: int, word: str, start: float, end: float) -> int:
        """How many events with this word lie from `start` to `end`, both included."""
        query = "SELECT count(*) FROM events WHERE entity = ? AND at BETWEEN ? AND ? AND word = ?"
        values = key, millis(start), millis(end), CODES[word]
        return int(self._db.execute(query, values).fetchone()[0])

    def event_count(self) -> int:
        """How many events are stored, without the archived ones."""
        return int(self._db.execute("SELECT count(*) FROM events").fetchone()[0])

    def extent(self) -> tuple[float, float] | None:
        """The first and last moment at which anything was observed."""
        start, end = self._db.execute("SELECT min(start), max(end) FROM seen").fetchone()
        return None if start is None else (start / 1000, end / 1000)

    def archived(self, key: int, word: str) -> tuple[Floats, Floats]:
        """For days whose events are no longer kept: each one's first event, and its count."""
        rows = self._db.execute(
            "SELECT at, count FROM archive WHERE entity = ? AND word = ? ORDER BY at",
            (key, CODES[word]),
        )
        table = np.array(rows.fetchall(), dtype=float).reshape(-1, 2)
        return table[:, 0] / 1000, table[:, 1]
