"""How a reader says what it guessed or passed over: once, however often it happened."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from ..model.messages import Message
from ..text import shortened, speaker
from .refusals import place

# A judgement of how long a list a person still reads.
_NAMED_AT_MOST = 12


@dataclass(slots=True)
class FileNotes:
    """The notes on one file, each with the first row that it applies to."""

    path: Path
    _later_rows: Counter[str] = field(default_factory=Counter)
    _first: dict[str, tuple[Message, Message]] = field(default_factory=dict)

    def add(self, key: str, row: int | None = None, /, **values: object) -> None:
        """Note something of a row or, with no row, of the whole file."""
        if key not in self._first:
            self._first[key] = place(self.path, row), Message.of(key, **values)
        elif row is not None:
            self._later_rows[key] += 1

    def sentences(self) -> list[str]:
        """One for each note, in the order in which they first applied."""
        return [
            speaker().say(
                "file_note.line", place=where, later=self._later_rows[note.key], note=note
            )
            for where, note in self._first.values()
        ]


class Note(Enum):
    """What can be said of some of a history's entities, in the order in which it is said."""

    STRAY = "entity_note.stray"
    NEVER_OBSERVED = "entity_note.never_observed"
    UNKNOWN_CLASS = "entity_note.unknown_class"
    GUESSED = "entity_note.guessed"
    UNCLASSED = "entity_note.unclassed"
    OUTSIDE_TAXONOMY = "entity_note.outside_taxonomy"
    NOT_NUMERIC = "entity_note.not_numeric"
    PARTLY_NUMERIC = "entity_note.partly_numeric"
    UNKNOWN_STATES = "entity_note.unknown_states"
    NO_ACTION = "entity_note.no_action"
    HOURLY_KEPT = "entity_note.hourly_kept"
    HOURLY_LEFT_OUT = "entity_note.hourly_left_out"
    NOT_COVERED = "entity_note.not_covered"
    NO_ROWS = "entity_note.no_rows"


@dataclass(slots=True)
class EntityNotes:
    """The notes on all the files together, each with the entities that it applies to."""

    repeated_rows: int = 0
    _entities: dict[Note, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, note: Note, entity_id: str, detail: str | None = None) -> None:
        """Note something of an entity. The detail is shown beside its id."""
        entity_id = shortened(entity_id)
        if detail:
            entity_id = speaker().say("entity_note.with_detail", entity_id=entity_id, detail=detail)
        self._entities[note].add(entity_id)

    def sentences(self) -> list[str]:
        """One for each note that applies to any entity."""
        said = [
            speaker().say(note.value, entities=_first_few(self._entities[note]))
            for note in Note
            if note in self._entities
        ]
        if self.repeated_rows:
            said.append(speaker().say("entity_note.repeats", rows=self.repeated_rows))
        return said


def _first_few(names: set[str]) -> list[str]:
    ordered, more = sorted(names), len(names) - _NAMED_AT_MOST
    if more < 2:  # The last name takes no more room than "1 more".
        return ordered
    return [*ordered[:_NAMED_AT_MOST], speaker().say("entity_note.more", count=more)]
