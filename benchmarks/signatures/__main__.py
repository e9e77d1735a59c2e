"""Usage: python -m benchmarks.signatures [--homes DIR] [--seed N] [--sensors N] [--sizes N...]"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import numpy as np
from numpy.random import Generator

from home_rhythms_engine import replay
from home_rhythms_engine.alerts import alerts
from home_rhythms_engine.detectors.registry import THINGS
from home_rhythms_engine.detectors.signatures.device_classes import has_signature
from home_rhythms_engine.detectors.signatures.signature import Signature
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.readings import SLOT_SECONDS
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.store.codec import encode

from .sensors import POPULATIONS, START, Series
from .trials import FRIDGE_FAULTS, ROOM_FAULTS, Fault, deviations, hours_to_notice, recording_of

SIMULATED_DAYS = 60
FIRST_ONSET_DAY = 14
ONSETS_PER_REAL_SENSOR = 50
ONSETS_PER_SIMULATED_SENSOR = 3
COSTED_SENSORS = 100


def try_faults(
    many: Iterable[Series], faults: Sequence[Fault], onsets: int, random: Generator
) -> None:
    trials = [
        (series, onset)
        for series in many
        for onset in random.uniform(
            series.times[0] + FIRST_ONSET_DAY * DAY, series.times[-1] - DAY, onsets
        )
    ]
    for fault in faults:
        hours = [h for series, onset in trials if (h := hours_to_notice(series, fault, onset))]
        delay = f", in a median of {median(hours):.1f} h" if hours else ""
        print(f"  {fault.name}: {len(hours)} of {len(trials)} within {fault.within_hours} h{delay}")


def simulated(count: int, random: Generator) -> None:
    for name, draw in POPULATIONS.items():
        many = [draw(random, SIMULATED_DAYS) for _ in range(count)]
        found = sum(len(deviations(recording_of(row), row.times[-1])) for row in many)
        print(f"simulated {name}: {found} in {count * SIMULATED_DAYS / 30:.0f} sensor-months")
        faults = {"fridges": FRIDGE_FAULTS, "rooms": ROOM_FAULTS}.get(name, ())
        try_faults(many, faults, ONSETS_PER_SIMULATED_SENSOR, random)


def real(folder: Path, random: Generator) -> None:
    recording = read_recording([folder / "history.csv"], folder / "home.json")
    sensors = [e for e in recording.entities.values() if e.domain == "sensor" and has_signature(e)]
    if not sensors:
        return
    labels = [
        [datetime.fromisoformat(row[edge]).timestamp() for edge in ("start", "end")]
        for row in json.loads((folder / "home.json").read_text()).get("anomalies", [])
    ]
    start, until = min(rows.times[0] for rows in recording.rows.values()), recording.last_row_at
    moments = [row.detected_at for row in deviations(recording, until)]
    others = sum(not any(a <= at <= b for a, b in labels) for at in moments)
    print(
        f"{folder.name}: {others} in {len(sensors) * (until - start) / DAY / 30:.1f} sensor-months"
    )
    if labels:
        noticed = sum(any(a <= at <= b for at in moments) for a, b in labels)
        print(f"  labelled anomalies: {noticed} of {len(labels)}")
    for entity in sensors:
        if "fridge" in entity.entity_id or "freezer" in entity.entity_id:
            rows = recording.rows[entity.entity_id]
            series = Series(
                entity.device_class, entity.unit, rows.times, np.array(rows.states, float)
            )
            try_faults([series], FRIDGE_FAULTS, ONSETS_PER_REAL_SENSOR, random)


def one_home(sorts: Sequence[str], days: int, random: Generator) -> Recording:
    """A home with a sound sensor of each of these sorts, eight to a room."""
    home = Recording("UTC", {}, {})
    for number, sort in enumerate(sorts):
        one = recording_of(POPULATIONS[sort](random, days))
        (entity,), (rows,), name = one.entities.values(), one.rows.values(), f"sensor.s{number}"
        home.entities[name] = replace(entity, entity_id=name, area=f"room {number // 8}")
        home.rows[name] = rows
    return home


def false_alerts(size: int, homes: int, random: Generator) -> None:
    """The alerts of homes of one size in which nothing is wrong."""
    raised: Counter[str] = Counter()
    until = START + SIMULATED_DAYS * DAY
    for _ in range(homes):
        home = one_home([*islice(cycle(POPULATIONS), size)], SIMULATED_DAYS, random)
        engine = replay.load(home, until, Settings())
        replay.run(engine, until)
        raised.update(alert.situation.value for alert in alerts(engine.scene(until)))
    months = homes * (SIMULATED_DAYS - FIRST_ONSET_DAY) / 30
    print(f"{size} sensors: {raised.total() / months:.2f} alerts a month", dict(raised), flush=True)


def cost(random: Generator) -> None:
    """One cycle and one live check, each from a cold cache."""
    home, now = one_home(["fridges", "rooms"] * (COSTED_SENSORS // 2), 30, random), START + 29 * DAY
    engine = replay.load(home, now + DAY, Settings())
    began = time.process_time()
    with engine.editing(now) as scene:
        THINGS.cycle(scene)
    learned = time.process_time()
    with engine.editing(now + SLOT_SECONDS) as scene:
        THINGS.check(scene, now)
    checked = time.process_time()
    size = median(len(encode(row)) for row in scene.shelf(Signature).values())
    print(
        f"{COSTED_SENSORS} sensors: cycle {learned - began:.2f} s, check {checked - learned:.2f} s "
        f"of CPU; {size:.0f} bytes a signature"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Deviations in sound sensors, and faults noticed.")
    parser.add_argument("--homes", type=Path, help="a folder of real homes, in place of simulation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sensors", type=int, default=40, help="how many to simulate of each sort")
    parser.add_argument("--sizes", type=int, nargs="+", help="count alerts in homes of these sizes")
    options = parser.parse_args()
    random = np.random.default_rng(options.seed)
    if options.sizes:
        for size in options.sizes:
            false_alerts(size, max(options.sizes) // size, random)
    elif options.homes:
        for history in sorted(options.homes.glob("*/history.csv")):
            real(history.parent, random)
    else:
        simulated(options.sensors, random)
        cost(random)


if __name__ == "__main__":
    main()
