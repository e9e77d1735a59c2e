"""Answers that rest on the recorder's long-term statistics, and on present states."""

from unittest.mock import patch

import pytest
from homeassistant.components.recorder import statistics
from sqlalchemy.exc import OperationalError

from custom_components.home_rhythms.engine.memory.questions import run_query
from custom_components.home_rhythms.engine.model.clock import HOUR
from custom_components.home_rhythms.services.questions import async_answer

from ..ingest.test_statistics_import import ROOM, WATER, record, thermometer


async def query(home, entity_id, figure, first=None, last=None, **fields):
    fields |= {"entity_id": entity_id, "figure": figure}
    if first is not None:
        fields |= {"start": home.at(first), "end": home.at(last)}
    return await async_answer(home.hass, lambda scene: run_query(scene, fields))


async def water_meter(home):
    """90 L a day for 30 days, recorded in m³, by a meter whose own reading begins anew each day."""

    def figures(hour):
        return {"sum": 0.09 * (hour == 7), "state": 0.09 * (hour >= 7)}

    await record(home, WATER, "m³", "volume", figures, days=30)
    home.set(WATER, 0, device_class="water", unit_of_measurement="L")
    await home.set_up()
    await home.wait(HOUR)


async def test_a_meter_answers_for_the_weeks_before_we_were_installed(home, caplog):
    await water_meter(home)
    answer = await query(home, WATER, "total", -29, -24)
    assert (answer["value"], answer["unit"], answer["gap_seconds"]) == (450, "L", 0)
    assert [row["type"] for row in answer["evidence"]] == ["reading", "statistics"]
    assert (await query(home, WATER, "state", -20, -19))["value"] == 90
    assert (await query(home, WATER, "total", -35, -25))["reason"] == "not_observed"
    other = {"compare_start": home.at(-7), "compare_end": home.at(-2)}
    assert (await query(home, WATER, "total", -29, -24, **other))["value"] == "same"

    with patch.object(statistics, "get_metadata", side_effect=OperationalError("", {}, OSError())):
        assert (await query(home, WATER, "total", -29, -24))["reason"] == "not_observed"
    assert "Could not read the statistics of sensor.water" in caplog.text

    await home.call("forget", entity_id=WATER)
    await home.reload()
    await home.wait(HOUR)
    assert (await query(home, WATER, "total", -29, -24))["kind"] == "unknown"


async def test_a_thermometer_answers_in_its_present_unit_and_with_its_present_state(home):
    await thermometer(home, "°F", 64.4)
    await home.set_up()
    await home.wait(HOUR + 300)
    assert (await query(home, ROOM, "mean", -50, -43))["value"] == pytest.approx(67.1)
    assert (await query(home, ROOM, "highest"))["value"] == pytest.approx(70.16)
    home.set(ROOM, 75)
    assert (await query(home, ROOM, "state"))["text"] == "The room is 75 °F now."
