"""Which events an automation can bring about, and which it must never be drafted for."""

import re

from ..detectors.patterns.digest import Digest
from ..detectors.patterns.model import Pattern
from ..extract.taxonomy import CONTACT, source_of
from ..model.entities import Entity, EventType
from ..phrases import the
from ..scene import Scene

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
# A motor is slow to move a door off its contact. A garage's relay closes it every other time.
_OPERATING_SECONDS, _OPERATING_RATE = 20, 0.4
# These do not say what they operate.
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


def refusal(scene: Scene, effect: EventType) -> str | None:
    """Why no automation may be drafted to bring this event about, or None if one may."""
    entity, word = scene.entity(effect.key), effect.word
    name = the(entity)
    if word in ("unlocked", "disarmed"):
        return f"it would {word.removesuffix('ed')} {name}"
    if word == "armed":
        return f"the history does not say in which mode {name} was armed"
    if word not in _ACTIONS.get(entity.domain, ()):
        return f"no action makes {name} do that"
    if not entity.followed:
        return f"{name} is no longer followed"
    for part in _with_members(scene, entity):
        if part.domain == "cover" and word == "opened" and _may_be_entrance(part):
            return f"it would open {the(part)}, which may be an entrance"
        # Either edge of a relay can be the one that opens.
        if part.domain in _RELAYS and _operates_entrance(scene, part):
            return f"{the(part)} seems to operate an entrance, a lock or an alarm"
    return None


def _with_members(scene: Scene, group: Entity) -> list[Entity]:
    """An entity and all that it holds. A member that is not followed is known by its id alone."""
    found = {group.entity_id: group}
    waiting = list(group.members)
    while waiting:
        if (entity_id := waiting.pop()) not in found:
            member = scene.history.store.entities.find(entity_id) or Entity(entity_id, entity_id)
            found[entity_id] = member
            waiting += member.members
    return list(found.values())


def _may_be_entrance(entity: Entity) -> bool:
    if entity.device_class == "shutter":  # Roller doors are often set up as shutters.
        return any(re.search(r"\b(garage\w*|gate|door|rolltor)\b", name) for name in _names(entity))
    return entity.device_class not in _HARMLESS_COVERS


def _guards_the_home(entity: Entity) -> bool:
    if entity.domain == "binary_sensor":
        return entity.device_class == "garage_door"
    secures = entity.domain in ("lock", "alarm_control_panel")
    return secures or (entity.domain == "cover" and _may_be_entrance(entity))


def _operates_entrance(scene: Scene, relay: Entity) -> bool:
    """By what follows it, by its name, or by what else its device has."""
    names = _names(relay)
    if _opens_something(scene, relay) or any(_ALWAYS_GUARDED.search(name) for name in names):
        return True
    if _HARMLESS_THINGS.search(names[0]):
        return False
    others = scene.history.store.entities.values() if relay.device else ()
    return any(_ENTRANCE_OR_ALARM.search(name) for name in names) or any(
        other.device == relay.device and _guards_the_home(other) for other in others
    )


def _opens_something(scene: Scene, relay: Entity) -> bool:
    """Whether an entrance mostly opens, unlocks or disarms right after it."""
    for pattern in scene.shelf(Pattern).values():
        if pattern.entities[0] != relay.key:
            continue
        other = scene.entity(pattern.entities[1])
        if _guards_the_home(other) or source_of(other) is CONTACT:
            for variant in pattern.variants:
                digest = Digest.of(variant)
                if (
                    variant.word_b in ("opened", "unlocked", "disarmed")
                    and digest.typical_delay_seconds <= _OPERATING_SECONDS
                    and digest.follow_rate >= _OPERATING_RATE
                ):
                    return True
    return False


def _names(entity: Entity) -> list[str]:
    """All that it is called, as lower-case words; its display name first."""
    names = (entity.name, entity.entity_id.partition(".")[2], *entity.aliases)
    return [" ".join(re.findall(r"[^\W\d_]+", name.lower())) for name in names]
