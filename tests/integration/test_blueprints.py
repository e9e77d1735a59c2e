"""The blueprints, as automations in Home Assistant."""

import shutil
from pathlib import Path

import pytest
from homeassistant.components import persistent_notification
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.home_rhythms.const import SIGNAL_OBSERVATION

ROOT = Path(__file__).parents[2]
FOLDER = "blueprints/automation/home_rhythms"
DOOR = "binary_sensor.door"
TO_PHONE = [
    {"action": "notify.phone", "data": {"title": "{{ title }}", "message": "{{ message }}"}}
]


@pytest.fixture
async def home(home):
    """A time trigger's timer must not outlive the test."""
    yield home
    await home.hass.services.async_call(
        "automation", "turn_off", {"entity_id": "all"}, blocking=True
    )


async def use(home, blueprint, **inputs):
    """Set up an automation from a blueprint, and return the notifications that it sends."""
    shutil.copytree(ROOT / FOLDER, home.hass.config.path(FOLDER))
    config = {"use_blueprint": {"path": f"home_rhythms/{blueprint}.yaml", "input": inputs}}
    assert await async_setup_component(home.hass, "automation", {"automation": config})
    assert [state.state for state in home.hass.states.async_all("automation")] == ["on"]
    return async_mock_service(home.hass, "notify", "phone")


async def with_door(home, last_day=-1):
    moments = [home.at(day, 7) for day in range(-40, last_day + 1)]
    await home.seed(DOOR, home.pulses(moments, home.at(-40)), "door")


async def test_a_late_watch_notifies_once_at_its_deadline_with_its_name_as_text(home):
    await with_door(home)
    name = "<b>Up</b> {{ 1 + 1 }}"
    await home.set_up(watches=[{"name": name, "events": f"{DOOR}:opened", "deadline": "09:00"}])
    sent = await use(home, "watch_late", notify=TO_PHONE)
    await home.move_to(home.at(0, 9) - 5)
    assert sent == []
    await home.move_to(home.at(0, 9) + 1)
    assert len(sent) == 1
    await home.reload()
    await home.move_to(home.at(0, 11))
    assert [call.data["message"] for call in sent] == [
        f"{name} is late: the door hasn't opened by 09:00."
    ]


async def test_a_deviation_notifies_only_for_the_chosen_kinds_and_areas(home, entry):
    sent = await use(home, "deviation", notify=TO_PHONE, areas=["kitchen"])
    for kind, area in (
        ("unusually_quiet", "hall"),
        ("burst", "kitchen"),
        ("signature_changed", "kitchen"),
    ):
        row = {"kind": kind, "areas": [area], "summary": kind, "details": {}, "entity_ids": []}
        async_dispatcher_send(home.hass, SIGNAL_OBSERVATION, row)
    await home.settle()
    assert [call.data["message"] for call in sent] == ["signature_changed"]


async def test_a_stopped_routine_raises_a_notification_in_home_assistant_by_default(home):
    await with_door(home, last_day=-2)
    await home.set_up()
    await use(home, "deviation", kinds=["dormant"])
    shown = async_mock_service(home.hass, persistent_notification.DOMAIN, "create")
    for day in range(4):
        await home.move_to(home.at(day, 4))
    (notification,) = shown
    assert notification.data["message"].startswith("Door: hasn't opened for 4 days; usually")


async def test_the_digest_lists_the_week_on_its_day(home):
    await with_door(home, last_day=-8)
    await home.set_up()
    sent = await use(home, "weekly_digest", notify=TO_PHONE, weekday="tue")
    await home.move_to(home.at(0, 18))
    await home.move_to(home.at(1, 17))
    assert sent == []
    await home.move_to(home.at(1, 18))
    (digest,) = sent
    (line,) = (line for line in digest.data["message"].splitlines() if "usually opens" in line)
    # Today's count stands under "Now", and not under the day on which it was noticed.
    assert line.startswith("- Now: Door: hasn't opened for 9 days; usually opens daily. (First")


@pytest.mark.parametrize("wanted", [True, False])
async def test_an_empty_digest_is_sent_only_if_wanted(home, entry, wanted):
    sent = await use(home, "weekly_digest", notify=TO_PHONE, weekday="mon", send_when_empty=wanted)
    await home.move_to(home.at(0, 18))
    assert [call.data["message"] for call in sent] == ["Nothing was noticed this week."] * wanted


def test_the_manual_links_to_each_blueprint():
    manual = (ROOT / "docs/automations.md").read_text()
    paths = sorted((ROOT / FOLDER).iterdir())
    assert len(paths) == 3
    assert all(f"{FOLDER}/{path.name}" in manual for path in paths)


@pytest.mark.parametrize("blueprint", ["watch_late", "deviation"])
@pytest.mark.parametrize("skip_condition", [True, False])
async def test_running_the_actions_by_hand_sends_a_sample(home, entry, blueprint, skip_condition):
    sent = await use(home, blueprint, notify=TO_PHONE)
    data = {"entity_id": "all", "skip_condition": skip_condition}
    await home.hass.services.async_call("automation", "trigger", data, blocking=True)
    (sample,) = sent
    assert sample.data["message"].startswith("This is a sample. ")
