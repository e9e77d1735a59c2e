"""An English question in one home, and its readings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ....model.entities import Entity
from ....scene import Scene
from ..answer import cannot_answer
from ..reading.sentence import Sentence, read_sentence
from .clause import Clause
from .index import names_of
from .recorded import find_recorded
from .refusals import unknown
from .selector import Reading, Selector
from .subject import NOTHING, Family, Subject
from .subjects import subjects


@dataclass(frozen=True, slots=True)
class Question:
    """A question in one home, with all that it could be about."""

    scene: Scene
    entities: Sequence[Entity]
    sentence: Sentence
    clause: Clause
    subjects: list[Subject]

    @classmethod
    def of(cls, scene: Scene, entities: Sequence[Entity], text: str) -> "Question":
        """Read a question that may be about these entities."""
        sentence = read_sentence(text, names_of(entities), scene.clock, scene.now)
        clause, period = Clause.of(sentence.words), sentence.times.when.period
        found = subjects(scene, entities, clause, period.start if period else scene.now)
        return cls(scene, entities, sentence, clause, found)

    @property
    def compares(self) -> bool:
        return self.sentence.times.versus is not None

    def readings(self, selector: Selector) -> list[Reading]:
        """Those that account for every word, the likeliest first. There is at least one."""
        whole = [row for row in self.subjects if not selector.unknown_words(self.clause, row)]
        if not any(row.told for row in whole):
            whole = list(self._recorded(selector)) or whole
        if not whole:
            raise unknown(selector, self.clause, self.subjects, self.entities)
        if readings := selector.readings(self.clause, whole, self.compares):
            return readings
        raise cannot_answer("answer.not_understood.unsure")

    def _recorded(self, selector: Selector) -> Iterator[Subject]:
        """What the user recorded, by the words that no event explains and others that it has."""
        clause, allowed = self.clause, frozenset(entity.key for entity in self.entities)
        own = selector.unknown_words(clause, NOTHING)
        if not own:
            return
        found = find_recorded(self.scene, allowed, own)
        for word in clause.rest(frozenset()):
            if word not in own and (more := find_recorded(self.scene, allowed, [*own, word])):
                own, found = [*own, word], more
        if found:
            places = frozenset(at for at, word in enumerate(clause.words) if word in own)
            yield Subject(found, Family.EVENTS, "", places, frozenset([max(places)]))
