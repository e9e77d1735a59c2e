"""Tells automations that someone has got up, once a morning, and as soon as that is known."""

from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ..const import SIGNAL_GOT_UP
from ..engine.model.clock import MINUTE
from ..engine.pipeline import Engine
from ..engine.report.snapshot import Snapshot
from .announcer import Announcer

# Long enough for a restart with an update. Later, "good morning" would only puzzle. A judgement.
STALE_SECONDS = 30 * MINUTE


@dataclass(frozen=True, slots=True)
class AnnouncedMorning:
    """The last day on which getting up was announced. It tells no time of day."""

    SHELF: ClassVar[str] = "announced_morning"
    FROM_USER: ClassVar[bool] = True
    day: int


class Risings:
    """Sends the first getting up of each day, whatever the day's figures become afterwards."""

    def __init__(self, hass: HomeAssistant, announcer: Announcer, engine: Engine) -> None:
        self._hass = hass
        self._announcer = announcer
        self._engine = engine

    def is_unsent(self, snapshot: Snapshot) -> bool:
        """In the worker: whether a snapshot shows a getting up that is news."""
        rising, last = snapshot.rising, self._engine.store.shelf(AnnouncedMorning).get("last")
        if rising is None or rising.known_at < snapshot.at - STALE_SECONDS:
            return False
        is_sent = last is not None and last.day == self._engine.clock.day(snapshot.at)
        return snapshot.settings.enabled and not is_sent

    async def async_send(self, snapshot: Snapshot) -> None:
        """Send the snapshot's getting up, or leave it for later while nobody listens."""
        clock, rising = self._engine.clock, snapshot.rising
        day, row = (
            clock.day(snapshot.at),
            snapshot.today | {"got_up": rising and clock.iso(rising.at)},
        )
        send = partial(async_dispatcher_send, self._hass, SIGNAL_GOT_UP, row)
        await self._announcer.async_send_once(f"got up {day}", send, partial(self._note_sent, day))

    def _note_sent(self, day: int) -> None:
        with self._engine.store.transaction():
            self._engine.store.shelf(AnnouncedMorning)["last"] = AnnouncedMorning(day)
