"""All that a clause could be about: things, kinds of thing, daily life and places."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ....detectors.signatures import is_meter
from ....extract.taxonomy import UPTIME
from ....model.entities import Entity
from ....scene import Scene
from ..query import DailyLife, Events, Life, Place, Readings, Tell, What
from ..reading.names import WHOLE_HOME
from ..reading.tokens import name_tokens
from .clause import Clause, Places
from .index import IndexEntry, entry_of, without_groups
from .subject import Family, Subject
from .things import events_of, is_called, named_by, readings_of

_ANY_OF = re.compile(
    r"\b(?:any|an?|some|which|what|every|each|all|both|either)(?: 1)?(?: of (?:the|our|my))?$"
)


def subjects(
    scene: Scene, entities: Sequence[Entity], clause: Clause, start: float
) -> list[Subject]:
    """The subjects among these entities, for a period that begins at `start`."""
    entries = [entry_of(entity) for entity in entities]
    things = [row for entry in entries for row in events_of(scene, entry, clause, start)]
    things += (row for entry in entries for row in readings_of(scene, entry, clause))
    # Whoever lives alone is the household.
    people = [entry for entry in entries if entry.entity.domain == "person"]
    alone = clause.places(people[0].terms) if len(people) == 1 else frozenset()
    # "Did Max open it?" is not about a maximum, although "the max temperature" is.
    someone = clause.places(frozenset().union(*(name for e in people for name in e.names)))
    found = [
        *_metered([row for alike in _alike(things) for row in _meant(alike, clause)]),
        *(Subject(DailyLife(life), Family.LIFE, life.value, alone) for life in Life),
        *_places(entries, clause),
    ]
    return [
        r for r in found if someone <= r.accounted or r.family not in (Family.EVENTS, Family.LIFE)
    ]


def _alike(things: Iterable[Subject]) -> list[list[Subject]]:
    """Those of one topic that the same words fit, unless another accounts for those and more."""
    alike: dict[tuple[str, Places], list[Subject]] = defaultdict(list)
    for row in things:
        alike[row.topic, row.accounted].append(row)
    return [
        rows
        for (topic, words), rows in alike.items()
        if not any(topic == other and words < more for other, more in alike)
    ]


def _meant(rows: list[Subject], clause: Clause) -> Iterator[Subject]:
    """All of the things, where their kind is meant, or else the best named. These can tie."""
    best = max(row.naming for row in rows)
    singles = [row for row in rows if row.naming == best]
    if rows[0].family is Family.EVENTS and _means_kind(singles, clause):
        yield _kind(rows, tuple(Tell))
        return
    yield from singles
    # "What was the first door to open?", but not "what was the latest that the door opened?".
    first = min(rows[0].named, default=0)
    if len({row.entities for row in singles}) > 1 and clause.words[first - 1 : first] != ("the",):
        yield _kind(rows, (Tell.WHICH,))


def _means_kind(best: list[Subject], clause: Clause) -> bool:
    """Such as "the windows", "any door", and "motion in the hall", which names no one thing."""
    row = best[0]
    named, entry = row.named - row.told, entry_of(row.entities[0])
    if row.topic in ("occupied", "vacated") and clause.terms_at(named) <= entry.area:
        return True
    if not named:
        return not row.naming.is_called
    if not best[1:] and clause.terms_at(named).isdisjoint(entry.kind | entry.nicknames):
        return False  # "Her pills" are one pill box.
    written = {word for one in best for word in name_tokens(one.entities[0].name)}
    own = (
        clause.words[at]
        for at in named
        if clause.terms[at] in entry.kind.union(entry.nicknames, *entry.names)
    )
    if any(word[-1] == "s" and word[-2:] != "ss" and word not in written for word in own):
        return True
    # In "any front door openings", the "any" is of the events.
    says_any = _ANY_OF.search(" ".join(clause.words[: min(named)]))
    return bool(says_any) and not row.naming.but_generic_words


def _kind(rows: list[Subject], tells: tuple[Tell, ...]) -> Subject:
    """The things together, each with one word."""
    rows = [row for row in rows if row.naming.is_primary] or rows
    rows = list({row.entities: row for row in reversed(rows)}.values())[::-1]
    # "The last outage" is that of any monitor.
    rows = [row for row in rows if row.entities[0].entity_id == UPTIME] or rows
    entities = tuple(without_groups([row.entities[0] for row in rows]))
    rows = [row for row in rows if row.entities[0] in entities]
    what: What = Readings(tuple(entity.key for entity in entities))
    if rows[0].family is Family.EVENTS:
        what = Events(tuple(row.what.types[0] for row in rows if isinstance(row.what, Events)))
    return replace(rows[0], what=what, entities=entities, tells=tells)


def _metered(things: list[Subject]) -> Iterator[Subject]:
    """A meter knows better than a power sensor how much was used."""
    meters = [
        row.accounted for row in things if row.family is Family.METERS and row.naming.is_called
    ]
    for row in things:
        has_meter = row.topic == "power" and any(row.accounted <= words for words in meters)
        yield replace(row, doubts=(*row.doubts, "has a meter")) if has_meter else row


def _places(entries: Sequence[IndexEntry], clause: Clause) -> Iterator[Subject]:
    """The home, each area that is named, and all the entities that a name fits."""
    yield Subject(Place(), Family.PLACE, "place", clause.places(WHOLE_HOME))
    areas = {e.entity.area: e.area for e in entries if e.area and e.area <= {*clause.terms}}
    for area, name in areas.items():
        yield Subject(Place(area), Family.PLACE, "place", clause.places(name))
    things: dict[Places, list[Entity]] = defaultdict(list)
    for entry in entries:
        named = named_by(entry, clause) | clause.places(entry.measure)
        is_meant = is_meter(entry.entity) or is_called(entry, clause, named)
        if clause.terms_at(named) - entry.area - WHOLE_HOME and is_meant:
            things[named].append(entry.entity)
    for named, found in things.items():
        if not any(named < other for other in things):
            what = Place(keys=tuple(entity.key for entity in found))
            yield Subject(what, Family.PLACE, "things", named, entities=tuple(found))
