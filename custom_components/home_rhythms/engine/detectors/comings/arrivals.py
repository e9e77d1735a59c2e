"""The marks that someone leaves by coming into an empty home, and which of them are usual."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

import numpy as np

from ... import scoring
from ...history import History
from ...history.absences import known_trips
from ...history.signs_of_life import Role, movements, openings, role_of
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE
from ...model.situations import Situation
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import flurries
from ...stats.quantiles import quantile

WINDOW_DAYS = 56
# Two of each weekday, and enough days with an absence to have met the pets.
MIN_DAYS, MIN_DAYS_AWAY = 14, 5
# An away switch is thrown before leaving, and a presence sensor is slow to settle.
LEAVING_SECONDS = 10 * MINUTE
# How long a phone is given to say that it is a resident who came in: at least, and at most.
LEAST_WAIT_SECONDS, MOST_WAIT_SECONDS = 5 * MINUTE, 20 * MINUTE
# Two sensors that fire within this time have seen one thing move.
TOGETHER_SECONDS = 10 * MINUTE
# A robot is still on its way to the dock for a while after it has stopped cleaning.
DOCKING_SECONDS = 15 * MINUTE
# A judgement: a mark is usual once it has come on about 3 days at the default sensitivity, and
# on one in ten of the days with an absence.
USUAL_DAYS_AT_DEFAULT, USUAL_SHARE = 3, 0.1
# Marks that are closer than this belong to one visit.
VISIT_GAP_SECONDS = 90 * MINUTE


class Mark(StrEnum):
    """What shows that someone has come in. The names are stored."""

    DOOR = "door"
    """An outer door opens."""
    CONTACT = "contact"
    """Anything else opens or shuts, and another sensor fires."""
    MOTION = "motion"
    """Two sensors fire, as they also do for a pet."""


@dataclass(frozen=True, slots=True)
class EmptyHome:
    """What has been learned of the home while everyone is away."""

    SHELF: ClassVar[str] = "empty_home"

    telling: tuple[Mark, ...]
    """The marks that are rare enough to mean that someone has come in."""
    wait_seconds: float
    visits: tuple[float, ...]
    """When each of the last weeks' visits began."""


@dataclass(frozen=True, slots=True)
class Stirrings:
    """The movements in the empty home, in order, with the marks that each completes."""

    times: Floats
    keys: Ints
    marks: dict[Mark, Bools]

    @classmethod
    def read(cls, history: History, away: Spans, start: float) -> "Stirrings":
        """Those since `start`, without what a robot may have set off."""
        empty = Spans.merged(away.starts + LEAVING_SECONDS, away.ends)
        cleaning = Spans.union(
            history.time_in(key, "started", start - DOCKING_SECONDS)
            for key, entity in history.entities.items()
            if entity.domain == "vacuum"
        )
        undisturbed = empty - Spans.merged(cleaning.starts, cleaning.ends + DOCKING_SECONDS)
        rows, doors = [np.empty((4, 0))], history.outer_doors
        for key, times in movements(history, start).items():
            is_contact = role_of(history.entities[key]) is Role.CONTACT
            own = openings(history, key, start) if key in doors else times
            own = own[(empty if is_contact else undisturbed).contains(own)]
            rows.append(np.array(np.broadcast_arrays(own, key, is_contact, key in doors), float))
        table = np.concatenate(rows, axis=1)
        times, keys, contact, door = table[:, np.argsort(table[0], kind="stable")]
        follows = (np.diff(times, prepend=-np.inf) < TOGETHER_SECONDS) & (keys != np.roll(keys, 1))
        marks = {
            Mark.DOOR: door > 0,
            Mark.CONTACT: follows & (contact + np.roll(contact, 1) > 0),
            Mark.MOTION: follows,
        }
        return cls(times, keys.astype(np.int64), marks)

    def with_any(self, marks: tuple[Mark, ...]) -> Bools:
        """Which of them complete one of these marks."""
        return np.asarray(np.any([np.zeros(len(self.times)), *(self.marks[m] for m in marks)], 0))


def learn(scene: Scene) -> None:
    """Learn which marks are usual, how late phones are, and when visits have been."""
    learned = _learned(scene) if scene.history.presence_keys else None
    scene.shelf(EmptyHome).keep_only({"home": learned} if learned else {})


def _learned(scene: Scene) -> EmptyHome | None:
    history, start = scene.history, scene.now - WINDOW_DAYS * DAY
    home, away = history.presence(start)
    if (home | away).seconds < MIN_DAYS * DAY:
        return None
    away -= history.excluded
    if not away:
        return EmptyHome((Mark.DOOR,), LEAST_WAIT_SECONDS, ())
    stirrings = Stirrings.read(history, away, start)
    times, door = stirrings.times, stirrings.marks[Mark.DOOR]
    until_home = np.append(home.starts, np.inf)[home.starts.searchsorted(times)] - times
    resident = until_home <= MOST_WAIT_SECONDS
    lags = until_home[resident & door]
    wait = quantile(lags, 0.9) + MINUTE if len(lags) > 1 else 0.0

    hours = np.arange(scene.now - HOUR, start, -HOUR, dtype=np.float64)
    days_away = len(np.unique(scene.clock.days(hours[away.contains(hours)])))
    often = max(USUAL_DAYS_AT_DEFAULT, USUAL_SHARE * days_away) * _leniency(scene)
    # Nothing tells a neighbour from a burglar, so calls during a trip never become usual. Nor is
    # what someone does after coming in by the door taken for a pet's doing.
    on_trip = known_trips(history, start).contains(times)
    came_in = Spans.merged(times[door], times[door] + VISIT_GAP_SECONDS).contains(times)
    telling = []
    for mark, marked in stirrings.marks.items():
        usual = marked & ~resident & ~(on_trip if mark is Mark.DOOR else came_in)
        is_rare = len(np.unique(scene.clock.days(times[usual]))) < often
        if is_rare and (mark is Mark.DOOR or (days_away >= MIN_DAYS_AWAY and Mark.DOOR in telling)):
            telling.append(mark)
    visits = flurries(times[stirrings.with_any(tuple(telling)) & ~resident], VISIT_GAP_SECONDS)
    return EmptyHome(tuple(telling), max(wait, LEAST_WAIT_SECONDS), tuple(visits.tolist()))


def _leniency(scene: Scene) -> float:
    """About 1 at the default sensitivity, and more where more false alarms are accepted."""
    return 2 / scoring.threshold(1, scene.settings, Situation.SOMEONE_IN.share)
