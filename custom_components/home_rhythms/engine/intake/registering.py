"""Adds an entity to the store, or brings its description up to date."""

from dataclasses import replace

import numpy as np

from ..extract.taxonomy import (
    ENUM,
    MONITOR,
    MONITOR_CLASS,
    MONITORS,
    UP_AND_DOWN,
    UPTIME,
    source_for,
    source_of,
)
from ..extract.vocabulary import vocabulary_of
from ..model.entities import Entity
from ..store import Store


def register(store: Store, described: Entity) -> Entity | None:
    """Add or update an entity. Returns None for one that the taxonomy has no row for."""
    source = source_for(described.domain, described.device_class)
    if source is None:
        return None
    before = store.entities.same_as(described)
    if before and source_of(before) is MONITOR and {*described.options} == UP_AND_DOWN:
        # Nothing says that it is no monitor, and automations may rely on its being one.
        described, source = replace(described, device_class=MONITOR_CLASS), MONITOR
    if source in MONITORS and described.entity_id != UPTIME:
        # All monitors together count as one more entity, whose state is the worst of theirs.
        store.entities.register(Entity(UPTIME, "monitored services"))
    entity = store.entities.register(described)
    if before and before.key == entity.key and not have_like_words(before, entity):
        return _reclassify(store, before, entity)
    return entity


def have_like_words(one: Entity, other: Entity) -> bool:
    """Whether two entities have the same words, leaving aside their own."""
    a, b = (source_of(replace(e, options=()) if e.options else e) for e in (one, other))
    return a is b or (a.words == b.words and ENUM not in (a, b))


def _reclassify(store: Store, earlier: Entity, entity: Entity) -> Entity:
    """After a change of device class, reword an entity's stored events to suit the new one.

    Where the words do not correspond, its earlier events are no longer used.
    """
    before, after = source_of(earlier), source_of(entity)
    words = {word: after.states[s] for s, word in before.states.items() if s in after.states}
    if before.otherwise and after.otherwise:
        words[before.otherwise] = after.otherwise
    correspond = before.states.keys() == after.states.keys() and (before.lasts or not after.lasts)
    if words and (correspond or (before is MONITOR and after.formerly)):
        old, new = vocabulary_of(earlier).code, vocabulary_of(entity).code
        store.timeline.reword(entity.key, {old(a): new(b) for a, b in words.items()})
        return entity
    since = store.timeline.last_seen(entity.key, np.inf) or 0.0
    return store.entities.put(replace(entity, events_since=since))
