"""The actions, and the questions that Assist passes on.

action             What an action is made of
queries            Run a cycle, list findings, preview a watch
asking             Ask a question, or run a query
sequences          List sequences, and name one
summary            Compare a period's days with an earlier period's
alerts             List and answer alerts, sum up the week, send a test
appliances         List runs, and correct how they are found
corrections        Dismiss, accept, exclude, forget, replace an entity
facts              Read and record facts, and settle their conflicts
automations        Draft an automation from a finding, and save it
suggestions        List the suggestions, and save one
automation_file    Adds automations to `automations.yaml`
transfer           Import and export
questions          Answer with present states and long-term statistics to hand
assist             Answer what Assist's built-in agent cannot

Each action is for administrators and automations only, because the data shows who is home.
"""

from functools import partial

import voluptuous as vol
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, callback
from homeassistant.helpers.service import async_register_admin_service

from ..const import DOMAIN
from ..coordinator import get_coordinator
from ..validators import request_schema
from . import (
    alerts,
    appliances,
    asking,
    automations,
    corrections,
    facts,
    queries,
    sequences,
    suggestions,
    summary,
    transfer,
)
from .action import Action

ACTIONS = (
    *queries.ACTIONS,
    *asking.ACTIONS,
    *summary.ACTIONS,
    *sequences.ACTIONS,
    *alerts.ACTIONS,
    *appliances.ACTIONS,
    *corrections.ACTIONS,
    *facts.ACTIONS,
    *automations.ACTIONS,
    *suggestions.ACTIONS,
    *transfer.ACTIONS,
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    """Register every action."""
    for action in ACTIONS:
        schema = request_schema(vol.All(vol.Schema(action.fields), *action.rules))
        async_register_admin_service(
            hass, DOMAIN, action.name, partial(_handle, action), schema, action.response
        )


async def _handle(action: Action, call: ServiceCall) -> ServiceResponse:
    response = await action.run(get_coordinator(call.hass), dict(call.data))
    return response if call.return_response else None
