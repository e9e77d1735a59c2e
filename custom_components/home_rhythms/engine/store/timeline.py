"""Events and observed time, entity by entity.

What is heard live is written to two small tables, for the reason that `folding` gives. An event is
in either `events` or `recent_events`. `recent_seen` holds the present end of each entity's latest
live stretch, whose row in `seen` is brought up to date only when the next one begins.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from ..extract.extractor import Seen
from ..extract.taxonomy import CODES, REST
from ..extract.vocabulary import COMMON, Vocabulary, vocabulary_of
from ..model.arrays import Floats
from ..model.entities import Entity, Level, Origin
from .events import Events
from .schema import distinct_values

# Stands in for infinity: beyond any real time, and in milliseconds still a 64-bit integer.
_FOREVER_SECONDS = 1e14
_HOUR_MILLIS = 3_600_000
# An event as one integer: the time, 8 bits of word and 2 bits of origin.
_PACKED = "at * 1024 + word * 4 + origin"
_IN_PERIOD = "entity = :key AND at BETWEEN :start AND :end"
_HOURS = distinct_values(
    "recent_events", "hour", f":start / {_HOUR_MILLIS}", f":end / {_HOUR_MILLIS}"
)
_RECENT = f"recent_events WHERE hour IN ({_HOURS}) AND {_IN_PERIOD}"
# The true end of a row of `seen`.
_END = """max(end, iif(start = (SELECT start FROM recent_seen WHERE entity = :key),
    (SELECT end FROM recent_seen WHERE entity = :key), end))"""


def _if_any_recent(query: str) -> str:
    """SQL for a query's one value, or NULL at no cost where nothing is recent, as in a replay."""
    return f"CASE WHEN EXISTS (SELECT 1 FROM recent_events) THEN ({query}) END"


_READ_EVENTS = f"""SELECT (SELECT group_concat({_PACKED}) FROM events WHERE {_IN_PERIOD}),
    {_if_any_recent(f"SELECT group_concat({_PACKED}) FROM {_RECENT}")}"""
_LAST_EVENT = f"""SELECT (
    SELECT {_PACKED} FROM events WHERE {_IN_PERIOD} AND (:word IS NULL OR word = :word)
    ORDER BY at DESC LIMIT 1),
    {_if_any_recent(f"SELECT max({_PACKED}) FROM {_RECENT} AND (:word IS NULL OR word = :word)")}"""
_COUNT_EVENTS = f"""SELECT (SELECT count(*) FROM events WHERE {_IN_PERIOD} AND word = :word)
    + ifnull({_if_any_recent(f"SELECT count(*) FROM {_RECENT} AND word = :word")}, 0)"""


def millis(moment: float) -> int:
    """A moment as whole milliseconds, as it is stored. Infinity becomes a very large number."""
    return round(min(max(moment, -_FOREVER_SECONDS), _FOREVER_SECONDS) * 1000)


def _period(key: int, start: float, end: float, code: int | None = None) -> dict[str, int | None]:
    """The parameters of a query for an entity's rows in a period."""
    return {"key": key, "start": millis(start), "end": millis(end), "word": code}


class Timeline:
    """Reads and writes the tables of events, observed time and archived events."""

    def __init__(
        self, connection: sqlite3.Connection, entity: Callable[[int], Entity | None]
    ) -> None:
        self._db = connection
        self._entity = entity

    def vocabulary(self, key: int) -> Vocabulary:
        """The codes under which an entity's words are stored."""
        entity = self._entity(key)
        return vocabulary_of(entity) if entity else COMMON

    def _code(self, key: int, word: str) -> int:
        return self.vocabulary(key).code(word)

    def _word(self, key: int, code: int) -> str:
        return self.vocabulary(key).words[code]

    def add_events(self, key: int, events: Iterable[tuple[float, str, Origin]]) -> int:
        """Store the events that are new, and return how many those are."""
        # All rows go as one text, since binding each row's values is most of the cost of a long
        # write. They are packed as `events` reads them.
        code = self.vocabulary(key).code
        packed = [round(at * 1000) * 1024 + code(word) * 4 + origin for at, word, origin in events]
        recent = self._db.execute(f"SELECT at, word FROM {_RECENT}", _period(key, -np.inf, np.inf))
        if known := {at * 256 + word for at, word in recent}:
            packed = [row for row in packed if row >> 2 not in known]
        return (
            self._db.execute(
                """INSERT OR IGNORE INTO events
            SELECT ?, value >> 10, value >> 2 & 255, value & 3 FROM json_each(?)""",
                (key, json.dumps(packed)),
            ).rowcount
            if packed
            else 0
        )

    def add_live_events(self, key: int, events: Iterable[tuple[float, str, Origin]]) -> int:
        """As `add_events`, writing fewer pages for the few events of a live batch."""
        return self._db.executemany(
            f"""INSERT OR IGNORE INTO recent_events
            SELECT :at / {_HOUR_MILLIS}, :key, :at, :word, :origin WHERE NOT EXISTS (
                SELECT 1 FROM events WHERE entity = :key AND at = :at AND word = :word)""",
            (
                {"key": key, "at": millis(at), "word": self._code(key, word), "origin": int(origin)}
                for at, word, origin in events
            ),
        ).rowcount

    def fold(self, key: int) -> None:
        """Move an entity's recent events to its others. What is read does not change."""
        always = _period(key, -np.inf, np.inf)
        self._db.execute(
            f"INSERT OR IGNORE INTO events SELECT entity, at, word, origin FROM {_RECENT}", always
        )
        self._db.execute(f"DELETE FROM {_RECENT}", always)

    def add_seen(self, key: int, stretches: Iterable[Seen], level: Level) -> None:
        """Store observed time. A stretch that is given again, but longer, is extended."""
        self._db.executemany(
            """INSERT INTO seen VALUES (?, ?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET end = excluded.end WHERE excluded.end > end""",
            (
                (key, millis(s.start), millis(s.end), self._code(key, s.word), level.value)
                for s in stretches
            ),
        )

    def restate(self, key: int, start: float, word: str) -> None:
        """Replace the word of the stretch that begins at this moment."""
        query = "UPDATE seen SET word = :word WHERE entity = :key AND start = :start"
        self._db.execute(query, _period(key, start, start, self._code(key, word)))

    def add_live_seen(self, key: int, stretches: Iterable[Seen]) -> None:
        """As `add_seen`, writing fewer pages for a stretch that every live batch extends."""
        for stretch in stretches:
            values = _period(key, stretch.start, stretch.end)
            extend = (
                "UPDATE recent_seen SET end = max(end, :end) WHERE entity = :key AND start = :start"
            )
            if not self._db.execute(extend, values).rowcount:
                self._db.execute(
                    f"""UPDATE seen SET end = {_END} WHERE entity = :key
                    AND start = (SELECT start FROM recent_seen WHERE entity = :key)""",
                    values,
                )
                self.add_seen(key, [stretch], Level.LIVE)
                self._db.execute("REPLACE INTO recent_seen VALUES (:key, :start, :end)", values)

    def delete_seen(self, key: int, before: float) -> None:
        """Delete an entity's stretches that end before a moment."""
        query = f"DELETE FROM seen WHERE entity = :key AND {_END} < :before"
        self._db.execute(query, {"key": key, "before": millis(before)})

    def reword(self, key: int, codes: Mapping[int, int]) -> None:
        """Replace an entity's stored codes. An event whose new word is `REST` is deleted."""
        self.fold(key)
        for table in ("events", "seen", "archive"):
            self._db.executemany(
                f"UPDATE OR REPLACE {table} SET word = ? WHERE entity = ? AND word = ?",
                [(new, key, old) for old, new in codes.items()],
            )
        for table in ("events", "archive"):
            query = f"DELETE FROM {table} WHERE entity = ? AND word = ?"
            self._db.execute(query, (key, CODES[REST]))

    def delete_events(self, key: int, start: float, end: float, word: str | None = None) -> None:
        """Delete an entity's events, or one word's, from `start` to `end`, both included."""
        values = _period(key, start, end, None if word is None else self._code(key, word))
        for rows in (f"events WHERE {_IN_PERIOD}", _RECENT):
            self._db.execute(f"DELETE FROM {rows} AND (:word IS NULL OR word = :word)", values)

    def events(self, key: int, start: float, end: float) -> Events:
        """An entity's events from `start` to `end`, both included."""
        # All rows come as one text, since making Python objects is most of the cost of a long read.
        texts = self._db.execute(_READ_EVENTS, _period(key, start, end)).fetchone()
        text = ",".join(filter(None, texts))
        packed = np.sort(np.fromstring(text, np.int64, sep=","), kind="stable")
        words, origins = (packed >> 2 & 255).astype(np.uint8), (packed & 3).astype(np.uint8)
        return Events((packed >> 10) / 1000, words, origins, self.vocabulary(key))

    def last_event(
        self, key: int, until: float, word: str | None = None
    ) -> tuple[float, str] | None:
        """The time and word of the latest event at or before `until`."""
        code = None if word is None else self._code(key, word)
        found = self._db.execute(_LAST_EVENT, _period(key, -np.inf, until, code)).fetchone()
        last = max((packed for packed in found if packed is not None), default=None)
        return None if last is None else ((last >> 10) / 1000, self._word(key, last >> 2 & 255))

    def last_word(self, key: int, until: float) -> str:
        """The word for the entity's last known state at or before `until`."""
        row = self._db.execute(
            "SELECT start, word FROM seen WHERE entity = ? AND start <= ? ORDER BY start DESC",
            (key, millis(until)),
        ).fetchone()
        event = self.last_event(key, until)
        if event and (row is None or event[0] >= row[0] / 1000):
            at, word = event
            if word == "stopped":
                return self.events(key, at, at).setting_the_state().spelled()[-1]
            return word
        return REST if row is None else self._word(key, row[1])

    def seen(self, key: int, start: float, end: float) -> list[tuple[Seen, Level]]:
        """The stretches that touch a period, whole and by start. They may overlap."""
        rows = self._db.execute(
            f"""SELECT start, {_END}, word, level FROM seen
            WHERE entity = :key AND start <= :end AND {_END} >= :start ORDER BY start""",
            _period(key, start, end),
        )
        return [
            (Seen(a / 1000, b / 1000, self._word(key, code)), Level(level))
            for a, b, code, level in rows
        ]

    def first_seen(self, key: int) -> float | None:
        """When an entity was first observed, or None if it never was."""
        (start,) = self._db.execute(
            "SELECT min(start) FROM seen WHERE entity = ?", (key,)
        ).fetchone()
        return None if start is None else start / 1000

    def last_seen(self, key: int, until: float) -> float | None:
        """The end of the observed time that began at or before `until`."""
        query = f"SELECT max({_END}) FROM seen WHERE entity = :key AND start <= :end"
        (end,) = self._db.execute(query, _period(key, -np.inf, until)).fetchone()
        return None if end is None else end / 1000

    def count(self, key: int, word: str, start: float, end: float) -> int:
        """How many events with this word lie from `start` to `end`, both included."""
        values = _period(key, start, end, self._code(key, word))
        return int(self._db.execute(_COUNT_EVENTS, values).fetchone()[0])

    def event_count(self) -> int:
        """How many events are stored, without the archived ones."""
        query = "SELECT (SELECT count(*) FROM events) + (SELECT count(*) FROM recent_events)"
        return int(self._db.execute(query).fetchone()[0])

    def extent(self) -> tuple[float, float] | None:
        """The first and last moment at which anything was observed."""
        start, end = self._db.execute(
            """SELECT min(start), max(end)
            FROM (SELECT start, end FROM seen UNION ALL SELECT start, end FROM recent_seen)"""
        ).fetchone()
        return None if start is None else (start / 1000, end / 1000)

    def archived(self, key: int, word: str) -> tuple[Floats, Floats]:
        """For days whose events are no longer kept: each one's first event, and its count."""
        rows = self._db.execute(
            "SELECT at, count FROM archive WHERE entity = ? AND word = ? ORDER BY at",
            (key, self._code(key, word)),
        )
        table = np.array(rows.fetchall(), dtype=float).reshape(-1, 2)
        return table[:, 0] / 1000, table[:, 1]
