"""Adds a recording to a store that may already have a past."""

from dataclasses import dataclass

import numpy as np

from ..intake import Recording, take_recording
from ..model.clock import DAY
from ..scene import Scene
from ..store import Store
from ..store.retention import kept_since
from .relearn import relearn


@dataclass(frozen=True, slots=True)
class Imported:
    """What an import changed."""

    events_added: int
    relearned: bool = False
    """The cycles will run again from the first day."""
    restored: bool = False
    """What was learned now comes from the export."""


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
    anew = reaches_further_back(store, start) and not np.isfinite(kept_since(store))
    with store.transaction():
        added = take_recording(store, scene.settings, recording, until, scene.allow_stop)
        if anew:
            relearn(store)
    return Imported(added, relearned=anew)
