"""What is found again after a correction is the same finding, and is not announced again."""

import pytest

from custom_components.home_rhythms.engine.model.clock import HOUR
from tests.integration.lives import BINS, place, seed_routine

FRIDGE = "sensor.fridge"


async def ongoing(home, kind):
    listed = await home.call("list_observations", kind=kind, open_only=True, include_dismissed=True)
    return [(row["id"], row["dismissed"]) for row in listed["observations"]]


async def mine(home):
    await home.settle()
    await home.wait(HOUR)
    await home.call("mine")


async def interrupt_and_resume(home, way, area):
    """Take an area out of learning, and put it back. Yields once after each."""
    entries = home.hass.config_entries
    if way == "left out":
        entries.async_update_entry(home.entry, options={"exclude_areas": [area.id]})
    else:
        start, end = home.clock.iso(home.at(-41)), home.clock.iso(home.now)
        excluded = await home.call("exclude_period", start=start, end=end)
    await mine(home)
    yield
    if way == "left out":
        entries.async_update_entry(home.entry, options={})
    else:
        await home.call("restore", id=excluded["id"])
    await mine(home)
    yield


async def test_a_fact_conflict_fires_once_though_a_period_is_forgotten(home, hass):
    place(hass, BINS, "Yard")
    await seed_routine(home)
    await home.set_up()
    await home.wait(HOUR)
    place(hass, BINS, "Shed")
    await mine(home)
    (conflict,) = await ongoing(home, "fact_conflict")

    await home.call("forget", start=home.clock.iso(home.at(-9)), end=home.clock.iso(home.at(-8)))
    await mine(home)

    assert await ongoing(home, "fact_conflict") == [conflict]
    assert [row["id"] for row in home.announced] == [conflict[0]]


@pytest.mark.parametrize("way", ["left out", "excluded"])
async def test_a_dismissed_dormancy_comes_back_as_itself(home, hass, way):
    yard = place(hass, BINS, "Yard")
    await seed_routine(home, last_day=-9)
    await home.set_up()
    ((name, _),) = await ongoing(home, "dormant")
    await home.call("dismiss", id=name)

    seen = [await ongoing(home, "dormant") async for _ in interrupt_and_resume(home, way, yard)]

    assert seen == [[], [(name, True)]]
    assert home.announced == []


async def test_a_stuck_fridge_that_was_left_out_comes_back_as_itself(home, hass):
    kitchen = place(hass, FRIDGE, "Kitchen")
    starts = range(int(home.at(-18)), int(home.at(-2)), 2700)
    rows = [row for at in starts for row in ((at, 0), (at + 1800 + at % 7 * 20, 80))]
    await home.seed(FRIDGE, rows, "power", unit="W")
    await home.set_up()
    (stuck,) = await ongoing(home, "signature_changed")

    steps = interrupt_and_resume(home, "left out", kitchen)
    seen = [await ongoing(home, "signature_changed") async for _ in steps]

    assert seen == [[], [stuck]]
    assert home.announced == []
