"""The daily cycle and the checks between cycles, the same for a live home and a replay."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from .detectors import registry
from .detectors.registry import Detector
from .history import History
from .history.tracks import Tracks
from .identity import expire_dropped
from .ledger import Ledger
from .memory import facts
from .model.clock import DAY, Clock
from .model.errors import InterruptedWork
from .model.findings import Observation
from .model.settings import Settings
from .outbox import Outbox
from .progress import Progress, read_progress, write_progress
from .scene import Scene
from .schedule import next_cycle
from .store import Store
from .store.folding import fold_if_due
from .store.retention import kept_since, prune
from .text import speaker

_LOGGER = logging.getLogger(__name__)

# Catching up reads this far ahead: enough to read each row about once, little enough to hold.
READ_AHEAD_SECONDS = 60 * DAY
# A check that keeps failing is tried again on at most this much, so that its cost stays bounded.
RETRIED_SECONDS = 7 * DAY
# Far less than the time between two checks of a live home.
BEFORE_TURN_SECONDS = 1


# Facts are made from what the detectors have learned, so they come last.
DETECTORS = (*registry.DETECTORS, Detector("facts", facts.cycle))


class _Step:
    """What one transaction's detectors have found, and how each of them fared."""

    def __init__(self, history: History, before: Progress, should_stop: Callable[[], bool]) -> None:
        self.should_stop = should_stop
        self.history = history
        self.before = before
        self.failures = dict(before.failures)
        self.elsewhere = dict(before.elsewhere)
        self.new: list[Observation] = []
        self.news: list[Observation] = []
        """Those of the new that were not detected in silent time."""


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
        announces: bool = False,
    ) -> None:
        """With `announces`, new observations wait in the `outbox` until they are noted as sent."""
        self.outbox = Outbox(store)
        self._announces = announces
        self._logged: dict[str, str] = {}
        self.store = store
        self.settings = settings
        self.clock = clock
        self._detectors = [row for row in DETECTORS if row.is_chosen(only)]
        self._should_stop = should_stop
        self._timer = timer
        self._scratch: dict[str, Any] = {}
        self._pruned_at = 0.0

    @property
    def progress(self) -> Progress | None:
        """None until something has been observed and checked."""
        return read_progress(self.store)

    def scene(self, now: float) -> Scene:
        """The home at a moment, for reading. To change something, use `editing`."""
        return self._scene(self._history(Tracks(self.store), now))

    @contextmanager
    def editing(self, now: float) -> Iterator[Scene]:
        """A scene whose changes are all kept or, after an exception, all dropped."""
        self.past_changed()
        with self.store.transaction():
            yield (scene := self.scene(now))
            self._announce(scene.ledger.new)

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

        Each step is committed, and the store may be read in the pauses. Deadlines are judged up to
        `until` before the first.
        """
        if not self.settings.enabled:
            self._only_prune(until)
            return
        if (progress := self._begin(until)) is None:
            return
        progress, late = self._check_deadlines(progress, until)
        horizon = progress.checked_until
        while progress.checked_until < until:
            due = next_cycle(self.clock, self.settings.interval_hours, progress.checked_until)
            now = min(due, until)
            if now > horizon:
                horizon = min(now + READ_AHEAD_SECONDS, until)
                tracks = Tracks(self.store, horizon)
            now = self._up_to_turn(tracks, progress, now)
            progress, new = self._step(tracks, progress, now, cycle=now == due)
            new += (row for row in late if row.detected_at <= now)
            late = [row for row in late if row.detected_at > now]
            yield now, sorted(new, key=lambda row: row.detected_at)
        fold_if_due(self.store, self.scene(until).allow_stop)

    def mine(self, now: float) -> list[Observation]:
        """Catch up, and run a cycle at once."""
        new = self.advance(now)
        if self.settings.enabled:
            progress = self._begin(now) or Progress(now)
            new += self._step(Tracks(self.store), progress, now, cycle=True)[1]
        return new

    def check_deadlines(self, now: float) -> list[Observation]:
        """Judge the watches up to now, and return what is new.

        It moves no progress, so it is safe while other work is interrupted, and while an import
        has still to fill in the past: the next regular check judges the same time again.
        """
        progress = self._begin(now) if self.settings.enabled else None
        return [] if progress is None else self._check_deadlines(progress, now)[1]

    def reopen_deadlines(self, since: float) -> None:
        """Have the next check judge the watches again from a moment, after a gap was filled."""
        if progress := self.progress:
            names = (row.name for row in self._detectors if row.keeps_deadlines)
            back = {name: since for name in names if since < progress.of(name)}
            with self.store.transaction():
                write_progress(self.store, replace(progress, elsewhere=progress.elsewhere | back))

    def stay_silent_until(self, moment: float) -> None:
        """Announce nothing that is found from now on to have been detected by then."""
        self.outbox.stay_silent_until(moment)

    def _begin(self, until: float) -> Progress | None:
        if (progress := self.progress) is None:
            extent = self.store.timeline.extent()
            if extent is None or extent[0] > until:
                return None
            progress = Progress(extent[0])
        if progress.checked_until > until + DAY:
            # The clock ran far ahead and was set right. Waiting for it would stop everything.
            progress = replace(progress, checked_until=until, last_cycle_at=until, elsewhere={})
            with self.store.transaction():
                write_progress(self.store, progress)
                self.stay_silent_until(min(self.outbox.silent_until, until))
        # Days whose events are no longer kept would look silent.
        oldest = min(kept_since(self.store), until)
        return replace(progress, checked_until=max(progress.checked_until, oldest))

    def _only_prune(self, now: float) -> None:
        """Fold and apply retention daily. Listening goes on while mining is off, so these must."""
        allow_stop = self.scene(now).allow_stop
        fold_if_due(self.store, allow_stop)
        if now >= self._pruned_at + DAY:
            prune(self.store, now, self.settings.retention_days, allow_stop)
            self._pruned_at = now

    def _check_deadlines(self, before: Progress, now: float) -> tuple[Progress, list[Observation]]:
        """Commit what is late. The progress that is returned is for the next step to commit."""
        # It allows no stop, or a second check in the middle of it could announce the same again.
        step = _Step(self._history(Tracks(self.store), now), before, lambda: False)
        with self._committing(step):
            for detector in self._detectors:
                if detector.keeps_deadlines:
                    self._check(step, detector)
        return replace(before, failures=step.failures, elsewhere=step.elsewhere), step.new

    def _up_to_turn(self, tracks: Tracks, before: Progress, now: float) -> float:
        """Where the next step must end: just before a detector's turn, then at it, or else `now`.

        So the others judge the time before a turn without knowing of it, as they do in a live home.
        """
        for detector in self._detectors:
            since = before.of(detector.name)
            if detector.next_turn is None or since != before.checked_until:
                continue
            try:
                with self._timer(f"{detector.name} check"):
                    turn = detector.next_turn(self._scene(self._history(tracks, now)), since)
            except (InterruptedWork, sqlite3.Error):
                raise
            except Exception:  # Its check meets the same fault, and reports it.
                continue
            if turn is not None and turn > since:
                now = turn - BEFORE_TURN_SECONDS if turn - BEFORE_TURN_SECONDS > since else turn
        return now

    def _step(
        self, tracks: Tracks, before: Progress, now: float, cycle: bool
    ) -> tuple[Progress, list[Observation]]:
        step = _Step(self._history(tracks, now), before, self._should_stop)
        with self._committing(step):
            for detector in self._detectors:
                if not detector.keeps_deadlines:
                    self._check(step, detector)
            after = replace(before, checked_until=max(now, before.checked_until))
            if cycle:
                for detector in self._detectors:
                    self._try(step, detector, "cycle", detector.cycle)
                expire_dropped(self.store, now)
                # While the past is learned anew, the last cycle is still the one before that.
                last_cycle_at = max(now, before.last_cycle_at or now)
                after = replace(after, last_cycle_at=last_cycle_at, cycles=before.cycles + 1)
            elsewhere = {
                name: at for name, at in step.elsewhere.items() if at != after.checked_until
            }
            after = replace(after, failures=step.failures, elsewhere=elsewhere)
            write_progress(self.store, after)
        if cycle:
            # Apart, because it writes to the file at once, and nothing could interrupt the rest.
            with self._timer("retention"):
                prune(self.store, now, self.settings.retention_days, self.scene(now).allow_stop)
        return after, step.new

    @contextmanager
    def _committing(self, step: _Step) -> Iterator[None]:
        """One transaction for a step's findings and their announcements."""
        try:
            with self.store.transaction(self._step_scene(step).allow_stop):
                yield
                self._announce(step.news)
        except BaseException:
            self.past_changed()
            raise
        scene = self._scene(step.history)
        step.new[:] = (replace(row, summary=scene.summary(row)) for row in step.new)

    def _check(self, step: _Step, detector: Detector) -> None:
        """Let a detector judge the time since its last check that succeeded."""
        now, check = step.history.now, detector.check
        since = max(step.before.of(detector.name), step.history.kept_since)
        if check is None or since >= now:
            return
        passed = self._try(step, detector, "check", lambda scene: check(scene, since))
        step.elsewhere[detector.name] = now if passed else max(since, now - RETRIED_SECONDS)

    def _try(
        self, step: _Step, detector: Detector, part: str, work: Callable[[Scene], None]
    ) -> bool:
        """A detector's fault drops only its own work. The store's faults stop them all."""
        name, scene = f"{detector.name} {part}", self._step_scene(step)
        scene.allow_stop()
        try:
            with self._timer(name), self.store.attempt():
                work(scene)
        except (InterruptedWork, sqlite3.Error):
            raise
        except Exception as error:
            if self._logged.get(name) != type(error).__name__:
                _LOGGER.exception("The %s failed", name)
            step.failures[name] = self._logged[name] = type(error).__name__
            return False
        step.failures.pop(name, None)
        self._logged.pop(name, None)
        step.new += scene.ledger.new
        silent_until = self.outbox.silence.of(detector.name)
        step.news += (row for row in scene.ledger.new if row.detected_at > silent_until)
        return True

    def _announce(self, observations: Iterable[Observation]) -> None:
        if self._announces:
            self.outbox.add(Ledger(self.store).shown(observations))

    def _history(self, tracks: Tracks, now: float) -> History:
        return History(tracks, self.settings, now)

    def _step_scene(self, step: _Step) -> Scene:
        return replace(self._scene(step.history), should_stop=step.should_stop)

    def _scene(self, history: History) -> Scene:
        ledger = Ledger(self.store)
        scratch, style = self._scratch, speaker().style
        return Scene(history, ledger, self.settings, self.clock, scratch, self._should_stop, style)
