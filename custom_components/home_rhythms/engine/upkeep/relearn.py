"""Drops what was learned, so that the cycles learn it anew from the history that is stored."""

from ..memory.facts.model import Fact
from ..model.findings import Kind, Observation
from ..model.spans import NEVER, Spans
from ..store import Store
from ..store.retention import kept_since


def relearn(store: Store, tainted: Spans = NEVER) -> None:
    """Keep only the user's own word, and the records that no cycle could make again.

    Those are past alerts of watched routines, and observations and facts from before the oldest kept
    event. They go too if they lie in `tainted` time.
    """
    oldest = kept_since(store)
    kept = [
        row
        for row in store.shelf(Observation).values()
        if row.closed_at is not None
        and (row.closed_at < oldest or row.kind is Kind.ROUTINE_LATE)
        and not tainted.clip((row.started_at or row.detected_at) - 1, row.closed_at + 1)
    ]
    facts = [
        row
        for row in store.shelf(Fact).values()
        if row.valid_from < oldest and not tainted.includes(row.recorded_at)
    ]
    store.write_shelves()
    store.connection.execute("DELETE FROM documents WHERE NOT from_user")
    store.reload()
    store.shelf(Observation).update((row.id, row) for row in kept)
    store.shelf(Fact).update((row.id, row) for row in facts)
