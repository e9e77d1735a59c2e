"""Which of an entity's event words a clause says, where several are alike or are its own."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from ....extract.taxonomy import CLIMATE, LOCK, PLAYER, ROBOT, SCENE, Reading, source_of
from ....history import History
from ....model.entities import Entity, EventType
from ..reading.lexicon import ACTIVE_WORDS, VERBS
from ..reading.names import terms_of
from ..reading.tokens import name_tokens, stem, stems

# By word, the one that answers for it where a thing never reports it: a television that is only
# ever on or off, or a robot that never finds its dock.
_STAND_INS = {"playing": "on", "stopped": "off", "docked": "stopped"}
# The states in which an appliance with a list of them is on, besides those that are verbs.
_AT_WORK = ("charging", "washing", "drying", "cleaning", "printing", "working", "busy", "in use")


@dataclass(frozen=True, slots=True)
class Fit:
    """How a clause fits one word."""

    verbs: tuple[str, ...]
    """The clause's verbs that can mean it."""
    nouns: frozenset[str]
    """The clause's other stems that say it, as "rinse" does a washer's own word."""
    rank: tuple[int, ...]
    """Of an entity's words, only those with the highest can be meant."""


def unused_words(history: History, entity: Entity, start: float) -> frozenset[str]:
    """The words that say nothing of an entity from `start` on, since it reports others instead."""
    source = source_of(entity)
    if source not in (PLAYER, CLIMATE, LOCK, ROBOT):
        return frozenset()

    def occurs(words: frozenset[str]) -> bool:
        return any(history.last_event(EventType(entity.key, word)) for word in sorted(words))

    added = frozenset(source.added)
    others = frozenset({"docked"} if source is ROBOT else source.words) - added
    if not occurs(added) and history.store.timeline.last_word(entity.key, history.now) not in added:
        return added
    if source is not LOCK and not occurs(others):
        return others
    return added if source is CLIMATE or start < entity.added_words_since else frozenset()


def meanings(entity: Entity, unused: frozenset[str]) -> dict[str, frozenset[str]]:
    """By each of an entity's words that is in use, the taxonomy's words that it answers to."""
    source = source_of(entity)
    found = {}
    for word in source.words:
        if word in source.own:
            is_press = source.reading is Reading.PRESSES
            said = "" if is_press else " ".join(name_tokens(word))
            found[word] = ACTIVE_WORDS if said in _AT_WORK else VERBS.get(said, frozenset())
        elif word not in unused:
            found[word] = frozenset({word, *(w for w in unused if _STAND_INS.get(w) == word)})
    return found


def fits(
    entity: Entity,
    words: Mapping[str, frozenset[str]],
    verbs: tuple[str, ...],
    nouns: Set[str],
) -> dict[str, Fit]:
    """How a clause with these verbs and other stems fits each of the `meanings`."""
    source, found = source_of(entity), {}
    spoken = {_root(stem(part)) for verb in verbs for part in verb.split()}
    for word, meant in words.items():
        fitting = tuple(verb for verb in verbs if VERBS[verb] & meant)
        if word not in source.own:
            # Of two words that fit, the one that is said wins, and else the narrower: "playing".
            is_said = _root(stem(word)) in spoken or (word == "on" and "watch" in spoken)
            tie = (is_said, word not in source.added) if source in (PLAYER, ROBOT) else ()
            found[word] = Fit(fitting, frozenset(), (len(fitting), *tie))
            continue
        own = {*map(_root, terms_of(word))}
        named = frozenset(noun for noun in nouns if _root(noun) in own)
        # "Was it pressed?" is about every press, even of a button that has the type `press`.
        if own and own <= {*map(_root, named), *spoken} and (named or source.lasts):
            fitting = tuple(
                v for v in verbs if v in fitting or own >= {*map(_root, stems(v.split()))}
            )
            found[word] = Fit(fitting, named, (len(fitting) + len(named), len(own)))
        else:
            shared = sum(len(VERBS[verb] & meant) for verb in fitting)
            found[word] = Fit(fitting, frozenset(), (len(fitting), 0, shared) if fitting else (0,))
    return found


def _root(term: str) -> str:
    """A stem without a doubled last letter, so that "stopped" is said by "stop"."""
    return term[:-1] if term[-2:-1] == term[-1:] else term


def is_secondary(entity: Entity, word: str) -> bool:
    """Whether the word is meant only if nothing else fits: a door opens, rather than its latch."""
    source = source_of(entity)
    return word in source.own or source is SCENE or (source is LOCK and word == "opened")
