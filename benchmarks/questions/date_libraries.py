"""How date libraries fare on the periods that the tests hold. They need only land in the period.

pip install dateparser parsedatetime timefhuman
python -m benchmarks.questions.date_libraries
"""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import parsedatetime  # type: ignore[import-not-found]
from dateparser.search import search_dates  # type: ignore[import-untyped]
from timefhuman import Direction, tfhConfig, timefhuman  # type: ignore[import-not-found]

from tests.engine.questions.household import NOW, ZONE, moment
from tests.engine.questions.test_periods import PERIODS

WALL_NOW = datetime.fromtimestamp(NOW, ZONE).replace(tzinfo=None)


def by_dateparser(text: str) -> Any:
    settings = {"RELATIVE_BASE": WALL_NOW, "PREFER_DATES_FROM": "past"}
    return [found for _, found in search_dates(text, ["en"], settings) or ()]


def by_parsedatetime(text: str) -> Any:
    constants = parsedatetime.Constants()
    constants.DOWParseStyle, constants.YearParseStyle = -1, 0
    return [row[0] for row in parsedatetime.Calendar(constants).nlp(text, WALL_NOW) or ()]


def by_timefhuman(text: str) -> Any:
    return timefhuman(text, config=tfhConfig(now=WALL_NOW, direction=Direction.previous))


def moments(found: Any) -> list[float]:
    """Every moment in a library's result, however it is nested."""
    if isinstance(found, list | tuple):
        return [at for part in found for at in moments(part)]
    return [found.replace(tzinfo=ZONE).timestamp()] if isinstance(found, datetime) else []


def lands(read: Callable[[str], Any], text: str, ends: tuple[str, str]) -> bool:
    """Whether a library finds a moment in the phrase, and none outside its true period."""
    try:
        found = moments(read(text))
    except Exception:  # A library's crash is a miss.
        return False
    return bool(found) and all(moment(ends[0]) <= at <= moment(ends[1]) for at in found)


if __name__ == "__main__":
    phrases = [(text, ends) for ends, ways in PERIODS.items() for text in ways.split("; ")]
    for reader in (by_dateparser, by_parsedatetime, by_timefhuman):
        print(reader.__name__, sum(lands(reader, *row) for row in phrases), "of", len(phrases))
