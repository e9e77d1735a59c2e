"""Tables for a spreadsheet, in which text stays text."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import TextIO

import numpy as np

from ..extract.taxonomy import UPTIME
from ..model.entities import Origin
from ..model.findings import Json
from ..scene import Scene

# The characters that begin a formula, and their full-width forms.
_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")


def cell(value: object) -> object:
    """A value as a cell: a collection as JSON, and text made safe against CSV injection.

    Text that a spreadsheet would run as a formula gets the apostrophe that marks plain text.
    """
    if isinstance(value, dict | list | tuple):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r", "\n"))
    ):
        return f"'{value}"
    return value


def write_table(file: TextIO, rows: Iterable[Json]) -> None:
    """Write rows as CSV, with the first row's fields as the columns.

    All text is quoted, so that a spreadsheet set to another separator cannot split a cell.
    """
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    columns: list[str] = []
    for row in rows:
        if not columns:
            writer.writerow(columns := list(row))
        writer.writerow([cell(row.get(name)) for name in columns])


def event_rows(scene: Scene) -> Iterator[Json]:
    """Every stored event as a row, by entity id and then by time."""
    store = scene.history.store
    for entity in sorted(store.entities.values(), key=lambda row: row.entity_id):
        if entity.entity_id == UPTIME:
            continue
        events = store.timeline.events(entity.key, -np.inf, np.inf)
        columns = events.times.tolist(), events.spelled(), events.origins.tolist()
        for at, word, origin in zip(*columns, strict=True):
            scene.allow_stop()
            yield {
                "time": scene.clock.iso(at),
                "event": f"{entity.entity_id}:{word}",
                "name": entity.name,
                "area": entity.area_name,
                "origin": Origin(origin).name.lower(),
            }
