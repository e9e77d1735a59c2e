"""The rules that hold for the arguments of every action and websocket command."""

import json

import pytest
import voluptuous as vol
from homeassistant.components.binary_sensor import BinarySensorDeviceClass
from homeassistant.components.sensor import SensorDeviceClass
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.engine.readers.device_classes import DEVICE_CLASSES
from custom_components.home_rhythms.services import ACTIONS
from custom_components.home_rhythms.validators import PERIODS, end_moment
from tests.integration.services.test_actions import EXAMPLES

HUGE, LONG = "x" * 1_000_000, "x" * 50_000


async def error_of(home, action, data):
    try:
        await home.call(action.name, **{**EXAMPLES.get(action.name, {}), **data})
    except (vol.Invalid, HomeAssistantError) as error:
        return error
    return None


async def test_a_huge_argument_is_refused_by_its_name(home, entry):
    for action in ACTIONS:
        for field in map(str, action.fields):
            error = await error_of(home, action, {field: HUGE})
            assert error.translation_key == "too_long"
            assert error.translation_placeholders["field"] == field


async def test_no_error_repeats_a_long_argument(home, entry):
    for action in ACTIONS:
        values = (LONG, f"light.{LONG}")
        for data in [{LONG: 1}, *({str(name): v} for name in action.fields for v in values)]:
            error = await error_of(home, action, data)
            said = f"{error} {getattr(error, 'translation_placeholders', '')}"
            assert len(said) < 1000, (action.name, said[:200])


async def test_no_websocket_command_repeats_a_long_argument(home, entry, hass, hass_ws_client):
    client = await hass_ws_client(hass)
    for command in (name for name in hass.data["websocket_api"] if DOMAIN in name):
        await client.send_json_auto_id({"type": command, "area": HUGE})
        assert (await client.receive_json())["error"]["translation_key"] == "too_long"
    for command, data in (
        ("findings", {"group": LONG, "limit": 1}),
        ("findings", {LONG: 1}),
        ("facts", {"valid_at": LONG, "limit": 1}),
        ("create_watch", {"watch": {"events": [LONG]}}),
        ("create_watch", {"watch": {"events": [f"light.hall:{LONG}"], "name": LONG}}),
        ("card/heat_map", {"area": LONG}),
        ("card/actogram", {"entity_id": f"light.{LONG}", "days": 1}),
    ):
        await client.send_json_auto_id({"type": f"{DOMAIN}/{command}", **data})
        assert len(json.dumps((await client.receive_json())["error"])) < 1000, command


@pytest.mark.parametrize(
    ("start", "end"),
    [("2026-02-05", "2026-02-04"), ("2026-02-05 12:00", "2026-02-05 11:00")],
)
async def test_every_period_that_ends_before_it_starts_is_refused(home, entry, start, end):
    starts = {last: first for first, last in PERIODS}
    for action in ACTIONS:
        for field, validator in action.fields.items():
            if validator is end_moment and field != "known_at":
                error = await error_of(home, action, {starts[field]: start, str(field): end})
                assert isinstance(error, ServiceValidationError), action.name
                assert error.translation_key == "empty_period"


async def test_a_period_of_one_day_or_one_moment_can_be_listed(home, entry):
    for when in ("2026-02-05", "2026-02-05 12:00"):
        assert (await home.call("list_observations", start=when, end=when))["total"] == 0


def test_the_file_reader_knows_home_assistants_device_classes():
    assert set(BinarySensorDeviceClass) <= set(DEVICE_CLASSES["binary_sensor"])
    assert set(SensorDeviceClass) <= set(DEVICE_CLASSES["sensor"])
