"""A-then-B patterns as JSON."""

import math
from collections.abc import Iterator

from ..detectors.patterns.model import DELAY_BINS, Mined, Pattern, Purpose, Status, Variant, Window
from ..detectors.patterns.ranking import Ranked, ranked
from ..detectors.patterns.totals import Totals, clause, describe
from ..detectors.sequences import Window as SequenceWindow
from ..model.findings import Json
from ..scene import Scene
from ..suggestions.existing import stopped_since
from ..text import refusal
from .folding import Folding
from .lists import mentions, page

# The summary is part of every snapshot, so it lists only a few. A judgement.
STRONGEST_SHOWN = 5
# With fewer days to compare, only the busiest sensors can beat "it is just the time of day".
READY_AFTER_DAYS = 7


def list_patterns(
    scene: Scene,
    *,
    status: str | None = None,
    entity_id: str | None = None,
    area: str | None = None,
    text: str | None = None,
    folded: bool | None = None,
    sequence_id: str | None = None,
    include_dismissed: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """{"patterns": [...], "total": n}: by status and strength, then repeats, then trivia.

    A row has `id`, `event_a`, `event_b`, `text_a`, `text_b`, `areas`, `status`, `summary`,
    `discovered_at`, `confirmed_at`, `lag_window_seconds`, `raw_count`, `anchor_count`,
    `anchor_hits`, `expected_count`, `follow_rate`, `typical_delay_seconds`, `strength`, `p_value`
    and `corrected_threshold` (both of the discovery), `trivial`, `trivial_reason`, `dismissed`,
    `repeats` (the id of a row that says the same), `evidence_level`, `windows`, `variants` (the
    other words of the two entities) and `note`. One that no longer holds is `unconfirmed`, and
    has a `confirmed_at`. `folded` is None for a pair that stands alone, and else `sequence`,
    `repeat` or `trivial`, with a `folded_text` that says why, and perhaps a `sequence_id`.

    `automation_stopped_at` is when an automation last made it happen, if that has stopped working.

    A window has `kind`, `outcome`, `start`, `end`, the four counts, `p_value` and `threshold`.
    """
    key = scene.find(entity_id).key if entity_id else None
    folding = Folding(scene)
    rows = [
        row
        for row in (folding.within[sequence_id] if sequence_id else folding.rows)
        if (status is None or row.status == status)
        and (key is None or key in row.pattern.entities)
        and (area is None or area in scene.areas_of(row.pattern.entities))
        and (not text or _mentions(scene, row, text))
        and (folded is None or folded == (folding.fold(row) is not None))
        and (include_dismissed or not scene.ledger.is_dismissed(row.pattern.id))
    ]
    return {
        "patterns": [_row_json(scene, folding, row) for row in page(rows, offset, limit)],
        "total": len(rows),
    }


def pattern_rows(scene: Scene) -> Iterator[Json]:
    """The rows of the whole list, each made only when it is needed."""
    folding = Folding(scene)
    shown = (row for row in folding.rows if not scene.ledger.is_dismissed(row.pattern.id))
    return (_row_json(scene, folding, row) for row in shown)


def pattern_detail(scene: Scene, pattern_id: str) -> Json:
    """A row of the list, plus `delay_histogram`: {"edges_seconds", "counts"}."""
    if (pattern := scene.shelf(Pattern).get(pattern_id)) is None:
        raise refusal("unknown_pattern", id=pattern_id)
    folding = Folding(scene)
    row = next(row for row in folding.rows if row.pattern is pattern)
    variant = row.totals.variant
    width = variant.lag_seconds / DELAY_BINS
    counts = map(sum, zip(*(window.delays for window in variant.current), strict=True))
    histogram = {
        "edges_seconds": [index * width for index in range(DELAY_BINS + 1)],
        "counts": list(counts),
    }
    return {**_row_json(scene, folding, row), "delay_histogram": histogram}


def pattern_summary(scene: Scene) -> dict[str, Json]:
    """For each status, the `count` and the `strongest` few. Dismissed patterns are left out.

    Trivia and repeats are counted, but never among the strongest. A row has `id`, `event_a`,
    `event_b`, `lag_window_seconds`, `follow_rate` (to a tenth, so it seldom changes) and `note`.
    """
    summary: dict[str, Json] = {status.value: {"count": 0, "strongest": []} for status in Status}
    for row in ranked(scene):
        if scene.ledger.is_dismissed(row.pattern.id):
            continue
        entry = summary[row.status]
        entry["count"] += 1
        if row.is_news and len(entry["strongest"]) < STRONGEST_SHOWN:
            entry["strongest"].append(
                {
                    "id": row.pattern.id,
                    **_claim(scene, row.pattern, row.totals.variant),
                    "follow_rate": round(row.totals.follow_rate, 1),
                    "note": scene.text.say("note"),
                }
            )
    return summary


def is_pattern(scene: Scene, pattern_id: str) -> bool:
    """Whether a pattern has this id."""
    return pattern_id in scene.shelf(Pattern)


def pattern_readiness(scene: Scene) -> Json:
    """Whether the last cycle had enough data, so that an empty list means something.

    `reason` is None, `too_few_days` or `too_few_events`; `days_needed` is how many more.
    """
    mined = scene.shelf(Mined).get("last")
    observed_days = mined.observed_days if mined else 0.0
    missing = min(READY_AFTER_DAYS, scene.settings.discovery_days - 1) - observed_days
    reason = None
    if not scene.shelf(Pattern):
        reason = (
            "too_few_days" if missing > 0 else None if mined and mined.tests else "too_few_events"
        )
    return {
        "ready": reason is None,
        "reason": reason,
        "observed_days": observed_days,
        "days_needed": math.ceil(missing) if reason == "too_few_days" else 0,
    }


def _mentions(scene: Scene, row: Ranked, text: str) -> bool:
    pattern = row.pattern
    words = (word for variant in pattern.variants for word in (variant.word_a, variant.word_b))
    shown = (scene.text.tell(clause(one)) for one in pattern.event_types(row.totals.variant))
    return mentions(text, map(scene.entity, pattern.entities), *words, *shown)


def _claim(scene: Scene, pattern: Pattern, variant: Variant) -> Json:
    a, b = map(scene.event_id, pattern.event_types(variant))
    return {"event_a": a, "event_b": b, "lag_window_seconds": variant.lag_seconds}


def _counts(counted: Totals | Window) -> Json:
    return {
        "raw_count": counted.raw_count,
        "anchor_count": counted.anchors,
        "anchor_hits": counted.hits,
        "expected_count": round(counted.expected, 2),
    }


def _row_json(scene: Scene, folding: Folding, row: Ranked) -> Json:
    fold = folding.fold(row)
    pattern, totals, variant = row.pattern, row.totals, row.totals.variant
    text_a, text_b = (scene.text.tell(clause(one)) for one in pattern.event_types(variant))
    summary = scene.text.tell(describe(pattern, totals))
    is_confirmed = variant.status is Status.CONFIRMED
    if stopped := stopped_since(scene, *pattern.event_types(variant)) if is_confirmed else None:
        day = scene.clock.day(stopped)
        summary = scene.text.say("existing.pattern_stopped", summary=summary, day=day)
    return {
        "id": pattern.id,
        **_claim(scene, pattern, variant),
        "text_a": text_a,
        "text_b": text_b,
        "areas": scene.areas_of(pattern.entities),
        "status": variant.status.value,
        "summary": summary,
        "automation_stopped_at": scene.clock.iso_or_none(stopped),
        "discovered_at": scene.clock.iso(pattern.discovered_at),
        "confirmed_at": scene.clock.iso_or_none(pattern.confirmed_at),
        **_counts(totals),
        "follow_rate": round(totals.follow_rate, 3),
        "typical_delay_seconds": totals.typical_delay_seconds,
        "strength": round(totals.strength, 3),
        "p_value": variant.discovery.p_value,
        "corrected_threshold": variant.discovery.threshold,
        "trivial": row.trivia is not None,
        "trivial_reason": row.trivia and row.trivia.value,
        "repeats": row.repeats and row.repeats.pattern.id,
        "sequence_id": fold and fold.sequence_id,
        "folded": fold and fold.reason,
        "folded_text": fold and folding.why(fold),
        "dismissed": scene.ledger.is_dismissed(pattern.id),
        "evidence_level": totals.level.value,
        "windows": [window_json(scene, row, _counts(row)) for row in variant.windows],
        "variants": [
            {
                **_claim(scene, pattern, other),
                "status": other.status.value,
                **_counts(Totals.of(other)),
            }
            for other in pattern.variants
            if other is not variant
        ],
        "note": scene.text.say("note"),
    }


def window_json(scene: Scene, window: Window | SequenceWindow, counts: Json) -> Json:
    """A pattern's or a sequence's window. Windows that were added together have no verdict."""
    tested = window.purpose is not Purpose.EARLIER
    return {
        "kind": window.purpose.value,
        "outcome": window.outcome.value if tested else None,
        "start": scene.clock.iso(window.start),
        "end": scene.clock.iso(window.end),
        **counts,
        "p_value": window.p_value if tested else None,
        "threshold": window.threshold if tested else None,
    }
