"""Lets a finding keep its id, and with it its dismissal, when it is learned anew.

An id is hashed from the time of detection, which relearning can move. So each observation that is
dropped leaves a note of when it lasted, and the one that takes its place is known by that.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from .model.clock import DAY
from .model.findings import Kind, Observation
from .model.spans import NEVER, Spans
from .store import Store

# Evidence for a verdict on a pattern gathers over a discovery window, so it can come this much
# earlier or later once a part of the history has changed.
VERDICT_MOVES_SECONDS = 28 * DAY
# By then whatever relearning puts off, such as that verdict, has been found again or is gone.
KEPT_SECONDS = 2 * VERDICT_MOVES_SECONDS


@dataclass(frozen=True, slots=True)
class Dropped:
    """What is left of an observation until it is learned anew, kept under its id."""

    SHELF: ClassVar[str] = "dropped_observation"
    FROM_USER: ClassVar[bool] = True
    kind: Kind
    cause: str
    start: float
    end: float
    dropped_at: float
    entities: tuple[int, ...]


def cause_of(observation: Observation) -> str:
    """Its topic, without the parts that differ from one learning to the next."""
    if observation.kind is Kind.FACT_CONFLICT:  # The last part is the id of its first fact.
        return observation.topic.rpartition(":")[0]
    return observation.topic.rstrip("+")  # See `scoring.topics.topic_for`.


def note_dropped(
    store: Store, observations: Iterable[Observation], now: float, forgotten: Spans = NEVER
) -> None:
    """Leave a note of each, which tells nothing of the time that the user had `forgotten`."""
    shelf = store.shelf(Dropped)
    notes = dict(shelf) | {row.id: _note(row, now) for row in observations}
    kept = {}
    for name, note in notes.items():
        # A second longer, because an empty stretch is no stretch.
        if rest := Spans.of([(note.start, note.end + 1)]) - forgotten:
            kept[name] = replace(note, start=float(rest.starts[0]), end=float(rest.ends[-1]) - 1)
    shelf.keep_only(kept)


def with_former_id(store: Store, observation: Observation) -> Observation:
    """The observation, with the id of the dropped one that it takes the place of, if any."""
    shelf, new = store.shelf(Dropped), _note(observation, observation.detected_at)
    slack = VERDICT_MOVES_SECONDS if observation.kind.traits.about_pattern else 0
    distances = {
        name: (name != observation.id, abs(old.start - new.start))
        for name, old in shelf.items()
        if (old.kind, old.cause) == (new.kind, new.cause)
        and (
            name == observation.id
            or (old.start - slack <= new.end and new.start <= old.end + slack)
        )
    }
    if observation.kept_id or not distances:
        return observation
    former = min(distances, key=distances.__getitem__)
    del shelf[former]
    return replace(observation, kept_id=former)


def expire_dropped(store: Store, now: float) -> None:
    """Delete the notes of what was never found again."""
    shelf = store.shelf(Dropped)
    shelf.keep_only({n: row for n, row in shelf.items() if now - row.dropped_at < KEPT_SECONDS})


def _note(row: Observation, now: float) -> Dropped:
    start = min(row.started_at or row.detected_at, row.detected_at)
    end = max(row.detected_at, now if row.closed_at is None else row.closed_at)
    # Only its subject's, so that a finding about the home outlives one of the home's sensors.
    entities = () if row.subject.key is None else (row.subject.key,)
    return Dropped(row.kind, cause_of(row), start, end, now, entities)
