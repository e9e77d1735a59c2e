"""Reads the recorder's long-term statistics, which outlast its states."""

import asyncio
import math

import numpy as np
from homeassistant.core import HomeAssistant
from homeassistant.helpers.recorder import DATA_INSTANCE, async_migration_in_progress
from homeassistant.util import dt as dt_util
from sqlalchemy.exc import SQLAlchemyError

from ..const import LOGGER
from ..engine.extract.units import conversion
from ..engine.history.statistics import NO_HOURS, Hours, WantedHours

# The database's own faults, and then what a change inside Home Assistant's recorder would raise.
RECORDER_ERRORS = (
    *(SQLAlchemyError, TimeoutError, RuntimeError, ValueError),
    *(ImportError, AttributeError, TypeError),
)
# Someone is waiting for an answer, and a database that is away can take long to say so.
MOST_WAIT_SECONDS = 20


async def async_read_hours(hass: HomeAssistant, wanted: WantedHours) -> Hours:
    """As `read_hours`, but with none if there is no recorder, or it cannot be read just now."""
    recorder = hass.data.get(DATA_INSTANCE)
    if recorder is None or async_migration_in_progress(hass):
        return NO_HOURS
    try:
        async with asyncio.timeout(MOST_WAIT_SECONDS):
            return await recorder.async_add_executor_job(read_hours, hass, wanted)
    except RECORDER_ERRORS as error:
        LOGGER.warning("Could not read the statistics of %s: %r", wanted.entity.entity_id, error)
        return NO_HOURS


def read_hours(hass: HomeAssistant, wanted: WantedHours) -> Hours:
    """A sensor's hourly statistics, in the unit of its stored readings. It blocks."""
    # Imported here, so that a change in the recorder stops this and nothing else.
    from homeassistant.components.recorder.statistics import get_metadata, statistics_during_period

    name = wanted.entity.entity_id
    if (found := get_metadata(hass, statistic_ids={name}).get(name)) is None:
        return NO_HOURS
    about = found[1]
    # Asked for in their own unit, since they would otherwise come in that of the present state.
    unit, unit_class = about["unit_of_measurement"], about["unit_class"]
    if (to_stored := conversion(unit, wanted.entity.unit)) is None:
        return NO_HOURS
    rows = statistics_during_period(
        hass,
        dt_util.utc_from_timestamp(wanted.start),
        dt_util.utc_from_timestamp(wanted.end),
        {name},
        "hour",
        {unit_class: unit} if unit_class and unit else None,
        {"state", "sum"} if about["has_sum"] else {"mean", "min", "max"},
    ).get(name)
    if not rows:
        return NO_HOURS
    fields = "start", "mean", "min", "max", "state", "sum"
    table = np.array([[row.get(field, math.nan) for field in fields] for row in rows], float).T
    factor, offset = to_stored
    return Hours(table[0], *(table[1:] * factor + offset))
