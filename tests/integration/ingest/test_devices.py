"""What Home Assistant's own entities report, heard live and read from the recorder."""

import pytest
from homeassistant.components.binary_sensor import BinarySensorDeviceClass, BinarySensorEntity
from homeassistant.components.climate import ClimateEntity, ClimateEntityFeature, HVACMode
from homeassistant.components.cover import CoverDeviceClass, CoverEntity
from homeassistant.components.device_tracker import TrackerEntity
from homeassistant.components.event import EventDeviceClass, EventEntity
from homeassistant.components.lawn_mower import LawnMowerActivity, LawnMowerEntity
from homeassistant.components.lock import LockEntity
from homeassistant.components.media_player import MediaPlayerEntity, MediaPlayerState
from homeassistant.components.select import SelectEntity
from homeassistant.components.sensor import SensorDeviceClass, SensorEntity
from homeassistant.components.vacuum import StateVacuumEntity, VacuumActivity
from homeassistant.const import EntityCategory
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockEntityPlatform, async_mock_service

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.suggestions.automation import WhoIsHome
from custom_components.home_rhythms.engine.suggestions.configuration import condition
from custom_components.home_rhythms.engine.suggestions.triggers import on_event

HUE = ["initial_press", "repeat", "short_release", "long_press", "long_release"]


class Device:
    """Home Assistant's entities in a home, with the integration set up before or after them."""

    def __init__(self, home, is_live):
        self.home, self.is_live = home, is_live

    async def add(self, kind, entity_id, **attributes):
        entity, domain = kind(), entity_id.partition(".")[0]
        entity.entity_id, entity._attr_should_poll = entity_id, False
        for name, value in attributes.items():
            setattr(entity, f"_attr_{name}", value)
        await MockEntityPlatform(self.home.hass, domain=domain).async_add_entities([entity])
        return entity

    async def begin(self, **options):
        self.options = options
        if self.is_live:
            await self.home.set_up(**options)

    async def report(self, entity, name, *values, every=HOUR):
        for value in values:
            self.home.skip_to(self.home.now + every)
            if name == "event":
                entity._trigger_event(value)
            else:
                setattr(entity, f"_attr_{name}", value)
            entity.async_write_ha_state()
            await self.home.hass.async_block_till_done()

    async def end(self):
        await self.home.wait(10 * MINUTE)
        if not self.is_live:
            await self.home.set_up(**self.options)

    async def words(self, entity_id):
        return " ".join(word for _, word in await self.home.events(entity_id))

    async def ask(self, question):
        return (await self.home.call("ask", question=question))["value"]


@pytest.fixture(params=["live", "recorded"])
def device(request, home):
    return Device(home, request.param == "live")


async def test_a_television_and_a_thermostat_that_are_only_on_or_off(device):
    tv = await device.add(MediaPlayerEntity, "media_player.tv", state=MediaPlayerState.OFF)
    thermostat = await device.add(
        ClimateEntity,
        "climate.study",
        hvac_mode=HVACMode.OFF,
        hvac_modes=[HVACMode.OFF, HVACMode.HEAT],
        supported_features=ClimateEntityFeature(0),
        temperature_unit="°C",
    )
    await device.begin()
    await device.report(tv, "state", MediaPlayerState.ON, MediaPlayerState.OFF)
    await device.report(thermostat, "hvac_mode", HVACMode.HEAT, HVACMode.OFF)
    await device.end()

    assert await device.words("media_player.tv") == await device.words("climate.study") == "on off"
    assert await device.ask("Was the TV on today?") is True
    assert await device.ask("How long was the study thermostat on today?") == HOUR


async def test_a_person_in_a_small_zone_inside_the_home_is_at_home(device, hass):
    north, east = hass.config.latitude, hass.config.longitude
    shed = {"name": "Shed", "latitude": north + 0.0005, "longitude": east, "radius": 15}
    assert await async_setup_component(hass, "zone", {"zone": [shed]})
    phone = await device.add(TrackerEntity, "device_tracker.phone", latitude=north, longitude=east)
    ana = {"id": "ana", "name": "Ana", "device_trackers": [phone.entity_id]}
    assert await async_setup_component(hass, "person", {"person": [ana]})
    await hass.async_block_till_done()
    await device.begin()
    await device.report(phone, "latitude", shed["latitude"])
    assert hass.states.get("person.ana").state == "Shed"
    await device.report(phone, "latitude", north, north + 1, shed["latitude"], north)
    await device.end()

    home = device.home
    assert await home.events("person.ana") == [(home.at(0, 3), "left"), (home.at(0, 4), "arrived")]


async def test_a_robot_that_ends_away_from_its_dock_has_stopped(device):
    vacuum = await device.add(StateVacuumEntity, "vacuum.vacuum", activity=VacuumActivity.DOCKED)
    mower = await device.add(LawnMowerEntity, "lawn_mower.mower", activity=LawnMowerActivity.DOCKED)
    await device.begin()
    await device.report(vacuum, "activity", VacuumActivity.CLEANING, VacuumActivity.IDLE)
    await device.report(mower, "activity", LawnMowerActivity.MOWING, LawnMowerActivity.ERROR)
    await device.end()

    assert await device.words("lawn_mower.mower") == "started stopped"
    assert await device.ask("How long did the vacuum run today?") == HOUR


async def test_a_press_is_one_event_with_its_type_and_a_camera_senses_motion(device):
    button = await device.add(EventEntity, "event.dimmer", event_types=HUE)
    camera = await device.add(
        EventEntity, "event.camera", event_types=["motion"], device_class=EventDeviceClass.MOTION
    )
    await device.begin()
    await device.report(button, "event", "initial_press", "short_release", every=0.2)
    await device.report(camera, "event", "motion")
    await device.report(button, "event", *HUE[:2], *HUE[3:], every=0.8)
    await device.end()

    assert await device.words("event.dimmer") == "pressed short_release pressed long_press"
    assert await device.words("event.camera") == "motion_detected"


class Blind(CoverEntity):
    @property
    def is_closed(self):
        return self.current_cover_position == 0


async def test_a_blind_that_stops_short_a_bolt_and_a_latch(device):
    blind = await device.add(
        Blind, "cover.blind", current_cover_position=100, device_class=CoverDeviceClass.BLIND
    )
    bolt = await device.add(
        BinarySensorEntity,
        "binary_sensor.bolt",
        is_on=False,
        device_class=BinarySensorDeviceClass.LOCK,
    )
    lock = await device.add(LockEntity, "lock.door", is_locked=True)
    # As it was written while such a sensor's words were `on` and `off`.
    watch = {
        "name": "Bolt",
        "events": ["binary_sensor.bolt:on"],
        "deadline": "23:00",
        "not_before": "00:00",
    }
    await device.begin(watches=[watch])
    await device.report(blind, "current_cover_position", 2, 100)
    await device.report(lock, "is_open", True, False)
    await device.report(bolt, "is_on", True)
    await device.end()

    assert await device.words("cover.blind") == "closed opened"
    assert await device.words("lock.door") == "unlocked opened locked"
    assert await device.words("binary_sensor.bolt") == "unlocked"
    assert await device.ask("Was the bolt locked at 5:05 am today?") is False
    assert device.home.hass.states.get("sensor.home_rhythms_bolt").state == "done"


async def test_an_enums_states_are_its_words_even_if_they_are_up_and_down(device):
    async def enum(entity_id, *options):
        about = {"device_class": SensorDeviceClass.ENUM, "options": list(options)}
        return await device.add(SensorEntity, entity_id, native_value=options[0], **about)

    washer = await enum("sensor.washer", "idle", "wash", "spin")
    lift = await enum("sensor.lift", "up", "down", "stopped")
    monitor = await enum("sensor.monitor", "up", "down", "pending", "maintenance")
    mode = await device.add(
        SelectEntity, "select.mode", options=["Day", "Film: night"], current_option="Day"
    )
    await device.add(
        SelectEntity, "select.playlist", options=[*map(str, range(99))], current_option="1"
    )
    await device.begin()
    await device.report(washer, "native_value", "wash", "spin", "idle")
    await device.report(lift, "native_value", "down")
    await device.report(monitor, "native_value", "down")
    await device.report(mode, "current_option", "Film: night")
    await device.report(mode, "options", ["Guests", "Film: night", "Day"])
    await device.report(mode, "current_option", "Guests")
    await device.end()

    assert await device.words("sensor.washer") == "wash spin idle"
    assert await device.words("sensor.lift") == "down"
    assert await device.words("sensor.monitor") == "outage"
    assert await device.words("select.mode") == "Film: night Guests"
    assert await device.home.stored("select.playlist") is None


async def test_a_watch_on_an_enum_is_done_within_seconds(home_without_recorder):
    device = Device(home_without_recorder, is_live=True)
    about = {"device_class": SensorDeviceClass.ENUM, "options": ["idle", "wash"]}
    washer = await device.add(SensorEntity, "sensor.washer", native_value="idle", **about)
    watch = {
        "name": "Wash",
        "events": ["sensor.washer:wash"],
        "deadline": "23:00",
        "not_before": "00:00",
    }
    await device.begin(watches=[watch])
    await device.report(washer, "native_value", "wash", every=MINUTE)
    await device.home.wait(2)

    assert device.home.hass.states.get("sensor.home_rhythms_wash").state == "done"


@pytest.mark.parametrize(
    ("options", "category", "word"),
    [
        (["up", "down"], EntityCategory.DIAGNOSTIC, "outage"),
        (["up", "down", "new", "grace", "paused"], None, "outage"),
        (["up", "down", "degraded"], None, "outage"),
        (["up", "down"], None, "down"),
    ],
)
async def test_monitors_are_told_from_other_enums(device, options, category, word):
    about = {"device_class": SensorDeviceClass.ENUM, "entity_category": category, "unique_id": "a"}
    sensor = await device.add(SensorEntity, "sensor.a", native_value="up", options=options, **about)
    await device.begin()
    await device.report(sensor, "native_value", "down")
    await device.end()
    assert await device.words("sensor.a") == word


async def test_a_battery_that_falls_to_zero_just_before_a_restart_is_still_low(home):
    home.set("sensor.battery", 60, device_class="battery", unit_of_measurement="%")
    await home.set_up()
    await home.wait(HOUR)
    home.set("sensor.battery", 0)
    await home.wait(HOUR)
    await home.reload()
    await home.wait(7 * HOUR)
    assert [word for _, word in await home.events("sensor.battery")] == ["battery_low"]


async def test_a_drafted_arrival_minds_a_small_zone_inside_the_home(home, hass):
    async def go(state, *zones):
        home.set("person.ana", state, in_zones=[f"zone.{zone}" for zone in zones])
        await home.wait(HOUR)

    def draft(scene):
        ana = scene.find("person.ana")
        steps = {word: (*on_event(scene, ana, word), word) for word in ("arrived", "left")}
        return [
            *steps.values(),
            (
                {"trigger": "event", "event_type": "go"},
                condition(scene, WhoIsHome((ana.key,))),
                "in",
            ),
        ]

    assert await async_setup_component(hass, "zone", {})
    await home.set_up()
    await go("Shed", "shed", "home")
    await go("home", "home")
    calls = async_mock_service(hass, "test", "tell")
    automations = [
        {
            "triggers": trigger,
            "conditions": only,
            "actions": {"action": "test.tell", "data": {"is": word}},
        }
        for trigger, only, word in await home.coordinator.async_read(draft)
    ]
    assert await async_setup_component(hass, "automation", {"automation": automations})
    for place in (("Shed", "shed", "home"), ("not_home",), ("Shed", "shed", "home")):
        await go(*place)
        hass.bus.async_fire("go")
        await home.settle()
    assert [call.data["is"] for call in calls] == ["in", "left", "arrived", "in"]
