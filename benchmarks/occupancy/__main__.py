"""False alarms in untouched homes, and how often two emergencies are noticed."""

import argparse
from pathlib import Path

import numpy as np

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, hhmm
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.readers import read_recording

from .households import SORTS, household
from .trials import LEARNING_DAYS, Outcome, evaluate
from .variants import first_row_at, variant, without_persons

# What a setting that is chosen on other homes may cost them.
LEFT_OUT_WEEKLY_ALARMS = 0.75


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="folders with history.csv and home.json")
    parser.add_argument("--seed", type=int, default=100, help="the first seed")
    parser.add_argument("--count", type=int, default=8, help="variants or households of a sort")
    parser.add_argument("--days", type=int, default=42, help="the length of a simulation")
    parser.add_argument("--no-persons", action="store_true", help="drop the person entities")
    parser.add_argument(
        "--sensitivity", type=float, nargs="+", default=[Settings().false_alarms_per_month]
    )
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    real = _real_homes(options.homes) if options.homes else {}
    groups = {name: [home] for name, home in real.items()}
    groups |= {f"{name} varied": [variant(home, s) for s in seeds] for name, home in real.items()}
    groups |= {
        f"simulated {s}": [household(s, seed, options.days) for seed in seeds] for s in SORTS
    }
    if options.no_persons:
        groups = {name: [*map(without_persons, homes)] for name, homes in groups.items()}

    results: dict[float, dict[str, Outcome]] = {}
    for sensitivity in options.sensitivity:
        print(f"\n{sensitivity:g} false alarms a month")
        settings = Settings(false_alarms_per_month=sensitivity)
        outcomes = results[sensitivity] = {}
        for name, homes in groups.items():
            outcomes[name] = sum((evaluate(home, settings) for home in homes), Outcome())
            _show(name, outcomes[name])
        for word in ("varied", "simulated"):
            if chosen := [outcome for name, outcome in outcomes.items() if word in name]:
                _show(f"all {word}", sum(chosen, Outcome()))
    if len(results) > 1 and len(real) > 1:
        _leave_one_out(results, [f"{name} varied" for name in real])


def _real_homes(folder: Path) -> dict[str, Recording]:
    homes = {
        path.parent.name: read_recording([path], path.with_name("home.json"))
        for path in sorted(folder.glob("*/history.csv"))
        if '"person.' in path.with_name("home.json").read_text()
    }
    least = (LEARNING_DAYS + 3) * DAY
    return {
        name: home for name, home in homes.items() if home.last_row_at - first_row_at(home) > least
    }


def _leave_one_out(results: dict[float, dict[str, Outcome]], names: list[str]) -> None:
    print("\nEach home at the highest setting that suits the others")
    for name in names:
        suitable = [
            sensitivity
            for sensitivity, outcomes in results.items()
            if sum((outcomes[other] for other in names if other != name), Outcome()).weekly_alarms
            <= LEFT_OUT_WEEKLY_ALARMS
        ]
        chosen = max(suitable, default=min(results))
        _show(f"{name} at {chosen:g}", results[chosen][name])


def _show(name: str, outcome: Outcome) -> None:
    def noticed(hours: list[float]) -> str:
        found = [hour for hour in hours if hour < np.inf]
        when = hhmm(float(np.median(found)) * 3600) if found else "never"
        return f"{len(found) / max(len(hours), 1):4.0%} (median {when})"

    kinds = ", ".join(f"{count} {kind}" for kind, count in sorted(outcome.alarms.items()))
    print(
        f"{name:22} {len(outcome.quiet_hours):3} nights: quiet {noticed(outcome.quiet_hours)},",
        f"active {noticed(outcome.active_hours)}; {outcome.weekly_alarms:.2f} alarms a week",
        f"in {outcome.weeks:.1f} ({kinds})",
        flush=True,
    )


if __name__ == "__main__":
    main()
