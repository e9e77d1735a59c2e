"""Takes the engine through the checks and cycles that are due."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple

from ..engine.model.clock import DAY
from ..engine.model.findings import Observation
from ..engine.pipeline import Engine
from ..ingest.write_queue import WriteQueue
from .worker import Worker


class _Step(NamedTuple):
    reached: float
    silent_until: float
    has_news: bool


class Stepper:
    """Gives the worker one step at a time, so that edits and rewrites get their turn between."""

    def __init__(self, worker: Worker, engine: Engine, written: WriteQueue) -> None:
        self._worker = worker
        self._engine = engine
        self._written = written
        self._steps: Iterator[tuple[float, list[Observation]]] | None = None

    async def async_advance(
        self,
        on_progress: Callable[[float], None],
        on_news: Callable[[], Awaitable[None]],
        *,
        only_silent_past: bool,
    ) -> None:
        """Run all that is due. While more than a day of old news is left, report the share done."""
        await self._worker.async_run(self.reset)
        begun = None
        while step := await self._worker.async_run(partial(self._step, only_silent_past)):
            begun = min(begun or step.reached, step.reached)
            if step.silent_until - step.reached > DAY:
                on_progress((step.reached - begun) / (step.silent_until - begun))
            if step.has_news:
                await on_news()

    def reset(self) -> None:
        """In the worker: have the next step go on from the stored progress, and read all anew."""
        self._steps = None

    def _step(self, only_silent_past: bool) -> _Step | None:
        """Run one cycle or check, or return None if none is left."""
        engine, outbox = self._engine, self._engine.outbox
        if self._steps is None:
            until = self._written.stored_until
            if only_silent_past:
                until = outbox.silent_until
                if until <= (engine.progress.checked_until if engine.progress else 0):
                    return None
            self._steps = engine.steps(until)
        reached, found = next(self._steps, (None, []))
        if reached is None:
            self.reset()
            return None
        return _Step(reached, outbox.silent_until, bool(found and outbox.pending()))
