"""A Home Assistant with a real recorder, a clock that the test moves, and a folder of its own."""

import logging

import pytest

from custom_components.home_rhythms.engine import pipeline
from custom_components.home_rhythms.engine.scene import Scene
from tests.integration.household import START, ZONE, Household

# The harness logs each of the recorder's statements, which takes longer than running it.
logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)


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


@pytest.fixture
def use_detector(monkeypatch):
    """Have engines that are made from now on run this detector, alone or before the real ones."""
    real = pipeline.DETECTORS

    def use(cycle=lambda scene: None, check=None, alone=True):
        ours = pipeline.Detector("test", cycle, check)
        monkeypatch.setattr(pipeline, "DETECTORS", (ours,) if alone else (ours, *real))

    return use


@pytest.fixture
def styles(monkeypatch):
    """The style that each read of the home was made in."""
    asked, styled = [], Scene.styled

    def spy(scene, style):
        asked.append(style)
        return styled(scene, style)

    monkeypatch.setattr(Scene, "styled", spy)
    return asked
