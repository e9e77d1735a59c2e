"""Five simulated years of a 100-entity home: does the cycle stay flat, and the file level off?

python -m benchmarks.years [--years 5]
"""

import argparse
import statistics
import time
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from demo.household import simulate
from home_rhythms_engine.intake import Intake, register
from home_rhythms_engine.model.clock import DAY, MINUTE, Clock
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.store import Store

ENTITIES = 100
END = 1924992000.0  # 1 January 2031.
ZONE = "Europe/Berlin"
STRETCH_DAYS = 73
TIMED_DAYS = 3


def wings(days: int) -> list[tuple[Entity, Rows]]:
    """Several simulated households, as the wings of one home."""

    def wing(number: int) -> list[tuple[Entity, Rows]]:
        recording = simulate(END, days=days, time_zone=ZONE, seed=number)
        return [
            (replace(e, entity_id=f"{name}_{number}", area=e.area and f"{e.area}_{number}"), rows)
            for name, rows in recording.rows.items()
            for e in [recording.entities[name]]
        ]

    return list(islice((pair for number in count(1) for pair in wing(number)), ENTITIES))


def seconds_to_advance(engine: Engine, until: float) -> float:
    began = time.process_time()
    engine.advance(until)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--years", type=int, default=5)
    days = 365 * parser.parse_args().years
    home, start = wings(days), END - days * DAY
    with TemporaryDirectory() as folder:
        store = Store(Path(folder, "years.db"))
        engine = Engine(store, Settings(), Clock(ZoneInfo(ZONE)))
        intake = Intake(store, engine.settings, Level.SIMULATED)
        print("year  cycle s  file MB     events")
        cycles, fed = [], 0.0
        for day in range(STRETCH_DAYS, days + 1, STRETCH_DAYS):
            end = start + day * DAY
            with store.transaction():
                for described, rows in home:
                    entity = register(store, described)
                    assert entity
                    intake.feed(entity.key, rows.between(fed, end), end)
            engine.advance(end - (TIMED_DAYS + 1) * DAY)
            for _ in range(TIMED_DAYS):
                # Each advance reads the store afresh, as a live installation's does.
                due = engine.next_cycle_at(end)
                engine.advance(due - 5 * MINUTE)
                cycles.append(seconds_to_advance(engine, due))
            engine.advance(fed := end)
            assert engine.progress and not engine.progress.failures
            if day % 365 == 0:
                cycle = statistics.median(cycles)
                size, events = store.size_bytes() / 1e6, store.timeline.event_count()
                print(f"{day // 365:4} {cycle:8.2f} {size:8.1f} {events:10}", flush=True)
                cycles = []
        store.close()


if __name__ == "__main__":
    main()
