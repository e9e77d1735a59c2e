"""A measure day by day: what is usual of it, its lowest and highest days, and what was odd."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

import numpy as np

from .....model.clock import DAY, HOUR, MINUTE
from .....model.messages import Message
from .....stats.usual_times import usual_times
from ...answer import Answer, cannot_answer
from ...query import Life, Tell
from ..routines import DAY_BEGINS_SECONDS
from ..wording import joined
from .diary import NIGHTLY, Diary, Page, to_the_minute

# With fewer days, one odd day makes the average. A shorter period may be asked about as it is.
LEAST_DAYS = 3


class Aspect(StrEnum):
    """What is taken of each day."""

    TIME = "time"
    COUNT = "count"
    DURATION = "duration"


# Judgements: by how much a day must lie beyond all the days before it to be called unusual.
_BEYOND = {Aspect.TIME: HOUR / 2, Aspect.COUNT: 0, Aspect.DURATION: HOUR / 2}
# So many days must have come before it.
BASELINE_DAYS = 10


def typical(diary: Diary, aspect: Aspect, *, weekends_apart: bool = False) -> Answer:
    """The middle day's time, or the mean count or duration. Days with guests or away are left out.

    With `weekends_apart`, a weekend that has a time of its own is told too.
    """
    days = _values(diary, aspect)
    ordinary = [(page, value) for page, value in days if page.row.set_aside is None]
    days = ordinary if len(ordinary) >= LEAST_DAYS else days
    if len(days) < min(LEAST_DAYS, max(1, sum(page.is_over for page in diary.pages))):
        if unknown := [page for page in diary.pages if page.why]:
            raise diary.refusal(unknown)
        raise cannot_answer("answer.not_learned.too_seldom", when=diary.when)
    pages, values = [page for page, _ in days], np.array([value for _, value in days])
    amount = float(np.median(values) if aspect is Aspect.TIME else values.mean())
    value = said = _value(aspect, amount)
    if aspect is Aspect.TIME and weekends_apart:
        numbers = np.array([page.row.day for page in pages])
        if len(times := usual_times(numbers, values, values, tuple(range(7)))) > 1:
            value = joined("answer.joined.comma", [_value(aspect, row.time) for row in times])
            # A late bedtime before Saturday and Sunday is that of Friday and Saturday.
            said = diary.say(
                "answer.life.weekends_apart", weekdays=times[0].time, weekends=times[1].time
            )
    text = diary.say(f"answer.life.typical.{aspect}", value=said, unit=_unit(diary))
    evidence = diary.evidence(pages, [it for page in pages for it in page.occasions])
    if aspect is Aspect.DURATION:
        return Answer("duration", round(amount, 3), text, diary.range, evidence, amount=amount)
    return Answer("fact", value, text, diary.range, evidence, amount=amount)


def hours_in_use(diary: Diary) -> Answer:
    """The middle day's first and last movement or, if most days have none, the mean time."""
    known = [page for page in diary.pages if page.is_over and not (page.why or page.row.set_aside)]
    days = [
        (times[0], times[-1])
        for page in known
        if (
            times := [
                time
                for it in page.occasions
                for at in it
                if (time := diary.time_of_day(page, at)) >= DAY_BEGINS_SECONDS
            ]
        )
    ]
    if len(days) < max(LEAST_DAYS, len(known) / 2):
        return typical(diary, Aspect.DURATION)
    start, end = np.median(days, axis=0).tolist()
    value = Message.of("finding.fact_value.hours", start=start, end=end)
    text = diary.say("answer.life.usual_hours", hours=value)
    return Answer("fact", value, text, diary.range, diary.evidence(known), amount=start)


def extreme_day(diary: Diary, aspect: Aspect, tell: Tell, *, highest: bool) -> Answer:
    """The earliest or latest time of day, or the day with the least or the most."""
    if not (days := _values(diary, aspect, every=True)):
        if unknown := [page for page in diary.pages if page.why]:
            raise diary.refusal(unknown)
        raise cannot_answer("answer.no_such_event.in_life", clause=diary.say("answer.life.none"))
    page, amount = (max if highest else min)(days[::-1], key=lambda row: row[1])
    clock, evidence = diary.scene.clock, diary.evidence([page], page.occasions)
    text = diary.say(
        f"answer.life.{'highest' if highest else 'lowest'}.{aspect}",
        value=_value(aspect, amount),
        on_day=diary.name_of([page]),
    )
    answer = Answer(aspect.value, round(amount), text, diary.range, evidence, amount=amount)
    if aspect is Aspect.TIME or tell is not Tell.VALUE:
        starts = [it.start for it in page.occasions] or [clock.at(page.row.day)]
        at = starts[-1 if highest and aspect is Aspect.TIME else 0]
        answer = replace(answer, kind="time", value=clock.iso(at))
    return diary.vouched(answer, diary.pages)


def oddities(diary: Diary, before: Diary, aspect: Aspect) -> list[tuple[Page, Message]] | None:
    """The days that lie beyond all of those before, or None if there were too few of those."""
    usual = [value for page, value in _values(before, aspect) if page.row.set_aside is None]
    if len(usual) < BASELINE_DAYS:
        return None
    low, high = min(usual) - _BEYOND[aspect], max(usual) + _BEYOND[aspect]
    level = float(np.median(usual) if aspect is Aspect.TIME else np.mean(usual))
    return [
        (
            page,
            diary.say(
                f"answer.life.odd.{aspect}",
                value=_value(aspect, value),
                usual=_value(aspect, level),
                on_day=diary.name_of([page]),
            ),
        )
        for page, value in _values(diary, aspect)
        if not low <= value <= high
    ]


def _values(diary: Diary, aspect: Aspect, *, every: bool = False) -> Sequence[tuple[Page, float]]:
    """A value for each day that is known and over. A time is of its first occasion, or `every`."""
    known = [page for page in diary.pages if not page.why]
    if aspect is Aspect.TIME:
        return [
            (page, diary.time_of_day(page, occasion.start))
            for page in known
            for occasion in page.occasions[: None if every else 1]
        ]
    return [
        (page, len(page.occasions) if aspect is Aspect.COUNT else page.held.seconds)
        for page in known
        if page.is_over
    ]


def _value(aspect: Aspect, amount: float) -> Message:
    if aspect is Aspect.TIME:
        return Message.of("finding.fact_value.time", time=amount // MINUTE * MINUTE % DAY)
    amount = round(float(amount), 1) if aspect is Aspect.COUNT else to_the_minute(amount)
    return Message.of(f"answer.life.value.{aspect}", amount=amount)


def _unit(diary: Diary) -> str:
    return "night" if diary.life in NIGHTLY and diary.life is not Life.GOT_UP else "day"
