"""Which observations and facts a question is about, and which of them may be told."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ....model.messages import Message
from ....scene import Scene
from ....text import Style
from ..reading.grammar import Clause
from ..reading.lexicon import canonical
from ..reading.tokens import stems, tokens
from .bm25 import rank
from .index import EntityIndex

T = TypeVar("T")

_WHOLE_HOME = frozenset(stems(["home", "house", "flat", "apartment", "here", "around", "any"]))
_IN_USE = frozenset(stems(["active", "busy", "occupied", "hours"]))
_HOME = Message("answer.scope.home")


@dataclass(frozen=True, slots=True)
class Scope:
    """The whole home, an area, or some entities."""

    scene: Scene
    allowed: frozenset[int]
    """The keys of all entities that the asker may look at."""
    keys: frozenset[int]
    area: str | None = None
    name: Message = field(default_factory=lambda: _HOME)
    terms: tuple[str, ...] = ()

    @property
    def is_whole_home(self) -> bool:
        return self.name == _HOME

    @property
    def is_place(self) -> bool:
        return self.area is not None or self.is_whole_home

    @property
    def partial(self) -> bool:
        """Some followed entities may not be looked at."""
        return not self.allowed.issuperset(self.scene.history.entities)

    def may_tell(self, keys: Collection[int], area: str | None) -> bool:
        """Whether the asker may look at all the entities that a finding rests on.

        A finding that names none rests on all those in its area, or in the home.
        """
        followed = self.scene.history.entities
        keys = keys or [key for key, entity in followed.items() if area in (None, entity.area)]
        return not self.partial or self.allowed.issuperset(keys)

    def covers(self, keys: Collection[int], areas: Collection[str | None]) -> bool:
        """Whether a finding about these entities and areas is within the scope."""
        if self.area is not None and any(areas):
            return self.area in areas
        return self.is_whole_home or not self.keys.isdisjoint(keys)

    def ranked(self, rows: Sequence[T], describe: Callable[[Scene, T], str]) -> list[T]:
        """The rows whose descriptions BM25 ranks highest. Equal ones keep their order.

        The question is English, so they are described in English, whoever the reader is.
        """
        english = self.scene.styled(Style())
        documents = [terms_of(describe(english, row)) for row in rows]
        return [rows[place] for place, _ in rank(self.terms, documents)]


def terms_of(text: str) -> tuple[str, ...]:
    """A text's search terms: its stems, with synonyms made one."""
    return canonical(stems(tokens(text)))


def scope_of(scene: Scene, index: EntityIndex, clause: Clause) -> Scope:
    """The home, the area or the entities that a clause names.

    Several entities may fit: "anything odd with the fridge?" is about its door and its plug.
    """
    allowed = frozenset(entry.entity.key for entry in index.entries)
    terms = terms_of(" ".join((*clause.nouns, *clause.verbs)))
    place = {*terms} - _IN_USE
    if place <= _WHOLE_HOME:
        return Scope(scene, allowed, allowed)
    if inside := [entry.entity for entry in index.entries if entry.area == place]:
        keys, area = frozenset(entity.key for entity in inside), inside[0]
        name = Message.of("answer.scope.named", name=str(area.area_name).lower())
        return Scope(scene, allowed, keys, area.area, name, terms)
    entities = [row.entry.entity for row in index.candidates(clause, events_only=False)]
    name = Message.of("answer.scope.named", name=" ".join(clause.nouns))
    if len({*entities}) == 1:
        name = Message.of("answer.scope.entity", entity=entities[0])
    return Scope(scene, allowed, frozenset(entity.key for entity in entities), None, name, terms)
