"""Moves what the listener holds into the store, unless the system clock is in doubt."""

from contextlib import suppress

from ..const import LOGGER
from ..engine.pipeline import Engine
from ..errors import StoreUnavailable
from ..runtime.health import Health
from ..runtime.system_clock import ClockGuard
from ..runtime.worker import Worker
from .listener import Listener
from .write_queue import WriteQueue

# About 40 MB. Past this, a fault has lasted so long that the recorder must fill the time instead.
MAX_WAITING_ROWS = 200_000


class StateWriter:
    """Takes batches from the listener on the event loop, and has the worker write them."""

    def __init__(self, listener: Listener, worker: Worker, engine: Engine, health: Health) -> None:
        self._listener = listener
        self._worker = worker
        self._health = health
        self._guard = ClockGuard()
        self.queue = WriteQueue(engine)

    async def async_store(self) -> None:
        """Store all that was heard, ahead of any long work."""
        clock = self._guard.read(self.queue.written_until)
        was_doubted, self._health.clock_doubted = self._health.clock_doubted, clock.doubted
        if clock.doubted or was_doubted:
            self._listener.async_restart()
        if clock.doubted:
            if not was_doubted:
                LOGGER.warning("The system clock is far from the store's. Waiting for it to be set")
            raise StoreUnavailable("clock_doubted")
        # The queue is copied because the worker may be taking from it.
        if sum(map(len, self.queue.waiting.copy())) > MAX_WAITING_ROWS:
            self._listener.async_restart()
            await self._worker.async_run(self._write, urgent=True)
        batch = self._listener.async_take(0.0 if was_doubted else clock.jump_seconds)
        self.queue.waiting.append(batch)
        await self._worker.async_run(self._write, urgent=True)

    async def async_try_to_store(self) -> None:
        """As `async_store`, but after a fault carry on with what the store has."""
        with suppress(StoreUnavailable):
            await self.async_store()

    def _write(self) -> None:
        with self._health.timer("write"):
            self.queue.write()
        self._health.store_bytes = self._worker.store.size_bytes()
