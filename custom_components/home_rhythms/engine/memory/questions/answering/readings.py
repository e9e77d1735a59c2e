"""Answers questions about the numbers of sensors and meters."""

from dataclasses import replace

import numpy as np

from ....detectors.signatures import is_meter
from ....extract.taxonomy import has_level, has_readings
from ....extract.units import conversion
from ....model.clock import MINUTE
from ....model.entities import Entity
from ....model.messages import Message
from ....scene import Scene
from ..answer import MOST_ROWS, Answer, CannotAnswer, Reason, cannot_answer
from ..query import Figure, Period, Query, Readings, Tell
from .averages import recent
from .gaps import too_much_unseen
from .levels import extreme_level, level, mean_level, present_level, usual_level
from .sensor_query import SensorQuery
from .usage import Usage, meter_reading
from .wording import joined

_EXTREMES = (Figure.LOWEST, Figure.HIGHEST)


def answer_readings(scene: Scene, query: Query, allowed: frozenset[int]) -> Answer:
    """One sensor's figure, or which of several has the lowest or the highest."""
    assert isinstance(query.what, Readings)
    entities = [scene.entity(key) for key in query.what.keys if key in allowed]
    if not (entities := [entity for entity in entities if has_level(entity)]):
        raise cannot_answer("answer.unknown_thing.no_readings")
    if query.tell is Tell.WHICH:
        return _which(scene, query, entities)
    if entities[1:]:
        choices = [Message.of("answer.choice.entity", entity=entity.key) for entity in entities]
        raise cannot_answer("answer.ambiguous_thing.entities", choices=choices)
    return _of_one(scene, query, entities[0])


def is_usual_draw(scene: Scene, query: Query) -> bool:
    """Whether it asks for a power sensor's usual draw, which is a learned fact and no mean."""
    keys = query.what.keys if isinstance(query.what, Readings) else ()
    is_power = any(scene.entity(key).device_class == "power" for key in keys)
    return is_power and query.figure is Figure.USUAL and not query.per_day


def _of_one(scene: Scene, query: Query, entity: Entity) -> Answer:
    figure, as_time = query.figure, query.tell is Tell.WHEN
    if (as_time and figure not in _EXTREMES) or query.when.former:
        raise cannot_answer("answer.not_understood.no_such_figure")
    is_present = figure is Figure.STATE and _is_now(scene, query)
    if not (is_present or has_readings(entity)):
        raise cannot_answer("answer.unknown_thing.no_readings")
    asked = SensorQuery.of(scene, entity.key, _period(scene, query))
    if is_present:
        is_stored = is_meter(entity) and asked.series.present() is None
        answer = meter_reading(asked) if is_stored else present_level(asked)
        return replace(answer, range=(scene.now, scene.now))
    if figure is Figure.STATE:
        return meter_reading(asked) if is_meter(entity) else level(asked)
    as_energy = entity.device_class == "power" and (query.per_day or figure is Figure.TOTAL)
    if is_meter(entity) or as_energy:
        if figure in _EXTREMES:
            return Usage.of(asked).extreme_day(figure, as_time=as_time)
        if figure is Figure.TOTAL and not query.per_day:
            return Usage.of(asked).total()
        if figure in (Figure.TOTAL, Figure.MEAN, Figure.USUAL):
            return Usage.of(asked).per_day()
    elif figure in _EXTREMES and not query.per_day:
        return extreme_level(asked, figure, as_time=as_time)
    elif figure in (Figure.MEAN, Figure.USUAL):
        return mean_level(asked) if figure is Figure.MEAN else usual_level(asked)
    raise cannot_answer("answer.not_understood.no_such_figure")


def _is_now(scene: Scene, query: Query) -> bool:
    return query.when.period is None or query.when.period.start >= scene.now - MINUTE


def _period(scene: Scene, query: Query) -> Period:
    """With none given, now for a state, the last weeks for an average, and else the record."""
    period = query.when.period
    if query.figure is Figure.STATE:
        end = scene.now if period is None or _is_now(scene, query) else period.end
        is_stretch = period and period.has_start and not _is_now(scene, query)
        return period if period and is_stretch else Period(end - MINUTE, end)
    if period is None and (query.figure in (Figure.MEAN, Figure.USUAL) or query.per_day):
        return Period(-np.inf, scene.now, recent(scene, scene.now).spans)
    return period or Period(-np.inf, scene.now)


def _which(scene: Scene, query: Query, entities: list[Entity]) -> Answer:
    """Those with the lowest figure if that is asked for, and else those with the highest."""
    ranked: list[tuple[float, Entity, Answer]] = []
    refused: list[tuple[Entity, CannotAnswer]] = []
    for entity in entities:
        try:
            answer = _of_one(scene, _to_rank_by(scene, query, entity), entity)
        except CannotAnswer as refusal:
            refused.append((entity, refusal))
            continue
        if not (to_first := conversion(answer.unit, (ranked[0][2] if ranked else answer).unit)):
            raise cannot_answer("answer.not_understood.unlike_units")
        ranked.append(((answer.amount or 0) * to_first[0] + to_first[1], entity, answer))
    if not ranked:
        raise refused[0][1]
    is_lowest = query.figure is Figure.LOWEST
    ranked.sort(key=lambda row: row[0], reverse=not is_lowest)
    best = [(entity, answer) for amount, entity, answer in ranked if amount == ranked[0][0]]
    text = joined("answer.joined.semicolon", [answer.text for _, answer in best])
    if entities[1:]:
        key = "answer.reading.which_lowest" if is_lowest else "answer.reading.which_highest"
        text = Message.of(key, count=len(entities), clause=text)
    ends = best[0][1].range or (scene.now, scene.now)
    if refused:
        names = [Message.of("answer.choice.entity", entity=entity.key) for entity, _ in refused]
        why = Message.of("answer.not_observed.some_sensors", names=names)
        raise too_much_unseen(Reason.NOT_OBSERVED, why, ends, text)
    evidence = [
        {"type": "reading", "entity_id": entity.entity_id, "text": scene.text.tell(answer.text)}
        | {"value": answer.value, "unit": answer.unit}
        for _, entity, answer in ranked
    ]
    evidence += [row for row in best[0][1].evidence if row["type"] != "reading"]
    gap = max(answer.gap_seconds for _, _, answer in ranked)
    value = [entity.entity_id for entity, _ in best]
    return Answer("list", value, text, ends, evidence[:MOST_ROWS], gap_seconds=gap)


def _to_rank_by(scene: Scene, query: Query, entity: Entity) -> Query:
    """The lowest of some meters is the one that counted least; of levels with no period, now's."""
    figure = query.figure
    if figure in _EXTREMES and is_meter(entity):
        figure = Figure.TOTAL
    elif figure in _EXTREMES and _is_now(scene, query):
        figure = Figure.STATE
    return replace(query, figure=figure, tell=Tell.VALUE)
