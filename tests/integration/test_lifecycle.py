"""Setting up, reloading, stopping and removing."""

import asyncio
import threading
import tomllib

from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import EVENT_HOMEASSISTANT_STOP, EVENT_STATE_CHANGED
from homeassistant.data_entry_flow import FlowResultType
from homeassistant.helpers import device_registry as dr
from homeassistant.util.async_ import get_scheduled_timer_handles

from custom_components.home_rhythms import async_remove_config_entry_device
from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.text import catalogue
from custom_components.home_rhythms.repairs import async_raise_fault
from custom_components.home_rhythms.runtime.health import StoreFault

DOOR = "binary_sensor.door"


async def test_one_dialog_sets_it_up_and_only_once(home, hass):
    form = await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})
    assert form["data_schema"] is None
    created = await hass.config_entries.flow.async_configure(form["flow_id"], {})
    await home.settle()
    home.entry = created["result"]
    assert home.entry.state is ConfigEntryState.LOADED

    again = await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})
    assert (again["type"], again["reason"]) == (FlowResultType.ABORT, "single_instance_allowed")


async def test_field_case_20_ten_reloads_leave_one_listener_and_store_each_event_once(home, hass):
    def our_timers():
        handles = (h for h in get_scheduled_timer_handles(hass.loop) if not h.cancelled())
        return sum("Timers." in repr(handle) for handle in handles)

    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    listeners, timers = hass.bus.async_listeners()[EVENT_STATE_CHANGED], our_timers()
    expected = []
    for state, word in [("on", "opened"), ("off", "closed")] * 5:
        await home.wait(MINUTE)
        home.set(DOOR, state)
        expected.append((home.now, word))
        await home.wait(MINUTE)
        await hass.config_entries.async_reload(home.entry.entry_id)
        await home.settle()

    assert hass.bus.async_listeners()[EVENT_STATE_CHANGED] == listeners
    assert our_timers() == timers > 0
    assert await home.events(DOOR) == expected
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


async def test_field_case_21_removal_takes_the_store_repairs_and_entities(
    home, hass, entity_registry, issue_registry
):
    home.set(DOOR, "off", device_class="door")
    entry = await home.set_up()
    async_raise_fault(hass, StoreFault.CORRUPT)
    assert home.store_path.exists()
    assert hass.states.get("sensor.home_rhythms_status")

    await hass.config_entries.async_remove(entry.entry_id)
    await home.settle()

    assert not list(home.store_path.parent.glob("home_rhythms*"))
    assert not [key for key in issue_registry.issues if key[0] == DOMAIN]
    assert not [row for row in entity_registry.entities.values() if row.platform == DOMAIN]
    assert not [name for name in hass.states.async_entity_ids() if DOMAIN in name]


async def test_field_case_26_a_year_of_history_delays_neither_set_up_nor_reads(
    home, hass, use_detector
):
    await home.seed(DOOR, home.pulses([home.at(-9, 7)], since=home.at(-365)), "door")
    cycles, loop_thread = [], threading.current_thread()
    answered = threading.Event()

    def cycle(scene):
        cycles.append(threading.current_thread())
        while len(cycles) == 2 and not answered.is_set():
            scene.allow_stop()

    use_detector(cycle=cycle)
    home.add_entry()

    assert await hass.config_entries.async_setup(home.entry.entry_id)
    while len(cycles) < 2:  # Progress is shown once the first step has ended.
        await home.coordinator.async_read(lambda scene: None)
    assert await home.coordinator.async_read(lambda scene: len(cycles)) == 2
    assert home.coordinator.health.importing
    answered.set()

    await home.settle()
    assert len(cycles) == 365
    assert loop_thread not in cycles
    assert not home.coordinator.health.importing


async def test_unloading_interrupts_a_cycle_which_is_then_redone(home, hass, use_detector):
    await home.seed(DOOR, [(home.at(-1), "off")], "door")
    entered, finished = asyncio.Event(), []

    def endless(scene):
        hass.loop.call_soon_threadsafe(entered.set)
        while True:
            scene.allow_stop()

    use_detector(cycle=endless)
    home.add_entry()
    await hass.config_entries.async_setup(home.entry.entry_id)
    await entered.wait()
    await home.unload()

    use_detector(cycle=lambda scene: finished.append(scene.now))
    await home.set_up()
    assert finished == [home.at(-1, 3.5)]


async def test_stopping_stores_what_was_heard_and_closes_the_file(home_without_recorder, hass):
    home = home_without_recorder
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    home.skip_to(opened := home.now + MINUTE)
    home.set(DOOR, "on")
    home.skip_to(stopped := home.now + MINUTE)

    hass.bus.async_fire(EVENT_HOMEASSISTANT_STOP)
    await home.settle()

    assert [path.name for path in home.store_path.parent.glob("home_rhythms*")] == [
        "home_rhythms.db"
    ]
    await home.wait(HOUR)
    await home.reload()
    assert await home.events(DOOR) == [(opened, "opened")]
    assert await home.observed(DOOR) == [(home.at(0), stopped)]


async def test_only_the_device_of_an_area_that_is_not_in_use_can_be_removed(
    entry, hass, device_registry
):
    (service,) = dr.async_entries_for_config_entry(device_registry, entry.entry_id)
    old_area = device_registry.async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={(DOMAIN, "area_attic")}
    )

    assert not await async_remove_config_entry_device(hass, entry, service)
    assert await async_remove_config_entry_device(hass, entry, old_area)


async def test_the_catalogue_is_first_read_off_the_event_loop(home, monkeypatch):
    threads, loads = set(), tomllib.loads

    def spy(text):
        threads.add(threading.get_ident())
        return loads(text)

    home.add_entry()
    catalogue.cache_clear()
    monkeypatch.setattr(tomllib, "loads", spy)
    await home.set_up()
    assert threads and threading.get_ident() not in threads
