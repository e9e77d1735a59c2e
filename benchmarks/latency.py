"""How late a watch fires, and how long a question takes, while long work is going on.

python -m benchmarks.latency

A real Home Assistant runs on loopback, with the 550 entities and four weeks of
`benchmarks.home_assistant`. One of its watches is due every five seconds, and it is asked a
question twice a second. These are wall times, so use a machine that has nothing else to do.
"""

import asyncio
import json
import os
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import Any

import aiohttp
import numpy as np

from demo.instance import DOMAIN, Instance
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, MINUTE
from home_rhythms_engine.model.entities import Entity, Rows

from .home_assistant import DAYS, busy_home

# Each door must open once a minute. They take turns, and each turn comes five seconds too late.
DOORS = [f"binary_sensor.door_{number}" for number in range(13)]
DEADLINE_EVERY_SECONDS = 5
QUESTION_EVERY_SECONDS = 0.5
QUESTIONS = ("When did door 3 last open?", "How many times did lamp 7 turn on last week?")
# Quick work is repeated for this long, so that several deadlines fall into it.
SHORTEST_PHASE_SECONDS = 20
EVENT = f"event.{DOMAIN}_observation"


def iso(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat()


def watched_home(now: float) -> Recording:
    home = busy_home(now)
    for door in DOORS:
        home.entities[door] = Entity(door, door, "door")
        home.rows[door] = Rows(np.array([now - DAY]), ["off"])
    for name, entity in home.entities.items():
        home.entities[name] = replace(
            entity, name=name.split(".")[1].replace("_", " "), area_name=entity.area
        )
    return home


def allowed_folder(instance: Instance) -> Path:
    """Make a folder that the instance may import from and export to."""
    (folder := instance.folder / "media").mkdir()
    settings = instance.folder / "configuration.yaml"
    allowed = f"homeassistant:\n  allowlist_external_dirs: [{json.dumps(str(folder))}]\n"
    settings.write_text(settings.read_text().replace("homeassistant:\n", allowed, 1))
    return folder


def write_history(path: Path, rows: dict[str, Rows]) -> str:
    lines = (
        f"{name},{state},{iso(at)}\n"
        for name, its in rows.items()
        for at, state in zip(its.times, its.states, strict=True)
    )
    path.write_text("entity_id,state,last_changed\n" + "".join(lines))
    return str(path)


class Trial:
    """Keeps deadlines and questions coming, and notes when each kind of work went on."""

    def __init__(self, instance: Instance) -> None:
        self.instance, self.admin, self.over = instance, instance.admin, Event()
        self.phases: dict[str, tuple[float, float]] = {}
        self.answers: list[tuple[float, float]] = []
        """When each question was asked, and the seconds that it took."""

    def call(self, action: str, **data: Any) -> None:
        self.admin.call(f"{DOMAIN}.{action}", **data)

    def open_doors(self) -> None:
        for door in cycle(DOORS):
            for state in ("on", "off"):
                self.admin.set_state(door, state)
            if self.over.wait(DEADLINE_EVERY_SECONDS):
                return

    def ask_questions(self) -> None:
        for question in cycle(QUESTIONS):
            began = time.time()
            self.admin.call(f"{DOMAIN}.ask", response=True, question=question)
            self.answers.append((began, time.time() - began))
            if self.over.wait(QUESTION_EVERY_SECONDS):
                return

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        began = time.time()
        yield
        self.phases[name] = began, time.time()

    def repeat(self, name: str, work: Callable[[int], None]) -> None:
        with self.phase(name):
            until = time.time() + SHORTEST_PHASE_SECONDS
            for number in count():
                work(number)
                if time.time() > until:
                    break

    def set_enabled(self, enabled: bool) -> None:
        entry_id, by = self.instance.entry["entry_id"], None if enabled else "user"
        self.admin.websocket("config_entries/disable", entry_id=entry_id, disabled_by=by)

    def wait_for_percent(self, reached: Callable[[int | None], bool]) -> None:
        """Follow an import or relearning, as the panel does."""

        async def follow() -> None:
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(f"{self.instance.url}/api/websocket") as socket,
            ):
                token = self.admin.tokens["access_token"]
                await socket.send_json({"type": "auth", "access_token": token})
                await socket.send_json({"type": f"{DOMAIN}/subscribe", "id": 1})
                async for message in socket:
                    overview = message.json().get("event", {}).get("overview")
                    if overview and reached(overview["import_percent"]):
                        return

        asyncio.run(follow())

    def lateness(self, since: float) -> list[tuple[float, float]]:
        """Each deadline, and the seconds until its sensor was late and its event had fired."""
        sensors = [f"sensor.{DOMAIN}_{door.split('.')[1]}" for door in DOORS]
        history: dict[str, list[dict[str, Any]]] = self.admin.websocket(
            "history/history_during_period",
            start_time=iso(since),
            entity_ids=[EVENT, *DOORS, *sensors],
            significant_changes_only=False,
        )
        found = []
        for door, sensor in zip(DOORS, sensors, strict=True):
            late = [row["lu"] for row in history[sensor] if row["s"] == "late"]
            fired = [
                row["lu"] for row in history[EVENT] if row["a"].get("subject") == f"{door}:opened"
            ]
            for due in (row["lu"] + MINUTE for row in history[door] if row["s"] == "on"):
                # The store rounds to milliseconds. One that never came counts as infinitely late.
                after = (
                    min((t for t in ts if t > due - 0.01), default=np.inf) for ts in (late, fired)
                )
                found.append((due, max(after) - due))
        return found


def set_up(trial: Trial, media: Path) -> None:
    """Add the watches, and unload before the recorder's history has been read."""
    trial.instance.install()
    for door in DOORS:
        watch = {"kind": "recurs", "events": [f"{door}:opened"], "within_minutes": 1}
        trial.admin.websocket(f"{DOMAIN}/create_watch", watch={"name": door.split(".")[1], **watch})
        trial.instance.wait_for("reload", lambda: trial.instance.entry["state"] == "loaded")
    # Watches wait for ten minutes after a restart. This file says that their doors saw none.
    shut = Rows(np.array([time.time() - HOUR, time.time()]), ["off", "off"])
    trial.call(
        "import_history", path=write_history(media / "doors.csv", dict.fromkeys(DOORS, shut))
    )
    trial.set_enabled(False)


def run(trial: Trial, media: Path, older: str) -> None:
    def forget_an_hour(number: int) -> None:
        start = time.time() - 3 * DAY - number * HOUR
        trial.call("forget", start=iso(start), end=iso(start + HOUR))
        trial.call("mine")

    with ThreadPoolExecutor() as threads:
        running = [threads.submit(trial.open_doors)]
        try:
            time.sleep(MINUTE - DEADLINE_EVERY_SECONDS)
            trial.set_enabled(True)
            running.append(threads.submit(trial.ask_questions))
            with trial.phase("recorder import"):
                trial.wait_for_percent(lambda percent: (percent or 0) >= 50)
            with trial.phase("its cycles"):
                trial.call("mine")
            trial.repeat("nothing", lambda _: time.sleep(1))
            trial.repeat("cycle", lambda _: trial.call("mine"))
            trial.repeat("export", lambda n: trial.call("export", path=str(media / f"{n}.zip")))
            with trial.phase("import_history"):
                trial.call("import_history", path=older)
            trial.repeat("relearning", forget_an_hour)
            time.sleep(DEADLINE_EVERY_SECONDS)
        finally:
            trial.over.set()
    for thread in running:
        thread.result()


def summary(samples: list[tuple[float, float]], start: float, end: float) -> str:
    seconds = [took for at, took in samples if start <= at < end]
    if not seconds:
        return "none"
    return (
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s of {len(seconds)}"
    )


def main() -> None:
    with TemporaryDirectory() as name, Instance(Path(name)) as instance:
        instance.prepare(watched_home(began := time.time()))
        media = allowed_folder(instance)
        week = {
            name: Rows(rows.times[:n], rows.states[:n])
            for name, rows in busy_home(began - 7 * DAY).rows.items()
            if (n := int(rows.times.searchsorted(began - (DAYS + 1) * DAY)))
        }
        older = write_history(media / "older.csv", week)
        trial = Trial(instance.start(install=False))
        set_up(trial, media)
        run(trial, media, older)
        deadlines = trial.lateness(began)
        for phase, (start, end) in trial.phases.items():
            print(f"During {phase} ({end - start:.0f} s)")
            print(f"  watch after its deadline: {summary(deadlines, start, end)}")
            print(f"  answer to a question:     {summary(trial.answers, start, end)}")
        print(
            f"Load on {os.cpu_count()} cores: {os.getloadavg()[1]:.1f}",
            *instance.errors(),
            sep="\n",
        )


if __name__ == "__main__":
    main()
