"""Puts one entity's rows, from anywhere in any number of files, in order of time."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..model.arrays import Bools, Ints
from ..model.entities import Rows
from .table import Column


def rows_of(column: Column) -> Rows:
    """The column as it stands or, if the file has the newest first, reversed."""
    missing = [None] * (len(column.states) - len(column.attributes)) if column.attributes else []
    # To the store's own millisecond, so that one time in two spellings is the same time.
    rows = Rows(np.round(column.times, 3), column.states, column.attributes + missing or None)
    steps = np.diff(rows.times)
    if (steps < 0).any() and not (steps > 0).any():
        return pick(rows, np.arange(len(rows.times))[::-1])
    return rows


def pick(rows: Rows, which: Ints | Bools) -> Rows:
    """The rows at the given positions, or where a mask is true."""
    places = np.arange(len(rows.times))[which].tolist()
    attributes = rows.attributes and [rows.attributes[i] for i in places]
    return Rows(rows.times[which], [rows.states[i] for i in places], attributes)


def join(parts: Sequence[Rows]) -> Rows:
    """The parts one after another, not sorted."""
    if len(parts) == 1:
        return parts[0]
    attributes = None
    if any(part.attributes for part in parts):
        attributes = [value for p in parts for value in p.attributes or [None] * len(p.times)]
    states = [state for part in parts for state in part.states]
    return Rows(np.concatenate([part.times for part in parts]), states, attributes)


def ending_at(rows: dict[str, Rows], end: float) -> dict[str, Rows]:
    """Make the rows reach a moment, by repeating a state there: a repeat is no event."""
    entity_id, last = max(rows.items(), key=lambda item: item[1].times[-1])
    if last.times[-1] < end:
        repeat = Rows(np.array([end]), last.states[-1:], last.attributes and last.attributes[-1:])
        rows[entity_id] = join([last, repeat])
    return rows


def in_order(rows: Rows) -> Rows:
    """Sorted by time, with each row once however often the files repeat it."""
    if (np.diff(rows.times) > 0).all():
        return rows
    order = np.argsort(rows.times, kind="stable")
    values = list(zip(rows.states, rows.attributes or rows.states, strict=True))
    edges = np.flatnonzero(np.diff(rows.times[order], prepend=-np.inf, append=np.inf)).tolist()
    places = order.tolist()
    kept: list[int] = []
    for start, end in pairwise(edges):
        tied = places[start:end]
        before = values[kept[-1]] if kept else None
        kept += tied if len(tied) == 1 else _untie(tied, values, before)
    return pick(rows, np.array(kept))


def _untie(tied: list[int], values: Sequence[object], before: object) -> list[int]:
    """Order the rows of one moment, such as a door that opened and closed within a second.

    Overlapping downloads repeat such rows, so take the longest run that stood together in a file.
    """
    runs = [[tied[0]]]
    for earlier, place in pairwise(tied):
        if place != earlier + 1:
            runs.append([place])
        elif values[place] != values[earlier]:
            runs[-1].append(place)
    distinct = {values[place]: place for place in tied}
    longest = max(runs, key=len)
    if len({values[place] for place in longest}) == len(distinct):
        return longest
    # No run has every state, so the files give no order. Each row was a change, so the state that
    # held before cannot come first.
    return sorted(distinct.values(), key=lambda place: values[place] == before)
