"""When Home Assistant would have run an automation's action.

It sees the history as it was recorded, and not as the automation would have changed it.
"""

from typing import NamedTuple

import numpy as np

from ..extract.taxonomy import MOTION, source_of
from ..model.arrays import Bools, Floats
from ..model.clock import DAY, weekday
from ..model.entities import EventType
from ..stats.flurries import flurry_ends
from .automation import (
    EVERY_DAY,
    AtSun,
    AtTime,
    Automation,
    Condition,
    Dark,
    InHours,
    OnDays,
    OnEvent,
    Reads,
    TimeLimit,
    Trigger,
    WhoIsHome,
)
from .past import INSTANT_SECONDS, Past


class Runs(NamedTuple):
    """In order of time."""

    at: Floats
    caused_at: Floats
    """The event that set each off, before any wait. NaN for the clock and the sun."""

    def only(self, chosen: Bools | slice) -> "Runs":
        return Runs(self.at[chosen], self.caused_at[chosen])


def runs_of(past: Past, automation: Automation) -> Runs:
    """Every call of the action, whether or not it would have changed anything."""
    fired = [_firings(past, trigger) for trigger in automation.triggers]
    runs = fired[0]
    if len(fired) > 1:
        at, caused_at = map(np.concatenate, zip(*fired, strict=True))
        runs = Runs(np.sort(at), caused_at[at.argsort()])
    for condition in automation.conditions:
        runs = runs.only(holds(past, condition, runs.at))
    if delay := automation.delay_seconds:
        runs = runs.only(_not_during_a_run(runs.at, delay))
        runs = Runs(runs.at + delay, runs.caused_at)
    for door in automation.doors:
        closed = past.state(EventType(door, "closed"))
        runs = runs.only(closed.contains(runs.at + INSTANT_SECONDS))
    return runs.only(slice(runs.at.searchsorted(past.start), runs.at.searchsorted(past.scene.now)))


def holds(past: Past, condition: Condition, moments: Floats) -> Bools:
    """Whether a condition held at each moment. One that could not be seen did not."""
    clock = past.scene.clock
    match condition:
        case OnDays(weekdays):
            return _among(weekdays)[weekday(clock.days(moments))]
        case InHours(after, before):
            return (clock.wall(moments) - after) % DAY < (before - after) % DAY
        case Dark(sun, margin):
            is_early = past.since_sun(EventType(sun, "rose"), moments) < margin
            return is_early | (past.since_sun(EventType(sun, "set"), moments) > -margin)
        case Reads(key, limit, above):
            readings = past.readings(key, moments)
            return readings > limit if above else readings < limit
        case WhoIsHome(keys, anyone):
            home, away = zip(*map(past.presence, keys), strict=True)
            then = moments + INSTANT_SECONDS
            if anyone:
                return np.asarray(np.any([spans.contains(then) for spans in home], axis=0))
            return np.asarray(np.all([spans.contains(then) for spans in away], axis=0))


def _firings(past: Past, trigger: Trigger) -> Runs:
    match trigger:
        case OnEvent(event, held):
            times = (
                past.state(event).starts if isinstance(trigger, TimeLimit) else past.times(event)
            )
            if held:
                if source_of(past.scene.entity(event.key)) is MOTION:
                    # The end of motion is not stored, so this counts from its last beginning. The
                    # real run comes later by as long as the sensor stayed on, and never sooner.
                    times = flurry_ends(times, held)
                    state = past.observed(event.key)
                else:
                    state = past.state(event)
                places = state.starts.searchsorted(times, "right") - 1
                times = times[np.append(state.ends, -np.inf)[places] >= times + held]
            return Runs(past.scene.history.known_at(event, times) + held, times)
        case AtTime(seconds, weekdays):
            days = past.days[_among(weekdays)[weekday(past.days)]]
            at = past.scene.clock.moments(days * float(DAY) + seconds)
        case AtSun(event, offset):
            at = past.sun(event) + offset
            at = at[~np.isnan(at)]
    return Runs(at, np.full(len(at), np.nan))


def _among(weekdays: tuple[int, ...]) -> Bools:
    return np.array([day in weekdays for day in EVERY_DAY])


def _not_during_a_run(starts: Floats, delay: float) -> Bools:
    chosen = np.zeros(len(starts), bool)
    after = starts.searchsorted(starts + delay).tolist()
    place = 0
    while place < len(after):
        chosen[place] = True
        place = after[place]
    return chosen
