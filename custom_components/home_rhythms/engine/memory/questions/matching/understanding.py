"""From an English question to the queries that it can mean, each with its chance."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ....model.entities import Entity, EventType
from ....scene import Scene
from ..answer import CannotAnswer, cannot_answer
from ..query import Anchor, DailyLife, Events, Figure, Life, Period, Query, Tell, What, When
from ..reading.periods import PERIOD_MARK
from ..reading.sentence import Sentence, read_sentence
from .bm25 import rank
from .clause import Clause
from .index import choices, entry_of, names_of
from .recorded import find_recorded
from .selector import Form, Reading, Selector
from .subject import Family, Subject
from .subjects import subjects

SURE = 0.75
"""The chance that an answer must have. A wrong one costs about three refusals."""

_OF_NIGHTS = (Life.GOT_UP, Life.WENT_TO_BED, Life.SLEEP, Life.NIGHT_TRIPS)
_NOTHING = Subject(Events(()), Family.EVENTS, "")
_YES_OR_NO = (Figure.STATE, Figure.WHETHER, Figure.HELD, Figure.THROUGHOUT)
_FIRST = r"first|1st|earliest|initial(?:ly)?|next"
_LAST = r"last(?! for| @|$)|latest|recent(?:ly)?|final(?:ly)?|previous"
_IN_ALL = r"total|altogether|overall|ever|combined|all"
_ONE_PERSON = r"i|she|he|mum|mom|dad|mother|father|gran\w*|nan|nana"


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
        if not any(row.family is Family.EVENTS and row.told for row in whole):
            whole = list(self._recorded(selector)) or whole
        if not whole:
            raise self._unknown(selector, self.clause, self.subjects)
        if readings := selector.readings(self.clause, whole, self.compares):
            return readings
        raise cannot_answer("answer.not_understood.unsure")

    def query(self, reading: Reading, selector: Selector) -> Query:
        """The query that a reading stands for."""
        sentence, form, what = self.sentence, reading.form, reading.subject.what
        if isinstance(what, Events):
            what = replace(what, overnight=form.overnight, each=self._means_each(reading))
        elif isinstance(what, DailyLife):
            what = self._whose(what)
        when, versus = self._times(form, isinstance(what, DailyLife) and what.measure in _OF_NIGHTS)
        when = replace(when, anchor=self._anchor(selector), former=sentence.says("used? to"))
        figure = self._figure(reading, when)
        first = figure in (Figure.ELAPSED, Figure.STRETCH) and sentence.says(_FIRST)
        ongoing = figure is Figure.STRETCH and sentence.says(r"(?:has|have) (?:\S+ )*been")
        return Query(what, figure, when, versus, form.per_day, form.tell, first, ongoing)

    def _times(self, form: Form, of_nights: bool) -> tuple[When, When | None]:
        times = self.sentence.times
        if not (form.overnight or of_nights):
            if self.sentence.times_by_night is None:
                raise cannot_answer("answer.unclear_period.several")
            times = self.sentence.times_by_night
        elif form.overnight and times.when == When() and self.sentence.says("ever|has|have"):
            # With no period, a yes or no would be about last night.
            return When(Period(-math.inf, self.scene.now)), times.versus
        return times.when, times.versus

    def _figure(self, reading: Reading, when: When) -> Figure:
        """The selector takes all lengths of time as one, and leaves the order after an anchor."""
        says, form, subject = self.sentence.says, reading.form, reading.subject
        # In "was the light on Tuesday evening?", its "on" has gone with the day.
        if form == Form(Figure.WHETHER) and subject.topic == "on" and not subject.told:
            return Figure.HELD if says("^was|^were") and not says("used") else form.figure
        if form.figure is Figure.LAST and when.anchor and when.anchor.side != "before":
            return Figure.LAST if says(_LAST) else Figure.FIRST
        if form.figure is not Figure.DURATION or form.per_day or self.compares:
            return form.figure
        one_time = says(f"{_FIRST}|{_LAST}") or not (when != When() or says(_IN_ALL))
        return Figure.STRETCH if one_time and form.tell is Tell.VALUE else Figure.DURATION

    def _means_each(self, reading: Reading) -> bool:
        """ "Are the windows closed?" is about all of them, and "are any open?" about one."""
        form, says = reading.form, self.sentence.says
        if (
            not (reading.subject.entities[1:] and form.figure in _YES_OR_NO)
            or form.tell is Tell.WHICH
        ):
            return False
        if says(r"every(?:one|body|thing)?|each|both|all(?! day| night| the time| of @| @)"):
            return not says("at all")
        rests = reading.subject.topic in ("closed", "locked", "off")
        return rests and form.figure is not Figure.WHETHER and not says(r"any\w*|some\w*|an?")

    def _whose(self, life: DailyLife) -> What:
        """Where people have phones, "anyone" is one of them, and "she" is not the household."""
        people = [entity for entity in self.entities if entity.domain == "person"]
        says = self.sentence.says
        if people and life.measure is Life.RETURNS and says("(?:any|some)(?:one|body)"):
            return Events(tuple(EventType(person.key, "arrived") for person in people))
        if people[1:] and life.measure in (Life.OUTINGS, Life.RETURNS) and says(_ONE_PERSON):
            raise cannot_answer("answer.ambiguous_thing.entities", choices=choices(people))
        return life

    def _anchor(self, selector: Selector) -> Anchor | None:
        said, period = self.sentence.anchor, self.sentence.times.when.period
        if not said:
            return None
        if "it" in said:  # "When did the door close after it opened?"
            said = (
                *said,
                *(w for at, w in enumerate(self.sentence.words) if at in self.clause.marked),
            )
        clause = Clause.of(("when", "did", *(word for word in said if word[0] != PERIOD_MARK)))
        found = subjects(
            self.scene, self.entities, clause, period.start if period else self.scene.now
        )
        found = [row for row in found if row.family is Family.EVENTS]
        if not {"i", "we", "she", "he", "they", "her", "his"}.isdisjoint(said):
            found = [row for row in found if row.named]  # "After she came back" names no thing.
        if not (whole := [row for row in found if not selector.unknown_words(clause, row)]):
            raise self._unknown(selector, clause, found)
        readings = selector.readings(clause, whole, False)
        best = readings[0].subject if readings else whole[0]
        share = sum(reading.chance for reading in readings if reading.subject is best)
        if share <= SURE * sum(row.chance for row in readings) or not isinstance(best.what, Events):
            raise unsure(readings)
        has = replace(self.sentence, words=said).says
        order = Figure.FIRST if has(_FIRST) else Figure.LAST if has(f"last|{_LAST}") else None
        return Anchor(best.what, self.sentence.side, order, has(rf"{PERIOD_MARK}\w+"))

    def _recorded(self, selector: Selector) -> Iterator[Subject]:
        """What the user recorded, by the words that no event explains and others that it has."""
        clause, allowed = self.clause, frozenset(entity.key for entity in self.entities)
        own = selector.unknown_words(clause, _NOTHING)
        if not own:
            return
        found = find_recorded(self.scene, allowed, own)
        for word in clause.rest(frozenset()):
            if word not in own and (more := find_recorded(self.scene, allowed, [*own, word])):
                own, found = [*own, word], more
        if found:
            places = frozenset(at for at, word in enumerate(clause.words) if word in own)
            yield Subject(found, Family.EVENTS, "", places, frozenset([max(places)]))

    def _unknown(self, selector: Selector, clause: Clause, found: list[Subject]) -> CannotAnswer:
        """The refusal that names the words that were not understood."""
        best = min(
            (*found, _NOTHING),
            key=lambda row: (len(selector.unknown_words(clause, row)), -len(row.named)),
        )
        said = " ".join(selector.unknown_words(clause, best))
        if not said:
            return cannot_answer("answer.not_understood.names_nothing")
        if len(best.entities) == 1 and best.naming.but_generic_words and best.named:
            entity = best.entities[0]
            return cannot_answer("answer.unknown_thing.no_such_verb", said=said, entity=entity)
        words = selector.unknown_words(clause, _NOTHING)
        wanted = [
            term for word, term in zip(clause.words, clause.terms, strict=True) if word in words
        ]
        ranked = rank(wanted, [sorted(entry_of(entity).terms) for entity in self.entities])
        if near := [self.entities[at] for at, score in ranked if score]:
            said = " ".join(words)
            return cannot_answer("answer.unknown_thing.nearest", said=said, choices=choices(near))
        return cannot_answer("answer.unknown_thing.no_match", said=said)


def unsure(readings: Sequence[Reading]) -> CannotAnswer:
    """The refusal where no reading is likely enough. If only the thing is in doubt, it says so."""
    singles = [row for row in readings if len(row.subject.entities) == 1 and row.subject.accounted]
    alike = [
        row.subject
        for row in singles
        if row.form == singles[0].form and row.subject.accounted == singles[0].subject.accounted
    ]
    entities = [row.entities[0] for row in alike]
    if len({*entities}) > 1 and alike[0].family is readings[0].subject.family:
        return cannot_answer("answer.ambiguous_thing.entities", choices=choices(entities))
    words = [row.what.types[0].word for row in alike if isinstance(row.what, Events)]
    if words[1:] and entities[0].domain != "person":
        return cannot_answer("answer.ambiguous_thing.words", entity=entities[0], words=words)
    return cannot_answer("answer.not_understood.unsure")
