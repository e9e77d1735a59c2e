"""Finds the conditions that part a trigger's right runs from its wrong ones."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from ..model.arrays import Bools, Floats
from ..model.clock import DAY, HOUR, MINUTE, weekday
from ..model.entities import Entity, EventType, Site
from ..text.figures import rounded
from .automation import WEEKEND, WORKING_DAYS, Condition, Dark, InHours, OnDays, Reads, WhoIsHome
from .past import Past
from .runs import holds
from .timetables import TWILIGHT_SECONDS

# What a condition must add to the merit. The more ways there are to fit one, the more it must add.
# Tuned on simulated households.
_COSTS = {OnDays: 0.02, WhoIsHome: 0.02, InHours: 0.04, Reads: 0.04, Dark: 0.04}
_LEAST_COST = min(_COSTS.values())
# A judgement: with more, nobody can tell at a glance when the automation acts.
_MOST_CONDITIONS = 2
_HOURS_STEP_SECONDS = 15 * MINUTE
# A window reaches at most this far into hours in which the trigger never fired. A judgement.
_MOST_WIDENING_SECONDS = 2 * HOUR
# A longer window is not a habit's hours, but a hole cut round a few wrong runs. A judgement.
_LONGEST_WINDOW_SECONDS = 20 * HOUR
# Hours and darkness are compared with their edges blurred, fully once sunset has moved this far.
_SUNSET_MOVED_SECONDS, _BLUR_SECONDS = 80 * MINUTE, 20 * MINUTE
# Until then both fit, and only darkness will be right in three months, so it has a start. It keeps
# that if the habit also shows in the hours before dawn. All tuned on simulated households.
_DARK_STARTS, _DAWN_SECONDS, _LEAST_AT_DAWN = (0.06, -0.02), 2 * HOUR, 3
# Blurring is for close calls. Darkness needs none if it beats the best hours by this. A judgement.
_CLEAR_LEAD = 0.02
# People switch on from an hour and a half before sunset, in a dim room, to the end of twilight.
_DUSK_MARGINS = np.arange(-30, 91, 5) * MINUTE
_AIR = ("humidity", "temperature", "carbon_dioxide", "pm25", "volatile_organic_compounds")
# By the domain of what is operated, the device classes of the readings that people go by.
_READINGS = {
    "light": ("illuminance",),
    "cover": ("illuminance", "temperature"),
    "fan": _AIR,
    "humidifier": _AIR,
    "valve": ("moisture", "temperature"),
    "switch": ("illuminance", "moisture", *_AIR),
}
# Only these have to do with daylight.
_BY_DAYLIGHT = ("light", "switch", "cover")

N = TypeVar("N", float, Floats)


def merit(right: N, wrong: N, deeds: float) -> N:
    """The F0.5 score: from 0 to 1, with a wrong run as bad as four missed deeds."""
    return 1.25 * right / (right + wrong + 0.25 * max(deeds, 1))


def fit_conditions(
    past: Past, effect: EventType, moments: Floats, right: Bools, deeds: int
) -> tuple[tuple[Condition, ...], float]:
    """The conditions, added greedily, and the merit with them less their cost.

    `moments` are when the right and the wrong runs were triggered.
    """
    chosen: list[Condition] = []
    best, paid = merit(float(right.sum()), float((~right).sum()), deeds), 0.0
    while len(chosen) < _MOST_CONDITIONS:
        if merit(float(right.sum()), 0.0, deeds) - paid - _LEAST_COST <= best:
            break
        found = None
        for condition in _candidates(past, effect, moments, right, deeds):
            if not any(type(condition) is type(other) for other in chosen):
                kept, cost = holds(past, condition, moments), paid + _cost(condition)
                score = merit(float(right[kept].sum()), float((~right[kept]).sum()), deeds) - cost
                if score > best:
                    best, found = score, (condition, kept, cost)
        if found is None:
            break
        condition, kept, paid = found
        chosen.append(condition)
        moments, right = moments[kept], right[kept]
    return tuple(chosen), best


def _cost(condition: Condition) -> float:
    is_odd = isinstance(condition, OnDays) and condition.weekdays not in (WORKING_DAYS, WEEKEND)
    return _COSTS[type(condition)] * (2 if is_odd else 1)


def _candidates(
    past: Past, effect: EventType, moments: Floats, right: Bools, deeds: int
) -> Iterator[Condition]:
    """The best of each sort. Of two that do equally well, the earlier is chosen."""
    scene, entity = past.scene, past.scene.entity(effect.key)
    weekdays = weekday(scene.clock.days(moments))
    balance = np.bincount(weekdays, np.where(right, 1, -1), 7)
    yield from (OnDays(WORKING_DAYS), OnDays(WEEKEND))
    if (balance < 0).any():
        yield OnDays(tuple(np.flatnonzero(balance >= 0).tolist()))
    if people := tuple(scene.history.presence_keys):
        yield from (WhoIsHome(people), WhoIsHome(people, anyone=False))
        yield from (WhoIsHome((key,)) for key in people if len(people) > 1)
    hours = _hours(scene.clock.wall(moments) % DAY, right, deeds)
    if past.sun_key is not None and entity.domain in _BY_DAYLIGHT and effect.word != "off":
        yield _dark_or_hours(past, past.sun_key, hours, moments, right, deeds)
    elif hours:
        yield hours
    for sensor in _sensors_near(past, entity):
        # A lamp that is on makes its own room bright, so only darkness can be a reason.
        is_light = sensor.device_class == "illuminance" and entity.domain != "cover"
        if not (is_light and effect.word == "off"):
            readings = past.readings(sensor.key, moments)
            for above in (False,) if is_light else (False, True):
                yield from _level(sensor.key, readings, above, right, deeds)


def _sensors_near(past: Past, entity: Entity) -> list[Entity]:
    history, classes = past.scene.history, _READINGS.get(entity.domain, ())
    return [
        sensor
        for sensor in history.entities.values()
        if sensor.device_class in classes and sensor.domain == "sensor"
        if sensor.device is None or sensor.device != entity.device
        if (site := history.site(sensor.key)) is Site.OUTDOORS
        or (site is Site.INDOORS and sensor.area == entity.area)
    ]


def _dark_or_hours(
    past: Past, sun: int, hours: InHours | None, moments: Floats, right: Bools, deeds: int
) -> Condition:
    """The one with more room beside its edges, which is the one that people go by."""
    sunsets = past.scene.clock.wall(moments) % DAY - past.since_sun(EventType(sun, "set"), moments)
    sunsets = sunsets[~np.isnan(sunsets)]
    moved = min(np.ptp(sunsets) / _SUNSET_MOVED_SECONDS, 1) if len(sunsets) else 0
    dark, blur = _dark(past, sun, moments, right, deeds), moved * _BLUR_SECONDS
    start = float(np.interp(moved, (0, 1), _DARK_STARTS))
    to_dawn = dark.margin_seconds - past.since_sun(EventType(sun, "rose"), moments[right])
    if abs(dark.margin_seconds) > TWILIGHT_SECONDS:
        start = min(_DARK_STARTS)
    elif ((to_dawn > 0) & (to_dawn < _DAWN_SECONDS)).sum() >= _LEAST_AT_DAWN:
        start = max(_DARK_STARTS)

    def score(row: Condition, *shifts: float) -> float:
        kept = np.mean([holds(past, row, moments + shift) for shift in (0, *shifts)], axis=0)
        return merit(float(kept[right].sum()), float(kept[~right].sum()), deeds)

    if hours is None or score(dark) >= score(hours) + _CLEAR_LEAD:
        return dark
    return dark if score(dark, -blur, blur) + start >= score(hours, -blur, blur) else hours


def _dark(past: Past, sun: int, moments: Floats, right: Bools, deeds: int) -> Dark:
    risen, set_ = (past.since_sun(EventType(sun, word), moments) for word in ("rose", "set"))
    kept = np.minimum(risen, -set_) < _DUSK_MARGINS[:, None]
    scores = merit(kept @ right.astype(float), kept @ (~right).astype(float), deeds)
    best = _DUSK_MARGINS[scores == scores.max()]
    return Dark(sun, 0 if 0 in best else int(best[len(best) // 2]))


def _hours(times_of_day: Floats, right: Bools, deeds: int) -> InHours | None:
    """The best window, with each end in the middle of the free time beside it."""
    steps, places = np.unique(times_of_day // _HOURS_STEP_SECONDS, return_inverse=True)
    if (count := len(steps)) < 2:
        return None
    # Twice round the clock, for windows across midnight.
    rights, wrongs = (
        np.append(0, np.tile(np.bincount(places, its), 2).cumsum()) for its in (right, ~right)
    )
    first = np.arange(count)[:, None]
    stop = first + np.arange(1, count)
    scores = merit(rights[stop] - rights[first], wrongs[stop] - wrongs[first], deeds)
    lengths = np.append(steps, steps + DAY // _HOURS_STEP_SECONDS)[stop - 1] - steps[first]
    scores[lengths * _HOURS_STEP_SECONDS >= _LONGEST_WINDOW_SECONDS] = 0
    row, column = np.unravel_index(scores.argmax(), scores.shape)
    last = (row + column) % count
    free = (np.roll(steps, -1) - steps - 1) % (DAY // _HOURS_STEP_SECONDS)
    reach = np.minimum(free // 2, _MOST_WIDENING_SECONDS // _HOURS_STEP_SECONDS)
    after, before = steps[row] - reach[row - 1], steps[last] + 1 + reach[last]
    return InHours(int(after * _HOURS_STEP_SECONDS % DAY), int(before * _HOURS_STEP_SECONDS % DAY))


def _level(key: int, readings: Floats, above: bool, right: Bools, deeds: int) -> Iterator[Reads]:
    """The best limit, halfway between two readings."""
    known = ~np.isnan(readings)
    sign = -1 if above else 1
    values, places = np.unique(sign * readings[known], return_inverse=True)
    if len(values) < 2:
        return
    rights, wrongs = (np.bincount(places, its[known]).cumsum()[:-1] for its in (right, ~right))
    place = int(merit(rights, wrongs, deeds).argmax())
    yield Reads(key, rounded(sign * float(values[place : place + 2].mean())), above)
