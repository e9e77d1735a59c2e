"""How a clause can be about one entity: about its events, or about its readings."""

from collections.abc import Iterator

from ....detectors.signatures import has_signature, is_meter
from ....extract.taxonomy import has_level
from ....model.entities import EventType, Site
from ....scene import Scene
from ..query import Events, Readings
from ..reading.lexicon import ACTIVE_WORDS, INACTIVE_WORDS, MAIN_WORDS, PRESENCE_WORDS, VERBS
from ..reading.names import APPLIANCES, GENERIC, OUTDOORS, WHOLE_HOME, terms_of
from ..reading.tokens import stem
from .clause import Clause, Places
from .event_words import fits, is_secondary, meanings, unused_words
from .index import IndexEntry
from .subject import Family, Naming, Subject

_DOOR, _APPLIANCE = stem("door"), stem("appliance")
_CAN_BE_LEFT = ("light", "fan", "media_player", "lock", "door", "garage_door", "window")
# Other verbs tell the kind of thing by themselves: "did it rain?".
_TOO_COMMON = frozenset({"on", "off", "opened", "closed"})
_SENSORS = terms_of("sensor thermometer reading")
_SETTINGS = terms_of("setpoint set target")
_TOPICS = {"on": ACTIVE_WORDS, "off": INACTIVE_WORDS, "occupied": PRESENCE_WORDS}


def named_by(entry: IndexEntry, clause: Clause) -> Places:
    """The words that can be said of an entity. Those of its id count only all together."""
    is_id = "." in entry.entity.entity_id and entry.id <= {*clause.terms}
    return clause.places(entry.terms | entry.id if is_id else entry.terms)


def is_called(entry: IndexEntry, clause: Clause, named: Places) -> bool:
    """Whether these words say more of an entity than where it is, or how it is measured."""
    said = clause.terms_at(named)
    if said <= WHOLE_HOME:
        return False
    if any(name <= said for name in entry.names) or said & entry.nicknames:
        return True
    own = (said - GENERIC) & entry.kind.union(*(name - entry.area for name in entry.names))
    is_located = not {"in", "at", "inside"}.isdisjoint(clause.words[min(named) : max(named)])
    # The "kitchen door" is not the fridge door, though that is a door in the kitchen.
    if own == {_DOOR} and said & entry.area.difference(*entry.names) and not is_located:
        own = frozenset()
    return bool(own) or any(name - GENERIC <= said for name in entry.names)


def events_of(scene: Scene, entry: IndexEntry, clause: Clause, start: float) -> Iterator[Subject]:
    """The entity's event words that the clause says, or else its main ones."""
    entity, named = entry.entity, named_by(entry, clause)
    if _APPLIANCE in clause.terms and scene.history.has_no_runs(entity.key):
        return
    # "Did we leave anything on?" is not about the fridge, nor "anything open" about the blinds.
    can_be_left = entity.domain in _CAN_BE_LEFT or entity.device_class in _CAN_BE_LEFT
    is_anything = can_be_left and not {"anything", "everything"}.isdisjoint(clause.words)
    words = meanings(entity, unused_words(scene.history, entity, start))
    by_word = fits(entity, words, tuple(verb for verb, _ in clause.verbs), clause.nouns)
    best = max((fit.rank for fit in by_word.values()), default=(0,))
    for word, fit in by_word.items():
        meant, secondary = words[word], is_secondary(entity, word)
        is_main = not MAIN_WORDS.isdisjoint(meant) and (word == "on" or "on" not in words)
        if fit.rank < best if best[0] else not is_main:
            continue
        told = clause.places(fit.nouns).union(*(at for v, at in clause.verbs if v in fit.verbs))
        specific = any((VERBS[verb] | meant).isdisjoint(_TOO_COMMON) for verb in fit.verbs)
        of_anyone = entity.domain == "person" or bool(meant & PRESENCE_WORDS)
        needs_no_name = of_anyone or ((specific or (is_anything and bool(told))) and not secondary)
        called = is_called(entry, clause, named)
        if needs_no_name or called:
            topic = next((topic for topic, its in _TOPICS.items() if meant & its), None)
            yield Subject(
                Events((EventType(entity.key, word),)),
                Family.EVENTS,
                topic or (word if word in meant else "option"),
                named,
                told,
                (entity,),
                _naming(entry, clause, named, called)._replace(is_primary=not secondary),
                doubts=() if named else ("nameless",) if told else ("wordless",),
            )


def readings_of(scene: Scene, entry: IndexEntry, clause: Clause) -> Iterator[Subject]:
    """The entity's readings, if it has any and the clause can be about them."""
    entity = entry.entity
    if not (has_signature(entity) or has_level(entity)):
        return
    own = min((name - GENERIC - entry.measure - WHOLE_HOME for name in entry.names), key=len)
    also = GENERIC if own and (own & APPLIANCES or not is_meter(entity)) else GENERIC | WHOLE_HOME
    if own & OUTDOORS or scene.history.site(entity.key) is Site.OUTDOORS:
        also |= OUTDOORS
        if not {"room", "rooms"}.isdisjoint(clause.words):
            return
    told = clause.places(entry.measure)
    named = (named_by(entry, clause) | clause.places(also)) - told
    said = clause.terms_at(named | told)
    # The freezer's thermometer does not tell how cold the cellar is.
    is_any_sensor = not _SENSORS.isdisjoint(clause.terms) and not said & entry.area
    if own & APPLIANCES and not (said & (APPLIANCES | entry.nicknames) or is_any_sensor):
        return
    is_setting = own & _SETTINGS or scene.history.site(entity.key) is Site.SETTING
    if (is_setting and not own <= said) or (
        _APPLIANCE in said and scene.history.has_no_runs(entity.key)
    ):
        return
    if (
        told
        or said & (own | entry.nicknames | (also & OUTDOORS) - {"out"})
        or any(name <= said for name in entry.names)
    ):
        family, topic = Family.METERS, "meter"
        if not is_meter(entity):
            is_common = entity.device_class in ("power", "temperature")
            family, topic = Family.READINGS, str(entity.device_class) if is_common else "reading"
        is_all_said = own <= said or bool(said & (entry.area | entry.nicknames | OUTDOORS))
        naming = _naming(entry, clause, named | told, is_all_said)
        doubts = ("unmeasured",) * (not told)
        yield Subject(
            Readings((entity.key,)), family, topic, named, told, (entity,), naming, doubts=doubts
        )


def _naming(entry: IndexEntry, clause: Clause, named: Places, called: bool) -> Naming:
    said, written = clause.terms_at(named), clause.stems_at(named)
    return Naming(
        called,
        any(name - GENERIC <= said for name in entry.names) or said == entry.id,
        whole=max(len(name) * (name <= said) for name in entry.names),
        as_written=any(
            written - GENERIC <= name | entry.area | entry.kind for name in entry.spellings
        ),
    )
