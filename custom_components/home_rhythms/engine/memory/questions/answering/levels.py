"""What a sensor reads or read, such as a temperature or a power: at a moment, and over a period."""

from dataclasses import replace

import numpy as np

from ....model.arrays import Floats
from ....model.clock import DAY, HOUR, MINUTE
from ....model.messages import Message
from ....model.readings import SLOT_SECONDS
from ....model.spans import Spans
from ....text.figures import rounded
from ..answer import Answer, cannot_answer
from ..query import Figure
from .averages import LEAST_DAYS
from .sensor_query import SensorQuery
from .series import Summaries
from .wording import at_moment

# The usual range leaves out this share of the time at either end.
_UNUSUAL_SHARE = 0.1


def present_level(query: SensorQuery) -> Answer:
    """What it reads now. Where only the store can say, that is its last summary."""
    now, reading = query.scene.now, query.series.present()
    if reading is None:
        rows, seen = query.series.levels()
        is_sound = query.scene.history.observed(query.series.entity.key, now - 1)
        if is_sound and seen.clip(now - SLOT_SECONDS, now):
            return _level(query, Summaries(*(column[-1:] for column in rows)), np.ones(1), None)
    if reading is None or np.isnan(reading):
        key = "at_fault_now" if query.series.faults.includes(now) else "no_reading_now"
        raise cannot_answer(f"answer.not_observed.{key}", entity=query.series.entity.key)
    text = query.message("answer.reading.now", value=reading)
    return query.quantity(text, [query.row(reading, now, now)])


def level(query: SensorQuery) -> Answer:
    """What it read at a moment. Over more than an hour or so, that is its mean."""
    if query.spans.seconds > HOUR:
        return mean_level(query)
    rows, seconds, gap = _within(query)
    return query.minding(gap, _level(query, rows, seconds, query.spans))


def mean_level(query: SensorQuery) -> Answer:
    """Its mean, weighted by time."""
    rows, seconds, gap = _within(query)
    inner = _mostly_inside(query, rows)
    extremes = inner.low.min(), inner.high.max()
    mean = np.average(rows.mean, weights=seconds)
    text = query.message("answer.reading.mean", value=mean)
    answer = query.quantity(text, query.sources(query.spans))
    text = query.message("answer.reading.ranging", clause=text, extremes=extremes)
    return query.minding(gap, replace(answer, text=text), summed=True)


def extreme_level(query: SensorQuery, figure: Figure, *, as_time: bool) -> Answer:
    """Its lowest or its highest, or the time at which it first got there."""
    rows, _, gap = _within(query)
    rows, clock = _mostly_inside(query, rows), query.scene.clock
    values = rows.low if figure is Figure.LOWEST else rows.high
    place = values.argmin() if figure is Figure.LOWEST else values.argmax()
    value, start, end = (float(column[place]) for column in (values, rows.starts, rows.ends))
    at = max(start if end - start <= SLOT_SECONDS else (start + end) / 2, query.range[0])
    key = "answer.reading.lowest" if figure is Figure.LOWEST else "answer.reading.highest"
    wall, moment = float(clock.wall(np.array([at]))[0] % DAY), at_moment(query.scene, at)
    if clock.day(query.range[0]) == clock.day(query.range[1] - 1):
        moment = Message.of("answer.reading.at_time", time=wall // MINUTE * MINUTE)
    text = query.message(key, value=value, at=moment)
    answer = query.quantity(text, [query.row(value, start, end), *query.sources(query.spans)])
    if as_time:
        answer = replace(answer, kind="time", value=clock.iso(at), amount=wall, unit=None)
    return query.minding(gap, answer)


def usual_level(query: SensorQuery) -> Answer:
    """Its mean and its usual range, over the time that was seen."""
    rows, seconds, gap = _within(query)
    days = len(np.unique(query.scene.clock.days(rows.starts)))
    if days < LEAST_DAYS:
        raise cannot_answer("answer.not_learned.usual_reading", entity=query.series.entity.key)
    order = rows.mean.argsort()
    shares = seconds[order].cumsum() / seconds.sum()
    usual = rows.mean[order[shares.searchsorted([_UNUSUAL_SHARE, 1 - _UNUSUAL_SHARE])]].tolist()
    mean = np.average(rows.mean, weights=seconds)
    text = query.message("answer.reading.usual", value=mean, usual=usual, days=days)
    return query.quantity(text, query.sources(query.spans - gap))


def _level(query: SensorQuery, rows: Summaries, seconds: Floats, spans: Spans | None) -> Answer:
    """The reading in some spans, or else now. It is exact only if it did not move meanwhile."""
    mean, extremes = np.average(rows.mean, weights=seconds), (rows.low.min(), rows.high.max())
    key = "answer.reading.then" if spans else "answer.reading.now"
    text = query.message(key, value=mean)
    ends = float(rows.starts[0]), float(rows.ends[-1])
    answer = query.quantity(text, [query.row(float(mean), *ends)])
    if spans:
        answer = replace(answer, evidence=answer.evidence + query.sources(spans))
    if rounded(extremes[0]) == rounded(extremes[1]):
        return answer
    moving = query.message("answer.reading.moving", clause=text, extremes=extremes)
    return replace(answer, text=moving)


def _within(query: SensorQuery) -> tuple[Summaries, Floats, Spans]:
    """The summaries that tell of the period, the seconds of it that each does, and the rest."""
    rows, seen = query.series.levels()
    seconds = (seen & query.spans).seconds_between(rows.starts, rows.ends)
    if not (seconds > 0).any():
        raise query.unseen(query.spans)
    return rows.only(seconds > 0), seconds[seconds > 0], query.spans - seen


def _mostly_inside(query: SensorQuery, rows: Summaries) -> Summaries:
    """Leaves out a summary at the period's edge, whose extremes are likelier to lie beyond it."""
    share = query.spans.seconds_between(rows.starts, rows.ends) / (rows.ends - rows.starts)
    return rows.only(share >= min(0.5, share.max()))
