"""A simulated home whose every sensor has a known truth, with holidays and outages."""

from dataclasses import dataclass, field
from datetime import date
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.arrays import Floats
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, Clock, day_number, weekday
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.spans import Spans

DAYS = 540
ZONES = ("Europe/Berlin", "America/Chicago", "Australia/Adelaide")
IRREGULAR = "irregular_recurring"
# Each sort of sensor, and the type that it should be given.
SORTS = {
    "every day": "daily",
    "weekdays": "daily",
    "two or three a day": "daily",
    "one day a week": "weekly",
    "some days a week": "weekly",
    "monthly": "monthly",
    "quarterly": "quarterly",
    "at random": IRREGULAR,
    "in random clumps": IRREGULAR,
    "busier on some days": IRREGULAR,
}
SENSORS_PER_SORT = 12


@dataclass
class Household:
    recording: Recording
    start: float
    until: float
    sorts: dict[str, str] = field(default_factory=dict)
    stopped_at: dict[str, float] = field(default_factory=dict)
    burst_at: dict[str, float] = field(default_factory=dict)


def household(seed: int) -> Household:
    """A third of the daily and weekly habits stop, and a third of the random sensors burst."""
    random, zone = np.random.default_rng(seed), ZONES[seed % len(ZONES)]
    clock, first = Clock(ZoneInfo(zone)), day_number(date(2025, 3, 1))
    start, until = clock.at(first), clock.at(first + DAYS)
    trips = Spans.of(_stretches(random, start, until - 30 * DAY, 4, 3 * DAY, 14 * DAY))
    outages = Spans.of(_stretches(random, start, until - 30 * DAY, 12, 5 * MINUTE, 2 * DAY))
    home = Household(Recording(zone, {}, {}, outages, Level.SIMULATED), start, until)
    presence = [start, *(edge for trip in trips for edge in trip)]
    _add(home, "person.resident", None, np.array(presence), ("home", "not_home"))
    for sort, kind in SORTS.items():
        for number in range(SENSORS_PER_SORT):
            entity_id = f"binary_sensor.{sort.replace(' ', '_')}_{number}"
            home.sorts[entity_id] = sort
            if kind == IRREGULAR:
                times = _unscheduled(random, sort, start, until)
            else:
                times = _scheduled(random, sort, clock, first)
            if number % 3 == 0 and kind in ("daily", "weekly"):
                times = times[times < start + random.uniform(200, 450) * DAY]
            elif number % 3 == 0 and kind == IRREGULAR:
                began = home.burst_at[entity_id] = _clear_days(random, home, trips | outages)
                extra = random.poisson(3 * 3 * len(times) / DAYS)
                times = np.append(times, began + random.uniform(0, 3 * DAY, extra))
            times = np.sort(times[(times > start) & (times < until - 1) & ~trips.contains(times)])
            if number % 3 == 0 and kind in ("daily", "weekly"):
                home.stopped_at[entity_id] = float(times[-1])
            times = times[np.diff(times, prepend=start) > 2]
            edges = np.append(start, np.column_stack([times, times + 1]))
            _add(home, entity_id, "motion", edges, ("off", "on"))
    return home


def _scheduled(random: np.random.Generator, sort: str, clock: Clock, first: int) -> Floats:
    """Skipped up to 15% of the time; an occasion is up to four firings."""
    days = np.arange(first, first + DAYS)
    hours, spread = [random.uniform(0, 24)], random.uniform(0.1, 1.0)
    if sort == "weekdays":
        days = days[weekday(days) < 5]
    elif sort == "two or three a day":
        hours = [hours[0] + 7 * number for number in range(random.integers(2, 4))]
    elif sort.endswith("a week"):
        count = 1 if sort == "one day a week" else random.integers(2, 4)
        days = days[np.isin(weekday(days), random.choice(7, count, replace=False))]
    elif period := {"monthly": 30.44, "quarterly": 91.31}.get(sort):
        due = np.arange(first + random.uniform(5, 25), first + DAYS, period)
        days = np.rint(due + random.normal(0, period / 20, len(due))).astype(int)
    if sort != "quarterly":  # With six occasions in all, there is none to spare.
        days = days[random.random(len(days)) > random.uniform(0, 0.15)]
    began = [clock.at(day, random.normal(hour, spread) * HOUR) for day in days for hour in hours]
    firings = np.repeat(began, random.integers(1, random.integers(2, 6), len(began)))
    return np.asarray(firings + random.uniform(0, 5 * MINUTE, len(firings)))


def _unscheduled(random: np.random.Generator, sort: str, start: float, until: float) -> Floats:
    per_day = random.uniform(3, 12)
    if sort == "busier on some days":
        counts = random.poisson(per_day * random.lognormal(0, 0.5, DAYS))
        days = np.repeat(np.arange(DAYS), counts)
        return np.asarray(start + (days + random.random(len(days))) * DAY)
    times = random.uniform(start, until, random.poisson(per_day * DAYS))
    if sort == "in random clumps":
        times = np.repeat(times, random.geometric(0.3, len(times)))
        times += random.exponential(20 * MINUTE, len(times))
    return times


def _stretches(
    random: np.random.Generator, start: float, end: float, count: int, least: float, most: float
) -> list[tuple[float, float]]:
    starts = random.uniform(start + DAY, end, count)
    return list(zip(starts, starts + random.uniform(least, most, count), strict=True))


def _clear_days(random: np.random.Generator, home: Household, taken: Spans) -> float:
    """The start of three days without a trip or an outage."""
    while taken.clip(
        at := random.uniform(home.start + 60 * DAY, home.until - 5 * DAY), at + 3 * DAY
    ):
        pass
    return at


def _add(
    home: Household, entity_id: str, kind: str | None, times: Floats, states: tuple[str, str]
) -> None:
    home.recording.entities[entity_id] = Entity(entity_id, entity_id.partition(".")[2], kind)
    home.recording.rows[entity_id] = Rows(times, [states[n % 2] for n in range(len(times))])
