"""Whether the household is in bed or up, as sensors and watches need to know it."""

from ...model.days import Day, Measure, Unknown
from ...model.spans import Spans
from ...scene import Scene
from .measures import read_day
from .mornings import Rising, first_rising, known_rest
from .nights import HOURS
from .outings import SHORTEST_SECONDS
from .plan import plan_of
from .reading import Reading
from .rests import find_rests
from .sight import Sight
from .signs import sensors_of


def morning(scene: Scene, day: int) -> tuple[Rising | None, Spans]:
    """A day's first getting up, and the time before it in which the household was in bed.

    Unlike `Day.got_up`, both are as they could be told at the time, so they are not revised.
    """
    reading = Reading(scene, day, day)
    evening = reading.evening(day)
    rests, usual = find_rests(evening), reading.usual(Measure.GOT_UP, day)
    risen = first_rising(evening, rests, usual)
    until = risen.known_at if risen else evening.until
    in_bed = known_rest(evening, rests, usual).clip(scene.clock.at(day), until)
    return risen, in_bed - reading.sight.unseen


def rising(scene: Scene, day: int) -> Rising | None:
    """The getting up that `morning` gives, if it was seen to end a rest."""
    risen = morning(scene, day)[0]
    return risen if risen and risen.follows_rest else None


def latest_bedtime(scene: Scene) -> float | None:
    """When the night that is under way began, or else the last one."""
    day = scene.clock.day(scene.now - HOURS[0])
    reading = Reading(scene, day - 1, day)
    return read_day(reading, day).went_to_bed or read_day(reading, day - 1).went_to_bed


def night_ahead(scene: Scene) -> Day:
    """Tomorrow, of which only this evening's bedtime and night trips can be known."""
    day = scene.clock.day(scene.now) + 1
    if scene.clock.day(scene.now - HOURS[0]) < day:
        return Day(day, unknown=dict.fromkeys(Measure, Unknown.NOT_OVER))
    return read_day(Reading(scene, day - 1, day), day)


def left_at(scene: Scene) -> float | None:
    """When the home seems to have been left, if that is not yet an outing of its day."""
    day = scene.clock.day(scene.now)
    absences = Reading(scene, day, day).absences
    if absences.open_since < scene.now:
        return absences.open_since
    away = scene.history.away(scene.now - 2 * SHORTEST_SECONDS)
    if not (absences.phones_suffice and away.includes(scene.now - 1)):
        return None
    return None if absences.spans.includes(scene.now - 1) else float(away.starts[-1])


def night_sensors(scene: Scene) -> list[int]:
    """The keys of the sensors that getting up is read from, those of the bedroom first."""
    parts = plan_of(scene).parts
    return list(dict.fromkeys((*parts.beds, *parts.bedroom, *sensors_of(scene))))


def seen_time(scene: Scene, start: float) -> Spans:
    """The time since a moment in which enough of those sensors could see."""
    period = start, scene.now
    sight = Sight(scene.history, plan_of(scene), sensors_of(scene), period)
    return Spans.of([period]) - sight.unseen
