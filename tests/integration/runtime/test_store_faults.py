"""A store that is full, locked, damaged or too new."""

import sqlite3
from contextlib import closing

import pytest
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.config_entries import ConfigEntryState
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.model.clock import MINUTE
from custom_components.home_rhythms.engine.store import database
from custom_components.home_rhythms.ingest import writer
from custom_components.home_rhythms.runtime.health import StoreFault

DOOR = "binary_sensor.door"


@pytest.fixture(autouse=True)
def short_lock_wait(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)


@pytest.fixture
def repairs(home, issue_registry):
    home.set(DOOR, "off", device_class="door")
    return lambda: [name for domain, name in issue_registry.issues if domain == DOMAIN]


async def pragma(home, text):
    await home.coordinator.async_read(
        lambda scene: scene.history.store.connection.execute(f"PRAGMA {text}").fetchall()
    )


async def swing(home, times):
    """Open and close the door, wait for the next write, and return the events."""
    events = []
    for state, word in [("on", "opened"), ("off", "closed")] * times:
        home.skip_to(home.now + 1)
        home.set(DOOR, state)
        events.append((home.now, word))
    await home.wait(5 * MINUTE)
    return events


@pytest.fixture
def lock(home):
    """Takes the write lock from another connection, which it returns."""

    def take():
        connections.append(other := sqlite3.connect(home.store_path))
        other.execute("BEGIN IMMEDIATE")
        return other

    connections = []
    yield take
    for connection in connections:
        connection.close()


@pytest.mark.parametrize("recorder_config", [{"exclude": {"entities": [DOOR]}}])
async def test_a_full_disk_raises_a_repair_and_loses_nothing(home, repairs):
    await home.set_up()
    expected = await swing(home, 1)
    await pragma(home, "max_page_count = 1")
    expected += await swing(home, 200)
    expected += await swing(home, 1)

    assert repairs() == ["store_full"]
    assert home.coordinator.health.store_fault is StoreFault.FULL
    assert await home.events(DOOR) == expected[:2]

    await pragma(home, "max_page_count = 100000")
    await home.wait(5 * MINUTE)

    assert repairs() == []
    assert await home.events(DOOR) == expected
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


@pytest.mark.parametrize("recorder_config", [{"exclude": {"entities": [DOOR]}}])
async def test_a_locked_file_raises_a_repair_and_the_missed_cycle_follows(home, repairs, lock):
    await home.set_up()
    other = lock()
    expected = await swing(home, 2)
    await home.move_to(home.at(0, 4))

    assert repairs() == ["store_locked"]
    assert home.hass.states.get("sensor.home_rhythms_activity").state == "unavailable"
    with pytest.raises(HomeAssistantError) as refusal:
        await home.coordinator.async_mine()
    assert refusal.value.translation_key == "store_locked"

    other.rollback()
    await home.wait(5 * MINUTE)

    assert repairs() == []
    assert await home.events(DOOR) == expected
    assert home.coordinator.data.last_cycle_at == home.at(0, 3.5)


async def test_what_a_long_fault_pushed_out_of_memory_comes_from_the_recorder(
    home, repairs, lock, monkeypatch
):
    monkeypatch.setattr(writer, "MAX_WAITING_ROWS", 5)
    await home.set_up()
    other = lock()
    expected = await swing(home, 5)
    expected += await swing(home, 1)
    other.rollback()
    await home.wait(5 * MINUTE)

    assert await home.events(DOOR) == expected
    assert await home.observed(DOOR) == [(home.at(0), home.now)]


async def test_a_store_that_cannot_be_opened_is_tried_again(home, hass, repairs):
    home.store_path.mkdir()
    home.add_entry()
    await hass.config_entries.async_setup(home.entry.entry_id)
    assert (home.entry.state, repairs()) == (ConfigEntryState.SETUP_RETRY, ["store_unwritable"])

    home.store_path.rmdir()
    await home.wait(MINUTE)

    assert (home.entry.state, repairs()) == (ConfigEntryState.LOADED, [])


@pytest.mark.parametrize("damaged", ["header", "events"])
async def test_a_damaged_store_is_set_aside_and_a_new_one_is_filled(
    home, repairs, issue_registry, damaged
):
    await home.set_up()
    expected = await swing(home, 1)
    await home.unload()
    with closing(sqlite3.connect(home.store_path)) as store:
        (page,) = store.execute("SELECT rootpage FROM sqlite_schema WHERE name='events'").fetchone()
    with home.store_path.open("r+b") as file:
        file.seek(0 if damaged == "header" else (page - 1) * 4096)
        file.write(rubbish := b"rubbish!" * 512)

    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await home.settle()
    expected += await swing(home, 1)

    (aside,) = home.store_path.parent.glob("home_rhythms.db.corrupt-*[0-9]")
    assert rubbish in aside.read_bytes()
    assert repairs() == ["store_corrupt"]
    repair = issue_registry.async_get_issue(DOMAIN, "store_corrupt")
    assert repair.translation_placeholders == {"file": aside.name}
    assert await home.events(DOOR) == expected


async def test_the_repair_for_a_damaged_store_stays_until_it_is_confirmed(home, hass, repairs):
    home.store_path.write_bytes(b"rubbish!" * 512)
    assert await async_setup_component(hass, "repairs", {})
    await home.set_up()
    await home.reload()
    assert repairs() == ["store_corrupt"]

    flows = repairs_flow_manager(hass)
    form = await flows.async_init(DOMAIN, data={"issue_id": "store_corrupt"})
    assert form["description_placeholders"]["file"].startswith("home_rhythms.db.corrupt-")
    await flows.async_configure(form["flow_id"], {})

    assert repairs() == []


async def test_a_newer_store_is_refused_untouched(home, hass, repairs):
    with closing(sqlite3.connect(home.store_path)) as store:
        store.execute("PRAGMA user_version = 999")
    before = home.store_path.read_bytes()
    home.add_entry()

    await hass.config_entries.async_setup(home.entry.entry_id)

    assert (home.entry.state, repairs()) == (ConfigEntryState.SETUP_ERROR, ["store_newer"])
    assert home.store_path.read_bytes() == before
