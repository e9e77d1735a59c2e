"""What live state changes become in the store."""

import numpy as np
import pytest
from homeassistant.core import Context
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.extract import extractor
from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.model.entities import Origin
from custom_components.home_rhythms.ingest import listener

DOOR = "binary_sensor.door"
LAMP = "input_boolean.lamp"


async def change(home, entity_id, state, **attributes):
    await home.wait(MINUTE)
    home.set(entity_id, state, **attributes)
    return home.now


async def words(home, entity_id):
    return [word for _, word in await home.events(entity_id)]


async def test_a_change_is_an_event_and_a_repeat_or_new_attribute_is_not(home):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    opened = await change(home, DOOR, "on")
    await change(home, DOOR, "on", battery=50)
    await home.wait(HOUR)

    assert await home.events(DOOR) == [(opened, "opened")]
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


async def test_a_thermostat_is_read_from_its_action(home):
    home.set("climate.hall", "heat", hvac_action="idle")
    await home.set_up()
    await change(home, "climate.hall", "heat", hvac_action="heating")
    await change(home, "climate.hall", "heat", current_temperature=21)
    await change(home, "climate.hall", "heat", hvac_action="idle")

    assert await words(home, "climate.hall") == ["heating", "idle"]


async def test_an_uptime_monitor_is_known_by_its_options(home):
    home.set("sensor.nas_status", "up", device_class="enum", options=["down", "up", "pending"])
    await home.set_up()
    await change(home, "sensor.nas_status", "down")

    assert await words(home, "sensor.nas_status") == ["outage"]
    assert (await home.stored("uptime")).followed


async def test_field_case_03_unknown_to_on_is_occupied_from_then_but_no_event(home):
    room = "binary_sensor.study"
    home.set(room, "unknown", device_class="occupancy")
    await home.set_up()
    known = await change(home, room, "on")
    await home.wait(HOUR)

    occupied = await home.coordinator.async_read(
        lambda scene: list(scene.history.time_in(scene.find(room).key, "occupied", home.at(0)))
    )
    assert occupied == [(known, home.now)]
    assert await home.events(room) == []


async def test_field_case_04_a_television_that_is_unavailable_each_night_is_no_trouble(
    home, issue_registry, caplog
):
    tv, evening = "media_player.tv", ((19, "idle"), (19.1, "playing"), (23, "unavailable"))
    rows = [(home.at(day, hour), state) for day in range(-21, 3) for hour, state in evening]
    await home.seed(tv, [row for row in rows if row[0] < home.now])
    await home.set_up()
    await home.play([(at, tv, state) for at, state in rows if at > home.now])
    await home.move_to(home.at(3, 12))

    assert len(await home.events(tv)) == 24
    assert home.announced == home.coordinator.data.observations == []
    assert not [key for key in issue_registry.issues if key[0] == DOMAIN]
    assert not [r for r in caplog.records if DOMAIN in r.name and r.levelname != "DEBUG"]


async def test_field_case_12_a_time_triggered_automation_is_the_origin(home, hass):
    turn_on = {"action": "input_boolean.turn_on", "target": {"entity_id": LAMP}}
    config = {
        "input_boolean": {"lamp": {}},
        "automation": {"triggers": {"trigger": "time", "at": "01:00:00"}, "actions": turn_on},
        "script": {"light_up": {"sequence": turn_on}},
    }
    for domain in config:
        assert await async_setup_component(hass, domain, config)
    await home.set_up()

    await home.move_to(home.at(0, 1) + 1)
    await home.wait(MINUTE)
    by_hand = Context(parent_id=Context().id)
    await hass.services.async_call("input_boolean", "turn_off", {"entity_id": LAMP}, True, by_hand)
    await home.wait(MINUTE)
    await hass.services.async_call("script", "light_up", blocking=True)

    assert await home.origins(LAMP) == [
        Origin.AUTOMATION,
        Origin.DEVICE_OR_PERSON,
        Origin.AUTOMATION,
    ]
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)


@pytest.mark.parametrize(
    ("seconds", "origin"), [(12, Origin.AUTOMATION), (120, Origin.DEVICE_OR_PERSON)]
)
async def test_a_slow_answer_without_a_context_is_still_the_automation(home, hass, seconds, origin):
    async_mock_service(hass, "lock", "lock")
    lock_up = {"action": "lock.lock", "target": {"entity_id": "lock.back"}}
    await async_setup_component(hass, "script", {"script": {"lock_up": {"sequence": lock_up}}})
    home.set("lock.back", "unlocked")
    await home.set_up()

    await hass.services.async_call("script", "lock_up", blocking=True)
    await home.wait(seconds)
    home.set("lock.back", "locked")

    assert await home.origins("lock.back") == [origin]


async def test_field_case_14_history_follows_a_rename_and_the_newcomer_starts_clean(
    home, hass, entity_registry
):
    def add(unique_id):
        about = {"suggested_object_id": "door", "original_device_class": "door"}
        added = entity_registry.async_get_or_create("binary_sensor", "test", unique_id, **about)
        assert added.entity_id == DOOR
        home.set(DOOR, "off")

    add("first")
    await home.set_up()
    await change(home, DOOR, "on")
    await home.wait(MINUTE)
    entity_registry.async_update_entity(DOOR, new_entity_id="binary_sensor.back")
    hass.states.async_remove(DOOR)
    home.set("binary_sensor.back", "on")
    await change(home, "binary_sensor.back", "off")
    add("second")
    arrived = home.now
    await home.wait(HOUR)
    await home.reload()

    assert await words(home, "binary_sensor.back") == ["opened", "closed"]
    assert await home.observed("binary_sensor.back") == [(home.at(0), home.now)]
    assert await home.events(DOOR) == []
    assert await home.observed(DOOR) == [(arrived, home.now)]


async def test_the_description_follows_the_registries(
    home, hass, entity_registry, device_registry, area_registry
):
    (other := MockConfigEntry(domain="test")).add_to_hass(hass)
    device = device_registry.async_get_or_create(
        config_entry_id=other.entry_id, identifiers={("test", "1")}
    )
    light = entity_registry.async_get_or_create("light", "test", "1", device_id=device.id)
    hass.states.async_set(
        light.entity_id, "off", {"friendly_name": "All", "entity_id": ["light.a"]}
    )
    await home.set_up()

    area = area_registry.async_create("Hall")
    device_registry.async_update_device(device.id, area_id=area.id)
    entity_registry.async_update_entity(light.entity_id, aliases=["big light"])
    area_registry.async_update(area.id, name="Entrance", icon="mdi:door")

    stored = await home.stored(light.entity_id)
    assert (stored.name, stored.aliases, stored.members) == ("All", ("big light",), ("light.a",))
    assert (stored.area, stored.area_name) == (area.id, "Entrance")
    assert stored.area_icon == "mdi:door"
    assert (stored.device, stored.registry_id) == (device.id, light.id)


async def test_an_entity_that_appears_is_followed_and_one_that_goes_keeps_its_past(
    entry, home, hass
):
    await change(home, DOOR, "off", device_class="door")
    await change(home, DOOR, "on")
    assert (await home.stored(DOOR)).followed

    await home.wait(MINUTE)
    hass.states.async_remove(DOOR)

    assert not (await home.stored(DOOR)).followed
    assert await words(home, DOOR) == ["opened"]


async def test_an_entity_that_was_removed_while_unloaded_is_let_go(home, entity_registry):
    lock = entity_registry.async_get_or_create("lock", "test", "1").entity_id
    await home.set_up()
    assert (await home.stored(lock)).followed
    await home.unload()
    entity_registry.async_remove(lock)
    await home.set_up()

    assert not (await home.stored(lock)).followed


@pytest.mark.parametrize(
    ("device_class", "before", "after", "expected"),
    [
        ("temperature", (20, "°C"), (68, "°F"), [20] * 12),
        ("power", (1500, "W"), (1.5, "kW"), [1500] * 12),
        ("carbon_dioxide", (600, "ppm"), (0.06, "%"), [np.nan] * 6 + [0.06] * 6),
    ],
)
async def test_field_case_25_a_new_unit_is_converted_or_starts_the_readings_anew(
    home, device_class, before, after, expected
):
    sensor = "sensor.reading"
    home.set(sensor, before[0], device_class=device_class, unit_of_measurement=before[1])
    await home.set_up()
    home.skip_to(home.at(0, 1))
    home.set(sensor, after[0], unit_of_measurement=after[1])
    await home.move_to(home.at(0, 2))

    slots = await home.coordinator.async_read(
        lambda scene: scene.history.slots(scene.find(sensor).key, home.at(0))
    )
    np.testing.assert_allclose(slots.mean, expected, rtol=1e-5)
    assert await home.events(sensor) == home.announced == []


async def test_a_flood_is_written_early_and_capped_and_the_status_says_so(
    home_without_recorder, hass, monkeypatch
):
    home = home_without_recorder
    monkeypatch.setattr(extractor, "MAX_EVENTS_PER_DAY", 50)
    monkeypatch.setattr(listener, "EARLY_WRITE_ROWS", 80)
    await home.move_to(home.at(0, 12))
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    timeline = await home.coordinator.async_read(lambda scene: scene.history.store.timeline)

    for state in ["on", "off"] * 50:
        home.skip_to(home.now + 1)
        home.set(DOOR, state)
    await home.settle()

    assert timeline.event_count() == 50
    await home.wait(5 * MINUTE)
    assert DOOR in hass.states.get("sensor.home_rhythms_status").attributes["flooding_entities"]
