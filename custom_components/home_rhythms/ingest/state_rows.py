"""States on their way into the store, whether heard live or read from the recorder."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_HOME, STATE_UNAVAILABLE

from ..engine.extract.taxonomy import HOME_ZONE, PERSON
from ..engine.intake import NO_ROWS, Intake, place_gaps
from ..engine.model.entities import Detail, Origin, Rows
from ..engine.model.spans import NEVER, Spans
from .selection import text_or_none

TICK_SECONDS = 0.001
"""The finest time that the store keeps."""


class StateRow(NamedTuple):
    """One state of one entity. With only a time, it says that the entity became unavailable."""

    at: float
    state: str = STATE_UNAVAILABLE
    attribute: str | None = None
    unit: str | None = None
    origin: Origin = Origin.UNKNOWN
    detail: Detail | None = None


def detail_of(
    at: float, automation: str | None = None, brightness: int | None = None
) -> Detail | None:
    """Return a row's detail, or None if there is nothing to keep."""
    return Detail(at, automation, brightness) if automation or brightness else None


def attribute_and_unit(
    attributes: Mapping[str, Any], name: str | None
) -> tuple[str | None, str | None]:
    """Return all that is kept of a state's attributes: the one called `name`, and the unit.

    Of a person's zones, only whether the home is among them is kept.
    """
    value = attributes.get(name) if name else None
    if name == PERSON.attribute:
        value = STATE_HOME if isinstance(value, list | tuple) and HOME_ZONE in value else None
    return text_or_none(value), text_or_none(attributes.get(ATTR_UNIT_OF_MEASUREMENT))


def insert_gaps(
    rows: list[StateRow], gaps: Spans = NEVER, stops: Sequence[float] = ()
) -> list[StateRow]:
    """Make an entity unavailable during each gap, and from each stop until its next row."""
    if not (gaps or stops):
        return rows
    times, picks = place_gaps(np.array([row.at for row in rows]), gaps, stops=stops)
    return [
        rows[pick]._replace(at=at) if pick >= 0 else StateRow(at)
        for at, pick in zip(times.tolist(), picks.tolist(), strict=True)
    ]


def as_columns(rows: Iterable[StateRow]) -> list[Rows]:
    """Convert an entity's rows for the engine: one `Rows` for each run with the same unit."""
    runs = (zip(*run, strict=True) for _, run in groupby(rows, attrgetter("unit")))
    return [
        Rows(np.array(times), states, attributes, origins, units[0], _own(times, details))
        for times, states, attributes, units, origins, details in runs
    ]


def _own(times: Sequence[float], details: Sequence[Detail | None]) -> list[Detail]:
    """A row that is repeated at another time, as after a `forget`, does not bring its detail."""
    return [row for at, row in zip(times, details, strict=True) if row and row.at == at]


def feed_columns(intake: Intake, key: int, runs: Sequence[Rows], until: float) -> None:
    """Give an entity's runs to the intake, and tell it that the last state held `until` then."""
    ends = [*(float(run.times[0]) for run in runs[1:]), until]
    for run, end in zip(runs or [NO_ROWS], ends, strict=True):
        intake.feed(key, run, end)
