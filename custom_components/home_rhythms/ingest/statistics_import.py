"""Seeds numeric baselines from the recorder's long-term statistics, which outlast its states."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from homeassistant.util import dt as dt_util

from ..engine.detectors.signatures import SEEDED_SECONDS, can_be_seeded, seeds
from ..engine.extract.units import conversion
from ..engine.model.clock import HOUR
from ..engine.model.errors import InterruptedWork
from ..engine.model.readings import Slots
from ..engine.pipeline import Engine
from ..runtime.worker import Worker
from .pending_imports import ImportRange

if TYPE_CHECKING:
    from homeassistant.components.recorder.core import Recorder


async def async_seed(
    recorder: Recorder,
    worker: Worker,
    engine: Engine,
    ranges: list[ImportRange],
    is_still_wanted: Callable[[ImportRange], bool],
) -> None:
    """Fill what the ranges still lack from statistics, one entity's thousand hours at a time.

    `is_still_wanted` is called in the worker.
    """

    def store(wanted: ImportRange, slots: Slots) -> None:
        if worker.should_stop():
            raise InterruptedWork
        if is_still_wanted(wanted):
            engine.past_changed()
            with engine.store.transaction():
                engine.store.readings.seed(wanted.entity.key, slots)

    for wanted in ranges:
        # A restart leaves no whole hour to ask for.
        if can_be_seeded(wanted.entity) and wanted.end - wanted.start > HOUR:
            slots = await recorder.async_add_executor_job(_read, recorder, wanted)
            if slots is not None:
                await worker.async_run(partial(store, wanted, slots))


def _read(recorder: Recorder, wanted: ImportRange) -> Slots | None:
    """The whole hours of a range, in the unit of the entity's stored readings. It blocks."""
    # Imported here, so that a change in the recorder stops the seeding and nothing else.
    from homeassistant.components.recorder.statistics import get_metadata, statistics_during_period

    entity, name = wanted.entity, wanted.entity.entity_id
    if (found := get_metadata(recorder.hass, statistic_ids={name}).get(name)) is None:
        return None
    about = found[1]
    # Asked for in their own unit, since they would otherwise come in that of the present state.
    unit, unit_class = about["unit_of_measurement"], about["unit_class"]
    if (to_stored := conversion(unit, entity.unit)) is None:
        return None
    start = max(wanted.start, wanted.end - SEEDED_SECONDS, entity.readings_since)
    rows = statistics_during_period(
        recorder.hass,
        dt_util.utc_from_timestamp(start),
        dt_util.utc_from_timestamp(wanted.end // HOUR * HOUR),
        {name},
        "hour",
        {unit_class: unit} if unit_class and unit else None,
        {"sum"} if about["has_sum"] else {"mean", "min", "max"},
    ).get(name)
    if not rows:
        return None
    # The sum, unlike the meter's own total, goes on through resets.
    fields = "start", "sum" if about["has_sum"] else "mean", "min", "max"
    table = np.array([[row.get(field, math.nan) for field in fields] for row in rows], float)
    hours, values, lows, highs = table.T
    factor, offset = to_stored
    return seeds(entity, hours, values * factor + offset, (highs - lows) * factor)
