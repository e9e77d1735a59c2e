"""Tools with which conversation agents can ask about the home. Their texts are for the model."""

from collections.abc import Callable
from functools import partial
from typing import override

import voluptuous as vol
from homeassistant.components.llm import LLMTools
from homeassistant.const import WEEKDAYS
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
from .engine.memory.questions import ask, run_query
from .engine.memory.questions.query import Figure, Life, Tell
from .engine.model.findings import Json
from .services.asking import QUERY_FIELDS
from .services.assist import async_answer_exposed, async_exposed
from .validators import request_schema

# Enough to quote from. More would only send the household's movements to the agent's provider.
MOST_EVIDENCE = 5

_FIGURE = (
    "state: now, or at one moment. whether: did it happen. held: was it in that state at any time. "
    "throughout: all the time. first, last: when. elapsed: how long ago. count. duration: time in "
    "a state, in all. stretch: how long the last time, or so far. longest, shortest: one stretch. "
    "total: a meter's use, or a power sensor's energy. lowest, highest, mean: of readings. usual: "
    "usual time of day or value. summary: what happened. unusual. changes: what has changed."
)
# The action's fields, in types that every provider can describe.
_QUERY_PARAMETERS = {
    "entity_id": ([str], "Names or entity ids, as Home Assistant has them. People too."),
    "area": (str, "An area's name. Alone: someone being there, or the room as a whole."),
    "device_class": (
        str,
        "Every thing of a class or domain, in the area or the home: door, window, light, lock, "
        "person, temperature...",
    ),
    "event": (
        str,
        "opened, closed, on, off, locked, unlocked, arrived, left, started, finished, playing, "
        "heating, or a sensor's own state. Omit it for the main one, and for readings.",
    ),
    "measure": (
        vol.In([row.value for row in Life]),
        "In place of a thing: the household's life, from all sensors. As a state, got_up is being "
        "up, went_to_bed in bed, outings out and returns in. away: a trip of days. activity: "
        "anyone moving about. entries: anyone coming in, even a stranger.",
    ),
    "fact": (str, "In place of a thing: words of a note that the user recorded, as written there."),
    "tell": (
        vol.In([row.value for row in Tell]),
        "which: who, or which of the things. when: the time of a lowest, highest or longest.",
    ),
    "per_day": (bool, "The count, duration or total of an average day."),
    "overnight": (bool, "Only if left open or on through a night."),
    "each": (bool, "A yes needs all of the things, not just one."),
    "period": (
        str,
        "Always in English: 'yesterday', 'last night', 'last week', 'in March', 'on Monday at 10 "
        "pm', 'the last 7 days', 'at weekends', 'while we were away'. Omit it for now, or ever.",
    ),
    "start": (str, "In place of period: a local ISO date, or date and time."),
    "end": (str, "Likewise. A date includes that day."),
    "weekdays": ([vol.In(WEEKDAYS)], "Only these days."),
    "compare_period": (str, "A second period, or 'usual': is the figure more or less than then?"),
    "compare_start": (str, "In place of compare_period."),
    "compare_end": (str, "Likewise."),
    "compare_weekdays": ([vol.In(WEEKDAYS)], "The days to compare with."),
}
_QUERY_SCHEMA = request_schema(vol.Schema(QUERY_FIELDS))


class _AnswerTool(Tool):
    """Answers as its action does, from exposed entities and with little of the evidence."""

    annotations = ToolAnnotations(
        read_only=True, destructive=False, idempotent=True, open_world=False
    )
    integration = DOMAIN

    async def _async_result(
        self, hass: HomeAssistant, answer: Callable[..., Json], asker: LLMContext
    ) -> ToolResult:
        found = await async_answer_exposed(
            hass, answer, asker.assistant, asker.context, asker.language
        )
        return ToolResult(data=found | {"evidence": found["evidence"][-MOST_EVIDENCE:]})


class AskTool(_AnswerTool):
    """Takes a question in English."""

    name = f"{DOMAIN}__ask"
    title = "Ask about the home's past"
    description = (
        "Answer one short English question from the home's recorded history, for example 'How many "
        "times did the back door open after Ana left yesterday?'. Name devices as Home Assistant "
        f"names them. Prefer {DOMAIN}__query, unless one event is asked about before or after "
        "another. If kind is 'unknown', pass on the reason in text or rephrase; it never means "
        "'no' or zero."
    )
    parameters = vol.Schema({vol.Required("question"): str})

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        """Answer the question."""
        question = self.parameters(tool_input.tool_args)["question"]
        return await self._async_result(hass, partial(ask, question=question), llm_context)


class QueryTool(_AnswerTool):
    """Takes the fields of a query, which a model can fill in from any language."""

    name = f"{DOMAIN}__query"
    title = "Look up the home's history"
    description = (
        "Answer a question in any language from the home's recorded history: events, readings, "
        "meters, sleep, outings and habits. Give a figure, what it is of (entity_id, area, "
        "device_class, measure or fact; nothing for the whole home's summary, unusual or changes) "
        "and perhaps a period. Omit all other fields. Water used last week: figure total, "
        "device_class water, period 'last week'. Is she up yet: figure state, measure got_up. "
        "If kind is 'unknown', text says why and may list valid values: correct the call, or pass "
        "the reason on. It never means 'no' or zero."
    )
    parameters = vol.Schema(
        {
            vol.Required("figure", description=_FIGURE): vol.In([row.value for row in Figure]),
            **{
                vol.Optional(name, description=description): kind
                for name, (kind, description) in _QUERY_PARAMETERS.items()
            },
        }
    )

    @override
    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        """Answer the query. Some models fill every field, and leave empty what they do not mean."""
        fields = _QUERY_SCHEMA({name: v for name, v in tool_input.tool_args.items() if v})
        return await self._async_result(hass, partial(run_query, fields=fields), llm_context)


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Offer the tools while the integration is loaded and there is something to ask about."""
    if api_id != LLM_API_ASSIST or not hass.config_entries.async_loaded_entries(DOMAIN):
        return None
    if next(async_exposed(hass, llm_context.assistant), None) is None:
        return None
    return LLMTools(tools=[AskTool(), QueryTool()])
