"""Turns scores into episodes: opens, joins, extends and ends them, in order of time."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from ..model.findings import Observation
from ..scene import Scene
from .accounts import Account, current_details, opening_details
from .episodes import (
    Episode,
    Part,
    change_part,
    deviating,
    end_part,
    open_episodes,
    put_episode,
    resume,
)
from .traces import Evidence, Trace


class _What(IntEnum):
    """The kinds of step, in the order in which those of one moment are taken.

    Beginnings come first, so that a change that moves between rooms stays one episode.
    """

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
    """When the scores run out: the last that was observed, or NaN."""
    calm_seconds: float = 0.0


def judge(scene: Scene, traces: Collection[Trace]) -> None:
    """Open, extend and end episodes from the scores since the last check.

    Hand over all traces of a topic in one call.
    """
    resume(scene, {trace.source for trace in traces})
    episodes = scene.shelf(Episode)
    ongoing = {source: episodes[row.id].parts[source] for source, row in deviating(scene).items()}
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
        for step in _steps(trace, ongoing.get(trace.source))
    ]
    steps.sort(key=lambda step: (step.at, step.what, not step.trace.leads, -step.score))
    check = _Check(scene)
    for step in steps:
        check.take(step)
    for observation, episode in open_episodes(scene):
        for source, part in episode.parts.items():
            if part.end is None and not any(key in scene.history.entities for key in part.entities):
                end_part(scene, observation.id, source, scene.now, "not_followed")


def _steps(trace: Trace, part: Part | None) -> Iterator[_Step]:
    """A trace's steps, by a threshold with hysteresis: 1 opens, and only a long calm ends."""
    if part is None and not (trace.scores >= 1).any():
        return
    is_open, calm, last = part is not None, part.calm_seconds if part else 0.0, math.nan
    for at, score in zip(trace.times.tolist(), trace.scores.tolist(), strict=True):
        if math.isnan(score):
            continue
        last = score
        if score >= 1:
            yield _Step(at, _What.EXCEEDS if is_open else _What.BEGAN, trace, score)
            is_open, calm = True, 0.0
        elif is_open:
            calm = calm + trace.step_seconds if score < trace.calm_below else 0.0
            if calm >= trace.calm_seconds:
                is_open = False
                yield _Step(at, _What.ENDED, trace)
    if is_open and not math.isnan(last):
        yield _Step(float(trace.times[-1]), _What.RAN_OUT_OF_SCORES, trace, last, calm)


class _Check:
    """One check's steps. Explaining a slot is slow, so it is put off until it is needed."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._episodes = scene.shelf(Episode)
        self._unexplained: dict[str, tuple[_Step, _Step]] = {}
        """By source: the highest and the last of its steps beyond the threshold."""

    def take(self, step: _Step) -> None:
        if step.what is _What.BEGAN:
            self._begin(step)
        elif observation := self._observation_of(step.trace):
            self._continue(observation, step)
        if step.what <= _What.EXCEEDS and step.trace.concern:
            concern, observation = step.trace.concern(step.at), self._observation_of(step.trace)
            if concern and observation:
                self._scene.ledger.raise_concern(observation, concern)

    def _observation_of(self, trace: Trace) -> Observation | None:
        observation = self._scene.ledger.ongoing(trace.topic)
        if observation and trace.source in self._episodes[observation.id].parts:
            return observation
        # Its topic has changed, as when a sensor is moved to another area.
        return deviating(self._scene).get(trace.source)

    def _begin(self, step: _Step) -> None:
        scene, trace = self._scene, step.trace
        evidence = trace.explain(step.at)
        inherited = self._supersede(trace, evidence, step.at)
        own = _observation(scene, step, evidence)
        observation = scene.ledger.open(own)
        if observation.closed_at is not None:
            # This time was judged before: the clock was set back.
            return
        episode = self._episodes.get(observation.id) or Episode((), {}, lead=trace.source)
        earlier = episode.parts.get(trace.source)
        if episode.parts and earlier is None:
            observation = _join(scene, observation, own, trace.leads)
            episode = replace(episode, lead=trace.source) if trace.leads else episode
        account = Account.of(evidence, step.score)
        part = Part(
            entities=trace.entities,
            start=earlier.start if earlier else evidence.started_at,
            becomes_normal=trace.becomes_normal,
            longest_habit_seconds=trace.longest_habit_seconds if trace.repeats_become_normal else 0,
            latest=account,
            worst=account.or_worse(earlier.worst if earlier else None),
        )
        parts = {**inherited, **episode.parts, trace.source: part}
        put_episode(scene, observation.id, Episode(observation.entities, parts, lead=episode.lead))

    def _supersede(self, trace: Trace, evidence: Evidence, at: float) -> dict[str, Part]:
        """Close the topic's episode if it is older than a leading change; return its open parts."""
        older = self._scene.ledger.ongoing(trace.topic)
        if not trace.leads or older is None or older.detected_at >= evidence.started_at:
            return {}
        ongoing = {}
        for source, part in self._episodes[older.id].parts.items():
            if part.end is None:
                self._explain(older, source)
                ongoing[source] = self._episodes[older.id].parts[source]
                end_part(self._scene, older.id, source, at, "superseded")
        return ongoing

    def _continue(self, observation: Observation, step: _Step) -> None:
        scene, source = self._scene, step.trace.source
        if step.what is _What.EXCEEDS:
            highest, _ = self._unexplained.get(source, (step, step))
            self._unexplained[source] = step if step.score >= highest.score else highest, step
            if (peak := round(step.score, 1)) > observation.details["peak_magnitude"]:
                details = {**observation.details, "peak_magnitude": peak}
                scene.ledger.update(observation, details=details)
            return
        self._explain(observation, source)
        if step.what is _What.ENDED:
            end_part(scene, observation.id, source, step.at, "ended")
        elif step.score < 1:
            change_part(scene, observation.id, source, calm_seconds=step.calm_seconds, latest=None)

    def _explain(self, observation: Observation, source: str) -> None:
        """Bring a part's accounts up to its last step beyond the threshold."""
        if (steps := self._unexplained.pop(source, None)) is None:
            return
        episode, trace = self._episodes[observation.id], steps[0].trace
        if not episode.lead and trace.subject == observation.subject:  # It is from format 1.
            self._episodes[observation.id] = replace(episode, lead=source)
        worst = episode.parts[source].worst
        for at, score in {step.at: step.score for step in steps}.items():
            latest = Account.of(trace.explain(at), score)
            worst = latest.or_worse(worst)
        changes = {"latest": latest, "worst": worst, "calm_seconds": 0.0}
        change_part(self._scene, observation.id, source, **changes)


def _observation(scene: Scene, step: _Step, evidence: Evidence) -> Observation:
    trace = step.trace
    details = opening_details(scene, trace, evidence, step.score)
    return Observation(
        kind=trace.kind,
        topic=trace.topic,
        subject=trace.subject,
        detected_at=step.at,
        message=evidence.message,
        evidence_level=scene.history.evidence_level(trace.entities, evidence.learned_from, step.at),
        entities=trace.entities,
        areas=(*trace.areas, *evidence.areas),
        started_at=evidence.started_at,
        details=current_details(details, Account.of(evidence, step.score)),
    )


def _join(scene: Scene, known: Observation, joining: Observation, leads: bool) -> Observation:
    """Add another baseline's entities and areas to an open observation."""
    main = joining if leads else known
    peak = max(row.details["peak_magnitude"] for row in (known, joining))
    return scene.ledger.update(
        known,
        subject=main.subject,
        started_at=main.started_at,
        details={**main.details, "peak_magnitude": peak},
        entities=tuple(sorted({*known.entities, *joining.entities})),
        areas=tuple(sorted({*known.areas, *joining.areas})),
        evidence_level=min(known.evidence_level, joining.evidence_level),
    )
