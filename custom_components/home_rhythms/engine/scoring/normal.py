"""What may be learned as normal, and how a deviation becomes it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from ..model.clock import DAY
from ..model.findings import Kind, Observation
from ..model.spans import NEVER, Spans
from ..scene import Scene
from ..text import refusal
from .episodes import Episode, end_part

# Long enough for someone to notice and repair a fault, and to learn every weekday of the new
# normal twice.
NEW_NORMAL_AFTER_DAYS = 14
# Short episodes are a habit once there are this many in four weeks, spread over more than one
# bad week.
HABIT_EPISODES = 3
HABIT_WITHIN_DAYS = 28
HABIT_SPREAD_DAYS = 7
# No baseline looks further back.
REMEMBERED_DAYS = 120


@dataclass(frozen=True, slots=True)
class Acceptance:
    """The user's decision that a deviation is normal, kept under the observation's id."""

    SHELF: ClassVar[str] = "deviation_acceptance"
    FROM_USER: ClassVar[bool] = True

    at: float
    entities: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Past:
    """What one baseline's deviations mean for its learning."""

    unusual: Spans = NEVER
    """Its episodes, open or closed, other than those declared normal."""
    accepted: Spans = NEVER
    """Its episodes that were declared normal."""
    normal_since: float = -np.inf
    """The start of the last one that was declared normal while it lasted."""


def pasts(scene: Scene) -> defaultdict[str, Past]:
    """Each baseline's past, by source."""
    found: defaultdict[str, Past] = defaultdict(Past)
    for episode in scene.shelf(Episode).values():
        for source, part in episode.parts.items():
            past = found[source]
            period = Spans.of([(part.start, scene.now if part.end is None else part.end)])
            if episode.normal_at is None:
                found[source] = replace(past, unusual=past.unusual | period)
                continue
            since = part.start if part.end == episode.normal_at else past.normal_since
            found[source] = Past(past.unusual, past.accepted | period, since)
    return found


def settle(scene: Scene) -> None:
    """Before learning: declare normal what has lasted long enough, and drop old records."""
    episodes, accepted = scene.shelf(Episode), scene.shelf(Acceptance)
    for name, episode in list(episodes.items()):
        observation = scene.ledger.observations.get(name)
        closed_at = -np.inf if observation is None else observation.closed_at
        if observation is None or (closed_at or scene.now) < scene.now - REMEMBERED_DAYS * DAY:
            del episodes[name]
        elif episode.normal_at is not None:
            continue
        elif name in accepted and accepted[name].at <= scene.now:
            # The user accepted it before a relearning, which has now reached that moment.
            _declare_normal(scene, observation, "accepted")
        elif closed_at is None and _has_lasted(scene, observation, episode):
            _declare_normal(scene, observation, "became_normal")
    for name in _habits(scene):
        _declare_normal(scene, scene.ledger.observations[name], "became_normal")


def accept_new_normal(scene: Scene, observation_id: str) -> Observation:
    """Close a deviation or a sensor's fault. Baselines learn from a deviation in the next cycle."""
    observation = scene.ledger.observations.get(observation_id)
    if observation is None:
        raise refusal("unknown_observation", id=observation_id)
    episode, is_open = scene.shelf(Episode).get(observation_id), observation.closed_at is None
    # A visit, or a door at an odd hour, has no episode. Its detector reads the acceptance.
    if episode is None and observation.kind not in (Kind.SENSOR_FAULT, Kind.UNUSUALLY_ACTIVE):
        raise refusal("not_a_deviation", id=observation_id)
    is_mended = observation.kind is Kind.SENSOR_FAULT and not is_open
    if is_mended or (episode and episode.normal_at is not None):
        return observation
    scene.shelf(Acceptance)[observation_id] = Acceptance(scene.now, observation.entities)
    if episode:
        return _declare_normal(scene, observation, "accepted")
    return scene.ledger.close(observation, scene.now, "accepted") if is_open else observation


def _has_lasted(scene: Scene, observation: Observation, episode: Episode) -> bool:
    """Whether an open deviation has lasted long enough to become normal.

    Only observed time counts, so that a sensor that dies in an episode teaches nothing.
    """
    parts = [part for part in episode.parts.values() if part.end is None]
    limit = NEW_NORMAL_AFTER_DAYS * DAY
    if scene.now - observation.detected_at < limit or not all(p.becomes_normal for p in parts):
        return False
    seen = (scene.history.observed(key, observation.detected_at) for key in observation.entities)
    return Spans.union(seen).seconds >= limit


def _habits(scene: Scene) -> list[str]:
    """The ids of the closed episodes that have come back often enough to be normal."""
    episodes = scene.shelf(Episode)
    oldest, least = scene.now - HABIT_WITHIN_DAYS * DAY, HABIT_SPREAD_DAYS * DAY
    repeats: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for name, episode in episodes.items():
        parts = episode.parts.values()
        if all(p.end is not None and p.end - p.start < p.longest_habit_seconds for p in parts):
            for source, part in episode.parts.items():
                if part.start >= oldest:
                    repeats[source][name] = part.start
    names = {
        name
        for starts in repeats.values()
        if len(starts) >= HABIT_EPISODES and max(starts.values()) - min(starts.values()) >= least
        for name in starts
    }
    return sorted(name for name in names if episodes[name].normal_at is None)


def _declare_normal(scene: Scene, observation: Observation, resolution: str) -> Observation:
    episodes = scene.shelf(Episode)
    for source, part in episodes[observation.id].parts.items():
        if part.end is None:
            end_part(scene, observation.id, source, scene.now, resolution)
    episodes[observation.id] = replace(episodes[observation.id], normal_at=scene.now)
    closed = scene.ledger.observations[observation.id]
    details = {**closed.details, "normal_at": scene.clock.iso(scene.now)}
    return scene.ledger.update(closed, resolution=resolution, details=details)
