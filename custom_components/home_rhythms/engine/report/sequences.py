"""Sequences as JSON."""

from functools import reduce

from ..detectors.patterns import Status
from ..detectors.patterns.totals import clause
from ..detectors.rhythms.messages import times_said
from ..detectors.sequences import Chain, Sequence, SequenceName, Window
from ..model.clock import hhmm
from ..model.findings import Json
from ..model.messages import Message
from ..scene import Scene
from ..text import refusal
from .folding import Folding
from .lists import mentions, page
from .patterns import window_json
from .sequence_titles import in_order_of_the_day, titles


def list_sequences(
    scene: Scene,
    *,
    status: str | None = None,
    entity_id: str | None = None,
    area: str | None = None,
    text: str | None = None,
    include_dismissed: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Json:
    """{"sequences": [...], "total": n}: by status, and then through the day.

    docs/actions.md lists a row's fields.
    """
    key = scene.find(entity_id).key if entity_id else None
    called = titles(scene)
    rows = [
        row
        for row in in_order_of_the_day(scene)
        if (status is None or row.status == status)
        and (key is None or key in row.entities)
        and (area is None or area in scene.areas_of(row.entities))
        and (not text or _mentions(scene, row, called[row.id], text))
        and (include_dismissed or not scene.ledger.is_dismissed(row.id))
    ]
    within = Folding(scene).within if rows else {}
    shown = [
        _row_json(scene, row, called[row.id], [pair.pattern.id for pair in within[row.id]])
        for row in page(rows, offset, limit)
    ]
    return {"sequences": shown, "total": len(rows)}


def find_sequence(scene: Scene, sequence_id: str) -> Sequence:
    """The sequence with this id. An unknown id is refused."""
    if (sequence := scene.shelf(Sequence).get(sequence_id)) is None:
        raise refusal("unknown_sequence", id=sequence_id)
    return sequence


def _labels(scene: Scene, chain: Chain) -> list[str]:
    return [scene.text.sentence("event.does", entity=s.key, word=s.word) for s in chain.steps]


def _mentions(scene: Scene, sequence: Sequence, title: str, text: str) -> bool:
    shown = (_summary(scene, sequence, title), *map(scene.event_id, sequence.chain.events))
    return mentions(text, map(scene.entity, sequence.entities), *shown)


def _row_json(scene: Scene, sequence: Sequence, title: str, pattern_ids: list[str]) -> Json:
    chain, windows, clock = sequence.chain, sequence.windows, scene.clock
    events, named = [*map(scene.event_id, chain.events)], scene.shelf(SequenceName).get(sequence.id)
    columns = chain.steps, events, _labels(scene, chain), (None, *sequence.delays)
    return {
        "id": sequence.id,
        "name": named and named.name,
        "title": title,
        "summary": _summary(scene, sequence, title),
        "status": sequence.status.value,
        "events": events,
        "steps": [
            {
                "event": event,
                "entity_id": scene.entity(step.key).entity_id,
                "label": label,
                "delay_seconds": delay,
                "within_seconds": step.within_seconds or None,
            }
            for step, event, label, delay in zip(*columns, strict=True)
        ],
        "duration_seconds": round(sum(sequence.delays), 1),
        "usual_time": hhmm(sequence.usual_times[0].time) if sequence.usual_times else None,
        "usual_times": [
            {"time": hhmm(row.time), "weekdays": list(row.weekdays)} for row in sequence.usual_times
        ],
        "areas": scene.areas_of(sequence.entities),
        **_counts(*windows),
        "p_value": windows[0].p_value,
        "corrected_threshold": windows[0].threshold,
        "discovered_at": clock.iso(sequence.discovered_at),
        "confirmed_at": clock.iso_or_none(sequence.confirmed_at),
        "evidence_level": min(window.level for window in windows).value,
        "windows": [window_json(scene, row, _counts(row)) for row in windows],
        "pattern_ids": pattern_ids,
        "watch": _watch_json(chain, events),
        "dismissed": scene.ledger.is_dismissed(sequence.id),
        "note": scene.text.say("note"),
    }


def _summary(scene: Scene, sequence: Sequence, title: str) -> str:
    *earlier, last = map(clause, sequence.chain.events)
    told = reduce(lambda told, step: Message.of("sequence.next", earlier=told, step=step), earlier)
    times = times_said(sequence.usual_times, tuple(range(7)))
    return scene.text.say(
        "sequence.with_times" if times else "sequence.plain",
        title=title,
        times=times,
        steps=Message.of("sequence.then", earlier=told, step=last),
        evidence=_evidence(sequence),
    )


def _evidence(sequence: Sequence) -> Message:
    if sequence.status is Status.UNCONFIRMED:
        last = sequence.windows[-1]
        key = "sequence.stopped" if sequence.confirmed_at else "sequence.failed"
        return Message.of(key, finished=last.finished, seconds=last.end - last.start)
    expected = sum(window.expected for window in sequence.windows)
    return Message.of(
        "sequence.confirmed" if sequence.status is Status.CONFIRMED else "sequence.candidate",
        finished=sequence.count,
        expected=0 if expected < 1 else round(expected),
    )


def _counts(*windows: Window) -> Json:
    return {
        "count": sum(window.finished for window in windows),
        "begun_count": sum(window.begun for window in windows),
        "expected_count": round(sum(window.expected for window in windows), 2),
    }


def _watch_json(chain: Chain, events: list[str]) -> Json:
    """The fields of the watch for "it began and did not finish"."""
    watch: Json = {"kind": "sequence", "after": events[: chain.opening], "events": events[-1:]}
    watch["step_seconds"] = [step.within_seconds for step in chain.steps[1 : chain.opening]]
    if chain.hours:
        watch |= {"not_before": hhmm(chain.hours[0]), "not_after": hhmm(sum(chain.hours))}
    return watch
