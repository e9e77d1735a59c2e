"""Keeps the entity ids in options and watched routines, and the areas of roles, up to date."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..ingest.selection import SITE_OPTIONS
from ..notifications.choice import TARGET_FIELDS
from .options import ROLE_OPTIONS
from .watch_schema import CONF_AFTER, CONF_EVENTS, CONF_PRESENCE

# Without `exclude_entities`: a sensor that replaces one that was left out is not left out with it.
_NAMING_FIELDS = (
    "away_entity",
    "bed_sensors",
    "follow_entities",
    *SITE_OPTIONS,
    CONF_EVENTS,
    CONF_AFTER,
    CONF_PRESENCE,
)


@callback
def async_follow_renames(hass: HomeAssistant) -> None:
    """Listen for renamed entities and removed areas, even while the entry is unloaded."""
    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, partial(_async_renamed, hass))
    hass.bus.async_listen(ar.EVENT_AREA_REGISTRY_UPDATED, partial(_async_area_updated, hass))


@callback
def _async_area_updated(hass: HomeAssistant, event: Event[ar.EventAreaRegistryUpdatedData]) -> None:
    """A chosen bedroom that is gone would keep the real one from being learned."""
    if event.data["action"] != "remove":
        return
    for entry in hass.config_entries.async_entries(DOMAIN):
        options = dict(entry.options)
        for name in ROLE_OPTIONS:
            if kept := [area for area in options.pop(name, ()) if area != event.data["area_id"]]:
                options[name] = kept
        hass.config_entries.async_update_entry(entry, options=options)


@callback
def _async_renamed(hass: HomeAssistant, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
    if event.data["action"] == "update" and (old := event.data.get("old_entity_id")):
        async_rename_everywhere(
            hass, old, event.data["entity_id"], "exclude_entities", *TARGET_FIELDS
        )


@callback
def async_rename_everywhere(hass: HomeAssistant, old: str, new: str, *also: str) -> None:
    """Replace an entity id in the watches and options, and in the options named in `also`.

    If anything named it, the entry reloads.
    """
    entries, fields = hass.config_entries, (*_NAMING_FIELDS, *also)
    for entry in entries.async_entries(DOMAIN):
        entries.async_update_entry(entry, options=_renamed(entry.options, fields, old, new))
        for subentry in list(entry.subentries.values()):
            data = _renamed(subentry.data, fields, old, new)
            entries.async_update_subentry(entry, subentry, data=data)


def _renamed(data: Mapping[str, Any], fields: Iterable[str], old: str, new: str) -> dict[str, Any]:
    def rename(text: str) -> str:
        entity_id, colon, word = text.partition(":")
        return f"{new}{colon}{word}" if entity_id == old else text

    changed = dict(data)
    for name in fields:
        if value := data.get(name):
            changed[name] = rename(value) if isinstance(value, str) else list(map(rename, value))
    return changed
