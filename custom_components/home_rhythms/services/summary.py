"""The action that compares a period's days with an earlier period's."""

import voluptuous as vol
from homeassistant.helpers.typing import VolDictType
from homeassistant.util import dt as dt_util

from ..engine.model.clock import day_number
from ..engine.report.summary import get_summary
from ..validators import moment
from .action import STYLE, Action, reads


def _day(value: object) -> int:
    """Read a date, or a date and time, as the number of its day."""
    return day_number(dt_util.as_local(dt_util.utc_from_timestamp(moment(value))).date())


SUMMARY_DAYS: VolDictType = {
    vol.Optional(name): _day for name in ("start", "end", "earlier_start", "earlier_end")
}

ACTIONS = (Action("get_summary", reads(get_summary), {**SUMMARY_DAYS, **STYLE}),)
