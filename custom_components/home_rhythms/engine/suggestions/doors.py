"""Which contact is on a lock's door. A bolt that is thrown while the door is open can break it."""

import numpy as np

from ..extract.taxonomy import CONTACT, source_of
from ..model.clock import DAY, MINUTE
from ..model.entities import EventType
from ..scene import Scene
from ..stats.pairs import waits

# Judgements. A lock's door opens soon after most unlockings, and hardly ever while it is locked.
_LOOKBACK_SECONDS, _OPENS_WITHIN_SECONDS = 28 * DAY, 2 * MINUTE
_LEAST_UNLOCKINGS, _OPENED_SHARE, _UNLOCKED_SHARE = 5, 0.5, 0.9
# A lock may report that it is unlocked this long after the door has opened.
_LATE_REPORT_SECONDS = 10


def door_of(scene: Scene, effect: EventType) -> int | None:
    """For a locking, the key of the door's contact if one is known; otherwise None.

    It is the only contact on the lock's device, or else the one that behaves like its door.
    """
    history, lock = scene.history, scene.entity(effect.key)
    if effect.word != "locked" or lock.members:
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
