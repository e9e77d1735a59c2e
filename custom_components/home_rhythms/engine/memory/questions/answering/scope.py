"""Which observations and facts a query is about, and which of them may be told."""

from collections.abc import Collection
from dataclasses import dataclass, field

from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import cannot_answer
from ..query import Events, Place, Readings
from .wording import MOST_SAID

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

    def may_tell(self, keys: Collection[int], area: str | None = None) -> bool:
        """Whether the asker may look at all the entities that a finding rests on.

        A finding that names none rests on all those in its area, or in the home.
        """
        followed = self.scene.history.entities
        keys = keys or [key for key, entity in followed.items() if area in (None, entity.area)]
        return not self.partial or self.allowed.issuperset(keys)

    def unseen(self, spans: Spans) -> Spans:
        """The part in which none of its entities could see."""
        observed = self.scene.history.observed
        return spans - Spans.union(observed(key, *spans.range) for key in self.keys)

    def covers(self, keys: Collection[int], areas: Collection[str | None]) -> bool:
        """Whether a finding about these entities and areas is within the scope."""
        if self.area is not None and any(areas):
            return self.area in areas
        return self.is_whole_home or not self.keys.isdisjoint(keys)


def scope_of(scene: Scene, what: Place | Events | Readings, allowed: frozenset[int]) -> Scope:
    """The scope of a place or of some things, without what may not be looked at."""
    named = [key for key, _ in what.types] if isinstance(what, Events) else what.keys
    area = what.area if isinstance(what, Place) and not named else None
    if not named and area is None:
        return Scope(scene, allowed, allowed)
    inside = named or [key for key in allowed if scene.entity(key).area == area]
    if not (keys := [key for key in dict.fromkeys(inside) if key in allowed]):
        raise cannot_answer("answer.unknown_thing.nothing_there")
    if area is not None:
        name = Message.of("answer.scope.area", area=area)
    elif len(keys) > MOST_SAID:
        name = Message.of("answer.scope.many", count=len(keys))
    else:
        name = Message.of("answer.scope.few", entities=keys)
    return Scope(scene, allowed, frozenset(keys), area, name)
