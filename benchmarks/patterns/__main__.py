"""Are planted habits confirmed, and is nothing confirmed between two unrelated households?"""

import argparse
from collections import Counter, defaultdict
from itertools import permutations
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from home_rhythms_engine import replay
from home_rhythms_engine.detectors.patterns import screening
from home_rhythms_engine.detectors.patterns.model import Pattern
from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers import read_recording

from .homes import NEIGHBOUR, first_row_at, with_habits, with_neighbour
from .textbook import Pair, confirmed_by_textbook

FEWEST_SENSORS = 10
# A daily habit has to be found and then validated.
SHORTEST_DAYS_FOR_PLANTING = 26
OURS, TEXTBOOK = "Home Rhythms", "textbook"


def confirmed(home: Recording, until: float) -> dict[str, dict[Pair, float]]:
    """By method: when each ordered pair of entities was first confirmed."""
    engine = replay.load(home, until, Settings(), ["patterns"])
    replay.run(engine, until)
    scene, ours = engine.scene(until), {}
    for pattern in scene.shelf(Pattern).values():
        if pattern.confirmed_at is not None:
            a, b = (scene.entity(key).entity_id for key in pattern.entities)
            ours[a, b] = pattern.confirmed_at
    return {OURS: ours, TEXTBOOK: confirmed_by_textbook(scene, first_row_at(home))}


def days_of(home: Recording) -> float:
    return (home.last_row_at - first_row_at(home)) / DAY


def planted(homes: list[Recording], seeds: int) -> None:
    waits: dict[tuple[str, int], list[float | None]] = defaultdict(list)
    for seed in range(seeds):
        random = np.random.default_rng(seed)
        for source in (home for home in homes if days_of(home) >= SHORTEST_DAYS_FOR_PLANTING):
            home, habits = with_habits(source, random)
            for method, found in confirmed(home, home.last_row_at).items():
                for pair, per_day in habits.items():
                    at = found.get(pair)
                    waits[method, per_day].append(at and (at - first_row_at(home)) / DAY)
    for (method, per_day), its in waits.items():
        days = [wait for wait in its if wait is not None]
        wait = f", in a median of {median(days):.1f} days" if days else ""
        print(f"{method}: {len(days)} of {len(its)} habits of {per_day} a day confirmed{wait}")


def neighbours(homes: list[Recording]) -> None:
    counts: Counter[tuple[str, bool]] = Counter()
    mixes = list(permutations(homes, 2))
    for home, other in mixes:
        until = first_row_at(home) + (min(days_of(home), days_of(other)) - 1) * DAY
        for method, found in confirmed(with_neighbour(home, other), until).items():
            counts.update((method, (NEIGHBOUR in a) != (NEIGHBOUR in b)) for a, b in found)
    for method in (OURS, TEXTBOOK):
        print(
            f"{method}: {counts[method, True]} confirmed between households and "
            f"{counts[method, False]} within them, in {len(mixes)} mixes"
        )


def screening_loss(homes: list[Recording]) -> None:
    """What the screen costs: the same homes, with a screen that asks half as much."""
    kept = total = 0
    for home in homes:
        screened = confirmed(home, home.last_row_at)[OURS]
        with patch.object(screening, "SHARE_OF_SURPRISE", screening.SHARE_OF_SURPRISE / 2):
            unscreened = confirmed(home, home.last_row_at)[OURS]
        kept, total = kept + len(screened.keys() & unscreened.keys()), total + len(unscreened)
    print(f"the screen keeps {kept} of the {total} patterns that a looser one confirms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, required=True, help="a folder for each home")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--screen", action="store_true", help="measure what the screen loses")
    options = parser.parse_args()
    files = sorted(options.homes.glob("*/history.csv"))
    homes = [read_recording([file], file.with_name("home.json")) for file in files]
    homes = [
        home
        for home in homes
        if sum(name.startswith("binary_sensor.") for name in home.rows) >= FEWEST_SENSORS
    ]
    if not homes:
        parser.error(f"no home in {options.homes} has {FEWEST_SENSORS} binary sensors")
    if options.screen:
        screening_loss(homes)
    else:
        planted(homes, options.seeds)
        neighbours(homes)


if __name__ == "__main__":
    main()
