"""What the dashboard card can draw."""

from ..detectors.occupancy.signs_of_life import places
from ..extract.taxonomy import UPTIME, source_of
from ..model.findings import Json
from ..scene import Scene
from .watches import event_name


def card_choices(scene: Scene, entity_id: str | None) -> Json:
    """The `areas` that have a heat map, the `entity_ids` that have events, and one's `events`.

    An area is its id and its name, and an event its word and its name.
    """
    names = scene.area_names()
    words = {
        entity.entity_id: source_of(entity).words
        for entity in scene.history.store.entities.values()
        if entity.followed and entity.entity_id != UPTIME
    }
    areas = [(area, names[area]) for area in places(scene) if area]
    return {
        "areas": sorted(areas, key=lambda area: area[1].casefold()),
        "entity_ids": sorted(name for name in words if words[name]),
        "events": [
            (word, event_name(scene, f"{entity_id}:{word}"))
            for word in words.get(entity_id or "", ())
        ],
    }
