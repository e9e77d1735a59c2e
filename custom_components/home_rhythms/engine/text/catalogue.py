"""One language's entries, read from the TOML files in the folder named after it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale


@dataclass(frozen=True, slots=True)
class Catalogue:
    entries: Mapping[str, str]
    """Templates for `str.format`, by dotted key."""
    locale: Locale
    """The source of plural rules, and of the words for lists, dates and lengths of time."""


@cache
def catalogue(language: str) -> Catalogue:
    """A language's catalogue. The first call reads files, so make it outside an event loop."""
    entries: dict[str, str] = {}
    for path in sorted(Path(__file__).with_name(language).glob("*.toml")):
        entries.update(flattened(tomllib.loads(path.read_text(encoding="utf-8"))))
    locale = Locale.parse(entries["locale"])
    _ = locale.plural_form  # Babel reads its own files on first use.
    return Catalogue(entries, locale)


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each entry of a TOML table, with its dotted key."""
    for name, entry in table.items():
        if isinstance(entry, str):
            yield prefix + name, entry
        else:
            yield from flattened(entry, f"{prefix}{name}.")
