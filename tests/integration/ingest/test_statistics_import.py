"""Seeding numeric baselines from the recorder's long-term statistics."""

from unittest.mock import patch

import numpy as np
import pytest
from homeassistant.components.recorder import statistics
from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)
from sqlalchemy.exc import OperationalError

from custom_components.home_rhythms.engine.model.clock import HOUR

ROOM, WATER = "sensor.room", "sensor.water"


async def record(home, entity_id, unit, unit_class, figures, days=60):
    """Give the recorder `figures(hour of the day)` for each hour of the days before day 0."""
    rows, total = [], 0
    for moment in np.arange(home.at(-days), home.at(0), HOUR).tolist():
        row = figures(home.clock.local(moment).hour)
        if "sum" in row:
            row["sum"] = total = total + row["sum"]
        rows.append({"start": dt_util.utc_from_timestamp(moment), **row})
    about = {
        "statistic_id": entity_id,
        "source": "recorder",
        "name": None,
        "unit_of_measurement": unit,
        "unit_class": unit_class,
        "has_sum": bool(total),
        "mean_type": StatisticMeanType.NONE if total else StatisticMeanType.ARITHMETIC,
    }
    statistics.async_import_statistics(home.hass, about, rows)
    await async_wait_recording_done(home.hass)


async def thermometer(home, unit="°C", state=18, swing=0.2):
    def figures(hour):
        mean = 21 if 8 <= hour < 20 else 18
        return {"mean": mean, "min": mean - swing, "max": mean + swing}

    await record(home, ROOM, "°C", "temperature", figures)
    home.set(ROOM, state, device_class="temperature", unit_of_measurement=unit)


async def baseline(home, entity_id):
    await home.call("mine")
    return (await home.call("get_baseline", entity_id=entity_id))["signature"]


@pytest.mark.parametrize(("unit", "night", "day"), [("°C", 18, 21), ("°F", 64.4, 69.8)])
async def test_a_thermometer_has_a_baseline_on_the_first_day(home, unit, night, day):
    await thermometer(home, unit, night)
    await home.set_up()
    await home.wait(HOUR)
    learned = await baseline(home, ROOM)

    assert (learned["ready"], learned["evidence_level"]) == (True, "L1")
    assert [learned["hours"][hour]["usual"] for hour in (3, 12)] == pytest.approx([night, day])
    assert "spread" not in learned["measures"]
    assert await home.observed(ROOM) == [(home.at(0), home.now)]
    assert home.coordinator.data.observations == []


async def test_a_meter_has_its_flow_by_the_hour_on_the_first_day(home):
    await record(home, WATER, "m³", "volume", lambda hour: {"sum": 0.09 * (hour == 7)})
    home.set(WATER, 250_000, device_class="water", unit_of_measurement="L")
    await home.set_up()
    await home.wait(2 * HOUR)
    learned = await baseline(home, WATER)

    assert (learned["unit"], learned["summary"]) == ("L/h", "Counts about 90 L a day.")
    flow = [row["usual"] for row in learned["hours"]]
    assert flow == pytest.approx([90 * (hour == 7) for hour in range(24)], abs=0.01)


async def test_what_the_recorder_holds_in_detail_is_not_replaced(home):
    await thermometer(home)
    home.skip_to(home.at(-1))
    home.set(ROOM, 19.5)
    home.skip_to(home.at(0) - 1)
    await home.set_up()

    def read(scene):
        key = scene.find(ROOM).key
        return [scene.history.slots(key, home.at(-2), seeded=it).mean for it in (True, False)]

    seeded, observed = await home.coordinator.async_read(read)
    assert (set(seeded[:144]), set(seeded[144:])) == ({18, 21}, {19.5})
    assert np.isnan(observed[:144]).all()


async def test_hourly_means_do_not_stand_for_what_swings_within_the_hour(home):
    await thermometer(home, swing=10)
    await home.set_up()
    await home.wait(HOUR)
    assert not (await baseline(home, ROOM))["ready"]


async def test_what_was_forgotten_is_not_seeded_again(home):
    await thermometer(home)
    await home.set_up()
    await home.wait(HOUR)
    await home.call("forget", entity_id=ROOM)
    await home.reload()
    await home.wait(HOUR)
    assert not (await baseline(home, ROOM))["ready"]


async def test_statistics_that_cannot_be_read_are_skipped_with_a_reason(home, monkeypatch):
    def fail(*_):
        raise OperationalError("SELECT", {}, Exception("no such table"))

    monkeypatch.setattr(statistics, "statistics_during_period", fail)
    await thermometer(home)
    home.skip_to(home.at(0, 2))
    await home.set_up()

    status = home.hass.states.get("sensor.home_rhythms_status").attributes
    assert (status["import_skipped"], status["statistics_skipped"]) == (None, "recorder_failed")
    assert await home.observed(ROOM) == [(home.at(0), home.now)]


@pytest.mark.parametrize("then", ["wait", "reload", "forget"])
async def test_statistics_are_tried_again_unless_their_time_was_forgotten(home, then):
    await thermometer(home)
    error = OperationalError("SELECT", {}, Exception("database is locked"))
    with patch.object(statistics, "statistics_during_period", side_effect=error):
        await home.set_up()
    if then == "reload":
        await home.reload()
    elif then == "forget":
        start, end = (home.clock.iso(home.at(day)) for day in (-60, 0))
        await home.call("forget", start=start, end=end)
    await home.wait(HOUR + 300)

    assert (await baseline(home, ROOM))["ready"] is (then != "forget")
    status = home.hass.states.get("sensor.home_rhythms_status").attributes
    assert status["statistics_skipped"] is None
