"""Joins the reports that a button sends during one press: down, held, up, and what sort it was.

Types are integrations' identifiers, such as Hue's `initial_press` and Shelly's `btn_up`. They are
never translated.
"""

import math
import re
from enum import Enum, auto
from functools import lru_cache

from ..model.clock import MINUTE

# A hub waits about half a second for a second press, before it says what sort the first was.
_VERDICT_SECONDS = 1
# A button that is held says so about once a second.
_REPEAT_SECONDS = 3
# A judgement: nobody holds a button for longer, so a later release is a press whose start was lost.
_HELD_SECONDS = 1 * MINUTE


class _Phase(Enum):
    DOWN = auto()
    HELD = auto()
    UP = auto()
    WHOLE = auto()


DOWN_TYPES = frozenset({"initial_press", "press_start", "btn_down", "button_down"})
_HELD = re.compile(r"(^|_)(hold|held|long|repeat|ongoing)(_|$)")
_UP = re.compile(r"released?$|press_end$|press_complete$|^(btn|button)_up$")
# These come with every sort of press.
_UNTELLING = DOWN_TYPES | {
    *("repeat", "multi_press_ongoing", "btn_up", "button_up", "release", "released", "pressed")
}


def names_a_press(event_type: str) -> bool:
    """Whether a type tells one sort of press from another, as `long_press` does."""
    return event_type not in _UNTELLING


@lru_cache(maxsize=1024)
def _phase(event_type: str) -> _Phase:
    if event_type in DOWN_TYPES:
        return _Phase.DOWN
    if _UP.search(event_type):
        return _Phase.UP
    return _Phase.HELD if _HELD.search(event_type) else _Phase.WHOLE


class Presses:
    """One button's latest press. A press counts from its first report, so nothing waits for it."""

    def __init__(self) -> None:
        self._at = -math.inf
        self._phase = _Phase.UP
        self._type: str | None = None

    def take(self, at: float, event_type: str | None) -> tuple[bool, str | None]:
        """Return whether a report begins a press, and its type if that was not yet known."""
        phase = _phase(event_type or "")
        if begins := not self._continues(at - self._at, phase):
            self._type = None
        self._at, self._phase = at, phase
        if self._type is None and event_type and names_a_press(event_type):
            self._type = event_type
            return begins, event_type
        return begins, None

    def _continues(self, seconds: float, phase: _Phase) -> bool:
        if self._type is None and seconds < _VERDICT_SECONDS:
            return True
        if self._phase is _Phase.UP or phase is _Phase.DOWN:
            return False
        if phase is _Phase.UP:
            return seconds <= _HELD_SECONDS
        awaited = phase is _Phase.HELD or self._phase is _Phase.DOWN
        return awaited and seconds <= _REPEAT_SECONDS
