"""Opens, extends and closes episodes."""

import math
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import ClassVar

from ..model.clock import date_of
from ..model.findings import Json, Observation
from ..scene import Scene
from .traces import Evidence, Trace


@dataclass(frozen=True, slots=True)
class Part:
    """One baseline's part in an episode."""

    entities: tuple[int, ...]
    start: float
    becomes_normal: bool
    end: float | None = None
    calm_seconds: float = 0.0
    longest_habit_seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Episode:
    """The scorer's own record of a deviation, kept under the observation's id."""

    SHELF: ClassVar[str] = "deviation_episode"

    entities: tuple[int, ...]
    parts: Mapping[str, Part]
    """By source."""
    normal_at: float | None = None
    """When it was declared normal, by the user or by lasting."""


class _What(IntEnum):
    """At one moment beginnings come first, so that a change that moves between rooms stays one."""

    BEGAN = 0
    EXCEEDS = 1
    ENDED = 2
    RAN_OUT_OF_SCORES = 3


@dataclass(frozen=True, slots=True)
class _Step:
    at: float
    what: _What
    trace: Trace
    score: float = 0.0
    calm_seconds: float = 0.0


def open_episodes(scene: Scene) -> list[tuple[Observation, Episode]]:
    episodes = scene.shelf(Episode)
    return [(row, episodes[row.id]) for row in scene.ledger.all_ongoing() if row.id in episodes]


def deviating(scene: Scene) -> dict[str, Observation]:
    """The baselines that deviate now, by source, each with its observation."""
    return {
        source: observation
        for observation, episode in open_episodes(scene)
        for source, part in episode.parts.items()
        if part.end is None
    }


def judge(scene: Scene, traces: Iterable[Trace]) -> None:
    """Take the scores since the last check. Hand over all traces of a topic in one call."""
    episodes = scene.shelf(Episode)
    calm = {source: episodes[row.id].parts[source] for source, row in deviating(scene).items()}
    # Those declared normal while they deviated would open again at once against the old baseline.
    outdated = {
        source: episode.normal_at
        for episode in episodes.values()
        if episode.normal_at is not None
        for source, part in episode.parts.items()
        if part.end == episode.normal_at
    }
    steps = [
        step
        for trace in traces
        if trace.learned_at >= outdated.get(trace.source, trace.learned_at)
        for step in _steps(trace, calm.get(trace.source))
    ]
    steps.sort(key=lambda step: (step.at, step.what, not step.trace.leads, -step.score))
    for step in steps:
        (_begin if step.what is _What.BEGAN else _continue)(scene, step)
    for observation, episode in open_episodes(scene):
        for source, part in episode.parts.items():
            if part.end is None and not any(key in scene.history.entities for key in part.entities):
                end_part(scene, observation, source, scene.now, "not_followed")


def retire(scene: Scene, prefix: str, remaining: Container[str]) -> None:
    """End the parts of those baselines, named with this prefix, that no longer exist."""
    for source, observation in deviating(scene).items():
        if source.startswith(prefix) and source not in remaining:
            end_part(scene, observation, source, scene.now, "not_followed")


def end_part(scene: Scene, observation: Observation, source: str, at: float, why: str) -> None:
    """End one baseline's part, and with the last of them the observation."""
    episode = _put_part(scene, observation, source, end=at)
    if all(part.end is not None for part in episode.parts.values()):
        scene.ledger.close(observation, at, why)


def _steps(trace: Trace, part: Part | None) -> Iterator[_Step]:
    if part is None and not (trace.scores >= 1).any():
        return
    is_open, calm = part is not None, part.calm_seconds if part else 0.0
    for at, score in zip(trace.times.tolist(), trace.scores.tolist(), strict=True):
        if score >= 1:
            yield _Step(at, _What.EXCEEDS if is_open else _What.BEGAN, trace, score)
            is_open, calm = True, 0.0
        elif is_open and not math.isnan(score):
            calm = calm + trace.step_seconds if score < trace.calm_below else 0.0
            if calm >= trace.calm_seconds:
                is_open = False
                yield _Step(at, _What.ENDED, trace)
    if is_open and len(trace.times):
        yield _Step(float(trace.times[-1]), _What.RAN_OUT_OF_SCORES, trace, calm_seconds=calm)


def _begin(scene: Scene, step: _Step) -> None:
    trace, episodes = step.trace, scene.shelf(Episode)
    evidence = trace.explain(step.at)
    level = scene.history.evidence_level(trace.entities, evidence.learned_from, step.at)
    details = _details(scene, trace, evidence, step.score)
    inherited = _supersede(scene, trace, evidence, step.at)
    own = Observation(
        trace.kind, trace.topic, trace.subject, step.at, evidence.summary, level, trace.entities,
        (*trace.areas, *evidence.areas), evidence.started_at, details,
    )  # fmt: skip
    observation = scene.ledger.open(own)
    if observation.closed_at is not None:  # This time was judged before: the clock was set back.
        return
    parts = episodes[observation.id].parts if observation.id in episodes else {}
    if parts and trace.source not in parts:
        observation = _join(scene, observation, own, trace.leads)
    start = parts[trace.source].start if trace.source in parts else evidence.started_at
    part = Part(
        trace.entities, start, trace.becomes_normal,
        longest_habit_seconds=trace.longest_habit_seconds if trace.repeats_become_normal else 0.0,
    )  # fmt: skip
    parts = {**inherited, **parts, trace.source: part}
    episodes[observation.id] = Episode(observation.entities, parts)


def _join(scene: Scene, known: Observation, joining: Observation, leads: bool) -> Observation:
    main, other = (joining, known) if leads else (known, joining)
    details = {
        **main.details,
        "also": [*known.details["also"], other.summary],
        "peak_magnitude": max(row.details["peak_magnitude"] for row in (known, joining)),
    }
    return scene.ledger.update(
        known,
        subject=main.subject,
        summary=main.summary,
        started_at=main.started_at,
        details=details,
        entities=tuple(sorted({*known.entities, *joining.entities})),
        areas=tuple(sorted({*known.areas, *joining.areas})),
        evidence_level=min(known.evidence_level, joining.evidence_level),
    )


def _supersede(scene: Scene, trace: Trace, evidence: Evidence, at: float) -> dict[str, Part]:
    """Close the topic's episode if it is older than a leading change, and return its open parts."""
    older = scene.ledger.ongoing(trace.topic)
    if not trace.leads or older is None or older.detected_at >= evidence.started_at:
        return {}
    parts = scene.shelf(Episode)[older.id].parts
    ongoing = {source: part for source, part in parts.items() if part.end is None}
    for source in ongoing:
        end_part(scene, older, source, at, "superseded")
    return ongoing


def _continue(scene: Scene, step: _Step) -> None:
    source, observation = step.trace.source, scene.ledger.ongoing(step.trace.topic)
    if observation is None or source not in scene.shelf(Episode)[observation.id].parts:
        # Its topic has changed, as when a sensor is moved to another area.
        observation = deviating(scene).get(source)
    if observation is None:
        return
    if step.what is _What.ENDED:
        end_part(scene, observation, source, step.at, "ended")
    elif step.what is _What.RAN_OUT_OF_SCORES:
        _put_part(scene, observation, source, calm_seconds=step.calm_seconds)
    elif (peak := round(step.score, 1)) > observation.details["peak_magnitude"]:
        scene.ledger.update(observation, details={**observation.details, "peak_magnitude": peak})


def _put_part(
    scene: Scene,
    observation: Observation,
    source: str,
    end: float | None = None,
    calm_seconds: float = 0.0,
) -> Episode:
    episodes = scene.shelf(Episode)
    episode = episodes[observation.id]
    part = replace(episode.parts[source], end=end, calm_seconds=calm_seconds)
    episodes[observation.id] = episode = replace(episode, parts={**episode.parts, source: part})
    return episode


def _details(scene: Scene, trace: Trace, evidence: Evidence, score: float) -> Json:
    low, high = evidence.expected
    day = evidence.similar_day
    return {
        "baseline": {
            "kind": evidence.baseline,
            "measure": evidence.measure,
            "learned_from": scene.clock.iso(evidence.learned_from),
            "learned_at": scene.clock.iso(trace.learned_at),
            "sample_days": int(evidence.sample_days),
        },
        "unit": evidence.unit,
        "expected": {"low": round(float(low), 3), "high": round(float(high), 3)},
        "seen": round(float(evidence.seen), 3),
        "magnitude": round(score, 1),
        "peak_magnitude": round(score, 1),
        "most_similar_day": None if day is None else date_of(day).isoformat(),
        "also": [],
        **evidence.more,
    }
