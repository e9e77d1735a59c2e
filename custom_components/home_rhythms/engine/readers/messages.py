"""How a reader tells what it refused, guessed or passed over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from ..model.errors import RhythmsError
from ..phrases import counted, listed

_QUOTED_CHARACTERS = 60
_NAMED_AT_MOST = 12


def place(path: Path, row: int | None) -> str:
    return path.name if row is None else f"{path.name}, row {row}"


def refusal(path: Path, row: int | None, cause: str) -> RhythmsError:
    where = place(path, row)
    return RhythmsError("unreadable_file", f"{where}: {cause}", place=where, cause=cause)


def quoted(value: object) -> str:
    """A value from a file: short, on one line, and with no control characters."""
    text = str(value)
    return repr(text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}...")


def some(names: Iterable[str]) -> str:
    """The first few of the names, and how many more there are."""
    ordered = sorted(names)
    more = len(ordered) - _NAMED_AT_MOST
    return listed([*ordered[:_NAMED_AT_MOST], f"{more} more"] if more > 1 else ordered)


@dataclass(slots=True)
class Remarks:
    """Counts the rows of one file to which each remark applies."""

    path: Path
    _counts: Counter[str] = field(default_factory=Counter)
    _first_rows: dict[str, int | None] = field(default_factory=dict)

    def say(self, remark: str) -> None:
        """Of the whole file."""
        self._first_rows[remark] = None

    def add(self, remark: str, row: int) -> None:
        self._counts[remark] += 1
        self._first_rows.setdefault(remark, row)

    def notes(self) -> list[str]:
        notes = []
        for remark, row in self._first_rows.items():
            more = self._counts[remark] - 1
            others = f" (and {counted(more, 'later row')})" if more > 0 else ""
            notes.append(f"{place(self.path, row)}{others}: {remark}.")
        return notes


class Note(Enum):
    """What can be said of some of a history's entities."""

    GUESSED = "Device classes were guessed from entity ids; a home.json can correct them"
    UNCLASSED = "No device class is known, so these are read as plain on and off"
    OUTSIDE_TAXONOMY = "Left out, because this kind of entity has no events"
    NOT_NUMERIC = "Left out, because these sensors give no numbers"
    PARTLY_NUMERIC = "States that are not numbers count as not observed"
    UNKNOWN_STATES = "States that are not Home Assistant's own were passed over"
    NO_ACTION = "Without an hvac_action column, these count as observed only while off"
    HOURLY_KEPT = "The older rows are hourly means, and were read as they are"
    HOURLY_LEFT_OUT = "The older rows are hourly means, which hide how these run, and were left out"
    NOT_COVERED = "Time that none of the files covers counts as not observed"
    NO_ROWS = "Described in the home's file, but not in the history"


@dataclass(slots=True)
class Notes:
    """Gathers the entities to which each note applies."""

    repeated_rows: int = 0
    _entities: dict[Note, set[str]] = field(default_factory=dict)

    def add(self, note: Note, entity: str) -> None:
        self._entities.setdefault(note, set()).add(entity)

    def sentences(self) -> list[str]:
        found = [f"{n.value}: {some(self._entities[n])}." for n in Note if n in self._entities]
        if self.repeated_rows:
            found.append(f"Repeats were read once ({counted(self.repeated_rows, 'row')}).")
        return found
