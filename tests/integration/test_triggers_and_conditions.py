"""Triggers and conditions, in real automations."""

import pytest
import voluptuous as vol
from homeassistant.helpers import condition

from tests.integration.lives import BINS, automate, names, place, seed_routine

WATCH = "sensor.home_rhythms_bins_out"
BINS_OUT = {"name": "Bins out", "events": [f"{BINS}:opened"], "deadline": "09:00"}
SHUT_AGAIN = {
    "kind": "follows",
    "after": [f"{BINS}:opened"],
    "events": [f"{BINS}:closed"],
    "within_minutes": 30,
}


def on(kind, **options):
    return {"triggers": {"trigger": f"home_rhythms.{kind}", "options": options}}


def when(kind, **config):
    return {
        "triggers": {"trigger": "event", "event_type": "ask"},
        "conditions": {"condition": f"home_rhythms.{kind}", **config},
    }


async def passing(hass, ran):
    ran.clear()
    hass.bus.async_fire("ask")
    await hass.async_block_till_done()
    return names(ran)


async def stop_the_routine(home):
    for day in range(1, 9):
        await home.move_to(home.at(day, 4))


async def test_a_dormancy_triggers_once_and_only_where_the_filter_matches(home, hass):
    yard = place(hass, BINS, "Yard")
    await seed_routine(home)
    await home.set_up()
    ran = await automate(
        hass,
        any=on("dormant"),
        entity=on("dormant", entity_id=BINS),
        area=on("dormant", area_id=yard.id),
        other_entity=on("dormant", entity_id="light.other"),
        other_area=on("dormant", area_id="loft"),
        other_kind=on("burst"),
    )
    await stop_the_routine(home)
    await home.reload()
    await home.move_to(home.at(9, 4))

    assert names(ran) == ["any", "area", "entity"]
    assert "Bin store" in ran[0].data["summary"]
    dormant = hass.states.get("sensor.home_rhythms_dormant_routines")
    assert dormant.state == "1"
    assert dormant.attributes["routines"][0]["subject"].startswith(BINS)


async def test_conditions_pass_while_an_episode_is_open_or_recent(home, hass):
    await seed_routine(home)
    await home.set_up()
    ran = await automate(
        hass,
        dormant=when("dormant"),
        elsewhere=when("dormant", options={"area_id": "loft"}),
        lately=when("dormant", options={"within": {"days": 7}}),
        resumed=when("resumed"),
    )
    assert await passing(hass, ran) == []
    await stop_the_routine(home)
    assert await passing(hass, ran) == ["dormant", "lately"]

    await home.play([(home.at(8, 8), BINS, "on"), (home.at(8, 8) + 5, BINS, "off")])
    await home.wait(600)
    assert await passing(hass, ran) == ["lately", "resumed"]
    await home.move_to(home.at(9, 9))
    assert "resumed" not in await passing(hass, ran)


async def test_a_watch_goes_late_at_its_deadline_once_and_is_then_done(home, hass):
    await seed_routine(home)
    await home.set_up(watches=[BINS_OUT])
    ran = await automate(
        hass,
        late=on("watch_late", entity_id=WATCH),
        another=on("watch_late", entity_id="sensor.home_rhythms_another"),
        done={"triggers": {"trigger": "home_rhythms.watch_done", "target": {"entity_id": WATCH}}},
        is_late=when("watch_is_late", target={"entity_id": WATCH}),
    )
    await home.move_to(home.at(0, 9) - 1)
    assert (hass.states.get(WATCH).state, names(ran)) == ("waiting", [])
    await home.wait(2)
    assert (hass.states.get(WATCH).state, names(ran)) == ("late", ["late"])
    await home.reload()
    await home.wait(600)
    assert names(ran) == ["late"]
    assert await passing(hass, ran) == ["is_late"]

    home.set(BINS, "on")
    await home.wait(30)
    assert (hass.states.get(WATCH).state, names(ran)) == ("done", ["done", "is_late"])


async def test_field_case_02_a_watch_on_an_unavailable_sensor_cannot_tell(home, hass):
    await seed_routine(home)
    await home.set_up(watches=[BINS_OUT])
    await home.play([(home.at(0, 1), BINS, "unavailable")])
    await home.move_to(home.at(8, 10))
    watch = hass.states.get(WATCH)
    assert watch.state == "cannot_tell"
    assert watch.attributes["reason"]
    assert not home.announced


async def test_a_condition_cannot_look_further_back_than_is_held(entry, hass):
    config = {"condition": "home_rhythms.burst", "options": {"within": {"days": 8}}}
    with pytest.raises(vol.Invalid, match="within"):
        await condition.async_validate_condition_config(hass, config)


async def test_a_sensor_that_comes_back_does_not_do_the_routine_again(home, hass):
    await seed_routine(home)
    await home.set_up(watches=[{**SHUT_AGAIN, "name": "Bins out"}])
    done = {"trigger": "home_rhythms.watch_done", "target": {"entity_id": WATCH}}
    ran, seen = await automate(hass, done={"triggers": done}), []
    for hour, state in ((1, "on"), (1.1, "off"), (2, "unavailable"), (3, "off"), (4, "off")):
        await home.move_to(home.at(0, hour))
        home.set(BINS, state)
        await home.wait(90)
        seen.append((hass.states.get(WATCH).state, len(ran)))
    assert seen == [("waiting", 0), ("done", 1), ("cannot_tell", 1), ("done", 1), ("done", 1)]
