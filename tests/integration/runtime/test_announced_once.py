"""Whatever befalls the integration, each alert is announced, and none again."""

import shutil
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.home_rhythms.const import SIGNAL_OBSERVATION
from custom_components.home_rhythms.engine import pipeline
from custom_components.home_rhythms.engine.model.clock import HOUR, MINUTE
from custom_components.home_rhythms.engine.model.entities import Level
from custom_components.home_rhythms.engine.model.findings import Kind, Observation, Subject
from custom_components.home_rhythms.engine.outbox import Outbox
from custom_components.home_rhythms.engine.store import Store
from custom_components.home_rhythms.runtime.announcer import SENT_NOT_NOTED

# Each door is to open in the hour before its deadline. Two share one, so that alerts queue up.
DEADLINE_HOURS = {"pills": 2, "kettle": 2, "blinds": 5, "lunch": 9, "walk": 13, "dinner": 17}
# No watch needs these hours, so forgetting them changes no verdict.
SPARE_HOURS = (2.5, 6, 10, 14)
ALARMS = ("freezer", "boiler")
LAST_HOUR = 18


class Process:
    """Kills the integration just before one of its commits.

    The store's files are copied at that instant. What the integration does after it is ignored,
    and the next start is from the copy.
    """

    def __init__(self, home, monkeypatch):
        self.home, self.alive, self.commits_left = home, True, None
        self.announced, self.may_repeat, self._unnoted = [], Counter(), set()
        self._copy = home.store_path.parent / "killed"
        opened, note_sent = Store.__init__, Outbox.note_sent

        def open_traced(store, *arguments, **options):
            opened(store, *arguments, **options)
            store.connection.set_trace_callback(self._before_statement)

        def note(outbox, name):
            note_sent(outbox, name)
            if self.alive:
                self._unnoted.discard(name)

        monkeypatch.setattr(Store, "__init__", open_traced)
        monkeypatch.setattr(Outbox, "note_sent", note)
        async_dispatcher_connect(home.hass, SIGNAL_OBSERVATION, self._hear)

    @callback
    def _hear(self, observation):
        if self.alive:
            self.announced.append(observation)
            self._unnoted.add(observation["id"])

    def _before_statement(self, statement):
        if statement == "COMMIT" and self.alive and self.commits_left is not None:
            self.commits_left -= 1
            if self.commits_left < 0:
                self.alive = False
                self._copy.mkdir()
                for path in self.home.store_path.parent.glob("home_rhythms.db*"):
                    if not path.name.endswith("-shm"):
                        shutil.copy(path, self._copy)

    async def bury(self):
        """Leave only what a killed process would. If it has lived so far, it dies in stopping."""
        self.commits_left = 0
        await self.home.unload()
        if not self.alive:
            for path in self.home.store_path.parent.glob("home_rhythms.db*"):
                path.unlink()
            shutil.copytree(self._copy, self.home.store_path.parent, dirs_exist_ok=True)
            shutil.rmtree(self._copy)
        self.home.hass.data.pop(SENT_NOT_NOTED, None)
        assert len(self._unnoted) <= 1
        self.may_repeat.update(self._unnoted)
        self.alive, self.commits_left, self._unnoted = True, None, set()


class Day:
    """A day of mishaps. Few of them wait for the work that the one before has set off."""

    def __init__(self, home, monkeypatch, seed):
        self.home, self.hass, self.random = home, home.hass, Random(seed)
        self.process = Process(home, monkeypatch)
        self.failing, self.done = set(), set()
        watches = next(row for row in pipeline.DETECTORS if row.keeps_deadlines)
        alarms = (pipeline.Detector(name, lambda _: None, _alarm(name)) for name in ALARMS)
        self.detectors = tuple(map(self._fallible, (watches, *alarms)))
        monkeypatch.setattr(pipeline, "DETECTORS", self.detectors)

    def _fallible(self, detector):
        def check(scene, since):
            detector.check(scene, since)
            if detector.name in self.failing:
                raise RuntimeError("It fails after it has found something")

        return replace(detector, check=check)

    async def live(self):
        mishaps = self.reload, self.forget, self.change_option, self.fail_or_mend
        while self.home.now < self.home.at(0, LAST_HOUR):
            await self.do_routines()
            if killed := self.random.random() < 0.4:
                self.process.commits_left = self.random.randrange(8)
            for happening in self.random.sample([*mishaps, *[self.pass_time] * 3], 3):
                await happening()
                await self.let_it_work()
            if killed:
                await self.restart()
        self.failing.clear()
        for _ in range(2):
            await async_wait_recording_done(self.hass)
            await self.home.wait(6 * MINUTE)

    async def let_it_work(self):
        if (reads := self.random.randrange(5)) == 4:
            await self.home.settle()
        for _ in range(reads):
            await self.home.coordinator.async_read(lambda scene: None)

    async def do_routines(self):
        for name, hour in DEADLINE_HOURS.items():
            in_time = self.home.at(0, hour - 1) < self.home.now < self.home.at(0, hour) - MINUTE
            if in_time and name not in self.done and self.random.random() < 0.2:
                self.done.add(name)
                self.home.skip_to(self.home.now + 1)
                self.home.set(f"binary_sensor.{name}", "on")
                await self.home.wait(2)

    async def pass_time(self):
        """To just before or just after a whole hour, which is when alerts come."""
        hour = (self.home.now + MINUTE) // HOUR + self.random.randrange(2)
        self.home.begin_moving_to(max(hour * HOUR + self.random.choice([-1, 1]), self.home.now + 2))

    async def reload(self):
        assert await self.hass.config_entries.async_reload(self.home.entry.entry_id)

    async def forget(self):
        hours = [self.home.at(day, hour) for day in (-1, 0) for hour in SPARE_HOURS]
        start = self.random.choice([at for at in hours if at + HOUR < self.home.now])
        iso = self.home.clock.iso
        await self.home.call("forget", start=iso(start), end=iso(start + HOUR))

    async def change_option(self):
        options = {"interval_hours": self.random.choice([6, 12, 24])}
        self.hass.config_entries.async_update_entry(self.home.entry, options=options)
        await self.hass.async_block_till_done()

    async def fail_or_mend(self):
        self.failing ^= {self.random.choice(self.detectors).name}

    async def restart(self):
        await self.process.bury()
        self.home.skip_to(self.home.now + self.random.choice([2, 3 * MINUTE, 20 * MINUTE]))
        self.hass.set_state(CoreState.starting)
        await self.home.set_up()
        self.hass.set_state(CoreState.running)
        self.hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)


def _alarm(topic):
    """A check that raises an alert at each whole hour."""

    def check(scene, since):
        for hour in range(int(since // HOUR) + 1, int(scene.now // HOUR) + 1):
            details = {"alarm": topic}
            found = Observation(Kind.DRIFT, topic, Subject(), hour * HOUR, "", Level.LIVE)
            scene.ledger.note(replace(found, details=details))

    return check


def _alert(observation):
    """What an announcement is about, whatever its id."""
    details = observation["details"]
    if observation["kind"] == Kind.ROUTINE_LATE:
        return details["watch_name"], details["deadline"]
    return details["alarm"], observation["detected_at"]


@pytest.mark.parametrize("seed", [0, 1, 4])
async def test_each_alert_is_announced_and_only_a_kill_in_sending_repeats_one(
    home, monkeypatch, seed
):
    watches = []
    for name, hour in DEADLINE_HOURS.items():
        await home.seed(door := f"binary_sensor.{name}", [(home.at(-3), "off")], "door")
        window = {"not_before": f"{hour - 1}:00", "deadline": f"{hour}:00"}
        watches.append({"name": name, "events": [door], **window})
    day = Day(home, monkeypatch, seed)
    await home.set_up(watches)

    await day.live()

    iso, announced = home.clock.iso, day.process.announced
    hours = range(1, int((home.now - home.at(0)) // HOUR) + 1)
    expected = [(name, iso(home.at(0, hour))) for name in ALARMS for hour in hours]
    expected += [
        (name, iso(home.at(0, hour)))
        for name, hour in DEADLINE_HOURS.items()
        if name not in day.done
    ]
    assert sorted({row["id"]: _alert(row) for row in announced}.values()) == sorted(expected)
    times = Counter(row["id"] for row in announced)
    assert times - Counter(set(times)) <= day.process.may_repeat
