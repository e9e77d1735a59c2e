"""A store that SQLite reads, with records that do not decode."""

import sqlite3
import zipfile
from contextlib import closing

import pytest

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.model.clock import HOUR
from custom_components.home_rhythms.engine.text import PLAIN
from custom_components.home_rhythms.engine.upkeep.mend import REPORTED, losses_in_words
from tests.integration.lives import DOOR, seed_habit
from tests.integration.services.test_user_data import folder  # noqa: F401

PAGE_BYTES = 4096
ROOM = "sensor.room"
NOTHING = "Nothing that you entered was lost."
pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def lost(issue_registry):
    """What the one repair says was lost."""

    def read():
        (issue,) = (row for key, row in issue_registry.issues.items() if key[0] == DOMAIN)
        assert issue.issue_id == "store_mended"
        return issue.translation_placeholders["lost"]

    return read


async def findings(home):
    patterns = (await home.call("list_patterns"))["patterns"]
    observations = (await home.call("list_observations"))["observations"]
    return [(row["id"], row.get("status")) for row in (*patterns, *observations)]


async def told(home):
    return [row["value"] for row in (await home.call("get_facts", subject="boiler"))["facts"]]


async def lived(home):
    await seed_habit(home)
    await home.set_up()
    await home.call("record_fact", subject="boiler", predicate="was", value="serviced")


async def restart_after(home, statement):
    await home.unload()
    with closing(sqlite3.connect(home.store_path)) as store, store:
        assert store.execute(statement).rowcount
    await home.set_up()
    await home.wait(HOUR)


async def export_and_forget(home):
    await home.call("export", path="media/all.zip")
    assert (await home.call("forget", entity_id=DOOR))["erased"]


async def test_a_zeroed_page_loses_one_fact_and_says_so(home, lost):
    await lived(home)
    await home.call("record_fact", subject="boiler", predicate="is", value="é" * 990 + "THE TAIL")
    before = await findings(home), await home.events(DOOR)
    await home.unload()
    page = home.store_path.read_bytes().rindex(b"THE TAIL") // PAGE_BYTES
    with home.store_path.open("r+b") as file:
        file.seek(page * PAGE_BYTES)
        file.write(bytes(PAGE_BYTES))

    await home.set_up()
    assert lost() == "This could not be read: 1 fact that you recorded."
    assert await told(home) == ["serviced"]
    assert (await findings(home), await home.events(DOOR)) == before
    assert not home.announced
    await export_and_forget(home)


@pytest.mark.parametrize(
    "change",
    [
        "body = substr(body, 1, 20) WHERE NOT from_user",
        "body = CAST(x'7bff' AS TEXT) WHERE shelf = 'pattern'",
        "entities = '[1' WHERE shelf = 'pattern'",
        "body = '{}' WHERE shelf = 'pattern'",
        """body = replace(body, '"data":"', '"data":"AAAA') WHERE body LIKE '%"dtype"%'""",
    ],
    ids=["all cut short", "not UTF-8", "its entities", "still JSON", "an array"],
)
async def test_what_was_learned_is_learned_again_and_not_announced(home, lost, change):
    await lived(home)
    before = await findings(home)
    await restart_after(home, f"UPDATE documents SET {change}")
    await home.call("mine")
    await home.wait(HOUR)

    assert "you recorded" not in lost()
    assert await findings(home) == before
    assert await told(home) == ["serviced"]
    assert not home.announced
    await export_and_forget(home)


async def test_a_dismissal_is_made_again_and_losses_add_up_until_they_are_read(home, lost):
    await lived(home)
    await home.call("dismiss", id=(await findings(home))[-1][0])
    await home.call("exclude_period", start="2025-01-01", end="2025-01-02")
    before = await findings(home)
    await restart_after(home, "UPDATE documents SET body = '' WHERE shelf = 'dismissal'")
    assert (lost(), await findings(home)) == (NOTHING, before)
    for shelf in ("exclusion", "told_fact"):
        await restart_after(home, f"UPDATE documents SET body = '' WHERE shelf = '{shelf}'")
    assert "1 period that you excluded and 1 fact that you recorded" in lost()


@pytest.mark.parametrize(
    ("body", "is_in_home"),
    [("''", True), ("substr(body, 1, 110)", False), ("''", False)],
    ids=["from the home", "from what is left", "unidentified"],
)
async def test_an_entity_keeps_its_history_without_its_row(home, hass, lost, body, is_in_home):
    await lived(home)
    before, key = await home.events(DOOR), (await home.stored(DOOR)).key
    if not is_in_home:
        hass.states.async_remove(DOOR)
    await restart_after(home, f"UPDATE entities SET body = {body} WHERE key = {key}")

    entity_id = DOOR if is_in_home or "substr" in body else f"sensor.unidentified_{key}"
    assert (lost() == NOTHING) == (entity_id == DOOR)
    assert await home.events(entity_id) == before
    await home.call("export", path="media/all.zip")
    assert (await home.call("forget", entity_id=entity_id))["erased"]


async def test_a_damaged_day_of_readings_is_lost_alone(home, lost):
    rows = [(home.at(-5, hour), 20 + hour % 3) for hour in range(5 * 24)]
    await home.seed(ROOM, rows, "temperature", unit="°C")
    await lived(home)
    day = int(home.at(-3, 12) // 86400)
    await restart_after(home, f"UPDATE readings SET data = substr(data, 1, 9) WHERE day = {day}")
    await home.call("forget", start="2026-02-27 10:00", end="2026-02-27 11:00")
    await home.wait(HOUR)

    assert lost() == "This could not be read: 1 day of a sensor's readings."
    seconds = await home.coordinator.async_read(
        lambda scene: (
            scene.history.store.readings.slots(
                scene.find(ROOM).key, (day - 1) * 144, 3 * 144
            ).seconds
        )
    )
    assert seconds.reshape(3, -1).sum(axis=1).round().tolist() == [86400, 0, 86400]
    await export_and_forget(home)


async def test_a_damaged_export_is_imported_with_a_note(home, tmp_path):
    await lived(home)
    await home.call("export", path="media/all.zip")
    with zipfile.ZipFile(tmp_path / "media/all.zip") as whole:
        copy = whole.extract("home_rhythms.db", tmp_path / "unpacked")
    with closing(sqlite3.connect(copy)) as store, store:
        store.execute("UPDATE documents SET body = '{' WHERE shelf = 'told_fact'")
    with zipfile.ZipFile(tmp_path / "media/damaged.zip", "w") as damaged:
        damaged.write(copy, "home_rhythms.db")
        damaged.writestr("settings.json", "{}")

    (note,) = (await home.call("import_history", path="media/damaged.zip"))["notes"]
    assert "1 fact that you recorded" in note
    assert await told(home) == ["serviced"]


@pytest.mark.parametrize("count", [1, 2])
def test_each_loss_has_words(count):
    names = [*(kind.SHELF for kind in REPORTED), "readings", "entity"]
    assert losses_in_words(PLAIN, dict.fromkeys(names, count)).count(f" {count} ") == len(names)
