"""Rhythms in plain English."""

from collections.abc import Sequence

from ... import phrases
from ...model.clock import hhmm
from ...model.entities import Entity
from .counts import BURST_DAYS
from .rhythm import IRREGULAR, Rhythm, Shape, UsualCounts

_ADVERBS = {"annual": "once a year"}
_WEEKDAY_SETS = {(0, 1, 2, 3, 4): "on weekdays", (5, 6): "at weekends"}


def on_weekdays(weekdays: Sequence[int]) -> str:
    names = [f"{phrases.WEEKDAYS[day]}s" for day in weekdays]
    return _WEEKDAY_SETS.get(tuple(weekdays), f"on {phrases.listed(names)}")


def how_often(shape: Shape) -> str:
    if shape.pattern_type == IRREGULAR:
        every = phrases.duration(shape.mean_seconds).removeprefix("1 ")
        return f"about every {every}" if shape.steady else f"every {every} on average"
    if shape.by_clock and 1 < len(shape.weekdays) < 7:
        return on_weekdays(shape.weekdays)
    return _ADVERBS.get(shape.pattern_type, shape.pattern_type)


def describe(entity: Entity, rhythm: Rhythm) -> str:
    """Such as "The front door usually opens on weekdays, at about 08:05 and 17:40."."""
    shape = rhythm.shape
    text = f"{_usually(entity, rhythm)} {how_often(shape)}"
    if len(shape.weekdays) == 1:
        text += f", {on_weekdays(shape.weekdays)}"
    times = [
        hhmm(usual.time)
        + ("" if usual.weekdays == shape.weekdays else f" {on_weekdays(usual.weekdays)}")
        for usual in sorted(shape.usual_times, key=lambda usual: usual.time)
    ]
    return phrases.sentence(f"{text}, at about {phrases.listed(times)}" if times else text)


def dormant(entity: Entity, rhythm: Rhythm, silent_seconds: float) -> str:
    usually = f"{_usually(entity, rhythm)} {how_often(rhythm.shape)}"
    hasnt = "hasn't been" if phrases.does(rhythm.event.word).startswith("is ") else "hasn't"
    return phrases.sentence(f"{usually}, but {hasnt} for {phrases.duration(silent_seconds)}")


def resumed(entity: Entity, word: str, silent_seconds: float) -> str:
    after = phrases.duration(silent_seconds)
    return phrases.sentence(f"{phrases.actor(entity)} {phrases.did(word)} again, after {after}")


def burst(entity: Entity, word: str, count: int, usual: UsualCounts) -> str:
    mean = f"about {usual.mean:.0f}" if usual.mean >= 0.75 else "less than once"
    return phrases.sentence(
        f"{phrases.actor(entity)} {phrases.did(word)} {count} times in {BURST_DAYS} days, "
        f"where {mean} is usual"
    )


def _usually(entity: Entity, rhythm: Rhythm) -> str:
    verb = phrases.does(rhythm.event.word)
    verb = f"is usually {verb[3:]}" if verb.startswith("is ") else f"usually {verb}"
    return f"{phrases.actor(entity)} {verb}"
