"""How often, and how soon, a busy motion sensor that stops for good is called faulty.

In each trial one sensor's rows end at a random moment, and the rest of the home goes on.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.occupancy.trials import LEARNING_DAYS
from benchmarks.occupancy.variants import first_row_at
from home_rhythms_engine import replay
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers import read_recording

# A sensor is busy if it has this many rows on each of the days around its death.
BUSY_ROWS, DAYS_AROUND = 30, 3
WAITED_DAYS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--homes", type=Path, required=True, help="folders with history.csv and home.json"
    )
    parser.add_argument("--match", default="*", help="a pattern for the folders' names")
    parser.add_argument("--trials", type=int, default=10, help="in each home")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    homes = []
    for path in sorted(options.homes.glob(f"{options.match}/history.csv")):
        recording = read_recording([path], path.with_name("home.json"))
        if chances := list(deaths(recording, random := Random(options.seed))):
            tried = random.sample(chances, min(options.trials, len(chances)))
            homes.append([hours_to_fault(recording, *death) for death in tried])
            print(f"{path.parent.name:22} {describe(homes[-1])}", flush=True)
    if not homes:
        parser.error(f"{options.homes} has no home with a busy motion sensor")
    groups = {"first, third, ...": homes[::2], "second, fourth, ...": homes[1::2], "all": homes}
    for name, group in groups.items():
        if group:
            print(f"{name:22} {describe([wait for waits in group for wait in waits])}")


def deaths(recording: Recording, random: Random) -> Iterator[tuple[str, float]]:
    """A moment of each day for each motion sensor that is busy then, clear of the record's gaps."""
    days = np.arange(first_row_at(recording), recording.last_row_at, DAY)
    for name, entity in recording.entities.items():
        if entity.device_class != "motion" or name not in recording.rows:
            continue
        is_busy = np.diff(recording.rows[name].times.searchsorted(days)) >= BUSY_ROWS
        for day in range(LEARNING_DAYS, len(days) - WAITED_DAYS - 1):
            gaps = recording.gaps.clip(days[day - 1], days[day + WAITED_DAYS + 1])
            if is_busy[day - DAYS_AROUND : day + DAYS_AROUND].all() and not gaps:
                yield name, float(days[day]) + random.uniform(0, DAY)


def hours_to_fault(recording: Recording, name: str, dies: float) -> float:
    """Until an observation names the sensor, or infinity if none does in the days waited."""
    rows = recording.rows[name].between(-np.inf, dies)
    if rows.states[-1] == "on":
        rows = rows.between(-np.inf, rows.times[-1] - 0.001)
    until = dies + WAITED_DAYS * DAY
    broken = replace(recording, rows={**recording.rows, name: rows})
    engine = replay.load(broken, until, Settings(), ["faults"])
    replay.run(engine, until)
    scene = engine.scene(until)
    waits = (
        (row.detected_at - dies) / HOUR
        for row in scene.ledger.observations.values()
        if row.kind is Kind.SENSOR_FAULT and scene.find(name).key in row.entities
    )
    return min((wait for wait in waits if wait > 0), default=np.inf)


def describe(waits: list[float]) -> str:
    two, ever = (int((np.array(waits) <= days * 24).sum()) for days in (2, WAITED_DAYS))
    return (
        f"{len(waits):3} trials: {two} named in two days and {ever} in {WAITED_DAYS},"
        f" after a median of {np.median(waits):.0f} h"
    )


if __name__ == "__main__":
    main()
