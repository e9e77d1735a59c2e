"""Alerts, and the sources that have been quietened, as JSON."""

import math
from dataclasses import replace

from ..alerts import Alert, alerts, answers_to, quietened
from ..model.findings import Json
from ..model.situations import Priority, Situation
from ..outbox import Outbox
from ..scene import Scene
from ..text import LANGUAGES, Style, Writer
from ..text.findings import title
from .lists import page


def alert_json(scene: Scene, alert: Alert) -> Json:
    """One alert. Its sentence is that of its main observation."""
    iso, reply, observations = scene.clock.iso_or_none, alert.reply, alert.observations
    return {
        "id": alert.id,
        "priority": alert.priority.value,
        "situation": alert.situation.value,
        "title": _title(scene.text, alert),
        "summary": scene.summary(observations[0]),
        "raised_at": iso(alert.raised_at),
        "cleared_at": iso(alert.cleared_at),
        "open": alert.cleared_at is None,
        "ending": alert.ending,
        "kinds": list(dict.fromkeys(row.kind.value for row in observations)),
        "entity_ids": [scene.entity(key).entity_id for key in alert.entities],
        "observation_ids": [row.id for row in observations],
        "is_question": alert.situation is Situation.GUESTS,
        "answers": [row.value for row in answers_to(alert)],
        "answer": reply and reply.answer.value,
        "snoozed_until": iso(reply.snoozed_until if reply else None),
        "is_news": alert.raised_at > Outbox(scene.history.store).silence.earliest,
    }


def open_titles(scene: Scene) -> dict[str, dict[str, str]]:
    """The open alerts' titles, by id and then by language."""
    writers = {one: replace(scene.text, style=Style(one)) for one in LANGUAGES}
    return {
        alert.id: {language: _title(text, alert) for language, text in writers.items()}
        for alert in alerts(scene)
        if alert.cleared_at is None
    }


def _title(text: Writer, alert: Alert) -> str:
    its_own = title(text, alert.observations[0])
    return its_own or text.say("alert.heading", situation=alert.situation.value)


def list_alerts(
    scene: Scene,
    *,
    open_only: bool = False,
    priority: Priority | str | None = None,
    start: float | None = None,
    end: float | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """A page of the alerts that match, and how many match in all.

    The open ones come first, the worst of them first, and then the newest.
    """
    rows = [
        row
        for row in alerts(scene)
        if (not open_only or row.cleared_at is None)
        and (priority is None or row.priority == priority)
        and (start is None or row.cleared_at is None or row.cleared_at >= start)
        and (end is None or row.raised_at <= end)
    ]
    shown = page(rows, offset, limit)
    return {"alerts": [alert_json(scene, row) for row in shown], "total": len(rows)}


def quietened_json(scene: Scene) -> list[Json]:
    """The sources that raise no alert now, each with why, and until when."""
    return [
        {
            "id": row.source.id,
            "situation": row.source.situation.value,
            "entity_ids": [scene.entity(key).entity_id for key in row.source.entities],
            "summary": scene.text.sentence(
                "alert.quiet.of_entity" if row.source.entities else "alert.quiet.of_home",
                entity=next(iter(row.source.entities), None),
                situation=row.source.situation.value,
                reason=row.reason.value,
            ),
            "reason": row.reason.value,
            "since": scene.clock.iso(row.since),
            "until": None if row.until == math.inf else scene.clock.iso(row.until),
        }
        for row in quietened(scene)
    ]
