"""Choosing who is told, the test message, targets without buttons, and sends that fail."""

import json

import pytest
from homeassistant.components.notify import DATA_COMPONENT, NotifyEntity
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.home_rhythms.diagnostics import async_get_config_entry_diagnostics
from custom_components.home_rhythms.panel.overview import overview
from tests.integration.configuration.test_options_flow import submit


class Chat(NotifyEntity):
    _attr_name = "Chat"

    def __init__(self):
        self.messages = []

    async def async_send_message(self, message, title=None):
        self.messages.append((title, message))

    def set_available(self, available):
        self._attr_available = available
        self.async_write_ha_state()


@pytest.fixture
async def chat(hass, pixel):
    hass.config.external_url = "https://home.example"
    await hass.data[DATA_COMPONENT].async_add_entities([entity := Chat()])
    return entity


@pytest.fixture
async def command(home, hass, hass_ws_client):
    async def send(name, **fields):
        client = await hass_ws_client(hass)
        await client.send_json_auto_id({"type": f"home_rhythms/{name}", **fields})
        answer = await client.receive_json()
        await client.close()
        await home.settle()
        return answer

    return send


def failures(home):
    rows = overview(home.coordinator)["notifications"]["failures"]
    return [(row["name"], row["reason"]) for row in rows]


async def test_the_panel_lists_the_targets_and_saves_a_choice(home, pixel, chat, command):
    await home.set_up(alpha=0.01)
    listed = (await command("notifications"))["result"]
    assert listed["targets"][:2] == [
        {"id": "notify.pixel", "name": "Pixel", "buttons": True},
        {"id": "notify.chat", "name": "Chat", "buttons": False},
    ]
    assert "notify.mobile_app_pixel" not in [row["id"] for row in listed["targets"]]

    choice = {**listed["choice"], "notify_targets": [pixel.target], "quiet_from": "21:00"}
    for part in (choice, {"visits_expected": True}):
        assert (await command("choose_notifications", choice=part))["success"]
    assert (await command("notifications"))["result"]["choice"]["visits_expected"]
    assert home.entry.options == {
        "visits_expected": True,
        "alpha": 0.01,
        "notify_targets": [pixel.target],
        "quiet_from": "21:00",
    }
    assert overview(home.coordinator)["notifications"] == {"told": ["Pixel"], "failures": []}

    for bad, key in (
        ({"notify_targets": ["notify.nobody"]}, "unknown_target"),
        ({"escalation_targets": [pixel.target]}, "escalation_needs_another"),
        ({"notify_targets": [], "escalation_targets": ["notify.chat"]}, "escalation_needs_another"),
        ({"notify_targets": ["light.hall"]}, None),
        ({"quiet_from": "late"}, None),
        ({"escalation_minutes": 0}, None),
        ({"alpha": 0.1}, None),
    ):
        answer = await command("choose_notifications", choice=bad)
        assert answer["error"].get("translation_key") == key, bad


async def test_a_phone_chosen_in_the_options_gets_the_open_alerts_and_no_old_ones(
    home, pixel, trouble, until
):
    trouble("no_movement", 8, 9)
    trouble("left_on", 10)
    await home.set_up()
    await until(11)
    await submit(home, notifications={"notify_targets": [pixel.target]})
    assert pixel.titles() == ["Left open or on"]


async def test_a_phone_stays_chosen_under_new_names(home, hass, pixel):
    await home.set_up(notify_targets=[pixel.target])
    about = dict.fromkeys(("app_version", "model", "manufacturer"), "test")
    await pixel.webhook("update_registration", {**about, "device_name": "Ana's"})
    er.async_get(hass).async_update_entity(pixel.target, new_entity_id="notify.ana")
    await home.settle()
    await home.call("send_test_notification", urgent=True)
    assert pixel.take()[0]["data"]["channel"] == "alarm_stream"


async def test_of_two_phones_with_one_name_the_chosen_one_is_told(home, iphone, register):
    twin = await register("iPhone", "Apple")
    await home.set_up(notify_targets=[iphone.target])
    await home.call("send_test_notification")
    assert (iphone.titles(), twin.titles()) == (["Home Rhythms"], [])


async def test_a_test_names_those_whom_it_did_not_reach(home, pixel, register):
    away = await register("Away", local_only=True)
    await home.set_up()
    with pytest.raises(ServiceValidationError, match="Nobody has been chosen"):
        await home.call("send_test_notification")
    with pytest.raises(HomeAssistantError, match=r"could not be sent to Away, notify\.nobody\."):
        await home.call(
            "send_test_notification", targets=[pixel.target, away.target, "notify.nobody"]
        )
    assert pixel.titles() == ["Home Rhythms"]


async def test_other_targets_get_text_and_a_link_and_no_notable_all_clear_at_night(
    home, hass, chat, trouble, until
):
    mails = async_mock_service(hass, "notify", "mail")
    trouble("left_on", 21, 23)
    await home.set_up(notify_targets=["notify.chat", "notify.mail"])
    await until(21)
    await until(23)
    ((title, message),) = chat.messages
    assert message.startswith("Tom & <Jerry>.\nhttps://home.example/home-rhythms/now?alert=")
    assert [call.data for call in mails] == [{"title": title, "message": message}]
    await until(31)
    assert chat.messages[-1][0] == "All clear: Left open or on"


async def test_a_send_that_fails_is_shown_and_tried_again_and_holds_up_no_other(
    home, hass, pixel, register, hass_ws_client, trouble, caplog
):
    away = await register("Away", local_only=True)
    trouble("no_movement", 0.05)
    await home.set_up(notify_targets=[away.target], escalation_targets=[pixel.target])
    for _ in range(4):
        await home.wait(300)
    assert failures(home) == [("Away", "failed")]
    assert pixel.titles() == ["No movement"]
    assert caplog.text.count("A notification to notify.away failed") == 1
    report = await async_get_config_entry_diagnostics(hass, home.entry)
    assert report["notifications"]["failures"] == ["failed"]
    assert report["alerts"][0]["situation"] == "no_movement"
    assert "pixel" not in json.dumps(report).lower()

    await home.reload()
    assert failures(home) == [("Away", "failed")]
    await home.wait(30)
    channel = await hass_ws_client(hass)
    await channel.send_json_auto_id(
        {"type": "mobile_app/push_notification_channel", "webhook_id": away.webhook_id}
    )
    assert (await channel.receive_json())["success"]
    await home.wait(30)
    assert (await channel.receive_json())["event"]["title"] == "No movement"
    assert failures(home) == []


async def test_an_urgent_alert_that_was_over_before_it_got_through_is_still_told(
    home, chat, trouble, until
):
    trouble("no_movement", 10, 11)
    await home.set_up(notify_targets=["notify.chat"])
    chat.set_available(False)
    await until(10)
    await until(11)
    assert failures(home) == [("Chat", "failed")]
    chat.set_available(True)
    await until(11.1)
    assert [title for title, _ in chat.messages] == ["All clear: No movement"]


async def test_a_phone_that_is_gone_raises_a_repair_until_the_choice_is_mended(
    home, hass, pixel, hass_storage
):
    await home.set_up(notify_targets=[pixel.target])
    (entry,) = hass.config_entries.async_entries("mobile_app")
    await hass.config_entries.async_remove(entry.entry_id)
    await home.wait(300)
    repair = ir.async_get(hass).async_get_issue("home_rhythms", "target_gone")
    assert repair.translation_placeholders == {"targets": "notify.pixel"}
    assert failures(home) == [("notify.pixel", "gone")]

    await submit(home, notifications={"notify_targets": []})
    assert ir.async_get(hass).async_get_issue("home_rhythms", "target_gone") is None
    assert "home_rhythms.deliveries" in hass_storage
    await hass.config_entries.async_remove(home.entry.entry_id)
    assert "home_rhythms.deliveries" not in hass_storage


async def test_deliveries_that_cannot_be_read_do_not_stop_the_alerts(
    home, pixel, trouble, until, hass_storage
):
    hass_storage["home_rhythms.deliveries"] = {"version": 1, "data": {"alerts": {"x": {"told": 3}}}}
    trouble("no_movement", 1)
    await home.set_up(notify_targets=[pixel.target])
    await until(1)
    assert pixel.titles() == ["No movement"]
