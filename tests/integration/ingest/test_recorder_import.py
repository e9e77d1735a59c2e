"""Filling the time in which nobody listened from the recorder.

Give pytest `--dburl URL` to run these with the recorder on MariaDB or PostgreSQL.
"""

import asyncio

import numpy as np
import pytest
from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.core import Context
from homeassistant.helpers.recorder import session_scope
from homeassistant.util import dt as dt_util
from sqlalchemy.exc import OperationalError

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.model.entities import Level, Origin
from custom_components.home_rhythms.ingest import recorder_reader
from custom_components.home_rhythms.ingest.recorder_reader import RecorderReader
from custom_components.home_rhythms.runtime.health import ImportSkipped

DOOR, HALL = "binary_sensor.door", "binary_sensor.hall"


def happen(home, entity_id, rows, **attributes):
    for moment, state in rows:
        home.skip_to(moment)
        home.set(entity_id, state, **attributes)


def open_daily(home, days):
    """Returns the events, and leaves the clock at the end of the last day."""
    moments = [home.at(day, 7) for day in range(days)]
    happen(home, DOOR, home.pulses(moments, since=home.at(0)), device_class="door")
    home.skip_to(home.at(days))
    return [event for at in moments for event in ((at, "opened"), (at + 2, "closed"))]


async def evidence_level(home):
    return await home.coordinator.async_read(
        lambda scene: scene.history.evidence_level([scene.find(DOOR).key], 0)
    )


async def end_run(hass, start, end, crashed=False):
    def write():
        with session_scope(hass=hass) as session:
            began, ended = map(dt_util.utc_from_timestamp, (start, end))
            session.add(RecorderRuns(start=began, end=ended, closed_incorrect=crashed))

    await get_instance(hass).async_block_till_done()
    await get_instance(hass).async_add_executor_job(write)


async def test_what_the_recorder_holds_is_imported_once(home):
    expected = open_daily(home, 12)
    await home.set_up()
    await home.reload()

    assert await home.events(DOOR) == expected
    assert await home.observed(DOOR) == [(home.at(0), home.now)]
    assert home.coordinator.health.import_skipped is None
    assert await evidence_level(home) is Level.IMPORTED


async def test_a_pattern_is_confirmed_on_the_day_of_installation_and_announces_nothing(home):
    home.set(DOOR, "off", device_class="door")
    home.set(HALL, "off", device_class="motion")
    jitter = np.random.default_rng(1)
    for day in range(10):
        for hour in (7, 11, 15, 19):
            at = home.at(day, hour + jitter.uniform(0, 3))
            happen(home, DOOR, [(at, "on"), (at + 3, "off")])
            happen(home, HALL, [(at + 8, "on"), (at + 20, "off")])
    home.skip_to(home.at(10))
    await home.set_up()

    confirmed = (await home.call("list_patterns", status="confirmed"))["patterns"]
    assert f"{HALL}:motion_detected" in [row["event_b"] for row in confirmed]
    assert "pattern_confirmed" in [row["kind"] for row in home.coordinator.data.observations]
    assert home.announced == []


async def test_the_gap_of_a_reload_is_refilled(home):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    await home.move_to(home.at(0, 1))
    await home.unload()
    happen(home, DOOR, [(home.at(0, 2), "on")])
    home.skip_to(home.at(0, 3))
    await home.set_up()

    assert await home.events(DOOR) == [(home.at(0, 2), "opened")]
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


@pytest.mark.parametrize(("seconds", "level"), [(MINUTE, Level.LIVE), (2 * HOUR, Level.IMPORTED)])
async def test_only_a_long_gap_lowers_the_evidence_level(home, seconds, level):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    await home.wait(HOUR)
    await home.unload()
    await home.wait(seconds)
    await home.set_up()

    assert await home.observed(DOOR) == [(home.at(0), home.now)]
    assert await evidence_level(home) is level


async def test_a_newly_followed_entity_gets_its_past(home, hass):
    entry = await home.set_up(exclude_entities=[DOOR])
    expected = open_daily(home, 2)
    assert await home.stored(DOOR) is None

    hass.config_entries.async_update_entry(entry, options={})
    await home.settle()

    assert await home.events(DOOR) == expected


async def test_field_case_01_nightly_restarts_give_no_event_and_are_not_observed(home, hass):
    """Live, a sensor goes unavailable. In the recorder, a run just ends."""
    home.set(DOOR, "off", device_class="door")
    expected, since = [], home.at(0)
    for day in range(12):
        down, up = home.at(day, 3), home.at(day, 3) + 40
        if day < 6:
            await end_run(hass, since, down)
            happen(home, DOOR, [(up, "off" if day % 2 else "on")])
        else:
            if day == 6:
                home.skip_to(home.at(6))
                await home.set_up()
            await home.play([(down, DOOR, "unavailable"), (up, DOOR, "off")])
        expected.append((since, down))
        since = up
    await home.move_to(home.at(12))

    assert await home.events(DOOR) == []
    assert await home.observed(DOOR) == [*expected, (since, home.now)]
    assert (await home.call("list_rhythms"))["total"] == 0
    assert (await home.call("list_patterns"))["total"] == 0


async def test_after_a_crash_the_last_state_of_any_entity_ends_the_observed_time(home, hass):
    home.set(DOOR, "off", device_class="door")
    happen(home, "sun.sun", [(home.at(0, 5), "above_horizon")])
    await end_run(hass, home.at(0), home.at(0, 20), crashed=True)
    happen(home, DOOR, [(home.at(0, 20) + 30, "on")])
    home.skip_to(home.at(1))
    await home.set_up()

    assert await home.events(DOOR) == []
    assert await home.observed(DOOR) == [
        (home.at(0), home.at(0, 5)),
        (home.at(0, 20) + 30, home.now),
    ]


async def test_origins_are_imported_where_the_recorder_can_tell(home, hass):
    home.set("light.hall", "off")
    hass.bus.async_fire("automation_triggered", context=(automation := Context()))
    contexts = automation, Context(user_id="a" * 32), Context()
    for hour, (state, context) in enumerate(zip(("on", "off", "on"), contexts, strict=True), 1):
        happen(home, "light.hall", [(home.at(0, hour), state)], context=context)
    home.skip_to(home.at(1))
    await home.set_up()

    assert await home.origins("light.hall") == [
        Origin.AUTOMATION,
        Origin.DEVICE_OR_PERSON,
        Origin.UNKNOWN,
    ]


async def test_units_and_the_named_attribute_are_imported(home, monkeypatch):
    # Attributes are then looked up while the states are still being fetched.
    monkeypatch.setattr(recorder_reader, "_ROWS_PER_FETCH", 1)
    home.set("sensor.room", 68, device_class="temperature", unit_of_measurement="°F")
    home.set("climate.hall", "heat", hvac_action="idle")
    happen(home, "sensor.room", [(home.at(0, 1), 20)], unit_of_measurement="°C")
    happen(home, "climate.hall", [(home.at(0, 1), "heat")], hvac_action="heating")
    home.skip_to(home.at(0, 2))
    await home.set_up()

    slots = await home.coordinator.async_read(
        lambda scene: scene.history.slots(scene.find("sensor.room").key, home.at(0))
    )
    np.testing.assert_allclose(slots.mean, [20] * 12, rtol=1e-5)
    assert await home.events("climate.hall") == [(home.at(0, 1), "heating")]


async def test_an_interrupted_import_is_taken_up_again(home, hass):
    expected = open_daily(home, 8)
    home.add_entry()
    await hass.config_entries.async_setup(home.entry.entry_id)
    partly = asyncio.Event()
    home.coordinator.async_add_listener(
        lambda: home.coordinator.health.import_percent and partly.set()
    )
    await partly.wait()
    home.skip_to(home.now + MINUTE)
    assert 0 < len(await home.events(DOOR)) < len(expected)
    await home.reload()

    assert await home.events(DOOR) == expected
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


async def test_what_was_forgotten_is_not_imported_again(home):
    open_daily(home, 2)
    await home.set_up()
    await home.call("forget", entity_id=DOOR)
    await home.reload()

    assert await home.events(DOOR) == []


async def test_field_case_22_without_a_recorder_listening_goes_on(home_without_recorder):
    home = home_without_recorder
    open_daily(home, 1)
    await home.set_up()
    happen(home, DOOR, [(home.at(1, 1), "on")])

    assert home.coordinator.health.import_skipped is ImportSkipped.NO_RECORDER
    assert await home.events(DOOR) == [(home.at(1, 1), "opened")]


@pytest.mark.parametrize("recorder_config", [{"exclude": {"entities": [HALL]}}])
async def test_field_case_22_an_entity_that_the_recorder_excludes_is_only_heard_live(home):
    home.set(HALL, "off", device_class="motion")
    expected = open_daily(home, 1)
    await home.set_up()
    happen(home, HALL, [(home.at(1, 1), "on")])

    assert home.coordinator.health.not_recorded == 1
    assert await home.events(DOOR) == expected
    assert await home.events(HALL) == [(home.at(1, 1), "motion_detected")]
    assert await home.observed(HALL) == [(home.at(1), home.now)]


async def test_field_case_22_the_import_follows_the_recorders_migration(home, hass):
    expected = open_daily(home, 2)
    get_instance(hass).migration_in_progress = True
    await home.set_up()
    assert home.coordinator.health.import_skipped is ImportSkipped.RECORDER_MIGRATING

    get_instance(hass).migration_in_progress = False
    await home.wait(5 * MINUTE)

    assert await home.events(DOOR) == expected


async def test_field_case_22_a_failing_recorder_is_tried_again_later(home, monkeypatch):
    def gone(*_):
        raise OperationalError("SELECT", None, Exception("server has gone away"))

    expected = open_daily(home, 2)
    with monkeypatch.context() as patch:
        patch.setattr(RecorderReader, "read", gone)
        await home.set_up()
    happen(home, DOOR, [(live := home.now + MINUTE, "on")])
    assert home.coordinator.health.import_skipped is ImportSkipped.RECORDER_FAILED
    assert await home.events(DOOR) == [(live, "opened")]

    await home.wait(HOUR)

    assert home.coordinator.health.import_skipped is None
    assert await home.events(DOOR) == [*expected, (live, "opened")]
