"""A real recording, moved forward so that it ends in the past week."""

import csv
import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import repeat
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import WEEK
from home_rhythms_engine.model.spans import Spans

from .configuration import attributes_of

_ATTRIBUTES = ("hvac_action", "current_position")


def move_forward(recording: Recording, now: float) -> Recording:
    """Every row keeps its weekday and its time on the wall clock.

    Nothing is known of the time from the recording's end until `now`, so that becomes a gap.
    """
    zone = ZoneInfo(recording.time_zone)

    def moved(moment: float, weeks: int) -> float:
        return (datetime.fromtimestamp(moment, zone) + timedelta(weeks=weeks)).timestamp()

    weeks = int((now - recording.last_row_at) // WEEK) + 1
    while moved(recording.last_row_at, weeks) >= now:
        weeks -= 1
    rows = {
        # Where the clocks change, the wall clock alone would put a few rows out of order.
        entity_id: replace(
            old, times=np.maximum.accumulate([moved(at, weeks) for at in old.times.tolist()])
        )
        for entity_id, old in recording.rows.items()
    }
    gaps = [(moved(start, weeks), moved(end, weeks)) for start, end in recording.gaps]
    result = replace(recording, rows=rows)
    return replace(result, gaps=Spans.of([*gaps, (result.last_row_at, now)]))


def write_files(recording: Recording, folder: Path) -> None:
    """Write `history.csv` and `home.json`, which the command line reads."""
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
        for entity_id, e in recording.entities.items()
    }
    gaps = [{"start": _iso(start), "end": _iso(end)} for start, end in recording.gaps]
    home = {"time_zone": recording.time_zone, "entities": entities, "gaps": gaps}
    (folder / "home.json").write_text(json.dumps(home, indent=1))


def _iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")
