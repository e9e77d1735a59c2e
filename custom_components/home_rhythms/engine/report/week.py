"""The last seven days in a few lines, the most important first."""

from ..alerts import Alert, Answer, alerts
from ..detectors.trends import trend_behind
from ..model.clock import WEEK
from ..model.findings import Json, Kind, Observation
from ..model.situations import Priority
from ..scene import Scene

# A judgement: about what a phone shows of a notification that is unfolded.
SUMMARY_LINES = 5
# The household has said that it need not hear of these.
_WAVED_AWAY = (Answer.NORMAL, Answer.NOT_USEFUL, "dismissed")


def weekly_summary(scene: Scene, *, limit: int = SUMMARY_LINES) -> Json:
    """A `title`, a `message` of at most `limit` findings, and the `total` that the week had.

    A new trend comes first, since no alert has told of it. Then come the alerts, one line each,
    and then the observations that are part of none.
    """
    start = scene.now - WEEK
    every_alert = alerts(scene)
    in_alerts = {row.id for alert in every_alert for row in alert.observations}
    of_week = [row for row in every_alert if row.cleared_at is None or row.cleared_at >= start]
    others = scene.ledger.shown(
        row
        for row in scene.ledger.observations.values()
        if row.id not in in_alerts and (row.closed_at is None or row.closed_at >= start)
        if trend_behind(scene, row) is None
    )
    new_trends = [row for row in others if row.kind is Kind.TREND and row.detected_at >= start]
    findings = [
        *((row, row.detected_at, row.closed_at) for row in new_trends),
        *(
            (row.observations[0], row.raised_at, row.over_at)
            for row in sorted(of_week, key=_alert_order)
            if row.ending not in _WAVED_AWAY
        ),
        *(
            (row, row.detected_at, row.closed_at)
            for row in sorted(others, key=lambda row: _observation_order(row, start))
            if row not in new_trends
        ),
    ]
    lines = [_line(scene, *finding) for finding in findings[:limit]]
    if more := len(findings) - len(lines):
        lines.append(scene.text.say("week.more", count=more))
    return {
        "title": scene.text.say("week.title"),
        "message": "\n".join(lines) or scene.text.say("week.nothing"),
        "total": len(findings),
    }


def _alert_order(alert: Alert) -> tuple[bool, bool]:
    """What is open first, and of each the urgent. Equals keep their order."""
    return alert.cleared_at is not None, alert.priority is not Priority.URGENT


def _observation_order(row: Observation, start: float) -> tuple[bool, bool, bool, int, float]:
    """What is new this week first, so that a routine that stopped long ago does not lead each."""
    traits = row.kind.traits
    is_over = row.closed_at is not None
    return (
        row.detected_at < start,
        not traits.is_unusual,
        is_over,
        -traits.urgency,
        -row.detected_at,
    )


def _line(scene: Scene, row: Observation, noticed_at: float, over_at: float | None) -> str:
    first, summary = scene.clock.day(noticed_at), scene.summary(row)
    if over_at is None:
        return scene.text.say("week.open", summary=summary, first=first)
    last = scene.clock.day(over_at)
    key = "week.one_day" if last == first else "week.days"
    return scene.text.say(key, summary=summary, first=first, last=last)
