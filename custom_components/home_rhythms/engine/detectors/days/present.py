"""Whether the household is in bed or up, as sensors and watches need to know it."""

from ...model.clock import HOUR
from ...model.spans import Spans
from ...model.days import Measure
from ...scene import Scene
from . import mornings, rests
from .mornings import Rising
from .reading import Reading
from .signs import sensors_of
from .plan import plan_of


def rising(scene: Scene, day: int) -> Rising | None:
    """The first getting up of a day that is known by now. Unlike `Day.got_up`, it is not revised."""
    return morning(scene, day)[0]


def lying_in(scene: Scene, day: int) -> Spans:
    """The time in which the household was known to be in bed, until it got up on this day."""
    return morning(scene, day)[1]


def morning(scene: Scene, day: int) -> tuple[Rising | None, Spans]:
    """Both `rising` and `lying_in`, from one reading."""
    reading = Reading(scene, day, day)
    evening = reading.evening(day)
    about = rests.signs_of_being_up(evening)
    found = rests.find_rests(evening, about)
    risen = mornings.first_rising(evening, about, found, reading.usual(Measure.GOT_UP, day))
    until = risen.at if risen else evening.until
    return risen, mornings.known_rest(evening, found).clip(evening.midnight, until)


def latest_bedtime(scene: Scene) -> float | None:
    """When the night that is under way began, or else the last one."""
    day = scene.clock.day(scene.now)
    reading = Reading(scene, day, day + 1)
    days = (day + 1, day) if scene.now > scene.clock.at(day, 17 * HOUR) else (day, day - 1)
    return next(filter(None, (reading.day(its).went_to_bed for its in days)), None)


def night_sensors(scene: Scene) -> list[int]:
    """The keys of the sensors that getting up is read from."""
    return sorted({*sensors_of(scene.history), *plan_of(scene).parts.beds})
