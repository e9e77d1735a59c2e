"""Deadlines and questions go ahead of long work, and never wait for the recorder."""

import asyncio
import threading
from dataclasses import dataclass

import pytest
from homeassistant.components.recorder import get_instance
from homeassistant.components.recorder.tasks import RecorderTask
from homeassistant.const import EVENT_STATE_CHANGED
from pytest_homeassistant_custom_component.common import async_capture_events
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.ingest.recorder_backlog import COMMIT_WAIT_SECONDS
from custom_components.home_rhythms.ingest.recorder_reader import RecorderReader

DOOR, WINDOW = "binary_sensor.door", "binary_sensor.window"
MORNING = {"name": "Morning", "events": [DOOR], "not_before": "05:00", "deadline": "08:02"}
WATCH, STATUS = "sensor.home_rhythms_morning", "sensor.home_rhythms_status"


class LongWork:
    """Once it is held, it does not end until the test lets it."""

    def __init__(self, hass):
        self.begun, self._free, self._loop = asyncio.Event(), threading.Event(), hass.loop
        self.end()

    def hold(self):
        self.begun.clear()
        self._free.clear()

    def end(self):
        self._free.set()

    def run(self, allow_stop=lambda: None):
        if not self._free.is_set():
            self._loop.call_soon_threadsafe(self.begun.set)
        while not self._free.wait(0.001):
            allow_stop()


@pytest.fixture
def work(home, use_detector):
    """It is a part of each cycle."""
    work = LongWork(home.hass)
    use_detector(cycle=lambda scene: work.run(scene.allow_stop), alone=False)
    yield work
    work.end()


@pytest.fixture
async def deadline(home, work):
    """A home with a past, ten minutes before its watch's deadline."""
    await home.seed(DOOR, home.pulses([home.at(-1, 7)], since=home.at(-3)), "door")
    await home.set_up([MORNING])
    await home.move_to(home.at(0, 8) - 8 * MINUTE)
    return home.at(0, 8) + 2 * MINUTE


@pytest.fixture
def backlog(home):
    """Holds up the recorder's own thread."""
    held = LongWork(home.hass)

    @dataclass(slots=True)
    class Slow(RecorderTask):
        def run(self, instance):
            held.run()

    async def begin():
        held.hold()
        get_instance(home.hass).queue_task(Slow())
        await held.begun.wait()

    async def clear():
        held.end()
        await async_wait_recording_done(home.hass)
        await home.settle()

    held.begin, held.clear = begin, clear
    yield held
    held.end()


async def meet_backlog(home, monkeypatch, action):
    """Do something that needs the recorder, and let the moment that it is given run out."""
    recorder, asked = get_instance(home.hass), asyncio.Event()
    ask = recorder.async_get_commit_future
    monkeypatch.setattr(recorder, "async_get_commit_future", lambda: (asked.set(), ask())[1])
    task = asyncio.create_task(action)
    await asked.wait()
    await home.wait(COMMIT_WAIT_SECONDS)
    await task


async def fires_and_answers(home, deadline):
    home.begin_moving_to(deadline + 1)
    await home.announcement()
    assert home.hass.states.get(WATCH).state == "late"
    answer = await home.call("ask", question="When did the door last open?")
    assert "07:00" in answer["text"]


def late(home):
    return [row["detected_at"] for row in home.announced if row["kind"] == "routine_late"]


async def forget_an_hour(home):
    iso = home.clock.iso
    await home.call("forget", start=iso(home.at(-2, 12)), end=iso(home.at(-2, 13)))


async def test_during_a_cycle(home, work, deadline):
    work.hold()
    mining = asyncio.create_task(home.call("mine"))
    await work.begun.wait()

    await fires_and_answers(home, deadline)
    home.set(WINDOW, "off", device_class="window")
    assert await home.stored(WINDOW)

    work.end()
    await mining
    await home.wait(HOUR)
    assert late(home) == [home.clock.iso(deadline)]


async def test_during_a_rewrite_of_the_past(home, work, deadline):
    work.hold()
    rewriting = asyncio.create_task(
        home.coordinator.async_rewrite(lambda engine, now: work.run(engine.scene(now).allow_stop))
    )
    await work.begun.wait()

    await fires_and_answers(home, deadline)

    work.end()
    await rewriting
    await home.wait(HOUR)
    assert late(home) == [home.clock.iso(deadline)]


async def test_during_an_import_from_the_recorder(home, work, deadline, monkeypatch):
    read = RecorderReader.read
    monkeypatch.setattr(RecorderReader, "read", lambda *given: work.run() or read(*given))
    home.set(WINDOW, "off")
    home.skip_to(home.now + 1)
    home.set(WINDOW, "off", device_class="window")
    work.hold()
    mining = asyncio.create_task(home.call("mine"))
    await work.begun.wait()

    await fires_and_answers(home, deadline)

    work.end()
    await mining
    assert late(home) == [home.clock.iso(deadline)]


@pytest.mark.parametrize("meanwhile", ["nothing", "reload", "forget again"])
async def test_a_deadline_during_relearning_fires_once_and_on_time(
    home, hass, work, deadline, meanwhile
):
    changes = async_capture_events(hass, EVENT_STATE_CHANGED)
    work.hold()
    await forget_an_hour(home)
    await work.begun.wait()
    if meanwhile == "reload":
        await hass.config_entries.async_unload(home.entry.entry_id)
        home.skip_to(home.now + 1)
        work.hold()
        await hass.config_entries.async_setup(home.entry.entry_id)
        await work.begun.wait()
    again = meanwhile == "forget again" and asyncio.create_task(forget_an_hour(home))

    await fires_and_answers(home, deadline)

    work.end()
    if again:
        await again
    await home.wait(HOUR)
    assert late(home) == [home.clock.iso(deadline)]
    shown = {
        event.data["new_state"].state for event in changes if event.data["entity_id"] == STATUS
    }
    assert not {*shown, hass.states.get(STATUS).state} & {"never_ran", "stale"}


async def test_a_deadline_within_a_reload_during_relearning_still_fires(home, hass, work, deadline):
    work.hold()
    await forget_an_hour(home)
    await work.begun.wait()
    await home.unload()
    work.end()
    home.skip_to(deadline + 1)
    await home.set_up()

    assert late(home) == [home.clock.iso(deadline)]


async def test_nothing_waits_for_a_backlogged_recorder(home, deadline, backlog, monkeypatch):
    await backlog.begin()
    home.set(WINDOW, "off", device_class="window")

    await meet_backlog(home, monkeypatch, home.call("mine"))
    assert home.coordinator.data.last_cycle_at == home.now - COMMIT_WAIT_SECONDS
    await fires_and_answers(home, deadline)

    await backlog.clear()
    assert late(home) == [home.clock.iso(deadline)]


async def test_a_reload_does_not_put_off_a_deadline_while_the_recorder_is_backlogged(
    home, deadline, backlog, monkeypatch
):
    await home.move_to(deadline - MINUTE)
    await home.unload()
    await backlog.begin()
    home.skip_to(home.now + 1)
    await meet_backlog(home, monkeypatch, home.set_up())

    await fires_and_answers(home, deadline)

    await backlog.clear()
    assert late(home) == [home.clock.iso(deadline)]


async def test_a_watch_does_not_wait_for_the_import_of_other_entities(
    home, work, deadline, monkeypatch
):
    def read_slowly(reader, start, end):
        found = read(reader, start, end)
        if any(wanted.entity.entity_id == WINDOW for wanted, _ in found):
            work.run()
        return found

    read = RecorderReader.read
    monkeypatch.setattr(RecorderReader, "read", read_slowly)
    await home.unload()
    home.set(WINDOW, "off", device_class="window")
    home.skip_to(deadline - MINUTE)
    work.hold()
    await home.hass.config_entries.async_setup(home.entry.entry_id)
    await work.begun.wait()

    await fires_and_answers(home, deadline)

    work.end()
    await home.settle()
    assert late(home) == [home.clock.iso(deadline)]


@pytest.mark.parametrize("meanwhile", ["nothing", "forget"])
async def test_a_deadline_in_time_that_the_recorder_has_yet_to_fill_fires_once_it_has(
    home, deadline, backlog, monkeypatch, meanwhile
):
    await home.unload()
    await backlog.begin()
    home.skip_to(deadline + HOUR)
    await meet_backlog(home, monkeypatch, home.set_up())
    await home.wait(HOUR)
    assert home.coordinator.health.import_skipped == "recorder_failed"
    if meanwhile == "forget":
        await forget_an_hour(home)
        await home.wait(HOUR)
    assert late(home) == []

    await backlog.clear()

    assert late(home) == [home.clock.iso(deadline)]
    assert home.coordinator.health.import_skipped is None


async def test_a_watch_that_fired_across_a_short_gap_does_not_fire_again_once_that_is_filled(
    home, deadline, backlog, monkeypatch
):
    await home.unload()
    await backlog.begin()
    home.skip_to(deadline - MINUTE)
    await meet_backlog(home, monkeypatch, home.set_up())
    await home.wait(15 * MINUTE)
    home.set(DOOR, "on")
    await home.wait(15 * MINUTE)
    assert len(late(home)) == 1

    await backlog.clear()

    assert len(late(home)) == 1


async def test_the_first_days_go_through_the_cycles_even_if_a_cycle_went_ahead_of_them(
    home, backlog, monkeypatch, use_detector
):
    cycles = []
    use_detector(cycle=lambda scene: cycles.append(scene.now))
    home.set(DOOR, "off", device_class="door")
    home.skip_to(home.at(3))
    await backlog.begin()
    await meet_backlog(home, monkeypatch, home.set_up())
    await home.call("mine")

    await backlog.clear()

    assert cycles == [home.now, *(home.at(day, 3.5) for day in range(3))]
