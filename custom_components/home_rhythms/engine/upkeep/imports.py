"""Adds a recording or an export to a store that may already have a past.

An import that is stopped or killed leaves a consistent store, and running it again finishes it.
"""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..detectors.days import reopen_days
from ..intake import Intake, Recording, entity_and_rows
from ..model.appliances import Pause, UnsentFinish
from ..model.clock import DAY, HOUR
from ..model.entities import Rows
from ..outbox import AnnouncedAlert, Announcement, Outbox, Silence
from ..progress import read_progress
from ..scene import Scene
from ..store import Store
from ..store.retention import kept_since
from .forget import Forgetting
from .merge import copy_histories, copy_late_watches, copy_user_documents
from .pieces import DAYS_PER_PIECE, ROWS_PER_PIECE, commit_each
from .relearn import relearn
from .traces import Traces

# Stored times are whole milliseconds, so rows closer than this may be stored as one moment.
_DISTINCT_SECONDS = 0.002


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import changed."""

    events_added: int
    relearned: bool = False
    """The cycles will run again from the first day."""
    restored: bool = False
    """What was learned now comes from the export."""


@dataclass(frozen=True, slots=True)
class UnfinishedImport:
    """An import has begun to add an older past. Whichever import ends next must learn anew."""

    SHELF: ClassVar[str] = "unfinished_import"
    FROM_USER: ClassVar[bool] = True

    start: float


def reaches_further_back(store: Store, start: float) -> bool:
    """Whether `start` is over a day before the store's first moment, or the store is empty."""
    extent = store.timeline.extent()
    return extent is None or start < extent[0] - DAY


def import_recording(scene: Scene, recording: Recording) -> Imported:
    """Store a recording and, if it reaches further back than the store, learn anew.

    A store whose oldest events are already summarised is not learned anew, since the cycles could
    not be run on those days again.
    """
    store, until = scene.history.store, min(recording.last_row_at, scene.now)
    start = min(float(rows.times[0]) for rows in recording.rows.values())
    with store.transaction():
        if reaches_further_back(store, start):
            store.shelf(UnfinishedImport)["recording"] = UnfinishedImport(start)
    added = commit_each(store, _take_in_pieces(scene, recording, until), scene.allow_stop)
    with store.transaction():
        is_older = store.shelf(UnfinishedImport).pop("recording", None) is not None
        if anew := is_older and not np.isfinite(kept_since(store)):
            relearn(store)
        elif added:
            reopen_days(store, start, until)
    return Imported(added, relearned=anew)


def _take_in_pieces(scene: Scene, recording: Recording, until: float) -> Iterator[int]:
    store = scene.history.store
    intake = Intake(store, scene.settings, recording.level)
    for entity_id in sorted(recording.rows):
        if found := entity_and_rows(store, recording, entity_id, until):
            entity, rows = found
            after = -np.inf
            for end in (*_piece_ends(rows), until):
                yield intake.feed(entity.key, rows.between(after, end), end)
                after = end


def _piece_ends(rows: Rows) -> list[float]:
    """The times of the rows that end each piece but the last.

    An event in observed time is taken as already stored, so no piece ends among rows of one moment.
    """
    places = np.flatnonzero(np.diff(rows.times) > _DISTINCT_SECONDS)
    times = rows.times[places]
    piece = places // ROWS_PER_PIECE + (times - rows.times[0]) // (DAYS_PER_PIECE * DAY)
    return list(map(float, times[np.flatnonzero(np.diff(piece, prepend=0))]))


def adopt_export(exported: Store, registry_ids: Container[str]) -> None:
    """Make an export's temporary copy fit this installation.

    An entity whose registry id is not among those given is known by its entity id from then on.
    Work that the other installation had still to do is dropped, or it would be done here.
    """
    with exported.transaction():
        for entity in list(exported.entities.values()):
            if entity.followed and (entity.registry_id or "") not in registry_ids:
                exported.entities.put(replace(entity, registry_id=None))
        unsent = Announcement, AnnouncedAlert, Silence, UnsentFinish, Pause
        for kind in (*unsent, Forgetting, Traces, UnfinishedImport):
            exported.shelf(kind).clear()


def import_export(scene: Scene, exported: Store) -> Imported:
    """Join an adopted export with the store. What was learned comes from the longer past."""
    store, extent = scene.history.store, exported.timeline.extent()
    if extent is not None and reaches_further_back(store, extent[0]):
        return _restore(scene, exported)
    keys: dict[int, int] = {}
    added = commit_each(store, copy_histories(exported, store, keys), scene.allow_stop)
    with store.transaction():
        if added and extent:
            reopen_days(store, *extent)
        copy_user_documents(exported, store, keys)
    return Imported(added)


def _restore(scene: Scene, exported: Store) -> Imported:
    """Add the store's short past to the export's copy, and then put that in the store's place."""
    store, keys = scene.history.store, dict[int, int]()
    commit_each(exported, copy_histories(store, exported, keys), scene.allow_stop)
    total = exported.timeline.event_count()
    scene.allow_stop()
    # No stop is allowed from here on, or what is stored meanwhile would be lost. An hour covers
    # the events that are dated back, such as the end of an appliance's run.
    with exported.transaction():
        total += sum(copy_histories(store, exported, keys, since=scene.now - HOUR))
        copy_user_documents(store, exported, keys)
        copy_late_watches(store, exported, keys)
        # The time since the export is judged next, and the store has already announced its part.
        progress = read_progress(store)
        judged_until = progress.checked_until if progress else scene.now
        Outbox(exported).stay_silent_until(max(Outbox(store).silent_until, judged_until))
    added = total - store.timeline.event_count()
    exported.connection.backup(store.connection)
    store.reload()
    return Imported(added, restored=True)
