"""Suggestions in Home Assistant: kept between cycles, saved whole, and naming their automation."""

from random import Random

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util.yaml import parse_yaml

from custom_components.home_rhythms.engine.model.entities import Detail
from custom_components.home_rhythms.runtime import kept_suggestions
from custom_components.home_rhythms.services.automation_file import AutomationFile
from tests.integration.services.conftest import EXISTING

LAMP, PANTRY, DOOR = "switch.lamp", "light.pantry", "binary_sensor.pantry"
DAYS = 28


async def with_evening_lamp(home):
    """Set up a home whose lamp people switch on at seven and off at ten."""
    random, rows = Random(0), [(home.at(-DAYS), "off")]
    for day in range(-DAYS, 0):
        for hour, state in ((19, "on"), (22, "off")):
            rows.append((home.at(day, hour + random.uniform(-0.15, 0.15)), state))
    await home.seed(LAMP, rows)
    await home.set_up()
    (row,) = await listed(home)
    return row


async def listed(home, **filters):
    return (await home.call("list_suggestions", **filters))["suggestions"]


async def test_a_suggestion_is_saved_whole_as_it_was_listed_and_not_offered_again(
    home, hass, automations
):
    row = await with_evening_lamp(home)
    assert parse_yaml(row["yaml"]) == row["automations"]
    changed = [{**row["automations"][0], "conditions": ["{{ false }}"]}, row["automations"][1]]
    with pytest.raises(ServiceValidationError, match="has changed since"):
        await home.call("save_suggestion", id=row["id"], automations=changed)
    assert automations.read_text() == EXISTING

    saved = await home.call("save_suggestion", id=row["id"], automations=row["automations"])
    assert parse_yaml(automations.read_text().removeprefix(EXISTING)) == row["automations"]
    assert [hass.states.get(one["entity_id"]).state for one in saved["automations"]] == ["off"] * 2
    assert await listed(home) == []
    assert [one["saved"] for one in await listed(home, include_saved=True)] == [True]
    with pytest.raises(ServiceValidationError, match="already saved"):
        await home.call("save_suggestion", id=row["id"])


async def test_nothing_is_saved_unless_all_of_it_can_be_and_it_is_still_safe(home, automations):
    row = await with_evening_lamp(home)
    with pytest.raises(ServiceValidationError, match="No suggestion"):
        await home.call("save_suggestion", id="nope")

    automations.write_text(text := f"{EXISTING}- id: {row['automations'][1]['id']}\n")
    with pytest.raises(ServiceValidationError, match="already in"):
        await home.call("save_suggestion", id=row["id"])
    assert automations.read_text() == text

    automations.write_text(EXISTING)
    home.set(LAMP, "off", friendly_name="Gate opener")
    with pytest.raises(ServiceValidationError, match="operate an entrance"):
        await home.call("save_suggestion", id=row["id"])
    assert automations.read_text() == EXISTING


async def test_they_are_found_again_only_after_a_cycle_or_a_correction(home, monkeypatch):
    searches, find = [], kept_suggestions.find_suggestions
    monkeypatch.setattr(
        kept_suggestions, "find_suggestions", lambda scene: searches.append(1) or find(scene)
    )
    row = await with_evening_lamp(home)
    await home.call("dismiss", id=row["id"])
    assert (await listed(home), len(searches)) == ([], 1)

    await home.move_to(home.at(0, 4))
    (again,) = await listed(home, include_dismissed=True)
    assert (again["id"], again["dismissed"], len(searches)) == (row["id"], True, 2)
    await home.call("restore", id=row["id"])
    assert len(await listed(home, text="lamp")) == 1

    period = await home.call(
        "exclude_period", start=home.clock.iso(home.at(-DAYS)), end="2026-03-01"
    )
    assert await listed(home) == []
    await home.call("restore", id=period["id"])
    assert len(await listed(home)) == 1
    await home.call("forget", entity_id=LAMP)
    assert await listed(home) == []


async def test_an_automation_that_stopped_is_named_as_it_is_now(
    home, hass, automations, entity_registry
):
    random = Random(0)
    opened = [home.at(d, h + random.random()) for d in range(-12, 0) for h in (7, 12, 16, 19)]
    lit = [at + 0.3 for at in opened if at < home.at(-4)]
    await home.seed(DOOR, home.pulses(opened, home.at(-12), 40), "door")
    await home.seed(PANTRY, home.pulses(lit, home.at(-12), 120))
    await home.set_up()
    await home.coordinator.async_edit(
        lambda scene: scene.history.store.details.add(
            scene.find(PANTRY).key, [Detail(at, "mine") for at in lit]
        )
    )
    entity_registry.async_update_entity("automation.cafe", new_entity_id="automation.larder")
    await home.settle()
    (row,) = await listed(home)
    assert [row[f"automation_{field}"] for field in ("entity_id", "name", "id")] == [
        "automation.larder", "Café", "mine",
    ]  # fmt: skip
    assert "“Café” did that 32 times out of 32" in row["summary"]
    with pytest.raises(ServiceValidationError, match="No suggestion with automations"):
        await home.call("save_suggestion", id=row["id"])

    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, True)
    assert (await listed(home))[0]["summary"].endswith("and is switched off.")
    automations.write_text("[]")
    await hass.services.async_call("automation", "reload", blocking=True)
    assert await listed(home) == []


@pytest.mark.parametrize("text", ["[]", "- id: a\n", "[{id: a}]"])
def test_two_automations_that_share_a_part_are_added_and_taken_back_together(tmp_path, text):
    (path := tmp_path / "automations.yaml").write_text(text)
    shared = {"entity_id": LAMP}
    both = [{"id": "on", "target": shared}, {"id": "off", "target": shared}]
    (file := AutomationFile(path)).add(*both)
    assert [row for row in parse_yaml(path.read_text()) if row["id"] != "a"] == both
    assert "&" not in path.read_text()
    file.take_back()
    assert path.read_text() == text
