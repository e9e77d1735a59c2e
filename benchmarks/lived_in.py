"""Time and memory of a whole replay of a home with real correlations, against parsing its file.

python -m benchmarks.lived_in [--flats 10] [--days 28] [--seed 1] [--keep FOLDER]

Unrelated sensors cost next to nothing, since the screen drops their pairs. Here residents walk
through a flat on their errands, so that hundreds of pairs are real and must be tested.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE

START = datetime(2026, 2, 2, tzinfo=UTC).timestamp()
RESIDENTS = 3
# Each room, the room that it is entered from, and the minutes that an errand there takes.
ROOMS = {
    "hall": ("", 1),
    "landing": ("hall", 1),
    "kitchen": ("hall", 15),
    "pantry": ("kitchen", 1),
    "utility": ("kitchen", 4),
    "dining": ("kitchen", 25),
    "lounge": ("hall", 45),
    "terrace": ("lounge", 15),
    "toilet": ("hall", 3),
    "garage": ("hall", 10),
    "study": ("landing", 45),
    "bathroom": ("landing", 10),
    "bedroom": ("landing", 20),
    "dressing": ("bedroom", 4),
    "nursery": ("landing", 20),
}
# Each room's entities, by the end of their ids: the domain and the device class.
THINGS = {
    "door": ("binary_sensor", "door"),
    "motion": ("binary_sensor", "motion"),
    "seat": ("binary_sensor", "occupancy"),
    "drawer": ("binary_sensor", "opening"),
    "ceiling": ("light", None),
    "socket": ("switch", None),
}
PARSE = """import csv, datetime, sys
rows = csv.reader(open(sys.argv[1]))
next(rows)
for row in rows:
    datetime.datetime.fromisoformat(row[2]).timestamp()"""

Use = tuple[str, str, float, float]
"""A room, a thing in it, and when that went on and off."""


def way(here: str, there: str) -> list[str]:
    """The rooms that are entered on the way, the last of which is `there`."""

    def from_hall(room: str) -> list[str]:
        return [*from_hall(ROOMS[room][0]), room] if room else []

    back, forth = from_hall(here), from_hall(there)
    shared = len(set(back) & set(forth))
    return back[shared - 1 : -1][::-1] + forth[shared:]


def one_day(random: Random, midnight: float) -> Iterator[Use]:
    """What one resident uses between getting up and going to bed."""
    here, now = "bedroom", midnight + random.gauss(7, 0.6) * HOUR
    bedtime = midnight + random.gauss(22.5, 0.5) * HOUR
    while now < bedtime:
        there = random.choice([room for room in ROOMS if room != here])
        for here in way(here, there):  # noqa: B020
            now += random.uniform(3, 9)
            if random.random() < 0.5:
                yield here, "door", now, now + random.uniform(3, 8)
            if random.random() < 0.9:
                yield here, "motion", now + random.uniform(1, 3), now + 30
        leaves = now + 20 + random.expovariate(1 / (ROOMS[here][1] * MINUTE))
        if random.random() < 0.7:
            yield here, "ceiling", now + random.uniform(2, 6), leaves
        for thing, share in (("seat", 0.6), ("socket", 0.3)):
            if random.random() < share:
                yield here, thing, now + random.uniform(6, 18), leaves - random.uniform(0, 2)
        if random.random() < 0.4:
            opened = random.uniform(now, leaves)
            yield here, "drawer", opened, opened + random.uniform(2, 15)
        now = leaves


def write_home(folder: Path, flats: int, days: int, seed: int) -> None:
    """Write `history.csv` and `home.json`."""
    random, entities = Random(seed), {}
    with (folder / "history.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["entity_id", "state", "last_changed"])
        for flat in range(flats):
            uses = defaultdict(list)
            for day in [*range(days)] * RESIDENTS:
                for room, thing, on, off in one_day(random, START + day * DAY):
                    uses[room, thing].append((on, off))
            for (room, thing), spells in uses.items():
                domain, device_class = THINGS[thing]
                entity_id = f"{domain}.{room}_{flat}_{thing}"
                entities[entity_id] = {"device_class": device_class, "area": f"{room} {flat}"}
                writer.writerows((entity_id, state, iso(at)) for at, state in changes(spells))
    (folder / "home.json").write_text(json.dumps({"time_zone": "UTC", "entities": entities}))


def changes(spells: list[tuple[float, float]]) -> list[tuple[float, str]]:
    """A thing stays on for as long as anyone uses it."""
    rows = [(START, "off")]
    for on, off in sorted(spells):
        if on > rows[-1][0]:
            rows += [(on, "on"), (off, "off")]
        else:
            rows[-1] = max(rows[-1][0], off), "off"
    return rows


def iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="milliseconds")


def cost(arguments: list[str], output: Path) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of a Python process."""
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    with output.open("w") as file:
        child = subprocess.Popen([sys.executable, *arguments], stdout=file, env=one_thread)
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise SystemExit(f"failed: {arguments}")
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--flats", type=int, default=1, help="of 90 entities each")
    parser.add_argument("--days", type=int, default=28)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="an existing folder for the home and its report")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        write_home(folder, options.flats, options.days, options.seed)
        history, home, output = folder / "history.csv", folder / "home.json", folder / "report.json"
        parsing = min(cost(["-c", PARSE, str(history)], output)[0] for _ in range(3))
        replay = ["replay", str(history), "--home", str(home), "--json"]
        seconds, megabytes = cost(["-m", "home_rhythms_engine.cli", *replay], output)
        report = json.loads(output.read_text())
    statuses = Counter(row["status"] for row in report["patterns"])
    print(f"{report['entity_count']} entities, {report['cycles']} cycles")
    print(f"CPU time: {seconds:.1f} s, {seconds / parsing:.0f} times parsing ({parsing:.2f} s)")
    print(f"peak memory: {megabytes:.0f} MB")
    print(f"patterns: {statuses['confirmed']} confirmed of {statuses.total()}")
    print(f"alerts: {len(report['alerts'])}")


if __name__ == "__main__":
    main()
