"""What the entities add to Home Assistant's recorder."""

from homeassistant.components.recorder.db_schema import StateAttributes
from homeassistant.helpers.recorder import session_scope
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)
from sqlalchemy import select

from tests.integration.lives import seed_routine


async def recorded(hass, recorder):
    """Every set of attributes that the recorder has stored, as text."""

    def read():
        with session_scope(hass=hass, read_only=True) as session:
            return session.scalars(select(StateAttributes.shared_attrs)).all()

    await async_wait_recording_done(hass)
    return await recorder.async_add_executor_job(read)


async def test_the_sentences_of_open_findings_are_not_recorded(home, hass, recorder_mock):
    await seed_routine(home, last_day=-10)
    await home.set_up()
    await home.move_to(home.at(1, 12))

    assert hass.states.get("sensor.home_rhythms_dormant_routines").attributes["routines"]
    stored = await recorded(hass, recorder_mock)
    assert any("Dormant routines" in text for text in stored)
    assert [text for text in stored if '"summary"' in text or '"deviations":' in text] == []
