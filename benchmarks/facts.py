"""Simulated years: is a changed waking time dated and flagged once, and a steady one left alone?"""

import argparse
import math
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.report.facts import get_facts
from tests.engine.facts.years import JUNE_15, conflicts, household, later_from, waking_facts

# The waking hour by day, and its standard deviation in hours.
YEARS: dict[str, tuple[Callable[[int], float], float]] = {
    "06:30 to 08:00 in June": (later_from(JUNE_15), 0.2),
    "the same, irregular": (later_from(JUNE_15), 0.5),
    "no change": (lambda day: 6.5, 0.2),
    "no change, irregular": (lambda day: 6.5, 0.5),
    "following the seasons": (lambda day: 6.5 + 1.7 * math.cos((day + 15) / 58), 0.2),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    seeds = range(parser.parse_args().seeds)
    for name, (waking, wobble_hours) in YEARS.items():
        flagged: Counter[int] = Counter()
        errors, stored = [], []
        for seed in seeds:
            home = household(seed, waking, wobble_hours=wobble_hours)
            scene = home.replay(("rhythms", "facts"))
            flagged[len(conflicts(scene))] += 1
            stored.append(get_facts(scene, history=True)["total"])
            since = datetime.fromisoformat(waking_facts(scene)[0]["valid_from"]).timestamp()
            errors.append(abs(since - home.at(JUNE_15)) // DAY)
        stepped = waking(JUNE_15) - waking(JUNE_15 - 1) > 1
        dated = f"; dated within {max(errors) + 1:.0f} days" if stepped else ""
        years = ", ".join(f"{count} in {n} years" for count, n in sorted(flagged.items()))
        print(f"{name}: conflicts {years}; at most {max(stored)} facts{dated}")


if __name__ == "__main__":
    main()
