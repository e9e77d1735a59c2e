"""Who did it, through Home Assistant's own components, heard live and read from the recorder."""

import pytest
from homeassistant.components.cover import CoverEntity, CoverEntityFeature
from homeassistant.components.lock import LockEntity
from homeassistant.core import Context
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockUser, setup_test_component_platform

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.model.entities import Origin

LAMP, MOTION = "input_boolean.lamp", "binary_sensor.hall"
MACHINE, PERSON = Origin.AUTOMATION, Origin.DEVICE_OR_PERSON


class Blind(CoverEntity):
    _attr_name = _attr_unique_id = "thing"
    _attr_is_closed = _attr_should_poll = False
    _attr_supported_features = CoverEntityFeature.OPEN | CoverEntityFeature.CLOSE

    async def async_close_cover(self):
        self._attr_is_closing = True
        self.async_write_ha_state()

    def report(self, done):
        self._attr_is_closing, self._attr_is_closed = False, done
        self.async_write_ha_state()


class Bolt(LockEntity):
    _attr_name = _attr_unique_id = "thing"
    _attr_is_locked = _attr_should_poll = False

    async def async_lock(self):
        self._attr_is_locking = True
        self.async_write_ha_state()

    def report(self, done):
        self._attr_is_locking, self._attr_is_locked = False, done
        self.async_write_ha_state()


class SilentBolt(Bolt):
    async def async_lock(self):
        """It says nothing until it has locked."""


@pytest.fixture(params=["live", "imported"])
def origins_after(request, home):
    """Live through something before or after set-up, and return an entity's origins."""

    async def run(entity_id, happen, **options):
        if request.param == "live":
            await home.set_up(**options)
        await home.wait(MINUTE + 7)
        await happen()
        await home.wait(2 * HOUR)
        if request.param == "imported":
            await home.set_up(**options)
        # The recorder cannot tell a hand on the device from a cause that it has not kept.
        return [origin or PERSON for origin in await home.origins(entity_id)]

    return run


@pytest.fixture
async def user(hass):
    assert await async_setup_component(hass, "input_boolean", {"input_boolean": {"lamp": {}}})
    return MockUser(id="a" * 32, is_owner=True).add_to_hass(hass).id


async def toggle(hass, user):
    context = Context(user_id=user)
    await hass.services.async_call("input_boolean", "toggle", {"entity_id": LAMP}, True, context)


async def automate(hass, thing, action, target):
    domain = action.partition(".")[0]
    setup_test_component_platform(hass, domain, [thing])
    assert await async_setup_component(hass, domain, {domain: {"platform": "test"}})
    config = {
        "triggers": {"trigger": "event", "event_type": "dusk"},
        "actions": {"action": action, "target": target},
    }
    assert await async_setup_component(hass, "automation", {"automation": config})
    await hass.async_block_till_done()


@pytest.mark.parametrize(("kind", "action"), [(Blind, "cover.close_cover"), (Bolt, "lock.lock")])
async def test_a_command_is_followed_through_closing_or_locking(
    home, hass, origins_after, kind, action
):
    entity_id = f"{action.partition('.')[0]}.thing"
    await automate(hass, thing := kind(), action, {"entity_id": entity_id})

    async def happen():
        hass.bus.async_fire("dusk")
        await home.settle()
        for seconds, done in ((50, True), (10, False)):
            await home.wait(seconds)
            thing.report(done)

    assert await origins_after(entity_id, happen) == [MACHINE, PERSON]


async def test_a_command_to_an_area_reaches_its_locks_and_nothing_else(
    home, hass, area_registry, entity_registry
):
    area = area_registry.async_create("Hall").id
    await automate(hass, bolt := SilentBolt(), "lock.lock", {"area_id": area})
    light = entity_registry.async_get_or_create("light", "test", "1").entity_id
    for entity_id in ("lock.thing", light):
        entity_registry.async_update_entity(entity_id, area_id=area)
    home.set(light, "off")
    await home.set_up()

    hass.bus.async_fire("dusk")
    await home.settle()
    await home.wait(12)
    bolt.report(True)
    home.set(light, "on")

    assert await home.origins("lock.thing") == [MACHINE]
    assert await home.origins(light) == [PERSON]


async def test_a_thermostat_that_switches_its_heater_is_a_machine(home, hass, origins_after, user):
    home.set("sensor.room", 21)
    thermostat = {
        "platform": "generic_thermostat",
        "name": "room",
        "heater": LAMP,
        "target_sensor": "sensor.room",
        "target_temp": 20,
        "initial_hvac_mode": "heat",
    }
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "climate", {"climate": thermostat})
    await home.settle()

    async def happen():
        for degrees in (18, 22):
            home.set("sensor.room", degrees)
            await home.settle()
            await home.wait(MINUTE)
        await toggle(hass, user)

    assert (await origins_after(LAMP, happen))[:3] == [MACHINE, MACHINE, PERSON]


async def test_a_user_that_the_options_name_is_a_machine(home, hass, origins_after, user):
    origins = await origins_after(LAMP, lambda: toggle(hass, user), program_users=[user])
    assert origins == [MACHINE]


async def test_an_add_on_is_a_machine(home, hass, origins_after, user):
    supervisor = await hass.auth.async_create_system_user("Supervisor", group_ids=["system-admin"])
    assert await origins_after(LAMP, lambda: toggle(hass, supervisor.id)) == [MACHINE]


@pytest.mark.parametrize(("seconds", "origin"), [(0.1, MACHINE), (4, PERSON)])
async def test_a_user_who_answers_sensors_faster_than_anyone_can_is_a_machine(
    home, hass, origins_after, user, seconds, origin
):
    home.set(MOTION, "off", device_class="motion")

    async def happen():
        for state in ("on", "off") * 2:
            await home.wait(MINUTE)
            home.set(MOTION, state)
            await home.wait(seconds)
            await toggle(hass, user)

    assert await origins_after(LAMP, happen) == [PERSON, PERSON, origin, origin]


async def test_a_script_is_the_doing_of_who_starts_it_until_it_has_waited(
    home, hass, origins_after, user
):
    flip = {"action": "input_boolean.toggle", "target": {"entity_id": LAMP}}
    wait = {"wait_for_trigger": {"trigger": "event", "event_type": "later"}}
    config = {"script": {"evening": {"sequence": [flip, wait, flip]}}}
    assert await async_setup_component(hass, "script", config)

    async def happen():
        target = {"entity_id": "script.evening"}
        await hass.services.async_call("script", "turn_on", target, True, Context(user_id=user))
        for _ in range(20):
            await hass.async_add_executor_job(int)
        home.skip_to(home.now + 10 * MINUTE)
        hass.bus.async_fire("later")
        await home.settle()

    assert await origins_after(LAMP, happen) == [PERSON, MACHINE]


async def test_a_call_with_any_data_breaks_nothing(home, hass, user, caplog):
    hass.services.async_register("test", "act", lambda call: None)
    await home.set_up(program_users=[user])
    for data in ({"entity_id": [{"a": 1}], "area_id": 5}, {"entity_id": "all"}, None):
        await hass.services.async_call("test", "act", data, True, Context(user_id=user))
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
