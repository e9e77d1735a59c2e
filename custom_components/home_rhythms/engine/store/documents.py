"""What was learned, as frozen dataclasses on named shelves."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, ValuesView
from typing import ClassVar, NamedTuple, Protocol, TypeVar

from .codec import decode_if_whole, deflated, encode
from .damage import Damage


class Document(Protocol):
    """A frozen dataclass.

    If it has `entities`, a tuple of keys, it is deleted when one of them is forgotten. If its class
    sets `FROM_USER`, it is kept when everything is learned anew, as what the user said must be,
    and what cannot be learned again. If it sets `DEFLATED`, it is stored compressed.
    """

    SHELF: ClassVar[str]


D = TypeVar("D", bound=Document)


class Row(NamedTuple):
    """A document as its table holds it."""

    shelf: str
    id: str
    from_user: bool
    entities: str
    body: str | None
    """None for one that has been deleted."""


class Shelf(MutableMapping[str, D]):
    """All documents of one kind by id. It notes which of them change."""

    def __init__(self, kind: type[D], documents: dict[str, D]) -> None:
        self.kind = kind
        self._documents = documents
        self._changed: dict[str, None] = {}

    @classmethod
    def read(cls, connection: sqlite3.Connection, kind: type[D], damage: Damage) -> "Shelf[D]":
        """The documents that the table holds whole. Any other is noted as damage."""
        rows = connection.execute(
            "SELECT id, CAST(body AS BLOB) FROM documents WHERE shelf = ? ORDER BY rowid",
            (kind.SHELF,),
        )
        documents = {}
        for name, body in rows:
            if (document := decode_if_whole(kind, body)) is None:
                damage.shelves[kind.SHELF] = kind
            else:
                documents[name] = document
        return cls(kind, documents)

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

    def draft(self) -> "Shelf[D]":
        """A copy whose changes this shelf sees only once it has taken them."""
        return Shelf(self.kind, self._documents.copy())

    def take_changes(self, draft: "Shelf[D]") -> None:
        """Make the changes that a draft holds, and leave every other document as it is."""
        for name in draft._changed:
            if (document := draft._documents.get(name)) is None:
                self._documents.pop(name, None)
            else:
                self._documents[name] = document
        self._changed |= draft._changed
        draft.forget_changes()

    def changed_rows(self) -> Iterator[Row]:
        """The table's row for each document that has changed."""
        from_user = getattr(self.kind, "FROM_USER", False)
        for name in self._changed:
            document = self._documents.get(name)
            keys = json.dumps([int(key) for key in getattr(document, "entities", ())])
            body = None if document is None else encode(document)
            if body and getattr(self.kind, "DEFLATED", False):
                body = deflated(body)
            yield Row(self.kind.SHELF, name, from_user, keys, body)

    def forget_changes(self) -> None:
        """Take the changes as written."""
        self._changed.clear()


def write_rows(connection: sqlite3.Connection, rows: Iterable[Row]) -> None:
    """Write changes and deletions to the table, without committing."""
    for row in rows:
        if row.body is None:
            connection.execute("DELETE FROM documents WHERE shelf = ? AND id = ?", row[:2])
        else:
            connection.execute(
                """INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
                SET entities = excluded.entities, body = excluded.body
                WHERE body != excluded.body""",
                row,
            )
