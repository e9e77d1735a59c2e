"""A Home Assistant whose recorder is not the one that we were written for."""

import subprocess
import sys
from pathlib import Path

import pytest
from homeassistant.components.recorder import db_schema

from custom_components.home_rhythms.ingest import recorder_reader
from custom_components.home_rhythms.runtime.health import ImportSkipped

DOOR = "binary_sensor.door"


def test_the_integration_can_be_imported_after_a_table_is_renamed():
    code = """
import homeassistant
from homeassistant.components.recorder import db_schema
del db_schema.StatesMeta
import custom_components.home_rhythms
"""
    child = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3], check=False)
    assert child.returncode == 0


@pytest.mark.parametrize("renamed", ["table", "column"])
async def test_only_the_import_is_skipped_and_it_is_made_up_later(home, renamed):
    home.set(DOOR, "off", device_class="door")
    await home.play([(home.at(0, 1), DOOR, "on")])
    home.skip_to(home.at(0, 2))
    with pytest.MonkeyPatch.context() as patch:
        if renamed == "table":
            patch.delitem(sys.modules, recorder_reader.__name__)
            patch.delattr(db_schema, "StatesMeta")
        else:
            patch.setattr(recorder_reader, "States", object)
        await home.set_up()
        await home.play([(home.at(0, 3), DOOR, "off")])
        assert home.coordinator.health.import_skipped is ImportSkipped.RECORDER_FAILED
        assert await home.events(DOOR) == [(home.at(0, 3), "closed")]

    await home.reload()
    assert await home.events(DOOR) == [(home.at(0, 1), "opened"), (home.at(0, 3), "closed")]
