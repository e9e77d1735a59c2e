"""Appliances' runs: the trigger, the actions and the energy dashboard."""

import pytest
import voluptuous as vol
from homeassistant.components.energy.data import async_get_manager
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

WASHER = "sensor.washer_power"
POWER = {"device_class": "power", "unit_of_measurement": "W"}


async def on_finish(hass, entity_id):
    calls = async_mock_service(hass, "test", "tell")
    trigger = {"trigger": "home_rhythms.run_finished", "options": {"entity_id": entity_id}}
    action = {"action": "test.tell", "data": {"run": "{{ trigger.run }}"}}
    config = {"automation": {"triggers": trigger, "actions": action}}
    assert await async_setup_component(hass, "automation", config)
    return calls


async def test_a_finish_triggers_once_when_the_pause_is_over_and_is_listed(home, hass):
    home.set(WASHER, 1, **POWER)
    home.set("sensor.dryer_power", 1, **POWER)
    await home.set_up()
    calls = await on_finish(hass, WASHER)
    await home.call("set_appliance", entity_id=WASHER, longest_pause_minutes=6)
    await home.move_to(home.at(0, 0.1))
    home.set(WASHER, 2000)
    home.set("sensor.dryer_power", 900)
    await home.move_to(home.at(0, 0.3))
    await home.reload()
    await home.move_to(end := home.at(0, 0.6))
    home.set(WASHER, 1)
    home.set("sensor.dryer_power", 1)
    await home.move_to(end + 6 * 60)
    assert not calls

    await home.move_to(end + 7 * 60 + 1)
    (run,) = [call.data["run"] for call in calls]
    assert (run["entity_id"], run["duration_seconds"]) == (WASHER, 1800)
    assert run["energy_kwh"] == pytest.approx(1, abs=0.01)
    await home.reload()
    await home.move_to(home.at(0, 1))
    assert len(calls) == 1
    assert (await home.call("list_runs", entity_id=WASHER))["runs"] == [run]
    assert (await home.call("list_runs"))["total"] == 2


async def test_the_energy_dashboards_sources_are_no_appliances_unless_the_user_says_so(home, hass):
    (owner := MockConfigEntry(domain="test")).add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=owner.entry_id, identifiers={("test", "roof")}
    )
    energy, roof = (
        er.async_get(hass)
        .async_get_or_create("sensor", "test", name, device_id=device.id)
        .entity_id
        for name in ("energy", "power")
    )
    assert await async_setup_component(hass, "energy", {})
    source = {"type": "solar", "stat_energy_from": energy, "stat_rate": "sensor.shed"}
    await (await async_get_manager(hass)).async_update({"energy_sources": [source]})
    for entity_id in (roof, "sensor.shed", WASHER):
        home.set(entity_id, 0, **POWER)
    await home.set_up()
    await home.wait(300)

    for entity_id, reason in ((roof, "described"), ("sensor.shed", "described"), (WASHER, None)):
        appliance = (await home.call("get_baseline", entity_id=entity_id))["appliance"]
        assert appliance["reason"] == reason
    with pytest.raises(ServiceValidationError, match="no single appliance"):
        await home.call("list_runs", entity_id=roof)
    appliance = (await home.call("set_appliance", entity_id=roof, is_appliance=True))["appliance"]
    assert (appliance["is_appliance"], appliance["set_by_user"]) == (True, ["is_appliance"])


async def test_only_a_power_sensor_can_be_set_and_only_within_limits(home):
    home.set("light.hall", "off")
    await home.set_up()
    with pytest.raises(ServiceValidationError, match="not a power sensor"):
        await home.call("set_appliance", entity_id="light.hall")
    with pytest.raises((vol.Invalid, ServiceValidationError)):
        await home.call("set_appliance", entity_id="light.hall", longest_pause_minutes="nan")
