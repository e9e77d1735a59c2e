"""Which automation did it and how bright people made it, heard live and read from the recorder."""

import pytest
from homeassistant.components.light import ColorMode, LightEntity
from homeassistant.core import Context
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import setup_test_component_platform

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE

LAMP = "light.lamp"


class Lamp(LightEntity):
    _attr_name = _attr_unique_id = "lamp"
    _attr_is_on = _attr_should_poll = False
    _attr_color_mode = ColorMode.BRIGHTNESS
    _attr_supported_color_modes = frozenset({ColorMode.BRIGHTNESS})
    is_slow = False

    async def async_turn_on(self, brightness=None):
        self._attr_is_on, self._attr_brightness = True, brightness or self.brightness
        if not self.is_slow:
            self.async_write_ha_state()

    async def async_turn_off(self):
        self._attr_is_on = False
        self.async_write_ha_state()


@pytest.fixture
async def lamp(hass):
    setup_test_component_platform(hass, "light", [lamp := Lamp()])
    assert await async_setup_component(hass, "light", {"light": {"platform": "test"}})
    await hass.async_block_till_done()
    return lamp


@pytest.fixture(params=["live", "imported"])
def details_after(request, home):
    """Live through something before or after set-up, and return the lamp's details."""

    async def run(happen):
        if request.param == "live":
            await home.set_up()
        await home.wait(MINUTE + 7)
        await happen()
        await home.wait(2 * HOUR)
        if request.param == "imported":
            await home.set_up()
        return await stored(home)

    return run


async def stored(home):
    return await home.coordinator.async_read(
        lambda scene: [
            row[1:]
            for row in scene.history.store.details.between(scene.find(LAMP).key, 0, home.now)
        ]
    )


async def switch(home, state, then_wait=5, **data):
    await home.hass.services.async_call("light", f"turn_{state}", {"entity_id": LAMP, **data}, True)
    await home.wait(then_wait)


async def test_the_brightness_that_people_give_is_kept(home, lamp, details_after):
    async def happen():
        await switch(home, "on", brightness=255)
        await switch(home, "on", brightness_pct=40)
        await switch(home, "off")

    assert await details_after(happen) == [(None, 100), (None, 40)]


async def test_an_automation_is_named_through_its_script_and_a_slow_answer(
    home, hass, lamp, details_after
):
    act = {"action": "light.turn_on", "target": {"entity_id": LAMP}, "data": {"brightness": 9}}
    assert await async_setup_component(hass, "script", {"script": {"dim": {"sequence": [act]}}})
    automations = [
        {"triggers": {"trigger": "event", "event_type": event}, "actions": actions, **about}
        for event, actions, about in (
            ("dusk", {"action": "script.dim"}, {"id": "17", "alias": "At dusk"}),
            ("bed", {"action": "light.turn_off", "entity_id": LAMP}, {"alias": "No id"}),
        )
    ]
    assert await async_setup_component(hass, "automation", {"automation": automations})
    lamp.is_slow = True

    async def happen():
        hass.bus.async_fire("dusk")
        await home.settle()
        await home.wait(12)
        lamp.async_set_context(Context())
        lamp.async_write_ha_state()
        await home.wait(MINUTE)
        hass.bus.async_fire("bed")
        await home.settle()

    assert await details_after(happen) == [("17", None), ("automation.no_id", None)]


async def test_later_dimming_is_not_stored_and_what_is_forgotten_stays_so(home, lamp):
    await home.set_up()
    await home.wait(MINUTE)
    start = home.clock.iso(home.now - 1)
    await switch(home, "on", 2 * MINUTE, brightness_pct=70)
    await switch(home, "on", brightness_pct=20)
    assert await stored(home) == [(None, 70)]
    await home.call("forget", start=start, end=home.clock.iso(home.now))
    await home.wait(HOUR)
    assert await stored(home) == []


async def test_a_brightness_of_any_sort_breaks_nothing(home, hass, details_after):
    hass.services.async_register("light", "turn_on", lambda call: None)
    home.set(LAMP, "off")

    async def happen():
        for value in ("bright", [1], -3, "nan", None):
            data = {"entity_id": LAMP, "brightness": value}
            await hass.services.async_call("light", "turn_on", data, True, context := Context())
            for state in ("on", "off"):
                home.set(LAMP, state, context, brightness=value)
                await home.wait(3)

    assert await details_after(happen) == []
    assert len(await home.events(LAMP)) == 10
