"""Which observations and facts a question is about, and which of them may be told."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ....phrases import the
from ....scene import Scene
from ..reading.grammar import Clause
from ..reading.lexicon import canonical
from .bm25 import rank
from .index import Catalogue
from ..reading.tokens import stems, tokens

_WHOLE_HOME = frozenset(stems(["home", "house", "flat", "apartment", "here", "around", "any"]))
_IN_USE = frozenset(stems(["active", "busy", "occupied", "hours"]))


@dataclass(frozen=True, slots=True)
class Scope:
    """The whole home, an area, or some entities."""

    scene: Scene
    allowed: frozenset[int]
    keys: frozenset[int]
    area: str | None = None
    name: str = ""
    """Empty for the whole home."""
    terms: tuple[str, ...] = ()

    @property
    def is_place(self) -> bool:
        return self.area is not None or not self.name

    @property
    def partial(self) -> bool:
        """Some followed entities may not be looked at."""
        return len(self.allowed) < len(self.scene.history.entities)

    def may_tell(self, keys: Collection[int], area: str | None) -> bool:
        """All that it rests on must be allowed. Without entities, that is all in its place."""
        followed = self.scene.history.entities
        keys = keys or [key for key, entity in followed.items() if area in (None, entity.area)]
        return not self.partial or self.allowed.issuperset(keys)

    def covers(self, keys: Collection[int], areas: Collection[str | None]) -> bool:
        if self.area is not None and any(areas):
            return self.area in areas
        return not self.name or not self.keys.isdisjoint(keys)

    def best(self, texts: Sequence[str]) -> list[int]:
        """The places of the texts that BM25 ranks highest. Equal ones keep their order."""
        documents = [terms_of(text) for text in texts]
        return [place for place, _ in rank(self.terms, documents)]


def terms_of(text: str) -> tuple[str, ...]:
    return canonical(stems(tokens(text)))


def scope_of(scene: Scene, catalogue: Catalogue, clause: Clause) -> Scope:
    """Several entities may fit: "anything odd with the fridge?" is about its door and its plug."""
    allowed = frozenset(thing.entity.key for thing in catalogue.things)
    terms = terms_of(" ".join((*clause.nouns, *clause.verbs)))
    place = {*terms} - _IN_USE
    if place <= _WHOLE_HOME:
        return Scope(scene, allowed, allowed)
    if inside := [thing.entity for thing in catalogue.things if thing.area == place]:
        keys, area = frozenset(entity.key for entity in inside), inside[0]
        return Scope(scene, allowed, keys, area.area, f"the {area.area_name}".lower(), terms)
    entities = [row.thing.entity for row in catalogue.candidates(clause, events_only=False)]
    name = the(entities[0]) if len({*entities}) == 1 else f"the {' '.join(clause.nouns)}"
    return Scope(scene, allowed, frozenset(entity.key for entity in entities), None, name, terms)
