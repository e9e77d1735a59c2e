"""The file's format, as the steps that lead to each version.

A released step is never edited: a change of format is a new step. Times are whole milliseconds.
"""

import sqlite3

from ..model.errors import RhythmsError
from ..text import speaker


def _entities(domains: str, device_class: str | None = None) -> str:
    """SQL for the keys of such entities. A damaged description is passed over."""
    entity_id = "json_extract(body, '$.entity_id')"
    names = ", ".join(f"'{domain}.'" for domain in domains.split())
    wanted = f"substr({entity_id}, 1, instr({entity_id}, '.')) IN ({names})"
    if device_class:
        wanted += f" AND json_extract(body, '$.device_class') = '{device_class}'"
    return f"SELECT key FROM entities WHERE CASE WHEN json_valid(body) THEN {wanted} END"


MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE events (
            entity INTEGER NOT NULL, at INTEGER NOT NULL,
            word INTEGER NOT NULL, origin INTEGER NOT NULL,
            PRIMARY KEY (entity, at, word)) WITHOUT ROWID""",
        """CREATE TABLE seen (
            entity INTEGER NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
            word INTEGER NOT NULL, level TEXT NOT NULL,
            PRIMARY KEY (entity, start)) WITHOUT ROWID""",
        """CREATE TABLE readings (
            entity INTEGER NOT NULL, day INTEGER NOT NULL,
            slots INTEGER NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (entity, day))""",
        """CREATE TABLE archive (
            entity INTEGER NOT NULL, word INTEGER NOT NULL,
            at INTEGER NOT NULL, count INTEGER NOT NULL,
            PRIMARY KEY (entity, word, at)) WITHOUT ROWID""",
        """CREATE TABLE entities (key INTEGER PRIMARY KEY, body TEXT NOT NULL)""",
        """CREATE TABLE documents (
            shelf TEXT NOT NULL, id TEXT NOT NULL, from_user INTEGER NOT NULL,
            entities TEXT NOT NULL, body TEXT NOT NULL,
            PRIMARY KEY (shelf, id))""",
    ),
    # From this format on, an observation also holds a message in place of a sentence.
    (
        """CREATE TABLE recent_events (
            hour INTEGER NOT NULL, entity INTEGER NOT NULL, at INTEGER NOT NULL,
            word INTEGER NOT NULL, origin INTEGER NOT NULL,
            PRIMARY KEY (hour, entity, at, word)) WITHOUT ROWID""",
        """CREATE TABLE recent_readings (
            slot INTEGER NOT NULL, entity INTEGER NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (slot, entity)) WITHOUT ROWID""",
        """CREATE TABLE recent_seen (
            entity INTEGER PRIMARY KEY, start INTEGER NOT NULL, end INTEGER NOT NULL)""",
        """CREATE TRIGGER delete_recent_seen AFTER DELETE ON seen BEGIN
            DELETE FROM recent_seen WHERE entity = old.entity AND start = old.start; END""",
    ),
    (
        # A lock's `on` and `off` are `unlocked` and `locked`, and a camera's `pressed` is motion.
        *(
            f"UPDATE OR REPLACE {table} SET word = {new} WHERE word = {old} AND entity IN ({keys})"
            for table in ("events", "recent_events", "seen", "archive")
            for keys, old, new in (
                (_entities("binary_sensor", "lock"), 14, 2),
                (_entities("binary_sensor", "lock"), 15, 1),
                (_entities("event", "motion"), 28, 6),
            )
        ),
        # These have gained words, which their history so far lacks.
        f"""UPDATE entities SET body = json_set(body, '$.added_words_since', max(
            ifnull((SELECT max(end) FROM seen WHERE entity = entities.key), 0),
            ifnull((SELECT end FROM recent_seen WHERE entity = entities.key), 0)) / 1000.0)
        WHERE key IN ({_entities("media_player climate lock vacuum event")})""",
    ),
    (
        """CREATE TABLE event_details (
            at INTEGER NOT NULL, entity INTEGER NOT NULL, automation TEXT, brightness INTEGER,
            PRIMARY KEY (at, entity)) WITHOUT ROWID""",
    ),
)
FORMAT_VERSION = len(MIGRATIONS)
# Every table that holds history. Each has the column `entity`.
HISTORY_TABLES = (
    *("events", "seen", "readings", "archive", "event_details"),
    *("recent_events", "recent_seen", "recent_readings"),
)


class NewerFormatError(RhythmsError):
    """The file was written by a later release."""


def distinct_values(table: str, column: str, first: str, last: str) -> str:
    """SQL for the values that a table's leading key column takes between two SQL expressions.

    It is a loose index scan: it jumps from value to value, where `DISTINCT` would read every row.
    """
    return f"""WITH RECURSIVE found(value) AS (
        SELECT min({column}) FROM {table} WHERE {column} >= {first}
        UNION ALL SELECT (SELECT min({column}) FROM {table} WHERE {column} > value)
        FROM found WHERE value < {last}) SELECT value FROM found WHERE value <= {last}"""


def prepare(connection: sqlite3.Connection) -> None:
    """Bring a file to the current format, one whole step at a time, or leave it untouched."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        message = speaker().say("error.newer_store", version=version, known=len(MIGRATIONS))
        raise NewerFormatError("newer_store", message, version=version)
    connection.execute("PRAGMA journal_mode = WAL")
    # In WAL mode a power cut can then lose the last commits, but never damages the file.
    connection.execute("PRAGMA synchronous = NORMAL")
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {number}")
