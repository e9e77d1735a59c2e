"""Finds the rows whose year is mistyped, by their distance from all others.

One row that is years late would make every routine look stopped, after a cycle for each empty day.
"""

from dataclasses import dataclass
from datetime import datetime, tzinfo

import numpy as np

from ..model.clock import DAY
from ..model.spans import NEVER, Spans
from .table import Table

# Somewhat under a year, so that a row which is one year off is found beside two months of others.
LONG_PAUSE_SECONDS = 300 * DAY
# Judgements. More rows than this are a history of their own, and not slips of the hand. And a
# history that is sparse throughout, such as that of a yearly event, has no strays.
_MOST_STRAY_ROWS = 20
_LEAST_TIMES_OUTNUMBERED = 3


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Days that hold rows, with no long pause between them."""

    start: float
    end: float
    rows: int


def stray_time(table: Table, zone: tzinfo) -> Spans:
    """The days that hold a few rows far from all others. Any other long pause is noted."""
    if table.end - table.start <= LONG_PAUSE_SECONDS:
        return NEVER
    stretches = _stretches(table)
    most = min(_MOST_STRAY_ROWS, max(row.rows for row in stretches) / _LEAST_TIMES_OUTNUMBERED)
    kept = [row for row in stretches if row.rows > most]
    if len(kept) > 1:
        since, until = (datetime.fromtimestamp(at, zone) for at in (kept[0].end, kept[1].start))
        table.notes.add("file_note.long_pause", since=f"{since:%Y-%m}", until=f"{until:%Y-%m}")
    return Spans.of((row.start - DAY, row.end + DAY) for row in stretches if row.rows <= most)


def _stretches(table: Table) -> list[_Stretch]:
    first = table.start // DAY - 1  # The table's limits are rounded, so allow a day either way.
    counts = np.zeros(int(table.end // DAY - first) + 2, np.int64)
    for column in table.columns.values():
        days = (np.frombuffer(column.times) // DAY - first).astype(np.int64)
        counts += np.bincount(days, minlength=len(counts))
    days = np.flatnonzero(counts)
    parts = np.split(days, np.flatnonzero(np.diff(days) * DAY > LONG_PAUSE_SECONDS) + 1)
    return [
        _Stretch((first + part[0]) * DAY, (first + part[-1]) * DAY, int(counts[part].sum()))
        for part in parts
    ]
