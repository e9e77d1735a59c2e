"""Finds an automation whose doing people keep undoing, and the hours in which they do."""

import math
from collections.abc import Iterator

import numpy as np

from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, MINUTE, hhmm
from ...model.entities import EventType
from ...model.messages import Message
from ...scene import Scene
from ...stats.daily_profiles import hours_of
from ...stats.tails import binomial_surprise
from ..suggestion import Suggestion, SuggestionKind
from .changes import MIN_CHANGES, PROMPT_SECONDS, Changes, Triggers, stays_within

# The rest are judgements. It is about the last four weeks, and is over after a week without.
_RECENT_SECONDS, _OVER_AFTER_SECONDS, _MIN_DAYS = 28 * DAY, 7 * DAY, 4
# Later than this, people have had their use of it. A blind or a heater is noticed more slowly.
_UNDO_SECONDS, _SLOW_UNDO_SECONDS = 30, 5 * MINUTE
_SLOW_DOMAINS = ("cover", "climate", "humidifier")
# This share of its runs is undone, and that is beyond the share that a wanted automation may have.
_UNDONE_SHARE, _ORDINARY_SHARE = 0.5, 0.2
# One in a hundred, shared among all the ranges of hours that are tried.
_LEAST_SURPRISE = math.log(24 * 24 / 0.01)
# A timer, or a relay that gives a pulse, always takes the same time. People do not.
_LEAST_SPREAD_SECONDS = 1.5
# Without origins, a short wait for the room to clear looks the same, unless this share of the other
# runs lasts at least twice as long as an undone one can.
_LASTING_SHARE = 0.75

# Unlocking a door that has locked itself is its ordinary use, so locks are not here.
_UNDONE_BY = {
    "on": "off",
    "off": "on",
    "opened": "closed",
    "closed": "opened",
    "playing": "stopped",
}


def find_overridden(scene: Scene, triggers: Triggers, changes: Changes) -> Iterator[Suggestion]:
    """Yield a suggestion if people keep undoing the automation that makes these changes."""
    (key, word), history = changes.effect, scene.history
    start = scene.now - _RECENT_SECONDS
    recent = changes.times >= start
    has_origins = bool(changes.known[recent].any())
    runs = changes.times[recent & (changes.known if has_origins else changes.prompt)]
    if len(runs) < MIN_CHANGES or word not in _UNDONE_BY:
        return
    limit = _SLOW_UNDO_SECONDS if scene.entity(key).domain in _SLOW_DOMAINS else _UNDO_SECONDS
    runs = runs[stays_within(history.observed(key, start) - history.excluded, runs, limit)]
    back = triggers.changes_of(EventType(key, _UNDONE_BY[word]))
    following = back.times.searchsorted(runs, "right")
    lasted = np.append(back.times, np.inf)[following] - runs
    by_hand = np.append(~(back.known | back.prompt), False)[following]
    undone = by_hand & (lasted > PROMPT_SECONDS) & (lasted <= limit)
    if undone.sum() < MIN_CHANGES or not (has_origins or _others_last(lasted[~undone], limit)):
        return
    hours, inside = _worst_hours(scene.clock.wall(runs), undone)
    moments, delays, count = runs[inside & undone], lasted[inside & undone], int(inside.sum())
    if not _is_a_habit(scene, moments, delays, count):
        return
    figures = {"runs": count, "undone": len(moments), "seconds": round(float(np.median(delays)))}
    message = Message.of(
        "existing.overridden.hours" if hours else "existing.overridden.all_day",
        entity=key,
        word=word,
        known_by="origin" if has_origins else "timing",
        days=math.ceil((scene.now - runs[0]) / DAY),
        after=hours and hours[0],
        before=hours and hours[1],
        **figures,
    )
    details = {
        "event": scene.event_id(changes.effect),
        "runs_seen": has_origins,
        "hours": hours and list(map(hhmm, hours)),
        "last_undone_at": scene.clock.iso(float(moments[-1])),
        **figures,
    }
    yield Suggestion(
        SuggestionKind.OVERRIDDEN,
        key,
        message,
        worth=len(moments),
        automation=changes.automation(scene, moments),
        details=details,
    )


def _others_last(lasted: Floats, limit: float) -> bool:
    return len(lasted) >= MIN_CHANGES and bool(np.mean(lasted >= 2 * limit) >= _LASTING_SHARE)


def _worst_hours(wall: Floats, undone: Bools) -> tuple[tuple[int, int] | None, Bools]:
    """The times of day between which runs are undone, or None for all day, and which lie in it."""
    hour = hours_of(wall)
    gains = np.bincount(hour, undone - (_UNDONE_SHARE + _ORDINARY_SHARE) / 2, 24)
    # By length and then by first hour, so that of equal ranges the shortest is taken.
    sums = np.cumsum([np.roll(gains, -later) for later in range(24)], axis=0)
    last, first = divmod(int(sums.argmax()), 24)
    inside = (hour - first) % 24 <= last
    if inside.all() or undone[~inside].mean() > _ORDINARY_SHARE:
        return None, np.ones(len(hour), bool)
    return (first * HOUR, (first + last + 1) % 24 * HOUR), inside


def _is_a_habit(scene: Scene, moments: Floats, delays: Floats, runs: int) -> bool:
    if len(moments) < max(MIN_CHANGES, _UNDONE_SHARE * runs):
        return False
    surprise = binomial_surprise(*np.array([len(moments), runs, _ORDINARY_SHARE * runs]))
    low, high = np.quantile(delays, [0.25, 0.75])
    return bool(
        surprise >= _LEAST_SURPRISE
        and high - low >= _LEAST_SPREAD_SECONDS
        and len(np.unique(scene.clock.days(moments))) >= _MIN_DAYS
        and scene.now - moments[-1] <= _OVER_AFTER_SECONDS
    )
