"""Which entities are followed."""

import pytest
from homeassistant.const import EntityCategory
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.home_rhythms.ingest.selection import Selection, async_select

DIAGNOSTIC, CONFIG = EntityCategory.DIAGNOSTIC, EntityCategory.CONFIG


def add(hass, entity_id, device_class=None, unit=None, category=None, platform="test", **changes):
    domain, object_id = entity_id.split(".")
    registry = er.async_get(hass)
    registry.async_get_or_create(
        domain,
        platform,
        object_id,
        suggested_object_id=object_id,
        original_device_class=device_class,
        unit_of_measurement=unit,
        entity_category=category,
    )
    registry.async_update_entity(entity_id, **changes)


@pytest.mark.parametrize(
    ("about", "followed"),
    [
        (("light.hall",), True),
        (("sensor.plug", "power", "W"), True),
        (("sensor.room", "temperature", "°C"), True),
        (("sensor.room", "humidity", "%"), True),
        (("sensor.room", "carbon_dioxide", "ppm"), True),
        (("sensor.target", "distance", "m"), True),
        (("sensor.tag", "battery", "%", DIAGNOSTIC), True),
        (("binary_sensor.hub", "connectivity", None, DIAGNOSTIC), True),
        (("sensor.plug", "signal_strength", "dBm", DIAGNOSTIC), True),
        (("sensor.plug_lqi", None, None, DIAGNOSTIC), True),
        (("sensor.chip", "temperature", "°C", DIAGNOSTIC), False),
        (("binary_sensor.overheated", "problem", None, DIAGNOSTIC), False),
        (("switch.status_led", None, None, CONFIG), False),
        (("sensor.lux", "illuminance", "lx"), False),
        (("sensor.song",), False),
        (("device_tracker.phone",), False),
        (("event.automatic_backup", None, None, None, "backup"), False),
        (("button.ours", None, None, None, "home_rhythms"), False),
    ],
)
async def test_the_usual_entities_are_followed_by_default(hass, about, followed):
    add(hass, *about)
    assert (async_select(hass, Selection(), about[0]) is not None) == followed


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({}, "hall shed"),
        ({"follow_usual": False}, ""),
        ({"follow_entities": ["sensor.chip"]}, "chip hall shed"),
        ({"follow_domains": ["sensor"]}, "hall lux shed"),
        ({"follow_usual": False, "follow_areas": ["hall"]}, "hall lux"),
        ({"follow_usual": False, "follow_labels": ["chosen"]}, "chip shed"),
        ({"exclude_entities": ["light.hall"]}, "shed"),
        ({"exclude_areas": ["hall"], "follow_domains": ["sensor"]}, "shed"),
        ({"exclude_labels": ["chosen"]}, "hall"),
        ({"exclude_domains": ["light"], "follow_entities": ["light.shed"]}, "shed"),
        ({"exclude_entities": ["light.hall"], "needed": ["light.hall"]}, "hall shed"),
    ],
)
async def test_the_narrower_choice_wins(hass, area_registry, choice, expected):
    area_registry.async_create("Hall")
    area_registry.async_create("Garden", labels={"chosen"})
    add(hass, "light.hall", area_id="hall")
    add(hass, "light.shed", area_id="garden")
    add(hass, "sensor.lux", "illuminance", "lx", area_id="hall")
    add(hass, "sensor.song", area_id="hall")
    add(hass, "sensor.chip", "temperature", "°C", DIAGNOSTIC, area_id="hall", labels={"chosen"})

    chosen = [
        entity_id.split(".")[1]
        for entity_id in er.async_get(hass).entities
        if async_select(hass, Selection(**choice), entity_id)
    ]
    assert sorted(chosen) == expected.split()


async def test_a_label_that_is_added_later_leaves_an_entity_out(home, hass, entity_registry):
    add(hass, "light.hall")
    await home.set_up(exclude_labels=["private"])
    assert (await home.stored("light.hall")).followed

    entity_registry.async_update_entity("light.hall", labels={"private"})

    assert not (await home.stored("light.hall")).followed


async def test_attributes_of_any_type_do_no_harm(home):
    home.set("sensor.odd", 1, device_class=["a"], unit_of_measurement=3, entity_id=7, options=1)
    await home.set_up(follow_entities=["sensor.odd"])
    await home.wait(600)

    assert await home.observed("sensor.odd") == [(home.at(0), home.now)]


async def test_meters_are_followed_but_one_energy_total_of_each_device(hass):
    entry = MockConfigEntry(domain="test")
    entry.add_to_hass(hass)
    device = dr.async_get(hass).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "plug")}
    )
    for name, device_class, state_class, platform in (
        ("yesterday", "energy", None, "test"),
        ("total", "energy", "total", "test"),
        ("today", "energy", "total_increasing", "test"),
        ("cold", "water", "total_increasing", "test"),
        ("hot", "water", "total_increasing", "test"),
        ("monthly", "water", "total_increasing", "utility_meter"),
    ):
        about = {"device_id": device.id, "capabilities": {"state_class": state_class}}
        add(hass, f"sensor.{name}", device_class, "unit", platform=platform, **about)
    add(hass, "sensor.gas", "gas", "m³")

    followed = [
        name for name in er.async_get(hass).entities if async_select(hass, Selection(), name)
    ]
    assert followed == ["sensor.total", "sensor.cold", "sensor.hot", "sensor.gas"]
