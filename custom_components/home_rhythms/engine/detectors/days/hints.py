"""What an area's icon or name suggests that it is for. Behaviour has the last word."""

import re

from ...model.days import RoomRole
from ...model.entities import Entity

_ICONS = {
    RoomRole.BEDROOM: re.compile(r":(bunk-)?bed(?![a-z])|:sleep$"),
    RoomRole.BATHROOM: re.compile(r":(shower|bathtub|toilet|paper-roll)"),
}
# The bathroom comes first, for the "bedroom toilet" and the "chambre: salle de bain".
_NAMES = {
    RoomRole.BATHROOM: re.compile(
        r"bath|toilet|shower|en.?suite|\b(wc|loo|bad)\b|bade|badkamer|badrum|dusch|douche"
        r"|salle d.{1,2}(bain|eau)|baño|aseo|bagno|banh|łazien|koupeln|kylpy|ванн|туалет"
        r"|浴室|卫生间|トイレ|욕실"
    ),
    RoomRole.BEDROOM: re.compile(
        r"\bbed\b|bedroom|schlaf|slaap|chambre|dormitori|recámara|letto|quarto|sove|sovrum"
        r"|sypial|ložnic|makuu|спальн|卧室|寝室|침실"
    ),
}


def role_by_icon(entity: Entity) -> RoomRole | None:
    """The role that the icon of an entity's area suggests."""
    icon = entity.area_icon or ""
    return next((role for role, icons in _ICONS.items() if icons.search(icon)), None)


def role_by_name(entity: Entity) -> RoomRole | None:
    """The role that the name of an entity's area suggests or, if it has no area, its own."""
    name = (entity.area_name or entity.area or entity.name).lower().replace("_", " ")
    return next((role for role, words in _NAMES.items() if words.search(name)), None)
