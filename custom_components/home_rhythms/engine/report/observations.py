"""Observations as JSON."""

from collections.abc import Collection

from ..detectors.trends import trend_behind
from ..model.findings import Json, Kind, Observation
from ..scene import Scene
from ..text import findings
from .lists import page


def observation_json(scene: Scene, observation: Observation) -> Json:
    """One observation, with its sentence and evidence put into words."""
    iso = scene.clock.iso_or_none
    return {
        "id": observation.id,
        "kind": observation.kind.value,
        "subject": scene.subject_id(observation.subject),
        "detected_at": iso(observation.detected_at),
        "summary": _summary(scene, observation),
        "evidence": findings.evidence(scene.text, observation, scene.now),
        "evidence_level": observation.evidence_level.value,
        "started_at": iso(observation.started_at),
        "closed_at": iso(observation.closed_at),
        "open": observation.closed_at is None,
        "resolution": observation.resolution,
        "dismissed": scene.ledger.is_dismissed(observation.id),
        "entity_ids": [scene.entity(key).entity_id for key in observation.entities],
        "areas": areas_of(scene, observation),
        "details": _details(scene, observation),
    }


def _summary(scene: Scene, observation: Observation) -> str:
    """Its sentence. A drift is told in a trend's words where both are of one change."""
    if trend := trend_behind(scene, observation):
        told, area = scene.summary(trend), observation.subject.area
        return scene.text.say("trend.instead_of_drift", trend=told, area=area)
    return scene.summary(observation)


def _details(scene: Scene, observation: Observation) -> Json:
    moments = scene.now, observation.closed_at
    also = [findings.sentence(scene.text, message, *moments) for message in observation.also]
    details = {**observation.details, "also": also} if also else dict(observation.details)
    return details | {"note": scene.text.say("note")} if "note" in details else details


def areas_of(scene: Scene, observation: Observation) -> list[str]:
    """The areas that it names or, failing that, those that its entities are in now."""
    areas = observation.areas or (scene.entity(key).area for key in observation.entities)
    return sorted({area for area in (*areas, observation.subject.area) if area})


def list_observations(
    scene: Scene,
    *,
    kinds: Collection[Kind] | None = None,
    entity_id: str | None = None,
    area: str | None = None,
    start: float | None = None,
    end: float | None = None,
    open_only: bool = False,
    include_dismissed: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """A page of the observations that match, newest first, and how many match in all."""
    key = scene.find(entity_id).key if entity_id else None
    rows = [
        row
        for row in (scene.ledger.all_ongoing() if open_only else scene.ledger.observations.values())
        if (not kinds or row.kind in kinds)
        and (key is None or key in row.entities)
        and (area is None or area in areas_of(scene, row))
        and (start is None or row.closed_at is None or row.closed_at >= start)
        and (end is None or row.detected_at <= end)
    ]
    if not include_dismissed:
        rows = scene.ledger.shown(rows)
    rows.sort(key=lambda row: (-row.detected_at, row.id))
    return {
        "observations": [observation_json(scene, row) for row in page(rows, offset, limit)],
        "total": len(rows),
    }
