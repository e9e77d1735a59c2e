"""Finds out whether the recorder has written all that it heard, without waiting long for it."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..engine.model.clock import MINUTE
from ..runtime.system_clock import now

if TYPE_CHECKING:
    from homeassistant.components.recorder.core import Recorder

# A recorder that keeps up commits in milliseconds when asked to. A slower one is backlogged.
COMMIT_WAIT_SECONDS = 1
# Checks are better for having the recorder's history, so they give a backlog this long to clear.
BACKLOG_WAIT_SECONDS = 1 * MINUTE


class _Commit(NamedTuple):
    """A request that the recorder write all that it has heard."""

    covers_until: float
    asked_at: float
    written: asyncio.Future[None]


class RecorderBacklog:
    """Calls `on_cleared` when a backlog that it has met is over."""

    def __init__(self, on_cleared: Callable[[], None]) -> None:
        self._on_cleared = on_cleared
        self._commit: _Commit | None = None

    @property
    def is_worth_waiting_for(self) -> bool:
        """Whether there is a backlog, and it has only just been met."""
        commit = self._commit
        return commit is not None and 0 <= now() - commit.asked_at < BACKLOG_WAIT_SECONDS

    async def async_is_written(self, recorder: Recorder, until: float) -> bool:
        """Return whether the recorder's database holds all that it heard up to a moment."""
        commit = self._commit
        if commit is None or (commit.written.done() and commit.covers_until != until):
            self._commit = None
            if (written := recorder.async_get_commit_future()) is None:
                return True
            commit = self._commit = _Commit(until, now(), written)
            await asyncio.wait([written], timeout=COMMIT_WAIT_SECONDS)
            if not written.done():
                written.add_done_callback(lambda _: self._on_cleared())
        if commit.written.done():
            self._commit = None
        return commit.written.done()
