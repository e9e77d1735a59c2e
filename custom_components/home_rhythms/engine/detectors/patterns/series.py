"""The events that a cycle's trials share, each read and prepared once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...model.arrays import Bools, Codes, Floats
from ...model.clock import DAY, HOUR
from ...model.entities import EventType, Level
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import flurries
from .lags import quiet_seconds

# Room for a window that begins just before midnight. A longer one is looked up day by day.
PAST_MIDNIGHT_SECONDS = HOUR
_NO_ORIGIN = np.zeros(1, np.uint8)


@dataclass(frozen=True, eq=False)
class Follower:
    """An event type in the role of B."""

    times: Floats
    """Between minus and plus infinity, so that every moment has one before it and one after."""
    origins: Codes
    """Of each of `times`."""
    changes: Floats
    """Its entity's events with any word, also between the infinities."""
    seen: Spans

    @cached_property
    def by_time_of_day(self) -> tuple[Floats, Floats]:
        """The (UTC) times of day in order, on to `PAST_MIDNIGHT_SECONDS`, and the event of each."""
        times = self.times[1:-1]
        of_day = times - np.floor(times / DAY) * DAY
        order = of_day.argsort()
        of_day, times = of_day[order], times[order]
        early = of_day.searchsorted(PAST_MIDNIGHT_SECONDS, "right")
        return np.concatenate([of_day, of_day[:early] + DAY]), np.concatenate(
            [times, times[:early]]
        )


def sees(seen: Spans, moments: Floats, lag: float) -> Bools:
    """Whether the whole window after each moment lies in the observed time."""
    if len(seen.starts) == 1:
        return np.asarray((moments >= seen.starts[0]) & (moments <= seen.ends[0] - lag))
    starts, ends = seen.starts, seen.ends - lag
    return Spans(starts[ends >= starts], ends[ends >= starts]).contains(moments)


class Series:
    """The home's events from `earliest` on, as trials need them."""

    def __init__(self, scene: Scene, left_out: Spans, earliest: float) -> None:
        self.scene, self._left_out, self.earliest = scene, left_out, earliest
        self._discovery_start = scene.now - scene.settings.discovery_days * DAY
        self._kept_since = scene.history.kept_since
        self._times: dict[EventType, Floats] = {}
        self._anchors: dict[tuple[EventType, float], Floats] = {}
        self._anchors_after: dict[tuple[EventType, float, float], Floats] = {}
        self._followers: dict[tuple[EventType, float], Follower] = {}
        self._entities: dict[tuple[int, float], tuple[Floats, Spans]] = {}
        self._coverages: dict[bytes, Spans] = {}
        self._levels: dict[tuple[int, float], list[Level]] = {}

    def times(self, a: EventType, start: float) -> Floats:
        """All events of a type after `start`."""
        if (times := self._times.get(a)) is None:
            times = self._times[a] = self.scene.history.times(a, self.earliest)
        return times[times.searchsorted(start, "right") :]

    def anchors(self, a: EventType, lag: float, start: float) -> Floats:
        """The events of a type after `start` that follow a quiet gap."""
        if (later := self._anchors_after.get((a, lag, start))) is None:
            quiet = quiet_seconds(lag)
            if (anchors := self._anchors.get((a, quiet))) is None:
                times = self.scene.history.times(a, self.earliest - quiet)
                anchors = self._anchors[a, quiet] = flurries(times, quiet)
            later = anchors[anchors.searchsorted(start, "right") :]
            self._anchors_after[a, lag, start] = later
        return later

    def follower(self, b: EventType, start: float) -> Follower:
        """A type as the B of a period that begins at `start`.

        A short period borrows earlier days to learn what chance gives, never to count hits.
        """
        start = min(start, self._discovery_start)
        if (follower := self._followers.get((b, start))) is None:
            history, since = self.scene.history, max(start, self._kept_since)
            if (b.key, since) not in self._entities:
                changes = _between_infinities(history.events(b.key, None, since).times)
                seen = history.observed(b.key, since) - self._left_out
                # Most entities have the same gaps, and a batch treats those together.
                seen = self._coverages.setdefault(seen.starts.tobytes() + seen.ends.tobytes(), seen)
                self._entities[b.key, since] = changes, seen
            events = history.events(b.key, b.word, since)
            follower = self._followers[b, start] = Follower(
                _between_infinities(events.times),
                np.concatenate([_NO_ORIGIN, events.origins, _NO_ORIGIN]),
                *self._entities[b.key, since],
            )
        return follower

    def evidence_level(self, keys: tuple[int, int], start: float) -> Level:
        """The weakest evidence among two entities' observed time since `start`."""
        for key in keys:
            if (key, start) not in self._levels:
                self._levels[key, start] = self.scene.history.levels(key, start)
        levels = self._levels[keys[0], start] + self._levels[keys[1], start]
        return min(levels, default=Level.IMPORTED)


def _between_infinities(times: Floats) -> Floats:
    return np.concatenate([[-np.inf], times, [np.inf]])
