"""Finds an appliance's runs in what it draws."""

from ..model.clock import MINUTE
from ..model.entities import Entity, Origin
from .taxonomy import POWER, REST, source_of

# Above what appliances draw on standby.
RUNNING_WATTS = 10.0
# How long a draw must last before it starts or finishes a run: a fridge's lamp starts nothing,
# and a washer's soak finishes nothing. The event is dated to when the draw changed.
SETTLE_SECONDS = {"started": 1 * MINUTE, "finished": 10 * MINUTE}


def known_after(entity: Entity, word: str) -> float:
    """The seconds from such an event until it is known: an appliance's draw must settle first."""
    return SETTLE_SECONDS.get(word, 0) if source_of(entity) is POWER else 0


class RunFinder:
    """Says when one appliance starts and finishes."""

    def __init__(self) -> None:
        self.word = REST
        self.events: list[tuple[float, str, Origin]] = []
        self._settling: tuple[float, str] | None = None

    def take(self, at: float, watts: float) -> None:
        """Take the next draw."""
        word = "started" if watts >= RUNNING_WATTS else "finished"
        if self.word in (REST, word):
            self.word, self._settling = word, None
        elif self._settling is None:
            self._settling = at, word

    def lose_sight(self) -> None:
        """Note that the draw is no longer known."""
        self.word, self._settling = REST, None

    def pass_time(self, now: float) -> None:
        """Emit a change of draw that has now settled."""
        if self._settling is not None:
            at, word = self._settling
            if now - at >= SETTLE_SECONDS[word]:
                self.word, self._settling = word, None
                self.events.append((at, word, Origin.DEVICE_OR_PERSON))
