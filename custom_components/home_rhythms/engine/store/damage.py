"""Rows that SQLite reads, and that do not decode. SQLite keeps no checksums that would tell."""

import zlib
from dataclasses import dataclass, field
from typing import Any

# What JSON, base64, zlib, numpy and mashumaro raise for bytes that are not what was written.
DECODING_ERRORS = (ValueError, LookupError, TypeError, AttributeError, zlib.error)


@dataclass(slots=True)
class Damage:
    """Where such rows have been met. They are read as absent until `upkeep.mend` has run."""

    shelves: dict[str, type[Any] | None] = field(default_factory=dict)
    """By name, with the kind of their documents where that is known."""
    entities: set[int] = field(default_factory=set)
    readings: set[tuple[int, int]] = field(default_factory=set)
    """Each is an entity's key and a day."""

    def __bool__(self) -> bool:
        return bool(self.shelves or self.entities or self.readings)

    def clear(self) -> None:
        """Take it all as mended."""
        for found in (self.shelves, self.entities, self.readings):
            found.clear()
