"""How the suggestions for the demo's household do on later weeks, in every season.

python -m benchmarks.suggestions [--homes 12] [--days 42] [--later 21]

Each home starts in another month. Its automations are judged by the product's own backtest, on the
weeks that follow those from which they were suggested.
"""

import time
from argparse import ArgumentParser
from collections import Counter, defaultdict
from datetime import UTC, datetime

from demo.household import simulate
from home_rhythms_engine import replay
from home_rhythms_engine.model.clock import DAY
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.suggestions.backtest import judge
from home_rhythms_engine.suggestions.habits import suggest_automations
from home_rhythms_engine.suggestions.past import Past


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=int, default=12)
    parser.add_argument("--days", type=int, default=42, help="of history to suggest from")
    parser.add_argument("--later", type=int, default=21, help="days to judge on")
    options = parser.parse_args()

    counts: dict[str, Counter[str]] = defaultdict(Counter)
    seconds = 0.0
    for seed in range(options.homes):
        now = datetime(2026, seed % 12 + 1, 15, tzinfo=UTC).timestamp()
        end = now + options.later * DAY
        recording = simulate(end, options.days + options.later, seed=seed)
        engine = replay.load(recording, end, Settings(), ["patterns"])
        replay.run(engine, now)
        began = time.process_time()
        found = list(suggest_automations(engine.scene(now)))
        seconds += time.process_time() - began
        later = Past(engine.scene(end), now)
        for automation, fitted in (tried for row in found for tried in row.automations):
            test = judge(later, automation, fitted.tolerance_seconds).backtest(now, end)
            counts[later.scene.event_id(automation.effect)].update(
                homes=1, right=test.right, wrong=test.wrong, missed=test.missed
            )

    columns = ("homes", "right", "wrong", "missed")
    print(f"{'effect':36}", *(f"{name:>7}" for name in columns))
    for effect, row in [*sorted(counts.items()), ("all", sum(counts.values(), Counter[str]()))]:
        print(f"{effect:36}", *(f"{row[name]:7}" for name in columns))
    print(f"Finding them took {seconds / options.homes:.2f} CPU seconds a home.")


if __name__ == "__main__":
    main()
