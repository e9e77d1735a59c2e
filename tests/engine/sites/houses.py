"""A house whose entities' names say nothing, and whose resident goes out on most days."""

from random import Random

from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Site
from tests.engine.homes import Home, observations

HALL, KITCHEN, LOUNGE = ROOMS = "binary_sensor.a1", "binary_sensor.a2", "binary_sensor.a3"
FRONT, FRIDGE, PERSON = "binary_sensor.b1", "binary_sensor.b2", "person.p"


class House(Home):
    """`out(day)` gives each day's outings, in hours, and `pace(day)` how busy it is."""

    def __init__(self, days, out=None, pace=lambda day: 1, person=False, seed=0):
        super().__init__(days)
        self.random, self.has_person, self.fired = Random(seed), person, {}
        if person:
            self.add(PERSON, [(self.start, "home")])
        for day in range(days):
            outings = out(day) if out else [(10, 13)] * (day % 7 < 5)
            for start, end in outings:
                self.outing(self.at(day, start), self.at(day, end))
            for _ in range(round(90 * pace(day))):
                hour = self.random.uniform(7, 22.5)
                if not any(start - 0.05 < hour < end + 0.05 for start, end in outings):
                    self.fire(room := self.random.choice(ROOMS), self.at(day, hour))
                    if room == KITCHEN and self.random.random() < 0.4:
                        self.fire(FRIDGE, self.at(day, hour) + 20)

    def fire(self, entity_id, *moments):
        self.fired.setdefault(entity_id, []).extend(moments)
        return self

    def outing(self, start, end, phone=True):
        self.fire(HALL, start - 20, end + 10).fire(FRONT, start, end)
        if phone and self.has_person:
            self.phone_away(start + 2 * MINUTE, end - MINUTE)
        return self

    def phone_away(self, start, end, zone="not_home"):
        return self.add(PERSON, [(start, zone), (end, "home")])

    def visit(self, day, hour):
        at = self.at(day, hour)
        return self.fire(FRONT, at, at + 900).fire(HALL, at + 5).fire(KITCHEN, at + 60, at + 500)

    def recording(self):
        for entity_id, moments in self.fired.items():
            if entity_id not in self.rows:
                is_door = entity_id in (FRONT, FRIDGE)
                area = None if is_door else entity_id
                self.pulses(entity_id, moments, "door" if is_door else "motion", area=area)
        return super().recording()

    def live(self, only, first_day):
        """The scene at the end, after a check every half hour from a day on."""
        engine = self.load(only)
        for at in range(int(self.at(first_day)), int(self.until) + 1, HOUR // 2):
            engine.advance(at)
        return engine.scene(self.until)


def placed(scene):
    """The site of each entity that is not indoors."""
    sites = {row.entity_id: scene.history.site(key) for key, row in scene.history.entities.items()}
    return {name: site for name, site in sites.items() if site is not Site.INDOORS}


def concerns(scene, situation):
    return [
        row for row in observations(scene) if row.concern and row.concern.situation is situation
    ]
