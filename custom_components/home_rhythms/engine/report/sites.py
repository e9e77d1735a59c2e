"""Where each entity is taken to be, and why."""

from ..model.findings import Json
from ..scene import Scene


def site_rows(scene: Scene) -> list[Json]:
    """A row for each followed entity that was placed anywhere. The others are indoors."""
    history, say = scene.history, scene.text.say
    rows = [
        {
            "entity_id": entity.entity_id,
            "name": entity.name,
            "site": siting.site.value,
            "reason": siting.reason.value,
            "summary": say(
                "site.summary",
                site=say(f"site.is.{siting.site}"),
                reason=say(f"site.because.{siting.reason}"),
            ),
        }
        for key, entity in history.entities.items()
        if (siting := history.sitings.get(key))
    ]
    return sorted(rows, key=lambda row: (row["site"], row["entity_id"]))
