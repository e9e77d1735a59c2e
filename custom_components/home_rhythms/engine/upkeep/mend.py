"""Mends a store with rows that do not decode, keeps every other row, and says what was lost."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..alerts.replies import Reply
from ..extract.taxonomy import UPTIME, source_for
from ..history.exclusions import Exclusion
from ..ledger import Dismissal
from ..memory.facts.model import Decision, ToldFact
from ..model.clock import DAY
from ..model.entities import Entity
from ..model.findings import Observation
from ..model.readings import SLOTS_PER_DAY
from ..outbox import Announcement, Outbox, Silence
from ..progress import Progress, read_progress
from ..scoring.episodes import Episode
from ..scoring.normal import Acceptance
from ..store import Store
from ..store.codec import decode_if_whole
from ..store.damage import DECODING_ERRORS
from ..store.entities import first_key
from ..store.forgotten import Forgotten
from ..store.retention import Retained
from ..text import Writer, speaker
from .forget import Forgetting
from .relearn import relearn

# The documents whose loss the user is told of, each by the entry `damage.lost.<its shelf>`.
REPORTED = (
    ToldFact, Decision, Exclusion, Acceptance, Reply, Observation, Announcement, Forgetting,
)  # fmt: skip
# Without one of these, a check could announce something again, or undo a wish of the user's.
_NEEDED_AT_ONCE = (*REPORTED, Progress, Episode, Silence, Dismissal, Forgotten, Retained)
_TEXT_FIELD = re.compile(rb'"(entity_id|name|device_class|unit|registry_id)":("(?:[^"\\]|\\.)*")')


def find_damage(store: Store) -> None:
    """Look through the documents of a store that has just been opened, and note any damage.

    Damage to readings, or inside what is still JSON, may be noted only when that is first read.
    """
    for kind in _NEEDED_AT_ONCE:
        store.shelf(kind)
    query = "SELECT shelf, CAST(entities AS BLOB), CAST(body AS BLOB) FROM documents"
    for shelf, keys, body in store.connection.execute(query):
        if not (_is_json(keys) and _is_json(body)):
            store.damage.shelves.setdefault(shelf, None)


def mend(store: Store, now: float, known: Iterable[Entity] = ()) -> Counter[str]:
    """Mend the damage that has been noted, and count what was lost, for `losses_in_words`.

    `known` describes the home's entities, in case one's own description is beyond reading.
    """
    lost, damage = Counter[str](), store.damage
    by_key = {first_key(row.entity_id): row for row in (*known, Entity(UPTIME, UPTIME))}
    with store.transaction():
        for key in damage.entities - set(store.entities):
            lost["entity"] += not _describe_again(store, key, by_key.get(key))
        for key, day in list(damage.readings):
            rest = store.readings.slots(key, day * SLOTS_PER_DAY, SLOTS_PER_DAY)
            if key in store.entities:
                store.readings.put_day(key, rest)
                lost["readings"] += 1
        if damage.shelves or lost["entity"]:
            for shelf, kind in list(damage.shelves.items()):
                for name in _delete_damaged(store, shelf, kind):
                    lost[shelf] += any(shelf == row.SHELF for row in REPORTED)
                    _make_again(store, shelf, name, now)
            _learn_again(store)
    damage.clear()
    return +lost


def losses_in_words(text: Writer, lost: Mapping[str, int]) -> str:
    """One sentence for what `mend` counted."""
    if not lost:
        return text.say("damage.nothing_lost")
    items = [text.show(count, f"damage.lost.{name}") for name, count in sorted(lost.items())]
    return text.say("damage.some_lost", items=items)


def _is_json(text: bytes) -> bool:
    try:
        json.loads(text.decode())
    except DECODING_ERRORS:
        return False
    return True


def _delete_damaged(store: Store, shelf: str, kind: type[Any] | None) -> list[str]:
    """Delete a shelf's damaged documents, and return their ids."""
    rows = store.connection.execute(
        "SELECT id, CAST(entities AS BLOB), CAST(body AS BLOB) FROM documents WHERE shelf = ?",
        (shelf,),
    )
    names = [
        name
        for name, keys, body in rows
        if not (_is_json(keys) and (decode_if_whole(kind, body) if kind else _is_json(body)))
    ]
    store.connection.executemany(
        "DELETE FROM documents WHERE shelf = ? AND id = ?", [(shelf, name) for name in names]
    )
    return names


def _make_again(store: Store, shelf: str, name: str, now: float) -> None:
    """Replace a document whose meaning follows from its id, or from the history."""
    if shelf == Dismissal.SHELF:
        store.shelf(Dismissal)[name] = Dismissal(now)
    elif shelf == Forgotten.SHELF:  # Too late a moment is safe: it only keeps more from returning.
        store.shelf(Forgotten)[name] = Forgotten(now)
    elif shelf == Retained.SHELF:
        (last,) = store.connection.execute("SELECT max(at) / 1000 FROM archive").fetchone()
        if last is not None:
            store.shelf(Retained)[name] = Retained(float((last // DAY + 1) * DAY))


def _learn_again(store: Store) -> None:
    # With the progress lost, nothing tells how much has been announced. Take it to be all.
    if read_progress(store) is None and (extent := store.timeline.extent()):
        outbox = Outbox(store)
        outbox.stay_silent_until(max(outbox.silent_until, extent[1]))
    relearn(store)


def _describe_again(store: Store, key: int, known: Entity | None) -> bool:
    """Give an entity's history a description again. Returns whether it is the true one."""
    query = "SELECT CAST(body AS BLOB) FROM entities WHERE key = ?"
    if (row := store.connection.execute(query, (key,)).fetchone()) is None:
        return True  # It has been forgotten meanwhile.
    fields: dict[str, Any] = {}
    for name, value in _TEXT_FIELD.findall(row[0] or b""):
        with suppress(ValueError):
            fields[name.decode()] = json.loads(value)
    entity_id = fields.get("entity_id", "")
    if known:
        # Its readings are stored in the unit that it had at first.
        entity = replace(known, unit=fields.get("unit", known.unit))
    elif source_for(entity_id.partition(".")[0], None):
        entity = Entity(**{"name": entity_id, **fields})
    else:
        name = speaker().say("damage.unidentified")
        store.entities.put(Entity(f"sensor.unidentified_{key}", name, key=key, followed=False))
        return False
    store.entities.put(replace(entity, key=key))
    return True
