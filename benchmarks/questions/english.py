"""How many written questions get the answer of the query that they mean.

python -m benchmarks.questions.english [FILE] [--misses]

By default it asks those in `fresh/`, which the selector was not trained on.
"""

import argparse
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from home_rhythms_engine import replay
from home_rhythms_engine.memory.questions import ask, run_query
from home_rhythms_engine.model.findings import Json
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.scene import Scene

from .household import NOW, household
from .written import FRESH, Written, written

# These are asked of a home in which one person lives.
_OF_ONE = re.compile(r"\b(i|my|she|he|her|his|mum|mom|dad|mother|father|gran\w*|nana?)\b", re.I)


@cache
def lived_in(*, alone: bool) -> Scene:
    """The household, once its days have been read."""
    engine = replay.load(household(alone=alone), NOW, Settings(), ["days"])
    replay.run(engine, NOW)
    return engine.scene(NOW)


def verdicts(path: Path) -> Iterator[tuple[str, Written, Json, Json | None]]:
    """For each question, `right`, `refused` or `wrong`, with its answer and its query's."""
    for row in written(path):
        scene = lived_in(alone="measure" in (row.fields or ()) and bool(_OF_ONE.search(row.text)))
        answer, meant = ask(scene, row.text), row.fields and run_query(scene, row.fields)
        if not meant:
            is_right = answer["kind"] == "unknown"
        else:
            # Where the query itself has no answer, the question must have none for the same reason.
            is_right = all(answer[field] == meant[field] for field in ("kind", "value", "reason"))
            is_right &= meant["reason"] != "not_understood"
        yield (
            "right" if is_right else "refused" if answer["reason"] else "wrong",
            row,
            answer,
            meant or None,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default=FRESH)
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    found = list(verdicts(options.path))
    for verdict, row, answer, meant in found if options.misses else ():
        if verdict != "right":
            print(f"{verdict}: {row.text}\n    {answer['text']}\n    {meant and meant['text']}")
    for verdict in ("right", "refused", "wrong"):
        count = sum(row[0] == verdict for row in found)
        print(f"{verdict}: {count} of {len(found)} ({count / len(found):.1%})")


if __name__ == "__main__":
    main()
