"""Keeps the days that are over, and gives those of a period."""

from dataclasses import replace

from ...model.clock import DAY, HOUR, WEEK
from ...model.days import Day, SetAside
from ...model.spans import Spans
from ...scene import Scene
from ..comings import guest_stays
from .learning import learn
from .measures import read_day
from .plan import Plan, choices_of, plan_of
from .reading import Reading

# The plan is learned daily for this long, and then weekly.
YOUNG_SECONDS = 7 * DAY
# A sensor's fault, or a phone's false absence, is recognised up to this long after it began.
REVISED_DAYS = 3
# What is newly learned holds for the weeks that it was learned from. An outer door takes longest.
RELEARNED_DAYS = 42
# A day is set aside if more than this much of it was excluded, or had guests.
SET_ASIDE_SECONDS = 2 * HOUR


def check(scene: Scene, _since: float) -> None:
    """Read the days anew after a correction, and for the first time after an upgrade."""
    if plan_of(scene).choices != choices_of(scene.settings):
        cycle(scene)


def cycle(scene: Scene) -> None:
    """Bring the plan up to date, and store the days that have ended or may have changed."""
    shelf, today, before = scene.shelf(Day), scene.clock.day(scene.now), plan_of(scene)
    first = min(today - REVISED_DAYS, scene.clock.day(before.learned_at))
    if _is_due(scene, before):
        plan = scene.shelf(Plan)["home"] = learn(scene, before)
        if plan.parts != before.parts:
            first = min(first, today - RELEARNED_DAYS)
    while (row := shelf.get(str(first - 1))) and row.provisional:
        first -= 1
    oldest = _first_readable(scene)
    first = oldest if before.choices != choices_of(scene.settings) else max(first, oldest)
    if first >= today:
        return
    reading, entities = Reading(scene, first, today - 1), scene.history.store.entities
    for day in range(first, today):
        scene.allow_stop()
        old = shelf.get(str(day))
        # What a sensor saw is not read once it is no longer followed.
        if old and not old.provisional and not all(entities[key].followed for key in old.entities):
            continue
        if (row := read_day(reading, day)) != old:
            shelf[str(day)] = row


def first_day(scene: Scene) -> int:
    """The earliest day on record, or today if there is none."""
    return min([_first_readable(scene), *map(int, scene.shelf(Day))])


def days_between(scene: Scene, first: int, last: int) -> list[Day]:
    """Every day on record from `first` to `last`, both included, in order, up to today."""
    shelf, today = scene.shelf(Day), scene.clock.day(scene.now)
    wanted = range(max(first, first_day(scene)), min(last, today) + 1)
    rows = {day: shelf.get(str(day)) for day in wanted}
    if fresh := [day for day, row in rows.items() if not row or row.provisional or day == today]:
        reading = Reading(scene, fresh[0], fresh[-1])
        rows |= {day: read_day(reading, day) for day in fresh}
    asides = {SetAside.GUESTS: guest_stays(scene), SetAside.EXCLUDED: scene.history.excluded}
    return [_marked(scene, row, asides) for row in rows.values() if row]


def today(scene: Scene) -> Day:
    """Today, as far as it is known."""
    day = scene.clock.day(scene.now)
    return days_between(scene, day, day)[0]


def _is_due(scene: Scene, plan: Plan) -> bool:
    history, parts = scene.history, plan.parts
    is_young = scene.now - scene.clock.at(_first_readable(scene)) < YOUNG_SECONDS
    return (
        is_young
        or (not parts.knows_nights and bool(plan.entities))
        # An hour short of a week, for the week in which the clocks go forward.
        or not 0 <= scene.now - plan.learned_at < WEEK - HOUR
        or plan.choices != choices_of(scene.settings)
        or {*history.outer_doors} != {*parts.outer_doors, *parts.busy_doors}
    )


def _first_readable(scene: Scene) -> int:
    """The first day whose events, and those of the day before it, are all still kept."""
    history = scene.history
    seen = min(filter(None, map(history.first_seen, history.entities)), default=scene.now)
    if history.kept_since > seen:
        return min(scene.clock.day(history.kept_since) + 2, scene.clock.day(scene.now))
    return scene.clock.day(seen)


def _marked(scene: Scene, row: Day, asides: dict[SetAside, Spans]) -> Day:
    for why, spans in asides.items():
        if spans:
            start = min(scene.clock.at(row.day), row.went_to_bed or scene.now)
            if spans.clip(start, scene.clock.at(row.day + 1)).seconds > SET_ASIDE_SECONDS:
                return replace(row, set_aside=why)
    return row
