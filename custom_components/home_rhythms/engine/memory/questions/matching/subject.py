"""One thing that a clause could be about, with the words that it accounts for."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ....model.entities import Entity
from ..query import Events, Tell, What
from ..reading.lexicon import LASTING_VERBS, STATE_VERBS
from .clause import Clause, Places

_OF_PEOPLE = ("arrived", "left", "occupied", "vacated")


class Family(StrEnum):
    """The kinds of subject, each of which has its own figures."""

    EVENTS = "events"
    READINGS = "readings"
    METERS = "meters"
    LIFE = "life"
    PLACE = "place"


class Naming(NamedTuple):
    """How well an entity is named. Of those that the same words fit, the greatest is meant."""

    is_called: bool = False
    but_generic_words: bool = False
    is_primary: bool = True
    """A door opens, rather than its lock's latch."""
    whole: int = 0
    """The length of the name, if all of it is said."""
    as_written: bool = False
    """It needs no synonym and no nickname."""


@dataclass(frozen=True, slots=True)
class Subject:
    """A subject, as the selector sees it."""

    what: What
    family: Family
    topic: str
    """What it has in common with like subjects in other homes, such as `opened` or `sleep`."""
    named: Places = frozenset()
    """The words that name it."""
    told: Places = frozenset()
    """The words that say its event, or what it measures."""
    entities: tuple[Entity, ...] = ()
    naming: Naming = field(default_factory=Naming)
    tells: tuple[Tell, ...] = (Tell.VALUE, Tell.WHEN)
    """Only of several things can one ask which: "who opened the door?" has no list of doors."""
    doubts: tuple[str, ...] = ()
    """What speaks against it, for the selector to weigh."""

    @property
    def accounted(self) -> Places:
        return self.named | self.told

    @property
    def is_thing(self) -> bool:
        """Whether it is a thing's events, which are asked about alike whatever they are."""
        return self.family is Family.EVENTS and self.topic not in _OF_PEOPLE

    def outline(self, clause: Clause) -> list[str]:
        """The clause as it would be of any like subject: `#` is its name, and `%` its verb."""
        verbs = {at: verb for verb, places in clause.verbs for at in places}
        words: list[str] = []
        for at, word in enumerate(clause.words):
            if at in self.told and self.is_thing:
                word = _verb_form(verbs.get(at, word))
            elif at in self.named and at not in self.told:
                word = "#"
            if word not in (",", "-") and not (word[0] in "#%" and words[-1:] == [word]):
                words.append(word)
        return words


NOTHING = Subject(Events(()), Family.EVENTS, "")
"""It accounts for no word, and so shows which are particular to some subject."""


def _verb_form(verb: str) -> str:
    """All that the figure depends on: "was it open" is about a state, and "opened" an event."""
    first = verb.partition(" ")[0]
    ending = next((end for end in ("ings", "ing", "ed", "s") if first.endswith(end)), "")
    return (
        f"%{'state' if verb in STATE_VERBS else 'lasting' if verb in LASTING_VERBS else ''}{ending}"
    )
