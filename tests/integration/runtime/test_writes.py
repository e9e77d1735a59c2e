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


async def test_reading_the_panel_writes_only_a_new_name(
    home_without_recorder, hass, hass_ws_client
):
    home = home_without_recorder
    home.set("binary_sensor.door", "off", device_class="door")
    await home.set_up()
    client = await hass_ws_client(hass)
    with patch.object(WriteQueue, "write", autospec=True, side_effect=WriteQueue.write) as write:
        await client.send_json_auto_id({"type": "home_rhythms/followed", "limit": 5})
        assert (await client.receive_json())["result"]["total"] == 1
    assert write.call_count == 0

    home.set("binary_sensor.door", "off", device_class="door", friendly_name="Gate")
    await client.send_json_auto_id({"type": "home_rhythms/followed", "limit": 5})
    assert (await client.receive_json())["result"]["rows"][0]["name"] == "Gate"
