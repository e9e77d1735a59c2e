"""Forgetting, replacing, exporting and importing, through the actions."""

import csv
import io
import zipfile

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from tests.integration.lives import BINS, DOOR, LAMP, comings, place, seed_habit, seed_routine

LISTS = ("list_patterns", "list_observations", "get_facts")


@pytest.fixture
def folder(home, tmp_path):
    for name in ("media", "www"):
        (tmp_path / name).mkdir()
    home.hass.config.allowlist_external_dirs = {str(tmp_path / "media"), str(tmp_path / "www")}
    return tmp_path / "media"


def on_disk(home):
    return b"".join(path.read_bytes() for path in home.store_path.parent.glob("home_rhythms.db*"))


async def everything(home):
    return [*[await home.call(action) for action in LISTS], await home.events(DOOR)]


async def refusal(home, action, **data):
    with pytest.raises(ServiceValidationError) as caught:
        await home.call(action, **data)
    return caught.value.translation_key


async def test_a_forgotten_entity_leaves_no_trace_in_the_file(home, hass):
    await seed_habit(home)
    await home.set_up()
    assert b"front_door" in on_disk(home)
    hass.states.async_remove(DOOR)
    await home.wait(600)
    await home.call("forget", entity_id=DOOR)
    await home.settle()

    assert b"front_door" not in on_disk(home)
    assert b"front door" not in on_disk(home).lower()
    assert (await home.call("list_patterns"))["total"] == 0
    assert await home.events(LAMP)


async def test_what_was_forgotten_does_not_come_back_from_the_recorder(home, hass):
    home.set(LAMP, "off")
    await home.set_up()
    await home.play([(home.at(0, 1), LAMP, "on")])
    await async_wait_recording_done(hass)
    await home.wait(60)
    await home.call("forget", everything=True)
    await home.wait(60)
    await home.reload()
    await home.play([(home.at(0, 2), LAMP, "off")])
    assert await home.events(LAMP) == [(home.at(0, 2), "off")]


async def test_a_forgotten_period_is_not_observed_and_nothing_rests_on_it(home):
    await seed_habit(home)
    await home.set_up()
    await home.call("forget", start="2026-02-09", end="2026-02-28")
    await home.settle()
    assert await home.observed(DOOR) == [(home.at(-1), home.now)]
    assert len(await home.events(DOOR)) == 6
    assert (await home.call("list_patterns"))["total"] == 0
    assert not home.announced


async def test_forgetting_needs_to_be_told_what(home, entry):
    assert await refusal(home, "forget") == "nothing_to_forget"
    assert await refusal(home, "forget", everything=False) == "nothing_to_forget"
    assert await refusal(home, "forget", entity_id="light.nobody") == "unknown_entity"


async def test_field_case_15_a_replacement_carries_history_and_watches_over(home, hass):
    new = "binary_sensor.new_bin_store"
    await seed_routine(home)
    await home.seed(LAMP, [(home.at(-1), "off")])
    await home.set_up(watches=[{"name": "Bins", "events": [f"{BINS}:opened"]}])
    before = await home.events(BINS)
    home.set(new, "off", device_class="door")
    await home.play([(home.at(0, 1), BINS, "unavailable"), (home.at(0, 8), new, "on")])
    assert (
        await refusal(home, "replace_entity", old_entity_id=BINS, new_entity_id=LAMP)
        == "different_kind"
    )

    await home.call("replace_entity", old_entity_id=BINS, new_entity_id=new)
    await home.settle()
    assert await home.events(new) == [*before, (home.at(0, 8), "opened")]
    assert await home.events(BINS) == []
    assert (await home.call("list_rhythms", entity_id=new))["rhythms"][0]["pattern_type"] == "daily"
    assert hass.states.get("sensor.home_rhythms_bins").state == "done"


async def test_an_export_restores_everything_in_a_new_installation(home, hass, folder):
    await seed_habit(home)
    await home.set_up(watches=[{"name": "Door", "events": [DOOR]}], alpha=0.01)
    await home.call("dismiss", id=(await home.call("list_observations"))["observations"][0]["id"])
    await home.call("record_fact", subject=DOOR, predicate="was", value="oiled")
    before = await everything(home)
    await home.call("export", path="media/all.zip")
    await hass.config_entries.async_remove(home.entry.entry_id)
    home.entry = None
    await home.set_up()
    assert await home.events(DOOR) == []

    assert (await home.call("import_history", path="media/all.zip"))["restored"]
    await home.settle()
    assert await everything(home) == before
    assert home.entry.options == {"alpha": 0.01}
    assert [row.title for row in home.entry.subentries.values()] == ["Door"]
    assert (await home.call("import_history", path="media/all.zip"))["events_added"] == 0
    await home.settle()
    assert await everything(home) == before


async def test_exported_text_cannot_become_a_formula(home, folder):
    await seed_habit(home)
    home.set(DOOR, "off", friendly_name='=HYPERLINK("x");@y')
    await home.set_up()
    await home.call("record_fact", subject="+1", predicate="-2", value="@SUM(A1)")
    await home.call("export", path=str(folder / "all.zip"))
    with zipfile.ZipFile(folder / "all.zip") as archive:
        tables = [archive.read(name) for name in archive.namelist() if name.endswith(".csv")]
    cells = {c for table in tables for row in csv.reader(io.StringIO(table.decode())) for c in row}
    assert {'\'=HYPERLINK("x");@y', "'@SUM(A1)"} <= cells
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


async def test_files_outside_the_allowed_folders_are_refused(home, entry, folder):
    (folder / "way_out").symlink_to(folder.parent)
    (folder / "taken.zip").write_text("mine")
    for path in ("out.zip", "media/../out.zip", "media/way_out/out.zip"):
        assert await refusal(home, "export", path=path) == "path_not_allowed"
        assert await refusal(home, "import_history", path=path) == "path_not_allowed"
    assert await refusal(home, "export", path="www/out.zip") == "export_public"
    assert await refusal(home, "export", path="media/out.csv") == "export_needs_zip"
    assert await refusal(home, "export", path="media/taken.zip") == "export_exists"
    assert await refusal(home, "import_history", path="media/taken.zip") == "not_an_export"
    assert await refusal(home, "import_history", path="media/none.csv") == "unreadable_history"
    assert (folder / "taken.zip").read_text() == "mine"


async def test_a_history_download_goes_through_the_cycles_without_announcing(home, folder):
    home.set(DOOR, "off", device_class="door")
    home.set(LAMP, "off")
    await home.set_up()
    await home.wait(600)
    moments = comings(home, range(-21, 0))
    lines = [
        f"{entity_id};{state};{home.clock.iso(at)}"
        for entity_id, delay in ((DOOR, 0), (LAMP, 8))
        for at, state in home.pulses([t + delay for t in moments], home.at(-21))
    ]
    text = "\r\n".join(["Entity_ID;State;Last_changed", *lines])
    (folder / "history.csv").write_text(text, "utf-16")

    result = await home.call("import_history", path="media/history.csv")
    await home.settle()
    assert (result["events_added"], result["relearned"]) == (4 * len(moments), True)
    assert (await home.call("list_patterns", status="confirmed"))["total"] == 1
    assert not home.announced
    assert (await home.call("import_history", path="media/history.csv"))["events_added"] == 0


def swap_the_device(hass, entity_id):
    """The entity id passes to a new registry entry, as on a new device or a new installation."""
    registry, (domain, name) = er.async_get(hass), entity_id.split(".")
    registry.async_remove(entity_id)
    hass.states.async_remove(entity_id)
    registry.async_get_or_create(domain, "test", "another", suggested_object_id=name)


async def test_an_export_is_adopted_by_an_installation_with_another_registry(home, hass, folder):
    place(hass, DOOR, "Hall")
    await seed_habit(home)
    await home.set_up()
    before = await home.events(DOOR)
    await home.call("export", path="media/all.zip")
    await hass.config_entries.async_remove(home.entry.entry_id)
    home.entry = None
    swap_the_device(hass, DOOR)
    home.set(DOOR, "off")
    await home.set_up()
    await home.call("import_history", path="media/all.zip")
    await home.wait(600)
    assert await home.events(DOOR) == before


@pytest.mark.parametrize("action", ["replace_entity", "forget"])
async def test_the_earlier_owner_of_an_entity_id_can_be_reached(home, hass, action):
    place(hass, BINS, "Yard")
    await seed_routine(home)
    await home.set_up()
    before = await home.events(BINS)
    swap_the_device(hass, BINS)
    home.set(BINS, "off")
    await home.wait(600)
    assert await home.events(BINS) == []

    if action == "forget":
        await home.call(action, entity_id=BINS)
        assert (
            await home.coordinator.async_read(lambda s: s.history.store.timeline.event_count()) == 0
        )
    else:
        await home.call(action, old_entity_id=BINS, new_entity_id=BINS)
        await home.wait(600)
        assert await home.events(BINS) == before


async def test_a_replacement_is_followed_although_the_dead_sensor_was_left_out(home):
    new = "binary_sensor.new_bin_store"
    await seed_routine(home)
    home.set(new, "off", device_class="door")
    await home.set_up(exclude_entities=[BINS])
    await home.call("replace_entity", old_entity_id=BINS, new_entity_id=new)
    await home.wait(600)
    assert home.coordinator.data.followed == [new]


async def test_an_export_restores_a_watch_that_a_replacement_made_circular(home, hass, folder):
    """Such a watch cannot be added, but replacing one of its entities by the other leaves it."""
    circular = {"name": "Circle", "kind": "follows", "after": [DOOR], "events": [DOOR]}
    entry = await home.set_up(watches=[circular])
    await home.call("export", path=str(folder / "all.zip"))
    hass.config_entries.async_remove_subentry(entry, *entry.subentries)
    await home.settle()

    assert (await home.call("import_history", path=str(folder / "all.zip")))["notes"] == []
    await home.settle()
    assert [watch.name for watch in home.coordinator.settings.watches] == ["Circle"]
