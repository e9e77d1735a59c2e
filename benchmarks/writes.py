"""How much a live home writes to its disk in a day, which is what wears an SD card out.

python -m benchmarks.writes [--entities 150] [--days 1] [--extra 100] [--retention-days 400]

A store with four weeks of history is fed as the integration feeds it: a batch and a check every
five minutes, and one cycle a day. On top come `--extra` batches for the panel's reads, and as many
for changes of watched entities. A retention of under four weeks shows a store that is full, and so
summarises a day each day.

The bytes are those that the process hands to the kernel, with the write-ahead log and its
checkpoints. They are read from /proc, so this needs Linux.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

import numpy as np

from demo.household import simulate
from home_rhythms_engine.intake import Intake, Recording, register, take_recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE, Clock
from home_rhythms_engine.model.entities import Entity, Level, Rows
from home_rhythms_engine.model.settings import Settings, Watch, WatchKind
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.progress import Progress, write_progress
from home_rhythms_engine.store import Store
from home_rhythms_engine.store.folding import fold

LIVE_FROM = 1924992000.0  # 1 January 2031.
ZONE = "Europe/Berlin"
HISTORY_DAYS = 28
# Each cycle learns from all the history, so the last few are enough to have baselines and patterns.
LEARNING_DAYS = 7
PULSES_PER_DAY = 150
WATCH = Watch("coffee", "Coffee", WatchKind.BY_TIME, ("switch.coffee_machine_1:on",))


def home(entities: int, days: int) -> Recording:
    """A third numeric sensors, a sixth busy motion sensors, and the rest doors, lamps and such.

    All but the busy sensors come from simulated households. Home Assistant restarts twice a week.
    """
    start, end = LIVE_FROM - HISTORY_DAYS * DAY, LIVE_FROM + days * DAY
    busy, numeric = entities // 6, entities // 3
    room_for = {True: numeric, False: entities - numeric - busy}
    described, rows = {}, {}
    for wing in count(1):
        household = simulate(end, days=HISTORY_DAYS + days, time_zone=ZONE, seed=wing)
        for name, entity in household.entities.items():
            if room_for[is_numeric := entity.unit is not None]:
                room_for[is_numeric] -= 1
                entity_id, area = f"{name}_{wing}", entity.area and f"{entity.area}_{wing}"
                described[entity_id] = replace(entity, entity_id=entity_id, area=area)
                rows[entity_id] = household.rows[name]
        if not any(room_for.values()):
            break
    random = np.random.default_rng(1)
    for number in range(busy):
        entity_id = f"binary_sensor.busy_{number}"
        day = np.arange(HISTORY_DAYS + days).repeat(PULSES_PER_DAY)
        pulses = start + day * DAY + random.uniform(6, 23, len(day)) * HOUR
        times = np.sort(np.concatenate([[start], pulses, pulses + 20]))
        described[entity_id] = Entity(entity_id, entity_id, "motion", area=f"room_{number // 2}")
        rows[entity_id] = Rows(times, list(islice(cycle(("off", "on")), len(times))))
    restarts = np.arange(start + DAY, LIVE_FROM, 3.5 * DAY, dtype=np.float64)
    return Recording(ZONE, described, rows, Spans.merged(restarts, restarts + MINUTE))


def bytes_written() -> int:
    fields = dict(line.split(": ") for line in Path("/proc/self/io").read_text().splitlines())
    return int(fields["wchar"])


class Meter:
    """Adds up bytes and processor time by job, and the size of the documents written by shelf."""

    def __init__(self, store: Store) -> None:
        self.written: Counter[str] = Counter()
        self.seconds: dict[str, list[float]] = {}
        self.shelves: Counter[str] = Counter()
        store.connection.create_function("note", 2, lambda k, size: self.shelves.update({k: size}))
        for change in ("INSERT", "UPDATE"):
            store.connection.execute(
                f"""CREATE TEMP TRIGGER note_{change} AFTER {change} ON documents
                BEGIN SELECT note(new.shelf, length(new.body)); END"""
            )

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        written, began = bytes_written(), time.process_time()
        yield
        self.seconds.setdefault(name, []).append(time.process_time() - began)
        self.written[name] += bytes_written() - written

    def show(self, days: int) -> None:
        print(f"{'job':24} a day  MB a day  median ms  longest ms")
        for name, seconds in self.seconds.items():
            print(
                f"{name:24}{len(seconds) / days:6.0f}{self.written[name] / days / 1e6:10.1f}"
                f"{np.median(seconds) * 1000:11.0f}{max(seconds) * 1000:12.0f}"
            )
        print(f"{'all':30}{self.written.total() / days / 1e6:10.1f}\n\nshelf{'kB a day':>35}")
        for shelf, size in self.shelves.most_common(8):
            print(f"{shelf:30}{size / days / 1e3:10.0f}")


def schedule(days: int, extra: int) -> list[tuple[float, str]]:
    """The moments at which a batch is written, and why."""
    random, end = np.random.default_rng(2), LIVE_FROM + days * DAY
    moments = {
        "five minutes": np.arange(end - 77, LIVE_FROM, -5 * MINUTE),
        "panel": random.uniform(LIVE_FROM, end, extra * days),
        "watch": random.uniform(LIVE_FROM, end, extra * days),
    }
    return sorted((at, why) for why, times in moments.items() for at in times.tolist())


def live(engine: Engine, recording: Recording, days: int, extra: int) -> Meter:
    store, fed = engine.store, LIVE_FROM
    intake, meter = Intake(store, engine.settings, Level.LIVE), Meter(store)
    for number, (now, why) in enumerate(schedule(days, extra)):
        batch = []
        for entity_id, rows in recording.rows.items():
            # Listening begins with each entity's present state.
            first = int(rows.times.searchsorted(fed, "right")) - (number == 0)
            part = slice(first, int(rows.times.searchsorted(now, "right")))
            heard = Rows(np.maximum(rows.times[part], fed), rows.states[part])
            batch.append((recording.entities[entity_id], heard))
        with meter.job(f"batch: {why}"), store.transaction():
            for described, heard in batch:
                entity = register(store, described)
                assert entity
                intake.feed(entity.key, heard, now)
        if why == "five minutes":
            with meter.job("cycle" if engine.next_cycle_at(now) <= now else "check"):
                engine.advance(now)
        elif why == "watch":
            with meter.job("deadlines"):
                engine.check_deadlines(now)
        fed = now
    # The last day's rows are about to be folded, and that is part of their cost.
    pauses = []
    with meter.job("last fold"):
        fold(store, lambda: pauses.append(time.process_time()))
    longest = np.diff([*pauses, time.process_time()]).max(initial=0)
    print(f"The longest piece of the last fold took {longest * 1000:.0f} ms.\n")
    with meter.job("last checkpoint"):
        store.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert engine.progress and not engine.progress.failures
    return meter


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=150)
    parser.add_argument("--days", type=int, default=1)
    parser.add_argument("--extra", type=int, default=100)
    parser.add_argument("--retention-days", type=int, default=Settings().retention_days)
    options = parser.parse_args()
    recording = home(options.entities, options.days)
    with TemporaryDirectory() as folder, closing(Store(Path(folder, "writes.db"))) as store:
        settings = Settings(watches=(WATCH,), retention_days=options.retention_days)
        engine = Engine(store, settings, Clock(ZoneInfo(ZONE)))
        with store.transaction():
            take_recording(store, engine.settings, recording, LIVE_FROM)
            write_progress(store, Progress(LIVE_FROM - LEARNING_DAYS * DAY))
        engine.advance(LIVE_FROM)
        store.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        live(engine, recording, options.days, options.extra).show(options.days)


if __name__ == "__main__":
    main()
