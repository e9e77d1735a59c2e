"""Joins what several downloads hold of one entity, minding the History page's hourly means."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..model.clock import DAY, HOUR
from ..model.entities import Entity, Rows
from ..model.spans import Spans
from .notes import EntityNotes, Note
from .ordering import in_order, join, pick

# This many rows exactly on the hour, followed by one that is not, are hourly means and no chance.
_LEAST_HOURLY_ROWS = 24
# These swing within an hour, so their hourly means look like another device altogether.
_SWINGING_CLASSES = frozenset(
    {"power", "apparent_power", "current", "signal_strength", "sound_pressure"}
)
# A file does not say where its period ends, and its last row may come well before that. So time
# counts as not covered only beyond these judgements: between two files, and after the last.
_LEAST_BREAK_SECONDS = HOUR
_LEAST_TAIL_SECONDS = DAY


@dataclass(frozen=True, slots=True)
class Download:
    """One entity's rows in one file, in order, and the time of that file's last row."""

    rows: Rows
    end: float


def merge(entity: Entity, downloads: Sequence[Download], end: float, notes: EntityNotes) -> Rows:
    """Join the downloads' rows, and make the entity unavailable wherever no file covers it."""
    splits = [_split_hourly(entity, download) for download in downloads]
    exact = [download for _, download in splits]
    parts = [download.rows for download in exact]
    covered = covered_exactly = Spans.of((d.rows.times[0], d.end + 1) for d in exact)
    for hourly, download in splits:
        if hourly is None:
            continue
        if entity.device_class in _SWINGING_CLASSES:
            notes.add(Note.HOURLY_LEFT_OUT, entity.entity_id)
            continue
        notes.add(Note.HOURLY_KEPT, entity.entity_id)
        parts.append(pick(hourly, ~covered_exactly.contains(hourly.times)))
        covered = Spans.union([covered, Spans.of([(hourly.times[0], download.rows.times[0])])])
    breaks = covered.ends[:-1][covered.starts[1:] - covered.ends[:-1] > _LEAST_BREAK_SECONDS]
    if end - covered.ends[-1] > _LEAST_TAIL_SECONDS:
        breaks = np.append(breaks, covered.ends[-1])
    if len(breaks):
        notes.add(Note.NOT_COVERED, entity.entity_id)
        parts.append(Rows(breaks, ["unavailable"] * len(breaks)))
    if len(parts) == 1:
        return parts[0]
    joined = join(parts)
    rows = in_order(joined)
    notes.repeated_rows += len(joined.times) - len(rows.times)
    return rows


def _split_hourly(entity: Entity, download: Download) -> tuple[Rows | None, Download]:
    """The hourly means, if there are any, and the rest.

    The History page gives a sensor's hourly means for the days that the recorder has purged.
    """
    rows = download.rows
    if entity.domain != "sensor":
        return None, download
    exact = rows.times % HOUR != 0
    # With no other row, a thermometer may well report on the hour. Nothing is lost if it doesn't.
    only_means = not exact.any() and entity.device_class in _SWINGING_CLASSES
    count = len(exact) if only_means else int(exact.argmax())
    if count < _LEAST_HOURLY_ROWS or np.median(np.diff(rows.times[:count])) != HOUR:
        return None, download
    if only_means:
        return rows, replace(download, rows=Rows(rows.times[-1:], ["unavailable"]))
    hourly = np.arange(len(exact)) < count
    return pick(rows, hourly), replace(download, rows=pick(rows, ~hourly))
