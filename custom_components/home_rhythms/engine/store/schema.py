"""The file's format, as the steps that lead to each version.

A released step is never edited: a change of format is a new step. Times are whole milliseconds.
"""

import sqlite3

from ..model.errors import RhythmsError
from ..text import PLAIN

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
    # An observation holds a message in place of a sentence. No table changes, but a release that
    # knows only format 1 must refuse the file: it would show no sentences, and drop the messages.
    (),
)
FORMAT_VERSION = len(MIGRATIONS)


class NewerFormatError(RhythmsError):
    """The file was written by a later release."""


def prepare(connection: sqlite3.Connection) -> None:
    """Bring a file to the current format, one whole step at a time, or leave it untouched."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        message = PLAIN.say("error.newer_store", version=version, known=len(MIGRATIONS))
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
