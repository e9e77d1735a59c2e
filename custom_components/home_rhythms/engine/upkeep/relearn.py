"""Drops what was learned, so that the cycles learn it anew from the history that is stored."""

import math
from dataclasses import replace

from ..detectors.patterns.model import Pattern
from ..detectors.registry import DETECTORS
from ..identity import note_dropped
from ..memory.facts.model import Fact
from ..model.clock import DAY
from ..model.findings import Kind, Observation
from ..model.spans import NEVER, Spans
from ..outbox import Outbox
from ..progress import Progress, read_progress, write_progress
from ..store import Store
from ..store.retention import kept_since

# A finding rests on the weeks before it, so one made this soon after a period is derived from it.
DERIVED_FOR_SECONDS = 70 * DAY
_KEEP_DEADLINES = [row.name for row in DETECTORS if row.keeps_deadlines]


def relearn(store: Store, forgotten: Spans = NEVER) -> None:
    """Delete every document but the user's own, and the records that no cycle could make again.

    Those are late watches, what dates from before the oldest kept event, and what involves an
    entity that is no longer followed. They go too if they may derive from `forgotten` time. What
    is then found again keeps its id, and is not announced again.
    """
    oldest, progress = kept_since(store), read_progress(store)
    tainted = Spans.merged(forgotten.starts, forgotten.ends + DERIVED_FOR_SECONDS)
    retired = {key for key, entity in store.entities.items() if not entity.followed}
    reached = _furthest(progress)

    def is_kept(row: Observation) -> bool:
        lasting = row.closed_at is not None and (
            row.closed_at < oldest or retired & {*row.entities}
        )
        start, end = row.started_at or row.detected_at, row.closed_at or reached
        return bool(lasting or not row.kind.traits.can_be_relearned) and not tainted.clip(
            start - 1, max(start, end) + 1
        )

    known = store.shelf(Observation)
    observations = {name: row for name, row in known.items() if is_kept(row)}
    dropped = [
        _as_far_as_judged(row, progress) for name, row in known.items() if name not in observations
    ]
    note_dropped(store, dropped, reached, forgotten)
    facts = {
        name: row
        for name, row in store.shelf(Fact).items()
        if (row.valid_from < oldest or retired & {*row.entities})
        and not tainted.includes(row.recorded_at)
    }
    patterns = {
        name: row
        for name, row in store.shelf(Pattern).items()
        if retired & {*row.entities}
        and not any(tainted.clip(w.start, w.end) for one in row.variants for w in one.windows)
    }
    store.write_shelves()
    store.connection.execute("DELETE FROM documents WHERE NOT from_user")
    store.reload()
    store.shelf(Observation).update(observations)
    store.shelf(Fact).update(facts)
    store.shelf(Pattern).update(patterns)
    if progress:
        # A watch that was still late when the forgotten time began is judged from its deadline.
        late = (row.detected_at for row in dropped if not row.kind.traits.can_be_relearned)
        _start_again(store, progress, min([*tainted.starts[:1].tolist(), *late], default=math.inf))


def drop_observations_of(store: Store, key: int) -> None:
    """Before an entity's documents are deleted: let findings that outlive it keep their ids."""
    shared = (row for row in store.shelf(Observation).values() if key in row.entities)
    note_dropped(store, shared, _furthest(read_progress(store)))


def _as_far_as_judged(row: Observation, progress: Progress | None) -> Observation:
    """End a late watch where its check got to, or a later deadline could be taken for this one."""
    if progress is None or row.closed_at is not None or row.kind is not Kind.ROUTINE_LATE:
        return row
    return replace(row, closed_at=min(map(progress.of, _KEEP_DEADLINES)))


def _furthest(progress: Progress | None) -> float:
    return progress.furthest if progress else 0.0


def _start_again(store: Store, before: Progress, changed_from: float) -> None:
    """Send the detectors back to the first day, and the watches to where the past has changed."""
    Outbox(store).stay_silent_about(before)
    if extent := store.timeline.extent():
        ahead = {
            name: max(min(before.of(name), changed_from), extent[0]) for name in _KEEP_DEADLINES
        }
        write_progress(store, Progress(extent[0], before.last_cycle_at, elsewhere=ahead))
