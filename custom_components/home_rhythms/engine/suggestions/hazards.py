"""What can do harm if it is set going with nobody there: heat, water, and a closing entrance."""

import re
from enum import StrEnum

from ..extract.units import to_watts
from ..model.clock import DAY
from ..model.entities import Entity, EventType
from ..scene import Scene
from .groups import with_members
from .safety import may_be_entrance, names_of


class Hazard(StrEnum):
    """The worst first."""

    COOKS = "cooks"
    MOVES = "moves"
    HEATS = "heats"
    WATER = "water"


# A plug does not say what is plugged in. A name can only add to what its draw shows.
_NAMES = {
    Hazard.COOKS: re.compile(
        r"\b(oven|stove|hob|cook(er|top)|hotplate|grill|\w*fryer|toaster|iron|straighteners?|sauna"
        r"|fireplace|\w*ofen|herd|koch(feld|platte)|b[uü]e?geleisen|fritteuse|kamin"  # German
        r"|fornuis|kookplaat|strijkijzer|cuisini[eè]re|friteuse|horno|plancha|forno)\b"
    ),
    Hazard.HEATS: re.compile(
        r"\b(heat(er|ing)|radiator|blanket|immersion|\w*heiz\w*|\w*kachel|\w*verwarming"
        r"|chauffage|radiateur|calefac\w+|estufa|stufa|riscaldamento|aquecedor|grzejnik)\b"
    ),
    Hazard.WATER: re.compile(
        r"\b(sprinklers?|irriga\w+|watering|hose|tap|faucet|valve|\w*bew[aä]e?sserung|\w*sprenger"
        r"|\w*ventil|\w*sproeier|beregening|kraan|arrosage|vanne|riego)\b"
    ),
}
# A heater draws this much for two slots of readings on end. A kettle or a coffee machine draws
# more, but only for minutes.
_HEATER_WATTS, _DRAW_SECONDS = 800, 28 * DAY


def hazard_of(scene: Scene, effect: EventType) -> Hazard | None:
    """The worst that this effect could set going, in the entity or in a member of it."""
    parts = with_members(scene, scene.entity(effect.key))
    found = {_hazard(scene, part, effect.word) for part in parts}
    return next((hazard for hazard in Hazard if hazard in found), None)


def _hazard(scene: Scene, entity: Entity, word: str) -> Hazard | None:
    match entity.domain, word:
        case "cover", "closed" if may_be_entrance(entity):
            return Hazard.MOVES
        case "valve", "opened":
            return Hazard.WATER
        case "switch" | "input_boolean", "on":
            names = names_of(entity)
            named = (hazard for hazard, name in _NAMES.items() if any(map(name.search, names)))
            return next(named, Hazard.HEATS if _draws_like_a_heater(scene, entity) else None)
    return None


def _draws_like_a_heater(scene: Scene, plug: Entity) -> bool:
    for meter in map(scene.entity, scene.history.appliances if plug.device else ()):
        if meter.device == plug.device:
            draw = scene.history.slots(meter.key, scene.now - _DRAW_SECONDS).mean
            is_high = draw * to_watts(meter.unit) >= _HEATER_WATTS
            if (is_high[1:] & is_high[:-1]).any():
                return True
    return False
