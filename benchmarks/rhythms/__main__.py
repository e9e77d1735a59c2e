"""Measures rhythms, dormancy, bursts, the ranking and learned deadlines."""

import argparse
from collections import Counter
from pathlib import Path
from statistics import median

from home_rhythms_engine.detectors.rhythms import rhythms
from home_rhythms_engine.model.clock import DAY, hhmm
from home_rhythms_engine.readers import read_recording

from .household import IRREGULAR, SORTS, household
from .trials import PairCounts, judge, live_through, mornings, regular_mornings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="folders with history.csv and home.json")
    parser.add_argument("--seeds", type=int, default=3, help="how many homes to simulate")
    arguments = parser.parse_args()
    if arguments.seeds:
        synthetic(arguments.seeds)
    if arguments.homes:
        real(arguments.homes)


def synthetic(seeds: int) -> None:
    tally, ranking = PairCounts(), PairCounts()
    delays: dict[str, list[float]] = {}
    for seed in range(seeds):
        home = household(seed)
        scene, ranked = live_through(home.recording, home.until, every_days=20)
        ranking += ranked
        judge(home, scene, tally, delays)
    print("Synthetic")
    for sort in SORTS:
        its = {name: count for (whose, name), count in tally.items() if whose == sort}
        years = its["days"] / 365
        line = f"  {sort}: right type {its['right']}/{its['sensors']}"
        line += f"; a sensor-year has {its['false dormant'] / years:.2f} false dormancies"
        line += f" and {its['false bursts'] / years:.2f} false bursts"
        if days := delays.get(sort):
            line += f"; {len(days)} stops noticed after a median of {median(days):.1f} days"
            line += f", at most {max(days):.1f}"
        if its["planted"]:
            line += f"; fourfold bursts noted {its['noted']}/{its['planted']}"
        print(line)

    def total(name: str, regular_only: bool = False) -> float:
        return sum(tally[s, name] for s in SORTS if not regular_only or SORTS[s] != IRREGULAR)

    right = total("right", True)
    print(f"  precision {right / total('claims'):.3f}, recall {right / total('sensors', True):.3f}")
    for name in ("false dormant", "false bursts"):
        print(f"  {name}: {total(name)} in {total('days') / 365:.0f} sensor-years")
    print(f"  {_ranking(ranking)}")
    for name, watch in (
        ("normal, 20 minutes", regular_mornings(lambda random: random.normal(0, 1 / 3))),
        ("skewed to the late side", regular_mornings(lambda random: random.lognormal(-0.4, 0.6))),
    ):
        print(f"  morning watch, {name}: late on {watch['late']} of {watch['judged']} days")


def real(folder: Path) -> None:
    print("Real homes")
    for path in sorted(folder.glob("*/history.csv")):
        recording = read_recording([path], path.with_name("home.json"))
        if sum(row.domain == "binary_sensor" for row in recording.entities.values()) < 5:
            continue
        scene, ranking = live_through(recording, recording.last_row_at, every_days=1)
        found = rhythms(scene)
        years = sum(
            (scene.now - row.first_seen) / (365 * DAY)
            for row in {row.event.key: row for row in found}.values()
        )
        kinds = Counter(row.kind.value for row in scene.ledger.observations.values())
        types = Counter(row.shape.pattern_type for row in found)
        print(f"  {path.parent.name}: {dict(types)}")
        print(
            f"    {kinds['dormant']} dormant, {kinds['burst']} bursts in {years:.1f} sensor-years"
        )
        print(f"    {_ranking(ranking)}")
        watch = mornings(recording)
        print(
            f"    morning watch: late on {watch['late']} of {watch['judged']} judged days;"
            f" {watch['noticed']} of {watch['silenced']} silenced days noticed,"
            f" at a median of {hhmm(watch['late_by'])}"
        )


def _ranking(tally: PairCounts) -> str:
    with_boost, without, chance = (
        tally[key] / tally["lists"] for key in ("with", "without", "any")
    )
    return (
        f"precision@5 over {tally['lists']} lists: {with_boost:.3f} with the boost,"
        f" {without:.3f} without, {chance:.3f} in random order"
    )


if __name__ == "__main__":
    main()
