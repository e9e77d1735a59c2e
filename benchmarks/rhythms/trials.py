"""Replays a home and counts what was right."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from statistics import median
from typing import Any

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.rhythms import rhythms
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, weekday
from home_rhythms_engine.model.entities import Entity, Rows
from home_rhythms_engine.model.findings import Kind
from home_rhythms_engine.model.settings import Settings, Watch, WatchKind
from home_rhythms_engine.pipeline import Engine
from home_rhythms_engine.report.rhythms import salience
from home_rhythms_engine.report.watches import preview_watch
from home_rhythms_engine.scene import Scene

from .household import DAYS, IRREGULAR, SORTS, Household

PairCounts = Counter[Any]

# A ranked rhythm "matters now" if its event comes within this time.
SOON_SECONDS = 3 * HOUR
RANKED = 5
YEAR = range(20_000, 20_365)
WATCH_LEARNING_DAYS = 10


def live_through(recording: Recording, until: float, every_days: int) -> tuple[Scene, PairCounts]:
    """The last scene, and how the top of the ranking did with and without the boost."""
    engine, tally = replay.load(recording, until, Settings(), ["rhythms"]), PairCounts()
    for step, (reached, _) in enumerate(engine.steps(until)):
        if step % every_days == 0 and reached + DAY + SOON_SECONDS <= until:
            for hour in range(1, 24, 3):
                _rank(engine, reached + hour * HOUR, tally)
    return engine.scene(until), tally


def _rank(engine: Engine, now: float, tally: PairCounts) -> None:
    scene, later = engine.scene(now), engine.scene(now + SOON_SECONDS)
    rows = []
    for rhythm in rhythms(scene):
        last = scene.history.last_event(rhythm.event) or rhythm.last_seen
        comes = later.history.last_event(rhythm.event) != last
        rows.append((*salience(rhythm, now - last, scene.settings), comes))
    if len(rows) > RANKED:
        base, boost, came = np.array(rows).T
        tally["lists"] += 1
        tally["any"] += came.mean()
        for name, score in (("with", base + boost), ("without", base)):
            tally[name] += came[np.argsort(-score, kind="stable")[:RANKED]].mean()


def judge(home: Household, scene: Scene, tally: PairCounts, delays: dict[str, list[float]]) -> None:
    """Add a simulated home's results to the tally, by sort of sensor."""
    said = {scene.entity(row.event.key).entity_id: row.shape.pattern_type for row in rhythms(scene)}
    for entity_id, sort in home.sorts.items():
        key, truth = scene.find(entity_id).key, SORTS[sort]
        rows = [row for row in scene.ledger.observations.values() if row.entities == (key,)]
        tally[sort, "sensors"] += 1
        tally[sort, "right"] += said.get(entity_id) == truth
        tally[sort, "claims"] += said.get(entity_id, IRREGULAR) != IRREGULAR

        stopped = home.stopped_at.get(entity_id, np.inf)
        dormant = [row.detected_at for row in rows if row.kind is Kind.DORMANT]
        tally[sort, "days"] += round((min(stopped, home.until) - home.start) / DAY)
        tally[sort, "false dormant"] += sum(at < stopped for at in dormant)
        if stopped < np.inf:
            delay = min((at - stopped for at in dormant if at > stopped), default=np.inf)
            delays.setdefault(sort, []).append(delay / DAY)

        began = home.burst_at.get(entity_id, -DAYS * DAY)
        timely = [0 <= row.detected_at - began <= 4 * DAY for row in rows if row.kind is Kind.BURST]
        tally[sort, "planted"] += entity_id in home.burst_at
        tally[sort, "noted"] += any(timely)
        tally[sort, "false bursts"] += timely.count(False)


def mornings(recording: Recording) -> PairCounts:
    """A watch with learned times on all of a home's sensors of use, left alone and silenced."""
    until = recording.last_row_at
    scene = replay.load(recording, until, Settings()).scene(until)
    entities = scene.history.entities.values()
    words = {"door": "opened", "opening": "opened", "motion": "motion_detected"}
    events = tuple(
        f"{row.entity_id}:{words[row.device_class]}"
        for row in entities
        # A sensor counts as unavailable before its first row, and some are first used late.
        if row.device_class in words and len(scene.history.events(row.key, None, 0)) > 40
    )
    people = tuple(row.entity_id for row in entities if row.domain == "person")
    watch = Watch("w", "Morning", WatchKind.BY_TIME, events, presence=people)
    preview = preview_watch(scene, watch, 400)
    tally = Counter(judged=preview["days"]["judged"], late=len(preview["late_days"]))

    seconds = []
    first = scene.clock.day(min(rows.times[0] for rows in recording.rows.values()))
    for day in range(first + WATCH_LEARNING_DAYS, scene.clock.day(until)):
        cut, end = scene.clock.at(day, 3 * HOUR), scene.clock.at(day, 23 * HOUR)
        quiet = replay.load(_silenced(recording, cut), end, Settings()).scene(end)
        now = preview_watch(quiet, watch, 1)["now"]
        if now["reason"] not in ("away", "too_little_history"):
            tally["silenced"] += 1
            if now["state"] == "late":
                tally["noticed"] += 1
                seconds.append(
                    datetime.fromisoformat(now["late_since"]).timestamp() - cut + 3 * HOUR
                )
    tally["late_by"] = round(median(seconds)) if seconds else 0
    return tally


def regular_mornings(spread: Callable[[np.random.Generator], float]) -> PairCounts:
    """A watch with learned times on a simulated routine that never fails, for a year."""
    random = np.random.default_rng(0)
    began = [(day * 24 + 7 + 2 * (weekday(day) >= 5) + spread(random)) * HOUR for day in YEAR]
    times = np.append(YEAR[0] * DAY, np.add.outer(began, (0, 1)))
    rows = Rows(times, [("off", "on")[number % 2] for number in range(len(times))])
    entity = Entity("binary_sensor.hall", "hall", "motion")
    recording = Recording("UTC", {entity.entity_id: entity}, {entity.entity_id: rows})
    until = YEAR.stop * DAY - 1
    watch = Watch("w", "Morning", WatchKind.BY_TIME, (entity.entity_id,))
    preview = preview_watch(
        replay.load(recording, until, Settings()).scene(until), watch, len(YEAR)
    )
    return Counter(judged=preview["days"]["judged"], late=len(preview["late_days"]))


def _silenced(recording: Recording, cut: float) -> Recording:
    """Nothing changes after the cut."""
    counts = {name: int(rows.times.searchsorted(cut)) for name, rows in recording.rows.items()}
    rows = {
        name: Rows(rows.times[: counts[name]], rows.states[: counts[name]])
        for name, rows in recording.rows.items()
    }
    return replace(recording, rows=rows)
