"""Times, periods and states as an answer says them."""

from ....model.clock import DAY, HOUR, MINUTE, date_of, weekday
from ....model.spans import Spans
from ....phrases import WEEKDAYS, counted, duration
from ....scene import Scene
from ..reading.dates import MONTHS

_STATES = {
    "opened": "open",
    "vacated": "clear",
    "outage": "down",
    "recovery": "up",
    "arrived": "home",
    "left": "away",
    "started": "running",
    "finished": "not running",
    "stopped": "not playing",
    "rain_started": "rainy",
    "rain_stopped": "dry",
}


def state(word: str) -> str:
    return _STATES.get(word, word)


def day_name(scene: Scene, day: int) -> str:
    today = scene.clock.day(scene.now)
    if today - day in (0, 1):
        return "today" if day == today else "yesterday"
    date = date_of(day)
    year = "" if date.year == date_of(today).year else f" {date.year}"
    return f"{WEEKDAYS[weekday(day)]} {date.day} {MONTHS[date.month - 1]}{year}"


def on_day(scene: Scene, day: int) -> str:
    name = day_name(scene, day)
    return name if name.islower() else f"on {name}"


def at_moment(scene: Scene, moment: float) -> str:
    return f"{on_day(scene, scene.clock.day(moment))} at {_time(scene, moment)}"


def moment_name(scene: Scene, moment: float) -> str:
    day = scene.clock.day(moment)
    name = day_name(scene, day)
    return name if moment == scene.clock.at(day) else f"{_time(scene, moment)} {on_day(scene, day)}"


def during(scene: Scene, spans: Spans) -> str:
    """A period, to follow a verb: "yesterday", "from Monday 2 March to Sunday 8 March"."""
    clock = scene.clock
    start, end = float(spans.starts[0]), float(spans.ends[-1])
    first, last = clock.day(start), clock.day(max(start, end - 1))
    days = f"from {day_name(scene, first)} to {day_name(scene, last)}"
    if len(spans) > 1:
        return f"between {_time(scene, start)} and {_time(scene, spans.ends[0])} {days}"
    if start == clock.at(first) and first == last and end in (clock.at(last + 1), scene.now):
        return on_day(scene, first)
    if end == scene.now:
        return f"since {moment_name(scene, start)}"
    if start == clock.at(first) and end == clock.at(last + 1):
        return days
    if end - start <= MINUTE:
        return at_moment(scene, start)
    if first == last:
        return f"{on_day(scene, first)} between {_time(scene, start)} and {_time(scene, end)}"
    return f"between {moment_name(scene, start)} and {moment_name(scene, end)}"


def length(seconds: float) -> str:
    """A length of time in two units, since "1 hour" is a poor answer for 85 minutes."""
    for unit, size, small in (("day", DAY, HOUR), ("hour", HOUR, MINUTE), ("minute", MINUTE, 1)):
        whole, rest = divmod(round(seconds / small) * small, size)
        if seconds >= size:
            return counted(whole, unit) + (f" and {_one_unit(rest, small)}" if rest else "")
    return duration(seconds)


def times(count: float) -> str:
    return "once" if count == 1 else "twice" if count == 2 else f"{count:.10g} times"


def _one_unit(seconds: int, size: int) -> str:
    return counted(seconds // size, {HOUR: "hour", MINUTE: "minute", 1: "second"}[size])


def _time(scene: Scene, moment: float) -> str:
    return f"{scene.clock.local(moment):%H:%M}"
