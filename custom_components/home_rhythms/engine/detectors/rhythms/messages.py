"""What is said of a rhythm."""

from collections import defaultdict
from collections.abc import Iterable

from ...model.messages import Message
from ...stats.usual_times import UsualTime
from .rhythm import IRREGULAR, Rhythm, Shape


def how_often(shape: Shape) -> Message:
    """How often a rhythm recurs, as a phrase.

    Such as "daily", "on weekdays" or "about every 14 days".
    """
    if shape.pattern_type == IRREGULAR:
        key = "how_often.steady" if shape.steady else "how_often.irregular"
        return Message.of(key, seconds=round(shape.mean_seconds))
    if shape.by_clock and 1 < len(shape.weekdays) < 7:
        return Message.of("how_often.on_weekdays", days=shape.weekdays)
    return Message.of(f"how_often.{shape.pattern_type}")


def describe(rhythm: Rhythm) -> Message:
    """A rhythm in one sentence.

    Such as "Front door: usually opens on weekdays, at about 08:05 and 17:40.".
    """
    (entity, word), shape = rhythm.event, rhythm.shape
    often = how_often(shape)
    if len(shape.weekdays) == 1:
        often = Message.of("rhythm.on_one_weekday", how_often=often, days=shape.weekdays)
    times = times_said(shape.told_times, shape.weekdays)
    key = "rhythm.with_times" if times else "rhythm.plain"
    return Message.of(key, entity=entity, word=word, how_often=often, times=times)


def times_said(times: Iterable[UsualTime], weekdays: tuple[int, ...]) -> list[Message]:
    """Usual times as a list's items. If they differ in their weekdays, each names its own."""
    by_days: dict[tuple[int, ...], list[float]] = defaultdict(list)
    for usual in sorted(times, key=lambda row: row.time):
        by_days[usual.weekdays].append(usual.time)
    always = by_days.pop(weekdays, [])
    if not by_days:
        return [Message.of("rhythm.time", time=time) for time in always]
    if always:
        by_days[weekdays] = always
    return [
        Message.of(
            "rhythm.times_on_weekdays" if len(days) < 7 else "rhythm.times_every_day",
            times=its,
            days=days,
        )
        for days, its in by_days.items()
    ]
