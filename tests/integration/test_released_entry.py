"""An installation of the first release carries on, with its config entry and its store.

`tests/promises/entries/version_1.json` was recorded with that release. Its `entry` is a row of
`.storage/core.config_entries`, and the rest is what that entry and the sample store gave.
"""

import json
import lzma
from contextlib import closing
from dataclasses import asdict

import pytest
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.home_rhythms.configuration.options import valid_options
from custom_components.home_rhythms.configuration.settings import selection_of
from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.store import Store
from custom_components.home_rhythms.engine.upkeep.corrections import excluded_periods
from custom_components.home_rhythms.ingest.pending_imports import PendingImport
from custom_components.home_rhythms.runtime.health import StoreFault
from tests.promises import FOLDER

RELEASED = json.loads((FOLDER / "entries/version_1.json").read_text())
STORED_UNTIL = 1775390400.0
COFFEE, DOOR, LOCK = "switch.coffee_machine", "binary_sensor.front_door", "lock.front_door"


@pytest.fixture
async def upgraded(home_without_recorder, hass):
    """The released entry, set up over the released store at the moment at which that ends."""
    home, stored = home_without_recorder, RELEASED["entry"]
    home.skip_to(STORED_UNTIL)
    home.store_path.write_bytes(lzma.decompress((FOLDER / "stores/format_1.db.xz").read_bytes()))
    for name in ("Hall", "Kitchen", "Living room", "Bedroom", "Bathroom", "Garden"):
        ar.async_get(hass).async_create(name)
    home.set(COFFEE, "off")
    home.set(DOOR, "off", device_class="door")
    home.set(LOCK, "locked")
    home.set("person.resident_1", "home")
    kept = ("domain", "entry_id", "title", "data", "options", "version", "minor_version")
    home.entry = MockConfigEntry(
        **{name: stored[name] for name in kept}, subentries_data=stored["subentries"]
    )
    home.entry.add_to_hass(hass)
    await home.set_up()
    return home


def entities(home):
    devices = dr.async_get(home.hass)
    return {
        row.entity_id: {
            "unique_id": row.unique_id,
            "subentry_id": row.config_subentry_id,
            "device": sorted(map(list, devices.async_get(row.device_id).identifiers)),
        }
        for row in er.async_entries_for_config_entry(er.async_get(home.hass), home.entry.entry_id)
    }


def settings(home):
    """Each value as its `repr`, because 30 and 30.0 give a watch different versions."""
    found = asdict(home.coordinator.settings)
    choice = asdict(selection_of(home.entry, home.coordinator.settings))
    for watch in found.pop("watches"):
        found |= {f"watch {watch['id']} {name}": value for name, value in watch.items()}
    found |= choice | {"needed": sorted(choice["needed"])}
    return {name: repr(value) for name, value in found.items()}


async def corrections_and_facts(home):
    patterns = await home.call("list_patterns", include_dismissed=True, limit=500)
    facts = await home.call("get_facts", history=True, limit=500)
    return {
        "dismissed": sorted(row["id"] for row in patterns["patterns"] if row["dismissed"]),
        "excluded": await home.coordinator.async_read(excluded_periods),
        "facts": {row["id"]: f"{row['subject']} {row['predicate']}" for row in facts["facts"]},
    }


async def late_watches(home):
    """Let every watch become late."""
    await home.move_to(STORED_UNTIL + 35 * MINUTE)
    home.set(DOOR, "on")
    home.set(LOCK, "unlocked")
    await home.wait(MINUTE)
    await home.move_to(STORED_UNTIL + 2 * HOUR)
    late = await home.call("list_observations", kind="routine_late", open_only=True)
    return {
        row["details"]["watch_id"]: {"id": row["id"], "version": row["details"]["watch_version"]}
        for row in late["observations"]
    }


async def test_a_released_entry_keeps_its_entities_settings_corrections_and_facts(upgraded):
    for name, found in (("entities", entities(upgraded)), ("settings", settings(upgraded))):
        assert {key: found.get(key) for key in RELEASED[name]} == RELEASED[name]
    assert valid_options(dict(upgraded.entry.options)) == RELEASED["entry"]["options"]
    assert await corrections_and_facts(upgraded) == RELEASED["corrections_and_facts"]


async def test_released_watches_become_late_under_the_same_ids_and_versions(upgraded):
    assert await late_watches(upgraded) == RELEASED["late_watches"]


def test_a_released_pending_import_is_read(tmp_path):
    with closing(Store(tmp_path / "store.db")) as store, store.transaction():
        store.connection.execute(
            "INSERT INTO documents VALUES (?,?,?,?,?)", RELEASED["pending_import"]
        )
    with closing(Store(tmp_path / "store.db")) as store:
        assert dict(store.shelf(PendingImport)) == {
            "7": PendingImport(entities=(7,), start=10.5, end=20.5)
        }


def test_released_repairs_keep_their_ids():
    """Home Assistant stores an open repair under its id."""
    assert set(RELEASED["repairs"]) <= set(StoreFault)
