"""Generated questions about things with alike names, in homes that were not trained on.

python -m benchmarks.questions.names [--homes DIR]
"""

import argparse
from pathlib import Path

from home_rhythms_engine.memory.questions import ask
from home_rhythms_engine.readers import read_recording

from .cases import Case, cases, is_right, word_of
from .homes import made_up_home
from .phrasings import PHRASINGS

FIRST_HOME_SEED = 1000


def report(title: str, asked: list[Case], show_misses: bool) -> None:
    """Print how many of these questions are answered rightly, and how many wrongly."""
    pairs = [(case, ask(case.scene, case.text)) for case in asked]
    missed = [(case, answer) for case, answer in pairs if not is_right(case, answer)]
    wrong = sum(answer["kind"] != "unknown" for _, answer in missed)
    print(
        f"{title}: {len(asked)} questions, right {1 - len(missed) / len(asked):.1%}, "
        f"confidently wrong {wrong / len(asked):.1%}"
    )
    for case, answer in missed if show_misses else ():
        print(f"  {case.text} [{case.event}] {answer['text']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--homes", type=Path, help="folders with history.csv and home.json")
    parser.add_argument("--misses", action="store_true", help="list what was missed")
    options = parser.parse_args()
    seeds = range(FIRST_HOME_SEED, FIRST_HOME_SEED + 10)
    made_up = [case for seed in seeds for case in cases(made_up_home(seed), PHRASINGS, 100, seed)]
    report("synthetic homes", made_up, options.misses)
    real: list[Case] = []
    for history in sorted(options.homes.glob("*/history.csv")) if options.homes else ():
        recording = read_recording([history], history.with_name("home.json"))
        if sum(bool(word_of(entity)) for entity in recording.entities.values()) >= 3:
            real += cases(recording, PHRASINGS, 250, seed=1)
    if real:
        report("real homes", real, options.misses)


if __name__ == "__main__":
    main()
