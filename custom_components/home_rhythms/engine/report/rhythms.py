"""Rhythms as JSON: ranked by what matters now, and drawn as an actogram."""

import numpy as np

from ..detectors.rhythms import Rhythm, episodes, rhythms
from ..detectors.rhythms.dormancy import due_windows
from ..detectors.rhythms.messages import describe
from ..detectors.rhythms.rhythm import shelf_id, usual_time_json
from ..model.clock import DAY, MINUTE, date_of, hhmm, weekday
from ..model.entities import EventType
from ..model.findings import Json, Kind, Observation
from ..model.settings import MAX_SALIENCE_WEIGHT, Settings
from ..model.spans import Spans
from ..scene import Scene
from ..stats.flurries import firsts
from ..suggestions import can_draft
from .lists import mentions, page

# As many days as events are kept by default. It bounds the size of an answer.
MAX_ACTOGRAM_DAYS = 400
# Finer than a screen can show, and at most 288 marks a day for the busiest sensor.
MARK_SECONDS = 5 * MINUTE


def list_rhythms(
    scene: Scene,
    *,
    entity_id: str | None = None,
    area: str | None = None,
    pattern_type: str | None = None,
    dormant: bool | None = None,
    text: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """`{"rhythms": [...], "total": n}`, the most salient first.

    A row has the fields that docs/actions.md lists, among them `entity_id`, `name`, `area`,
    `summary`, `usual_times` (each with `time`, `from`, `to` and `weekdays`), `last_seen`,
    `skip_share`, `goes_on_when_away`, `dormancy_id` (the open observation), `salience`,
    `salience_boost` and `draftable`.
    """
    key = scene.find(entity_id).key if entity_id else None
    ranked = []
    for rhythm in rhythms(scene):
        if (
            key in (None, rhythm.event.key)
            and area in (None, scene.entity(rhythm.event.key).area)
            and pattern_type in (None, rhythm.shape.pattern_type)
            and (not text or _mentions(scene, rhythm.event, text))
        ):
            last_seen = scene.history.last_event(rhythm.event) or rhythm.last_seen
            if dormant in (None, _dormancy(scene, rhythm, last_seen) is not None):
                score = sum(salience(rhythm, scene.now - last_seen, scene.settings))
                ranked.append((-score, scene.event_id(rhythm.event), rhythm, last_seen))
    ranked.sort(key=lambda row: row[:2])
    rows = [_row(scene, rhythm, last) for _, _, rhythm, last in page(ranked, offset, limit)]
    return {"rhythms": rows, "total": len(ranked)}


def salience(rhythm: Rhythm, since_seconds: float, settings: Settings) -> tuple[float, float]:
    """The base, from recency and frequency in equal parts, and the boost for being about due."""
    mean = rhythm.shape.mean_seconds
    base = (DAY / (DAY + since_seconds) + DAY / (DAY + mean)) / 2
    weight = settings.salience_weight
    if not settings.salience_override:
        weight = min(weight, MAX_SALIENCE_WEIGHT)
    return base, weight * rhythm.confidence * max(0, 1 - abs(since_seconds - mean) / mean)


def actogram(scene: Scene, event: str, days: int) -> Json:
    """An event type's last days, oldest first. It need not have a rhythm.

    Returns `event`, `name`, `rhythm` (a row of `list_rhythms`, or None), `usual` (windows, each
    with `time`, `from`, `to` and `weekdays`) and `days`. A day has `date`, `weekday`, `count`,
    `events` (at most one in five minutes), `unobserved`, `away` and `excluded` (each a list of
    `[from, to]`) and `until` (86400, or less today). Times are wall-clock seconds after midnight;
    a usual window near midnight has a negative `from`, or a `to` beyond 86400.
    """
    found, clock, history = scene.find_event(event), scene.clock, scene.history
    today = clock.day(scene.now)
    first = today - min(max(days, 1), MAX_ACTOGRAM_DAYS) + 1
    start = clock.at(first)
    times = history.times(found, start)
    # Events that are no longer kept must not look like days on which nothing happened.
    observed = history.observed(found.key, max(start, history.kept_since))
    shaded = {
        "unobserved": Spans.of([(start, scene.now)]) - observed,
        "away": history.away(max(start, history.kept_since)),
        "excluded": history.excluded,
    }
    rows = []
    for day in range(first, today + 1):
        begins, midnight = clock.at(day), clock.at(day + 1)
        ends = min(midnight, scene.now)
        marks = clock.wall(times[slice(*times.searchsorted([begins, midnight]))]) - day * DAY
        rows.append(
            {
                "date": date_of(day).isoformat(),
                "weekday": weekday(day),
                "count": len(marks),
                "events": marks[firsts(marks // MARK_SECONDS)].astype(int).tolist(),
                "until": round(float(clock.wall(np.array([ends]))[0]) - day * DAY),
                **{name: _on_day(scene, it.clip(begins, ends), day) for name, it in shaded.items()},
            }
        )
    rhythm = scene.shelf(Rhythm).get(shelf_id(found))
    if rhythm and rhythm.shape.pattern_type not in scene.settings.rhythm_types:
        rhythm = None
    return {
        "event": scene.event_id(found),
        "name": _name(scene, found),
        "rhythm": rhythm and _row(scene, rhythm, history.last_event(found) or rhythm.last_seen),
        "usual": [
            {"time": row.time, "from": row.start, "to": row.end, "weekdays": list(row.weekdays)}
            for row in (rhythm.shape.told_times if rhythm else ())
        ],
        "days": rows,
    }


def _row(scene: Scene, rhythm: Rhythm, last_seen: float) -> Json:
    entity, shape, clock = scene.entity(rhythm.event.key), rhythm.shape, scene.clock
    dormancy = _dormancy(scene, rhythm, last_seen)
    base, boost = salience(rhythm, scene.now - last_seen, scene.settings)
    predicted = scene.settings.predict_next_window and dormancy is None
    window = _next_window(scene, rhythm, last_seen) if predicted else (None, None)
    return {
        "event": scene.event_id(rhythm.event),
        "entity_id": entity.entity_id,
        "name": _name(scene, rhythm.event),
        "area": entity.area,
        "summary": scene.text.tell(describe(rhythm)),
        "pattern_type": shape.pattern_type,
        "dormant": dormancy is not None,
        "dormancy_id": dormancy and dormancy.id,
        "usual_weekdays": list(shape.weekdays),
        "usual_time": hhmm(shape.told_times[0].time) if shape.told_times else None,
        "usual_times": [usual_time_json(usual) for usual in shape.told_times],
        "mean_interval_days": round(shape.mean_seconds / DAY, 4),
        "std_interval_days": round(shape.std_seconds / DAY, 4),
        "coefficient_of_variation": round(shape.variation, 4),
        "sample_count": shape.occasions,
        "skip_share": round(rhythm.patience.skip_share, 3)
        if shape.steady and rhythm.patience
        else None,
        "goes_on_when_away": rhythm.goes_on_when_away,
        "last_seen": clock.iso(last_seen),
        "first_detected_at": clock.iso(rhythm.first_detected_at),
        "last_updated_at": clock.iso(rhythm.updated_at),
        "pattern_version": rhythm.version,
        "confidence": round(rhythm.confidence, 3),
        "next_expected_window_start": clock.iso_or_none(window[0]),
        "next_expected_window_end": clock.iso_or_none(window[1]),
        "salience": round(base + boost, 4),
        "salience_boost": round(boost, 4),
        "draftable": can_draft(scene, event=scene.event_id(rhythm.event)),
    }


def _dormancy(scene: Scene, rhythm: Rhythm, last_seen: float) -> Observation | None:
    """The open episode that covers it: its own, or that of the word it takes turns with."""
    episode = scene.ledger.ongoing(episodes.topic(Kind.DORMANT, rhythm.event))
    return episode if episode and last_seen <= episode.detected_at else None


def _next_window(
    scene: Scene, rhythm: Rhythm, last_seen: float
) -> tuple[float, float] | tuple[None, None]:
    """The first window since the last event that is not yet over."""
    shape, clock = rhythm.shape, scene.clock
    windows: list[tuple[float, float]] = []
    if shape.by_clock:
        today = clock.day(scene.now)
        windows = [
            (clock.at(day, usual.start), clock.at(day, usual.end))
            for day in range(today - 1, today + 9)
            for usual in shape.told_times
            if weekday(day) in usual.weekdays
        ]
    elif shape.steady:
        until = scene.now + 2 * shape.mean_seconds
        starts, ends = due_windows(shape, clock, np.array([last_seen]), until)
        windows = list(zip(starts.round().tolist(), ends.round().tolist(), strict=True))
    coming = [(start, end) for start, end in windows if start > last_seen and end > scene.now]
    return min(coming) if coming else (None, None)


def _name(scene: Scene, event: EventType) -> str:
    return scene.text.sentence("event.does", entity=event.key, word=event.word)


def _mentions(scene: Scene, event: EventType, text: str) -> bool:
    return mentions(text, [scene.entity(event.key)], _name(scene, event), scene.event_id(event))


def _on_day(scene: Scene, spans: Spans, day: int) -> list[list[int]]:
    starts, ends = (scene.clock.wall(edge) - day * DAY for edge in (spans.starts, spans.ends))
    return [[round(start), round(end)] for start, end in Spans.merged(starts, ends, MINUTE)]
