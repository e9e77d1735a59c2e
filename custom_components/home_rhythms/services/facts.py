"""Actions that read and record facts, and settle their conflicts."""

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.report.facts import get_facts, record_fact, resolve_conflict
from ..validators import end_moment, moment
from .action import PAGE, STYLE, Action, edits, reads

ACTIONS = (
    Action(
        "get_facts",
        reads(get_facts),
        {
            vol.Optional("subject"): cv.string,
            vol.Optional("predicate"): cv.string,
            vol.Optional("valid_at"): moment,
            vol.Optional("known_at"): end_moment,
            vol.Optional("changed_from"): moment,
            vol.Optional("changed_to"): end_moment,
            vol.Optional("conflicts_only"): cv.boolean,
            vol.Optional("history"): cv.boolean,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "record_fact",
        edits(record_fact),
        {
            vol.Required("subject"): cv.string,
            vol.Required("predicate"): cv.string,
            vol.Required("value"): cv.string,
            vol.Optional("valid_from"): moment,
            vol.Optional("valid_to"): end_moment,
            vol.Optional("confidence"): vol.Coerce(float),
        },
        SupportsResponse.OPTIONAL,
    ),
    Action(
        "resolve_conflict",
        edits(lambda scene, id, keep: resolve_conflict(scene, id, keep)),
        {vol.Required("id"): cv.string, vol.Required("keep"): cv.string},
        SupportsResponse.OPTIONAL,
    ),
)
