"""A tool with which conversation agents can ask about the home's past."""

from typing import override

import voluptuous as vol
from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.llm import (
    LLM_API_ASSIST,
    LLMContext,
    Tool,
    ToolAnnotations,
    ToolInput,
    ToolResult,
)

from .const import DOMAIN
from .services.assist import async_ask, async_exposed

# Enough to quote from. More would only send the household's movements to the agent's provider.
MOST_EVIDENCE = 5


class AskTool(Tool):
    """Answers as the `ask` action does, from exposed entities. Its texts are for the model."""

    name = f"{DOMAIN}__ask"
    title = "Ask about the home's past"
    description = (
        "Answer one short English question from the home's recorded history: when something first "
        "or last happened, how many times, whether, for how long, what is usual, whether anything "
        "was unusual, or what has changed. Name one device as Home Assistant names it, and one "
        "period, for example 'How many times did the back door open last week?'. If kind is "
        "'unknown', pass on the reason in text or rephrase; it never means 'no' or zero."
    )
    parameters = vol.Schema({vol.Required("question"): str})
    annotations = ToolAnnotations(
        read_only=True, destructive=False, idempotent=True, open_world=False
    )
    integration = DOMAIN

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        """Answer the question, with only the latest of its evidence."""
        question = self.parameters(tool_input.tool_args)["question"]
        answer = await async_ask(hass, question, llm_context.assistant, llm_context.context)
        return ToolResult(data=answer | {"evidence": answer["evidence"][-MOST_EVIDENCE:]})


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Offer the tool while the integration is loaded and there is something to ask about."""
    if api_id != LLM_API_ASSIST or not hass.config_entries.async_loaded_entries(DOMAIN):
        return None
    if next(async_exposed(hass, llm_context.assistant), None) is None:
        return None
    return LLMTools(tools=[AskTool()])
