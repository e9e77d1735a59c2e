"""Who may call the actions, what they refuse, and what diagnostics give away."""

import json
import re

import pytest
import voluptuous as vol
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized

from custom_components.home_rhythms.const import DOMAIN
from custom_components.home_rhythms.diagnostics import async_get_config_entry_diagnostics
from custom_components.home_rhythms.services import ACTIONS
from tests.integration.lives import BINS, DOOR, place, seed_habit, seed_routine

EXAMPLES = {
    "compare_expected": {"expected": [{"from": "07:00", "to": "24:00", "value": 1}]},
    **{name: {"id": "x"} for name in ("dismiss", "restore", "accept_new_normal", "hear_again")},
    "answer_alert": {"id": "x", "answer": "ok"},
    "exclude_period": {"start": "2026-02-01", "end": "2026-02-02"},
    "replace_entity": {"old_entity_id": "light.a", "new_entity_id": "light.b"},
    "record_fact": {"subject": "a", "predicate": "b", "value": "c"},
    **{name: {"id": "x"} for name in ("correct_fact", "delete_fact")},
    "resolve_conflict": {"id": "x", "keep": "old"},
    "ask": {"question": "When did the front door last open?"},
    "query": {"figure": "summary"},
    "preview_watch": {"events": [DOOR]},
    "set_appliance": {"entity_id": "sensor.a"},
    "name_sequence": {"id": "a"},
    "draft_automation": {"pattern_id": "x"},
    "save_suggestion": {"id": "x"},
    **{name: {"path": "x.zip"} for name in ("import_history", "export")},
}


async def test_every_action_refuses_a_user_who_is_no_administrator(
    entry, hass, hass_read_only_user
):
    for action in ACTIONS:
        with pytest.raises(Unauthorized):
            await hass.services.async_call(
                DOMAIN,
                action.name,
                EXAMPLES.get(action.name, {}),
                blocking=True,
                context=Context(user_id=hass_read_only_user.id),
                return_response=action.response != "none",
            )


async def test_an_unknown_id_and_an_unloaded_entry_are_named(home, entry):
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("dismiss", id="nope")
    assert caught.value.translation_placeholders == {"id": "nope"}
    await home.unload()
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("list_patterns")
    assert caught.value.translation_key == "not_loaded"


async def test_a_summary_takes_dates_and_refuses_periods_that_overlap(home, entry):
    summary = await home.call("get_summary", start="2026-01-12", end="2026-01-18")
    assert (summary["earlier"]["start"], summary["period"]["end"]) == ("2026-01-05", "2026-01-18")
    with pytest.raises(ServiceValidationError) as caught:
        await home.call("get_summary", start="2026-01-12", earlier_end="2026-01-12")
    assert caught.value.translation_placeholders == {"date": "2026-01-12"}


async def test_bad_fields_are_refused(home, entry):
    for action, data in (
        ("list_patterns", {"limit": 0}),
        ("list_observations", {"kind": "gossip"}),
        ("list_observations", {"start": "0001-01-01"}),
        ("exclude_period", {"start": "soon", "end": "2026-02-02"}),
        ("forget", {"everything": True, "entity_id": DOOR}),
        ("forget", {"start": "2026-02-02"}),
        ("get_baseline", {"entity_id": "sensor.a", "area": "b"}),
        ("draft_automation", {}),
    ):
        with pytest.raises(vol.Invalid):
            await home.call(action, **data)


async def test_an_excluded_period_includes_its_last_day_and_can_be_restored(home, entry):
    made = await home.call("exclude_period", start="2026-02-20", end="2026-02-22", reason="guests")
    (period,) = made["excluded_periods"]
    assert period["start"] == "2026-02-20T00:00:00+01:00"
    assert period["end"] == "2026-02-23T00:00:00+01:00"
    assert await home.coordinator.async_read(lambda scene: len(scene.history.excluded)) == 1
    await home.call("restore", id=made["id"])
    assert await home.coordinator.async_read(lambda scene: len(scene.history.excluded)) == 0


async def test_the_reading_actions_answer_from_the_stored_home(home):
    await seed_routine(home, last_day=-10)
    await home.set_up()
    assert (await home.call("list_rhythms", dormant=True))["rhythms"][0]["event"].startswith(BINS)
    assert (await home.call("list_observations", kind="dormant", open_only=True))["total"] == 1
    assert (await home.call("list_observations", kind="burst"))["total"] == 0
    answer = await home.call("ask", question="When did the bin store last open?")
    assert answer["value"] == home.clock.iso(home.at(-10, 8))
    preview = await home.call("preview_watch", events=BINS, deadline="09:00", days=14)
    assert len(preview["late"]) == 9


async def test_diagnostics_hold_the_findings_but_no_names_and_no_times(home, hass):
    place(hass, DOOR, "Vestibule")
    await seed_habit(home)
    await seed_routine(home, last_day=-10)
    await home.seed("person.resident", [(home.at(-40), "home")])
    watch = {"name": "Rubbish", "events": [BINS], "deadline": "09:00"}
    entry = await home.set_up(
        [watch], exclude_entities=["light.attic"], away_entity="person.resident"
    )
    report = await async_get_config_entry_diagnostics(hass, entry)

    assert report["patterns"][0]["status"] == "confirmed"
    assert "dormant" in {row["kind"] for row in report["observations"]}
    assert report["rhythms"] and report["sizes"]["events"] and report["health"]["timings"]
    text = json.dumps(report).lower()
    assert not re.findall("front.door|hall|bin.store|vestibule|resident|rubbish|attic", text)
    assert not re.findall(r"\d\d:\d\d|\d{4}-\d\d-\d\d", text)


async def test_every_action_that_only_reads_takes_the_viewers_clock(home, styles):
    await seed_habit(home)
    await home.set_up()
    (pattern,) = (await home.call("list_patterns"))["patterns"]
    examples = {**EXAMPLES, "draft_automation": {"pattern_id": pattern["id"]}}
    for name in (action.name for action in ACTIONS if action.response == "only"):
        styles.clear()
        await home.call(name, **examples.get(name, {}), hour12=True)
        await home.call(name, **examples.get(name, {}))
        assert [style.hour12 for style in styles] == [True, False], name
