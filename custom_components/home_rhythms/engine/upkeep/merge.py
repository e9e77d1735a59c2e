"""Joins histories: a replaced sensor's with its successor's, and one store's with another's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from ..extract.units import conversion
from ..intake.registering import have_like_words
from ..memory.facts.model import ToldFact
from ..model.appliances import Appliance
from ..model.clock import DAY
from ..model.entities import Entity, Origin, joined_options
from ..model.findings import Observation
from ..model.readings import SLOTS_PER_DAY, Slots
from ..scoring.episodes import Episode
from ..store import Store
from ..store.codec import decode, encode
from ..store.forgotten import mark_forgotten
from ..store.retention import Retained, kept_since
from ..text import refusal
from .forget import drop_entities
from .pieces import DAYS_PER_PIECE, ROWS_PER_PIECE

_Deviation = TypeVar("_Deviation", Observation, Episode)


def replace_entity(store: Store, old: Entity, new: Entity, now: float) -> None:
    """Let `new` carry on the history of `old`, and all that was learned about it."""
    names = {"old": old.entity_id, "new": new.entity_id}
    if old.key == new.key:
        raise refusal("same_entity", **names)
    if not have_like_words(old, new) or not conversion(new.unit, old.unit):
        raise refusal("different_kind", **names)
    with store.transaction():
        # While both were in place, they reported the same events.
        for stretch, _ in store.timeline.seen(new.key, -np.inf, np.inf):
            store.timeline.delete_events(old.key, stretch.start, stretch.end)
        _hand_over_deviations(store, new.key, old.key)
        sum(_copy_history(store, new, store, old, source_wins=True))
        if str(old.key) in store.shelf(Appliance):
            # The appliance is the same, and the old plug has seen more of it.
            store.shelf(Appliance).pop(str(new.key), None)
        copy_user_documents(store, store, {new.key: old.key})
        drop_entities(store, [new.key])
        if old.entity_id != new.entity_id:
            # The dead sensor may linger in Home Assistant, and its past has moved.
            mark_forgotten(store, old.entity_id, now)
        store.entities.put(new.with_past_of(store.entities[old.key]))


def _hand_over_deviations(store: Store, leaving: int, staying: int) -> None:
    """Keep the deviations of the home and its areas that one entity was only a part of."""

    def handed_over(document: _Deviation) -> _Deviation:
        swapped = decode(type(document), _rekeyed(encode(document), {leaving: staying}))
        return replace(swapped, entities=tuple(sorted(set(swapped.entities))))

    observations, episodes = store.shelf(Observation), store.shelf(Episode)
    for name, row in list(observations.items()):
        if row.subject.key is None and leaving in row.entities:
            # The topic is part of the id, which must stay.
            observations[name] = replace(handed_over(row), topic=row.topic)
            if episode := episodes.get(name):
                episodes[name] = handed_over(episode)


def _rekeyed(text: str, keys: Mapping[int, int]) -> str:
    """A stored document's text, with its entity keys translated."""
    # A key is a 31-bit hash, so no other whole number in a document is taken for one.
    moved = {str(old): str(new) for old, new in keys.items() if old != new}
    return re.sub(r"(?<![\w.])\d+(?![\w.])", lambda m: moved.get(m[0], m[0]), text)


def copy_histories(
    source: Store, target: Store, keys: dict[int, int], since: float = -np.inf
) -> Iterator[int]:
    """Add the history that the target lacks, yielding how many events each small piece added.

    `keys` is filled with the target's key for each of the source's.
    """
    if np.isfinite(oldest := max(kept_since(source), kept_since(target))):
        target.shelf(Retained)["events"] = Retained(oldest)
    for entity in list(source.entities.values()):
        known = target.entities.same_as(entity) or target.entities.register(entity)
        keys[entity.key] = known.key
        yield from _copy_history(source, entity, target, known, since)


def _copy_history(
    source: Store,
    origin: Entity,
    target: Store,
    entity: Entity,
    since: float = -np.inf,
    *,
    source_wins: bool = False,
) -> Iterator[int]:
    """Copy one entity's history to another, yielding how many events each small piece added.

    Where both have a slot of readings, the one seen for longer is kept, unless `source_wins`.
    Observed time comes last, so that a copy that is cut short shows no silence that never was.
    """
    entity = target.entities.put(
        replace(
            entity,
            options=joined_options(entity.options, origin.options, entity.options),
            added_words_since=max(entity.added_words_since, origin.added_words_since),
        )
    )
    vocabulary = target.timeline.vocabulary(entity.key)
    stretches = source.timeline.seen(origin.key, since, np.inf)
    events = source.timeline.events(origin.key, since, np.inf)
    for first in range(0, len(events), ROWS_PER_PIECE):
        part = events.part(slice(first, first + ROWS_PER_PIECE))
        origins = map(Origin, part.origins.tolist())
        rows = zip(part.times.tolist(), part.spelled(), origins, strict=True)
        yield target.timeline.add_events(entity.key, rows)
    target.details.add(entity.key, source.details.between(origin.key, since, np.inf))
    if to_stored := conversion(origin.unit, entity.unit):
        factor, offset = to_stored
        days = (day for day in source.readings.days(origin.key) if (day + 1) * DAY > since)
        for count, day in enumerate(days, 1):
            new = source.readings.slots(origin.key, day * SLOTS_PER_DAY, SLOTS_PER_DAY)
            known = target.readings.slots(entity.key, new.first, SLOTS_PER_DAY)
            taken = new.seconds > (0 if source_wins else known.seconds)
            taken |= new.seeded & np.isnan(known.mean)
            if taken.any():
                converted = (*(column * factor + offset for column in new.columns[:3]), new.seconds)
                joined = np.where(taken, converted, known.columns)
                target.readings.put_day(entity.key, Slots(new.first, *joined))
            if count % DAYS_PER_PIECE == 0:
                yield 0
    archived = source.connection.execute(
        "SELECT word, at, count FROM archive WHERE entity = ?", (origin.key,)
    )
    target.connection.executemany(
        "INSERT OR IGNORE INTO archive VALUES (?, ?, ?, ?)",
        [
            (entity.key, vocabulary.code(events.vocabulary.words[code]), at, count)
            for code, at, count in archived.fetchall()
        ],
    )
    for count, (stretch, level) in enumerate(stretches, 1):
        target.timeline.add_seen(entity.key, [stretch], level)
        if count % ROWS_PER_PIECE == 0:
            yield 0
    yield 0


def copy_late_watches(source: Store, target: Store, keys: Mapping[int, int]) -> None:
    """Copy the observations that no cycle makes again, so that none is announced a second time."""
    for name, row in source.shelf(Observation).items():
        if not row.kind.traits.can_be_relearned:
            target.shelf(Observation)[name] = decode(Observation, _rekeyed(encode(row), keys))


def copy_user_documents(source: Store, target: Store, keys: Mapping[int, int]) -> None:
    """Copy what the user said, with the entity keys in it translated."""
    source.write_shelves()
    target.write_shelves()
    rows = source.connection.execute(
        "SELECT shelf, id, entities, body FROM documents WHERE from_user"
    ).fetchall()
    conflict = "REPLACE" if source is target else "IGNORE"
    target.connection.executemany(
        f"INSERT OR {conflict} INTO documents VALUES (?, ?, 1, ?, ?)",
        [(shelf, *(_rekeyed(text, keys) for text in texts)) for shelf, *texts in rows],
    )
    target.reload()
    told = target.shelf(ToldFact)
    for name, fact in list(told.items()):
        if name != fact.id:  # The id is made from the subject's key.
            told[fact.id] = told.pop(name)
