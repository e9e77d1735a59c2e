"""The stored entities, each under a key that outlasts renames."""

import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from ..extract.taxonomy import source_for
from ..model.entities import Entity
from .codec import decode_if_whole, encode
from .damage import Damage


def first_key(entity_id: str) -> int:
    """The key that an entity with this id is given, unless that is taken."""
    return zlib.crc32(entity_id.encode()) >> 1


class Entities(Mapping[int, Entity]):
    """Every entity that was ever followed, by key."""

    def __init__(self, connection: sqlite3.Connection, damage: Damage) -> None:
        self._connection = connection
        self._by_key: dict[int, Entity] = {}
        for key, body in connection.execute("SELECT key, CAST(body AS BLOB) FROM entities"):
            entity = decode_if_whole(Entity, body)
            if entity and entity.key == key and source_for(entity.domain, None):
                self._by_key[key] = entity
            else:
                damage.entities.add(key)
        self._index: tuple[dict[str, Entity], dict[str, Entity]] | None = None

    def __getitem__(self, key: int) -> Entity:
        return self._by_key[key]

    def __iter__(self) -> Iterator[int]:
        # A copy, because a job that interrupts the caller may add an entity.
        return iter(list(self._by_key))

    def __len__(self) -> int:
        return len(self._by_key)

    def find(self, entity_id: str) -> Entity | None:
        """The entity that has this id now or, failing that, one that had it last."""
        return self._indexes()[0].get(entity_id)

    def same_as(self, described: Entity) -> Entity | None:
        """The same entity by its registry id, or else the one with its entity id."""
        return self._indexes()[1].get(described.registry_id or "") or self.find(described.entity_id)

    def register(self, described: Entity) -> Entity:
        """Add or update an entity, and return it with its key.

        Its registry id identifies it across renames, and tells a newcomer from the earlier owner
        of its entity id. The unit of readings that are already stored is kept.
        """
        known = self._indexes()[1].get(described.registry_id or "")
        namesake = self.find(described.entity_id)
        if known is None and namesake and not (namesake.registry_id and described.registry_id):
            known = namesake
        if namesake and namesake is not known and namesake.followed:
            self.put(replace(namesake, followed=False))
        if known is None:
            return self.put(replace(described, key=self._new_key(described.entity_id)))
        registry_id = described.registry_id or known.registry_id
        return self.put(replace(described.with_past_of(known), registry_id=registry_id))

    def put(self, entity: Entity) -> Entity:
        """Store an entity under its key, and return it."""
        if (before := self._by_key.get(entity.key)) != entity:
            self._connection.execute(
                "INSERT OR REPLACE INTO entities VALUES (?, ?)", (entity.key, encode(entity))
            )
            self._by_key[entity.key] = entity
            if before is None and self._index is not None:
                self._add_to(self._index, entity)
            else:
                self._index = None
        return self._by_key[entity.key]

    def _indexes(self) -> tuple[dict[str, Entity], dict[str, Entity]]:
        """Entities by entity id and by registry id."""
        if self._index is None:
            self._index = {}, {}
            for entity in self._by_key.values():
                self._add_to(self._index, entity)
        return self._index

    @staticmethod
    def _add_to(index: tuple[dict[str, Entity], dict[str, Entity]], entity: Entity) -> None:
        if entity.followed or entity.entity_id not in index[0]:
            index[0][entity.entity_id] = entity
        if entity.registry_id:
            index[1][entity.registry_id] = entity

    def _new_key(self, entity_id: str) -> int:
        """An unused 31-bit key.

        It is a hash of the first entity id, so that a replay and a live home number entities alike.
        """
        key = first_key(entity_id)
        while not key or key in self._by_key:
            key += 1
        return key
