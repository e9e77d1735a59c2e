"""Keeps the days that are over, and gives those of a period."""

from ...model.days import Day
from ...scene import Scene
from .reading import read_days


def cycle(scene: Scene) -> None:
    """Read and store the days that have ended."""
    shelf, last = scene.shelf(Day), scene.clock.day(scene.now) - 1
    first = last if shelf else first_day(scene)
    shelf.update({str(row.day): row for row in read_days(scene, first, last)})


def first_day(scene: Scene) -> int:
    """The earliest day on record, or today if there is none."""
    history = scene.history
    seen = min(
        (history.first_seen(key) or scene.now for key in history.entities), default=scene.now
    )
    return min([scene.clock.day(seen), *map(int, scene.shelf(Day))])


def days_between(scene: Scene, first: int, last: int) -> list[Day]:
    """Every day on record from `first` to `last`, both included, in order, up to today."""
    shelf = scene.shelf(Day)
    wanted = range(max(first, first_day(scene)), min(last, scene.clock.day(scene.now)) + 1)
    return [shelf.get(str(day)) or read_days(scene, day, day)[0] for day in wanted]


def today(scene: Scene) -> Day:
    """Today, as far as it is known."""
    day = scene.clock.day(scene.now)
    return read_days(scene, day, day)[0]
