"""Days in Home Assistant: the action, the sensors and their statistics, the trigger and roles."""

import json
from datetime import timedelta

import pytest
from homeassistant.components.recorder.statistics import statistics_during_period
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_capture_events
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
    do_adhoc_statistics,
)

from custom_components.home_rhythms.diagnostics import async_get_config_entry_diagnostics
from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from tests.integration.configuration.test_options_flow import submit
from tests.integration.configuration.test_watch_flow import answer, begin, choose
from tests.integration.lives import place
from tests.waking import BATHROOM, BEDROOM, KITCHEN, ROOMS, movements

PERSON = "person.mum"


async def seed_flat(home, days):
    for entity_id, moments in movements(home.at, range(-days, 0)).items():
        area = place(home.hass, entity_id, ROOMS[entity_id].title())
        await home.seed(entity_id, home.pulses(moments, home.at(-days)), "motion", area=area.id)


async def live(home, until, moved, others=()):
    """Live through the movements and other rows from now until a moment, with one check then."""
    rows = [
        (at + seconds, entity_id, state)
        for entity_id, moments in moved.items()
        for at in moments
        for seconds, state in ((0, "on"), (2, "off"))
    ]
    for at, entity_id, state in sorted(
        row for row in (*rows, *others) if home.now < row[0] < until
    ):
        home.skip_to(at)
        home.set(entity_id, state)
    await home.move_to(until)


def sensor(home, name):
    return home.hass.states.get(f"sensor.home_rhythms_{name}")


async def test_days_are_listed_newest_first_by_period_and_page(home):
    await seed_flat(home, 5)
    await home.set_up(bedrooms=["bedroom"])

    async def dates(**fields):
        found = await home.call("list_days", **fields)
        return [row["date"][5:] for row in found["days"]], found["total"]

    assert await dates(limit=2) == (["03-02", "03-01"], 6)
    assert await dates(offset=5) == (["02-25"], 6)
    assert await dates(offset=9) == ([], 6)
    assert await dates(start="2026-02-27", end="2026-02-28") == (["02-28", "02-27"], 2)
    assert await dates(start="2026-04-01") == await dates(end="2026-01-01") == ([], 0)
    (day,) = (await home.call("list_days", offset=1, limit=1))["days"]
    assert (day["went_to_bed"][:13], day["night_trips"]) == ("2026-02-28T23", 0)


async def test_a_home_without_sensors_says_why_it_cannot_tell(entry, home):
    for name in ("went_to_bed", "got_up", "night_trips", "outings", "time_out", "active_hours"):
        state = sensor(home, name)
        assert state.state == "unknown", name
        assert state.attributes["reason"] and state.attributes["explanation"].endswith(".")


async def got_up_events(hass):
    action = {"event": "up", "event_data": {"at": "{{ trigger.day.got_up }}"}}
    config = {"triggers": {"trigger": "home_rhythms.got_up"}, "actions": action}
    assert await async_setup_component(hass, "automation", {"automation": config})
    return async_capture_events(hass, "up")


async def test_getting_up_fires_once_a_morning_whatever_happens_afterwards(home, hass):
    await seed_flat(home, 3)
    await home.set_up(bedrooms=["bedroom"])
    fired, moved = await got_up_events(hass), movements(home.at, [0], {0: 7}, {0: [4]})

    await live(home, home.at(0, 4.4), moved)
    assert (fired, sensor(home, "got_up").attributes["reason"]) == ([], "still_in_bed")
    await live(home, home.at(0, 7.34), moved)
    got_up = dt_util.parse_datetime(sensor(home, "got_up").state).timestamp()
    assert got_up == pytest.approx(home.at(0, 7), abs=MINUTE)
    assert [event.data["at"] for event in fired] == [home.clock.iso(got_up)]
    assert sensor(home, "night_trips").state == "1"

    await home.reload()
    back_to_bed = {BEDROOM: [home.at(0, 7.4), home.at(0, 9)], BATHROOM: [home.at(0, 9.01)]}
    back_to_bed[KITCHEN] = [home.at(0, 9.05) + 120 * n for n in range(10)]
    await live(home, home.at(0, 9.4), back_to_bed)
    await live(home, home.at(1, 7.34), movements(home.at, [0, 1], {0: 9.5, 1: 7}))
    assert [event.data["at"][:10] for event in fired] == ["2026-03-02", "2026-03-03"]


async def test_a_getting_up_that_is_found_hours_later_fires_nothing(home, hass):
    await seed_flat(home, 3)
    await home.set_up(bedrooms=["bedroom"])
    fired = await got_up_events(hass)
    await live(home, home.at(0, 11), movements(home.at, [0]))
    assert sensor(home, "got_up").state != "unknown"
    assert fired == []


async def test_a_days_change_in_the_statistics_is_that_days_figure(home, hass, recorder_mock):
    assert await async_setup_component(hass, "sensor", {})
    await seed_flat(home, 3)
    await home.seed(PERSON, [(home.at(-3), "home")])
    await home.set_up(bedrooms=["bedroom"])
    # Mostly out, which spares the test and the recorder many movements.
    moved = movements(home.at, range(3), trips={1: [1, 3.5], 2: [2]})
    outings = [(0, 8, 22), (1, 8, 15), (1, 16, 22), (2, 8, 21.5)]
    comings = [
        (home.at(day, hour), PERSON, state)
        for day, *hours in outings
        for hour, state in zip(hours, ("not_home", "home"), strict=True)
    ]
    for day, left, back in outings:
        out = home.at(day, left), home.at(day, back)
        moved = {key: [at for at in its if not out[0] < at < out[1]] for key, its in moved.items()}

    for day in range(3):
        # The recorder sums up an hour with its last five minutes.
        for hour in (10, 23) if day else (23,):
            begins = home.at(day, hour) + 55 * MINUTE
            await live(home, begins + MINUTE, moved, comings)
            await async_wait_recording_done(hass)
            do_adhoc_statistics(hass, start=dt_util.utc_from_timestamp(begins))
            await async_wait_recording_done(hass)
        if day == 1:
            await home.reload()

    fields = {"night_trips": "night_trips", "outings": "outings", "active_hours": "active_hours"}
    ids = {f"sensor.home_rhythms_{name}": field for name, field in fields.items()}
    ids["sensor.home_rhythms_time_out"] = "seconds_out"
    start = dt_util.utc_from_timestamp(home.at(1))
    found = await recorder_mock.async_add_executor_job(
        statistics_during_period, hass, start, start + timedelta(2), {*ids}, "day", None, {"change"}
    )
    changes = {field: [row["change"] for row in found[name]] for name, field in ids.items()}
    await home.move_to(home.at(3, 1))
    days = (await home.call("list_days", start="2026-03-03", end="2026-03-04"))["days"][::-1]
    assert changes["night_trips"] == [row["night_trips"] for row in days] == [2, 1]
    assert changes["outings"] == [row["outings"] for row in days] == [2, 1]
    assert changes["seconds_out"] == pytest.approx(
        [r["seconds_out"] / HOUR for r in days], abs=0.06
    )
    assert changes["active_hours"] == pytest.approx([r["active_hours"] for r in days], abs=0.06)


async def test_a_watch_of_getting_up_is_previewed_and_raises_an_alert(home):
    await seed_flat(home, 3)
    await home.set_up(bedrooms=["bedroom"])
    form = await begin(home, "got_up")
    preview = await answer(home, form, {"name": "Mum", "deadline": "09:30"})
    assert "- Monday: due by 09:30" in preview["description_placeholders"]["deadlines"]
    await choose(home, preview, "save")
    moved = movements(home.at, [0], {0: 10})

    await live(home, home.at(0, 9.4), moved)
    assert sensor(home, "mum").state == "waiting"
    await live(home, home.at(0, 9.51), moved)
    assert sensor(home, "mum").state == "late"
    (alert,) = (await home.call("list_alerts", open_only=True))["alerts"]
    assert alert["summary"] == "Mum is late: nobody has been seen to get up by 09:30."
    await live(home, home.at(0, 10.4), moved)
    assert (sensor(home, "mum").state, sensor(home, "alerts").state) == ("done", "0")


async def test_roles_are_shown_corrected_and_follow_the_registries(home, hass):
    await seed_flat(home, 5)
    bed = "binary_sensor.mat"
    place(hass, bed, "Lounge")
    home.set(bed, "off", device_class="occupancy")
    entry = await home.set_up(exclude_entities=[bed])
    form = await hass.config_entries.options.async_init(entry.entry_id)
    assert "`bedroom`: People sleep here" in form["description_placeholders"]["bedrooms"]

    both = {"bedrooms": ["lounge"], "bathrooms": ["lounge"]}
    assert (await submit(home, days=both))["errors"] == {"base": "two_roles"}
    await submit(home, days={"bedrooms": ["lounge"], "bed_sensors": [bed]})
    await home.wait(5 * MINUTE)
    rooms = (await home.call("list_days"))["rooms"]
    assert [row["area"] for row in rooms if row["role"] == "bedroom"] == ["lounge"]
    assert (await home.stored(bed)).followed

    report = json.dumps(await async_get_config_entry_diagnostics(hass, entry))
    assert [word for word in ("lounge", ".mat", "got_up", "2026-") if word in report] == []

    er.async_get(hass).async_update_entity(bed, new_entity_id="binary_sensor.bed")
    await home.settle()
    ar.async_get(hass).async_delete("lounge")
    await home.settle()
    settings = home.coordinator.settings
    assert (settings.bedrooms, settings.bed_sensors) == ((), ("binary_sensor.bed",))
