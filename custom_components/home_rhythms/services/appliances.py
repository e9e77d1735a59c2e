"""Actions that list appliances' runs, and correct how those are found."""

from collections.abc import Callable

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..engine.model import appliances as limits
from ..engine.model.clock import MINUTE
from ..engine.report.appliances import list_runs
from ..engine.upkeep.appliances import set_appliance
from ..validators import end_moment, moment
from .action import PAGE, STYLE, Action, edits, reads

# From what a plug can tell from nothing, to more than a home's supply gives.
LEAST_WATTS, MOST_WATTS = 0.5, 50_000


def _between(least: float, most: float) -> Callable[[object], float]:
    return vol.All(vol.Coerce(float), vol.Range(least, most))


ACTIONS = (
    Action(
        "list_runs",
        reads(list_runs),
        {
            vol.Optional("entity_id"): cv.entity_id,
            vol.Optional("start"): moment,
            vol.Optional("end"): end_moment,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "set_appliance",
        edits(set_appliance),
        {
            vol.Required("entity_id"): cv.entity_id,
            vol.Optional("is_appliance"): cv.boolean,
            vol.Optional("running_above_watts"): _between(LEAST_WATTS, MOST_WATTS),
            vol.Optional("shortest_run_seconds"): _between(
                limits.LEAST_RUN_SECONDS, limits.MOST_RUN_SECONDS
            ),
            vol.Optional("longest_pause_minutes"): _between(
                limits.LEAST_PAUSE_SECONDS // MINUTE, limits.MOST_PAUSE_SECONDS // MINUTE
            ),
        },
        SupportsResponse.OPTIONAL,
    ),
)
