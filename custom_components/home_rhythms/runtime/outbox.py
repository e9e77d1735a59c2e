"""Decides which new observations are announced, and holds them until they are."""

import math
from collections import deque
from collections.abc import Iterable

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..const import SIGNAL_OBSERVATION
from ..engine.model.findings import Json, Observation
from ..engine.report.observations import observation_json
from ..engine.scene import Scene


class News:
    """The ledger calls an episode new only once, so no restart can announce it again."""

    def __init__(self) -> None:
        self.silent_until = -math.inf
        """What the engine finds up to this moment is history, and fires no automation."""
        self._waiting: deque[Json] = deque()

    def add(self, scene: Scene, observations: Iterable[Observation]) -> None:
        """Take observations that have been committed. This runs in the executor."""
        self._waiting.extend(observation_json(scene, o) for o in scene.ledger.shown(observations))

    @callback
    def async_announce(self, hass: HomeAssistant) -> None:
        while self._waiting:
            async_dispatcher_send(hass, SIGNAL_OBSERVATION, self._waiting.popleft())
