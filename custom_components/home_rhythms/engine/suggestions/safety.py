"""Refuses to draft what cannot be done, or could let someone into the home."""

import re

from ..detectors.patterns.model import Pattern
from ..detectors.patterns.totals import Totals
from ..extract.taxonomy import CONTACT, source_of
from ..model.entities import Entity, EventType
from ..model.messages import Message
from ..scene import Scene
from .actions import action_for
from .groups import with_members

# By event word. These are refused whatever the entity is.
_NEVER_DRAFTED = {
    "unlocked": "draft.refused.would_unlock",
    "disarmed": "draft.refused.would_disarm",
    "armed": "draft.refused.unknown_mode",
}
# Covers that are known to let in nothing but light or air. Any other may be an entrance.
_HARMLESS_COVERS = frozenset({"awning", "blind", "curtain", "damper", "shade", "shutter"})
# A relay operates a door if the door opens this soon after it, this often. A motor is slow to move
# a door off its contact, and a garage's relay opens it only every other time: the rest close it.
_OPERATING_SECONDS, _OPERATING_RATE = 20, 0.4
# Domains that do not say what they operate.
_RELAYS = frozenset({"switch", "input_boolean", "button", "input_button"})
# Names that are refused even where they end like a harmless thing: "door strike light".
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


def reason_to_refuse(scene: Scene, effect: EventType) -> Message | None:
    """Why no automation may be drafted to bring this event about, or None if one may."""
    entity, word = scene.entity(effect.key), effect.word
    if word in _NEVER_DRAFTED:
        return Message.of(_NEVER_DRAFTED[word], entity=entity)
    if action_for(entity, word) is None:
        return Message.of("draft.refused.no_action", entity=entity)
    if not entity.followed:
        return Message.of("draft.refused.not_followed", entity=entity)
    for part in with_members(scene, entity):
        if part.domain == "cover" and word == "opened" and may_be_entrance(part):
            return Message.of("draft.refused.may_be_entrance", entity=part)
        # Turning a relay off can open a door just as turning it on can, so both are refused.
        if part.domain in _RELAYS and _operates_entrance(scene, part):
            return Message.of("draft.refused.operates_entrance", entity=part)
    return None


def may_be_entrance(entity: Entity) -> bool:
    """Whether a cover may be one that people or cars pass through."""
    if entity.device_class == "shutter":  # Roller doors are often set up as shutters.
        return any(
            re.search(r"\b(garage\w*|gate|door|rolltor)\b", name) for name in names_of(entity)
        )
    return entity.device_class not in _HARMLESS_COVERS


def _guards_the_home(entity: Entity) -> bool:
    if entity.domain == "binary_sensor":
        return entity.device_class == "garage_door"
    secures = entity.domain in ("lock", "alarm_control_panel")
    return secures or (entity.domain == "cover" and may_be_entrance(entity))


def _operates_entrance(scene: Scene, relay: Entity) -> bool:
    """Whether it seems to, by what follows it, by its name, or by what else its device has."""
    names = names_of(relay)
    if _opens_something(scene, relay) or any(_ALWAYS_GUARDED.search(name) for name in names):
        return True
    if _HARMLESS_THINGS.search(names[0]):
        return False
    others = scene.history.store.entities.values() if relay.device else ()
    return any(_ENTRANCE_OR_ALARM.search(name) for name in names) or any(
        other.whole_device == relay.whole_device and _guards_the_home(other) for other in others
    )


def _opens_something(scene: Scene, relay: Entity) -> bool:
    """Whether an entrance mostly opens, unlocks or disarms right after it."""
    for pattern in scene.shelf(Pattern).values():
        if pattern.entities[0] != relay.key:
            continue
        other = scene.entity(pattern.entities[1])
        if _guards_the_home(other) or source_of(other) is CONTACT:
            for variant in pattern.variants:
                totals = Totals.of(variant)
                if (
                    variant.word_b in ("opened", "unlocked", "disarmed")
                    and totals.typical_delay_seconds <= _OPERATING_SECONDS
                    and totals.follow_rate >= _OPERATING_RATE
                ):
                    return True
    return False


def names_of(entity: Entity) -> list[str]:
    """All that it is called, as lower-case words; its display name first."""
    names = (entity.name, entity.entity_id.partition(".")[2], *entity.aliases)
    return [" ".join(re.findall(r"[^\W\d_]+", name.lower())) for name in names]
