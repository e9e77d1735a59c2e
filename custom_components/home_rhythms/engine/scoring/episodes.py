"""The record of a deviation: which baselines take part in it, and what the observation says."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from ..ledger import INTERRUPTIONS
from ..model.clock import DAY
from ..model.findings import Observation
from ..model.messages import Message
from ..scene import Scene
from .accounts import Account, current_details

# After a longer pause, what is found is news of its own.
RESUMES_WITHIN_SECONDS = 14 * DAY


@dataclass(frozen=True, slots=True)
class Part:
    """One baseline's part in an episode."""

    entities: tuple[int, ...]
    start: float
    becomes_normal: bool
    end: float | None = None
    calm_seconds: float = 0.0
    longest_habit_seconds: float = 0.0
    latest: Account | None = None
    """Of the last slot that was scored, if that was beyond the threshold."""
    worst: Account | None = None
    """None only in an episode from format 1, until its baseline is next beyond the threshold."""

    interrupted: bool = False
    """It ended only because its sensors were left out, or its baseline was gone."""

    @property
    def message(self) -> Message | None:
        """The latest message while beyond the threshold, and otherwise the worst, as past."""
        if self.latest:
            return self.latest.message
        return self.worst.message.with_values(over=True) if self.worst else None


@dataclass(frozen=True, slots=True)
class Episode:
    """The scorer's own record of a deviation, kept under the observation's id."""

    SHELF: ClassVar[str] = "deviation_episode"
    entities: tuple[int, ...]
    parts: Mapping[str, Part]
    """By source."""
    normal_at: float | None = None
    """When it was declared normal, by the user or by lasting."""
    lead: str = ""
    """The source whose message is the observation's own."""


def open_episodes(scene: Scene) -> list[tuple[Observation, Episode]]:
    """Each open deviation's observation, with its record."""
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


def retire(scene: Scene, prefix: str, remaining: Container[str]) -> None:
    """End the parts of those baselines, named with this prefix, that no longer exist."""
    for source, observation in deviating(scene).items():
        if source.startswith(prefix) and source not in remaining:
            end_part(scene, observation.id, source, scene.now, "not_followed")


def resume(scene: Scene, sources: Container[str]) -> None:
    """Reopen the interrupted parts of these baselines: nothing has shown that they are over."""
    for name, episode in list(scene.shelf(Episode).items()):
        for source, part in episode.parts.items():
            recent = scene.now - (part.end or 0) < RESUMES_WITHIN_SECONDS
            if not (
                part.interrupted and recent and source in sources and episode.normal_at is None
            ):
                continue
            observation = scene.ledger.observations[name]
            successor = scene.ledger.ongoing(observation.topic) not in (None, observation)
            followed = any(key in scene.history.entities for key in part.entities)
            if followed and not successor and source not in deviating(scene):
                scene.ledger.update(observation, closed_at=None, resolution=None)
                change_part(scene, name, source, end=None, interrupted=False)


def end_part(scene: Scene, observation_id: str, source: str, at: float, why: str) -> None:
    """End one baseline's part, and with the last of them the observation."""
    episode = change_part(
        scene,
        observation_id,
        source,
        end=at,
        calm_seconds=0.0,
        latest=None,
        interrupted=why in INTERRUPTIONS,
    )
    if all(part.end is not None for part in episode.parts.values()):
        scene.ledger.close(scene.ledger.observations[observation_id], at, why)


def change_part(scene: Scene, observation_id: str, source: str, **changes: Any) -> Episode:
    """Change fields of one baseline's part."""
    episode = scene.shelf(Episode)[observation_id]
    parts = {**episode.parts, source: replace(episode.parts[source], **changes)}
    return put_episode(scene, observation_id, replace(episode, parts=parts))


def put_episode(scene: Scene, observation_id: str, episode: Episode) -> Episode:
    """Store the record, and have its observation say what the parts now do."""
    scene.shelf(Episode)[observation_id] = episode
    observation = scene.ledger.observations[observation_id]
    lead = episode.parts.get(episode.lead)
    if lead and lead.message and (account := lead.latest or lead.worst):
        others = (part.message for part in episode.parts.values() if part is not lead)
        details = current_details(dict(observation.details), account)
        scene.ledger.update(
            observation, message=lead.message, also=tuple(filter(None, others)), summary="",
            details={**details, "also": []},
        )  # fmt: skip
    return episode
