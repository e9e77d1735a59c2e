"""One language's entries, read from the TOML files in the folder named after it."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from babel import Locale

ENGLISH = "en"
LANGUAGES = (ENGLISH, "de", "nl", "fr")


@dataclass(frozen=True, slots=True)
class Catalogue:
    entries: Mapping[str, str]
    """Templates for `str.format`, by dotted key. Those that the language lacks are English."""
    locale: Locale
    """The source of plural rules, and of the words for lists, dates and lengths of time."""


def language_for(tag: str) -> str:
    """The language in which to write for a tag such as `de-CH`: its own, or else English."""
    language = tag.partition("-")[0].lower()
    return language if language in LANGUAGES else ENGLISH


@cache
def catalogue(language: str) -> Catalogue:
    """A language's catalogue. The first call reads files, so make it outside an event loop."""
    english = {} if language == ENGLISH else catalogue(ENGLISH).entries
    entries = {**english, **own_entries(language)}
    locale = Locale.parse(entries["locale"])
    _ = locale.plural_form  # Babel reads its own files on first use.
    return Catalogue(entries, locale)


def own_entries(language: str) -> dict[str, str]:
    """The entries in a language's own files."""
    entries: dict[str, str] = {}
    for path in sorted(Path(__file__).with_name(language).glob("*.toml")):
        entries.update(flattened(tomllib.loads(path.read_text(encoding="utf-8"))))
    return entries


def flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each entry of a TOML table, with its dotted key."""
    for name, entry in table.items():
        if isinstance(entry, str):
            yield prefix + name, entry
        else:
            yield from flattened(entry, f"{prefix}{name}.")
