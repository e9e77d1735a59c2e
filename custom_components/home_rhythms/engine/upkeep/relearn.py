"""Drops what was learned, so that the cycles learn it anew from the history that is stored."""

from ..detectors.patterns.model import Pattern
from ..memory.facts.model import Fact
from ..model.findings import Observation
from ..model.spans import NEVER, Spans
from ..store import Store
from ..store.retention import kept_since


def relearn(store: Store, tainted: Spans = NEVER) -> None:
    """Delete every document but the user's own, and the records that no cycle could make again.

    Those are past alerts of watched routines, what dates from before the oldest kept event, and
    what involves an entity that is no longer followed. They go too if they lie in `tainted` time.
    """
    oldest = kept_since(store)
    retired = {key for key, entity in store.entities.items() if not entity.followed}
    observations = {
        name: row
        for name, row in store.shelf(Observation).items()
        if row.closed_at is not None
        and (
            row.closed_at < oldest
            or not row.kind.traits.can_be_relearned
            or retired & {*row.entities}
        )
        and not tainted.clip((row.started_at or row.detected_at) - 1, row.closed_at + 1)
    }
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
