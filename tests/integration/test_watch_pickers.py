"""Wherever a watch is picked, only watches are offered."""

from pathlib import Path

from homeassistant.helpers import condition, trigger
from homeassistant.util.yaml import load_yaml_dict

DOOR = "binary_sensor.door"
BLUEPRINT = Path(__file__).parents[2] / "blueprints/automation/home_rhythms/watch_late.yaml"


async def test_only_watches_pass_each_pickers_filter(home, hass, entity_registry, device_registry):
    home.set(DOOR, "off", device_class="door")
    await home.set_up([{"name": "Morning", "events": [DOOR]}])
    await trigger.async_validate_trigger_config(hass, [{"platform": "home_rhythms.dormant"}])
    await condition.async_validate_condition_config(hass, {"condition": "home_rhythms.dormant"})
    triggers = await trigger.async_get_all_descriptions(hass)
    conditions = await condition.async_get_all_descriptions(hass)
    ours = entity_registry.entities.get_entries_for_config_entry_id(home.entry.entry_id)

    for described in (
        triggers["home_rhythms.watch_done"],
        conditions["home_rhythms.watch_is_late"],
    ):
        (flag,) = described["target"]["entity"][0]["supported_features"]
        offered = [row.entity_id for row in ours if row.supported_features & flag]
        assert offered == ["sensor.home_rhythms_morning"]

    for field in (
        triggers["home_rhythms.watch_late"]["fields"]["entity_id"],
        load_yaml_dict(BLUEPRINT)["blueprint"]["input"]["watches"],
    ):
        wanted = field["selector"]["entity"]["filter"]
        model = (wanted[0] if isinstance(wanted, list) else wanted)["device"]["model_id"]
        devices = {row.entity_id: device_registry.async_get(row.device_id) for row in ours}
        offered = [name for name, device in devices.items() if device.model_id == model]
        assert offered == ["sensor.home_rhythms_morning"]
