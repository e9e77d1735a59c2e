"""Gathers what the sensors gave over some days, once for all of them."""

import numpy as np

from ...history.signs_of_life import Role
from ...model.clock import HOUR
from ...model.days import Day, Measure
from ...model.spans import Spans
from ...scene import Scene
from .evening import Evening
from .outings import find_absences
from .plan import plan_of
from .sight import UNSEEN_SHARE, Sight
from .signs import holds, read_signs, sensors_of

# How far back the start of an absence is looked for.
LONGEST_ABSENCE_DAYS = 90
# The usual bedtime and getting up are those of this many days before, or else these.
USUAL_DAYS, USUAL = 14, {Measure.WENT_TO_BED: -1.5 * HOUR, Measure.GOT_UP: 6.5 * HOUR}


class Reading:
    """The sensors' account of the days from `first` to `last`, as far as it is known by now."""

    def __init__(self, scene: Scene, first: int, last: int) -> None:
        history, at = scene.history, scene.clock.at
        self.scene, self.plan, self.roles = scene, plan_of(scene), sensors_of(scene)
        start = max(at(first_needed(scene, first)), history.kept_since)
        period = start, max(start, min(at(last + 2), scene.now))
        self.signs = read_signs(scene, self.roles, *period)
        self.sight = Sight(history, self.plan, self.roles, period)
        parts = self.plan.parts
        seats = {key for key, role in self.roles.items() if role is Role.PRESENCE}
        self._sittings = self.signs.sittings(seats - {*parts.bedroom}, period[1])
        self.indoors = self.roles.keys() - {*parts.outer_doors}
        watched = ~self.sight.blind_time(self.indoors, UNSEEN_SHARE)
        beds = {key: holds(history, key, *period) for key in parts.beds}
        self._in_bed = Spans.union(beds.values())
        self._steadily_in_bed = Spans.union(beds[key] for key in parts.steady_beds)
        self.absences = find_absences(
            scene, parts, self.signs, (self._sittings, self._steadily_in_bed), watched, period
        )

    def evening(self, day: int) -> Evening:
        """What the night that ends on a day is read from."""
        at = self.scene.clock.at
        start, until = at(day - 1, 12 * HOUR), min(at(day + 1), self.scene.now)
        return Evening(
            at(day, 12 * HOUR) - 12 * HOUR,
            until,
            self.signs.between(start, np.nextafter(until, np.inf)),
            self.roles,
            self.plan,
            self.sight.unseen,
            self.absences.spans,
            self._sittings,
            self._in_bed.clip(start, until),
            self._steadily_in_bed.clip(start, until),
        )

    def usual(self, measure: Measure, day: int) -> float:
        """The moment, for this day, that a quarter of recent bedtimes or risings came before."""
        shelf, clock = self.scene.shelf(Day), self.scene.clock
        # Yesterday is left out, since it is stored only in the course of this night.
        rows = (shelf.get(str(earlier)) for earlier in range(day - USUAL_DAYS, day - 1))
        values = [it for row in rows if row and (it := row.value(measure, clock)) is not None]
        return clock.at(day, sorted(values)[len(values) // 4] if values else USUAL[measure])


def first_needed(scene: Scene, first: int) -> int:
    """The day before the first or, if the home was empty then, the day on which it was left."""
    shelf, day = scene.shelf(Day), first - 1
    while first - day < LONGEST_ABSENCE_DAYS and (row := shelf.get(str(day))):
        if not (row.provisional or (row.absences and row.absences[0][0] <= scene.clock.at(day))):
            break
        day -= 1
    return day
