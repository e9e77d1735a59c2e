"""A Home Assistant with a real recorder, a clock that the test moves, and a folder of its own."""

import pytest

import custom_components  # noqa: F401  Or the harness's own package of that name shadows ours.
from tests.integration.household import START, ZONE, Household


@pytest.fixture
def hass_config_dir(tmp_path):
    return str(tmp_path)


@pytest.fixture
def frozen(freezer):
    """Stop the clock before anything has read it."""
    freezer.move_to(START)
    return freezer


@pytest.fixture
def persistent_database():
    """A recorder in memory has one connection for all threads, unlike any real one."""
    return True


@pytest.fixture
async def home_without_recorder(frozen, hass, enable_custom_integrations):
    await hass.config.async_set_time_zone(ZONE)
    household = Household(hass, frozen)
    yield household
    await household.unload()


@pytest.fixture
async def home(frozen, recorder_mock, home_without_recorder):
    """A household in which the integration is not yet set up."""
    return home_without_recorder


@pytest.fixture
async def entry(home):
    """The integration, set up in an empty home."""
    return await home.set_up()
