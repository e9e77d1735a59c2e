"""Actions that list sequences and name one."""

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.report.sequences import list_sequences
from ..engine.upkeep.corrections import name_sequence
from .action import Action, edits, reads
from .queries import PATTERN_FILTERS

# A judgement: it is a card's heading.
MAX_NAME_LENGTH = 100

ACTIONS = (
    Action("list_sequences", reads(list_sequences), PATTERN_FILTERS),
    Action(
        "name_sequence",
        edits(lambda scene, id, name="": name_sequence(scene, id, name)),
        {
            vol.Required("id"): cv.string,
            vol.Optional("name"): vol.All(cv.string, vol.Length(max=MAX_NAME_LENGTH)),
        },
        SupportsResponse.NONE,
    ),
)
