"""States on their way into the store, whether heard live or read from the recorder."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from homeassistant.const import ATTR_UNIT_OF_MEASUREMENT, STATE_UNAVAILABLE

from ..engine.intake import NO_ROWS, Intake
from ..engine.model.entities import Origin, Rows
from .selection import text_or_none

TICK_SECONDS = 0.001
"""The finest time that the store keeps."""


class Row(NamedTuple):
    """One state of one entity."""

    at: float
    state: str = STATE_UNAVAILABLE
    attribute: str | None = None
    unit: str | None = None
    origin: Origin = Origin.UNKNOWN


def attribute_and_unit(
    attributes: Mapping[str, Any], name: str | None
) -> tuple[str | None, str | None]:
    """All that is kept of a state's attributes. `name` is the one that the taxonomy asks for."""
    return (
        text_or_none(attributes.get(name)) if name else None,
        text_or_none(attributes.get(ATTR_UNIT_OF_MEASUREMENT)),
    )


def as_columns(rows: Iterable[Row]) -> list[Rows]:
    """An entity's rows as the engine takes them: one `Rows` for each run of the same unit."""
    runs = (zip(*run, strict=True) for _, run in groupby(rows, attrgetter("unit")))
    return [
        Rows(np.array(times), states, attributes, origins, units[0])
        for times, states, attributes, units, origins in runs
    ]


def feed_columns(intake: Intake, key: int, runs: Sequence[Rows], until: float) -> None:
    """Feed an entity's runs, or a heartbeat if there is none. The last state holds `until` then."""
    ends = [*(float(run.times[0]) for run in runs[1:]), until]
    for run, end in zip(runs or [NO_ROWS], ends, strict=True):
        intake.feed(key, run, end)
