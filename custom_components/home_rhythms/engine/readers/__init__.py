"""Reads history files and a `home.json` into a recording.

A file becomes `text`, and then a `table` with a `header`, `times` and `numbers`. Each entity's rows
are put in order (`ordering`), rid of `strays` and joined across `downloads`, and `entities` says
what it is.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, tzinfo
from pathlib import Path

import numpy as np

from ..intake import Recording
from ..model.entities import Entity, Rows
from ..model.messages import Message
from ..text import speaker
from .downloads import Download, merge
from .entities import describe
from .files import check_file, explaining_os_errors
from .home import HomeFile, read_home
from .limits import MAX_ENTITIES, MAX_HISTORY_MEGABYTES, MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from .notes import EntityNotes, Note
from .numbers import DECIMAL_MARKS, normalise_numbers
from .ordering import ending_at, in_order, pick, rows_of
from .refusals import quoted, unreadable
from .strays import stray_time
from .table import Table
from .times import DATE_ORDERS
from .zones import find_zone, machine_zone

__all__ = ["DATE_ORDERS", "DECIMAL_MARKS", "read_recording"]


def read_recording(
    paths: Sequence[Path],
    home: Path | None = None,
    *,
    time_zone: str | None = None,
    date_order: str | None = None,
    decimal: str | None = None,
    known: Mapping[str, Entity] | None = None,
) -> Recording:
    """Read one or more history files, which may overlap, and the home's file.

    `time_zone` goes before the home's file, and that before the machine's. `date_order` (one of
    `DATE_ORDERS`) and `decimal` (one of `DECIMAL_MARKS`) settle what a file leaves open. Entities
    that are `known`, by id, keep that description unless the home's file gives another.

    Raises RhythmsError: `unreadable_file` (place, cause), `ambiguous_date` and `ambiguous_number`
    (place, value), or `unknown_time_zone` (value).
    """
    size = 0
    for path in paths:
        size += check_file(path, MAX_HISTORY_MEGABYTES, size)
    home_file = read_home(home) if home else HomeFile()
    zone_name = time_zone or home_file.time_zone
    zone = find_zone(zone_name or machine_zone())
    gaps = home_file.gaps(zone, date_order)
    said = [] if zone_name else [speaker().say("file_note.machine_zone", zone=zone)]

    notes = EntityNotes()
    downloads: dict[str, list[Download]] = defaultdict(list)
    start, end = np.inf, -np.inf
    for path in paths:
        with explaining_os_errors(path):
            table = Table(path, zone, date_order)
        normalise_numbers(table, decimal)
        taken = _take_columns(table, zone, notes)
        said += table.notes.sentences()
        last = max(float(rows.times[-1]) for rows in taken.values())
        start, end = min(start, *(rows.times[0] for rows in taken.values())), max(end, last)
        for entity_id, own in taken.items():
            downloads[entity_id].append(Download(own, last))
        if len(downloads) > MAX_ENTITIES or end - start > MAX_SPAN_SECONDS:
            limits = {"entities": f"{MAX_ENTITIES:,}", "years": MAX_SPAN_YEARS}
            raise unreadable(path, None, Message.of("table.too_much_together", **limits))

    entities, rows = _assemble(downloads, home_file, known or {}, end, notes)
    if not rows:
        cause = Message.of("table.nothing_usable", notes=" ".join(notes.sentences()))
        raise unreadable(paths[0], None, cause)
    said += notes.sentences()
    said += _unknown_in_settings(home_file, entities)
    # The history ends with its last row, even if that row's entity was left out.
    return Recording(
        zone.key, entities, ending_at(rows, end), gaps, notes=said, settings=home_file.settings
    )


def _unknown_in_settings(home_file: HomeFile, entities: Mapping[str, Entity]) -> list[str]:
    """A note for each area or entity that the home's file chooses, and the history lacks."""
    areas = {entity.area for entity in entities.values()}
    return [
        speaker().say("day.not_in_history", key=key, name=quoted(name))
        for key, known in (("bedrooms", areas), ("bathrooms", areas), ("bed_sensors", entities))
        for name in home_file.settings.get(key, ())
        if name not in known
    ]


def _take_columns(table: Table, zone: tzinfo, notes: EntityNotes) -> dict[str, Rows]:
    """Empty the table, and return each entity's rows in order, without the strays."""
    taken, strays = {}, stray_time(table, zone)
    while table.columns:  # One at a time, so that no row is held twice.
        entity_id, column = table.columns.popitem()
        rows = in_order(rows_of(column))
        notes.repeated_rows += len(column.times) - len(rows.times)
        if strays and (is_stray := strays.contains(rows.times)).any():
            when = datetime.fromtimestamp(rows.times[is_stray][0], zone)
            notes.add(Note.STRAY, entity_id, when.isoformat(" ", "minutes"))
            rows = pick(rows, ~is_stray)
        if len(rows.times):
            taken[entity_id] = rows
    return taken


def _assemble(
    downloads: dict[str, list[Download]],
    home_file: HomeFile,
    known: Mapping[str, Entity],
    end: float,
    notes: EntityNotes,
) -> tuple[dict[str, Entity], dict[str, Rows]]:
    entities, rows = {}, {}
    for entity_id in home_file.entities.keys() - downloads.keys():
        notes.add(Note.NO_ROWS, entity_id)
    for entity_id, parts in sorted(downloads.items()):
        states = set[str]().union(*(part.rows.states for part in parts))
        fields = asdict(known[entity_id]) if entity_id in known else {}
        fields |= home_file.entities.get(entity_id, {})
        types = {one for part in parts for one in part.rows.attributes or () if one}
        if entity := describe(entity_id, fields, states, notes, types):
            entities[entity_id], rows[entity_id] = entity, merge(entity, parts, end, notes)
            if entity.domain == "climate" and not any(rows[entity_id].attributes or ()):
                notes.add(Note.NO_ACTION, entity_id)
    return entities, rows
