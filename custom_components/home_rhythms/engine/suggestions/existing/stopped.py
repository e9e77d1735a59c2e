"""Finds an automation that followed its trigger, and no longer does."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...history.absences import trips
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, MINUTE, hhmm, is_weekend, weekday
from ...model.entities import EventType, Origin
from ...model.messages import Message
from ...scene import Scene
from ...stats.daily_profiles import hours_of
from ...stats.flurries import begins_flurry
from ..actions import action_for
from ..suggestion import Suggestion, SuggestionKind
from .changes import PROMPT_SECONDS, SLOW_SECONDS, Changes, since, stays_within

# All are judgements. It worked: in its last four weeks, so often, on so many days, and this surely.
_WORKED_SECONDS, _MIN_RUNS, _MIN_DAYS, _RELIABLE = 28 * DAY, 15, 5, 0.8
# Fewer chances say nothing about an hour of the day.
_MIN_CHANCES = 3
# It has stopped: so many misses on so many days or, for a rare trigger, one on each of more days.
_MIN_MISSES, _MISSED_DAYS, _RARE_MISSED_DAYS = 10, 3, 6
# Now and then a hand is quick enough to look like the automation.
_STRAY_SHARE = 0.1
# An automation that has only become slower is still working.
_LATE_SECONDS = 2 * PROMPT_SECONDS
# Triggers closer together than this are one visit, and so one miss.
_VISIT_SECONDS = 5 * MINUTE
# If it still makes this many changes for each miss, it was given another trigger.
_MOVED_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class _Stop:
    runs: Floats
    """The changes that followed the trigger, in its last weeks of work."""
    chances: int
    misses: Floats
    """The times since at which it would have been relied on to act."""


def stopped_since(scene: Scene, cause: EventType, effect: EventType) -> float | None:
    """When an automation last made `effect` follow `cause`, if it has stopped doing so."""
    if action_for(scene.entity(effect.key), effect.word) is None:
        return None
    if (stop := _stop_after(scene, cause, effect)) is None:
        return None
    last = float(stop.runs[-1])
    later = scene.history.events(*effect, last).origins == Origin.AUTOMATION.value
    return last if later.sum() < _MOVED_SHARE * len(stop.misses) else None


def find_stopped(scene: Scene, changes: Changes) -> Iterator[Suggestion]:
    """Yield a suggestion for each trigger that these changes no longer follow."""
    for cause in changes.triggers:
        if stop := _stop_after(scene, cause, changes.effect):
            trigger = Message.of("existing.trigger.event", cause=cause.key, word=cause.word)
            yield from _suggest(scene, changes, stop, trigger, scene.event_id(cause))
    # Without origins, a timer that was set to another time cannot be told from one that stopped.
    minutes = (scene.clock.wall(changes.times[changes.known]) % DAY // MINUTE).astype(np.int64)
    for seconds in np.flatnonzero(np.bincount(minutes) >= _MIN_RUNS) * MINUTE:
        days = np.arange(scene.clock.day(since(scene)), scene.clock.day(scene.now) + 1)
        firings = scene.clock.moments(days * float(DAY) + seconds)
        if stop := _stop(scene, changes.effect, firings, MINUTE):
            trigger = Message.of("existing.trigger.time", time=seconds)
            yield from _suggest(scene, changes, stop, trigger, hhmm(seconds))


def _suggest(
    scene: Scene, changes: Changes, stop: _Stop, trigger: Message, trigger_id: str
) -> Iterator[Suggestion]:
    automation, last = changes.automation(scene, stop.runs), float(stop.runs[-1])
    later = changes.times[(changes.known | changes.prompt) & (changes.times > last)]
    has_moved = len(later) >= _MOVED_SHARE * len(stop.misses)
    if has_moved and (automation is None or changes.automation(scene, later) in (None, automation)):
        return
    (key, word), seen = changes.effect, bool(changes.known[changes.times <= last].any())
    figures = {"runs": len(stop.runs), "chances": stop.chances, "misses": len(stop.misses)}
    message = Message.of(
        "existing.stopped",
        entity=key,
        word=word,
        trigger=trigger,
        known_by="origin" if seen else "timing",
        day=scene.clock.day(last),
        **figures,
    )
    details = {
        "event": scene.event_id(changes.effect),
        "runs_seen": seen,
        "trigger": trigger_id,
        "last_worked_at": scene.clock.iso(last),
        **figures,
    }
    kind = SuggestionKind.STOPPED_WORKING
    yield Suggestion(kind, key, message, len(stop.runs), automation=automation, details=details)


def _stop_after(scene: Scene, cause: EventType, effect: EventType) -> _Stop | None:
    history = scene.history
    firings = history.times(cause, since(scene))
    if cause.key in history.faults:
        firings = firings[~history.faults[cause.key].contains(firings)]
    return _stop(scene, effect, firings, SLOW_SECONDS)


def _stop(scene: Scene, effect: EventType, firings: Floats, slow_seconds: float) -> _Stop | None:
    """How the effect stopped following these firings of a trigger, if it has."""
    history, start = scene.history, since(scene)
    events = history.events(*effect, start)
    following = events.times.searchsorted(firings)
    answers = np.append(events.times, np.inf)[following]
    known = np.append(events.origins == Origin.AUTOMATION.value, False)[following]
    hit = answers - firings <= np.where(known, slow_seconds, _LATE_SECONDS)
    by_machine = hit & (known | (answers - firings <= PROMPT_SECONDS))
    if by_machine.sum() < max(_MIN_RUNS, _RELIABLE * hit.sum()):
        return None
    # A chance: the thing could be seen, it was not so already, and the household was not on a trip.
    usable = history.observed(effect.key, start) - history.excluded - trips(history, start)
    chance = stays_within(usable, firings, slow_seconds)
    chance &= hit | ~history.time_in(*effect, start).contains(firings)
    times, hit, answers = firings[chance], hit[chance], answers[chance]
    counted = hit | begins_flurry(times, _VISIT_SECONDS)
    times, hit, answers = times[counted], hit[counted], answers[counted]
    if not hit.any():
        return None
    last = int(np.cumsum(hit - _STRAY_SHARE).argmax())
    after = np.arange(len(times)) > last
    before = ~after & (times >= times[last] - _WORKED_SECONDS)
    # Its conditions may hold it back for days, so this pause must be twice as long as any before.
    longest_pause = np.diff(np.flatnonzero(hit & ~after), prepend=np.argmax(hit) - 1).max(initial=0)
    if after.sum() < max(2 * (longest_pause - 1), _RARE_MISSED_DAYS):
        return None
    relied_on = _relied_on(scene, times, hit, before)
    stop = _Stop(
        answers[before & relied_on & hit],
        int((before & relied_on).sum()),
        times[after & relied_on & ~hit],
    )
    is_stray = (after & relied_on & hit).sum() <= _STRAY_SHARE * len(stop.misses)
    return stop if is_stray and _is_beyond_doubt(scene, stop) else None


def _relied_on(scene: Scene, times: Floats, hit: Bools, before: Bools) -> Bools:
    """Which chances are like those that it used to take: in daylight, hour and sort of day."""
    wall = scene.clock.wall(times)
    dark: Ints = np.zeros(len(times), np.int64)
    for key, entity in scene.history.entities_and_context.items():
        if entity.domain == "sun":
            dark += scene.history.time_in(key, "set", since(scene)).contains(times)
    weekend = is_weekend(weekday((wall // DAY).astype(np.int64)))
    hour = hours_of(wall)
    found = np.zeros(len(times), bool)
    for sort in (dark, dark * 2 + weekend, (dark * 2 + weekend) * 24 + hour):
        chances, hits = (np.bincount(sort, chosen) for chosen in (before, before & hit))
        found |= ((chances >= _MIN_CHANCES) & (hits >= _RELIABLE * chances))[sort]
    return found


def _is_beyond_doubt(scene: Scene, stop: _Stop) -> bool:
    worked, missed = (len(np.unique(scene.clock.days(its))) for its in (stop.runs, stop.misses))
    needed = _MISSED_DAYS if len(stop.misses) >= _MIN_MISSES else _RARE_MISSED_DAYS
    return len(stop.runs) >= _MIN_RUNS and worked >= _MIN_DAYS and missed >= needed
