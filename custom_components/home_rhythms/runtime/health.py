"""How the integration itself is doing."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from time import thread_time


class ImportSkipped(StrEnum):
    """Why the recorder's history was not read."""

    NO_RECORDER = "no_recorder"
    RECORDER_MIGRATING = "recorder_migrating"
    RECORDER_FAILED = "recorder_failed"


class StoreFault(StrEnum):
    """Why the store cannot be written. Each is also the name of a repair."""

    FULL = "store_full"
    LOCKED = "store_locked"
    UNWRITABLE = "store_unwritable"
    CORRUPT = "store_corrupt"
    NEWER = "store_newer"


@dataclass(slots=True)
class Health:
    """What the status sensor and diagnostics show beside the findings."""

    import_percent: int | None = None
    """How far history has come on its way from the recorder and through the cycles."""
    import_skipped: ImportSkipped | None = None
    statistics_skipped: ImportSkipped | None = None
    """Why long-term statistics were not read, although the history was."""
    not_recorded: int = 0
    """How many entities had nothing to import, because the recorder's filter leaves them out."""
    starting: bool = False
    """Home Assistant has only just started, so nothing is judged yet."""
    clock_doubted: bool = False
    """The system clock is far from the store's, so nothing is stored or judged yet."""
    store_fault: StoreFault | None = None
    store_bytes: int = 0
    next_cycle_at: float | None = None
    timings: dict[str, float] = field(default_factory=dict)
    """The processor seconds that each step took when it last ran."""

    @property
    def importing(self) -> bool:
        """Whether a long import is under way."""
        return self.import_percent is not None

    @contextmanager
    def timer(self, step: str) -> Iterator[None]:
        """Note the processor time that a block takes, under the name of its step."""
        began = thread_time()
        try:
            yield
        finally:
            # A new dict, because the event loop may be reading the old one.
            self.timings = {**self.timings, step: round(thread_time() - began, 4)}
