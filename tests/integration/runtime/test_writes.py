"""Each batch costs an SD card a few pages, so no more are written than are needed."""

from unittest.mock import patch

from custom_components.home_rhythms.engine.model.clock import MINUTE
from custom_components.home_rhythms.ingest.write_queue import WriteQueue


async def test_a_quiet_home_is_stored_once_in_five_minutes(home_without_recorder):
    home = home_without_recorder
    home.set("binary_sensor.door", "off", device_class="door")
    await home.set_up()
    with patch.object(WriteQueue, "write", autospec=True, side_effect=WriteQueue.write) as write:
        for _ in range(3):
            await home.wait(5 * MINUTE)

    assert write.call_count == 3
