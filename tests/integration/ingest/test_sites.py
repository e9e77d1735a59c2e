"""Where the registries and the options put an entity, and what reaches a device's parts."""

import pytest
from homeassistant.const import EntityCategory
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.home_rhythms.engine.model.entities import EventType
from custom_components.home_rhythms.engine.report.sites import site_rows
from custom_components.home_rhythms.engine.suggestions.safety import reason_to_refuse


@pytest.fixture
def owner(hass):
    (entry := MockConfigEntry(domain="test")).add_to_hass(hass)
    return entry


@pytest.fixture
def add(home, owner, device_registry, entity_registry):
    """Register an entity on a device, or on a part of one, and give it a state."""

    def run(entity_id, device, device_class=None, platform="test", part=None, **more):
        about = {"config_entry_id": owner.entry_id}
        holder = device_registry.async_get_or_create(**about, identifiers={("test", device)})
        if part:
            holder = device_registry.async_get_or_create_child(
                **about, identifiers={("test", part)}, parent_device_id=holder.id
            )
        domain, name = entity_id.split(".")
        entity_registry.async_get_or_create(
            domain,
            platform,
            name,
            suggested_object_id=name,
            config_entry=owner,
            device_id=holder.id,
            original_device_class=device_class,
            **more,
        )
        home.set(entity_id, "locked" if domain == "lock" else "off", device_class=device_class)
        return holder

    return run


async def sites(home):
    await home.wait(60)
    rows = await home.coordinator.async_read(site_rows)
    return {row["entity_id"]: (row["site"], row["reason"]) for row in rows}


async def test_the_registries_place_phones_settings_cameras_cars_and_locked_doors(home, add):
    add("binary_sensor.a", "phone", platform="mobile_app")
    add("switch.b", "plug", entity_category=EntityCategory.CONFIG)
    add("binary_sensor.c", "camera", "motion")
    add("binary_sensor.d", "lock", "door")
    add("lock.d", "lock", part="bolt")
    add("binary_sensor.e", "car", "door")
    add("lock.e", "car")
    add("device_tracker.e", "car")
    add("binary_sensor.f", "room", "motion")
    await home.set_up(follow_entities=["switch.b"])
    add("camera.c", "camera")

    assert await sites(home) == {
        "binary_sensor.a": ("phone", "companion_app"),
        "switch.b": ("setting", "category"),
        "binary_sensor.c": ("outdoors", "camera"),
        "binary_sensor.d": ("outer_door", "lock"),
        "binary_sensor.e": ("outdoors", "vehicle"),
        "lock.e": ("outdoors", "vehicle"),
    }


async def test_the_options_show_each_site_and_correct_it(home, hass, add, entity_registry):
    add("camera.c", "camera")
    add("binary_sensor.c", "camera", "motion")
    entry, flows = await home.set_up(), hass.config_entries.options
    await home.wait(300)

    form = await flows.async_init(entry.entry_id)
    assert form["description_placeholders"]["site_outdoors"] == (
        "\n- `binary_sensor.c`: outdoors, because its device is a camera"
    )
    chosen = {"site_indoors": ["binary_sensor.c"]}
    twice = {"sites": chosen | {"site_phone": ["binary_sensor.c"]}}
    assert (await flows.async_configure(form["flow_id"], twice))["errors"] == {"base": "two_sites"}
    await flows.async_configure(form["flow_id"], {"sites": chosen})
    await home.settle()
    assert await sites(home) == {"binary_sensor.c": ("indoors", "chosen")}

    entity_registry.async_update_entity("binary_sensor.c", new_entity_id="binary_sensor.lounge")
    await home.settle()
    assert entry.options["site_indoors"] == ["binary_sensor.lounge"]


async def test_a_label_on_a_device_leaves_out_its_parts(home, add, device_registry, label_registry):
    label = label_registry.async_create("Private").label_id
    strip = add("switch.main", "strip")
    add("switch.outlet", "strip", part="outlet")
    add("switch.other", "other")
    device_registry.async_update_device(strip.id, labels={label})
    await home.set_up(exclude_labels=[label])

    assert await home.stored("switch.outlet") is None
    assert await home.stored("switch.other")


async def test_a_relay_that_is_a_part_of_a_lock_is_never_drafted(home, add):
    add("lock.a", "controller")
    add("switch.b", "controller", part="relay")
    await home.set_up()

    refusal = await home.coordinator.async_read(
        lambda scene: reason_to_refuse(scene, EventType(scene.find("switch.b").key, "on"))
    )
    assert refusal.key == "draft.refused.operates_entrance"
