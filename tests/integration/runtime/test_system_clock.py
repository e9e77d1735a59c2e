"""A system clock that leaps, and a change of time zone."""

from types import SimpleNamespace

import pytest

from custom_components.home_rhythms.engine.model.clock import DAY, HOUR, MINUTE
from custom_components.home_rhythms.runtime import system_clock

DOOR = "binary_sensor.door"


@pytest.fixture
async def home(home_without_recorder):
    home_without_recorder.set(DOOR, "off", device_class="door")
    return home_without_recorder


@pytest.fixture
def leap(home, monkeypatch):
    """Moves the wall clock while no time passes, which the freezer alone cannot do."""
    leaps = []
    steady = SimpleNamespace(monotonic=lambda: home.now - sum(leaps))
    monkeypatch.setattr(system_clock, "time", steady)

    def by(seconds):
        leaps.append(seconds)
        home.skip_to(home.now + seconds)

    return by


def change(home, state):
    home.skip_to(home.now + MINUTE)
    home.set(DOOR, state)
    return home.now


async def test_time_that_the_clock_leapt_over_is_not_observed(home, leap):
    await home.set_up()
    opened = change(home, "on")
    leap(9 * HOUR)
    closed = change(home, "off")
    await home.wait(5 * MINUTE)

    assert await home.events(DOOR) == [(opened, "opened"), (closed, "closed")]
    assert await home.observed(DOOR) == [(home.at(0), opened + 0.001), (closed - 0.001, home.now)]


async def test_a_clock_that_is_set_back_loses_no_event_and_repeats_no_cycle(
    home, leap, use_detector
):
    cycles = []
    use_detector(lambda scene: cycles.append(scene.now))
    await home.set_up()
    await home.move_to(home.at(0, 4))
    opened = change(home, "on")
    leap(-2 * HOUR)
    closed = change(home, "off")
    await home.coordinator.async_refresh()
    await home.move_to(home.at(1, 4))

    assert await home.events(DOOR) == [(closed, "closed"), (opened, "opened")]
    assert cycles == [home.at(0, 3.5), home.at(1, 3.5)]


@pytest.mark.parametrize("seconds", [-400 * DAY, 3000 * DAY])
async def test_a_clock_that_is_far_out_for_a_while_does_the_store_no_harm(
    home, leap, use_detector, seconds
):
    cycles = []
    use_detector(lambda scene: cycles.append(scene.now))
    await home.set_up()
    opened = change(home, "on")
    await home.move_to(left := home.at(0, 4))

    leap(seconds)
    change(home, "off")
    await home.coordinator.async_refresh()
    await home.wait(10 * MINUTE)
    assert home.coordinator.health.clock_doubted

    leap(-seconds)
    await home.coordinator.async_refresh()
    back = home.now
    await home.wait(10 * MINUTE)

    assert not home.coordinator.health.clock_doubted
    assert await home.events(DOOR) == [(opened, "opened")]
    assert await home.observed(DOOR) == [(home.at(0), left), (back, home.now)]
    assert cycles == [home.at(0, 3.5)]


async def test_a_clock_that_stays_far_behind_is_believed_in_the_end(home, leap):
    await home.set_up()
    await home.move_to(home.at(0, 4))
    leap(-100 * DAY)
    await home.reload()
    assert home.coordinator.health.clock_doubted

    await home.wait(HOUR)
    opened = change(home, "on")
    await home.move_to(home.at(-99, 4))

    assert await home.events(DOOR) == [(opened, "opened")]
    assert home.coordinator.data.last_cycle_at == home.at(-99, 3.5)


async def test_a_new_time_zone_moves_the_cycle_and_keeps_the_events(home, hass):
    await home.set_up()
    opened = change(home, "on")
    await home.move_to(home.at(0, 12))

    await hass.config.async_update(time_zone="America/Chicago")
    await home.settle()

    due = home.coordinator.health.next_cycle_at
    assert home.coordinator.clock.iso(due) == "2026-03-03T03:30:00-06:00"
    assert await home.events(DOOR) == [(opened, "opened")]
