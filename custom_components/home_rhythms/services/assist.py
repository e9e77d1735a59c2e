"""Lets Assist answer questions about the entities that are exposed to it, after everyone else.

A sentence trigger would go before all others, and could not hand a sentence back. Home Assistant
has no place for a fallback either, so two methods of its built-in agent are wrapped. The order is:

1. The user's sentence triggers, custom sentences, and Home Assistant's own sentences.
2. Our answer to a question that looks back. Home Assistant's loose matching would take "When did
   the light last turn on?" for a command.
3. That loose matching.
4. Our answer to any other question, in place of an error. A command keeps its error.

If a release changes what this rests on, Assist carries on without us, and one warning says so.
"""

import asyncio
import re
from annotationlib import Format
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import iscoroutinefunction, signature
from typing import TYPE_CHECKING, cast

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components import conversation
from homeassistant.components.conversation import ChatLog, ConversationInput, ConversationResult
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

if TYPE_CHECKING:
    from homeassistant.components.conversation.default_agent import DefaultAgent

# A judgement: while the store is being rewritten, Assist does not wait for us longer than this.
PATIENCE_SECONDS = 10

# Of both methods that are wrapped.
_PARAMETERS = ["self", "user_input", "chat_log"]

# How a question begins, perhaps after a courtesy or a period. These begin commands: "Can you open",
# "Have the door locked", "When Ana arrives", "Tell me when it opens".
_ASKS = re.compile(
    r"(.*,)?\W*((ok|okay|hey|please|so|and|(can|could|would) you|at|in|on|for|since)\W+)*"
    r"(what|where|which|who|why|how(?! about)|any\w*|summar\w+"
    r"|(when )?((is|are|was|were|did|does|has)(n.?t)?|(do|have) (i|we|you|they|any\w*))"
    r"|when(.?s| do| have| exactly)|have .* been"
    r"|tell me (wh(at|ich|o|ether)|how|about|.*\b(last|first|was|were|usually|yesterday))"
    r"|(the )?(most recent|last time|number of|total|average|lowest|highest))\b",
    re.IGNORECASE,
)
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
# A question about the world can earn these too.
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
        if not event or event.data["component"] == conversation.DOMAIN:
            _Fallback(hass, entry).join()

    if conversation.DOMAIN in hass.config.components:
        join()
    else:
        entry.async_on_unload(hass.bus.async_listen(EVENT_COMPONENT_LOADED, join))


def _wrap(
    entry: RhythmsConfigEntry, agent: object, name: str, around: Callable[..., Awaitable[object]]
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

    def __init__(self, hass: HomeAssistant, entry: RhythmsConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._has_warned = False

    def join(self) -> None:
        """Wrap both of the agent's methods, or neither if one is not as we know it."""
        wrappers: dict[str, Callable[..., Awaitable[object]]] = {
            "_async_handle_message": self._async_handle_message,
            "async_handle_sentence_triggers": self._async_before_agent,
        }
        with self._unless_changed():
            agent = conversation.async_get_agent(self._hass)
            for name in wrappers:
                method = getattr(type(agent), name)
                if not iscoroutinefunction(method) or _parameters(method) != _PARAMETERS:
                    raise TypeError(f"{name} has changed")
            for name, around in wrappers.items():
                _wrap(self._entry, agent, name, around)

    @contextmanager
    def _unless_changed(self) -> Iterator[None]:
        """Skip our part if it fails, since it rests on what any release may change."""
        try:
            yield
        except Exception as error:
            if not self._has_warned:
                LOGGER.warning(
                    "Assist carries on without answers from Home Rhythms, which may need an "
                    "update for this release of Home Assistant: %r",
                    error,
                )
            self._has_warned = True

    async def _async_handle_message(
        self,
        built_in: Callable[[ConversationInput, ChatLog], Awaitable[ConversationResult]],
        user_input: ConversationInput,
        chat_log: ChatLog,
    ) -> ConversationResult:
        """Answer a sentence that was said to the built-in agent."""
        found, may_follow = None, False
        with self._unless_changed():
            if await self._async_goes_first(user_input, chat_log):
                found = await self._async_ask(user_input)
                if found and found["reason"] not in _NOT_OURS:
                    return _reply(user_input, chat_log, found)
            else:
                may_follow = bool(_ASKS.match(user_input.text))
        result = await built_in(user_input, chat_log)
        with self._unless_changed():
            # "Was ist an?" must not be read as English.
            is_english = user_input.language.lower().startswith("en")
            if is_english and result.response.error_code in _NOT_TAKEN:
                if found and found["reason"] == Reason.NOT_UNDERSTOOD and found["suggestion"]:
                    return _reply(user_input, chat_log, found)
                found = await self._async_ask(user_input) if may_follow else None
                if found and found["reason"] not in _PERHAPS_NOT_OURS:
                    return _reply(user_input, chat_log, found)
        return result

    async def _async_before_agent(
        self,
        sentence_triggers: Callable[[ConversationInput, ChatLog], Awaitable[str | None]],
        user_input: ConversationInput,
        chat_log: ChatLog,
    ) -> str | None:
        """Answer in place of a pipeline's other agent, unless a sentence trigger does."""
        text = await sentence_triggers(user_input, chat_log)
        with self._unless_changed():
            if text is None and await self._async_goes_before_agent(user_input, chat_log):
                found = await self._async_ask(user_input)
                if found and found["reason"] not in _PERHAPS_NOT_OURS:
                    return str(found["text"])
        return text

    async def _async_goes_before_agent(self, said: ConversationInput, chat_log: ChatLog) -> bool:
        """Only before one that cannot have our tools.

        Once it has spoken, "When did she get up?" may be about anyone, and so is left to it.
        """
        state = self._hass.states.get(said.agent_id)
        features = state.attributes.get(ATTR_SUPPORTED_FEATURES, 0) if state else 0
        speakers = (row.agent_id for row in chat_log.content if row.role == "assistant")
        return (
            not features & conversation.ConversationEntityFeature.CONTROL
            and said.agent_id not in speakers
            and await self._async_goes_first(said, chat_log)
        )

    async def _async_goes_first(self, said: ConversationInput, chat_log: ChatLog) -> bool:
        """Whether it is a question that looks back, and is nobody's sentence."""
        if not (_ASKS.match(said.text) and _LOOKS_BACK.search(said.text)):
            return False
        matched: list[object] = []

        def note_and_skip(result: object) -> bool:
            matched.append(result)
            return True

        await conversation.async_handle_intents(
            self._hass, said, chat_log, intent_filter=note_and_skip
        )
        agent = cast("DefaultAgent", conversation.async_get_agent(self._hass))
        return not (matched or await agent.async_recognize_sentence_trigger(said))

    async def _async_ask(self, said: ConversationInput) -> Json | None:
        """Our answer, or None if it fails or takes too long."""
        hass, question = self._hass, partial(ask, question=said.text)

        async def answer() -> Json | None:
            try:
                return await async_answer_exposed(
                    hass, question, conversation.DOMAIN, said.context, said.language
                )
            except HomeAssistantError as error:
                LOGGER.debug("Assist goes on without an answer: %s", error)
            except Exception:
                LOGGER.exception("Could not answer a question to Assist")
            return None

        # It is not cancelled when late, since it may be storing events.
        task = self._entry.async_create_background_task(hass, answer(), f"{DOMAIN} answer")
        await asyncio.wait([task], timeout=PATIENCE_SECONDS)
        return task.result() if task.done() and not task.cancelled() else None


def _parameters(method: Callable[..., object]) -> list[str]:
    # Annotations are left as text, since they may name what was imported only for type checking.
    return list(signature(method, annotation_format=Format.STRING).parameters)


def _reply(said: ConversationInput, chat_log: ChatLog, found: Json) -> ConversationResult:
    content = conversation.AssistantContent(agent_id=said.agent_id, content=found["text"])
    chat_log.async_add_assistant_content_without_tools(content)
    response = intent.IntentResponse(said.language)
    response.response_type = intent.IntentResponseType.QUERY_ANSWER
    response.async_set_speech(found["text"])
    return ConversationResult(response, chat_log.conversation_id)
