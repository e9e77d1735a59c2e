"""What Assist answers and does without the integration, it answers and does with it."""

import random

import pytest
from hassil import Intents
from hassil.expression import Alternative, Group, ListReference, RuleReference
from hassil.intents import RangeSlotList, TextSlotList
from home_assistant_intents import get_intents
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

# By entity id: its device class, its present state and an earlier one.
THINGS = {
    "light.hall_light": (None, "off", "on"),
    "switch.dishwasher": (None, "on", "off"),
    "lock.front_door": (None, "locked", "unlocked"),
    "cover.study_blind": ("blind", "open", "closed"),
    "binary_sensor.back_door": ("door", "off", "on"),
    "media_player.tv": (None, "playing", "off"),
    "person.ana": (None, "home", "not_home"),
    "sensor.hall_temperature": ("temperature", "21", "19"),
}
NAMES = {entity_id: entity_id.split(".")[1].replace("_", " ") for entity_id in THINGS}
SERVICES = {
    "light": ("turn_on", "turn_off"),
    "switch": ("turn_on", "turn_off"),
    "lock": ("lock", "unlock"),
    "cover": ("open_cover", "close_cover"),
    "test": ("note",),
}
OWN_TRIGGER, OWN_SILENT_TRIGGER = "has the dishwasher finished", "when did the back door last open"
OWN_SENTENCE = "when did the dishwasher last turn on"
OWN_FORECAST = "when does the dishwasher finish"
# Only Home Assistant's loose matching takes these.
LOOSE = ("did I leave the hall light on", "hall light on please", "could you shut that study blind")
ASKING = ("HassGetState", "HassClimateGetTemperature")
# The built-in agent can carry out none of these, and each names something that has a history.
FAILING = (
    "open the back door",
    "back door open",
    "can you open the back door",
    "how about opening the back door",
    "have the back door closed",
    "lock the back door",
    "start the hall temperature",
    "turn on the last door",
    "open the back door as usual",
    "open the back door when Ana arrives",
    "when Ana arrives, open the back door",
    "remind me to open the back door",
    "tell me when the back door opens",
    "wake Ana",
    "go to bed",
)


def sampled(language, per_intent):
    """Sentences from random templates of each intent, and from every one that asks for a state."""
    intents, rng = Intents.from_dict(get_intents(language)), random.Random(1)

    def spoken(part, data):
        if isinstance(part, Group):
            parts = [rng.choice(part.items)] if isinstance(part, Alternative) else part.items
            return "".join(spoken(one, data) for one in parts)
        if isinstance(part, RuleReference):
            rules = intents.expansion_rules | data.expansion_rules
            return spoken(rules[part.rule_name].expression, data)
        if not isinstance(part, ListReference):
            return part.original_text
        values = (intents.slot_lists | data.slot_lists).get(part.list_name)
        if isinstance(values, TextSlotList):
            return spoken(rng.choice(values.values).text_in, data)
        if part.list_name == "name":
            domains = data.requires_context.get("domain", ())
            fitting = [name for one, name in NAMES.items() if one.split(".")[0] in domains]
            return rng.choice(fitting or [*NAMES.values()])
        return str(values.start) if isinstance(values, RangeSlotList) else "hall"

    for name, intent in intents.intents.items():
        templates = [(one, data) for data in intent.data for one in data.sentences]
        if (name, language) != ("HassGetState", "en"):
            templates = rng.sample(templates, min(per_intent, len(templates)))
        for template, data in templates:
            yield " ".join(spoken(template.expression, data).split()), name


@pytest.fixture
def own_sentence(tmp_path):
    own = tmp_path / "custom_sentences/en/own.yaml"
    own.parent.mkdir(parents=True)
    own.write_text(f"intents: {{Own: {{data: [sentences: [{OWN_SENTENCE}, {OWN_FORECAST}]]}}}}")


@pytest.fixture
async def say(home, own_sentence):
    """Says a sentence in a furnished home, and returns the response and the actions called."""
    hass, calls = home.hass, []
    note = {"action": "test.note"}
    config = {
        "intent_script": {"Own": {"speech": {"text": "My sentence"}, "action": note}},
        "automation": [
            {"triggers": {"trigger": "conversation", "command": command}, "actions": actions}
            for command, actions in (
                (OWN_TRIGGER, [note, {"set_conversation_response": "My trigger"}]),
                (OWN_SILENT_TRIGGER, [note]),
            )
        ],
    }
    for domain in ("homeassistant", "conversation", "light", "media_player", *config):
        assert await async_setup_component(hass, domain, config)
    for domain, services in SERVICES.items():
        for service in services:
            hass.services.async_register(domain, service, callback(lambda call: calls.append(call)))
    registry, hall = er.async_get(hass), ar.async_get(hass).async_create("Hall")
    for entity_id, (device_class, state, earlier) in THINGS.items():
        domain, name = entity_id.split(".")
        registry.async_get_or_create(
            domain, "test", name, suggested_object_id=name, original_name=NAMES[entity_id]
        )
        registry.async_update_entity(entity_id, area_id=hall.id, aliases=[NAMES[entity_id]])
        rows = [(home.at(-3), state), (home.at(-1, 8), earlier), (home.at(-1, 9), state)]
        await home.seed(entity_id, rows, device_class)
        async_expose_entity(hass, "conversation", entity_id, True)

    async def say(text, language="en", conversation_id=None):
        calls.clear()
        result = await conversation.async_converse(hass, text, conversation_id, Context(), language)
        return result.response.as_dict(), [(row.domain, row.service, row.data) for row in calls]

    return say


def speech(result):
    return result[0]["speech"]["plain"]["speech"]


async def test_everyone_elses_sentences_get_the_same_response_and_actions(home, say):
    sentences = [(text, "en", name) for text, name in sampled("en", 4)]
    sentences += [(text, "de", name) for text, name in sampled("de", 1)]
    own = OWN_TRIGGER, OWN_SILENT_TRIGGER, OWN_SENTENCE, OWN_FORECAST
    sentences += [(text, "en", None) for text in (*own, *LOOSE)]
    without = [await say(text, language) for text, language, _ in sentences]
    assert [*map(speech, without[-7:-3])] == ["My trigger", "Done", "My sentence", "My sentence"]
    assert [len(calls) for _, calls in without[-7:]] == [1, 1, 1, 1, 0, 1, 1]
    assert sum(response["response_type"] != "error" for response, _ in without) > 100

    await home.set_up()
    assert "08:00" in speech(await say("When did the back door first open yesterday?"))
    for (text, language, name), before in zip(sentences, without, strict=True):
        after = await say(text, language)
        # A question that got an error may now get an answer, but a command keeps its error.
        if language == "en" and name in ASKING and before[0]["response_type"] == "error":
            assert after == before or after[0]["response_type"] == "query_answer", text
        else:
            assert after == before, text


async def test_a_command_that_fails_keeps_its_error(home, say):
    without = [await say(text) for text in FAILING]
    assert sum(response["response_type"] == "error" for response, _ in without) >= 10
    await home.set_up()
    assert [await say(text) for text in FAILING] == without


async def test_a_question_that_looks_back_is_not_taken_for_a_command(home, say):
    await home.set_up()
    result = await say("When did the hall light last turn on?")
    assert "08:00" in speech(result)
    assert result[1] == []


async def test_it_still_means_the_last_thing_that_was_named(home, say):
    await home.set_up()
    first = await conversation.async_converse(home.hass, "is the hall light on", None, Context())
    await say("Did the back door open yesterday?", conversation_id=first.conversation_id)
    _, calls = await say("turn it on", conversation_id=first.conversation_id)
    assert calls == [("light", "turn_on", {"entity_id": ["light.hall_light"]})]
