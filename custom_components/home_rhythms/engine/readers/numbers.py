"""Numbers as spreadsheets write them: with decimal commas, grouped digits or a unit."""

import re
from collections.abc import Iterable

from ..text import refusal
from .refusals import place, quoted
from .table import Table

DECIMAL_MARKS = {"point": ".", "comma": ","}

# Digits in either spelling, and one of the units that a spreadsheet's format may have added.
_NUMBER = re.compile(
    r"([-+]?[\d.,]*\d(?:e[-+]?\d+)?) ?(?:%|°[cf]?|[km]?wh?|v|a|lx|dbm?|hpa|ppm)?", re.ASCII
)
_GROUPING_SPACE = re.compile(r"(?<=\d)[ '\u2019](?=\d{3}(?!\d))")
# By decimal mark, a number whose thousands are grouped by the other mark.
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?"),
}


def is_number(state: str) -> bool:
    """Whether the state is a finite number, spelled as Home Assistant does."""
    try:
        return abs(float(state)) < float("inf")
    except ValueError:
        return False


def normalise_numbers(table: Table, decimal: str | None) -> None:
    """Respell the sensors' numbers as Home Assistant does.

    Whether 1,234 is about one or about a thousand is settled by the sensor's other values or,
    failing that, by the other sensors'.
    """
    sensors = {
        entity_id: dict.fromkeys(column.states)
        for entity_id, column in table.columns.items()
        if entity_id.startswith("sensor.")
    }
    states = {state for distinct in sensors.values() for state in distinct}
    if decimal != "comma" and all(is_number(s) or not _digits(s) for s in states):
        return
    readings = {state: _readings(state) for state in states}
    file_mark = _mark(readings.values())
    for entity_id, distinct in sensors.items():
        mark = DECIMAL_MARKS.get(decimal or "") or _mark(readings[s] for s in distinct) or file_mark
        spelled = {state: _choose(table, state, readings[state], mark) for state in distinct}
        column = table.columns[entity_id]
        column.states = [spelled[state] for state in column.states]


def _digits(state: str) -> str | None:
    plain = _GROUPING_SPACE.sub("", " ".join(state.replace("\u2212", "-").split()))
    return match[1] if (match := _NUMBER.fullmatch(plain)) else None


def _readings(state: str) -> dict[str, str]:
    """The number that the state is under each decimal mark that it allows."""
    readings = {}
    if digits := _digits(state):
        for mark, other in (".,", ",."):
            if other not in digits or _GROUPED[mark].fullmatch(digits):
                readings[mark] = digits.replace(other, "").replace(mark, ".")
    return {mark: number for mark, number in readings.items() if is_number(number)}


def _mark(readings: Iterable[dict[str, str]]) -> str | None:
    """The decimal mark on which all the numbers agree that allow only one."""
    marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
    return marks.pop() if len(marks) == 1 else None


def _choose(table: Table, state: str, readings: dict[str, str], mark: str | None) -> str:
    if len(set(readings.values())) < 2:
        return next(iter(readings.values()), state)
    if mark or "," not in state:
        return readings[mark or "."]
    raise refusal(
        "ambiguous_number",
        place=place(table.path, table.first_rows[state]),
        value=quoted(state),
        with_comma=readings[","],
        with_point=readings["."],
    )
