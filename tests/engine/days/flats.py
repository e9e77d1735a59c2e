"""Someone's days in a flat whose names say nothing, with the truth about each."""

from collections import defaultdict
from dataclasses import dataclass, replace

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.days import days_between
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Site, SiteReason, Siting
from tests.engine.homes import Home

ROOMS = {"bedroom": "r1", "bathroom": "r2", "hall": "r3", "kitchen": "r4", "lounge": "r5"}
DOOR, MAT = "binary_sensor.d1", "binary_sensor.m1"


@dataclass(frozen=True)
class Habit:
    """Hours of one day's clock. Bedtime is on the evening before, so it is usually negative."""

    bed: float = -1.5
    trips: tuple[float, ...] = (2.5,)
    up: float = 7
    outings: tuple[tuple[float, float], ...] = ((10, 12),)


def sensor(room):
    return f"binary_sensor.{ROOMS[room]}"


class Flat(Home):
    """`habits` has the days that differ from the usual. An outing may last for days."""

    def __init__(self, days, habits=None, *, without=(), door="known", mat=False, **calendar):
        super().__init__(days, **calendar)
        self.habits = [(habits or {}).get(day, Habit()) for day in range(days + 1)]
        self.out = [
            (self.at(day, left), self.at(day, back))
            for day, habit in enumerate(self.habits)
            for left, back in habit.outings
        ]
        self._moved, self._in_bed = defaultdict(list), []
        for day in range(days + 1):
            self._live(day)
        for room in ROOMS.keys() - set(without):
            moments = [at for at in self._moved[room] if self._is_in(at)]
            self.pulses(sensor(room), moments, "motion", area=ROOMS[room])
        if door:
            siting = Siting(Site.OUTER_DOOR, SiteReason.CHOSEN) if door == "known" else None
            uses = [at for span in self.out for at in span]
            self.pulses(DOOR, uses, "door", area=ROOMS["hall"], siting=siting)
        if mat:
            stays = [span for span in self._in_bed if self._is_in(span[0])]
            rows = [row for start, end in stays for row in ((start, "on"), (end, "off"))]
            self.add(MAT, [(self.start, "off"), *rows], "occupancy")

    def _is_in(self, moment):
        return moment > self.start and not any(a < moment < b for a, b in self.out)

    def _walk(self, moment, *rooms):
        for step, room in enumerate(rooms):
            self._moved[room].append(moment + 40 * step)

    def _live(self, day):
        habit = self.habits[day]
        lying, up = self.at(day, habit.bed), self.at(day, habit.up)
        self._walk(lying - 160, "lounge", "hall", "bathroom", "hall", "bedroom")
        for trip in (self.at(day, hour) for hour in habit.trips):
            self._walk(trip, "bedroom", "hall", "bathroom", "bathroom", "hall", "bedroom")
            self._in_bed.append((lying, trip))
            lying = trip + 210
        self._in_bed.append((lying, up))
        self._walk(up, "bedroom", "hall", "bathroom", "bathroom", "hall", "kitchen")
        tired = self.at(day + 1, self.habits[min(day + 1, self.days)].bed)
        for turn, moment in enumerate(range(int(up) + 6 * MINUTE, int(tired) - 600, 13 * MINUTE)):
            self._walk(moment, *(("kitchen",), ("hall", "lounge"))[turn % 2])
            if turn % 12 == 6:
                self._walk(moment + 100, "hall", "bathroom", "hall", "lounge")
        for left, back in habit.outings:
            self._walk(self.at(day, left) - 10, "hall")
            self._walk(self.at(day, back) + 5, "hall", "kitchen")

    def name_area(self, room, **about):
        self.entities[sensor(room)] = replace(self.entities[sensor(room)], **about)

    def person(self, name, absences):
        rows = [row for a, b in absences for row in ((a + 120, "not_home"), (b - 120, "home"))]
        self.add(f"person.{name}", [(self.start, "home"), *rows])

    def lived(self, until=None, **settings):
        """An engine that has lived through the days."""
        engine = self.load(["days"], until, **settings)
        replay.run(engine, until or self.until)
        return engine

    def days_of(self, scene):
        """The days by their number here."""
        return {row.day - self.first_day: row for row in days_between(scene, 0, 10**6)}

    def read(self, until=None, **settings):
        return self.days_of(self.lived(until, **settings).scene(until or self.until))

    def is_right(self, day, row, minutes=4):
        """Whether a day's night is the true one."""
        habit = self.habits[day]
        pairs = (row.went_to_bed, habit.bed), (row.got_up, habit.up)
        return row.night_trips == len(habit.trips) and all(
            abs(found - self.at(day, hour)) <= minutes * MINUTE for found, hour in pairs
        )


def hours_out(row):
    return round(row.seconds_out / HOUR, 1)
