"""The suggestions, which take long to find, kept until what they rest on changes."""

from ..engine.history.exclusions import Exclusion
from ..engine.pipeline import Engine
from ..engine.suggestions import find_suggestions
from ..engine.suggestions.suggestion import Suggestion
from ..ingest.write_queue import WriteQueue
from .worker import Worker


class KeptSuggestions:
    """They hold until the next cycle, or until the past is corrected. Use `rows` in the worker."""

    def __init__(self, worker: Worker, engine: Engine, queue: WriteQueue) -> None:
        self.rows: list[Suggestion] = []
        self._worker = worker
        self._engine = engine
        self._queue = queue
        self._found_on: object = None

    async def async_refresh(self) -> None:
        """Find them if they are out of date. Only then does it wait for other long work."""
        if not await self._worker.async_run(self._are_current, urgent=True):
            await self._worker.async_run(self._find)

    def drop(self) -> None:
        """Keep none, because the stored history has changed."""
        self.rows, self._found_on = [], None

    def _find(self) -> None:
        if not self._are_current():  # An earlier request may have found them meanwhile.
            basis = self._basis()
            self.rows = find_suggestions(self._engine.scene(self._queue.stored_until))
            self._found_on = basis

    def _are_current(self) -> bool:
        return self._found_on == self._basis()

    def _basis(self) -> object:
        progress = self._engine.progress
        cycle = progress and (progress.cycles, progress.last_cycle_at)
        return cycle, set(self._engine.store.shelf(Exclusion))
