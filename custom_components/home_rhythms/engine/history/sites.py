"""Where each entity is: as it was described, as its class or device implies, or as learned."""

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
)
_HELPER_DOMAINS = ("input_boolean", "input_button")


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
    domains = {(row.device, row.domain) for row in entities if row.device and row.followed}
    for entity in entities:
        if siting := entity.siting or _implied(entity, domains):
            found[entity.key] = siting
    return found


def is_learnable(siting: Siting | None) -> bool:
    """Whether neither the user nor the registries have said where the entity is."""
    return siting is None or siting.reason in _LEARNED


def _implied(entity: Entity, domains: set[tuple[str, str]]) -> Siting | None:
    """What follows from an entity's class, and from the `domains` that each device has."""
    domain = entity.domain
    if domain in _HELPER_DOMAINS:
        return Siting(Site.SETTING, SiteReason.HELPER)
    if domain == "weather" or (entity.device, "weather") in domains:
        return Siting(Site.OUTDOORS, SiteReason.WEATHER)
    if domain in ("binary_sensor", "cover") and entity.device_class in _OUTER_CLASSES:
        return Siting(Site.OUTER_DOOR, SiteReason.DEVICE_CLASS)
    if entity.device_class in DOOR_CLASSES and (entity.device, "lock") in domains:
        return Siting(Site.OUTER_DOOR, SiteReason.LOCK)
    return None
