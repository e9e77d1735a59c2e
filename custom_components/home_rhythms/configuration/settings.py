"""The config entry's options and subentries as the engine's settings.

Options are flat, and are named as the fields of `Settings`, `Selection` and `Choice` are.
"""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import CONF_NAME

from ..const import SUBENTRY_WATCH
from ..engine.model.settings import Settings
from ..ingest.selection import Selection
from ..notifications.choice import Choice
from .watch_schema import watch_from_data, watched_entities


def settings_of(entry: ConfigEntry) -> Settings:
    """Return the engine's settings, with a `Watch` for each subentry."""
    watches = tuple(
        # The title is the name, because Home Assistant lets the user rename a subentry.
        watch_from_data(subentry.subentry_id, {**subentry.data, CONF_NAME: subentry.title})
        for subentry in entry.subentries.values()
        if subentry.subentry_type == SUBENTRY_WATCH
    )
    return Settings(**_fields_of(Settings, entry.options), watches=watches)


def selection_of(entry: ConfigEntry, settings: Settings) -> Selection:
    """Return which entities to follow, including all that a watch or a setting names."""
    needed = watched_entities(settings) | set(settings.bed_sensors)
    if settings.away_entity:
        needed.add(settings.away_entity)
    return Selection(**_fields_of(Selection, entry.options), needed=frozenset(needed))


def choice_of(entry: ConfigEntry) -> Choice:
    """Return who is told of alerts, and when not."""
    return Choice(**_fields_of(Choice, entry.options))


def _fields_of(
    kind: type[Settings | Selection | Choice], options: Mapping[str, Any]
) -> dict[str, Any]:
    given = {field.name: options[field.name] for field in fields(kind) if field.name in options}
    return {name: tuple(v) if isinstance(v, list) else v for name, v in given.items()}
