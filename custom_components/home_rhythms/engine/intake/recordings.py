"""Stores a recording, with its gaps as time that was not observed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ..extract.units import conversion
from ..model.arrays import Floats, Ints
from ..model.entities import Entity, Level, Rows
from ..model.settings import Settings
from ..model.spans import NEVER, Spans
from ..store import Store
from .feed import NO_ROWS, Intake
from .registering import register


@dataclass(frozen=True, slots=True)
class Recording:
    """A stretch of some entities' history, as read from files."""

    time_zone: str
    entities: dict[str, Entity]
    rows: dict[str, Rows]
    """By entity id, as `entities` is."""
    gaps: Spans = NEVER
    level: Level = Level.IMPORTED
    notes: list[str] = field(default_factory=list)
    """What was guessed or passed over in reading it, for the user to see."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The fields of `Settings` that `home.json` gives, for a replay."""

    @property
    def last_row_at(self) -> float:
        """The time of the latest row of any entity."""
        return max(float(rows.times[-1]) for rows in self.rows.values())


def take_recording(
    store: Store,
    settings: Settings,
    recording: Recording,
    until: float,
    allow_stop: Callable[[], None] = lambda: None,
) -> int:
    """Store a recording up to `until`, and return how many events were new.

    An entity that the store knows keeps its description, and its readings their unit.
    """
    intake = Intake(store, settings, recording.level)
    added = 0
    for entity_id in sorted(recording.rows):
        allow_stop()
        if found := entity_and_rows(store, recording, entity_id, until):
            entity, rows = found
            added += intake.feed(entity.key, rows, until)
    return added


def entity_and_rows(
    store: Store, recording: Recording, entity_id: str, until: float
) -> tuple[Entity, Rows] | None:
    """The stored entity, registered if it is new, and the rows to feed it, if it has any."""
    rows = with_gaps(recording.rows[entity_id], recording.gaps, until)
    if not len(rows.times):
        return None
    described = recording.entities[entity_id]
    if (entity := store.entities.find(entity_id) or register(store, described)) is None:
        return None
    if conversion(described.unit, entity.unit):
        rows = replace(rows, unit=described.unit)
    return entity, rows


def with_gaps(rows: Rows, gaps: Spans, until: float) -> Rows:
    """Return the rows up to `until`, unavailable during each gap and restored at its end."""
    count = int(rows.times.searchsorted(until, "right"))
    if not count:
        return NO_ROWS
    if count == len(rows.times) and not gaps.clip(rows.times[0], until):
        return rows
    times, picks = place_gaps(rows.times[:count], gaps, until)
    chosen = picks.tolist()
    return Rows(
        times,
        [rows.states[i] if i >= 0 else "unavailable" for i in chosen],
        rows.attributes and [rows.attributes[i] for i in chosen],
        rows.origins and [rows.origins[i] for i in chosen],
        rows.unit,
        [row for row in rows.details if row.at <= until and not gaps.includes(row.at)],
    )


def place_gaps(
    times: Floats, gaps: Spans, until: float = np.inf, *, stops: Sequence[float] = ()
) -> tuple[Floats, Ints]:
    """Merge time that was not observed into the times of an entity's rows.

    Returns the new times, and for each the index of its row, or -1 for "unavailable". Rows inside a
    gap are dropped, and the state by then is repeated at its end. A stop is a gap with no known
    end, which lasts until the next row.
    """
    gaps = gaps.clip(times[0], until) if len(times) else NEVER
    inside = gaps.starts.searchsorted(times, "left") > gaps.ends.searchsorted(times, "left")
    lost, restored = np.append(gaps.starts, stops), gaps.ends[gaps.ends < until]
    picks = np.concatenate(
        [np.flatnonzero(~inside), np.full(len(lost), -1), times.searchsorted(restored, "right") - 1]
    )
    times = np.concatenate([times[~inside], lost, restored])
    order = np.argsort(times, kind="stable")
    return times[order], picks[order]
