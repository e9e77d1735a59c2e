"""Actions that list and answer alerts, sum up the week and send a test."""

from typing import Any

import voluptuous as vol
from homeassistant.core import SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..coordinator import RhythmsCoordinator
from ..engine.alerts import Answer, answer, hear_again
from ..engine.alerts.answering import SNOOZE_SECONDS
from ..engine.model.clock import MINUTE, WEEK
from ..engine.model.findings import Json
from ..engine.model.situations import Priority
from ..engine.report.alerts import list_alerts
from ..engine.report.week import SUMMARY_LINES, weekly_summary
from ..engine.scene import Scene
from ..notifications.notifier import NOTIFIER
from ..validators import count_up_to, end_moment, moment
from .action import MAX_PAGE_SIZE, PAGE, STYLE, Action, edits, reads

# A judgement: for longer than this, "OK" is the answer.
MAX_SNOOZE_MINUTES = WEEK // MINUTE


def _answer(scene: Scene, **data: Any) -> None:
    answer(scene, data["id"], data["answer"], data["snooze_minutes"] * MINUTE)


def _as_typed(value: object) -> object:
    """YAML reads a bare `yes` or `no` as a boolean."""
    return (Answer.YES if value else Answer.NO) if isinstance(value, bool) else value


async def _send_test(coordinator: RhythmsCoordinator, data: Json) -> None:
    await coordinator.hass.data[NOTIFIER].async_send_test(data.get("targets"), data["urgent"])


_ID = {vol.Required("id"): cv.string}
_NONE = SupportsResponse.NONE

ACTIONS = (
    Action(
        "list_alerts",
        reads(list_alerts),
        {
            vol.Optional("priority"): vol.Coerce(Priority),
            vol.Optional("start"): moment,
            vol.Optional("end"): end_moment,
            vol.Optional("open_only"): cv.boolean,
            **PAGE,
            **STYLE,
        },
    ),
    Action(
        "answer_alert",
        edits(_answer),
        {
            **_ID,
            vol.Required("answer"): vol.All(_as_typed, vol.Coerce(Answer)),
            vol.Optional("snooze_minutes", default=SNOOZE_SECONDS // MINUTE): count_up_to(
                MAX_SNOOZE_MINUTES
            ),
        },
        _NONE,
    ),
    Action("hear_again", edits(lambda scene, id: hear_again(scene, id)), _ID, _NONE),
    Action(
        "get_weekly_summary",
        reads(weekly_summary),
        {vol.Optional("limit", default=SUMMARY_LINES): count_up_to(MAX_PAGE_SIZE), **STYLE},
    ),
    Action(
        "send_test_notification",
        _send_test,
        {
            vol.Optional("targets"): vol.All(cv.ensure_list, [cv.string]),
            vol.Optional("urgent", default=False): cv.boolean,
        },
        _NONE,
    ),
)
