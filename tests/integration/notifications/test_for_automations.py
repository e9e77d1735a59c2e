"""The sensor of open alerts, the `alert` trigger, and the actions."""

import sqlite3

import pytest
import voluptuous as vol
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.home_rhythms.engine.outbox import Outbox

SENSOR = "sensor.home_rhythms_alerts"


@pytest.fixture
async def fired(hass, home):
    """Return what one of three automations has seen: the change, and the sensor's state."""
    filters = {"plain": {}, "urgent": {"priority": "urgent"}, "all": {"cleared": True}}
    text = "{{ trigger.change }} {{ trigger.alert.situation }} {{ states('" + SENSOR + "') }}"
    configs = [
        {
            "mode": "queued",
            "triggers": {"trigger": "home_rhythms.alert", "options": options},
            "actions": {"event": "ran", "event_data": {"name": name, "text": text}},
        }
        for name, options in filters.items()
    ]
    assert await async_setup_component(hass, "automation", {"automation": configs})
    events = async_capture_events(hass, "ran")
    return lambda name: [event.data["text"] for event in events if event.data["name"] == name]


async def test_the_trigger_fires_once_for_each_change(home, trouble, until, fired):
    trouble("guests", -3, 1)
    trouble("left_on", 2, 5)
    trouble("cooling_fails", 3, 5)
    trouble("no_movement", 6.1, 6.2)
    await home.set_up()
    for hour in (1, 2, 3, 4, 5, 7):
        await until(hour)
        await home.reload()
    await home.call("forget", start="2026-02-28 10:00", end="2026-02-28 11:00")
    await until(8)

    raised, worsened, brief = "raised left_on 1", "worsened cooling_fails 1", "raised no_movement 0"
    assert fired("plain") == [raised, worsened, brief]
    assert fired("urgent") == [worsened, brief]
    assert fired("all") == [
        *(raised, worsened, "cleared cooling_fails 0", brief, "cleared no_movement 0")
    ]


async def test_the_trigger_waits_until_automations_listen(home, hass, trouble, until, fired):
    trouble("no_movement", 1)
    await home.set_up()
    hass.set_state(CoreState.starting)
    home.skip_to(home.at(0, 1))
    await home.call("mine")
    assert (hass.states.get(SENSOR).state, fired("all")) == ("1", [])
    await home.reload()
    hass.set_state(CoreState.running)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await home.settle()
    assert fired("all") == ["raised no_movement 1"]


async def test_the_trigger_is_not_repeated_while_that_cannot_be_noted(
    home, trouble, until, fired, monkeypatch
):
    def full(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    trouble("no_movement", 1)
    await home.set_up()
    with monkeypatch.context() as patch:
        patch.setattr(Outbox, "note_change_sent", full)
        await until(1)
        await until(2)
    await until(3)
    assert fired("all") == ["raised no_movement 1"]


async def test_the_sensor_counts_open_alerts_and_is_steady(home, hass, trouble, until):
    trouble("left_on", 1)
    trouble("someone_in", 2)
    await home.set_up()
    await until(2)
    state = hass.states.get(SENSOR)
    assert (state.state, state.attributes["urgent"]) == ("2", 1)
    assert [row["situation"] for row in state.attributes["alerts"]] == ["someone_in", "left_on"]
    await until(9)
    assert hass.states.get(SENSOR).last_updated == state.last_updated


async def test_the_actions_list_answer_and_undo_a_quietening(home, trouble, until):
    trouble("left_on", 1)
    trouble("guests", 2)
    await home.set_up()
    await until(2)
    left_on, guests = (await home.call("list_alerts", priority="notable"))["alerts"]
    assert (await home.call("list_alerts", priority="urgent"))["total"] == 0

    await home.call("answer_alert", id=guests["id"], answer=True)  # A bare "yes" in YAML.
    await home.call("answer_alert", id=left_on["id"], answer="snoozed", snooze_minutes=30)
    (alert,) = (await home.call("list_alerts", open_only=True))["alerts"]
    assert alert["snoozed_until"] == home.clock.iso(home.at(0, 2.5))

    await home.call("answer_alert", id=left_on["id"], answer="not_useful")
    await home.wait(60)
    (source,) = home.coordinator.data.quietened
    await home.call("hear_again", id=source["id"])
    assert home.coordinator.data.quietened == []

    for action, data, key in (
        ("hear_again", {"id": source["id"]}, "not_quietened"),
        ("answer_alert", {"id": "x", "answer": "ok"}, "unknown_alert"),
        ("answer_alert", {"id": left_on["id"], "answer": "yes"}, "unfit_answer"),
    ):
        with pytest.raises(ServiceValidationError) as caught:
            await home.call(action, **data)
        assert caught.value.translation_key == key
    with pytest.raises(vol.Invalid):
        await home.call("answer_alert", id=left_on["id"], answer="maybe")
