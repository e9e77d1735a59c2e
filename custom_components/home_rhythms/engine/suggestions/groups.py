"""A group that is operated as one stands for its members. Any other is only their summary."""

from ..extract.taxonomy import source_of
from ..model.entities import Entity, EventType
from ..scene import Scene
from .machines import lags_after
from .past import Past

# A command to a group reaches each member within this long of the group's own change, either way.
_TOGETHER_SECONDS = 5
# A member may miss a command, or be on already, one time in five. A judgement.
_TOGETHER_SHARE = 0.8


def with_members(scene: Scene, group: Entity) -> list[Entity]:
    """An entity and all that it holds. A member that is not followed is known by its id alone."""
    found = {group.entity_id: group}
    waiting = list(group.members)
    while waiting:
        if (entity_id := waiting.pop()) not in found:
            member = scene.history.store.entities.find(entity_id) or Entity(entity_id, entity_id)
            found[entity_id] = member
            waiting += member.members
    return list(found.values())


class Groups:
    """The followed groups, and which of them are operated as one."""

    def __init__(self, past: Past) -> None:
        followed = past.scene.history.entities
        self._leaves = {
            key: {
                part.key
                for part in with_members(past.scene, group)
                if not part.members and followed.get(part.key) is part
            }
            for key, group in followed.items()
            if group.members
        }
        self.passed_over: set[int] = set()
        """What another entity stands for, and the groups whose members go their own ways."""
        for key, leaves in sorted(self._leaves.items(), key=lambda item: -len(item[1])):
            past.scene.allow_stop()
            if key in self.passed_over or not _moves_as_one(past, followed[key], leaves):
                self.passed_over.add(key)
            else:
                inner = (k for k, its in self._leaves.items() if k != key and its and its <= leaves)
                self.passed_over |= {*leaves, *inner}

    def overlap(self, key: int, other: int) -> bool:
        """Whether one holds the other, or both hold the same entity."""
        return not self._leaves.get(key, {key}).isdisjoint(self._leaves.get(other, {other}))


def _moves_as_one(past: Past, group: Entity, leaves: set[int]) -> bool:
    if not (words := source_of(group).words):
        return False
    changes = past.times(EventType(group.key, words[0]))
    for key in leaves:
        seen = changes[past.observed(key).contains(changes)]
        lags = lags_after(past.times(EventType(key, words[0])), seen + _TOGETHER_SECONDS)
        if (lags <= 2 * _TOGETHER_SECONDS).sum() < _TOGETHER_SHARE * len(seen):
            return False
    return len(changes) > 0
