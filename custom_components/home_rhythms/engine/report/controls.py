"""Which events an automation can bring about, and which it must never be drafted for."""

import re

from ..model.entities import Entity

_ON_OFF = {"on": "turn_on", "off": "turn_off"}
_PRESS = {"pressed": "press"}
# By domain and word: the domain's action that has this event as its effect.
_ACTIONS = {
    **dict.fromkeys(("light", "switch", "fan", "input_boolean"), _ON_OFF),
    **dict.fromkeys(("button", "input_button"), _PRESS),
    "lock": {"locked": "lock"},
    "cover": {"opened": "open_cover", "closed": "close_cover"},
    "valve": {"opened": "open_valve", "closed": "close_valve"},
    "media_player": {"playing": "media_play", "stopped": "media_pause"},
    "vacuum": {"started": "start", "docked": "return_to_base"},
}
# Covers that are known to let in nothing but light or air. Any other may be an entrance.
_HARMLESS_COVERS = frozenset({"awning", "blind", "curtain", "damper", "shade", "shutter"})
# A relay or a button says what it operates only in its name.
_RELAYS = frozenset({"switch", "input_boolean", "button", "input_button"})
_ALWAYS_GUARDED = re.compile(
    r"\b(un(lock|latch|bolt)\w*|disarm\w*|\w*opener|buzz\w*|strike|maglock|deadbolt"
    r"|\w*[oö]e?ffner|entriegel\w*|d[eé]verrouill\w*|ontgrendel\w*)\b"
)
_ENTRANCE_OR_ALARM = re.compile(
    r"\b((front|back|side|garage|car|shed)?(door|gate)s?|garage|barrier|entrance|entry|intercom"
    r"|windows?|skylight|hatch|(door|smart)?locks?|latch|alarm\w*|security|arm(ed)?"
    r"|\w*t(ü|ue|u)re?|(garagen|hof|garten|roll|einfahrts?)?tor|\w*schloss|\w*fenster"  # German
    r"|porte|portail|portillon|serrure|fen[eê]tre"  # French
    r"|puerta|port[oó]n|garaje|cerradura|ventana|porta|port[aã]o|cancello|serratura"  # Romance
    r"|\w*deur|poort|hek|slot|raam|d[oöø]rr?|brama|drzwi)\b"  # Dutch, Nordic and Polish
)
# "Garage light" names where the thing is, not what it operates.
_HARMLESS_THINGS = re.compile(
    r"\b(lights?|lamps?|lighting|leds?|fan|heater|radio|fridge|freezer|dehumidifier|charger"
    r"|licht|lampe|lumi[eè]re|luz|luce)$"
)


def action_for(entity: Entity, word: str) -> str:
    """The action, such as `light.turn_on`, for an event that has no `refusal`."""
    return f"{entity.domain}.{_ACTIONS[entity.domain][word]}"


def refusal(entity: Entity, word: str) -> str | None:
    """Why no automation may be drafted to bring this event about, or None if one may."""
    name = entity.name
    if word == "unlocked":
        return f"it would unlock {name}"
    if word == "disarmed":
        return f"it would disarm {name}"
    if word == "armed":
        return f"the history does not say in which mode {name} was armed"
    if word not in _ACTIONS.get(entity.domain, ()):
        return f"no action makes {name} do that"
    if entity.domain == "cover" and word == "opened" and _may_be_entrance(entity):
        return f"it would open {name}, which may be an entrance"
    # Either edge of a relay can be the one that opens.
    if entity.domain in _RELAYS and _operates_entrance(entity):
        return f"{name} seems to operate an entrance, a lock or an alarm"
    if not entity.followed:
        return f"{name} is no longer followed"
    return None


def _may_be_entrance(entity: Entity) -> bool:
    if entity.device_class == "shutter":  # Roller doors are often set up as shutters.
        return any(re.search(r"\b(garage\w*|gate|door|rolltor)\b", name) for name in _names(entity))
    return entity.device_class not in _HARMLESS_COVERS


def _operates_entrance(entity: Entity) -> bool:
    names = _names(entity)
    if any(_ALWAYS_GUARDED.search(name) for name in names):
        return True
    harmless = _HARMLESS_THINGS.search(names[0])
    return not harmless and any(_ENTRANCE_OR_ALARM.search(name) for name in names)


def _names(entity: Entity) -> list[str]:
    """All that it is called, as lower-case words; its display name first."""
    names = (entity.name, entity.entity_id.partition(".")[2], *entity.aliases)
    return [" ".join(re.findall(r"[^\W\d_]+", name.lower())) for name in names]
