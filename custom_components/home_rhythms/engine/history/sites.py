"""Where each entity is: as it was described, as its class or device implies, or as learned."""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar

from ..model.entities import Entity, Site, SiteReason, Siting
from ..store import Store

DOOR_CLASSES = ("door", "opening", "garage_door")
_OUTER_CLASSES = ("garage_door", "garage", "gate")
_LEARNED = (
    SiteReason.STILLNESS,
    SiteReason.PRESENCE,
    SiteReason.REGARDLESS,
    SiteReason.FOLLOWS_DAY,
    SiteReason.FEW_VALUES,
)
_BY_DOMAIN = {
    **dict.fromkeys(("weather", "sun"), Siting(Site.OUTDOORS, SiteReason.WEATHER)),
    **dict.fromkeys(
        ("input_boolean", "input_button", "input_number", "input_select"),
        Siting(Site.SETTING, SiteReason.HELPER),
    ),
    "number": Siting(Site.SETTING, SiteReason.CATEGORY),
}


@dataclass(frozen=True, slots=True)
class LearnedSite:
    """Where an entity's behaviour puts it, if that is not simply indoors."""

    SHELF: ClassVar[str] = "site"

    entities: tuple[int]
    siting: Siting


def sitings(store: Store) -> dict[int, Siting]:
    """Where the entities are, by key. One that is not listed is indoors."""
    found = {row.entities[0]: row.siting for row in store.shelf(LearnedSite).values()}
    entities = list(store.entities.values())
    locked = _locked_doors([row for row in entities if row.device and not row.siting])
    for entity in entities:
        if siting := entity.siting or _by_class(entity):
            found[entity.key] = siting
        elif entity.key in locked:
            found[entity.key] = Siting(Site.OUTER_DOOR, SiteReason.LOCK)
    return found


def is_learnable(siting: Siting | None) -> bool:
    """Whether neither the user nor the registries have said where the entity is."""
    return siting is None or siting.reason in _LEARNED


def _by_class(entity: Entity) -> Siting | None:
    if entity.device_class in _OUTER_CLASSES:
        return Siting(Site.OUTER_DOOR, SiteReason.DEVICE_CLASS)
    return _BY_DOMAIN.get(entity.domain)


def _locked_doors(entities: list[Entity]) -> set[int]:
    """The contacts that are alone on a device with a lock. A hub's many contacts say nothing."""
    doors = [row for row in entities if row.device_class in DOOR_CLASSES]
    counts = Counter(row.whole_device for row in doors)
    locks = {row.whole_device for row in entities if row.domain == "lock"}
    return {row.key for row in doors if row.whole_device in locks and counts[row.whole_device] == 1}
