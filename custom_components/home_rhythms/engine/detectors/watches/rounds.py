"""One wait for a routine, and the one rule that says whether it ran late."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from operator import and_

import numpy as np

from ...model.clock import HOUR, MINUTE
from ...model.settings import WatchKind
from ...model.spans import NEVER, Spans
from ..days import seen_time
from .watched import Watched

# After a start, entities go on loading and catching up for some minutes.
SETTLING_SECONDS = 10 * MINUTE
# A hole this short is a reload, not a start, so nothing has to settle after it.
RELOAD_SECONDS = 10
# Someone who has just come home has not had the chance yet.
HOMECOMING_SECONDS = 30 * MINUTE
# Someone who has left the bed is known within this long to be up, or to have gone back.
STIRRING_SECONDS = 30 * MINUTE
# A restart, even with an update, is shorter than this and unlikely to hide a routine.
RESTART_SECONDS = 15 * MINUTE
# The share of a wait that the sensors may have missed, with the wait still judged. A judgement:
# higher says "cannot tell" less often, and "late" more often of a routine that happened unseen.
MAX_BLIND_SHARE = 0.2
# Being home for this share of the usual window is being in for it. A judgement: some leave as soon
# as they have done it.
IN_FOR_SHARE = 0.8
# Stored times are rounded, so what reaches to within this of now still holds.
_ROUNDING_SECONDS = 1.0

Wait = tuple[float, float]
"""From when the routine would have had to be seen, and when it is due."""


@dataclass(frozen=True, slots=True)
class Round:
    """One wait for a routine, from when its events begin to count."""

    opens: float
    deadline: float | None
    """None while it is being learned, and on a day off."""
    ends: float
    """When it is over, done or not. Infinite for a wait that only the routine ends."""
    done_at: float | None = None
    wait_from: Callable[[float], Wait | None] = lambda _: None
    """Takes the moment since which the sensors could see, and returns the wait to judge.

    That is the first wait that began no earlier. None means that there is none, so the routine may
    have happened unseen.
    """
    blind_seconds: float = RESTART_SECONDS
    """The longest hole in observed time that is passed over."""
    needs_home_at_deadline: bool = False
    day_off: str | None = None
    """Why the routine is not expected."""
    usual: tuple[float, float] | None = None
    """When it usually happens. Those who were in then have had their chance, wherever they go."""
    only_while: Spans | None = None
    """For getting up, the time known to be spent in bed. It can turn late at no other."""

    @property
    def settled_at(self) -> float:
        """When the routine was done or, if it was not, when the round ends."""
        return self.ends if self.done_at is None else self.done_at


class Visibility:
    """When a watch's sensors could see, and who was home.

    What holds now is taken to go on, so that the moment at which a watch would turn late is known
    in advance. Nothing before now depends on that.
    """

    def __init__(self, watched: Watched, start: float) -> None:
        history = watched.scene.history
        start -= 1 * HOUR
        self._now = history.now
        self.by_sensor = {
            key: self._going_on(history.observed(key, start)) for key in watched.sensors
        }
        if watched.watch.kind is WatchKind.GOT_UP:
            # It is read from all of the home's sensors, and can do without some.
            self.seen = self._going_on(seen_time(watched.scene, start))
        else:
            self.seen = reduce(and_, self.by_sensor.values())
        self.home, self.away = ~NEVER, NEVER
        if watched.presence:
            self.home, self.away = map(
                self._going_on, history.presence(start, keys=watched.presence)
            )
        runs = self.seen.bridged(RELOAD_SECONDS)
        self._settled = Spans.merged(runs.starts + SETTLING_SECONDS, runs.ends) & self.seen
        just_back = Spans.merged(self.away.starts, self.away.ends + HOMECOMING_SECONDS)
        self._sure = (self._settled & self.home) - just_back

    def late_at(self, wait: Round) -> float | None:
        """The moment at which a round turned late, or will if nothing changes; else None."""
        if wait.deadline is None or wait.settled_at <= wait.deadline:
            return None
        if self._excused_by_absence(wait):
            return None
        can_tell = self._settled if self._were_in(wait) else self._sure
        if wait.only_while is not None:
            can_tell &= self._going_on(wait.only_while)
        for start, end in self.seen.bridged(wait.blind_seconds).clip(-np.inf, wait.settled_at):
            if end < wait.deadline or (whole := wait.wait_from(start)) is None:
                continue
            see_from, due = whole
            if sure := can_tell.clip(due, end):
                at = float(sure.starts[0])
                blind = at - see_from - self.seen.clip(see_from, at).seconds
                if blind <= max(wait.blind_seconds, MAX_BLIND_SHARE * (at - see_from)):
                    return at
        return None

    def doubt(self, wait: Round | None, at: float) -> str | None:
        """Why nothing can be told of a round at this moment, if that is so."""
        if not self.seen.includes(at):
            return "sensor_unavailable"
        if not self.home.includes(at) and not (wait and self._were_in(wait)):
            return "away" if self.away.includes(at) else "presence_unknown"
        return None

    def excuse(self, wait: Round, at: float) -> str:
        """Why a round that is past its deadline is not late at this moment."""
        if self._excused_by_absence(wait):
            return "away"
        if doubt := self.doubt(wait, at):
            return doubt
        if wait.only_while is not None and not self._going_on(wait.only_while).includes(at):
            return "stirring" if wait.only_while.clip(at - STIRRING_SECONDS, at) else "no_night"
        late_at = self.late_at(wait)
        if late_at is None or late_at > at + HOMECOMING_SECONDS:
            return "sensor_was_unavailable"
        just_home = self.away.clip(at - HOMECOMING_SECONDS, at) and not self._were_in(wait)
        return "just_home" if just_home else "sensor_just_back"

    def _were_in(self, wait: Round) -> bool:
        if wait.usual is None:
            return False
        start, end = wait.usual
        return self.home.clip(start, end).seconds >= IN_FOR_SHARE * (end - start) > 0

    def _excused_by_absence(self, wait: Round) -> bool:
        away = wait.deadline is not None and self.away.includes(wait.deadline)
        return wait.needs_home_at_deadline and away and not self._were_in(wait)

    def _going_on(self, spans: Spans) -> Spans:
        """The spans, with one that reaches to now extended for ever."""
        if spans and spans.ends[-1] >= self._now - _ROUNDING_SECONDS:
            return Spans(spans.starts, np.append(spans.ends[:-1], np.inf))
        return spans
