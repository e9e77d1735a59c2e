"""Someone who lives alone: as ready-made days, and as the sensors that they are read from."""

from random import Random

from home_rhythms_engine import replay
from home_rhythms_engine.detectors import trends
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.days import Day
from tests.engine.homes import Home


def from_day(first, value, before=0):
    """A function of the day that steps to a value."""
    return lambda day: value if day >= first else before


class Diary:
    """A home whose days are stored as they are given, so that no reading blurs them."""

    def __init__(self, days, seed=1, first_day="2026-04-06", added_on=0, **changes):
        """Each change is a function of the day: `later` in hours, `trips`, `going_out` a chance.

        A second sensor is there from the day `added_on`.
        """
        self.home, random = Home(days, first_day), Random(seed)
        self.home.pulses("binary_sensor.hall", [self.home.at(0, 12)], "motion")
        self.home.add("binary_sensor.stairs", [(self.home.at(added_on), "off")], "motion")
        self.engine = self.home.load(["trends", "facts"])
        keys = [self.engine.store.entities.find(name).key for name in self.home.entities]
        self.days = []
        for day in range(days):
            now = {"later": 0, "trips": 0, "going_out": 0.7}
            now |= {name: change(day) for name, change in changes.items()}
            outings = sum(random.random() < now["going_out"] for _ in range(2))
            self.days.append(
                Day(
                    self.home.first_day + day,
                    went_to_bed=self.home.at(day, random.gauss(-1.5, 0.3)),
                    got_up=self.home.at(day, random.gauss(7 + now["later"], 0.3)),
                    night_trips=random.choice((0, 1, 1, 2)) + int(now["trips"] + random.random()),
                    outings=outings,
                    seconds_out=outings * random.uniform(1, 2) * HOUR,
                    active_hours=random.gauss(6, 0.5),
                    entities=tuple(keys[: 1 + (day >= added_on)]),
                )
            )

    def live(self, days=None):
        """The scene after so many of the days, or after all."""
        until = self.home.at(days or self.home.days)
        with self.engine.editing(until) as scene:
            scene.shelf(Day).update({str(day.day): day for day in self.days})
        replay.run(self.engine, until)
        return self.engine.scene(until)

    def trends(self):
        return trends.on_record(self.live())


def flat(days=44, change_day=24):
    """Motion in four rooms and a front door. From `change_day` there are three more night trips."""
    home, random = Home(days, "2026-08-24"), Random(1)
    fired = {room: [] for room in ("bedroom", "bathroom", "kitchen", "lounge")}
    for day in range(days):
        for hour in (0.8, 2.2, 3.6, 5)[: random.choice((0, 1)) + 3 * (day >= change_day)]:
            at = home.at(day, hour + random.uniform(0, 0.3))
            fired["bedroom"] += [at, at + 4 * MINUTE]
            fired["bathroom"] += [at + 20, at + 3 * MINUTE]
        at, bedtime = (home.at(day, random.gauss(hour, 0.15)) for hour in (7, 22.5))
        fired["bedroom"] += [at, bedtime, bedtime + 2 * MINUTE]
        fired["bathroom"] += [at + MINUTE, bedtime - 2 * MINUTE]
        while (at := at + random.uniform(3, 14) * MINUTE) < bedtime - 5 * MINUTE:
            fired[random.choice(("kitchen", "lounge", "lounge"))].append(at)
    for room, moments in fired.items():
        home.pulses(f"binary_sensor.{room}", moments, "motion", area=room, area_name=room.title())
    return home
