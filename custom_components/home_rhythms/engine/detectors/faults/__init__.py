"""Sensors that have failed, each judged against its own past.

From a fault's start its sensor is not observed, so this runs before every other detector.

onsets       What each test hands over, and the limits and moments that they share
firings      The hours in which each motion, presence and contact sensor fired
silent       A sensor that has stopped firing while its neighbours go on
witnesses    The neighbours that can show that it should have fired
ghosts       A sensor that has begun to fire by itself
holds        How long readings have held one value
frozen       A reading that no longer changes
hub          All such readings stopping at once
unavailable  A sensor that stays unavailable
endings      When a sensor is back
episodes     Opens, joins and closes the observations
"""

from ...history.faults import Fault
from ...scene import Scene
from . import endings, episodes, frozen, ghosts, hub, silent, unavailable
from .endings import Ending
from .firings import Firings
from .onsets import Onset, hours_between

__all__ = ["check", "cycle", "next_turn"]

_CHANGES = "fault changes"


def cycle(scene: Scene) -> None:
    """Learn which readings go on regardless of people, and drop the faults that are not needed."""
    hub.learn(scene)
    shelf = scene.shelf(Fault)
    shelf.keep_only({name: row for name, row in shelf.items() if _is_kept(scene, row)})


def _is_kept(scene: Scene, fault: Fault) -> bool:
    if fault.end is None:
        # Forgetting one sensor deletes the observation that it shared. The others' faults must
        # then be found again, or they would go on with nobody told.
        return fault.observation in scene.ledger.observations
    return fault.end >= scene.history.kept_since


def next_turn(scene: Scene, since: float) -> float | None:
    """The first moment after `since` at which a fault is found to have begun or ended."""
    changes = _changes(scene, since)
    scene.scratch[_CHANGES] = (since, scene.now), changes
    return min((change.at for change in changes), default=None)


def check(scene: Scene, since: float) -> None:
    """Record the faults that have begun or ended since a moment."""
    period, changes = scene.scratch.pop(_CHANGES, (None, []))
    if period != (since, scene.now):
        changes = _changes(scene, since)
    for change in sorted(changes, key=lambda change: change.at):
        if isinstance(change, Ending):
            episodes.end(scene, change)
        else:
            episodes.begin(scene, change)
    episodes.close_accepted(scene)
    if changes:
        # What the others have read so far was read with other observed time.
        scene.scratch.clear()
        scene.history.read_faults_again()


def _changes(scene: Scene, since: float) -> list[Ending | Onset]:
    firings = Firings(scene, since)
    changes: list[Ending | Onset] = [*endings.found(firings), *hub.onsets(scene, since)]
    if len(hours_between(since, scene.now)):
        changes += (*silent.onsets(firings), *ghosts.onsets(firings))
        changes += (*frozen.onsets(scene, since), *unavailable.onsets(scene, since))
    return changes
