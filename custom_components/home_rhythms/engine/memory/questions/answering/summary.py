"""Answers "what happened?" with the few things that a household cares to hear."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from ....alerts import alerts
from ....detectors.comings import visits
from ....detectors.rhythms import rhythm_of
from ....extract.taxonomy import TRAITS, source_of
from ....history.signs_of_life import Role, role_of
from ....model.clock import DAY, WEEK
from ....model.entities import EventType
from ....model.findings import Json, Observation
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ....text import PLAIN
from ....text.names import ROBOTS, RUNNING
from ..answer import Answer, CannotAnswer, Reason, cannot_answer
from ..query import DailyLife, Events, Figure, Life, Period, Place, Query, Recorded, What, When
from .daily_life import answer_daily_life
from .daily_life.nights import is_by_night
from .event_log import EventLog
from .findings import in_sentences, lifetime, observation_evidence, observations
from .gaps import RESTART_SECONDS
from .scope import Scope, scope_of
from .wording import MOST_SAID, at_moment, during, reworded

_MOST_EVIDENCE = 5
# A judgement: what starts more often than this starts by itself.
_MOST_CHORES_A_DAY = 5
_NIGHT = (
    (Life.WENT_TO_BED, Figure.LAST),
    (Life.GOT_UP, Figure.LAST),
    (Life.NIGHT_TRIPS, Figure.COUNT),
)
_NIGHTS = ((Life.SLEEP, Figure.MEAN), (Life.NIGHT_TRIPS, Figure.MEAN))
# By subject, for a day or a night and for several.
_OF_LIFE: dict[Life, tuple[tuple[tuple[Life, Figure], ...], ...]] = {
    Life.SLEEP: (((Life.SLEEP, Figure.DURATION), _NIGHT[2]), _NIGHTS),
    Life.GOT_UP: ((_NIGHT[1],), ((Life.GOT_UP, Figure.MEAN),)),
    Life.WENT_TO_BED: ((_NIGHT[0],), ((Life.WENT_TO_BED, Figure.MEAN),)),
    Life.OUTINGS: (((Life.OUTINGS, Figure.COUNT), (Life.OUTINGS, Figure.DURATION)),) * 2,
    Life.AWAY: (((Life.AWAY, Figure.STRETCH),),) * 2,
    Life.ACTIVITY: (((Life.ACTIVITY, Figure.DURATION), (Life.ACTIVITY, Figure.LAST)),) * 2,
}

Part = tuple[Message | Observation, list[Json]]


def answer_summary(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """What happened in the period, or else today."""
    what, when = query.what, query.when
    assert not isinstance(what, Recorded)
    if isinstance(what, DailyLife):
        return _of_life(scene, what.measure, when, allowed)
    scope, today = scope_of(scene, what, allowed), scene.clock.at(scene.clock.day(scene.now))
    period = when.period or Period(today, scene.now)
    if not period.has_start:
        period = replace(period, start=scene.clock.at(scene.clock.day(period.end - 1)))
    if not (spans := period.spans):
        raise cannot_answer("answer.not_observed.no_record")
    ends, said = spans.range, during(scene, spans)
    when = replace(when, period=period)
    gap = scope.unseen(spans) | (spans - spans.clip(scene.history.kept_since, scene.now))
    people = list(_people(scope, when))
    has_entries = when.away and scope.is_whole_home and people
    parts = [*_troubles(scope, spans, visits(scene) if has_entries else []), *people]
    parts += _things(scope, spans, what)
    if not parts and gap.seconds >= spans.seconds:
        why = Message.of("answer.not_observed.all_of_it", subject=scope.name, when=said)
        raise CannotAnswer(Reason.NOT_OBSERVED, why, ends)
    told = [_without_day(text, said) if isinstance(text, Message) else text for text, _ in parts]
    told = told or [Message.of("answer.summary.nothing", scope=scope.name, when=said)]
    if gap.seconds > RESTART_SECONDS:
        told.append(Message.of("answer.summary.gap", gap=gap.seconds))
    elif blind := _blind(scope, spans):
        told.append(Message.of("answer.summary.blind", entities=blind[:MOST_SAID]))
    if scope.partial and scope.is_place:
        told.append(Message("answer.summary.only_allowed"))
    evidence = [row for _, rows in parts for row in rows[-_MOST_EVIDENCE:]]
    return replace(in_sentences(scene, told, ends, evidence), gap_seconds=round(gap.seconds, 3))


def _of_life(scene: Scene, life: Life, when: When, allowed: frozenset[int]) -> Answer:
    """How a night or a day's outings were. Its first figure must be known."""
    counted = (((life, Figure.COUNT),),) * 2
    (first, figure), *others = _OF_LIFE.get(life, counted)[_is_long(when)]
    answers = [answer_daily_life(scene, Query(DailyLife(first), figure, when), allowed)]
    for measure, figure in others if answers[0].amount else ():
        with suppress(CannotAnswer):
            query = Query(DailyLife(measure), figure, when)
            answers.append(answer_daily_life(scene, query, allowed, bare=True))
    evidence = [row for answer in answers for row in answer.evidence]
    ends = answers[0].range or (scene.now, scene.now)
    return in_sentences(scene, [answer.text for answer in answers], ends, evidence)


def _is_long(when: When) -> bool:
    return when.period is not None and when.period.end - when.period.start > 1.5 * DAY


def _troubles(scope: Scope, spans: Spans, told: Collection[Observation]) -> Iterator[Part]:
    """The alerts that were raised and, of a room or a thing, anything else that was unusual."""
    scene, known = scope.scene, {row.id: row for row in observations(scope)}
    raised = sorted(
        (row for row in alerts(scene) if spans.includes(row.raised_at)), key=lambda row: row.order
    )
    found = {row.id: row for alert in raised if (row := alert.main.observation).id in known}
    if not scope.is_whole_home:
        found |= {
            name: row
            for name, row in known.items()
            if row.kind.traits.is_unusual and spans.clip(*lifetime(scene, row))
        }
    rows = [row for row in found.values() if row not in told]
    yield from ((row, observation_evidence(scene, [row])) for row in rows[:MOST_SAID])
    if more := rows[MOST_SAID:]:
        yield Message.of("answer.more_noticed", count=len(more)), observation_evidence(scene, more)


def _people(scope: Scope, when: When) -> Iterator[Part]:
    """The night and the outings of the home, or the use of a room. What is unknown is left out."""
    scene, period = scope.scene, when.period
    assert period is not None
    asked: list[tuple[DailyLife | Place, Figure]] = []
    if scope.area is not None:
        asked = [(Place(scope.area), Figure.DURATION)]
    elif scope.is_whole_home:
        life = [*(_NIGHTS if _is_long(when) else _NIGHT), (Life.OUTINGS, Figure.COUNT)]
        life = [(Life.ENTRIES, Figure.COUNT)] if when.away else life
        asked = [(DailyLife(measure), figure) for measure, figure in life]
    found = []
    for what, figure in asked:
        with suppress(CannotAnswer):
            answer = answer_daily_life(scene, Query(what, figure, when), scope.allowed, bare=True)
            at = _moment(answer)
            if (answer.amount or when.away) and (at is None or period.spans.includes(at)):
                # A day's night trips are those of the night that ended on it.
                is_early = what == DailyLife(Life.NIGHT_TRIPS) and not (
                    _is_long(when) or is_by_night(scene, period.spans)
                )
                found.append((at or (period.start if is_early else period.end), answer))
    for _, answer in sorted(found, key=lambda row: row[0]):
        yield answer.text, answer.evidence


def _kinds(scope: Scope) -> list[Callable[[int], bool]]:
    """The kinds of thing that are worth a sentence each."""
    history, entity = scope.scene.history, scope.scene.entity
    if not scope.is_place:
        return [lambda _: True]
    kinds: list[Callable[[int], bool]] = [
        lambda key: entity(key).domain == "person",
        lambda key: entity(key).domain in ROBOTS or _is_a_chore(scope.scene, key),
        lambda key: key in history.outer_doors or entity(key).device_class == "doorbell",
    ]
    if scope.is_whole_home:
        return kinds
    told = tuple(kinds)
    return [
        *told,
        lambda key: (
            role_of(entity(key)) < Role.MOTION
            and key not in history.appliances
            and not any(kind(key) for kind in told)
        ),
    ]


def _is_a_chore(scene: Scene, key: int) -> bool:
    """Whether it is an appliance that someone runs. A fridge's or a pump's runs are no news."""
    if key not in scene.history.appliances:
        return bool(_running(scene, key))
    started = EventType(key, "started")
    if (rhythm := rhythm_of(scene, started)) and rhythm.goes_on_when_away:
        return False
    return scene.history.count(started, scene.now - WEEK) <= 7 * _MOST_CHORES_A_DAY


def _running(scene: Scene, key: int) -> list[str]:
    """The options by which an appliance's status says that it runs."""
    return [word for word in scene.entity(key).options if word.lower() in RUNNING]


def _things(scope: Scope, spans: Spans, what: What) -> Iterator[Part]:
    """For each kind of thing, those that did the most. Of a person, both ways are told."""
    scene = scope.scene
    for is_of_kind in _kinds(scope):
        types = what.types if isinstance(what, Events) else _told_types(scope, is_of_kind)
        logs = [EventLog(scene, (row,)) for row in types if row.key in scope.keys]
        counted = [(count, log) for log in logs if (count := log.count(spans))]
        if not counted:
            continue
        most = MOST_SAID + (scene.entity(counted[0][1].event_types[0].key).domain == "person")
        named = sorted(counted, key=lambda row: -row[0])[:most]
        last = sorted((log.events(spans, "last", 1)[0], count, log) for count, log in named)
        clauses = [
            Message.of(
                "answer.summary.once" if count == 1 else "answer.summary.often",
                entity=event.event_type.key,
                word=event.event_type.word,
                at=at_moment(scene, event.at),
                count=count,
            )
            for event, count, _ in last
        ]
        if more := len(counted) - len(named):
            clauses.append(Message.of("answer.summary.others", count=more))
        text = Message.of("answer.summary.things", clauses=clauses)
        yield text, [row for event, _, log in last for row in log.evidence([event])]


def _without_day(text: Message, day: Message) -> Message:
    """The text with bare times for the moments on the one day that is asked about."""

    def bare(part: Message) -> Message:
        is_on_it = part.key == "answer.moment.at" and Message(**part.values["on_day"]) == day
        return Message("answer.reading.at_time", part.values) if is_on_it else part

    return reworded(text, bare)


def _told_types(scope: Scope, is_of_kind: Callable[[int], bool]) -> list[EventType]:
    """The events that begin something. A door that opens will close, which need not be said."""
    history, found = scope.scene.history, []
    keys = sorted(filter(is_of_kind, scope.keys & history.entities.keys()))
    # A washer that has both a status and a plug is told once, by its status.
    with_status = {_appliance(scope.scene, key) for key in keys if _running(scope.scene, key)}
    for key in keys:
        entity = history.entities[key]
        if key in history.appliances and _appliance(scope.scene, key) in with_status:
            continue
        if not (entity.members and scope.is_place) and not history.has_no_runs(key):
            words = _running(scope.scene, key) or source_of(entity).words
            is_person = entity.domain == "person"
            found += [EventType(key, w) for w in words if w and (is_person or not TRAITS[w].ends)]
    return found


def _appliance(scene: Scene, key: int) -> tuple[str, str | None]:
    """What an entity is called in a sentence, and where it is."""
    entity = scene.entity(key)
    return PLAIN.show(entity, "actor").casefold(), entity.area


def _blind(scope: Scope, spans: Spans) -> list[int]:
    """The things and the movement sensors that were not seen for most of the time."""
    history = scope.scene.history
    keys = {row.key for kind in _kinds(scope) for row in _told_types(scope, kind)}
    keys |= {key for key in scope.keys if history.life_sensors.get(key, Role.NONE) >= Role.MOTION}
    return [
        key
        for key in sorted(keys)
        if (history.first_seen(key) or scope.scene.now) < spans.starts[0]
        if (history.observed(key, spans.starts[0], spans.ends[-1]) & spans).seconds
        < spans.seconds / 2
    ]


def _moment(answer: Answer) -> float | None:
    return datetime.fromisoformat(str(answer.value)).timestamp() if answer.kind == "time" else None
