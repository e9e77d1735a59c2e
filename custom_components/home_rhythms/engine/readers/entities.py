"""Works out what kind of thing an entity is, from the home's file, its id and its states."""

from collections.abc import Mapping, Set
from difflib import get_close_matches
from typing import Any

from ..extract.taxonomy import (
    CLIMATE,
    DOMAINS,
    ENUM,
    EVENT,
    MONITOR_CLASS,
    UNSEEN_STATES,
    UP_AND_DOWN,
    Reading,
    is_monitor,
    source_for,
    source_of,
)
from ..model.entities import Entity, joined_options
from ..text import speaker
from .device_classes import DEVICE_CLASSES
from .notes import EntityNotes, Note
from .numbers import is_number
from .refusals import quoted

# By domain, the words of an id that suggest each device class.
_HINTS = {
    "binary_sensor": {
        "battery": "battery",
        "connectivity": "connectivity connected connection online ping reachable",
        "motion": "motion movement pir",
        "occupancy": "occupancy occupied",
        "presence": "presence",
        "vibration": "vibration",
        "sound": "sound noise",
        "window": "window skylight",
        "door": "door gate",
        "opening": "opening contact cupboard cabinet drawer wardrobe closet lid mailbox",
        "moisture": "moisture leak flood",
        "smoke": "smoke",
        "tamper": "tamper",
        "problem": "problem fault",
    },
    "sensor": {
        "battery": "battery",
        "power": "power watts",
        "power_factor": "factor",
        "energy": "energy kwh",
        "voltage": "voltage",
        "current": "current",
        "temperature": "temperature temp",
        "humidity": "humidity",
        "illuminance": "illuminance lux",
        "pressure": "pressure",
        "carbon_dioxide": "co2 dioxide",
        "signal_strength": "rssi signal",
        "distance": "distance",
    },
}
_CLASSES = {
    domain: {word: device_class for device_class, words in hints.items() for word in words.split()}
    for domain, hints in _HINTS.items()
}


def guess_class(entity_id: str) -> str | None:
    """The device class that the id's last telling word suggests: `door_battery` is a battery."""
    domain, _, name = entity_id.partition(".")
    classes = _CLASSES.get(domain, {})
    words = (word if word in classes else word.rstrip("0123456789") for word in name.split("_"))
    return next((classes[word] for word in reversed(list(words)) if word in classes), None)


def describe(
    entity_id: str,
    given: Mapping[str, Any],
    all_states: Set[str],
    notes: EntityNotes,
    event_types: Set[str] = frozenset(),
) -> Entity | None:
    """Complete the `given` fields into an entity, or note why it is left out and return None."""
    domain, _, name = entity_id.partition(".")
    states = all_states - UNSEEN_STATES
    device_class = given.get("device_class")
    if domain not in DOMAINS:
        notes.add(Note.OUTSIDE_TAXONOMY, entity_id)
        return None
    options = given.get("options") or ()
    if domain == "sensor" and options and not device_class:
        device_class = "enum"
    if domain == "sensor" and _is_monitor(device_class, {*options}, states):
        device_class, options = MONITOR_CLASS, ()
    elif domain == "sensor" and device_class not in (MONITOR_CLASS, "enum"):
        words = {state for state in states if not is_number(state)}
        if words and words == states:
            notes.add(Note.NOT_NUMERIC, entity_id)
            return None
        if words:
            notes.add(Note.PARTLY_NUMERIC, entity_id, quoted(min(words)))
    if not device_class and "device_class" not in given:
        if device_class := guess_class(entity_id):
            notes.add(Note.GUESSED, entity_id, device_class)
        elif domain == "binary_sensor":
            notes.add(Note.UNCLASSED, entity_id)
    source = source_for(domain, device_class)
    seen = states if source is ENUM else event_types if source is EVENT else ()
    own = {
        "name": given.get("name") or name.replace("_", " "),
        "device_class": device_class,
        "options": joined_options(options or sorted(seen)),
    }
    entity = Entity(**{"entity_id": entity_id, **given, **own})
    _note_unknown_class(entity, notes)
    _note_unknown_states(entity, states, notes)
    # A button is `unknown` until it is first pressed, and is observed all the same.
    if not states and not (
        source_of(entity).reading is Reading.PRESSES and "unknown" in all_states
    ):
        notes.add(Note.NEVER_OBSERVED, entity_id)
    return entity


def _is_monitor(device_class: str | None, options: Set[str], states: Set[str]) -> bool:
    if options:
        return is_monitor(options) and options != UP_AND_DOWN
    # Monitors are enums too, but an enum that never changed does not show that it is one.
    return is_monitor(states) and (device_class != "enum" or len(states) > 1)


def _note_unknown_class(entity: Entity, notes: EntityNotes) -> None:
    given, known = entity.device_class, DEVICE_CLASSES.get(entity.domain)
    if given and known and given not in known:
        detail = quoted(given)
        if close := get_close_matches(given, known, n=1):
            detail = speaker().say("entity_note.perhaps", given=detail, meant=close[0])
        notes.add(Note.UNKNOWN_CLASS, entity.entity_id, detail)


def _note_unknown_states(entity: Entity, states: Set[str], notes: EntityNotes) -> None:
    source = source_of(entity)
    if (entity.domain == "sensor" and not source.own) or source is CLIMATE or source.otherwise:
        return
    unknown = states - source.states.keys()
    # Kinds with more than on and off have states, such as `locking`, that rightly give no event.
    if unknown and (source.own or source.states.keys() == {"on", "off"} or unknown == states):
        notes.add(Note.UNKNOWN_STATES, entity.entity_id, quoted(min(unknown)))
