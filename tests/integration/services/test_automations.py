"""Drafts in Home Assistant: validated, saved switched off, and beside what is already there."""

from random import Random

import pytest
from homeassistant.core import callback
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers.restore_state import async_get as restored_states
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml, parse_yaml
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.home_rhythms.engine.intake import register
from custom_components.home_rhythms.engine.model.entities import Entity
from custom_components.home_rhythms.engine.model.findings import NOTE
from custom_components.home_rhythms.engine.suggestions.triggers import on_event
from custom_components.home_rhythms.services.automation_file import (
    AutomationFile,
    AutomationFileError,
)
from tests.integration.services.conftest import EXISTING

NAME = """<b>Ana's</b> "lamp": {{ 1 + 1 }} #1"""
LAMP, HALL = "light.lamp", "binary_sensor.hall"
BUTTON = Entity("event.a", "a", options=("initial_press", "short_release", "long_release"))


async def with_evening_lamp(home):
    random = Random(0)
    moments = [home.at(day, 19 + random.uniform(-0.2, 0.2)) for day in range(-14, 0)]
    await home.seed(LAMP, home.pulses(moments, home.at(-14), seconds=3600), name=NAME)
    await home.seed("person.ana", [(home.at(-14), "home")])
    home.set(LAMP, "off", friendly_name=NAME)
    await home.set_up()


async def test_a_draft_is_only_returned_unless_saving_is_asked_for(home, automations):
    await with_evening_lamp(home)
    draft = await home.call("draft_automation", event=f"{LAMP}:on")
    assert parse_yaml(draft["yaml"]) == draft["automation"]
    assert (draft["saved"], draft["automation_entity_id"]) == (False, None)
    assert (draft["backtest"]["fired"], draft["backtest"]["right"]) == (14, 14)
    assert automations.read_text() == EXISTING


async def test_a_saved_draft_is_never_on_until_the_user_turns_it_on(home, automations):
    hass, states = home.hass, []
    await with_evening_lamp(home)
    calls = async_mock_service(hass, "light", "turn_on")
    hass.bus.async_listen("state_changed", callback(lambda e: states.append(e.data["new_state"])))
    draft = await home.call("draft_automation", event=f"{LAMP}:on", save=True)
    entity_id = draft["automation_entity_id"]

    text = automations.read_text()
    assert text.startswith(EXISTING)
    assert parse_yaml(text.removeprefix(EXISTING)) == [draft["automation"]]
    assert "initial_state" not in text
    assert NOTE in draft["automation"]["description"]
    assert NAME in draft["automation"]["description"]
    assert NAME in hass.states.get(entity_id).name
    assert hass.states.get("automation.cafe").state == "on"

    await hass.services.async_call("automation", "reload", blocking=True)
    await home.move_to(home.at(0, 20))
    assert "on" not in {state.state for state in states if state and state.entity_id == entity_id}
    stored = await restored_states(hass).store.async_load()
    assert [r["state"]["state"] for r in stored if r["state"]["entity_id"] == entity_id] == ["off"]
    assert calls == []

    await hass.services.async_call("automation", "turn_on", {"entity_id": entity_id}, blocking=True)
    await home.move_to(home.at(1, 20))
    assert [call.data for call in calls] == [{"entity_id": [LAMP]}]
    home.set("person.ana", "not_home")
    await home.move_to(home.at(2, 20))
    assert len(calls) == 1


async def test_saving_twice_leaves_the_first_alone(home, automations):
    await with_evening_lamp(home)
    first = await home.call("draft_automation", event=f"{LAMP}:on", save=True)
    text = automations.read_text()
    with pytest.raises(ServiceValidationError, match="already saved"):
        await home.call("draft_automation", event=f"{LAMP}:on", save=True)
    assert automations.read_text() == text
    other = await home.call("draft_automation", event=f"{LAMP}:off")
    assert other["related_automations"] == [first["automation_entity_id"]]


async def test_a_file_that_the_configuration_does_not_load_is_left_as_it_was(home, automations):
    await with_evening_lamp(home)
    automations.with_name("configuration.yaml").write_text("automation: []\n")
    with pytest.raises(ServiceValidationError, match="does not load"):
        await home.call("draft_automation", event=f"{LAMP}:on", save=True)
    assert automations.read_text() == EXISTING


async def test_a_refusal_gives_its_reason(home):
    await home.seed("cover.garage", [(home.at(-1), "closed")], "garage")
    await home.set_up()
    with pytest.raises(ServiceValidationError, match="may be an entrance"):
        await home.call("draft_automation", event="cover.garage:opened")


async def test_a_drafted_pattern_acts_on_the_event_and_not_on_a_restored_state(home, automations):
    hass, random = home.hass, Random(0)
    moments = [home.at(d, h + random.uniform(0, 3)) for d in range(-21, 0) for h in (6, 11, 18)]
    await home.seed(HALL, home.pulses(moments, home.at(-21)), "motion")
    lit = [at + random.uniform(3, 8) for at in moments]
    await home.seed(LAMP, home.pulses(lit, home.at(-21), seconds=2400))
    await home.set_up()
    (pattern,) = (await home.call("list_patterns", status="confirmed"))["patterns"]
    draft = await home.call("draft_automation", pattern_id=pattern["id"], save=True)
    calls = async_mock_service(hass, "light", "turn_on")
    target = {"entity_id": draft["automation_entity_id"]}
    await hass.services.async_call("automation", "turn_on", target, blocking=True)
    for state, expected in (("unavailable", 0), ("on", 0), ("off", 0), ("on", 1)):
        home.set(HALL, state)
        await home.settle()
        assert len(calls) == expected


@pytest.mark.parametrize(
    ("entity", "word", "quiet", "fires"),
    [
        (Entity("person.a", "a"), "left", "work shop home unknown work home", "work"),
        (Entity("person.a", "a"), "arrived", "unknown home work", "home"),
        (Entity("cover.a", "a"), "opened", "opening open closing closed", "opening"),
        (Entity("event.a", "a"), "pressed", "t1 unavailable t1", "t2"),
        (BUTTON, "pressed", "unknown short_release long_release", "initial_press"),
        (BUTTON, "long_release", "unknown initial_press short_release", "long_release"),
        (Entity("button.a", "a"), "pressed", "t1 unavailable t1", "t2"),
        (Entity("lock.a", "a"), "locked", "unavailable locked unlocked locking", "locked"),
        (Entity("cover.a", "a"), "closed", "unavailable closed opening closing", "closed"),
        (Entity("climate.a", "a"), "off", "unavailable off heat", "off"),
        (Entity("weather.a", "a"), "rain_started", "rainy pouring fog", "rainy"),
        (Entity("scene.a", "a"), "activated", "t1 unavailable t1", "t2"),
        (Entity("select.a", "a", options=("Eco", "Max")), "Eco", "unavailable Eco Max", "Eco"),
        (Entity("media_player.a", "a"), "on", "idle playing on standby off", "playing"),
        (Entity("media_player.a", "a"), "stopped", "off on idle playing", "off"),
        (Entity("lock.a", "a"), "unlocked", "unlocked open locked", "open"),
        (Entity("climate.a", "a"), "on", "heat cool unavailable heat off", "cool"),
        (Entity("water_heater.a", "a"), "on", "eco gas off", "eco"),
        (Entity("vacuum.a", "a"), "started", "cleaning paused cleaning docked", "cleaning"),
        (Entity("vacuum.a", "a"), "stopped", "docked idle cleaning", "error"),
        (Entity("weather.a", "a"), "rain_stopped", "sunny cloudy rainy pouring", "fog"),
        (Entity("climate.a", "a"), "heating", "preheating heating idle", "heating"),
        (Entity("sensor.a", "a", "battery"), "battery_low", "50 unavailable 9 90", "20"),
        (Entity("sensor.a", "a", "power", "kW"), "finished", "1 unavailable 0 1 0.02", "0.002"),
    ],
)
async def test_each_kind_of_event_has_a_trigger_that_agrees_with_the_taxonomy(
    home, entity, word, quiet, fires
):
    await home.set_up()
    trigger, conditions = await home.coordinator.async_edit(
        lambda scene: on_event(scene, register(scene.history.store, entity), word)
    )
    calls = async_mock_service(home.hass, "test", "act")
    first, *others = quiet.split()
    home.set(entity.entity_id, first, hvac_action=first, event_type=first)
    config = {"triggers": trigger, "conditions": conditions, "actions": {"action": "test.act"}}
    assert await async_setup_component(home.hass, "automation", {"automation": config})
    for state in (*others, fires):
        assert calls == []
        home.set(entity.entity_id, state, hvac_action=state, event_type=state)
        await home.settle()
        await home.wait(601)
    assert len(calls) == 1


NEW = {"id": "new", "alias": NAME, "description": "One.\n\nTwo."}


@pytest.mark.parametrize(
    "text",
    [
        None,
        "",
        "[]",
        "[]\n",
        "# Nothing yet.\n[]  # Still nothing.\n",
        "# Only a comment",
        "---\n",
        "- id: a",
        "\ufeff- id: a\r\n  alias: b\r\n",
        "  - id: a\n    alias: &x b\n  - alias: *x\n# The end.\n",
        "---\n- id: a\n...\n",
        "[{id: a}, {id: b}]\n",
        "- id: a\n  description: |\n    Text\n",
    ],
)
def test_an_automation_is_added_to_a_file_in_any_layout(tmp_path, text):
    path = tmp_path / "automations.yaml"
    if text is not None:
        path.write_bytes(text.encode())
    before = parse_yaml(text or "") or []
    file = AutomationFile(path)
    file.add({**NEW, "initial_state": False})
    file.revise(NEW)
    assert load_yaml(path) in ([*before, NEW], [NEW, *before])
    for line in (text or "").splitlines():
        assert line.partition("#")[2] in path.read_text()
    file.take_back()
    assert (load_yaml(path) or []) == before


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"- id: [", "not valid YAML"),
        (b"alias: a\n", "does not hold a list"),
        (b"- id: new\n", "already in"),
        (b"- alias: caf\xe9\n", "cannot be read"),
    ],
)
def test_a_file_that_cannot_take_it_is_left_untouched(tmp_path, content, reason):
    path = tmp_path / "automations.yaml"
    path.write_bytes(content)
    with pytest.raises(AutomationFileError, match=reason):
        AutomationFile(path).add(NEW)
    assert path.read_bytes() == content


def test_a_linked_file_keeps_its_link_and_its_permissions(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "automations.yaml"
    real.write_text("[]\n")
    real.chmod(0o640)
    link.symlink_to(real)
    AutomationFile(link).add(NEW)
    assert link.is_symlink()
    assert (load_yaml(real), real.stat().st_mode & 0o777) == ([NEW], 0o640)
