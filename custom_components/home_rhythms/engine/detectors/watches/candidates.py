"""Watches that might suit a home: its mornings, and each occasion of a daily act.

They are found from what the sensors do, and never from their names. A preview decides among them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...extract.taxonomy import TRAITS, Reading, source_of
from ...history.absences import trips
from ...history.signs_of_life import Role, role_of
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, MINUTE
from ...model.days import Measure
from ...model.entities import EventType, Origin, Site
from ...model.settings import Watch, WatchKind
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS, active_half_hours, profile
from ...stats.flurries import occasions
from ...stats.quantiles import quantile
from ...stats.usual_times import OUTSIDE_WINDOW_SHARE, daily_occasions, typical_time
from ..days import days_between
from .by_time import LEARNING_DAYS
from .counts_from import MIN_LULL_SECONDS

# Two of each weekday.
MIN_DAYS = 14
# It happens on this share of the days at least. Lenient, as the preview is the real test.
DAILY_SHARE = 0.75
# A half hour belongs to an occasion if it has events on this share of the days. A judgement.
BUSY_SHARE = 0.07
# What is spread over longer than this is a part of the day, and not one act. A judgement.
LONGEST_ACT_SECONDS = 6 * HOUR
# People vary by more than this between their quartiles, and a timer by less, even one by the sun.
TIMER_SPREAD_SECONDS = 2 * MINUTE
# When most people get up, and when nearly all are asleep: each a time of day and a length.
MORNING, NIGHT = (5 * HOUR, 7 * HOUR), (2 * HOUR, 3 * HOUR)
# A sensor that fires on more nights than this sees the bed or a pet, so it cannot tell who is up.
RESTLESS_SHARE = 0.5
# One unavailable sensor blinds a watch, so the morning rests on few.
MORNING_SENSORS = 3
# People's presence counts if one of them was home this often when it happened. A carer is not.
HOME_SHARE = 0.9


@dataclass(frozen=True, slots=True)
class Candidate:
    """A watch with a fixed deadline, and no name yet."""

    watch: Watch
    events: tuple[EventType, ...]
    usual_time: float
    other_times: tuple[float, ...] = ()
    """The usual times of the same event's other occasions."""
    is_morning: bool = False

    @property
    def variants(self) -> tuple[Watch, ...]:
        """The watches to try in turn. A learned deadline is best, since it knows the weekend.

        But where there are other occasions, learning would take the next for one that was missed.
        """
        learned = replace(self.watch, deadline_seconds=None)
        return (self.watch,) if self.other_times else (learned, self.watch)


def candidates(scene: Scene) -> list[Candidate]:
    """The mornings first, then the acts: at doors and lids, then those that happen least often."""
    history = scene.history
    start = max(scene.now - LEARNING_DAYS * DAY, history.kept_since)
    left_out = history.excluded | trips(history, start)
    moving: dict[EventType, Floats] = {}
    seen_days: dict[EventType, float] = {}
    acts: list[tuple[tuple[bool, float], Candidate]] = []
    sensors = history.life_sensors
    for event in history.event_types:
        role = sensors.get(event.key, Role.NONE)
        if not _can_be_an_act(scene, event):
            continue
        scene.allow_stop()
        seen = history.observed(event.key, start) - left_out
        found = history.events(*event, start)
        by_hand = found.origins != Origin.AUTOMATION.value
        times, days = occasions(found.times[seen.contains(found.times)]), seen.seconds / DAY
        if days < MIN_DAYS or len(times) < DAILY_SHARE * days or by_hand.mean() < DAILY_SHARE:
            continue
        if role >= Role.MOTION:
            moving[event], seen_days[event] = times, days
            continue
        rank = role is not Role.CONTACT, len(times) / days
        for act in _acts(scene, event, np.sort(scene.clock.wall(times)), days):
            acts.append((rank, _with_presence(scene, act, times)))
    acts.sort(key=lambda row: row[0])
    return [*_getting_up(scene), *_morning(scene, moving, seen_days), *(act for _, act in acts)]


def _can_be_an_act(scene: Scene, event: EventType) -> bool:
    """Lights follow the daylight, and a day without going out does no harm, so neither counts."""
    entity, traits = scene.entity(event.key), TRAITS.get(event.word)
    return (
        (bool(role_of(entity)) or source_of(entity).reading is Reading.POWER)
        and entity.domain != "light"
        and (scene.history.site(event.key) is Site.INDOORS or event.word == "locked")
        and traits is not None
        and traits.is_routine
        and not traits.ends
        and event.word != "unlocked"
    )


def _morning(
    scene: Scene, moving: dict[EventType, Floats], days: dict[EventType, float]
) -> Iterator[Candidate]:
    """Movement at the sensors that fire on the most mornings, and are still at night."""
    walls = {event: np.sort(scene.clock.wall(times)) for event, times in moving.items()}
    mornings = {
        event: share
        for event, wall in walls.items()
        if len(daily_occasions(wall, *NIGHT).days) <= RESTLESS_SHARE * days[event]
        if (share := len(daily_occasions(wall, *MORNING).days) / days[event]) >= DAILY_SHARE
    }
    if best := sorted(mornings, key=lambda event: -mornings[event])[:MORNING_SENSORS]:
        times = np.sort(np.concatenate([moving[event] for event in best]))
        first = daily_occasions(np.sort(scene.clock.wall(times)), *MORNING)
        found = _candidate(scene, tuple(best), first.began)
        yield _with_presence(scene, replace(found, is_morning=True), times[first.first_events])


def _getting_up(scene: Scene) -> Iterator[Candidate]:
    """Getting up, in a home whose sensors tell that on most days.

    It names no people, since being in bed is being home.
    """
    today = scene.clock.day(scene.now)
    days = [
        day for day in days_between(scene, today - LEARNING_DAYS, today - 1) if not day.set_aside
    ]
    began = np.array([day.value(Measure.GOT_UP, scene.clock) for day in days], float)
    began = began[~np.isnan(began)]
    if len(began) >= max(DAILY_SHARE * len(days), MIN_DAYS):
        found = _candidate(scene, (), began)
        yield replace(found, watch=replace(found.watch, kind=WatchKind.GOT_UP), is_morning=True)


def _acts(scene: Scene, event: EventType, wall: Floats, days: float) -> list[Candidate]:
    """One for each part of the day in which the event happens daily, and not by a timer."""
    parts = _parts_of_the_day(wall, days)
    began = [daily_occasions(wall, opens, closes - opens).began for opens, closes in parts]
    if len(parts) == 2 and all(len(its) < DAILY_SHARE * days for its in began):
        # Early on working days and late at weekends is one occasion.
        opens = min(parts)[0]
        parts, began = [(opens, opens + DAY)], [daily_occasions(wall, opens).began]
    usual, found = [typical_time(its) % DAY for its in began], []
    for (opens, closes), its, time in zip(parts, began, usual, strict=True):
        spread = quantile(its, 0.75) - quantile(its, 0.25)
        if len(its) < DAILY_SHARE * days or spread < TIMER_SPREAD_SECONDS:
            continue
        act = _candidate(scene, (event,), its, closes)
        if len(parts) > 1:
            watch = replace(act.watch, from_seconds=int(opens))
            others = tuple(other for other in usual if other != time)
            act = replace(act, watch=watch, other_times=others)
        found.append(act)
    return found


def _parts_of_the_day(wall: Floats, days: float) -> list[tuple[float, float]]:
    """From the middle of each lull to that of the next. None unless all between them is short."""
    counts = profile(active_half_hours(wall) % HALF_HOURS)
    busy = np.flatnonzero(counts >= BUSY_SHARE * days) * float(HALF_HOUR)
    if not len(busy):
        return []
    before = np.diff(busy, prepend=busy[-1] - DAY) - HALF_HOUR
    begins, lulls = busy[before >= MIN_LULL_SECONDS], before[before >= MIN_LULL_SECONDS]
    if not len(begins):
        return []
    next_begins, next_lulls = np.append(begins[1:], begins[0] + DAY), np.roll(lulls, -1)
    if (next_begins - next_lulls - begins).max() > LONGEST_ACT_SECONDS:
        return []
    opens = (begins - lulls / 2) // HALF_HOUR * HALF_HOUR
    lengths = np.diff(opens, append=opens[0] + DAY)
    return list(zip((opens % DAY).tolist(), (opens % DAY + lengths).tolist(), strict=True))


def _candidate(
    scene: Scene, events: tuple[EventType, ...], began: Floats, closes: float = np.inf
) -> Candidate:
    """With a deadline on the half hour, an hour after nearly all of the times that it `began`."""
    latest = quantile(began, 1 - OUTSIDE_WINDOW_SHARE) + HOUR
    deadline = int(min(math.ceil(latest / HALF_HOUR) * HALF_HOUR, closes - HALF_HOUR)) % DAY
    names = tuple(map(scene.event_id, events))
    watch = Watch("offer", "offer", WatchKind.BY_TIME, names, deadline_seconds=deadline)
    return Candidate(watch, events, typical_time(began) % DAY)


def _with_presence(scene: Scene, candidate: Candidate, times: Floats) -> Candidate:
    """The same, only while someone is home, if the followed people are those who do it."""
    people = {k: e.entity_id for k, e in scene.history.entities.items() if e.domain == "person"}
    home, away = scene.history.presence(times[0] - HOUR, keys=people)
    with_them, without = home.contains(times).sum(), away.contains(times).sum()
    if not with_them or with_them < HOME_SHARE * (with_them + without):
        return candidate
    return replace(candidate, watch=replace(candidate.watch, presence=tuple(people.values())))
