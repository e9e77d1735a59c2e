"""Reads the sorts of entity whose word takes more than a look at the table."""

from typing import NamedTuple

from ..model.entities import Entity
from .taxonomy import CLIMATE, COVER, PERSON, REST, ROBOT, source_of

# A judgement: a blind's motor often stops a few points short of its end.
NEARLY_CLOSED_PERCENT = 5
# These are open however small the gap.
_SEALING_COVERS = frozenset({"door", "garage", "gate", "window", "damper"})


class State(NamedTuple):
    """What a row says."""

    word: str | None
    """None leaves the last word standing."""
    is_event: bool = True
    """False for a change that sets the state and no more."""


def may_stop_short(entity: Entity) -> bool:
    """Whether it is a cover that counts as closed when it is nearly so."""
    return source_of(entity) is COVER and entity.device_class not in _SEALING_COVERS


class StateReader:
    """Reads one entity's rows, of a source in `SOURCES`."""

    SOURCES = (CLIMATE, COVER, PERSON, ROBOT)

    def __init__(self, entity: Entity, last_word: str = REST) -> None:
        self._source = source_of(entity)
        self._has_actions = last_word in ("heating", "cooling")
        self._is_paused = False

    def read(self, entity: Entity, state: str, attribute: str | None, word: str) -> State | None:
        """What a row says after `word`, or None if the entity cannot be observed by it."""
        if self._source is CLIMATE:
            return self._climate(state, attribute, word)
        if self._source is ROBOT:
            return self._robot(state, word)
        if self._source is PERSON:
            # A small zone inside the home's gives its own name as the state.
            state = attribute or state
        elif state == "open" and may_stop_short(entity) and _is_nearly_closed(attribute):
            state = "closed"
        return State(self._source.states.get(state, self._source.otherwise))

    def _climate(self, mode: str, action: str | None, word: str) -> State | None:
        if action:
            self._has_actions = True
            new = CLIMATE.states.get(action)
            # Many report no action while they are off, and have then been idle all along.
            return State(new, not (new == "idle" and word in ("on", "off")))
        if self._has_actions:
            return State("idle") if mode == "off" else None
        return State(CLIMATE.states["off_mode" if mode == "off" else "running_mode"])

    def _robot(self, state: str, word: str) -> State:
        new = ROBOT.states.get(state)
        if new is None or (new == "stopped" and word == "docked"):  # Some idle on their dock.
            return State(None)
        was_paused, self._is_paused = self._is_paused, state == "paused"
        # To go on after a pause is not to start again.
        return State(new, not (was_paused and new == "started"))


def _is_nearly_closed(position: str | None) -> bool:
    try:
        return float(position or "") <= NEARLY_CLOSED_PERCENT
    except ValueError:
        return False
