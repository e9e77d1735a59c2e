"""Adding, changing and removing a watched routine."""

import pytest
import voluptuous as vol
from homeassistant.data_entry_flow import FlowResultType

from custom_components.home_rhythms.configuration.watch_schema import WATCH_SCHEMA, watch_from_data
from custom_components.home_rhythms.const import SUBENTRY_WATCH
from custom_components.home_rhythms.engine.model.clock import HOUR
from tests.integration.lives import comings

DOOR, LOCK = "binary_sensor.door", "lock.back"
MORNING = {
    "name": "Morning",
    "events": [f"{DOOR}:opened"],
    "not_before": "05:00:00",
    "deadline": "08:00:00",
}


async def begin(home, kind):
    flows, handler = home.hass.config_entries.subentries, (home.entry.entry_id, SUBENTRY_WATCH)
    return await choose(home, await flows.async_init(handler, context={"source": "user"}), kind)


async def answer(home, step, given):
    result = await home.hass.config_entries.subentries.async_configure(step["flow_id"], given)
    await home.settle()
    return result


async def choose(home, menu, option):
    return await answer(home, menu, {"next_step_id": option})


def suggested(form):
    keys = form["data_schema"].schema
    return {str(key): key.description["suggested_value"] for key in keys if key.description}


async def test_the_preview_names_the_late_days_before_anything_is_saved(home):
    mornings = [home.at(day, 9 if day == -3 else 7) for day in range(-10, 0)]
    await home.seed(DOOR, home.pulses(mornings, since=home.at(-10)), "door")
    await home.set_up()

    preview = await answer(home, await begin(home, "by_time"), MORNING)
    assert preview["description_placeholders"]["late_days"] == "- 2026-02-27"
    assert not home.entry.subentries

    form = await choose(home, preview, "change")
    assert suggested(form) == MORNING
    preview = await answer(home, form, {**MORNING, "deadline": "09:30", "weekdays": ["mon", "fri"]})
    assert preview["description_placeholders"]["late_count"] == "0"
    await choose(home, preview, "save")

    (watch,) = home.coordinator.settings.watches
    assert (watch.name, watch.deadline_seconds, watch.weekdays) == ("Morning", 9.5 * HOUR, (0, 4))
    assert watch.active_since == home.now
    assert list(home.coordinator.data.watches) == list(home.entry.subentries)


async def test_an_entity_that_was_left_out_is_followed_once_it_is_watched(home):
    home.set(LOCK, "locked")
    await home.set_up(exclude_domains=["lock"])
    relock = {"name": "Relock", "after": [f"{LOCK}:unlocked"], "events": [f"{LOCK}:locked"]}

    preview = await answer(home, await begin(home, "follows"), relock)
    assert preview["step_id"] == "no_history"
    await choose(home, preview, "save")

    assert (await home.stored(LOCK)).followed


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        ("by_time", {"events": [f"{DOOR}:locked"]}, "not an event that can happen"),
        ("by_time", {"events": ["light.none"]}, "not an event that can happen"),
        ("by_time", {"events": [f"{DOOR}:ajar"]}, "not an event word"),
        ("by_time", {**MORNING, "not_before": "08:00"}, "no time is left"),
        ("recurs", {"events": [DOOR], "within_minutes": 0}, "between 1 minute and 400 days"),
        ("follows", {"events": [DOOR], "after": [f"{DOOR}:opened"]}, "both start and end"),
    ],
)
async def test_a_watch_that_cannot_work_is_refused_with_the_cause(home, kind, given, cause):
    home.set(DOOR, "off", device_class="door")
    await home.set_up()

    form = await answer(home, await begin(home, kind), {"name": "Bad", **given})

    assert form["errors"] == {"base": "invalid_watch"}
    assert cause in form["description_placeholders"]["cause"]


@pytest.mark.parametrize(
    ("kind", "given", "errors"),
    [
        ("recurs", {"events": []}, {"events": "no_event"}),
        ("follows", {}, {"events": "no_event", "after": "no_event"}),
        ("follows", {"events": [DOOR], "after": ["the lock"]}, {"after": "not_an_event"}),
        ("by_time", {"events": [DOOR], "name": " morning"}, {"name": "name_taken"}),
    ],
)
async def test_a_bad_value_is_refused_at_its_own_field(home, kind, given, errors):
    home.set(DOOR, "off", device_class="door")
    await home.set_up([MORNING])

    form = await answer(home, await begin(home, kind), {"name": "Bad", **given})

    assert form["errors"] == errors


async def test_the_lists_of_events_begin_empty(entry, home):
    fields = {str(key): key for key in (await begin(home, "follows"))["data_schema"].schema}
    assert fields["events"].default() == fields["after"].default() == []


async def test_the_preview_says_from_when_events_count_and_when_it_could_not_tell(home):
    rows = home.pulses([home.at(day, 7) for day in range(-10, 0) if day != -3], since=home.at(-10))
    outage = [(home.at(-3, 1), "unavailable"), (home.at(-3, 12), "off")]
    await home.seed(DOOR, sorted(rows + outage), "door")
    await home.set_up()

    given = {"name": "Late", "events": [DOOR], "deadline": "09:00", "weekdays": ["fri"]}
    shown = (await answer(home, await begin(home, "by_time"), given))["description_placeholders"]

    assert shown["deadlines"] == "- Friday: counts from 00:00, due by 09:00"
    assert shown["untold_days"] == "- 2026-02-27: A sensor was unavailable."


async def test_a_watch_is_changed_in_place_and_removed(home, hass):
    home.set(DOOR, "off", device_class="door")
    entry = await home.set_up([MORNING])
    (watch_id,) = entry.subentries

    form = await entry.start_subentry_reconfigure_flow(hass, watch_id)
    assert suggested(form) == MORNING
    preview = await answer(home, form, {"name": "Up", "events": [DOOR]})
    assert (await choose(home, preview, "save"))["reason"] == "reconfigure_successful"
    (watch,) = home.coordinator.settings.watches
    assert (watch.id, watch.name, watch.deadline_seconds) == (watch_id, "Up", None)

    hass.config_entries.async_remove_subentry(entry, watch_id)
    await home.settle()
    assert home.coordinator.settings.watches == ()


async def test_a_watch_and_the_options_follow_a_rename(home, hass, entity_registry):
    entity_registry.async_get_or_create("lock", "test", "1", suggested_object_id="back")
    home.set(LOCK, "locked")
    await home.set_up([{**MORNING, "events": [f"{LOCK}:unlocked"]}], follow_entities=[LOCK])

    await home.move_to(home.at(0, 1))
    entity_registry.async_update_entity(LOCK, new_entity_id="lock.garden")
    hass.states.async_remove(LOCK)
    home.set("lock.garden", "locked")
    await home.settle()
    await home.play([(home.at(0, 7), "lock.garden", "unlocked")])
    await home.move_to(home.at(0, 9))

    assert home.entry.options == {"follow_entities": ["lock.garden"]}
    assert [row["state"] for row in home.coordinator.data.watches.values()] == ["done"]


async def test_no_watch_can_be_added_while_unloaded(entry, home):
    await home.unload()
    result = await begin(home, "recurs")
    assert (result["type"], result["reason"]) == (FlowResultType.ABORT, "not_loaded")


def test_weekdays_are_names_or_numbers_and_nothing_else():
    data = WATCH_SCHEMA({"events": DOOR, "weekdays": ["sun", 0, "mon"]})
    assert watch_from_data("1", data).weekdays == (0, 6)
    with pytest.raises(vol.Invalid, match="'7' is not one of mon"):
        WATCH_SCHEMA({"events": DOOR, "weekdays": [7]})


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"name": " "}, "between 1 and 100 characters"),
        ({"name": "x" * 101}, "between 1 and 100 characters"),
        ({"events": []}, "names no event"),
        ({"events": [f"{DOOR}:"]}, "not an event word"),
        ({"kind": "follows"}, "no event that starts the wait"),
        ({"weekdays": []}, "needs weekdays"),
        *(
            ({"within_minutes": wait}, "between 1 minute and 400 days")
            for wait in (0.5, 576001, "nan")
        ),
    ],
)
def test_the_schema_refuses_what_the_engines_rules_do(given, cause):
    with pytest.raises(vol.Invalid, match=cause):
        WATCH_SCHEMA({"events": DOOR, **given})


@pytest.mark.parametrize("wait", [1, 576000])
def test_a_watch_may_reach_the_released_limits(wait):
    data = WATCH_SCHEMA({"name": "x" * 100, "events": DOOR, "within_minutes": wait})
    assert watch_from_data("1", data).within_minutes == wait


async def test_a_sequence_is_chosen_watched_and_kept_when_it_is_no_longer_learned(home):
    steps = [f"binary_sensor.{room}" for room in ("porch", "hall", "kitchen")]
    moments = comings(home, range(-21, 0))
    for place, entity_id in enumerate(steps):
        rows = home.pulses([at + 20 * place for at in moments], home.at(-21))
        await home.seed(entity_id, rows, "motion")
    await home.set_up()
    form = await begin(home, "sequence")
    (choice,) = form["data_schema"].schema["sequence"].config["options"]
    assert choice["label"].endswith("→ Hall senses motion → Kitchen senses motion")
    given = {"name": "Coming in", "sequence": choice["value"], "within_minutes": 5}
    preview = await answer(home, form, given)
    assert preview["description_placeholders"]["late_count"] == "0"
    form = await choose(home, preview, "change")
    assert suggested(form) == given
    await choose(home, await answer(home, form, given), "save")

    await home.play([(home.at(0, 8) + 20 * place, steps[place], "on") for place in (0, 1)])
    await home.wait(6 * 60)
    assert home.hass.states.get("sensor.home_rhythms_coming_in").state == "late"
    (alert,) = (await home.call("list_alerts", open_only=True))["alerts"]
    assert alert["summary"].startswith("Coming in began and has not finished: the kitchen")

    await home.call("forget", everything=True)
    (watch_id,) = home.entry.subentries
    form = await home.entry.start_subentry_reconfigure_flow(home.hass, watch_id)
    assert (await answer(home, form, suggested(form)))["type"] is FlowResultType.MENU


async def test_no_sequence_can_be_watched_before_one_is_confirmed(entry, home):
    assert (await begin(home, "sequence"))["reason"] == "no_sequences"
