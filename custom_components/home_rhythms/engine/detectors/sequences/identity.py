"""Lets a routine keep its id, and so its name and its dismissal, when it is found again."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from typing import ClassVar

from ...identity import KEPT_SECONDS
from ...model.entities import EventType
from ...model.findings import stable_id
from ...progress import read_progress
from ...scene import Scene
from .model import MIN_STEPS, Chain, Sequence, SequenceName
from .repeats import in_order


@dataclass(frozen=True, slots=True)
class KnownStep:
    """A step that the sequence with some id has, or last had.

    Each is a document of its own, so that forgetting one entity leaves the others.
    """

    SHELF: ClassVar[str] = "sequence_step"
    FROM_USER: ClassVar[bool] = True

    sequence_id: str
    place: int
    entities: tuple[int, ...]
    word: str
    gone_at: float | None = None
    """Since when no sequence has had the id."""


def ids_for(scene: Scene, chains: list[Chain]) -> list[str]:
    """For each new chain, the free id of the likest former sequence, or else a new one."""
    known: dict[str, list[EventType]] = defaultdict(list)
    for step in sorted(scene.shelf(KnownStep).values(), key=lambda step: step.place):
        known[step.sequence_id].append(EventType(step.entities[0], step.word))
    taken, named = set(scene.shelf(Sequence)), scene.shelf(SequenceName)
    matches = [
        (-shared, name not in named, place, name)
        for name, events in known.items()
        for place, chain in enumerate(chains)
        if name not in taken and (shared := in_order(chain.events, events)) >= MIN_STEPS - 1
        # The shortest may have had one step replaced.
        if shared >= MIN_STEPS or min(len(events), len(chain.steps)) <= MIN_STEPS
    ]
    ids: dict[int, str] = {}
    for _, _, place, name in sorted(matches):
        if place not in ids and name not in taken:
            taken.add(ids.setdefault(place, name))
    for place, chain in enumerate(chains):
        if place not in ids:
            fresh = (stable_id("sequence", *map(tuple, chain.events), turn) for turn in count())
            taken.add(ids.setdefault(place, next(name for name in fresh if name not in taken)))
    return [ids[place] for place in range(len(chains))]


def remember_steps(scene: Scene) -> None:
    """Note each sequence's steps, and in time drop those of an unnamed one that is gone."""
    sequences, names, shelf = (
        scene.shelf(Sequence),
        scene.shelf(SequenceName),
        scene.shelf(KnownStep),
    )
    steps = {
        f"{row.id}:{step.key}": KnownStep(row.id, place, (step.key,), step.word)
        for row in sequences.values()
        for place, step in enumerate(row.chain.steps)
    }
    # While the past is learned anew, the last cycle is still the one before that.
    progress = read_progress(scene.history.store)
    present = max(scene.now, (progress and progress.last_cycle_at) or 0.0)
    for name, step in shelf.items():
        its, gone_at = step.sequence_id, step.gone_at or present
        wanted = its in names or scene.ledger.is_dismissed(its)
        if its not in sequences and (wanted or scene.now - gone_at < KEPT_SECONDS):
            steps[name] = KnownStep(its, step.place, step.entities, step.word, gone_at)
    shelf.keep_only(steps)
    ids = {step.sequence_id for step in steps.values()}
    names.keep_only({name: row for name, row in names.items() if name in ids})
