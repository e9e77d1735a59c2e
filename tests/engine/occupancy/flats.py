"""A flat with one resident, whose days a test can shape."""

from random import Random

from home_rhythms_engine.model.clock import HOUR
from home_rhythms_engine.model.findings import DEVIATIONS
from tests.engine.homes import Home, observations

ROOMS = ("kitchen", "lounge", "hall")


class Flat(Home):
    """`hours(day)` gives the stretches of each day in which the resident moves about."""

    def __init__(self, days, hours=lambda day: [(7.5, 22.5)], person=True, seed=0, **calendar):
        super().__init__(days, **calendar)
        self.random = Random(seed)
        stretches = [(day, *stretch) for day in range(days) for stretch in hours(day)]
        wander = [(d, a + self.random.uniform(-0.3, 0.3), b) for d, a, b in stretches]
        for room in ROOMS:
            moments = [at for day, a, b in wander for at in self.moves(day, a, b)]
            self.pulses(f"binary_sensor.{room}", moments, "motion", area=room)
        if person:
            self.add("person.ana", [(self.start, "home")])

    def moves(self, day, start, end, hourly=4):
        count = round((end - start) * hourly)
        return [self.at(day, self.random.uniform(start, end)) for _ in range(count)]

    def away(self, start, end):
        return self.add("person.ana", [(start, "not_home"), (end, "home")])

    def give_up(self, room, start):
        """The room has only a lamp, since a motion sensor that falls silent is taken for dead."""
        name = f"binary_sensor.{room}"
        del self.entities[name]
        uses = [at for at, state in self.rows.pop(name) if state == "on" and at < start]
        return self.pulses(f"light.{room}", uses, area=room)

    def run(self, until=None, **settings):
        return self.replay(["occupancy"], until, **settings)

    def hour(self, moment, day):
        return (moment - self.at(day)) / HOUR


def except_on(days, instead, usual=((7.5, 22.5),)):
    return lambda day: instead if day in days else usual


def found(scene, kinds=DEVIATIONS):
    return [row for row in observations(scene) if row.kind in kinds]
