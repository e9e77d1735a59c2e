"""Homes with habits, and what is suggested in them."""

from random import Random

from home_rhythms_engine.report.suggestions import list_suggestions
from home_rhythms_engine.suggestions import find_suggestions
from tests.engine.homes import Home

DAYS = 35


class Habits(Home):
    """Five weeks in which the days grow shorter, by `minutes` at each end."""

    def __init__(self, minutes=2.5):
        super().__init__(DAYS)
        self.random, self.minutes = Random(0), minutes
        rows = [(self.start, "below_horizon")]
        for day in range(DAYS):
            rows += [(self.sunrise(day), "above_horizon"), (self.sunset(day), "below_horizon")]
        self.add("sun.sun", rows)

    def sunrise(self, day):
        return self.at(day, 7) + 60 * self.minutes * day

    def sunset(self, day):
        return self.at(day, 19) - 60 * self.minutes * day

    def is_dark(self, moment):
        day = self.clock.day(moment) - self.first_day
        return not self.sunrise(day) < moment < self.sunset(day)

    def about(self, moment, minutes=6):
        return moment + self.random.gauss(0, 60 * minutes)

    def soon(self, moment, least=3, most=20):
        return moment + self.random.uniform(least, most)

    def visits(self, hours=(5, 8, 11, 14, 16, 18, 20, 22)):
        """When a room is entered and left, once in each of these hours of every day."""
        starts = (self.soon(self.at(day, hour), 0, 3600) for day in range(DAYS) for hour in hours)
        return [(start, self.soon(start, 400, 1500)) for start in starts]

    def during(self, entity_id, spans, device_class=None, states=("on", "off"), **about):
        rows = [(self.start, states[1])]
        for start, end in sorted(spans):
            rows += [(start, states[0]), (end, states[1])]
        return self.add(entity_id, rows, device_class, **about)

    def by_hand(self, spans):
        """The same spans, with each end some seconds later."""
        return [(self.soon(start), self.soon(end)) for start, end in spans]

    def evenings(self, hour=19, until=23, days=range(DAYS)):
        return [(self.about(self.at(day, hour)), self.about(self.at(day, until))) for day in days]

    def suggested(self):
        return suggested(self.replay(["patterns"]))


def suggested(scene):
    """By entity id, best first."""
    rows = list_suggestions(scene, find_suggestions(scene), kind="automate")["suggestions"]
    return {row["entity_id"]: row for row in rows}
