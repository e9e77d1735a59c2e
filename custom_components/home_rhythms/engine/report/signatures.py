"""Signatures, layout and radio baselines as JSON."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..detectors.layout import stays_put
from ..detectors.layout.checking import learned_from_of, state_of
from ..detectors.layout.placements import Placement
from ..detectors.radio import is_link
from ..detectors.radio.baseline import Radio, links_by_area, source_of_area
from ..detectors.registry import THINGS
from ..detectors.signatures.classification import measured
from ..detectors.signatures.comparison import compare
from ..detectors.signatures.device_classes import has_signature
from ..detectors.signatures.evidence import unit_of, what_is_usual
from ..detectors.signatures.learning import days_so_far
from ..detectors.signatures.measures import SHAPE
from ..detectors.signatures.signature import (
    Signature,
    signature_of,
    source_of_flow,
    source_of_kin,
    source_of_sensor,
)
from ..model.clock import DAY, HOUR, hhmm
from ..model.entities import Entity, Level
from ..model.findings import Json, Kind
from ..model.messages import Message
from ..model.readings import SLOT_SECONDS
from ..scene import Scene
from ..scoring import deviating
from ..scoring.slot_ranges import LEAST_DAYS
from ..stats.daily_profiles import HOURS, hours_of
from ..stats.quantiles import mean
from ..stats.windows import SLOTS_PER_HOUR
from ..text import refusal
from .lists import mentions, page

# About as many as a chart is pixels wide.
MOST_CHART_POINTS = 720


def signature_scores(scene: Scene) -> dict[str | None, float]:
    """The highest current score by area and, under None, in the home. 1 opens a deviation."""
    return {area: round(score, 1) for area, score in THINGS.latest_scores(scene).items()}


def list_signatures(
    scene: Scene,
    *,
    area: str | None = None,
    text: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """`signatures`, in order of name, and their `total`.

    Each has `entity_id`, `name`, `area`, `unit` (of a meter, that of its rate), `state`
    (`learning`, `usual`, `changed` or `cannot_tell`), `summary`, `behaviour` (`continuous`,
    `cycling` or `on_demand`), `ready`, `learned_days`, `days_needed`, `learned_from`,
    `learned_at`, `evidence_level` and `measures`: by name, its `usual`, `low`, `high` and `unit`.
    """
    entities = [
        entity
        for entity in scene.history.entities.values()
        if _gets_signature(scene, entity)
        and (area is None or entity.area == area)
        and mentions(text or "", [entity])
    ]
    entities.sort(key=lambda entity: (entity.name.casefold(), entity.key))
    rows = [_about(scene, entity) for entity in page(entities, offset, limit)]
    return {"signatures": rows, "total": len(entities)}


def signature_baseline(scene: Scene, entity_id: str, at: float | None = None) -> Json:
    """What is normal for a sensor at an hour.

    A row of `list_signatures`, and `at`; `usual`, `low` and `high`, between which nine readings
    in ten at that hour lie (null while learning); and `hours`, the same for each `hour` of a day.
    """
    entity, signature = _find(scene, entity_id)
    at = scene.now if at is None else at
    hours = [_at_hour(signature, hour) for hour in range(HOURS)]
    return {
        **_about(scene, entity),
        "at": scene.clock.iso(at),
        **hours[scene.clock.local(at).hour],
        "hours": [{"hour": hour, **row} for hour, row in enumerate(hours)] if signature else [],
    }


def signature_chart(scene: Scene, entity_id: str, days: int = 7) -> Json:
    """The last days of a sensor beside what is usual now.

    A row of `list_signatures`, and `start`; `step_seconds`; `readings`, `usual`, `low` and `high`,
    lists of one length with null where nothing was observed or learned; and `deviations`, each
    with `id`, `start`, `end` (null while open) and `summary`.
    """
    entity, signature = _find(scene, entity_id)
    count = max(min(days, scene.settings.retention_days), 1) * DAY // SLOT_SECONDS
    step = math.ceil(count / MOST_CHART_POINTS)
    start = float((scene.now // SLOT_SECONDS - count // step * step) * SLOT_SECONDS)
    slots = scene.history.slots(entity.key, start - HOUR, seeded=True)  # For a meter's first rate.
    if signature:
        slots = measured(slots, signature.classification)
    slots = slots.window(slots.first + SLOTS_PER_HOUR, len(slots) - SLOTS_PER_HOUR)
    columns = {"readings": slots.mean}
    hours = hours_of(scene.clock.wall(slots.starts))
    for name in ("usual", "low", "high"):
        by_hour = getattr(signature.shape, name) if signature else np.full(HOURS, np.nan)
        columns[name] = by_hour[hours]
    deviations = [
        {
            "id": row.id,
            "start": scene.clock.iso(row.started_at or row.detected_at),
            "end": scene.clock.iso_or_none(row.closed_at),
            "summary": scene.summary(row),
        }
        for row in scene.ledger.shown(scene.ledger.observations.values())
        if row.kind in (Kind.SIGNATURE_CHANGED, Kind.LEFT_ON)
        and entity.key in row.entities
        and (row.closed_at or scene.now) >= start
    ]
    return {
        **_about(scene, entity),
        "start": scene.clock.iso(start),
        "step_seconds": step * SLOT_SECONDS,
        **{
            name: [_number(value) for value in mean(column.reshape(-1, step)).tolist()]
            for name, column in columns.items()
        },
        "deviations": deviations,
    }


def compare_signature(scene: Scene, entity_id: str, expected: Sequence[Mapping[str, Any]]) -> Json:
    """Where a sensor's learned normal diverges from a schedule of expected values.

    A period whose `to` is not after its `from` runs into the next day, and a later period replaces
    an earlier one. Fields: a row of `list_signatures`; `compared_hours` and `diverging_hours` of a
    week; and `divergences`, each with `weekdays`, `from`, `to`, `expected`, `learned`, `low`,
    `high`, `sample_days` and `direction` (`higher` or `lower` than expected). Nothing is compared
    while the sensor is learning.
    """
    entity, signature = _find(scene, entity_id)
    stretches = compare(scene, entity, signature, expected) if signature else []
    diverging = [row for row in stretches if row.direction]
    return {
        **_about(scene, entity),
        "compared_hours": round(sum(row.seconds_a_week for row in stretches) / HOUR, 1),
        "diverging_hours": round(sum(row.seconds_a_week for row in diverging) / HOUR, 1),
        "divergences": [
            {
                "weekdays": list(row.weekdays),
                "from": hhmm(row.start),
                "to": hhmm(row.end),
                **{
                    name: _number(getattr(row, name))
                    for name in ("expected", "learned", "low", "high")
                },
                "sample_days": row.days,
                "direction": "higher" if row.direction > 0 else "lower",
            }
            for row in diverging
        ],
    }


def area_baselines(scene: Scene, area: str, at: float | None = None) -> Json:
    """An area's `layout` and `radio`.

    `layout` lists what stays put: `entity_id`, `name`, `trait` (`state`, `position` or `presence`),
    `usual` in words, `in_place`, `learned_from` and `evidence_level`. `radio` is null in an area
    without links, and otherwise has `ready`, `learned_days`, `days_needed`, `learned_from`,
    `learned_at`, `evidence_level` and `links`: `entity_id`, `name`, `unit`, and `usual`, `low` and
    `high` at this hour.
    """
    open_now, things = deviating(scene), []
    for source, placement in scene.shelf(Placement).items():
        entity = scene.entity(placement.entities[0])
        if entity.followed and entity.area == area:
            since = learned_from_of(placement, scene.now)
            things.append(
                {
                    "entity_id": entity.entity_id,
                    "name": entity.name,
                    "trait": placement.trait.value,
                    "usual": scene.text.show(state_of(entity, placement.trait, placement.usual)),
                    "in_place": source not in open_now,
                    "learned_from": scene.clock.iso(since),
                    "evidence_level": scene.history.evidence_level(placement.entities, since).value,
                }
            )
    things.sort(key=lambda row: (row["entity_id"], row["trait"]))
    return {"layout": things, "radio": _radio(scene, area, scene.now if at is None else at)}


def _radio(scene: Scene, area: str, at: float) -> Json | None:
    if not (links := links_by_area(scene).get(area)):
        return None
    radio, hour = scene.shelf(Radio).get(source_of_area(area)), scene.clock.local(at).hour
    rows = []
    for link in sorted(links, key=lambda link: link.entity_id):
        values = [math.nan] * 3
        if radio and link.key in radio.entities:
            values = [column[radio.entities.index(link.key)] for column in radio.at_hour(hour)]
        rows.append(
            {"entity_id": link.entity_id, "name": link.name, "unit": link.unit}
            | dict(zip(("usual", "low", "high"), map(_number, values), strict=True))
        )
    return {**_learning(scene, radio, links), "links": rows}


def _gets_signature(scene: Scene, entity: Entity) -> bool:
    """Whether the sensor gets a signature: it is numeric, and not of a thing that stays put."""
    return has_signature(entity) and not stays_put(scene, entity.key)


def _find(scene: Scene, entity_id: str) -> tuple[Entity, Signature | None]:
    entity = scene.find(entity_id)
    if not _gets_signature(scene, entity):
        numeric = is_link(entity) or has_signature(entity)
        code = "no_signature.part_of_area" if numeric else "no_signature.not_numeric"
        raise refusal(code, entity_id=entity_id)
    return entity, signature_of(scene, entity)


def _about(scene: Scene, entity: Entity) -> Json:
    signature = signature_of(scene, entity)
    unit = unit_of(entity, signature.classification if signature else None)
    usual = what_is_usual(entity, signature) if signature else Message.of("signature.learning")
    measures = (
        {
            measure.name: {
                **{
                    end: _number(getattr(signature.bands[measure.name], end))
                    for end in ("usual", "low", "high")
                },
                "unit": measure.unit or unit,
            }
            for measure in signature.measures
            if measure is not SHAPE
        }
        if signature
        else {}
    )
    return {
        "entity_id": entity.entity_id,
        "name": entity.name,
        "area": entity.area,
        "unit": unit,
        "state": _state(scene, entity) if signature else "learning",
        "summary": scene.text.tell(usual),
        "behaviour": signature.classification.behaviour.value if signature else None,
        **_learning(scene, signature, [entity]),
        "measures": measures,
    }


def _state(scene: Scene, entity: Entity) -> str:
    if not scene.history.observed(entity.key, scene.now - SLOT_SECONDS):
        return "cannot_tell"
    sources = {source_of_sensor(entity.key), source_of_flow(entity.key), source_of_kin(entity)}
    return "changed" if sources & deviating(scene).keys() else "usual"


def _learning(scene: Scene, baseline: Signature | Radio | None, entities: list[Entity]) -> Json:
    if baseline is None:
        level, days = None, max(days_so_far(scene, entity) for entity in entities)
    else:
        level = scene.history.evidence_level(baseline.entities, baseline.learned_from).value
        days = len(baseline.days)
        starts = (scene.history.first_seen(key) or scene.now for key in baseline.entities)
        if baseline.learned_from < min(starts) - SLOT_SECONDS:  # It rests on long-term statistics.
            level = min(level, Level.IMPORTED.value)
    return {
        "ready": baseline is not None,
        "learned_days": days,
        "days_needed": LEAST_DAYS,
        "learned_from": baseline and scene.clock.iso(baseline.learned_from),
        "learned_at": baseline and scene.clock.iso(baseline.learned_at),
        "evidence_level": level,
    }


def _at_hour(signature: Signature | None, hour: int) -> Json:
    return {
        name: _number(getattr(signature.shape, name)[hour]) if signature else None
        for name in ("usual", "low", "high")
    }


def _number(value: float) -> float | None:
    """To the digits that a stored reading has."""
    return None if math.isnan(value) else float(f"{value:.5g}") + 0.0
