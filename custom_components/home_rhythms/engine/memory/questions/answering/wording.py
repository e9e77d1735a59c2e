"""Days, moments and periods as messages, and lists of messages."""

from collections.abc import Sequence
from functools import reduce

from ....model.clock import HOUR, MINUTE, date_of
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene


def day_name(scene: Scene, day: int) -> Message:
    """Such as "yesterday" or "Monday 2 March"."""
    return Message.of(f"answer.day.{_how_recent(scene, day)}", day=day)


def on_day(scene: Scene, day: int) -> Message:
    """Such as "yesterday" or "on Monday 2 March"."""
    return Message.of(f"answer.on_day.{_how_recent(scene, day)}", day=day)


def at_moment(scene: Scene, moment: float) -> Message:
    """Such as "yesterday at 07:00"."""
    day = on_day(scene, scene.clock.day(moment))
    return Message.of("answer.moment.at", on_day=day, time=_time(scene, moment))


def moment_name(scene: Scene, moment: float) -> Message:
    """Such as "07:00 yesterday" or, for midnight, just the day that it begins."""
    day = scene.clock.day(moment)
    if moment == scene.clock.at(day):
        return day_name(scene, day)
    return Message.of("answer.moment.name", on_day=on_day(scene, day), time=_time(scene, moment))


def during(scene: Scene, spans: Spans) -> Message:
    """A period, to follow a verb: "yesterday", "from Monday 2 March to Sunday 8 March"."""
    clock = scene.clock
    start, end = float(spans.starts[0]), float(spans.ends[-1])
    first, last = clock.day(start), clock.day(max(start, end - 1))
    days = {"first": day_name(scene, first), "last": day_name(scene, last)}
    hours = {"start": _time(scene, start), "end": _time(scene, spans.ends[0])}
    if len(spans) > 1:
        return Message.of("answer.period.part_of_days", **hours, **days)
    if start == clock.at(first) and first == last and end in (clock.at(last + 1), scene.now):
        return on_day(scene, first)
    if end == scene.now:
        return Message.of("answer.period.since", start=moment_name(scene, start))
    if start == clock.at(first) and end == clock.at(last + 1):
        return Message.of("answer.period.days", **days)
    if end - start <= MINUTE:
        return at_moment(scene, start)
    if first == last:
        return Message.of("answer.period.part_of_a_day", on_day=on_day(scene, first), **hours)
    return Message.of(
        "answer.period.between", start=moment_name(scene, start), end=moment_name(scene, end)
    )


def joined(key: str, items: Sequence[Message]) -> Message:
    """One or more items, joined by an entry of `answer.joined`."""
    return reduce(lambda first, second: Message.of(key, first=first, second=second), items)


def _how_recent(scene: Scene, day: int) -> str:
    today = scene.clock.day(scene.now)
    if today - day in (0, 1):
        return "today" if day == today else "yesterday"
    return "this_year" if date_of(day).year == date_of(today).year else "another_year"


def _time(scene: Scene, moment: float) -> int:
    """Seconds after midnight, cut to the minute as a clock shows it, so 23:59:40 keeps its day."""
    local = scene.clock.local(moment)
    return local.hour * HOUR + local.minute * MINUTE
