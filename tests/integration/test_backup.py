"""The store in Home Assistant's backups."""

import asyncio
import threading

import pytest
from homeassistant.exceptions import HomeAssistantError

from custom_components.home_rhythms.backup import async_post_backup, async_pre_backup
from custom_components.home_rhythms.engine.ledger import Dismissal
from custom_components.home_rhythms.engine.model.clock import MINUTE

DOOR = "binary_sensor.door"
# Each cycle writes more than SQLite lets its log grow to, before it changes the main file.
BULK = "x" * 5_000_000


@pytest.mark.parametrize("share_of_log", [0, 0.5, 1])
async def test_a_backup_taken_during_a_cycle_restores_whole(
    home_without_recorder, hass, use_detector, share_of_log
):
    home, entered, resume = home_without_recorder, asyncio.Event(), threading.Event()

    def cycle(scene):
        scene.shelf(Dismissal)[f"{scene.now}{BULK}"] = Dismissal(scene.now)
        hass.loop.call_soon_threadsafe(entered.set)
        resume.wait()

    use_detector(cycle)
    await home.seed(DOOR, home.pulses([home.at(-1, 7)], since=home.at(-1, 4)), "door")
    await home.set_up()
    mining = asyncio.create_task(home.coordinator.async_mine())
    await entered.wait()
    preparing = asyncio.create_task(async_pre_backup(hass))
    resume.set()
    await asyncio.gather(mining, preparing)

    main = home.store_path.read_bytes()
    await home.move_to(home.at(0, 4))
    await home.reload()
    await home.wait(5 * MINUTE)
    assert home.store_path.read_bytes() == main
    log = (log_path := home.store_path.with_suffix(".db-wal")).read_bytes()
    await async_post_backup(hass)
    await home.unload()
    assert home.store_path.read_bytes() != main

    home.store_path.write_bytes(main)
    log_path.write_bytes(log[: int(len(log) * share_of_log)])
    await home.set_up()

    def inspect(scene):
        check = scene.history.store.connection.execute("PRAGMA integrity_check").fetchall()
        return check, sorted(row.at for row in scene.shelf(Dismissal).values())

    assert await home.coordinator.async_read(inspect) == ([("ok",)], [home.at(0), home.at(0, 3.5)])
    assert len(await home.events(DOOR)) == 2


async def test_the_past_is_not_rewritten_during_a_backup(entry, home, hass):
    await async_pre_backup(hass)
    with pytest.raises(HomeAssistantError) as refusal:
        await home.coordinator.async_rewrite(lambda engine, now: None)
    assert refusal.value.translation_key == "backup_running"

    await async_post_backup(hass)
    assert await home.coordinator.async_rewrite(lambda engine, now: now) == home.now


async def test_a_store_that_is_closed_does_not_fail_the_backup(entry, home, hass):
    await home.coordinator.async_shutdown()
    before = home.store_path.read_bytes()

    await async_pre_backup(hass)
    await async_post_backup(hass)

    assert home.store_path.read_bytes() == before
