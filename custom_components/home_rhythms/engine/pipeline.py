"""The daily cycle and the checks between cycles, the same for a live home and a replay."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from .detectors import registry
from .detectors.registry import Detector
from .history import History
from .history.tracks import Tracks
from .ledger import Ledger
from .memory import facts
from .model.clock import DAY, Clock
from .model.errors import InterruptedWork
from .model.findings import Observation
from .model.settings import Settings
from .scene import Scene
from .schedule import next_cycle
from .store import Store
from .store.retention import kept_since, prune

_LOGGER = logging.getLogger(__name__)

# Catching up reads this far ahead: enough to read each row about once, little enough to hold.
READ_AHEAD_SECONDS = 60 * DAY


# Facts are made from what the detectors have learned, so they come last.
DETECTORS = (*registry.DETECTORS, Detector("facts", facts.cycle))


@dataclass(frozen=True, slots=True)
class Progress:
    """How far the engine has come."""

    SHELF: ClassVar[str] = "progress"

    checked_until: float
    last_cycle_at: float | None = None
    cycles: int = 0
    failures: dict[str, str] = field(default_factory=dict)
    """The type of error with which a detector's step last failed, until it next succeeds."""


class Engine:
    """Runs the detectors over a store. One thread at a time may use it."""

    def __init__(
        self,
        store: Store,
        settings: Settings,
        clock: Clock,
        *,
        only: Collection[str] | None = None,
        should_stop: Callable[[], bool] = lambda: False,
        timer: Callable[[str], AbstractContextManager[object]] = lambda _: nullcontext(),
    ) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self._detectors = [row for row in DETECTORS if only is None or row.name in only]
        self._should_stop = should_stop
        self._timer = timer
        self._scratch: dict[str, Any] = {}
        self._pruned_at = 0.0

    @property
    def progress(self) -> Progress | None:
        """None until something has been observed and checked."""
        return self.store.shelf(Progress).get("engine")

    def scene(self, now: float) -> Scene:
        """The home at a moment, for reading. To change something, use `editing`."""
        return self._scene(Tracks(self.store), Ledger(self.store), now)

    @contextmanager
    def editing(self, now: float) -> Iterator[Scene]:
        """A scene whose changes are all kept or, after an exception, all dropped."""
        self.past_changed()
        with self.store.transaction():
            yield self.scene(now)

    def past_changed(self) -> None:
        """Drop reusable work, after an import or a correction."""
        self._scratch.clear()

    def next_cycle_at(self, now: float) -> float:
        """When the first cycle that has not run is due, which may be in the past."""
        after = self.progress.checked_until if self.progress else now
        return next_cycle(self.clock, self.settings.interval_hours, after)

    def advance(self, until: float) -> list[Observation]:
        """Run every cycle and check that is due by `until`, and return what is new."""
        return [row for _, new in self.steps(until) for row in new]

    def steps(self, until: float) -> Iterator[tuple[float, list[Observation]]]:
        """As `advance`, but pausing after each cycle to yield the moment reached and what is new.

        Each step is committed, and the store may be read in the pauses.
        """
        if not self.settings.enabled:
            self._only_prune(until)
            return
        if (progress := self._begin(until)) is None:
            return
        horizon = progress.checked_until
        while progress.checked_until < until:
            due = next_cycle(self.clock, self.settings.interval_hours, progress.checked_until)
            now = min(due, until)
            if now > horizon:
                horizon = min(now + READ_AHEAD_SECONDS, until)
                tracks = Tracks(self.store, horizon)
            yield now, self._step(tracks, progress, now, cycle=now == due)
            progress = self.progress or progress

    def mine(self, now: float) -> list[Observation]:
        """Catch up, and run a cycle at once."""
        new = self.advance(now)
        if self.settings.enabled:
            progress = self._begin(now) or Progress(now)
            new += self._step(Tracks(self.store), progress, now, cycle=True)
        return new

    def _begin(self, until: float) -> Progress | None:
        """The progress to go on from, or None if nothing was observed by `until`."""
        if (progress := self.progress) is None:
            extent = self.store.timeline.extent()
            if extent is None or extent[0] > until:
                return None
            progress = Progress(extent[0])
        if progress.checked_until > until + DAY:
            # The clock ran far ahead and was set right. Waiting for it would stop everything.
            with self.store.transaction():
                progress = replace(progress, checked_until=until, last_cycle_at=until)
                self.store.shelf(Progress)["engine"] = progress
        # Days whose events are no longer kept would look silent.
        oldest = min(kept_since(self.store), until)
        return replace(progress, checked_until=max(progress.checked_until, oldest))

    def _only_prune(self, now: float) -> None:
        """Apply retention once a day. Listening goes on while mining is off, so this must too."""
        if now >= self._pruned_at + DAY:
            with self.store.transaction():
                prune(self.store, now, self.settings.retention_days)
            self._pruned_at = now

    def _step(self, tracks: Tracks, before: Progress, now: float, cycle: bool) -> list[Observation]:
        """Run the checks up to `now`, and a cycle if asked, in one transaction."""
        failures = dict(before.failures)
        with self._dropping_scratch_on_error(), self.store.transaction():
            scene = self._scene(tracks, Ledger(self.store), now)
            for detector in self._detectors:
                if detector.check and now > before.checked_until:
                    with self._guarded(f"{detector.name} check", scene, failures):
                        detector.check(scene, before.checked_until)
            after = replace(before, checked_until=max(now, before.checked_until), failures=failures)
            if cycle:
                for detector in self._detectors:
                    with self._guarded(f"{detector.name} cycle", scene, failures):
                        detector.cycle(scene)
                with self._timer("retention"):
                    prune(self.store, now, self.settings.retention_days)
                after = replace(after, last_cycle_at=now, cycles=before.cycles + 1)
            self.store.shelf(Progress)["engine"] = after
        new = sorted(scene.ledger.new, key=lambda row: row.detected_at)
        return [replace(row, summary=scene.summary(row)) for row in new]

    @contextmanager
    def _dropping_scratch_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.past_changed()
            raise

    @contextmanager
    def _guarded(self, name: str, scene: Scene, failures: dict[str, str]) -> Iterator[None]:
        """Log and record a detector's fault, so that the others still run.

        A fault of the store, or a request to stop, is raised.
        """
        scene.allow_stop()
        try:
            with self._timer(name):
                yield
        except (InterruptedWork, sqlite3.Error):
            raise
        except Exception as error:
            if name not in failures:
                _LOGGER.exception("The %s failed", name)
            failures[name] = type(error).__name__
        else:
            failures.pop(name, None)

    def _scene(self, tracks: Tracks, ledger: Ledger, now: float) -> Scene:
        history = History(tracks, self.settings, now)
        return Scene(history, ledger, self.settings, self.clock, self._scratch, self._should_stop)
