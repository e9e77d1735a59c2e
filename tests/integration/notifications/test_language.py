"""What the installation says is in its language, whoever asked last."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from custom_components.home_rhythms.engine.model.entities import Entity
from custom_components.home_rhythms.engine.text import Style, Writer
from tests.integration.notifications.conftest import DOOR

ENGLISH, GERMAN, FRENCH = (Writer(Style(language)) for language in ("en", "de", "fr"))
ALERTS = "sensor.home_rhythms_alerts"


def heading(text):
    return text.say("alert.heading", situation="cooling_fails")


async def test_a_change_of_language_reaches_phones_and_keeps_entity_ids(
    home, hass, pixel, trouble, until
):
    trouble("cooling_fails", 3)
    await home.set_up(notify_targets=[pixel.target])
    entity_ids = set(hass.states.async_entity_ids())
    await hass.config.async_update(language="de")
    await home.settle()
    await until(4)

    (push,) = pixel.take()
    assert push["title"] == heading(GERMAN) != heading(ENGLISH)
    titles = {action["title"] for action in push["data"]["actions"]}
    assert GERMAN.say("notification.button.snoozed") in titles
    assert set(hass.states.async_entity_ids()) == entity_ids
    assert hass.states.get(ALERTS).name != "Home Rhythms Alerts"

    (asked,) = (await home.call("list_alerts", language="fr"))["alerts"]
    (unasked,) = (await home.call("list_alerts"))["alerts"]
    assert (asked["title"], unasked["title"]) == (heading(FRENCH), heading(GERMAN))
    assert asked | {"title": None} == unasked | {"title": None}
    await until(5)
    assert hass.states.get(ALERTS).attributes["alerts"][0]["title"] == heading(GERMAN)
    patterns = hass.states.get("sensor.home_rhythms_confirmed_patterns")
    assert patterns.attributes["note"] == GERMAN.say("note")


async def test_a_refusals_reason_is_in_the_language_of_the_request(home, trouble):
    await home.set_up()
    reasons = set()
    for language in ("en", "de", "es"):
        with pytest.raises(ServiceValidationError) as refused:
            await home.call("draft_automation", event=f"{DOOR}:opened", language=language)
        reasons.add(refused.value.translation_placeholders["reason"])
    door = Entity(DOOR, "door")
    said = (text.say("draft.refused.no_action", entity=door) for text in (ENGLISH, GERMAN))
    assert reasons == set(said)
