"""Which contact is on a lock's door. A bolt that is thrown while the door is open can break it."""

import numpy as np

from ..extract.taxonomy import CONTACT, source_of
from ..model.clock import DAY, MINUTE
from ..model.entities import Entity, EventType
from ..scene import Scene
from ..stats.pairs import waits
from .groups import with_members

# Judgements. A lock's door opens soon after most unlockings, and hardly ever while it is locked.
_LOOKBACK_SECONDS, _OPENS_WITHIN_SECONDS = 28 * DAY, 2 * MINUTE
_LEAST_UNLOCKINGS, _OPENED_SHARE, _UNLOCKED_SHARE = 5, 0.5, 0.9
# A lock may report that it is unlocked this long after the door has opened.
_LATE_REPORT_SECONDS = 10


def doors_of(scene: Scene, effect: EventType) -> tuple[tuple[int, ...], bool]:
    """The contacts of the doors that an effect locks, and whether it locks one that has none."""
    parts = with_members(scene, scene.entity(effect.key)) if effect.word == "locked" else []
    found = [_door_of(scene, lock) for lock in parts if not lock.members]
    return tuple(sorted({key for key in found if key is not None})), None in found


def _door_of(scene: Scene, lock: Entity) -> int | None:
    """The only contact on the lock's device, or else the one that behaves like its door."""
    history = scene.history
    if history.entities.get(lock.key) is not lock:
        return None
    contacts = [row for row in history.entities.values() if source_of(row) is CONTACT]
    own = [row for row in contacts if lock.device and row.whole_device == lock.whole_device]
    if len(own) == 1:
        return own[0].key
    start = scene.now - _LOOKBACK_SECONDS
    unlockings = history.times(EventType(lock.key, "unlocked"), start) - _LATE_REPORT_SECONDS
    if len(unlockings) < _LEAST_UNLOCKINGS:
        return None
    locked = history.time_in(lock.key, "locked", start)
    found = []
    for door in (row for row in contacts if not row.members):
        openings = history.times(EventType(door.key, "opened"), start)
        opened = float((waits(unlockings, openings) <= _OPENS_WITHIN_SECONDS).mean())
        if opened >= _OPENED_SHARE:
            was_locked = locked.contains(openings) & locked.contains(
                openings + _LATE_REPORT_SECONDS
            )
            if np.mean(~was_locked) >= _UNLOCKED_SHARE:
                found.append((opened, door.key))
    return max(found)[1] if found else None
