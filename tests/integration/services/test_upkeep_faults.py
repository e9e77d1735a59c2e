"""Exporting, importing and forgetting with bad files, full disks, other readers and kills."""

import asyncio
import shutil
import sqlite3
import subprocess
import sys
import threading
import zipfile
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.model.clock import HOUR
from custom_components.home_rhythms.engine.store import Store, database
from custom_components.home_rhythms.engine.upkeep import archive, export, forget, temporary
from custom_components.home_rhythms.housekeeping import temporary_folder
from tests.integration.lives import DOOR, LAMP, seed_habit
from tests.integration.services.test_user_data import folder, on_disk  # noqa: F401

CHILD = Path(__file__).with_name("upkeep_child.py")
pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def media(tmp_path):
    return tmp_path / "media"


@pytest.fixture
def repairs(issue_registry):
    return lambda: [name for domain, name in issue_registry.issues if domain == DOMAIN]


@pytest.fixture
def child(home, hass, media):
    async def run(job, fault):
        paths = home.store_path, media / "all.zip", temporary_folder(hass)
        command = [sys.executable, "-B", CHILD, job, str(fault), *paths]
        call = partial(subprocess.run, command, stdout=subprocess.PIPE, text=True, check=False)
        return (await hass.async_add_executor_job(call)).stdout.strip()

    return run


def files_in(*folders):
    return sorted(path.name for top in folders for path in top.rglob("*") if path.is_file())


async def without_the_door(home):
    await seed_habit(home)
    await home.set_up()
    home.hass.states.async_remove(DOOR)
    await home.wait(600)


@pytest.mark.parametrize("then", ["start", "removal"])
@pytest.mark.parametrize("job", ["export", "import"])
async def test_what_a_kill_leaves_is_swept(home, hass, entry, media, child, job, then):
    (media / "mine.zip").write_text("mine")
    if job == "import":
        await home.call("export", path="media/all.zip")
    kept = files_in(media)
    await home.unload()
    await child(job, "kill")
    assert "home_rhythms.db" in files_in(temporary_folder(hass))
    assert (files_in(media) != kept) == (job == "export")

    await (home.set_up() if then == "start" else hass.config_entries.async_remove(entry.entry_id))
    assert files_in(media, temporary_folder(hass)) == kept


async def test_an_export_to_a_full_drive_names_the_target(
    home, hass, entry, media, repairs, monkeypatch
):
    monkeypatch.setattr(temporary.secrets, "token_hex", lambda _: "full")
    (media / ".home_rhythms-full.part").symlink_to("/dev/full")
    with pytest.raises(HomeAssistantError) as caught:
        await home.call("export", path="media/all.zip")
    assert caught.value.translation_placeholders == {
        "path": str(media / "all.zip"),
        "cause": "No space left on device",
    }
    assert repairs() == list(media.iterdir()) == files_in(temporary_folder(hass)) == []


async def test_an_export_with_no_room_for_its_copy_names_that_folder(
    home, hass, entry, media, child
):
    await home.unload()
    assert f"cannot be written in {temporary_folder(hass)}" in await child("export", 20_000)
    assert files_in(media, temporary_folder(hass)) == []


async def test_of_two_exports_to_one_path_one_is_refused(home, entry, media):
    calls = (home.call("export", path=name) for name in ("media/all.zip", str(media / "all.zip")))
    results = await asyncio.gather(*calls, return_exceptions=True)
    assert [r.translation_key for r in results if isinstance(r, Exception)] == ["export_exists"]
    assert files_in(media) == ["all.zip"]


async def test_during_an_export_questions_are_answered_and_its_name_can_be_taken(
    home, hass, entry, media, monkeypatch
):
    writing, go_on = threading.Event(), threading.Event()
    monkeypatch.setattr(export, "write_table", lambda *_: (writing.set(), go_on.wait(60)))
    exporting = asyncio.ensure_future(home.call("export", path="media/all.zip"))
    await hass.async_add_executor_job(writing.wait, 60)
    await home.call("ask", question="What has changed?")
    assert not exporting.done()
    (media / "all.zip").write_text("mine")
    go_on.set()

    with pytest.raises(ServiceValidationError) as caught:
        await exporting
    assert caught.value.translation_key == "export_exists"
    assert (files_in(media), (media / "all.zip").read_text()) == (["all.zip"], "mine")


def zip_of(path, start, megabytes_of_zeros=0):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("settings.json", "{}")
        file.writestr("home_rhythms.db", start + bytes(megabytes_of_zeros * 2**20))


async def cause_of_refusal(home):
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("import_history", path="media/all.zip")
    assert caught.value.translation_key == "not_an_export"
    return caught.value.translation_placeholders["cause"]


@pytest.mark.parametrize("cause", ["not a database", "nearly all padding"])
async def test_a_zip_of_zeros_is_refused_before_it_is_unpacked(
    home, entry, media, monkeypatch, cause
):
    with closing(Store()) as store:
        start = store.connection.serialize() if "padding" in cause else b""
    zip_of(media / "all.zip", start, 20)
    monkeypatch.delattr(archive, "_unpack")
    assert cause in await cause_of_refusal(home)


@pytest.mark.parametrize("version", [0, 1, 2, 99])
async def test_another_programs_database_is_refused(home, hass, entry, media, repairs, version):
    with closing(sqlite3.connect(":memory:")) as other:
        other.executescript(f"CREATE TABLE events (name); PRAGMA user_version = {version}")
        zip_of(media / "all.zip", other.serialize())
    assert "another program's database" in await cause_of_refusal(home)
    assert repairs() == files_in(temporary_folder(hass)) == []


async def test_rows_of_the_future_are_not_dropped_silently(home, entry, media):
    rows = (f"{LAMP},{state},2026-03-0{day}T12:00:00Z" for day, state in ((1, "on"), (9, "off")))
    (media / "h.csv").write_text("\n".join(["entity_id,state,last_changed", *rows]))
    (note,) = (await home.call("import_history", path="media/h.csv"))["notes"]
    assert "2026-03-09" in note


@pytest.mark.parametrize("restart", [False, True])
async def test_forgetting_beside_a_reader_says_so_and_is_finished_later(home, repairs, restart):
    await without_the_door(home)
    with closing(sqlite3.connect(home.store_path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entities").fetchall()
        response = await home.call("forget", entity_id=DOOR)
        assert not response["erased"]
        assert "another program" in response["notes"][0]
        await home.wait(HOUR)
        if restart:
            await home.reload()
        assert await home.stored(DOOR) is None
        assert b"front_door" in on_disk(home)
        assert repairs() == ["traces_left"]

        reader.rollback()
        await home.wait(HOUR)
        assert b"front_door" not in on_disk(home)
        assert repairs() == []


async def test_a_rewrite_that_finds_the_disk_full_is_made_after_a_restart(home, repairs, child):
    await without_the_door(home)
    await home.unload()
    with closing(sqlite3.connect(home.store_path)) as store, store:  # Too much to write again.
        store.execute("CREATE TABLE padding AS SELECT zeroblob(2000000)")
    assert await child("forget", 1_000_000) == "no_room"
    assert b"front_door" in on_disk(home)

    await home.set_up()
    assert b"front_door" not in on_disk(home)
    assert repairs() == []


async def test_no_rewrite_is_begun_that_would_fill_the_disk(home, repairs):
    await without_the_door(home)
    nearly_full = shutil.disk_usage(home.store_path)._replace(free=1000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: nearly_full)
        assert "room" in (await home.call("forget", entity_id=DOOR))["notes"][0]
        await home.wait(HOUR)
        assert repairs() == ["traces_left"]
    await home.wait(HOUR)
    assert b"front_door" not in on_disk(home)
    assert repairs() == []
    assert await home.call("forget", everything=True) == {"erased": True, "notes": []}


async def test_a_deletion_that_is_cut_short_says_so_and_is_finished(home, repairs, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    await without_the_door(home)
    commit_each = forget.commit_each
    with (
        closing(sqlite3.connect(home.store_path, check_same_thread=False)) as other,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(
            forget, "commit_each", lambda *a: (other.execute("BEGIN IMMEDIATE"), commit_each(*a))
        )
        with pytest.raises(HomeAssistantError) as caught:
            await home.call("forget", entity_id=DOOR)
    assert (caught.value.translation_key, repairs()) == ("forget_unfinished", ["traces_left"])

    await home.wait(HOUR)
    assert b"front_door" not in on_disk(home)
    assert repairs() == []
