"""New observations on their way to the triggers and the event entity."""

import math
from collections import deque
from collections.abc import Iterable

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..const import SIGNAL_OBSERVATION
from ..engine.model.findings import Json, Observation
from ..engine.report.observations import observation_json
from ..engine.scene import Scene


class Outbox:
    """Filled in the executor, and emptied on the event loop.

    The ledger reports an observation as new only once, so a restart announces nothing again.
    """

    def __init__(self) -> None:
        self.silent_until = -math.inf
        """What is found up to this moment, as during an import, is not announced."""
        self._waiting: deque[Json] = deque()

    def add(self, scene: Scene, observations: Iterable[Observation]) -> None:
        """Queue observations that have been committed, except those that are dismissed."""
        self._waiting.extend(observation_json(scene, o) for o in scene.ledger.shown(observations))

    @callback
    def async_announce(self, hass: HomeAssistant) -> None:
        """Send `SIGNAL_OBSERVATION` for each queued observation, oldest first."""
        while self._waiting:
            async_dispatcher_send(hass, SIGNAL_OBSERVATION, self._waiting.popleft())
