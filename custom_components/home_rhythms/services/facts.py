"""Actions that read, record, correct and delete facts, and settle their conflicts."""

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.memory.facts.model import Source
from ..engine.report.facts import (
    correct_fact,
    delete_fact,
    get_facts,
    record_fact,
    resolve_conflict,
)
from ..validators import end_moment, moment
from .action import PAGE, STYLE, Action, edits, reads

_WORDS = ("subject", "predicate", "value")
_DETAILS = {
    vol.Optional("valid_from"): moment,
    vol.Optional("valid_to"): end_moment,
    vol.Optional("confidence"): vol.Coerce(float),
    vol.Optional("occasion"): cv.boolean,
}

ACTIONS = (
    Action(
        "get_facts",
        reads(get_facts),
        {
            vol.Optional("subject"): cv.string,
            vol.Optional("predicate"): cv.string,
            vol.Optional("text"): cv.string,
            vol.Optional("source"): vol.In([source.value for source in Source]),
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
        {**{vol.Required(name): cv.string for name in _WORDS}, **_DETAILS},
        SupportsResponse.OPTIONAL,
    ),
    Action(
        "correct_fact",
        edits(lambda scene, id, **changes: correct_fact(scene, id, **changes)),
        {
            vol.Required("id"): cv.string,
            **{vol.Optional(name): cv.string for name in _WORDS},
            **_DETAILS,
        },
        SupportsResponse.OPTIONAL,
    ),
    Action(
        "delete_fact",
        edits(lambda scene, id: delete_fact(scene, id)),
        {vol.Required("id"): cv.string},
        SupportsResponse.NONE,
    ),
    Action(
        "resolve_conflict",
        edits(lambda scene, id, keep: resolve_conflict(scene, id, keep)),
        {vol.Required("id"): cv.string, vol.Required("keep"): cv.string},
        SupportsResponse.OPTIONAL,
    ),
)
