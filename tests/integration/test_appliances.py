"""Appliances' runs: the trigger, the actions and the energy dashboard."""

import pytest
import voluptuous as vol
from homeassistant.components.energy.data import async_get_manager
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.home_rhythms.engine.model.appliances import Appliance, RunRules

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


async def washing(home, hass, **choice):
    """A washer that has run for 18 minutes, and the calls of an automation that waits for it."""
    home.set(WASHER, 1, **POWER)
    await home.set_up()
    calls = await on_finish(hass, WASHER)
    await home.call("set_appliance", entity_id=WASHER, **choice)
    await home.move_to(home.at(0, 0.1))
    home.set(WASHER, 2000)
    await home.move_to(home.at(0, 0.4))
    return calls


@pytest.mark.parametrize("upset", ["reload", "forget"])
async def test_an_upset_during_the_last_pause_neither_moves_nor_delays_a_finish(home, hass, upset):
    home.set("light.hall", "off")
    calls = await washing(home, hass, longest_pause_minutes=30)
    home.set(WASHER, 1)
    end = home.now
    await home.wait(20 * 60)
    await (home.reload() if upset == "reload" else home.call("forget", entity_id="light.hall"))
    await home.wait(60)
    await home.move_to(end + 31 * 60 + 1)

    assert [call.data["run"]["duration_seconds"] for call in calls] == [18 * 60]


async def test_a_run_that_ends_while_only_the_recorder_listens_finishes_once(home, hass):
    calls = await washing(home, hass, longest_pause_minutes=1)
    await home.unload()
    await home.wait(30)
    home.set(WASHER, 1)
    await home.wait(4 * 60)
    await home.set_up()
    for _ in range(3):
        await home.wait(5 * 60)

    assert len(calls) == (await home.call("list_runs"))["total"] == 1


async def test_a_finish_waits_until_rules_from_an_import_show_it(home, hass):
    calls = await washing(home, hass)
    home.set(WASHER, 1)
    await home.wait(5 * 60)

    def learn_from_the_past(scene):
        key, rules = scene.find(WASHER).key, RunRules(longest_pause=30 * 60)
        past = home.at(-9), home.at(0), rules, (home.at(-5),), (rules,)
        scene.shelf(Appliance)[str(key)] = Appliance((key,), *past)

    await home.coordinator.async_edit(learn_from_the_past)
    for _ in range(8):
        await home.wait(5 * 60)
    assert len(calls) == 1


async def test_a_meter_that_a_watch_names_keeps_its_runs(home, hass):
    assert await async_setup_component(hass, "energy", {})
    source = {"type": "solar", "stat_energy_from": "sensor.yield", "stat_rate": "sensor.roof"}
    await (await async_get_manager(hass)).async_update({"energy_sources": [source]})
    home.set("sensor.roof", 0, **POWER)
    watch = {"name": "Solar", "kind": "by_time", "events": ["sensor.roof:started"]}
    await home.set_up([watch | {"deadline": "11:00:00"}])
    await home.move_to(home.at(0, 8))
    home.set("sensor.roof", 400)
    await home.wait(10 * 60)
    assert hass.states.get("sensor.home_rhythms_solar").state == "done"
