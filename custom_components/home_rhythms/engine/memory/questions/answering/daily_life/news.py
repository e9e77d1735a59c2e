"""Whether a measure of daily life was unusual, or has changed."""

from dataclasses import replace

from .....history.signs_of_life import Role
from .....model.clock import DAY
from .....model.messages import Message
from .....model.spans import Spans
from ...answer import Answer, cannot_answer
from ...query import Figure, Life, Period, Place, Query
from ..averages import RECENT_DAYS, recent
from ..changes import asked_spans, changed_measures, listed
from ..scope import scope_of
from ..unusual import answer_unusual
from ..wording import during, no, yes
from . import habits
from .asking import MEASURES, aspect_of, diary_for, diary_over
from .diary import NIGHTLY
from .habits import Aspect
from .nights import diary_of
from .record import Record

_PARTS = {
    Life.SLEEP: (
        (Life.SLEEP, Aspect.DURATION),
        (Life.WENT_TO_BED, Aspect.TIME),
        (Life.GOT_UP, Aspect.TIME),
        (Life.NIGHT_TRIPS, Aspect.COUNT),
    ),
    Life.OUTINGS: ((Life.OUTINGS, Aspect.COUNT), (Life.OUTINGS, Aspect.DURATION)),
}


def unusual(record: Record, life: Life, query: Query) -> Answer:
    """Whether a day lay beyond all those of the weeks before it."""
    scene, period = record.scene, query.when.period
    if life not in MEASURES or life is Life.ACTIVITY:
        # The detectors of the whole home watch these, hour by hour.
        roles = scene.history.life_sensors
        keys = {
            Life.ENTRIES: scene.history.outer_doors,
            Life.ACTIVITY: [key for key, role in roles.items() if role >= Role.MOTION],
        }.get(life, [])
        scope = scope_of(scene, Place(keys=tuple(keys)), record.scope.allowed)
        if keys and life is Life.ACTIVITY:
            scope = replace(scope, name=Message("answer.scope.movement"))
        return answer_unusual(scope, period)
    if period is None and life not in NIGHTLY:
        period = Period(scene.clock.at(record.today - 1), scene.now)
    asked = replace(query, figure=Figure.COUNT, when=replace(query.when, period=period))
    diary, found, evidence = diary_for(record, life, asked), [], []
    days = [page.row.day for page in diary.pages]
    before = recent(scene, scene.clock.at(days[0])).spans
    for part, aspect in _PARTS.get(life, ((life, aspect_of(life, query)),)):
        own = diary if part is life else diary_of(record, part, dict.fromkeys(days))
        if (odd := habits.oddities(own, diary_over(record, part, before), aspect)) is None:
            raise cannot_answer("answer.not_learned.baseline", when=diary.when)
        found += [text for _, text in odd]
        evidence += [row for page, _ in odd for row in own.evidence([page], page.occasions)]
    if found:
        return Answer("yes_no", True, yes(listed(found)), diary.range, evidence)
    text = no(diary.say("answer.life.nothing_odd"))
    answer = Answer("yes_no", False, text, diary.range, diary.evidence(diary.pages))
    return diary.vouched(answer, diary.pages, is_nothing=True)


def changes(record: Record, life: Life, period: Period | None) -> Answer:
    """The measure's trends. That there is none is said only where one could have been seen."""
    scene, spans = record.scene, asked_spans(record.scope, period)
    if life not in MEASURES:
        raise cannot_answer("answer.not_understood.no_such_figure")
    end = float(spans.ends[-1])
    diary = diary_over(record, life, recent(scene, end).spans)
    if answer := changed_measures(record.scope, MEASURES[life], spans):
        return answer
    # A change that came before the period may be what is meant by "has her sleep changed lately?".
    earlier = Spans.of([(scene.clock.at(record.first), end)])
    if earlier and (answer := changed_measures(record.scope, MEASURES[life], earlier)):
        text = diary.say(
            "answer.life.changed_before", when=during(scene, spans), clause=answer.value
        )
        return replace(answer, text=text)
    known = [page for page in diary.pages if not page.why]
    if len(known) < RECENT_DAYS / 2:
        raise diary.refusal([page for page in diary.pages if page.why])
    if end - scene.clock.at(record.first) < RECENT_DAYS * DAY:
        raise cannot_answer("answer.not_learned.baseline", when=during(scene, spans))
    text = diary.say("answer.life.no_change", when=during(scene, spans))
    return Answer("fact", "nothing", text, (float(spans.starts[0]), end), diary.evidence(known))
