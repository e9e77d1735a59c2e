"""Trends a month in untouched homes, and how many planted changes are noticed, and how soon.

Nobody labelled the real changes in these homes, so a trend in an untouched one may well be true.
Each change is planted from the 30th day on, in the rooms, nights and outings that were read in the
untouched home.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median

import numpy as np

from benchmarks.occupancy.variants import first_row_at
from home_rhythms_engine import replay
from home_rhythms_engine.detectors import days, trends
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.days import Day, Measure, RoomRole
from home_rhythms_engine.model.entities import Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.model.spans import NEVER, Spans
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.scene import Scene

LEARNING_DAYS, CHANGE_DAY = 14, 30
# A change is planted only where its measure is known on this many days before it, and after.
FEWEST_DAYS = 21
Row = tuple[float, str]


@dataclass
class Home:
    """An untouched home, and what was read in it."""

    recording: Recording
    scene: Scene
    before: list[Day]
    after: list[Day]

    def sensors_in(self, role: RoomRole) -> list[str]:
        areas = {room.area for room in days.rooms(self.scene) if room.role is role}
        found = map(self.scene.entity, self.scene.history.life_sensors)
        return [e.entity_id for e in found if e.area in areas and e.domain == "binary_sensor"]

    def knows(self, measure: Measure) -> bool:
        parts = ([getattr(day, measure) for day in part] for part in (self.before, self.after))
        return all(len(values) - values.count(None) >= FEWEST_DAYS for values in parts)

    def edited(self, added: dict[str, list[Row]], cut: dict[str, Spans]) -> Recording:
        edited = dict(self.recording.rows)
        for name in added.keys() | cut.keys():
            rows = edited[name]
            kept = np.flatnonzero(~cut.get(name, NEVER).contains(rows.times))
            both = sorted([*((rows.times[i], rows.states[i]) for i in kept), *added.get(name, ())])
            edited[name] = Rows(np.array([at for at, _ in both]), [state for _, state in both])
        return replace(self.recording, rows=edited)


def more_trips(home: Home, random: Random, over_days: int) -> Recording | None:
    """Two more visits to the bathroom a night, away from the night's ends and its other trips."""
    bedroom, bathroom = (home.sensors_in(role) for role in (RoomRole.BEDROOM, RoomRole.BATHROOM))
    if not (bedroom and bathroom and home.knows(Measure.NIGHT_TRIPS)):
        return None
    added: dict[str, list[Row]] = defaultdict(list)
    for number, day in enumerate(home.after, 1):
        if day.went_to_bed is None or day.got_up is None:
            continue
        taken = [day.went_to_bed, day.got_up, *(at for trip in day.trips for at in trip)]
        for _ in range(int(2 * min(number / over_days, 1) + random.random())):
            tries = [random.uniform(day.went_to_bed, day.got_up) for _ in range(5)]
            taken.append(at := max(tries, key=lambda t: min(abs(t - other) for other in taken)))
            stay = random.uniform(2, 5) * MINUTE
            for room, after in (
                (bedroom, 0),
                (bathroom, 20),
                (bathroom, stay),
                (bedroom, stay + 20),
            ):
                added[room[0]] += [(at + after, "on"), (at + after + 10, "off")]
    return home.edited(added, {})


def later_mornings(home: Home, random: Random) -> Recording | None:
    """The hours from 04:00 to 10:00 come about 90 minutes later, and the evening is as it was."""
    if not home.knows(Measure.GOT_UP):
        return None
    hours, moments, delays = (2, 4, 10, 18), [], []
    for day in home.after:
        delay = random.uniform(70, 110) * MINUTE
        moments += [home.scene.clock.at(day.day, hour * HOUR) for hour in hours]
        delays += [0, delay, delay, 0]
    moved = {
        name: Rows(rows.times + np.interp(rows.times, moments, delays), rows.states)
        for name, rows in home.recording.rows.items()
    }
    return replace(home.recording, rows=moved)


def staying_in(home: Home, random: Random) -> Recording | None:
    """Nine outings in ten give way to the same hours of a day that was spent at home."""
    if not home.knows(Measure.OUTINGS) or home.scene.history.presence_keys:
        return None
    if mean(day.seconds_out for day in home.before if day.seconds_out is not None) < HOUR:
        return None
    every_day, rows = home.before + home.after, home.recording.rows
    doors = {home.scene.entity(key).entity_id for key in home.scene.history.outer_doors}
    out = Spans.of(span for day in every_day for span in day.absences)
    gone = out | home.recording.gaps
    added: dict[str, list[Row]] = defaultdict(list)
    cut = []
    for day in home.after:
        for start, end in (span for span in day.absences if random.random() < 0.9):
            cut.append((start - 5 * MINUTE, end + 5 * MINUTE))
            shifts = [(other.day - day.day) * DAY for other in random.sample(every_day, 30)]
            shift = min(shifts, key=lambda by: gone.clip(start + by, end + by).seconds)
            for name in rows.keys() - doors:
                first, stop = rows[name].times.searchsorted([start + shift, end + shift])
                lived = rows[name].times[first:stop] - shift, rows[name].states[first:stop]
                added[name] += zip(*lived, strict=True)
    return home.edited(added, dict.fromkeys(doors, Spans.of(cut)))


# By name: how it is planted, the measures that may lead its trend, and their direction.
CHANGES: dict[str, tuple[Callable[[Home, Random], Recording | None], tuple[str, ...], str]] = {
    "two more night trips": (partial(more_trips, over_days=1), ("night_trips",), "up"),
    "the same over two weeks": (partial(more_trips, over_days=14), ("night_trips",), "up"),
    "up 90 minutes later": (later_mornings, ("got_up",), "up"),
    "outings mostly cease": (staying_in, ("outings", "seconds_out"), "down"),
}


@dataclass
class Outcome:
    months: float = 0.0
    untouched: int = 0
    waits: list[tuple[str, float | None]] = field(default_factory=list)
    """Each planted change's name, and the days until it was noticed."""

    def __add__(self, other: "Outcome") -> "Outcome":
        months, untouched = self.months + other.months, self.untouched + other.untouched
        return Outcome(months, untouched, self.waits + other.waits)

    def __str__(self) -> str:
        rate = self.untouched / self.months
        return f"{self.months:4.1f} months, {rate:.2f} trends a month; {self.noticed()}"

    def noticed(self, name: str | None = None) -> str:
        waits = [wait for its, wait in self.waits if name in (None, its)]
        found = [wait for wait in waits if wait is not None]
        speed = f", after a median of {median(found):.0f} days" if found else ""
        return f"noticed {len(found)} of {len(waits)}{speed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--homes", type=Path, required=True, help="folders with history.csv and home.json"
    )
    parser.add_argument("--match", default="*", help="a pattern for the folders' names")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--say", action="store_true", help="print the untouched homes' trends")
    options = parser.parse_args()
    outcomes = []
    for path in sorted(options.homes.glob(f"{options.match}/history.csv")):
        recording = read_recording([path], path.with_name("home.json"))
        if recording.last_row_at - first_row_at(recording) >= (CHANGE_DAY + FEWEST_DAYS) * DAY:
            outcomes.append(evaluate(recording, Random(options.seed), options.say))
            print(f"{path.parent.name:24} {outcomes[-1]}", flush=True)
    if not outcomes:
        parser.error(f"{options.homes} has no home of over {CHANGE_DAY + FEWEST_DAYS} days")
    groups = {"first, third, ...": outcomes[::2], "second, fourth, ...": outcomes[1::2]}
    for name, group in {**groups, "all": outcomes}.items():
        if group:
            print(f"{name:24} {sum(group, Outcome())}")
    for name in CHANGES:
        print(f"{name:24} {sum(outcomes, Outcome()).noticed(name)}")


def evaluate(recording: Recording, random: Random, say: bool = False) -> Outcome:
    until, start = recording.last_row_at, first_row_at(recording)
    scene = _replayed(recording, until)
    read = days.days_between(scene, scene.clock.day(start), scene.clock.day(until) - 1)
    home = Home(recording, scene, read[:CHANGE_DAY], read[CHANGE_DAY:])
    untouched, changed_at = trends.on_record(scene), scene.clock.at(home.after[0].day)
    for trend in untouched if say else ():
        print(f"  {scene.clock.iso(trend.detected_at)[:10]} {scene.summary(trend)}")
    watched = Spans.of([(start + LEARNING_DAYS * DAY, until)]) - recording.gaps
    outcome = Outcome(watched.seconds / (30 * DAY), len(untouched))
    for name, (plant, measures, direction) in CHANGES.items():
        wait = partial(_wait, since=changed_at, measures=measures, direction=direction)
        # Where the untouched home has this very trend, finding it again would prove nothing.
        if wait(scene) is None and (planted := plant(home, random)):
            outcome.waits.append((name, wait(_replayed(planted, until))))
    return outcome


def _replayed(recording: Recording, until: float) -> Scene:
    engine = replay.load(recording, until, Settings(), ["days"])
    replay.run(engine, until)
    return engine.scene(until)


def _wait(scene: Scene, since: float, measures: tuple[str, ...], direction: str) -> float | None:
    """The days from a moment until such a trend was found."""
    waits = (
        (trend.detected_at - since) / DAY
        for trend in trends.on_record(scene)
        if trend.details["measure"] in measures and trend.details["direction"] == direction
    )
    return min((wait for wait in waits if wait > 0), default=None)


if __name__ == "__main__":
    main()
