"""How long importing, exporting and forgetting take, and how long they keep urgent work waiting.

python -m benchmarks.upkeep [--entities 400] [--days 400]

A quarter of the entities are numeric. The wait is the longest stretch without a call of
`allow_stop`. Times are the processor's: a slow disk adds its own to what writes the whole store.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, Clock
from home_rhythms_engine.model.entities import Entity, Rows
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.progress import Progress, write_progress
from home_rhythms_engine.scene import Scene
from home_rhythms_engine.store import Store
from home_rhythms_engine.upkeep.archive import open_export
from home_rhythms_engine.upkeep.export import write_export
from home_rhythms_engine.upkeep.forget import forget_entities, forget_everything, forget_period
from home_rhythms_engine.upkeep.imports import import_export, import_recording
from home_rhythms_engine.upkeep.mend import find_damage

NOW = 1_800_000_000.0
ROWS_PER_DAY = 30


class Stopwatch:
    """Notes the processor time at each chance to stop."""

    def __init__(self) -> None:
        self._marks: list[float] = []

    def should_stop(self) -> bool:
        if (now := time.thread_time()) - self._marks[-1] > 0.001:
            self._marks.append(now)
        return False

    def scene(self, store: Store) -> Scene:
        return Engine(store, Settings(), Clock(UTC), should_stop=self.should_stop).scene(NOW)

    @contextmanager
    def timing(self, name: str, on_worker: bool = True) -> Iterator[None]:
        self._marks = [time.thread_time()]
        yield
        *earlier, last = np.diff([*self._marks, time.thread_time()])
        waits = f"wait {max(earlier, default=0):.2f} s, and {last:.2f} s at its end"
        total = sum(earlier) + last
        print(f"{name:22}{total:6.1f} s, {waits if on_worker else 'beside the worker'}", flush=True)


def recording(count: int, days: int) -> Recording:
    random, entities, rows = np.random.default_rng(1), {}, {}
    for number in range(count):
        times = np.sort(random.uniform(NOW - days * DAY, NOW, days * ROWS_PER_DAY)).round(3)
        if number % 4:
            entity = Entity(f"binary_sensor.door_{number}", f"Door {number}", "door")
            states = ["off", "on"] * (len(times) // 2)
        else:
            entity = Entity(f"sensor.room_{number}", f"Room {number}", "temperature", "°C")
            states = list(map(str, random.normal(20, 1, len(times)).round(1).tolist()))
        entities[entity.entity_id], rows[entity.entity_id] = entity, Rows(times, states)
    return Recording("UTC", entities, rows)


def measure(folder: Path, count: int, days: int) -> None:
    watch, path, archive = Stopwatch(), folder / "store.db", folder / "all.zip"
    with closing(Store(path)) as store:
        rows = recording(count, days)
        with watch.timing("import a recording"):
            import_recording(watch.scene(store), rows)
        with store.transaction():
            write_progress(store, Progress(NOW))
        Engine(store, Settings(), Clock(UTC)).mine(NOW)
        print(f"{store.size_bytes() / 1e6:.0f} MB, {store.timeline.event_count():,} events")
        with watch.timing("export", on_worker=False):
            write_export(path, archive, folder / "temporary", {}, watch.scene)
    with closing(Store(path)) as store:
        with watch.timing("look for damage", on_worker=False):
            find_damage(store)
        allow_stop = watch.scene(store).allow_stop
        with watch.timing("forget an entity"):
            forget_entities(store, [next(iter(store.entities.values()))], NOW, allow_stop)
        with watch.timing("forget a month"):
            forget_period(store, NOW - 40 * DAY, NOW - 10 * DAY, None, allow_stop)
        with open_export(archive, folder / "temporary") as (exported, _):
            with watch.timing("merge an export"):
                import_export(watch.scene(store), exported)
            with watch.timing("forget everything"):
                forget_everything(store, NOW)
            import_recording(watch.scene(store), recording(count, 2))
            with watch.timing("restore an export"):
                import_export(watch.scene(store), exported)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=400)
    parser.add_argument("--days", type=int, default=400)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        measure(Path(name), options.entities, options.days)
