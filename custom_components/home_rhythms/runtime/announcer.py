"""Sends the announcements in the store's outbox to the triggers and the event entity."""

from collections.abc import Callable
from functools import partial

from homeassistant.core import CoreState, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.hass_dict import HassKey

from ..const import DOMAIN, SIGNAL_ALERT, SIGNAL_OBSERVATION
from ..engine.model.findings import Json
from ..engine.outbox import AlertChange, Outbox
from .worker import Worker

SENT_NOT_NOTED: HassKey[set[str]] = HassKey(f"{DOMAIN}_sent_not_noted")
"""The ids that the outbox still holds only because the store failed. It outlives a reload."""


class Announcer:
    """Sends one announcement, notes that in the store, and only then sends the next.

    So none is lost, and a crash can repeat at most one.
    """

    def __init__(self, hass: HomeAssistant, worker: Worker, outbox: Outbox) -> None:
        self._hass = hass
        self._worker = worker
        self._outbox = outbox
        self._started = False

    @callback
    def async_start(self) -> None:
        """Allow sending. Call it once the event entity exists."""
        self._started = True

    async def async_send(
        self, observations: list[Json], changes: list[tuple[AlertChange, Json]]
    ) -> None:
        """Send what the outbox held, or leave it there while nobody listens. One call at a time."""
        hass, outbox = self._hass, self._outbox
        for row in observations:
            send = partial(async_dispatcher_send, hass, SIGNAL_OBSERVATION, row)
            await self.async_send_once(row["id"], send, partial(outbox.note_sent, row["id"]))
        for change, row in changes:
            send = partial(async_dispatcher_send, hass, SIGNAL_ALERT, change.value, row)
            note = partial(outbox.note_change_sent, change, row)
            await self.async_send_once(f"{row['id']} {change}", send, note)

    async def async_send_once(
        self, name: str, send: Callable[[], None], note_sent: Callable[[], None]
    ) -> None:
        """Send if anyone can hear, and have the worker note that. A retry only notes it."""
        if not self._is_heard():
            return
        sent = self._hass.data.setdefault(SENT_NOT_NOTED, set())
        if name not in sent:
            sent.add(name)
            send()
        await self._worker.async_run(note_sent, urgent=True)
        sent.remove(name)

    def _is_heard(self) -> bool:
        # Home Assistant attaches the automations' triggers just before it calls itself running.
        running = self._hass.state is CoreState.running
        return running and self._started and not self._worker.stopping
