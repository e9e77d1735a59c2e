"""Moves what the listener holds into the store, for as long as the clock can be believed."""

from contextlib import suppress

from ..const import LOGGER
from ..engine.pipeline import Engine
from ..runtime.health import Health
from ..runtime.system_clock import ClockGuard
from ..runtime.worker import StoreUnavailable, Worker
from .listener import Listener, now
from .write_queue import Feed

# About 40 MB. Past this, a fault has lasted so long that the recorder must fill the time instead.
MAX_WAITING_ROWS = 200_000


class Keeper:
    """Knows up to which moment the store is complete."""

    def __init__(self, listener: Listener, worker: Worker, engine: Engine, health: Health) -> None:
        self.stored_until = now()
        self.checked_until: float | None = None
        """The engine's progress, as the coordinator last saw it."""
        self._listener = listener
        self._worker = worker
        self._health = health
        self._guard = ClockGuard()
        self.feed = Feed(engine)

    async def async_store(self) -> float:
        """Store all that was heard, and return the moment that this reaches to."""
        look = self._guard.look(self.checked_until)
        was_doubted, self._health.clock_doubted = self._health.clock_doubted, look.doubted
        if look.doubted or was_doubted:
            self._listener.async_restart()
        if look.doubted:
            if not was_doubted:
                LOGGER.warning("The system clock is far from the store's. Waiting for it to be set")
            raise StoreUnavailable("clock_doubted")
        if sum(map(len, self.feed.waiting.copy())) > MAX_WAITING_ROWS:
            self._listener.async_restart()
            await self._worker.async_run(self._write)
        batch = self._listener.async_take(0.0 if was_doubted else look.jump_seconds)
        self.feed.waiting.append(batch)
        await self._worker.async_run(self._write)
        self.stored_until = batch.until
        return batch.until

    async def async_try_to_store(self) -> float:
        """The same, except that after a fault the moment is the last that was reached."""
        with suppress(StoreUnavailable):
            await self.async_store()
        return self.stored_until

    def _write(self) -> None:
        with self._health.timer("write"):
            self.feed.write()
        self._health.store_bytes = self._worker.store.size_bytes()
