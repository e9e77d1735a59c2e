"""Alerts with their evidence, for the panel, the card and the report."""

from contextlib import suppress

from ..alerts import Alert, alerts
from ..extract.taxonomy import TRAITS, source_of
from ..model.clock import DAY
from ..model.errors import RhythmsError
from ..model.findings import Json, Kind
from ..scene import Scene
from .alerts import alert_json, quietened_json
from .lists import page
from .observations import areas_of
from .pages import finding_json
from .rhythms import actogram
from .signatures import signature_chart

# Enough to see why it was raised. The rest are in the log.
MOST_FINDINGS = 5
# Four of each weekday in an actogram, and a week in a chart, where a day must be easy to make out.
ACTOGRAM_DAYS, CHART_DAYS = 28, 7
ALERT_GROUPS = ("open", "cleared")


def alerts_page(scene: Scene, *, group: str, linked: str = "", offset: int, limit: int) -> Json:
    """The `open` alerts, the worst first, or the `cleared` ones, the newest first.

    The alert with the id `linked` leads, whichever it is. Each row has its `findings` and, if it is
    open or leads, perhaps a `chart` or an `actogram`.
    """
    rows = [
        row
        for row in alerts(scene)
        if row.id == linked or (row.cleared_at is None) == (group == "open")
    ]
    rows.sort(key=lambda row: row.id != linked)
    shown = [
        alert_json(scene, row)
        | {"findings": [finding_json(scene, it.id) for it in row.observations[:MOST_FINDINGS]]}
        | (_picture(scene, row) if group == "open" else {})
        for row in page(rows, offset, limit)
    ]
    return {"rows": shown, "total": len(rows)}


def quietened_page(scene: Scene, *, offset: int, limit: int) -> Json:
    """The sources that raise no alert now."""
    rows = quietened_json(scene)
    return {"rows": page(rows, offset, limit), "total": len(rows)}


def card_alerts(scene: Scene, area: str | None = None, entity_id: str | None = None) -> list[Json]:
    """The open alerts about an entity, an area or else the home, the worst first.

    A row has its `priority`, its `summary`, and the `entity_ids` that it rests on.
    """
    found = []
    for alert in alerts(scene):
        about = [scene.entity(key).entity_id for key in alert.entities]
        main = alert.observations[0]
        in_area = area is None or area in areas_of(scene, main)
        if alert.cleared_at is None and in_area and (entity_id is None or entity_id in about):
            keys = (*main.entities, *scene.history.presence_keys)
            rests_on = [*about, *(scene.entity(key).entity_id for key in keys)]
            row = {"priority": alert.priority.value, "summary": scene.summary(main)}
            found.append(row | {"entity_ids": rests_on})
    return found


def _picture(scene: Scene, alert: Alert) -> Json:
    """The readings of the one sensor that it is about, or else the days of its event.

    Both end now, so an alert that cleared before the chart would begin has neither.
    """
    if (alert.cleared_at or scene.now) < scene.now - CHART_DAYS * DAY:
        return {}
    main = alert.observations[0]
    key = main.subject.key
    if key is None and len(alert.entities) == 1:
        (key,) = alert.entities
    if key is None:
        return {}
    entity = scene.entity(key)
    if main.kind is not Kind.DORMANT and main.kind is not Kind.ROUTINE_LATE:
        with suppress(RhythmsError):  # It has no readings of its own.
            return {"chart": signature_chart(scene, entity.entity_id, CHART_DAYS)}
    begins = (word for word in source_of(entity).words if word in TRAITS and not TRAITS[word].ends)
    word = main.subject.word or next(begins, None)
    # An actogram shows when things happen, and not how long they last.
    if word is None or main.kind is Kind.LEFT_ON:
        return {}
    with suppress(RhythmsError):  # The entity has become another sort of thing.
        return {"actogram": actogram(scene, f"{entity.entity_id}:{word}", ACTOGRAM_DAYS)}
    return {}
