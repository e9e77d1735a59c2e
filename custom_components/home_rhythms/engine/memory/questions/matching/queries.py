"""From a reading to its query. What the words settle by rule is not left to the selector."""

import math
from dataclasses import replace

from ....extract.taxonomy import source_of
from ....model.entities import EventType
from ..answer import cannot_answer
from ..query import Anchor, DailyLife, Events, Figure, Life, Period, Place, Query, Tell, What, When
from ..reading.periods import PERIOD_MARK
from .clause import Clause
from .features import Form
from .index import choices
from .question import Question
from .refusals import unknown, unsure
from .selector import SURE, Reading, Selector
from .subject import Family
from .subjects import subjects

_OF_NIGHTS = (Life.GOT_UP, Life.WENT_TO_BED, Life.SLEEP, Life.NIGHT_TRIPS)
_YES_OR_NO = (Figure.STATE, Figure.WHETHER, Figure.HELD, Figure.THROUGHOUT)
_OF_A_STAY = (Figure.STATE, Figure.HELD, Figure.DURATION)
_FIRST = r"first|1st|earliest|initial(?:ly)?|next"
_LAST = r"last(?! for| @|$)|latest|recent(?:ly)?|final(?:ly)?|previous"
_IN_ALL = r"total|altogether|overall|ever|combined|all|(?:in|during|at)(?: the)? night"
_ONE_PERSON = r"i|she|he|mum|mom|dad|mother|father|gran\w*|nan|nana"
_VISITOR = r"visit\w*|guests?|strangers?|intruders?"
_EVERY = r"every(?:one|body|thing)?|each|both|(?<!at )all(?! day| night| the time| of @| @)"


def query_of(question: Question, reading: Reading, selector: Selector) -> Query:
    """The query that a reading stands for."""
    says, form, what = question.sentence.says, reading.form, _what(question, reading)
    when, versus = _times(
        question, form, isinstance(what, DailyLife) and what.measure in _OF_NIGHTS
    )
    when = replace(when, anchor=_anchor(question, selector), former=says("used? to"))
    figure = _figure(question, reading, when)
    first = figure in (Figure.ELAPSED, Figure.STRETCH) and says(_FIRST)
    ongoing = figure is Figure.STRETCH and says(r"(?:has|have) (?:\S+ )*been")
    return Query(what, figure, when, versus, form.per_day, form.tell, first, ongoing)


def _what(question: Question, reading: Reading) -> What:
    says, form, subject = question.sentence.says, reading.form, reading.subject
    what, people = subject.what, [row for row in question.entities if row.domain == "person"]
    # Where people have phones, "anyone" is one of them, and "she" is not the household.
    if what == DailyLife(Life.RETURNS) and people and says("(?:any|some|every)(?:one|body)"):
        return Events(tuple(EventType(row.key, "arrived") for row in people), each=says(_EVERY))
    if (
        what in (DailyLife(Life.OUTINGS), DailyLife(Life.RETURNS))
        and people[1:]
        and says(_ONE_PERSON)
    ):
        raise cannot_answer("answer.ambiguous_thing.entities", choices=choices(people))
    # Only in an empty home can a visitor be told from someone who lives there.
    if what == DailyLife(Life.ENTRIES) and says(_VISITOR) and not question.sentence.times.when.away:
        raise cannot_answer("answer.not_understood.visitors")
    if not isinstance(what, Events):
        return what
    # Motion has no length and no state, but being about in a room has both.
    lasting = tuple(t for t in what.types if source_of(question.scene.entity(t.key)).lasts)
    if subject.topic == "occupied" and form.figure in _OF_A_STAY and lasting != what.types:
        area, *others = {row.area for row in subject.entities}
        is_room = area and not others and form.tell is Tell.VALUE
        if is_room and (lasting or form.figure is Figure.DURATION):
            return Place(area)
        what = Events(lasting) if lasting and form.tell is Tell.WHICH else what
    return replace(what, overnight=form.overnight, each=_means_each(question, reading))


def _means_each(question: Question, reading: Reading) -> bool:
    """As in "are the windows closed?", whereas "are any open?" is about one of them."""
    says, form, subject = question.sentence.says, reading.form, reading.subject
    if not (subject.entities[1:] and form.figure in _YES_OR_NO and form.tell is Tell.VALUE):
        return False
    is_at_rest = subject.topic in ("closed", "locked", "off") and form.figure is not Figure.WHETHER
    return says(_EVERY) or (is_at_rest and not says(r"any\w*|some\w*|an?"))


def _times(question: Question, form: Form, of_nights: bool) -> tuple[When, When | None]:
    sentence = question.sentence
    times = sentence.times if form.overnight or of_nights else sentence.times_by_night
    if times is None:
        raise cannot_answer("answer.unclear_period.several")
    # With no period, a yes or no would be about last night.
    if form.overnight and times.when == When() and sentence.says("ever|has|have"):
        return When(Period(-math.inf, question.scene.now)), times.versus
    return times.when, times.versus


def _figure(question: Question, reading: Reading, when: When) -> Figure:
    says, form, subject = question.sentence.says, reading.form, reading.subject
    # In "was the light on Tuesday evening?", its "on" has gone with the day.
    if form == Form(Figure.WHETHER) and subject.topic == "on" and not subject.told:
        return Figure.HELD if says("^was|^were") and not says("used") else form.figure
    if form.figure is Figure.LAST and when.anchor and when.anchor.side != "before":
        return Figure.LAST if says(_LAST) else Figure.FIRST
    if form != Form(Figure.DURATION) or question.compares:
        return form.figure
    # The selector takes a total and one stretch alike.
    one_time = says(f"{_FIRST}|{_LAST}") or not (when != When() or says(_IN_ALL))
    return Figure.STRETCH if one_time else Figure.DURATION


def _anchor(question: Question, selector: Selector) -> Anchor | None:
    """The other event that bounds the period, read as the question when that happened."""
    sentence, scene = question.sentence, question.scene
    if not (said := sentence.anchor):
        return None
    if "it" in said:  # "When did the door close after it opened?"
        said = (*said, *(sentence.words[at] for at in sorted(question.clause.marked)))
    clause = Clause.of(("when", "did", *(word for word in said if word[0] != PERIOD_MARK)))
    start = sentence.times.when.period.start if sentence.times.when.period else scene.now
    found = [
        r for r in subjects(scene, question.entities, clause, start) if r.family is Family.EVENTS
    ]
    if not {"i", "we", "she", "he", "they", "her", "his"}.isdisjoint(said):
        found = [row for row in found if row.named]  # "After she came back" names no thing.
    if not (whole := [row for row in found if not selector.unknown_words(clause, row)]):
        raise unknown(selector, clause, found, question.entities)
    readings = selector.readings(clause, whole, False)
    best = readings[0].subject if readings else whole[0]
    share = sum(reading.chance for reading in readings if reading.subject is best)
    if share <= SURE * sum(row.chance for row in readings) or not isinstance(best.what, Events):
        raise unsure(readings)
    says = replace(sentence, words=said).says
    order = Figure.FIRST if says(_FIRST) else Figure.LAST if says(f"last|{_LAST}") else None
    return Anchor(best.what, sentence.side, order, says(rf"{PERIOD_MARK}\w+"))
