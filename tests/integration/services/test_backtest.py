"""A backtest runs an automation exactly as Home Assistant runs its configuration."""

import asyncio
from collections import defaultdict
from datetime import timedelta
from random import Random

import numpy as np
import pytest
from homeassistant.core import callback
from homeassistant.helpers.sun import get_astral_event_date
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util.async_ import get_scheduled_timer_handles

from custom_components.home_rhythms.engine import replay
from custom_components.home_rhythms.engine.intake import Recording
from custom_components.home_rhythms.engine.model.clock import DAY, HOUR, MINUTE, weekday
from custom_components.home_rhythms.engine.model.entities import Entity, EventType, Rows
from custom_components.home_rhythms.engine.model.settings import Settings
from custom_components.home_rhythms.engine.suggestions.automation import (
    AtSun,
    AtTime,
    Automation,
    Dark,
    InHours,
    OnDays,
    OnEvent,
    Reads,
    TimeLimit,
    WhoIsHome,
)
from custom_components.home_rhythms.engine.suggestions.configuration import configuration
from custom_components.home_rhythms.engine.suggestions.past import Past
from custom_components.home_rhythms.engine.suggestions.runs import runs_of

# The only fields with which the visual editor shows these.
EDITABLE_TRIGGER = {"trigger", "entity_id", "attribute", "from", "to", "for"}
EDITABLE_CONDITION = {"condition", "entity_id", "attribute", "state", "for"}
# Each entity's class, its states in turn, and the mean time between them.
THINGS = {
    "binary_sensor.hall": ("motion", ("off", "on"), 20 * MINUTE),
    "binary_sensor.study": ("occupancy", ("off", "on"), 30 * MINUTE),
    "binary_sensor.door": ("door", ("off", "on"), 30 * MINUTE),
    "person.ana": (None, ("home", "not_home", "work", "not_home"), 2 * HOUR),
    "person.ben": (None, ("home", "not_home"), 3 * HOUR),
    "media_player.tv": (None, ("off", "idle", "playing", "paused", "playing"), HOUR),
}


def two_days(home, end):
    """By entity, random rows in which each is now and then unavailable."""
    random, rows = Random(1), {}
    for entity_id, (_, states, seconds) in THINGS.items():
        moment, turn, its = home.now, 0, []
        while moment < end:
            is_lost = its and random.random() < 0.08
            its.append((moment, "unavailable" if is_lost else states[turn % len(states)]))
            # Briefer states can be glitches, which are not stored.
            moment, turn = moment + round(130 + random.expovariate(1 / seconds), 2), turn + 1
        rows[entity_id] = its
    # Readings are stored in slots, so they are exact only where they change between two.
    hours = range(int(home.now // HOUR * HOUR), int(end), HOUR)
    rows["sensor.damp"] = [(max(at, home.now), str(random.randrange(40, 80))) for at in hours]
    dates = [dt_util.now().date() + timedelta(days=day) for day in range(-2, 3)]
    rows["sun.sun"] = [
        (get_astral_event_date(home.hass, event, date).timestamp(), state)
        for date in dates
        for event, state in (("sunrise", "above_horizon"), ("sunset", "below_horizon"))
    ]
    return rows | {"light.lamp": [(home.now, "off")]}


def scene_of(hass, rows, end):
    classes = {entity_id: about[0] for entity_id, about in THINGS.items()}
    recording = Recording(
        hass.config.time_zone,
        {name: Entity(name, name, classes.get(name)) for name in rows},
        {
            name: Rows(np.array([at for at, _ in its], float), [state for _, state in its])
            for name, its in rows.items()
        },
    )
    return replay.load(recording, end, Settings(), ()).scene(end)


def of_every_sort(scene):
    def key(name):
        return scene.find(name).key

    def on(name, held=0):
        return (OnEvent(scene.find_event(name), held),)

    lamp, sun, damp = scene.find_event("light.lamp:on"), key("sun.sun"), key("sensor.damp")
    motion, door = on("binary_sensor.hall:motion_detected"), key("binary_sensor.door")
    people, yesterday = (key("person.ana"), key("person.ben")), scene.clock.day(scene.now) - 1
    conditions = (
        *(Dark(sun, margin * MINUTE) for margin in (0, 90, -30)),
        *(InHours(8 * HOUR, 13 * HOUR), InHours(22 * HOUR, 6 * HOUR)),
        OnDays((weekday(yesterday),)),
        *(Reads(damp, 60.5, above) for above in (True, False)),
        *(WhoIsHome(people), WhoIsHome(people[:1]), WhoIsHome(people, anyone=False)),
    )
    events = ("person.ana:arrived", "person.ana:left", "media_player.tv:playing")
    events += ("media_player.tv:stopped", "media_player.tv:on", "media_player.tv:off")
    return [
        *(Automation(motion, lamp, (condition,)) for condition in conditions),
        *(Automation(on(event), lamp) for event in events),
        Automation(on("person.ben:left"), lamp, (WhoIsHome(people, anyone=False),)),
        Automation(on("binary_sensor.study:vacated", 15 * MINUTE), lamp, (Dark(sun),)),
        Automation(on("media_player.tv:off", 20 * MINUTE), lamp),
        Automation(on("binary_sensor.door:closed", 10 * MINUTE), lamp, doors=(door,)),
        Automation(motion, lamp, delay_seconds=70 * MINUTE),
        Automation(motion, lamp, (Dark(sun),), 30 * MINUTE),
        Automation((TimeLimit(scene.find_event("binary_sensor.door:opened"), 9 * MINUTE),), lamp),
        Automation(motion, lamp, delay_seconds=20 * MINUTE, doors=(door,)),
        Automation((AtTime(7 * HOUR), AtTime(20 * HOUR, (weekday(yesterday),))), lamp),
        Automation((AtSun(EventType(sun, "set"), -20 * MINUTE),), lamp),
        Automation((AtSun(EventType(sun, "rose"), 65 * MINUTE),), lamp),
    ]


async def live_until(home, moment):
    """Stop at each of Home Assistant's timers on the way. A run in its delay never settles."""
    loop = home.hass.loop
    while True:
        for _ in range(15):  # A restart takes several turns of the loop.
            await asyncio.sleep(0)
        if home.now >= moment - 0.001:
            return
        timers = (it.when() for it in get_scheduled_timer_handles(loop) if not it.cancelled())
        wait = min(timers, default=np.inf) - loop.time()
        home.skip_to(min(home.now + max(wait, 0) + 0.001, moment))


def assert_editable(part):
    for inner in part if isinstance(part, list) else part.values():
        if isinstance(inner, list | dict):
            assert_editable(inner)
    if isinstance(part, dict):
        assert "value_template" not in part
        if part.get("trigger") == "state":
            assert part.keys() <= EDITABLE_TRIGGER
        if part.get("condition") == "state":
            assert part.keys() <= EDITABLE_CONDITION
            assert isinstance(part["entity_id"], str)


async def test_home_assistant_runs_each_automation_when_its_backtest_does(home_without_recorder):
    home, hass = home_without_recorder, home_without_recorder.hass
    hass.config.latitude, hass.config.longitude = 52.5, 13.4
    hass.loop.set_debug(False)  # It records a stack for each of thousands of timers.
    start, end = home.now, home.now + 2 * DAY
    rows = two_days(home, end)
    scene = scene_of(hass, rows, end)
    automations = of_every_sort(scene)
    configs = [
        configuration(scene, row, str(n), "", plain=True) for n, row in enumerate(automations)
    ]
    assert_editable(configs)

    ran = defaultdict(list)
    note = callback(lambda call: ran[call.data["transition"]].append(home.now))
    hass.services.async_register("light", "turn_on", note)
    for number, config in enumerate(configs):
        config["actions"][-1]["data"] = {"transition": number}
    del rows["sun.sun"]
    for entity_id, its in rows.items():
        home.set(entity_id, its[0][1])
    assert await async_setup_component(hass, "automation", {"automation": configs})
    for at, entity_id, state in sorted((at, e, s) for e, its in rows.items() for at, s in its[1:]):
        await live_until(home, at)
        home.set(entity_id, state)
    await live_until(home, end)
    await hass.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)

    for number, automation in enumerate(automations):
        expected = runs_of(Past(scene, start), automation).at.tolist()
        assert expected, automation
        assert ran[number] == pytest.approx(expected, abs=1, rel=0), automation


@pytest.mark.parametrize(
    ("entity_id", "word", "make", "states"),
    [
        # The sensor stays on for as long as someone keeps moving.
        ("binary_sensor.hall", "motion_detected", OnEvent, "off on on on off"),
        ("valve.lawn", "opened", TimeLimit, "closed opening+ open"),
        ("switch.heater", "on", TimeLimit, "off on+ unavailable on"),
    ],
)
async def test_a_wait_ends_ten_minutes_after_the_last_change_and_no_sooner(
    home_without_recorder, entity_id, word, make, states
):
    """Each state lasts for a quarter of an hour, or with a plus for a few seconds."""
    home, hass = home_without_recorder, home_without_recorder.hass
    first, *others = states.split()
    rows = {entity_id: [(home.now, first)], "light.lamp": [(home.now, "off")]}
    scene = scene_of(hass, rows, home.now + 1)
    trigger = make(EventType(scene.find(entity_id).key, word), 10 * MINUTE)
    config = configuration(
        scene, Automation((trigger,), scene.find_event("light.lamp:off")), "", ""
    )
    ran = []
    hass.services.async_register("light", "turn_off", callback(lambda _: ran.append(home.now)))
    home.set(entity_id, first)
    assert await async_setup_component(hass, "automation", {"automation": config})
    for state in others:
        home.set(entity_id, state.rstrip("+"))
        changed_at = home.now
        await live_until(home, home.now + (5 if state.endswith("+") else 15 * MINUTE))
    assert ran == pytest.approx([changed_at + 10 * MINUTE], abs=1, rel=0)
