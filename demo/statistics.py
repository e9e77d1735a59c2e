"""Long-term statistics for the simulated meters and thermometers, from before their events."""

from pathlib import Path

import numpy as np
from homeassistant.components.recorder import db_schema as schema
from homeassistant.components.recorder.models import StatisticMeanType
from sqlalchemy import insert

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.clock import DAY, HOUR, WEEK
from home_rhythms_engine.model.entities import Rows

from .recorder import new_recorder

# Enough for the whole of last summer, in any season.
DAYS = 460
_UNIT_CLASSES = {"water": "volume", "energy": "energy", "temperature": "temperature"}
# Earlier hours repeat two weeks in which all was well, with the seasons added.
_REPEATED_HOURS = int(2 * WEEK // HOUR)
_YEAR, _MIDSUMMER = 365.25 * DAY, 200 * DAY
_SUMMER_CELSIUS, _SUMMER_USE = 1.5, {"water": 0.15, "energy": -0.2}


def fill_statistics(path: Path, recording: Recording, until: float) -> None:
    end = until // HOUR * HOUR
    starts = np.arange(end - DAYS * DAY, end, HOUR)
    with new_recorder(path, until, until) as session:
        for entity_id, entity in recording.entities.items():
            if (kind := entity.device_class or "") not in _UNIT_CLASSES:
                continue
            is_meter = kind in _SUMMER_USE
            meta = schema.StatisticsMeta(
                statistic_id=entity_id,
                source="recorder",
                unit_of_measurement=entity.unit,
                unit_class=_UNIT_CLASSES[kind],
                has_sum=is_meter,
                mean_type=StatisticMeanType.NONE if is_meter else StatisticMeanType.ARITHMETIC,
            )
            session.add(meta)
            session.flush()
            columns = {"start_ts": starts, **_columns(kind, recording.rows[entity_id], starts)}
            table = np.column_stack([*columns.values()]).tolist()
            rows = [dict(zip(columns, row, strict=True), metadata_id=meta.id) for row in table]
            session.connection().execute(insert(schema.Statistics), rows)


def _columns(kind: str, rows: Rows, starts: np.ndarray) -> dict[str, np.ndarray]:
    """Each hour's figures. A sensor's first row is `unknown`."""
    times, values = rows.times[1:], np.array(rows.states[1:], float)
    at_start, at_end = (
        values[np.maximum(times.searchsorted(at, "right") - 1, 0)] for at in (starts, starts + HOUR)
    )
    hours = np.arange(len(starts))
    last = hours[-1] - int(WEEK // HOUR)
    repeated = last - (last - hours) % _REPEATED_HOURS
    like = np.where(starts < times[0], repeated, hours)
    season = np.cos(2 * np.pi * (starts - _MIDSUMMER) / _YEAR)
    warmer = season - season[like]
    if kind in _SUMMER_USE:
        used = np.cumsum((at_end - at_start)[like] * (1 + _SUMMER_USE[kind] * warmer))
        # The recorder will count on from zero.
        return {"sum": used - used[-1], "state": at_end[-1] + used - used[-1]}
    low, high = np.sort([at_start[like], at_end[like]], axis=0) + _SUMMER_CELSIUS * warmer
    return {"mean": (low + high) / 2, "min": low, "max": high}
