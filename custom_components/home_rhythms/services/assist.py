"""Lets Assist answer questions about the entities that are exposed to it, after everyone else.

A sentence trigger would go before all others, and could not hand a sentence back. Home Assistant
has no place for a fallback either, so two methods of its built-in agent are wrapped. The order is:

1. The user's sentence triggers, custom sentences, and Home Assistant's own sentences.
2. Our answer to a question that looks back. Home Assistant's loose matching would take "When did
   the light last turn on?" for a command.
3. That loose matching.
4. Our answer to anything else, in place of an error.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Iterator
from functools import partial

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
from homeassistant.components.conversation.default_agent import DefaultAgent
from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.const import ATTR_SUPPORTED_FEATURES, EVENT_COMPONENT_LOADED
from homeassistant.core import Context, Event, HomeAssistant, State, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import intent

from ..configuration.options import ANSWER_IN_ASSIST, DEFAULTS
from ..const import DOMAIN, LOGGER
from ..coordinator import RhythmsConfigEntry
from ..engine.extract.taxonomy import DOMAINS
from ..engine.memory.questions import ask
from ..engine.memory.questions.answer import Reason
from ..engine.model.findings import Json
from ..engine.text import Style, language_for
from .questions import async_answer

# A judgement: while the store is being rewritten, Assist does not wait for us longer than this.
PATIENCE_SECONDS = 10

# It only decides who goes first. "Did I leave it on?" is about the present.
_LOOKS_BACK = re.compile(
    r"\b(when|what time|how (long|often|much)|(many|number of) (times|hours)|did(?! \w+ leave)"
    r"|was|were|has|been|ever|usual(ly)?|normally|typically|yesterday|last|ago)\b",
    re.IGNORECASE,
)
# With these, no intent has done anything.
_NOT_TAKEN = (
    intent.IntentResponseErrorCode.NO_INTENT_MATCH,
    intent.IntentResponseErrorCode.NO_VALID_TARGETS,
)
_NOT_OURS = (Reason.NOT_UNDERSTOOD, Reason.UNKNOWN_THING)
# A command, or a question about the world, can earn these too.
_PERHAPS_NOT_OURS = (*_NOT_OURS, Reason.UNCLEAR_PERIOD, Reason.AMBIGUOUS_THING)


@callback
def async_exposed(hass: HomeAssistant, assistant: str) -> Iterator[State]:
    """Yield the states that are exposed to this assistant, in the domains that can be followed."""
    for state in hass.states.async_all(DOMAINS):
        if async_should_expose(hass, assistant, state.entity_id):
            yield state


async def async_answer_exposed(
    hass: HomeAssistant,
    answer: Callable[..., Json],
    assistant: str,
    context: Context | None,
    language: str | None,
) -> Json:
    """Answer from the entities that are exposed now, and that the asking user may read."""
    allowed = {state.entity_id for state in async_exposed(hass, assistant)}
    if context and context.user_id:
        user = await hass.auth.async_get_user(context.user_id)
        allowed = {
            name for name in allowed if user and user.permissions.check_entity(name, POLICY_READ)
        }
    style = Style(language_for(language or hass.config.language))
    return await async_answer(hass, partial(answer, allowed=allowed.__contains__), style=style)


@callback
def async_setup_entry(hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
    """Join the built-in agent once `conversation` is loaded, unless the option is off."""
    if not entry.options.get(ANSWER_IN_ASSIST, DEFAULTS[ANSWER_IN_ASSIST]):
        return

    @callback
    def join(event: Event | None = None) -> None:
        if event and event.data["component"] != conversation.DOMAIN:
            return
        if isinstance(agent := conversation.async_get_agent(hass), DefaultAgent):
            fallback = _Fallback(hass, entry, agent)
            _wrap(entry, agent, "_async_handle_message", fallback.async_handle_message)
            _wrap(entry, agent, "async_handle_sentence_triggers", fallback.async_before_agent)

    if conversation.DOMAIN in hass.config.components:
        join()
    else:
        entry.async_on_unload(hass.bus.async_listen(EVENT_COMPONENT_LOADED, join))


def _wrap(
    entry: RhythmsConfigEntry,
    agent: DefaultAgent,
    name: str,
    around: Callable[..., Awaitable[object]],
) -> None:
    """Until the entry is unloaded, call `around` with the agent's method in place of it."""
    method = getattr(agent, name)
    current = partial(around, method)

    def call(*args: object, **kwargs: object) -> Awaitable[object]:
        return current(*args, **kwargs)

    def restore() -> None:
        nonlocal current
        current = method  # Another integration may have wrapped ours since.
        if getattr(agent, name) is call:
            setattr(agent, name, method)

    setattr(agent, name, call)
    entry.async_on_unload(restore)


class _Fallback:
    """Answers what the built-in agent cannot, and leaves all else as it is."""

    def __init__(self, hass: HomeAssistant, entry: RhythmsConfigEntry, agent: DefaultAgent) -> None:
        self._hass, self._entry, self._agent = hass, entry, agent

    async def async_handle_message(
        self,
        built_in: Callable[[ConversationInput, ChatLog], Awaitable[ConversationResult]],
        user_input: ConversationInput,
        chat_log: ChatLog,
    ) -> ConversationResult:
        """Answer a sentence that was said to the built-in agent."""
        if await self._async_goes_first(user_input, chat_log):
            if text := await self._async_ask(user_input, _NOT_OURS):
                return _reply(user_input, chat_log, text)
            return await built_in(user_input, chat_log)
        result = await built_in(user_input, chat_log)
        # "Licht an" must not be read as English.
        is_english = user_input.language.lower().startswith("en")
        if not is_english or result.response.error_code not in _NOT_TAKEN:
            return result
        text = await self._async_ask(user_input, _PERHAPS_NOT_OURS)
        return _reply(user_input, chat_log, text) if text else result

    async def async_before_agent(
        self,
        sentence_triggers: Callable[[ConversationInput, ChatLog], Awaitable[str | None]],
        user_input: ConversationInput,
        chat_log: ChatLog,
    ) -> str | None:
        """Answer in place of a pipeline's other agent, if that one cannot have our tools.

        Once it has spoken, "When did she get up?" may be about anyone, and so is left to it.
        """
        if (text := await sentence_triggers(user_input, chat_log)) is not None:
            return text
        state = self._hass.states.get(user_input.agent_id)
        features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0) if state else 0
        speakers = (row.agent_id for row in chat_log.content if row.role == "assistant")
        if (
            features & conversation.ConversationEntityFeature.CONTROL
            or user_input.agent_id in speakers
            or not await self._async_goes_first(user_input, chat_log)
        ):
            return None
        return await self._async_ask(user_input, _PERHAPS_NOT_OURS)

    async def _async_goes_first(self, said: ConversationInput, chat_log: ChatLog) -> bool:
        """Whether it looks back, and is nobody's sentence."""
        if not _LOOKS_BACK.search(said.text):
            return False
        matched: list[object] = []

        def note_and_skip(result: object) -> bool:
            matched.append(result)
            return True

        await conversation.async_handle_intents(
            self._hass, said, chat_log, intent_filter=note_and_skip
        )
        return not (matched or await self._agent.async_recognize_sentence_trigger(said))

    async def _async_ask(self, said: ConversationInput, unless: Collection[Reason]) -> str | None:
        """Our answer's text, or None if it has one of these reasons, fails or takes too long."""
        hass, question = self._hass, partial(ask, question=said.text)

        async def answer() -> str | None:
            try:
                found = await async_answer_exposed(
                    hass, question, conversation.DOMAIN, said.context, said.language
                )
            except HomeAssistantError as error:
                LOGGER.debug("Assist goes on without an answer: %s", error)
            except Exception:
                LOGGER.exception("Could not answer a question to Assist")
            else:
                return None if found["reason"] in unless else str(found["text"])
            return None

        # It is not cancelled when late, since it may be storing events.
        task = self._entry.async_create_background_task(hass, answer(), f"{DOMAIN} answer")
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        return task.result() if task.done() and not task.cancelled() else None


def _reply(said: ConversationInput, chat_log: ChatLog, text: str) -> ConversationResult:
    content = conversation.AssistantContent(agent_id=said.agent_id, content=text)
    chat_log.async_add_assistant_content_without_tools(content)
    response = intent.IntentResponse(said.language)
    response.response_type = intent.IntentResponseType.QUERY_ANSWER
    response.async_set_speech(text)
    return ConversationResult(response, chat_log.conversation_id)
