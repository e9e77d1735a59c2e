"""Learns the plan from the last weeks."""

from dataclasses import replace

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR
from ...model.days import RoomRole
from ...model.spans import Spans
from ...scene import Scene
from .plan import Parts, Plan, Room, choices_of
from .roles import BEDROOM_FROM, WAY_TO_BED_FROM, find_beds, find_roles
from .signs import Signs, read_signs, sensors_of
from .uses import (
    DAYTIME,
    SMALL_HOURS,
    STEP_SECONDS,
    Place,
    are_within,
    count_slots,
    last_signs,
    measure_uses,
    sample_moments,
)

WINDOW_DAYS = 28
# About two nights' samples, and this share of all. With fewer, the sensors may see only a study.
MIN_SAMPLES, MIN_NIGHTS_SHARE = 30, 0.25
# Tuned: the busiest real front door is used in 20 slots a day, and one that saw the hall in 50.
BUSY_DOOR_SLOTS_A_DAY = 35
# Tuned: even a home with only contacts shows several times as much indoors as at its doors.
INDOORS_FACTOR = 1.5
# A judgement: a long stillness is this multiple of the longest tenth by day, within these limits.
LONG_FACTOR, LONG_SECONDS = 3, (1.5 * HOUR, 4 * HOUR)


def learn(scene: Scene, before: Plan) -> Plan:
    """The plan that the last weeks give, with the user's corrections.

    What they cannot show, because of a holiday or a dead sensor, stays as it was before.
    """
    history, start = scene.history, _window_start(scene)
    sensors = sensors_of(scene)
    signs = read_signs(scene, sensors, start, scene.now)
    signs = signs.part(signs.arrives)
    rates = _slots_a_day(scene, sensors, signs, before)
    outer = [key for key in history.outer_doors if key in sensors]
    busy = tuple(key for key in outer if rates[key] > BUSY_DOOR_SLOTS_A_DAY)
    doors = tuple(key for key in outer if key not in busy)
    plan = _with_rooms(scene, before, sensors, signs, doors)
    rates = dict.fromkeys(plan.parts.beds, 0.0) | rates
    at_doors = sum(rates[key] for key in doors)
    sees_indoors = sum(rates.values()) - at_doors > INDOORS_FACTOR * at_doors
    return replace(
        plan,
        learned_at=scene.now,
        choices=choices_of(scene.settings),
        entities=tuple(rates),
        rates=tuple(rates.values()),
        parts=replace(plan.parts, sees_indoors=sees_indoors, outer_doors=doors, busy_doors=busy),
    )


def _with_rooms(
    scene: Scene, before: Plan, sensors: dict[int, Role], signs: Signs, doors: tuple[int, ...]
) -> Plan:
    """A plan with what the nights at home show, or the one before if there were too few."""
    samples, is_in = sample_moments(signs, doors, scene.now)
    at_night, by_day = (are_within(scene, samples, hours) for hours in (SMALL_HOURS, DAYTIME))
    start = _window_start(scene)
    stands = before.choices == choices_of(scene.settings) and {*before.parts.bedroom} <= {*sensors}
    needed = max(MIN_SAMPLES, MIN_NIGHTS_SHARE * at_night.sum())
    if stands and before.parts.bedroom:
        seen = Spans.union(scene.history.observed(key, start) for key in before.parts.bedroom)
        at_night &= seen.contains(samples)
    night, day = samples[at_night & is_in], samples[by_day & is_in]
    if not (knows_nights := bool(len(night) >= needed)):
        if stands and before.parts.knows_nights:
            return before
        night = night[:0]
    uses = measure_uses(scene, sensors, signs, night, day)
    beds = find_beds(scene, uses, start, night, day)
    roles = find_roles(scene, uses, beds)
    bedroom, bathroom = (
        {place for place, (its, _) in roles.items() if its is role} for role in RoomRole
    )

    def keys_in(places: set[Place]) -> tuple[int, ...]:
        return tuple(sorted(key for place in places & set(uses) for key in uses[place].keys))

    way = {p for p, use in uses.items() if use.night >= max(WAY_TO_BED_FROM, 1.5 * use.day)}
    parts = Parts(
        bedroom=tuple(sorted({*keys_in(bedroom), *beds} - {*scene.history.outer_doors})),
        bathroom=keys_in(bathroom),
        beds=tuple(beds),
        steady_beds=tuple(key for key, is_steady in beds.items() if is_steady),
        way_to_bed=keys_in(way - bedroom),
        knows_nights=knows_nights,
        sees_bedtime=sum(uses[place].night for place in bedroom & set(uses)) >= BEDROOM_FROM,
    )
    rooms = [Room(area, *role) for area, role in roles.items() if isinstance(area, str)]
    return Plan(
        rooms=tuple(sorted(rooms, key=lambda room: (room.role is RoomRole.BATHROOM, room.area))),
        parts=parts,
        long_stillness=_long_stillness(day - signs.times[last_signs(signs, day)]),
    )


def _window_start(scene: Scene) -> float:
    return max(scene.now - WINDOW_DAYS * DAY, scene.history.kept_since)


def _slots_a_day(
    scene: Scene, sensors: dict[int, Role], signs: Signs, before: Plan
) -> dict[int, float]:
    """In how many slots each sensor fires on a day that it can see, or last did."""
    numbers = {key: number for number, key in enumerate(sensors)}
    counts = count_slots(signs.numbered(numbers), signs.times, STEP_SECONDS, len(sensors))
    earlier, rates = dict(zip(before.entities, before.rates, strict=True)), {}
    for key in sensors:
        days = scene.history.observed(key, _window_start(scene)).seconds / DAY
        rate = round(counts.item(numbers[key]) / max(days, 1), 2)
        rates[key] = rate if days >= 1 else max(rate, earlier.get(key, 0))
    return rates


def _long_stillness(still_for: Floats) -> float:
    """The seconds that nobody up is still for, given how long they had been at samples by day."""
    if len(still_for) < MIN_SAMPLES:
        return LONG_SECONDS[1]
    return round(float(np.clip(LONG_FACTOR * np.quantile(still_for, 0.9), *LONG_SECONDS)))
