"""Decides which deviations share an observation, and how many false alarms each may cost."""

from dataclasses import dataclass
from typing import ClassVar

from ..model.clock import DAY
from ..model.entities import Entity
from ..scene import Scene
from .episodes import deviating

# Occupancy spends the other half of the false alarms that the user allows.
OUR_SHARE_OF_FALSE_ALARMS = 0.5
# However few places there are, none gets more than this share, which would make it too sensitive.
LARGEST_SHARE = 0.05
# What begins this long after a room's episode did is news of its own, and must not hide in it.
JOINING_SECONDS = DAY


@dataclass(frozen=True, slots=True)
class FullTopic:
    """An open episode that takes no more baselines, kept under its topic."""

    SHELF: ClassVar[str] = "signature_full_topic"

    sources: tuple[str, ...]


def place_of(entity: Entity) -> str:
    """The place whose sensors share an episode: the area, else the device, else the entity."""
    if entity.area:
        return f"area:{entity.area}"
    return f"device:{entity.device}" if entity.device else f"entity:{entity.key}"


def share_among(places: int) -> float:
    """The share of the allowed false alarms that each of so many places may use."""
    return min(OUR_SHARE_OF_FALSE_ALARMS / max(places, 1), LARGEST_SHARE)


def topic_for(scene: Scene, topic: str, source: str) -> str:
    """The topic itself or, while an old episode of other baselines holds it, its successor."""
    full = scene.shelf(FullTopic)
    while topic in full and source not in full[topic].sources:
        topic += "+"
    return topic


def close_to_newcomers(scene: Scene, sources: set[str]) -> None:
    """Let no further baseline join those episodes of these sources that have grown old."""
    old: dict[str, list[str]] = {}
    for source, observation in deviating(scene).items():
        if source in sources and observation.detected_at <= scene.now - JOINING_SECONDS:
            old.setdefault(observation.topic, []).append(source)
    full = {topic: FullTopic(tuple(sorted(parts))) for topic, parts in old.items()}
    scene.shelf(FullTopic).keep_only(full)
