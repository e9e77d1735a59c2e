"""Simulated households whose hours and sensors are drawn at random."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.spans import Spans

START = datetime(2026, 1, 5, tzinfo=UTC).timestamp()
ROOMS = ("Kitchen", "Bathroom", "Lounge", "Bedroom", "Hall")
# For each pastime: its room, its mean minutes, and how often it is chosen.
PASTIMES = (("Kitchen", 15, 3), ("Bathroom", 7, 2.5), ("Lounge", 55, 4), ("Bedroom", 25, 1))
# For each sort of home: sensors in a room, and a sensor's firings in an hour of the room's use.
SORTS = {"contacts": (3, 2.0), "seats": (4, 6.0), "motion": (5, 25.0), "few": (1, 20.0)}


@dataclass(frozen=True)
class Habits:
    """In hours."""

    rises: float
    sleeps: float
    scatter: float
    lie_in: float
    works: bool
    night_trips: float


def household(sort: str, seed: int, days: int) -> Recording:
    """One or two residents who sleep, work, go out, lie in and sometimes stay up."""
    random = Random(f"{sort} {seed}")
    rises = random.uniform(6, 10)
    rows: dict[str, Rows] = {}
    entities: dict[str, Entity] = {}
    stays: defaultdict[str, list[tuple[float, float]]] = defaultdict(list)
    for number in range(random.choice((1, 1, 2))):
        works = random.random() < 0.5
        habits = Habits(
            rises + random.uniform(-0.5, 0.5), random.uniform(7, 9), random.uniform(0.3, 0.9),
            random.uniform(0.5, 2) if works else 0, works, random.choice((0.1, 0.5, 1.5)),
        )  # fmt: skip
        name = f"person.resident_{number}"
        entities[name] = Entity(name, f"resident {number}")
        rows[name] = rows_of(_live(random, habits, days, stays), START, "home", "not_home")
    count, hourly = SORTS[sort]
    device_class = "opening" if sort == "contacts" else "motion"
    sensors = [
        (room, device_class, room, hourly * (4 if room == "Hall" else 1))
        for room in ROOMS
        for _ in range(count)
        if room != "Lounge" or sort != "contacts"
    ]
    if sort != "contacts":
        sensors.append(("Bedroom", "occupancy", "Bed", random.choice((0.02, 0.5, 3))))
    for number, (room, device_class, place, rate) in enumerate(sensors):
        name = f"binary_sensor.{room.lower()}_{number}"
        entities[name] = Entity(name, name, device_class, area=room, area_name=room)
        own = rate * random.lognormvariate(0, 0.6) * (0.3 if place == "Lounge" else 1)
        rows[name] = rows_of(_firings(random, stays[place], own), START, "off", "on")
    return Recording("UTC", entities, rows, level=Level.SIMULATED)


def _live(
    random: Random, habits: Habits, days: int, stays: dict[str, list[tuple[float, float]]]
) -> Spans:
    """Add a resident's stays in each room, and return the time spent out."""
    outings, bedtime = [], START
    for day in range(days + 1):
        midnight, weekend = START + day * DAY, day % 7 >= 5
        hour = random.gauss(habits.rises + weekend * habits.lie_in, habits.scatter)
        up = max(midnight + hour * HOUR, bedtime + 5 * HOUR)
        stays["Bed"].append((bedtime, up))
        trip = bedtime
        while (trip := trip + random.expovariate(habits.night_trips / (8 * HOUR))) < up:
            for room in ("Bedroom", "Bathroom"):
                stays[room].append((trip, trip + 4 * MINUTE))
        late = (day % 7 in (4, 5)) * habits.lie_in + (random.random() < 0.05) * random.uniform(1, 2)
        hour = random.gauss(habits.rises + 24 - habits.sleeps + late, habits.scatter)
        bedtime = midnight + hour * HOUR
        leaves, hours = up + random.uniform(2, 9) * HOUR, random.choice((0, 1, 2, 4))
        if habits.works and not weekend and random.random() < 0.9:
            leaves, hours = up + HOUR, 9
        at = up
        while at < bedtime:
            if hours and at >= leaves:
                back = at + random.uniform(0.8, 1.25) * hours * HOUR
                stays["Hall"] += [(at - 3 * MINUTE, at), (back, back + 3 * MINUTE)]
                outings.append((at, back))
                at, hours = back, 0
            room, minutes, _ = random.choices(PASTIMES, [row[2] for row in PASTIMES])[0]
            if at == up:
                room, minutes = "Bathroom", 10
            end = min(at + random.gammavariate(2, minutes * MINUTE / 2), max(bedtime, at + 1))
            stays[room].append((at, end))
            at = end
        bedtime = at
    return Spans.of(outings)


def _firings(random: Random, stays: list[tuple[float, float]], hourly: float) -> Spans:
    moments = []
    for at, end in stays:
        while (at := at + random.expovariate(hourly / HOUR)) < end:
            moments.append((at, at + 5))
    return Spans.of(moments)


def rows_of(spans: Spans, start: float, outside: str, inside: str) -> Rows:
    times = np.append(start, np.column_stack([spans.starts, spans.ends]))
    return Rows(times, [outside, *[inside, outside] * len(spans)])
