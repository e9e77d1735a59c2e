"""What was learned, as frozen dataclasses on named shelves."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, MutableMapping, ValuesView
from typing import ClassVar, Protocol, TypeVar

from .codec import decode, encode


class Document(Protocol):
    """A frozen dataclass.

    If it has `entities`, a tuple of keys, it is deleted when one of them is forgotten. If its class
    sets `FROM_USER`, it is kept when everything is learned anew, as what the user said must be.
    """

    SHELF: ClassVar[str]


D = TypeVar("D", bound=Document)


class Shelf(MutableMapping[str, D]):
    """All documents of one kind by id. Changes reach the file with the store's next commit."""

    def __init__(self, connection: sqlite3.Connection, kind: type[D]) -> None:
        self.kind = kind
        self._connection = connection
        rows = connection.execute(
            "SELECT id, body FROM documents WHERE shelf = ? ORDER BY rowid", (kind.SHELF,)
        )
        self._documents = {name: decode(kind, body) for name, body in rows}
        self._changed: dict[str, None] = {}

    def __getitem__(self, name: str) -> D:
        return self._documents[name]

    def __setitem__(self, name: str, document: D) -> None:
        self._documents[name] = document
        self._changed[name] = None

    def __delitem__(self, name: str) -> None:
        del self._documents[name]
        self._changed[name] = None

    def __iter__(self) -> Iterator[str]:
        return iter(self._documents)

    def __len__(self) -> int:
        return len(self._documents)

    def values(self) -> ValuesView[D]:
        return self._documents.values()

    def keep_only(self, kept: Mapping[str, D]) -> None:
        """Make the shelf hold just these, writing none that it has already."""
        for name in set(self) - set(kept):
            del self[name]
        self.update({name: row for name, row in kept.items() if row != self.get(name)})

    def write(self) -> None:
        """Write the changes and deletions to the table, without committing."""
        for name in self._changed:
            if (document := self._documents.get(name)) is None:
                self._connection.execute(
                    "DELETE FROM documents WHERE shelf = ? AND id = ?", (self.kind.SHELF, name)
                )
                continue
            keys = json.dumps([int(key) for key in getattr(document, "entities", ())])
            self._connection.execute(
                """INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET entities = excluded.entities, body = excluded.body
                WHERE body != excluded.body""",
                (
                    self.kind.SHELF,
                    name,
                    getattr(document, "FROM_USER", False),
                    keys,
                    encode(document),
                ),
            )
        self._changed.clear()
