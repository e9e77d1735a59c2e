"""A recording as the files that the command line reads."""

import csv
import json
from datetime import UTC, datetime
from itertools import repeat
from pathlib import Path

from home_rhythms_engine.extract.taxonomy import source_for
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.entities import Entity

_ATTRIBUTES = ("hvac_action", "current_position")


def attributes_of(entity: Entity, value: str | None) -> dict[str, str]:
    """The attribute that the taxonomy reads from such an entity, if it has one."""
    source = source_for(entity.domain, entity.device_class)
    return {source.attribute: value} if source and source.attribute and value else {}


def write_files(recording: Recording, folder: Path) -> None:
    """Write `history.csv` and `home.json`."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "history.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, ("entity_id", "state", "last_changed", *_ATTRIBUTES))
        writer.writeheader()
        for entity_id, rows in recording.rows.items():
            entity, values = recording.entities[entity_id], rows.attributes or repeat(None)
            writer.writerows(
                {"entity_id": entity_id, "state": state, "last_changed": _iso(at)}
                | attributes_of(entity, value)
                for at, state, value in zip(rows.times.tolist(), rows.states, values, strict=False)
            )
    entities = {
        entity_id: {
            "name": e.name,
            "device_class": e.device_class,
            "unit": e.unit,
            "area": e.area_name,
        }
        | ({"options": e.options} if e.options else {})
        | ({"members": e.members} if e.members else {})
        for entity_id, e in recording.entities.items()
    }
    gaps = [{"start": _iso(start), "end": _iso(end)} for start, end in recording.gaps]
    home = {"time_zone": recording.time_zone, "entities": entities, "gaps": gaps}
    (folder / "home.json").write_text(json.dumps(home, indent=1))


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")
