"""One resident's flat, whose sensors can be made to fail."""

import math
from random import Random

from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.findings import Kind

from ..homes import Home, observations

ROOMS = ("kitchen", "lounge", "hall", "bedroom")
KITCHEN, LOUNGE, HALL, BEDROOM = MOTION = tuple(f"binary_sensor.{room}_motion" for room in ROOMS)
THERMOMETERS = tuple(f"sensor.{room}_temperature" for room in ROOMS[:3])


class Flat(Home):
    """Someone moves about from 07:00 to 23:00. With `thermometers`, three report all the time."""

    def __init__(self, days=16, seed=1, thermometers=False):
        super().__init__(days)
        self.random = Random(seed)
        for room, name in zip(ROOMS, MOTION, strict=True):
            self.pulses(name, self.by_day(25), "motion", area=room)
        for name in THERMOMETERS * thermometers:
            self.add(name, self.readings(20), "temperature", unit="°C")

    def by_day(self, count):
        days = range(self.days)
        return [self.at(day, self.random.uniform(7, 23)) for day in days for _ in range(count)]

    def readings(self, level):
        moments = range(int(self.start), int(self.until), 600)
        swings = ((at, math.sin(at * math.tau / DAY) + self.random.gauss(0, 0.1)) for at in moments)
        return [(at + 17, round(level + swing, 2)) for at, swing in swings]

    def stop(self, names, start, end=math.inf):
        """These entities report nothing from `start` to `end`."""
        for name in names:
            self.rows[name] = [row for row in self.rows[name] if not start < row[0] < end]
        return self

    def drop_out(self, name, start, end=math.inf):
        state = max(row for row in self.rows[name] if row[0] <= start)[1]
        back = [(end, state)] if end < self.until else []
        return self.stop([name], start, end).add(name, [(start, "unavailable"), *back])

    def haunt(self, name, start, end, hourly=4):
        moments = [at for at, state in self.rows.pop(name) if state == "on"]
        count = round(hourly * (end - start) / HOUR)
        return self.pulses(name, moments + [self.random.uniform(start, end) for _ in range(count)])

    def faults(self, **settings):
        """The sensor faults of a whole replay, and its last scene."""
        scene = self.replay(only=("faults",), **settings)
        return of_kind(scene, Kind.SENSOR_FAULT), scene


def of_kind(scene, kind):
    return [row for row in observations(scene) if row.kind is kind]


def names(scene, keys):
    return {scene.entity(key).entity_id for key in keys}
