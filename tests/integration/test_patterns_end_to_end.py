"""From state changes to a confirmed pattern, an automation and a restart."""

import json

from homeassistant.const import EVENT_STATE_CHANGED
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.home_rhythms.engine.model.findings import NOTE
from tests.integration.lives import DOOR, LAMP, automate, comings, names, place, seed_habit

STATUS = "sensor.home_rhythms_status"
CANDIDATES = "sensor.home_rhythms_candidate_patterns"
CONFIRMED = "sensor.home_rhythms_confirmed_patterns"


async def live_a_day(home, day):
    edges = ((0, DOOR, "on"), (4, DOOR, "off"), (8, LAMP, "on"), (900, LAMP, "off"))
    moments = comings(home, [day], seed=day)
    await home.play([(at + delay, *change) for at in moments for delay, *change in edges])
    await home.move_to(home.at(day + 1, 4))


async def test_a_lived_habit_is_confirmed_announced_and_intact_after_a_restart(home, hass):
    home.set(DOOR, "off", device_class="door")
    home.set(LAMP, "off")
    await home.set_up()
    ran = await automate(
        hass,
        sensor={"triggers": {"trigger": "numeric_state", "entity_id": CONFIRMED, "above": 0}},
        trigger={"triggers": {"trigger": "home_rhythms.pattern_confirmed"}},
    )
    counts = []
    for day in range(16):
        await live_a_day(home, day)
        counts.append(tuple(hass.states.get(name).state for name in (CANDIDATES, CONFIRMED)))

    assert list(dict.fromkeys(counts)) == [("0", "0"), ("1", "0"), ("0", "1")]
    assert names(ran) == ["sensor", "trigger"]
    event = hass.states.get("event.home_rhythms_observation").attributes
    assert (event["event_type"], event["note"]) == ("pattern_confirmed", NOTE)
    before = await home.call("list_patterns")
    (pattern,) = before["patterns"]
    assert pattern["event_a"].startswith(DOOR)
    assert (pattern["event_b"], pattern["evidence_level"]) == (f"{LAMP}:on", "L4")

    await home.reload()
    assert await home.call("list_patterns") == before
    assert hass.states.get(CONFIRMED).attributes["patterns"][0]["note"] == NOTE
    assert names(ran).count("trigger") == 1


async def test_field_case_16_a_dismissal_lasts_until_restored(home, hass):
    await seed_habit(home)
    await home.set_up()
    (pattern,) = (await home.call("list_patterns", status="confirmed"))["patterns"]
    await home.call("dismiss", id=pattern["id"])
    await home.reload()
    await home.wait(600)
    assert (await home.call("mine"))["confirmed_patterns"] == 0
    assert hass.states.get(CONFIRMED).state == "0"
    assert (await home.call("list_patterns", include_dismissed=True))["patterns"][0]["dismissed"]

    await home.call("restore", id=pattern["id"])
    assert hass.states.get(CONFIRMED).state == "1"


async def test_field_case_17_the_status_explains_an_empty_first_week(home, hass):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()
    assert hass.states.get(STATUS).state == "never_ran"

    await home.play([(home.at(0, 9), DOOR, "on"), (home.at(1, 9), DOOR, "off")])
    await home.move_to(home.at(2, 4))
    status = hass.states.get(STATUS)
    assert status.state == "insufficient_data"
    assert status.attributes["followed_entities"] == [DOOR]
    assert status.attributes["days_needed"] == 5
    assert "5 more days" in status.attributes["reason"]


async def test_the_button_runs_a_cycle(entry, hass):
    press = {"entity_id": "button.home_rhythms_mine_now"}
    await hass.services.async_call("button", "press", press, blocking=True)
    assert hass.states.get(STATUS).state == "insufficient_data"


async def test_the_status_is_ok_then_stale_when_cycles_stop(home, hass):
    await seed_habit(home)
    await home.set_up()
    assert hass.states.get(STATUS).state == "ok"
    home.skip_to(home.at(4))
    home.coordinator.async_update_listeners()
    assert hass.states.get(STATUS).state == "stale"


async def test_the_status_is_disabled_when_mining_is_off(home, hass):
    await seed_habit(home)
    await home.set_up(enabled=False)
    assert hass.states.get(STATUS).state == "disabled"
    assert hass.states.get(CONFIRMED).state == "0"


async def test_field_case_18_attributes_stay_small_and_actions_page(home, hass):
    moments, since = comings(home, range(-7, 0)), home.at(-7)
    for number in range(64):
        entity_id = f"binary_sensor.a_sensor_with_a_long_winded_name_number_{number}"
        await home.seed(
            entity_id, home.pulses([t + 3 + 0.1 * number for t in moments], since), "motion"
        )
    await home.set_up()
    first, second = [await home.call("list_patterns", offset=offset) for offset in (0, 50)]
    assert first["total"] >= 2000
    assert len({row["id"] for page in (first, second) for row in page["patterns"]}) == 100
    ours = [state for state in hass.states.async_all() if "home_rhythms" in state.entity_id]
    assert max(len(json.dumps(dict(state.attributes))) for state in ours) < 8000


async def test_field_case_19_a_day_without_findings_adds_few_rows(home, hass):
    place(hass, DOOR, "Hall")
    await seed_habit(home, days=35)
    await home.set_up()
    changes = async_capture_events(hass, EVENT_STATE_CHANGED)
    visits = comings(home, [0])
    for step in range(1, 24 * 6 + 1):
        if visits and visits[0] < home.at(0) + 600 * step:
            at = visits.pop(0)
            await home.play([(at, DOOR, "on"), (at, LAMP, "off"), (at + 8, LAMP, "on")])
            home.set(DOOR, "off")
        else:
            home.set(LAMP, "off")
        await home.move_to(max(home.now, home.at(0) + 600 * step))
    rows = [e.data["entity_id"] for e in changes if "home_rhythms" in e.data["entity_id"]]
    assert not home.announced
    assert STATUS in rows
    assert len(rows) <= 24, sorted(rows)
