"""History files in, a recording out."""

import csv
import json
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import numpy as np

from ..intake import Recording
from ..model.entities import Entity, Rows
from ..model.spans import Spans


def read_recording(paths: Sequence[Path], home: Path) -> Recording:
    about = json.loads(home.read_text())
    columns: dict[str, tuple[list[float], list[str]]] = {}
    states: dict[str, str] = {}
    for path in paths:
        with path.open(newline="") as file:
            lines = csv.reader(file)
            next(lines)
            for entity_id, state, changed in lines:
                column = columns.get(entity_id) or columns.setdefault(entity_id, ([], []))
                column[0].append(datetime.fromisoformat(changed).timestamp())
                column[1].append(states.setdefault(state, state))
    entities = {}
    for entity_id in columns:
        row = about["entities"].get(entity_id, {})
        name = row.get("name") or entity_id.partition(".")[2].replace("_", " ")
        area = row.get("area")
        entities[entity_id] = Entity(
            entity_id, name, row.get("device_class"), row.get("unit"), area, area
        )
    gaps = Spans.of(
        (
            datetime.fromisoformat(g["start"]).timestamp(),
            datetime.fromisoformat(g["end"]).timestamp(),
        )
        for g in about.get("gaps", [])
    )
    rows = {name: Rows(np.array(times), values) for name, (times, values) in columns.items()}
    return Recording(about["time_zone"], entities, rows, gaps)
