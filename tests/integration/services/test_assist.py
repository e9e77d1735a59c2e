import pytest
from homeassistant.components import conversation
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component

from custom_components.home_rhythms.services.assist import REFRESH_COOLDOWN_SECONDS

DOOR, SAFE, HALL = "binary_sensor.back_door", "binary_sensor.safe_door", "binary_sensor.hall_motion"
LAST_OPENED = "The back door last opened yesterday at 18:00."


async def load_conversation(hass):
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "conversation", {})


async def furnish(home):
    for entity_id, hour, kind in ((DOOR, 18, "door"), (SAFE, 9, "door"), (HALL, 7, "motion")):
        moments = [home.at(day, hour) for day in range(-7, 0)]
        await home.seed(entity_id, home.pulses(moments, since=home.at(-8)), kind)


@pytest.fixture
async def assisted(home):
    await load_conversation(home.hass)
    ar.async_get(home.hass).async_create("Hall")
    await furnish(home)
    async_expose_entity(home.hass, "conversation", SAFE, False)
    await home.set_up()
    await home.move_to(home.at(0, 1))
    return home


async def say(home, text, context=None):
    result = await conversation.async_converse(home.hass, text, None, context or Context())
    return result.response.speech["plain"]["speech"]


async def is_taken(home, text):
    """Whether a sentence trigger takes the text away from intents and other agents."""
    agent = conversation.async_get_agent(home.hass)
    said = conversation.ConversationInput(text, Context(), None, None, None, "en", "any")
    return await agent.async_recognize_sentence_trigger(said) is not None


async def tools_of(home, assistant="conversation"):
    context = llm.LLMContext("test", Context(), "en", assistant, None)
    api = await llm.async_get_api(home.hass, llm.LLM_API_ASSIST, context)
    return api, [tool.name for tool in api.tools]


async def ask_tool(home, question):
    api, _ = await tools_of(home)
    call = llm.ToolInput("home_rhythms__ask", {"question": question})
    return (await api.async_call_tool(call)).data


async def test_assist_answers_questions_about_the_past(assisted):
    for question, answer in {
        "When did the back door last open?": LAST_OPENED,
        "when was the back door last opened": LAST_OPENED,
        "When's the last time the rear door was opened?": LAST_OPENED,
        "Can you tell me when the back door last opened?": LAST_OPENED,
        "When did someone last open the back door?": LAST_OPENED,
        "How many times did the back door open yesterday?": "The back door opened once yesterday.",
        "Did the back door open yesterday?": "Yes, the back door opened yesterday at 18:00.",
        "How long was the back door open yesterday?": "The back door was open for 2 seconds "
        "yesterday.",
        "When was there last motion in the hall?": "The hall last sensed motion yesterday "
        "at 07:00.",
    }.items():
        assert await say(assisted, question) == answer


async def test_commands_and_questions_about_the_world_are_left_to_others(assisted):
    for text in (
        "Is the back door open?",
        "Open the back door",
        "Turn on the hall light",
        "Have the lights turn on at six",
        "How many doors are open?",
        "How long is left on the timer?",
        "What time is it?",
        "When did the Berlin Wall come down?",
        "When did the supermarket open?",
        "When was the door invented?",
        "How many times did Brazil win the World Cup?",
        "What has changed since Python 3.11?",
        "Was anything unusual about the 1904 Olympics?",
        "Did anyone land on the moon?",
        "When did we",
        "When the back door opens, turn on the light",
        "Tell me when the back door opens",
        "If the back door opens tonight wake me",
    ):
        assert not await is_taken(assisted, text), text
    for text in (
        "Was anything unusual yesterday?",
        "What has changed since the summer?",
        "What's changed at home?",
        "When does the back door usually open?",
        "Was anyone home last night?",
    ):
        assert await is_taken(assisted, text), text


async def test_an_entity_that_is_not_exposed_is_in_no_answer(assisted):
    assert not await is_taken(assisted, "When did the safe door last open?")
    assert await say(assisted, "How many times did any door open yesterday?") == (
        "The back door opened once yesterday."
    )
    anchored = await say(assisted, "When did the back door open after the safe door last opened?")
    assert anchored.startswith("I don't know")
    for question in ("When did the safe last open?", "When did the shed door last open?"):
        answer = await ask_tool(assisted, question)
        assert (answer["kind"], answer["evidence"]) == ("unknown", [])
        assert "safe door" not in answer["text"]


async def test_exposure_counts_from_the_moment_that_it_changes(assisted):
    async_expose_entity(assisted.hass, "conversation", DOOR, False)
    assert "18:00" not in await say(assisted, "When did the back door last open?")
    async_expose_entity(assisted.hass, "conversation", SAFE, True)
    await assisted.settle()
    await assisted.wait(REFRESH_COOLDOWN_SECONDS + 1)
    assert "09:00" in await say(assisted, "When did the safe door last open?")


async def test_a_user_who_may_not_read_an_entity_is_not_told_of_it(assisted, hass_read_only_user):
    context = Context(user_id=hass_read_only_user.id)
    assert await say(assisted, "When did the back door last open?", context) == LAST_OPENED
    hass_read_only_user.mock_policy({"entities": {"entity_ids": {HALL: True}}})
    answer = await say(assisted, "When did the back door last open?", context)
    assert answer.startswith("I don't know")


async def test_an_alias_is_understood_and_a_name_is_never_syntax(home):
    await load_conversation(home.hass)
    registry = er.async_get(home.hass)
    registry.async_get_or_create("binary_sensor", "test", "1", suggested_object_id="back_door")
    registry.async_update_entity(DOOR, aliases=["Garden gate", "a (b | {c} <d> [e; \\", "?!"])
    async_expose_entity(home.hass, "conversation", DOOR, True)
    await furnish(home)
    await home.set_up()
    assert await say(home, "When did the garden gate last open?") == LAST_OPENED


async def test_sentences_and_tool_go_with_the_entry(assisted):
    assert "home_rhythms__ask" in (await tools_of(assisted))[1]
    await assisted.reload()
    assert await say(assisted, "When did the back door last open?") == LAST_OPENED
    await assisted.unload()
    assert not await is_taken(assisted, "When did the back door last open?")
    assert "home_rhythms__ask" not in (await tools_of(assisted))[1]


async def test_conversation_may_be_loaded_later_or_never(home):
    await furnish(home)
    await home.set_up()
    assert "conversation" not in home.hass.config.components
    await load_conversation(home.hass)
    await home.settle()
    assert await say(home, "When did the back door last open?") == LAST_OPENED


async def test_the_tool_gives_the_answer_with_little_of_its_evidence(assisted):
    answer = await ask_tool(assisted, "How often did the back door open last week?")
    assert (answer["kind"], answer["value"], len(answer["evidence"])) == ("count", 7, 5)


async def test_an_assistant_with_nothing_exposed_gets_no_tool(assisted):
    assert "home_rhythms__ask" not in (await tools_of(assisted, "cloud.alexa"))[1]
