"""What a question costs in a home of 100 entities, over a year and over a month.

python -m benchmarks.questions.cost [--per-day N]
"""

import argparse
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from home_rhythms_engine.intake import take_recording
from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.model.clock import DAY, Clock
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store

from .homes import START, made_up_home

ENTITIES = 100
REPEATS = 40
QUESTIONS = (
    "When did the porch door last open?",
    "How many times did the porch door open last week?",
    "When did the porch door first open {period}?",
    "Did the porch door open {period}?",
    "How many times did the porch door open {period}?",
    "How long was the porch door open {period}?",
    "When did the porch door first open after the larder door last opened {period}?",
)


def engine_of(days: int, per_day: float, folder: Path) -> Engine:
    """An engine over a stored home of `ENTITIES` entities, with this many days of history."""
    recording = made_up_home(1, ENTITIES, days + 1, per_day)
    doors = [row for row in recording.entities.values() if row.device_class == "door"]
    for door, name in zip(doors, ("Porch door", "Larder door"), strict=False):
        recording.entities[door.entity_id] = replace(door, name=name)
    now, store = START + (days + 1) * DAY, Store(folder / f"{days}.db")
    with store.transaction():
        take_recording(store, Settings(), recording, now)
    return Engine(store, Settings(), Clock(ZoneInfo(recording.time_zone)))


def cost(engine: Engine, days: int, template: str) -> float:
    """Milliseconds of CPU for a question about all the days, asked of a new scene."""
    question, began = template.format(period=f"in the past {days} days"), time.process_time()
    answer = ask(engine.scene(START + (days + 1) * DAY), question)
    if answer["reason"] not in (None, "no_such_event"):
        raise SystemExit(f"{question} {answer['text']}")
    return 1000 * (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--per-day", type=float, default=10, help="openings of each thing")
    per_day, ratios = parser.parse_args().per_day, []
    with tempfile.TemporaryDirectory() as folder:
        engines = {days: engine_of(days, per_day, Path(folder)) for days in (30, 365)}
        for question in QUESTIONS:
            # In turns, so that a busy machine slows both alike.
            turns = [
                [cost(e, days, question) for days, e in engines.items()] for _ in range(REPEATS)
            ]
            month, year = np.median(turns, axis=0)
            ratios.append(year / month)
            print(f"month {month:5.1f} ms, year {year:5.1f} ms, ratio {ratios[-1]:.2f}: {question}")
        for engine in engines.values():
            engine.store.close()
    if max(ratios) > 2:
        raise SystemExit("A year costs more than twice a month.")


if __name__ == "__main__":
    main()
