"""Nights and outings against what residents wrote down, and how soon getting up is known.

Every home gives the share of days on which each measure is known. One with a `labels.csv` (`start`,
`end`, and a `label` of `asleep`, `toilet` or `out`) is also judged against it, without its `person`
entities, which were made from those labels.
"""

import argparse
import csv
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.detectors import days
from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.days import Day, Measure
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.model.spans import Spans
from home_rhythms_engine.readers import read_recording
from home_rhythms_engine.scene import Scene

# Diaries are kept by hand, so a time or a length this close is right.
NEAR_SECONDS = 30 * MINUTE
# Labels closer than this are one trip or one outing, and a shorter absence is no outing.
JOINED_SECONDS = 15 * MINUTE

Results = defaultdict[str, list[float]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--homes", type=Path, required=True, help="folders with history.csv and home.json"
    )
    parser.add_argument("--match", default="*", help="a pattern for the folders' names")
    options = parser.parse_args()
    if not (paths := sorted(options.homes.glob(f"{options.match}/history.csv"))):
        parser.error(f"{options.homes} has no such home")
    everything: Results = defaultdict(list)
    for path in paths:
        results = evaluate(path)
        print(f"{path.parent.name:22} {describe(results)}", flush=True)
        for name, values in results.items():
            everything[name] += values
    print(f"{'all':22} {describe(everything)}")


def evaluate(path: Path) -> Results:
    recording, labels = read_recording([path], path.with_name("home.json")), read_labels(path)
    until = recording.last_row_at
    if labels:
        rows = {name: its for name, its in recording.rows.items() if not name.startswith("person.")}
        recording = replace(recording, rows=rows)
    engine = replay.load(recording, until, Settings(), ["days"])
    risings: dict[int, days.Rising | None] = {}

    def note_rising(reached: float) -> None:
        """With only what had been learned by then."""
        day = engine.clock.day(reached) - 1
        risings.setdefault(day, days.rising(engine.scene(reached), day))

    replay.run(engine, until, note_rising)
    scene, results = engine.scene(until), defaultdict[str, list[float]](list)
    for row in days.days_between(scene, 0, scene.clock.day(until) - 1)[1:]:
        for measure in Measure:
            results[f"known {measure}"].append(measure not in row.unknown)
        if row.got_up and (risen := risings.get(row.day)):
            results["minutes"].append((risen.known_at - row.got_up) / MINUTE)
        for measure, true in written_down(scene, labels, row).items() if labels else ():
            found, slack = getattr(row, measure), 0 if isinstance(true, int) else NEAR_SECONDS
            results[f"right {measure}"].append(found is not None and abs(found - true) <= slack)
    return results


def read_labels(history: Path) -> dict[str, Spans]:
    if not (path := history.with_name("labels.csv")).exists():
        return {}
    pairs = defaultdict(list)
    for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
        start, end = (datetime.fromisoformat(row[edge]).timestamp() for edge in ("start", "end"))
        pairs[row["label"]].append((start, end))
    return {label: Spans.of(pairs[label]) for label in ("asleep", "toilet", "out")}


def written_down(scene: Scene, labels: dict[str, Spans], row: Day) -> dict[Measure, float]:
    """The measures that the labels give for a day, if the diary was being kept."""
    start, end = scene.clock.at(row.day), scene.clock.at(row.day + 1)
    true: dict[Measure, float] = {}
    for bed, up in labels["asleep"].bridged(HOUR):
        if up - bed >= 3 * HOUR and start + 3 * HOUR < up < start + 14 * HOUR:
            times_up = (~labels["asleep"]).clip(bed, up) | labels["toilet"].clip(bed, up)
            trips = times_up.bridged(JOINED_SECONDS)
            within = (trips.starts > bed + JOINED_SECONDS) & (trips.ends < up - JOINED_SECONDS)
            true = {Measure.WENT_TO_BED: bed, Measure.GOT_UP: up}
            true[Measure.NIGHT_TRIPS] = int(within.sum())
    nights = labels["asleep"] | labels["out"]
    if nights.contains(np.array([start, end]) + 5 * HOUR).all():
        out = labels["out"].bridged(JOINED_SECONDS)
        begun = out.starts[out.ends - out.starts >= JOINED_SECONDS]
        true[Measure.OUTINGS] = int(((begun >= start) & (begun < end)).sum())
        true[Measure.SECONDS_OUT] = labels["out"].clip(start, end).seconds
    return true


def describe(results: Results) -> str:
    known = (f"{np.mean(results[f'known {measure}'] or 0):.0%}" for measure in Measure)
    text = f"{len(results['known got_up']):4} days, known {'/'.join(known)}"
    if minutes := results["minutes"]:
        early = np.mean(np.array(minutes) < -NEAR_SECONDS / MINUTE)
        text += f"; up known after {np.median(minutes):.0f} min, for a trip on {early:.1%}"
    judged = ((measure, results[f"right {measure}"]) for measure in Measure)
    right = [f"{measure} {sum(its)} of {len(its)}" for measure, its in judged if its]
    return f"{text}; right: {', '.join(right)}" if right else text


if __name__ == "__main__":
    main()
