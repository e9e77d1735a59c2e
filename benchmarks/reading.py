"""Time and memory of reading a large history file, against merely parsing it.

python -m benchmarks.reading
"""

import csv
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.readers import read_recording

ENTITIES, ROWS_EACH, DAYS = 550, 1640, 28
START = datetime(2026, 1, 5, tzinfo=UTC).timestamp()
SPELLINGS = {
    "as downloaded": "%Y-%m-%dT%H:%M:%S.%fZ",
    "no offset": "%Y-%m-%d %H:%M:%S",
    "spreadsheet": "%d/%m/%Y %H:%M:%S",
}


def write(path: Path, spelling: str) -> None:
    random = Random(1)
    with path.open("w") as file:
        file.write("entity_id,state,last_changed\n")
        for entity in range(ENTITIES):
            for row, second in enumerate(sorted(random.sample(range(DAYS * DAY), ROWS_EACH))):
                written = datetime.fromtimestamp(START + second, UTC).strftime(spelling)
                file.write(f"binary_sensor.motion_{entity},{('off', 'on')[row % 2]},{written}\n")


def parse(path: Path) -> None:
    with path.open() as file:
        rows = csv.reader(file)
        next(rows)
        for row in rows:
            datetime.fromisoformat(row[2]).timestamp()


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "history.csv"
        for number, (name, spelling) in enumerate(SPELLINGS.items()):
            write(path, spelling)
            if not number:
                print(f"parsing alone: {cpu_seconds(partial(parse, path)):.1f} s")
            seconds = cpu_seconds(partial(read_recording, [path], time_zone="Europe/Berlin"))
            print(f"{name}: {seconds:.1f} s")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"peak memory: {peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f} MB")


if __name__ == "__main__":
    main()
