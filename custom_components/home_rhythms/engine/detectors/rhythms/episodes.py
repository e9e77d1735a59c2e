"""Dormancy and bursts: when they open and close."""

from dataclasses import replace

import numpy as np

from ...extract.taxonomy import TRAITS
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR
from ...model.entities import EventType
from ...model.findings import Json, Kind, Observation, Subject
from ...model.messages import Message
from ...model.spans import Spans
from ...scene import Scene
from .bursts import BURST_DAYS, BURST_SECONDS, without_bounces
from .dormancy import LEEWAY_SECONDS, Lapse, could_see, due_windows
from .messages import how_often
from .occasions import Occasion, is_between
from .rhythm import Rhythm, usual_time_json


def topic(kind: Kind, event: EventType) -> str:
    """The topic of a dormancy or a burst. An entity's words that take turns share one."""
    return f"{kind}:{event.key}:{'' if TRAITS[event.word].takes_turns else event.word}"


def has_stopped(scene: Scene, rhythm: Rhythm, last_seen: float, away: Spans) -> bool:
    """Whether it has been silent for too long in observed time, `away` not counted."""
    patience, history = rhythm.patience, scene.history
    if not patience or scene.now - last_seen <= patience.seconds:
        return False
    if not TRAITS[rhythm.event.word].is_routine:
        return False
    observed = history.observed(rhythm.event.key, last_seen) - history.excluded
    if (observed - away).seconds <= patience.seconds:
        return False
    if not rhythm.shape.steady:
        return True
    return len(_missed(scene, rhythm, last_seen, observed, away)) >= patience.misses


def _missed(scene: Scene, rhythm: Rhythm, last_seen: float, observed: Spans, away: Spans) -> Floats:
    """The middle of each window since then in which it was due, and could have been seen."""
    starts, ends = due_windows(rhythm.shape, scene.clock, np.array([last_seen]), scene.now)
    missed = (starts > last_seen + LEEWAY_SECONDS) & (ends <= scene.now)
    return ((starts + ends) / 2)[missed & could_see(starts, ends, observed, away)]


def daily_lapse(scene: Scene, rhythm: Rhythm, last_seen: float, away: Spans) -> Lapse:
    """The run of misses of a whole daily routine."""
    observed = scene.history.observed(rhythm.event.key, last_seen) - scene.history.excluded
    days = (rhythm.last_seen - rhythm.first_seen) / DAY + 1
    skips = days * (rhythm.patience.skip_share if rhythm.patience else 1)
    return Lapse(last_seen, _missed(scene, rhythm, last_seen, observed, away), days - skips, skips)


def open_dormancy(scene: Scene, rhythm: Rhythm, last_seen: float) -> None:
    """Record that a routine has stopped."""
    scene.ledger.open(_dormancy(scene, rhythm, last_seen, _dormant(rhythm, last_seen)))


def open_occasion(scene: Scene, rhythm: Rhythm, occasion: Occasion, last_seen: float) -> None:
    """Record that one occasion of a routine has stopped."""
    (entity, word), usual = rhythm.event, occasion.usual
    message = Message.of(
        "finding.dormant_occasion", entity=entity, word=word, since=last_seen, time=usual.time,
        opens=occasion.opens, closes=occasion.closes,
    )  # fmt: skip
    row = _dormancy(scene, rhythm, last_seen, message)
    details = {**row.details, "occasion": usual_time_json(usual)}
    name = f"{Kind.DORMANT}:{entity}:occasion:{usual.time // HOUR:.0f}"
    scene.ledger.open(replace(row, topic=name, details=details))


def is_of_occasion(episode: Observation) -> bool:
    """Whether a dormancy is of one occasion, and not of a whole routine."""
    return "occasion" in episode.details


def covers(episode: Observation, wall: Floats) -> Bools:
    """Which wall-clock moments lie in the part of the day that a dormancy is about."""
    values = episode.message.values if episode.message else {}
    return is_between(wall, values.get("opens", 0), values.get("closes", DAY))


def _dormancy(scene: Scene, rhythm: Rhythm, last_seen: float, message: Message) -> Observation:
    details = {
        "pattern_type": rhythm.shape.pattern_type,
        "mean_interval_days": round(rhythm.shape.mean_seconds / DAY, 3),
        "sample_count": rhythm.shape.occasions,
        "last_seen": scene.clock.iso(last_seen),
    }
    return _observation(scene, Kind.DORMANT, rhythm.event, scene.now, last_seen, message, details)


def keep_current(scene: Scene, episode: Observation, rhythm: Rhythm) -> Observation:
    """Bring an open dormancy or burst up to date."""
    began = episode.started_at or episode.detected_at
    if is_of_occasion(episode):
        return episode
    if episode.kind is Kind.DORMANT:
        return scene.ledger.retell(episode, _dormant(rhythm, began))
    times = _countable(scene, scene.history.times(rhythm.event, began))
    count = int(np.count_nonzero(times >= scene.now - BURST_SECONDS))
    if over := count < episode.details["threshold"]:
        # It has died down, so report the count of its busiest three days.
        in_window = np.arange(1, len(times) + 1) - times.searchsorted(times - BURST_SECONDS)
        count = int(in_window.max(initial=0))
    message = _burst(rhythm.event, count, episode.details["usual_count"]).with_values(over=over)
    return scene.ledger.retell(episode, message, count=count)


def _dormant(rhythm: Rhythm, since: float) -> Message:
    (entity, word), often = rhythm.event, how_often(rhythm.shape)
    return Message.of("finding.dormant", entity=entity, word=word, since=since, how_often=often)


def _burst(event: EventType, count: int, usual_count: float) -> Message:
    return Message.of(
        "finding.burst", entity=event.key, word=event.word, count=count, seconds=BURST_SECONDS,
        usual=round(usual_count),
    )  # fmt: skip


def _countable(scene: Scene, times: Floats) -> Floats:
    return without_bounces(times[~scene.history.excluded.contains(times)])


def close_if_resumed(scene: Scene, episode: Observation, since: float) -> bool:
    """Close a dormancy if its event has happened since that moment."""
    event = event_of(episode)
    history, began = scene.history, episode.started_at or episode.detected_at
    times = history.times(event, max(history.known_until(event, since), began + 1))
    if is_of_occasion(episode):
        times = times[covers(episode, scene.clock.wall(times))]
    if not len(times):
        return False
    first = float(times[0])
    at = max(history.known_at(event, times[:1]).item(), episode.detected_at)
    scene.ledger.close(episode, at, "resumed")
    message = Message.of(
        "finding.resumed", entity=event.key, word=event.word, seconds=first - began
    )
    details: Json = {"dormancy_id": episode.id, "silent_days": round((first - began) / DAY, 1)}
    if episode.message and is_of_occasion(episode):
        values = {**message.values, "time": episode.message.values["time"]}
        message = Message.of("finding.resumed_occasion", **values)
        details["occasion"] = episode.details["occasion"]
    scene.ledger.note(_observation(scene, Kind.RESUMED, event, at, began, message, details))
    return True


def judge_burst(scene: Scene, rhythm: Rhythm, recent: Floats, episode: Observation | None) -> None:
    """Open or close a burst, given the events of the last three days."""
    event, usual = rhythm.event, rhythm.counts
    if episode is None and (usual is None or len(recent) < usual.burst):
        return
    count = len(_countable(scene, recent))
    if episode is not None:
        if event_of(episode) == event and (usual is None or count <= usual.percentile_90):
            scene.ledger.close(episode, scene.now, "ended")
    elif usual and count >= usual.burst and TRAITS[event.word].can_burst:
        message = _burst(event, count, round(usual.mean, 1))
        details = {
            "days": BURST_DAYS,
            "count": count,
            "usual_count": round(usual.mean, 1),
            "percentile_90": round(usual.percentile_90, 1),
            "threshold": usual.burst,
        }
        began = scene.now - BURST_SECONDS
        scene.ledger.open(
            _observation(scene, Kind.BURST, event, scene.now, began, message, details)
        )


def event_of(episode: Observation) -> EventType:
    """The event type that a dormancy or a burst is about."""
    return EventType(episode.entities[0], episode.subject.word or "")


def _observation(
    scene: Scene,
    kind: Kind,
    event: EventType,
    at: float,
    began: float,
    message: Message,
    details: Json,
) -> Observation:
    return Observation(
        kind=kind,
        topic=topic(kind, event),
        subject=Subject(event.key, event.word),
        detected_at=at,
        message=message,
        evidence_level=scene.history.evidence_level([event.key], began, at),
        entities=(event.key,),
        started_at=began,
        details=details,
    )
