"""Days, moments and periods as messages, and lists of messages."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from ....model.clock import HOUR, MINUTE, date_of, weekday
from ....model.messages import Message
from ....model.spans import Spans
from ....scene import Scene
from ..answer import Answer
from ..query import Period

# More names or clauses than this are too many to listen to. The rest is in the evidence.
MOST_SAID = 3


def day_name(scene: Scene, day: int) -> Message:
    """Such as "yesterday" or "Monday 2 March"."""
    return Message.of(f"answer.day.{_how_recent(scene, day)}", day=day)


def on_day(scene: Scene, day: int) -> Message:
    """Such as "yesterday" or "on Monday 2 March"."""
    return Message.of(f"answer.on_day.{_how_recent(scene, day)}", day=day)


def at_moment(scene: Scene, moment: float) -> Message:
    """Such as "yesterday at 07:00"."""
    day = on_day(scene, scene.clock.day(moment))
    return Message.of("answer.moment.at", on_day=day, time=clock_time(scene, moment))


def moment_name(scene: Scene, moment: float) -> Message:
    """Such as "07:00 yesterday" or, for midnight, just the day that it begins."""
    day = scene.clock.day(moment)
    if moment == scene.clock.at(day):
        return day_name(scene, day)
    return Message.of(
        "answer.moment.name", on_day=on_day(scene, day), time=clock_time(scene, moment)
    )


def during(scene: Scene, spans: Spans) -> Message:
    """A period, to follow a verb: "yesterday", "from Monday 2 March to Sunday 8 March"."""
    clock = scene.clock
    start, end = spans.range
    first, last = clock.day(start), clock.day(max(start, end - 1))
    days = {"first": day_name(scene, first), "last": day_name(scene, last)}
    hours = {"start": clock_time(scene, start), "end": clock_time(scene, spans.ends[0])}
    if len(spans) > 1:
        return _recurring(scene, spans)
    if start == clock.at(first) and first == last and end in (clock.at(last + 1), scene.now):
        return on_day(scene, first)
    if end == scene.now and end - start < MINUTE:
        return Message("answer.period.now")
    if end == scene.now:
        return Message.of("answer.period.since", start=moment_name(scene, start))
    if start == clock.at(first) and end == clock.at(last + 1):
        is_a_month = date_of(first).day == date_of(last + 1).day == 1 and last - first < 31
        return Message.of(f"answer.period.{'month' if is_a_month else 'days'}", day=first, **days)
    if end - start <= MINUTE:
        return at_moment(scene, start)
    if first == last:
        entry = "rest_of_a_day" if end == clock.at(last + 1) else "part_of_a_day"
        return Message.of(f"answer.period.{entry}", on_day=on_day(scene, first), **hours)
    return Message.of(
        "answer.period.between", start=moment_name(scene, start), end=moment_name(scene, end)
    )


def if_bounded(scene: Scene, period: Period | None) -> Message | None:
    """As `during`, or None for a period that has no start."""
    return during(scene, period.spans) if period and period.has_start and period.spans else None


def as_elapsed(scene: Scene, answer: Answer, at: float, key: str = "answer.elapsed") -> Answer:
    """An answer about a moment, as how long ago that was."""
    seconds = round(scene.now - at, 3)
    text = Message.of(key, seconds=seconds, clause=answer.text)
    return replace(answer, kind="duration", value=seconds, text=text, amount=seconds)


def some_of(clauses: Sequence[Message]) -> Message:
    """The first few of some like clauses, and how many more there are."""
    text = joined("answer.joined.semicolon", clauses[:MOST_SAID])
    more = len(clauses[MOST_SAID:])
    return Message.of("answer.list.more", clause=text, count=more) if more else text


def joined(key: str, items: Sequence[Message]) -> Message:
    """One or more items, joined by an entry of `answer.joined`."""
    return reduce(lambda first, second: Message.of(key, first=first, second=second), items)


def reworded(text: Message, change: Callable[[Message], Message]) -> Message:
    """The text, with a change made to each message that is a part of it."""

    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return [changed(item) for item in value]
        return change(reworded(Message(**value), change)) if isinstance(value, dict) else value

    return Message.of(text.key, **{name: changed(value) for name, value in text.values.items()})


def yes(clause: Message) -> Message:
    """The clause as a yes."""
    return Message.of("answer.yes", clause=clause)


def no(clause: Message) -> Message:
    """The clause as a no."""
    return Message.of("answer.no", clause=clause)


def _recurring(scene: Scene, spans: Spans) -> Message:
    """Several stretches, by the days of the week and the hours that they share."""
    clock = scene.clock
    start, end = max(spans, key=lambda span: span[1] - span[0])  # Another may be cut short.
    # A night belongs to the day on which it begins.
    whole_days = clock_time(scene, spans.starts[1]) == clock_time(scene, spans.ends[0]) == 0
    lasts = spans.ends - 1 if whole_days else spans.starts
    ranges = zip(clock.days(spans.starts).tolist(), clock.days(lasts).tolist(), strict=True)
    days = sorted({day for first, last in ranges for day in range(first, last + 1)})
    values = {
        "first": day_name(scene, days[0]),
        "last": day_name(scene, days[-1]),
        "weekdays": sorted({weekday(day) for day in days}),
    }
    if whole_days:
        return Message.of("answer.period.weekdays", **values)
    entry = "part_of_days" if len(days) > days[-1] - days[0] else "part_of_weekdays"
    hours = {"start": clock_time(scene, start), "end": clock_time(scene, end)}
    return Message.of(f"answer.period.{entry}", **hours, **values)


def _how_recent(scene: Scene, day: int) -> str:
    today = scene.clock.day(scene.now)
    if today - day in (0, 1):
        return "today" if day == today else "yesterday"
    return "this_year" if date_of(day).year == date_of(today).year else "another_year"


def clock_time(scene: Scene, moment: float) -> int:
    """Seconds after midnight, cut to the minute as a clock shows it, so 23:59:40 keeps its day."""
    local = scene.clock.local(moment)
    return local.hour * HOUR + local.minute * MINUTE
