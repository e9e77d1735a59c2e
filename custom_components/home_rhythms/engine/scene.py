"""All that a detector, a report or a question is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from .extract.taxonomy import source_of
from .history import History
from .history.statistics import Outside
from .ledger import Ledger
from .model.clock import Clock
from .model.entities import Entity, EventType
from .model.errors import InterruptedWork
from .model.findings import Observation, Subject
from .model.settings import Settings
from .store import Shelf
from .store.documents import D
from .text import Style, Writer, findings, refusal


@dataclass(frozen=True, slots=True)
class Scene:
    """The home at one moment."""

    history: History
    ledger: Ledger
    settings: Settings
    clock: Clock
    scratch: dict[str, Any]
    """Work that a detector may reuse. It can be emptied at any time, and no result rests on it."""
    should_stop: Callable[[], bool]
    style: Style = field(default_factory=Style)
    outside: Outside = field(default_factory=Outside)

    @property
    def now(self) -> float:
        return self.history.now

    @property
    def text(self) -> Writer:
        """The writer that puts messages into words, with the names that things have now."""
        return Writer(self.style, self.history.store.entities, self.settings.watches)

    def summary(self, observation: Observation) -> str:
        """An observation's sentence, with today's names, in the past tense once it is over."""
        return findings.summary(self.text, observation, self.now)

    def styled(self, style: Style) -> "Scene":
        """The same moment, for a reader with another language or clock."""
        return replace(self, style=style)

    def shelf(self, kind: type[D]) -> Shelf[D]:
        """The stored documents of one kind, by id."""
        return self.history.store.shelf(kind)

    def allow_stop(self) -> None:
        """Raise `InterruptedWork` if asked to stop. Call it often in long work."""
        if self.should_stop():
            raise InterruptedWork

    def entity(self, key: int) -> Entity:
        """The entity with this key, even if it is no longer followed."""
        return self.history.store.entities[key]

    def find(self, entity_id: str) -> Entity:
        """The entity with this id. An unknown id is refused."""
        if (entity := self.history.store.entities.find(entity_id)) is None:
            raise refusal("unknown_entity", entity_id=entity_id)
        return entity

    def find_events(self, name: str) -> list[EventType]:
        """The event type `<entity_id>:<word>` or, for a bare entity id, all of that entity's."""
        entity_id, _, word = name.partition(":")
        entity = self.find(entity_id)
        source = source_of(entity)
        words = [source.word_meant_by(word)] if word else source.words
        found = [EventType(entity.key, its) for its in words if its]
        if not found:
            raise refusal("unknown_event", event=name)
        return found

    def find_event(self, name: str) -> EventType:
        """The one event type of this name."""
        first, *others = self.find_events(name)
        if others:
            raise refusal("unknown_event", event=name)
        return first

    def owners(self, entity_id: str) -> list[Entity]:
        """Every entity that is stored under an id: its present owner, then earlier ones."""
        store, present = self.history.store, self.find(entity_id)
        earlier = [e for e in store.entities.values() if e.entity_id == entity_id and e != present]
        earlier.sort(key=lambda entity: -(store.timeline.last_seen(entity.key, self.now) or 0))
        return [present, *earlier]

    def event_id(self, event_type: EventType) -> str:
        """The public name of an event type, `<entity_id>:<word>`."""
        return f"{self.entity(event_type.key).entity_id}:{event_type.word}"

    def subject_id(self, subject: Subject) -> str:
        """The public name of a subject: an event type, an entity id, an area id or "home"."""
        if subject.key is None:
            return subject.area or "home"
        entity_id = self.entity(subject.key).entity_id
        return f"{entity_id}:{subject.word}" if subject.word else entity_id

    def areas_of(self, keys: Iterable[int]) -> list[str]:
        """The ids of the areas that these entities are in, in order."""
        return sorted({area for key in keys if (area := self.entity(key).area)})

    def area_names(self) -> dict[str, str]:
        """The areas that have a followed entity: their names by id."""
        entities = self.history.entities.values()
        return {row.area: row.area_name or row.area for row in entities if row.area}
