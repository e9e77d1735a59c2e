"""A process that is killed while it works on the store."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from custom_components.home_rhythms.engine.progress import Progress

DOOR = "binary_sensor.door"
CHILD = Path(__file__).with_name("killed_child.py")


@pytest.mark.parametrize("stage", ["write", "cycle", "migration"])
async def test_after_a_kill_the_store_is_whole_and_the_gap_is_refilled(home, hass, stage):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    await home.play([(home.at(0, 1), DOOR, "on")])
    await home.move_to(home.at(0, 2))
    await home.unload()

    command = [sys.executable, CHILD, stage, home.store_path, str(home.now)]
    child = await hass.async_add_executor_job(subprocess.run, command)
    assert child.returncode == -signal.SIGKILL
    assert home.store_path.with_suffix(".db-wal").exists()
    await home.play([(home.at(0, 3), DOOR, "off")])
    await home.move_to(home.at(0, 4))
    await home.set_up()

    def inspect(scene):
        check = scene.history.store.connection.execute("PRAGMA integrity_check").fetchall()
        return check, scene.shelf(Progress)["engine"].cycles

    assert await home.coordinator.async_read(inspect) == ([("ok",)], 1)
    assert await home.events(DOOR) == [(home.at(0, 1), "opened"), (home.at(0, 3), "closed")]
    assert await home.observed(DOOR) == [(home.at(0), home.now)]
