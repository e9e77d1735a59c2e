import asyncio
import io
import threading

import probatio
import pytest
import voluptuous as vol
from homeassistant.components import conversation
from homeassistant.components.conversation.default_agent import DefaultAgent
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component

from custom_components.home_rhythms.engine.memory.questions.matching.selector import trained
from custom_components.home_rhythms.engine.text import language_for
from custom_components.home_rhythms.services import assist
from custom_components.home_rhythms.services.asking import QUERY_FIELDS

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


async def tools_of(home, assistant="conversation", language="en"):
    context = llm.LLMContext("test", Context(), language, assistant, None)
    api = await llm.async_get_api(home.hass, llm.LLM_API_ASSIST, context)
    return api, [tool.name for tool in api.tools]


async def ask_tool(home, question):
    api, _ = await tools_of(home)
    call = llm.ToolInput("home_rhythms__ask", {"question": question})
    return (await api.async_call_tool(call)).data


async def query_tool(home, language="en", **fields):
    api, _ = await tools_of(home, language=language)
    return (await api.async_call_tool(llm.ToolInput("home_rhythms__query", fields))).data


async def before_agent(home, text, agent_id, has_spoken=False):
    """What a pipeline says in place of its agent, where that is not the built-in one."""
    said = conversation.ConversationInput(text, Context(), None, None, None, "en", agent_id)
    log = conversation.ChatLog(home.hass, "talk")
    if has_spoken:
        log.content.append(conversation.AssistantContent(agent_id, "Hello"))
    return await conversation.async_handle_sentence_triggers(home.hass, said, log)


async def test_assist_answers_questions_about_the_past(assisted):
    for question, answer in {
        "When did the back door last open?": LAST_OPENED,
        "when was the back door last opened": LAST_OPENED,
        "When's the last time the rear door was opened?": LAST_OPENED,
        "Can you tell me when the back door last opened?": LAST_OPENED,
        "When did someone last open the back door?": LAST_OPENED,
        "most recent opening of the back door": LAST_OPENED,
        "How many times did the back door open yesterday?": "The back door opened once yesterday.",
        "Did the back door open yesterday?": "Yes, the back door opened yesterday at 18:00.",
        "How long was the back door open yesterday?": "The back door was open for 2 seconds "
        "yesterday.",
        "When was there last motion in the hall?": "The hall last sensed motion yesterday "
        "at 07:00.",
    }.items():
        assert await say(assisted, question) == answer


async def test_assist_says_what_the_action_says(assisted):
    await assisted.call("record_fact", subject="fridge", predicate="was", value="cleaned")
    async_expose_entity(assisted.hass, "conversation", SAFE, True)
    for question in (
        "What has changed?",
        "When was the fridge cleaned?",
        "Is she up yet?",
        "Yesterday, how often did the back door open?",
        "What was the highest back door yesterday?",
    ):
        answer = await assisted.call("ask", question=question)
        assert await say(assisted, question) == answer["text"]
    assert answer["suggestion"]


async def test_the_first_question_reads_no_file_on_the_event_loop(assisted, monkeypatch):
    await say(assisted, "Hello")
    trained.cache_clear()
    opened, real_open = {}, io.open

    def noting_open(file, *args, **kwargs):
        opened[str(file).rpartition("/")[2]] = threading.current_thread()
        return real_open(file, *args, **kwargs)

    monkeypatch.setattr(io, "open", noting_open)
    assert await say(assisted, "When did the back door last open?") == LAST_OPENED
    assert "selector.json" in opened
    assert threading.current_thread() not in opened.values()


async def with_another_parameter(self, user_input, chat_log, strictly):
    pass


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: patch.delattr(DefaultAgent, "async_handle_sentence_triggers"),
        lambda patch: patch.setattr(
            DefaultAgent, "async_handle_sentence_triggers", with_another_parameter
        ),
        lambda patch: patch.delattr(conversation, "async_handle_intents"),
    ],
    ids=["a method is gone", "a method has changed", "a helper is gone"],
)
async def test_assist_carries_on_without_us_in_a_release_that_has_changed(
    assisted, monkeypatch, caplog, change
):
    change(monkeypatch)
    await assisted.reload()
    for _ in range(2):
        assert (await say(assisted, "When did the back door last open?")).startswith("Sorry")
    assert await say(assisted, "Is the back door open?") == "No, off"
    assert (await ask_tool(assisted, "When did the back door last open?"))["text"] == LAST_OPENED
    assert caplog.text.count("Assist carries on without") == 1


async def test_a_user_who_may_not_read_an_entity_is_not_told_of_it(assisted, hass_read_only_user):
    context = Context(user_id=hass_read_only_user.id)
    assert await say(assisted, "When did the back door last open?", context) == LAST_OPENED
    hass_read_only_user.mock_policy({"entities": {"entity_ids": {HALL: True}}})
    answer = await say(assisted, "When did the back door last open?", context)
    assert answer.startswith("Sorry")


async def test_an_alias_is_understood(home):
    await load_conversation(home.hass)
    registry = er.async_get(home.hass)
    registry.async_get_or_create("binary_sensor", "test", "1", suggested_object_id="back_door")
    registry.async_update_entity(DOOR, aliases=["Garden gate", "a (b | {c} <d> [e; \\", "?!"])
    async_expose_entity(home.hass, "conversation", DOOR, True)
    await furnish(home)
    await home.set_up()
    assert await say(home, "When did the garden gate last open?") == LAST_OPENED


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


async def test_an_entity_that_is_not_exposed_is_in_no_answer(assisted):
    assert (await say(assisted, "When did the safe door last open?")).startswith("Sorry")
    assert await say(assisted, "How many times did any door open yesterday?") == (
        "The back door opened once yesterday."
    )
    for answer in (
        await ask_tool(assisted, "When did the safe last open?"),
        await ask_tool(assisted, "When did the shed door last open?"),
        await query_tool(assisted, entity_id=["safe"], figure="last"),
    ):
        assert (answer["kind"], answer["evidence"]) == ("unknown", [])
        assert "safe door" not in answer["text"].lower()
    async_expose_entity(assisted.hass, "conversation", DOOR, False)
    async_expose_entity(assisted.hass, "conversation", SAFE, True)
    assert "18:00" not in await say(assisted, "When did the back door last open?")
    assert "09:00" in await say(assisted, "When did the safe door last open?")


async def test_answers_and_tools_go_with_the_entry_and_the_option(assisted):
    async def offered():
        ours = [name for name in (await tools_of(assisted))[1] if name.startswith("home_rhythms")]
        return await say(assisted, "When did the back door last open?") == LAST_OPENED, len(ours)

    await assisted.reload()
    assert await offered() == (True, 2)
    await assisted.unload()
    assert await offered() == (False, 0)
    options = {"answer_in_assist": False}
    assisted.hass.config_entries.async_update_entry(assisted.entry, options=options)
    await assisted.set_up()
    assert await offered() == (False, 2)


async def test_another_agent_loses_only_what_it_could_not_look_up(assisted):
    control = conversation.ConversationEntityFeature.CONTROL
    assisted.set("conversation.with_tools", "unknown", supported_features=control)
    ours, plain = "When did the back door last open?", "conversation.plain"
    assert await before_agent(assisted, ours, plain) == LAST_OPENED
    assert await before_agent(assisted, ours, "conversation.with_tools") is None
    assert await before_agent(assisted, ours, plain, has_spoken=True) is None
    for text in (
        "When was Napoleon born?",
        "When did the Berlin Wall come down?",
        "When did the supermarket open?",
        "When was the door invented?",
        "When is sunset tomorrow?",
        "How many times did Brazil win the World Cup?",
        "What has changed since Python 3.11?",
        "Was anything unusual about the 1904 Olympics?",
        "Did anyone land on the moon?",
        "When the back door opens, turn on the light",
        "Is the back door open?",
    ):
        assert await before_agent(assisted, text, plain) is None, text


async def test_assist_goes_on_when_no_answer_comes(assisted, monkeypatch):
    async def stuck(*_, **__):
        await asyncio.sleep(0)
        assisted.skip_to(assisted.now + assist.PATIENCE_SECONDS + 1)
        await asyncio.Event().wait()

    monkeypatch.setattr(assist, "async_answer", stuck)
    assert (await say(assisted, "When did the back door last open?")).startswith("Sorry")
    await assisted.unload()


async def test_the_action_and_the_tool_take_the_same_query(assisted):
    fields = {"figure": "count", "start": "2026-02-23", "end": "2026-03-01", "weekdays": ["sat"]}
    answer = await assisted.call("query", entity_id=DOOR, **fields)
    assert (answer["kind"], answer["value"]) == ("count", 1)
    unused = {"measure": "", "compare_start": None, "per_day": False}
    assert await query_tool(assisted, entity_id=["Back door"], **fields, **unused) == answer
    assert (await assisted.call("query", device_class="door", **fields))["value"] == 2
    with pytest.raises(vol.Invalid, match="elapsed"):
        await query_tool(assisted, entity_id=[DOOR], figure="how often")


async def test_the_query_tool_describes_every_field(assisted):
    api, _ = await tools_of(assisted)
    (tool,) = (tool for tool in api.tools if tool.name == "home_rhythms__query")
    described = probatio.to_openapi(tool.parameters, custom_serializer=api.custom_serializer)
    assert {*described["properties"]} == {*map(str, QUERY_FIELDS)}
    assert described["required"] == ["figure"]
    assert all(row["type"] and row["description"] for row in described["properties"].values())


async def test_answers_are_in_the_language_of_the_conversation(assisted, styles):
    await query_tool(assisted, "de-CH", entity_id=[DOOR], figure="last")
    assert styles[-1].language == language_for("de")
    assisted.hass.config.language = "de"
    said = "When did the back door last open?"
    result = await conversation.async_converse(assisted.hass, said, None, Context(), "en-GB")
    assert result.response.speech["plain"]["speech"] == LAST_OPENED
