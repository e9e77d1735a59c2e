"""Automations that people keep undoing or that have stopped, and all that only looks so."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from home_rhythms_engine import replay
from home_rhythms_engine.model.entities import Detail, Origin
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.report.patterns import list_patterns
from home_rhythms_engine.suggestions.existing import find_existing
from home_rhythms_engine.upkeep.corrections import exclude_period
from tests.engine.homes import Home

MOTION, LIGHT = "binary_sensor.stairs", "light.stairs"
HAND, MACHINE = Origin.DEVICE_OR_PERSON, Origin.AUTOMATION
DAYS, BROKE = 35, 27
with_and_without_origins = pytest.mark.parametrize("origins", [True, False])


class Stairs(Home):
    """Someone passes five times a day, and `react` says what the light then does."""

    def __init__(self, react, hours=(7, 12, 17, 19, 22), seed=0):
        super().__init__(DAYS)
        self.random, self.causes = Random(seed), {}
        self.add(LIGHT, [(self.start, "off")], name="Stairs light")
        passes = [
            (day, hour, self.at(day, hour + self.random.uniform(0, 0.9)))
            for day in range(DAYS)
            for hour in hours
        ]
        self.pulses(MOTION, [at for _, _, at in passes], "motion")
        for passing in passes:
            react(self, *passing)

    def switch(self, at, state, origin=HAND, automation=None):
        self.add(LIGHT, [(at, state)])
        self.causes[at] = origin, automation

    def run(self, at, undone=False, lasts=180, automation="stairs"):
        self.switch(lit := at + self.random.uniform(0.2, 0.6), "on", MACHINE, automation)
        if undone:
            self.switch(lit + self.random.uniform(3, 15), "off")
        else:
            self.switch(lit + lasts, "off", MACHINE, automation)

    def by_hand(self, at):
        self.switch(at + self.random.uniform(4, 9), "on")
        self.switch(at + self.random.uniform(60, 200), "off")

    def engine(self, origins):
        recording = self.recording()
        if origins:
            rows = recording.rows[LIGHT]
            causes = {at: self.causes.get(at, (HAND, None)) for at in rows.times.tolist()}
            recording.rows[LIGHT] = replace(
                rows,
                origins=[origin for origin, _ in causes.values()],
                details=[Detail(at, name) for at, (_, name) in causes.items() if name],
            )
        return replay.load(recording, self.until, Settings(), ["patterns"])

    def found(self, origins):
        self.scene = self.engine(origins).scene(self.until)
        return find_existing(self.scene)


def undone_at_night(home, day, hour, at):
    home.run(at, undone=hour == 22)


def breaks(home, day, hour, at):
    home.run(at) if day < BROKE else home.by_hand(at)


@with_and_without_origins
@pytest.mark.parametrize("seed", range(3))
def test_an_automation_that_is_undone_at_night_is_told_with_its_hours(origins, seed):
    home = Stairs(undone_at_night, seed=seed)
    (row,) = home.found(origins)
    assert (row.kind, row.automation) == ("overridden", "stairs" if origins else None)
    assert [row.details[name] for name in ("hours", "runs", "undone")] == [
        ["22:00", "23:00"], 28, 28,
    ]  # fmt: skip
    said = home.scene.text.tell(row.summary)
    assert said.startswith("Stairs light: people keep undoing its automation between 22:00 and")
    assert ("as if" in said) != origins


def test_one_that_is_always_undone_can_be_told_only_by_origins():
    home = Stairs(lambda home, day, hour, at: home.run(at, undone=True))
    assert [row.details["hours"] for row in home.found(origins=True)] == [None]
    assert home.found(origins=False) == []


def test_a_light_that_people_switch_back_on_is_overridden_too():
    def react(home, day, hour, at):
        home.run(at)
        if hour == 19:
            home.switch(at + 180 + home.random.uniform(3, 20), "on")
            home.switch(at + 900, "off")

    (row,) = Stairs(react).found(origins=True)
    assert row.details["event"] == f"{LIGHT}:off"


def pulse_of_the_device(home, day, hour, at):
    home.switch(at + 0.3, "on", MACHINE)
    home.switch(at + (10 if hour == 22 else 180), "off")


def off_when_the_door_shuts(home, day, hour, at):
    shuts = at + (home.random.uniform(3, 15) if hour == 22 else 180)
    home.add("binary_sensor.door", [(at - 5, "on"), (shuts, "off")], "door")
    home.switch(at + 0.3, "on", MACHINE)
    home.switch(shuts + 0.3, "off", MACHINE)


def only_after_dark(home, day, hour, at):
    """The mornings get light."""
    if hour >= 19 or (hour == 7 and day < BROKE):
        home.run(at)


def on_dull_days(home, day, hour, at):
    if day % 9 < 4 and day < 31:
        home.run(at)


def given_another_trigger(home, day, hour, at):
    home.add("binary_sensor.door", [(at + 40, "on"), (at + 50, "off")], "door")
    home.run(at if day < BROKE else at + 40)


def left_on(home, day, hour, at):
    home.run(at) if day < BROKE else home.switch(at - 100, "on")


HARMLESS = {
    "works": lambda home, day, hour, at: home.run(at),
    "is seldom undone": lambda home, day, hour, at: home.run(at, home.random.random() < 0.15),
    "was mended": lambda home, day, hour, at: home.run(at, hour == 22 and day < 25),
    "has a short timer": lambda home, day, hour, at: home.run(at, lasts=10 if hour == 22 else 180),
    "is a habit that ended": lambda home, day, hour, at: day < BROKE and home.by_hand(at),
    "has missed for two days": lambda home, day, hour, at: day < DAYS - 2 and home.run(at),
    "got slower": lambda home, day, hour, at: home.run(at + (day >= BROKE)),
    **{
        react.__name__: react
        for react in (
            pulse_of_the_device, off_when_the_door_shuts, only_after_dark, on_dull_days,
            given_another_trigger, left_on,
        )
    },
}  # fmt: skip


@with_and_without_origins
@pytest.mark.parametrize("name", HARMLESS)
def test_nothing_is_said_of_an_automation_that(name, origins):
    assert Stairs(HARMLESS[name]).found(origins) == []


def test_a_wall_switch_that_reports_its_input_is_no_automation():
    home = Stairs(undone_at_night)
    home.entities[MOTION] = replace(home.entities[MOTION], device_class=None)
    assert home.found(origins=False) == []


def test_an_automation_for_the_dark_has_not_stopped_when_the_mornings_get_light():
    home = Stairs(breaks, hours=(6, 7))
    assert len(home.found(origins=True)) == 1
    for day in range(DAYS):
        sun = (home.at(day, 9 if day < BROKE else 5), "above_horizon")
        home.add("sun.sun", [(home.at(day), "below_horizon"), sun])
    assert home.found(origins=True) == []


@with_and_without_origins
@pytest.mark.parametrize("seed", range(3))
def test_an_automation_that_stopped_is_told_with_its_trigger_and_its_last_day(origins, seed):
    home = Stairs(breaks, seed=seed)
    (row,) = home.found(origins)
    assert (row.kind, row.automation) == ("stopped_working", "stairs" if origins else None)
    assert (row.details["trigger"], row.details["misses"]) == (f"{MOTION}:motion_detected", 40)
    said = home.scene.text.tell(row.summary)
    assert "no longer turns on when the stairs senses motion." in said
    assert "ntil 31 January" in said


def test_one_that_stopped_is_told_though_another_still_works_the_light():
    def react(home, day, hour, at):
        breaks(home, day, hour, at)
        home.run(at + 1000, automation="other")

    assert [row.automation for row in Stairs(react).found(origins=True)] == ["stairs"]


def test_a_timer_that_stopped_is_told_and_one_that_was_moved_is_not():
    def at_six(later):
        def react(home, day, hour, at):
            if hour := 6 if day < BROKE else later:
                home.run(home.at(day, hour))

        return Stairs(react, hours=(12,)).found(origins=True)

    assert [row.details["trigger"] for row in at_six(None)] == ["06:00"]
    assert at_six(7) == []


@pytest.mark.parametrize("why", ["unavailable", "down", "away", "excluded"])
def test_time_that_says_nothing_holds_no_misses(why):
    home = Stairs(lambda home, day, hour, at: day < BROKE and home.run(at))
    since = home.at(BROKE)
    if why == "unavailable":
        home.add(LIGHT, [(since, "unavailable")])
    elif why == "down":
        home.gaps.append((since, home.until - 60))
    elif why == "away":
        home.add("person.ana", [(home.start, "home"), (since, "not_home")])
    engine = home.engine(origins=True)
    if why == "excluded":
        assert len(find_existing(engine.scene(home.until))) == 1
        with engine.editing(home.until) as scene:
            exclude_period(scene, since, home.until)
    assert find_existing(engine.scene(home.until)) == []


def test_later_rows_change_nothing_and_a_group_stands_for_its_bulbs():
    home = Stairs(breaks)
    home.add("light.all", home.rows[LIGHT], members=(LIGHT,))
    engine = home.engine(origins=False)
    assert find_existing(engine.scene(home.at(BROKE + 1))) == []
    scene = engine.scene(home.until)
    assert [scene.entity(row.key).entity_id for row in find_existing(scene)] == ["light.all"]


def test_a_confirmed_pattern_says_that_its_automation_has_stopped():
    home = Stairs(breaks)
    engine = home.engine(origins=True)

    def pattern(until):
        replay.run(engine, until)
        return list_patterns(engine.scene(until), status="confirmed")["patterns"][0]

    assert pattern(home.at(BROKE))["automation_stopped_at"] is None
    row = pattern(home.until)
    assert row["automation_stopped_at"].startswith("2026-01-31T22")
    assert row["summary"].endswith("did this until 31 January, and has stopped working.")


def test_nothing_is_found_between_things_that_have_nothing_to_do_with_each_other():
    for seed in range(10):
        home, random = Home(DAYS), np.random.default_rng(seed)
        home.pulses(MOTION, random.uniform(home.start, home.until, 5000), "motion")
        for at in np.sort(random.uniform(home.start, home.until, 400)):
            home.add(LIGHT, [(at, "on"), (at + random.exponential(30), "off")])
        assert find_existing(home.load().scene(home.until)) == [], seed
