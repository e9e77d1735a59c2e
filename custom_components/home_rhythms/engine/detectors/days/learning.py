"""Learns the rooms' roles and the sensors' parts from where people are last seen at night."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ...history.signs_of_life import Role
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE
from ...model.days import RoomRole
from ...model.entities import Entity
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import OCCASION_GAP_SECONDS
from .hints import role_by_icon, role_by_name
from .plan import DEEP_NIGHT, Parts, Plan, RoleReason, Room, choices_of
from .signs import Signs, holds, read_signs, sensors_of

WINDOW_DAYS = 28
# Where someone was last seen is sampled this often, and a sensor's use is counted in such slots.
STEP_SECONDS = OCCASION_GAP_SECONDS
# Night owls are in bed by the first of these hours, and early risers until the second.
SMALL_HOURS, DAYTIME = (2 * HOUR, 5 * HOUR), (10 * HOUR, 21 * HOUR)
# About two nights' samples, and this share of all. With fewer, the sensors may see only a study.
MIN_SAMPLES, MIN_NIGHTS_SHARE = 30, 0.25
# Whoever was last seen this soon after an outer door, or this long ago, may well be out.
LEAVING_SECONDS, GONE_SECONDS = 2 * MINUTE, 10 * HOUR
# Tuned, as shares of the night: a bedroom has 0.7 or more, and a landing on the way up to 0.55.
BEDROOM_FROM, WAY_TO_BED_FROM = 0.6, 0.15
# A room that is named as a bedroom needs only some sign that it is slept in.
HINTED_FROM = 0.05
# A hall is also crossed on each night trip, but is among the busiest places by day.
BATHROOM_DAY_USE, MIN_NIGHT_VISITS = 2 / 3, 5
# A bed is occupied for this share of the night at least, and for this share of the day at most.
BED_FROM, BED_BY_DAY = 0.2, 0.5
# A mat that loses its sleeper reports a dozen gaps a night, and a steady one only the trips.
STEADY_FROM, STEADY_GAPS_A_NIGHT = 0.8, 3
# Tuned: the busiest real front door is used in 20 slots a day, and one that saw the hall in 50.
BUSY_DOOR_SLOTS_A_DAY = 35

Place = str | int
"""An area's id, or the key of a sensor that has no area."""


@dataclass(frozen=True, slots=True)
class _Use:
    """How one place is used."""

    keys: list[int]
    night: float
    """The share of the deep night in which someone was last seen here."""
    day: float
    night_visits: int
    day_visits: int


def learn(scene: Scene, before: Plan) -> Plan:
    """The plan that the last weeks give, with the user's corrections.

    What they cannot show, because of a holiday or a dead sensor, stays as it was before.
    """
    history, start = scene.history, scene.now - WINDOW_DAYS * DAY
    sensors = sensors_of(history)
    signs = read_signs(scene, sensors, start, scene.now)
    signs = signs.part(signs.arrives)
    rates = _slots_a_day(scene, sensors, signs, before)
    busy = tuple(key for key in history.outer_doors if rates.get(key, 0) > BUSY_DOOR_SLOTS_A_DAY)
    doors = tuple(key for key in history.outer_doors if key not in busy)
    plan = _with_rooms(scene, before, sensors, signs, doors)
    rates = dict.fromkeys(plan.parts.beds, 0.0) | rates
    return replace(
        plan,
        learned_at=scene.now,
        choices=choices_of(scene.settings),
        entities=tuple(rates),
        rates=tuple(rates.values()),
        parts=replace(plan.parts, outer_doors=doors, busy_doors=busy),
    )


def _with_rooms(
    scene: Scene, before: Plan, sensors: dict[int, Role], signs: Signs, doors: tuple[int, ...]
) -> Plan:
    """A plan with what the nights at home show, or the one before if there were too few."""
    samples, last, is_in = _samples(signs, doors, scene.now)
    at_night, by_day = (_within(scene, samples, hours) for hours in (SMALL_HOURS, DAYTIME))
    stands = before.choices == choices_of(scene.settings) and {*before.parts.bedroom} <= {*sensors}
    is_enough = max(MIN_SAMPLES, MIN_NIGHTS_SHARE * at_night.sum())
    if stands and before.parts.bedroom:
        start = scene.now - WINDOW_DAYS * DAY
        seen = Spans.union(scene.history.observed(key, start) for key in before.parts.bedroom)
        at_night &= seen.contains(samples)
    at_night, by_day = at_night & is_in, by_day & is_in
    if not (knows_nights := bool(at_night.sum() >= is_enough)):
        if stands and before.parts.knows_nights:
            return before
        at_night[:] = False
    uses = _uses(scene, sensors, signs, signs.keys[last[at_night]], signs.keys[last[by_day]])
    beds = _beds(scene, sensors, uses, samples[at_night], samples[by_day])
    roles = _roles(scene, uses, beds)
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
        long_stillness=_long_stillness(samples[by_day] - signs.times[last[by_day]]),
    )


def _place(entity: Entity) -> Place:
    return entity.area or entity.key


def _within(scene: Scene, moments: Floats, hours: tuple[float, float]) -> Bools:
    seconds = scene.clock.wall(moments) % DAY
    return (seconds >= hours[0]) & (seconds < hours[1])


def _slots_a_day(
    scene: Scene, sensors: dict[int, Role], signs: Signs, before: Plan
) -> dict[int, float]:
    """In how many slots each sensor fires on a day that it can see, or last did."""
    slots = np.unique(signs.keys << 32 | (signs.times // STEP_SECONDS).astype(np.int64))
    counts = np.bincount(slots >> 32, minlength=max(sensors, default=0) + 1)
    earlier, rates = dict(zip(before.entities, before.rates, strict=True)), {}
    for key in sensors:
        days = scene.history.observed(key, scene.now - WINDOW_DAYS * DAY).seconds / DAY
        rate = round(counts.item(key) / max(days, 1), 2)
        rates[key] = rate if days >= 1 else max(rate, earlier.get(key, 0))
    return rates


def _samples(signs: Signs, doors: tuple[int, ...], now: float) -> tuple[Floats, Ints, Bools]:
    """Regular moments, the index of the sign before each, and whether someone seems to be in."""
    first = signs.times.min(initial=now) // STEP_SECONDS + 1
    samples = np.arange(first, now // STEP_SECONDS) * STEP_SECONDS
    last = signs.times.searchsorted(samples, "right") - 1
    door = np.maximum.accumulate(np.where(signs.are_of(doors), signs.times, -np.inf))
    seen = signs.times[last]
    return samples, last, (seen - door[last] > LEAVING_SECONDS) & (samples - seen < GONE_SECONDS)


def _uses(
    scene: Scene, sensors: dict[int, Role], signs: Signs, night: Ints, day: Ints
) -> dict[Place, _Use]:
    """Each place's use, given the sensor that had fired last at each sample by night and by day."""
    places: defaultdict[Place, list[int]] = defaultdict(list)
    for key in sensors:
        places[_place(scene.entity(key))].append(key)
    numbers = np.zeros(max(sensors, default=0) + 1, np.int64)
    for number, keys in enumerate(places.values()):
        numbers[keys] = number
    slots = numbers[signs.keys] << 32 | (signs.times // (3 * STEP_SECONDS)).astype(np.int64)
    shares = [
        np.bincount(numbers[last], minlength=len(places)) / max(len(last), 1)
        for last in (night, day)
    ]
    visits = [
        np.bincount(
            np.unique(slots[_within(scene, signs.times, hours)]) >> 32, minlength=len(places)
        )
        for hours in (DEEP_NIGHT, DAYTIME)
    ]
    return {
        place: _Use(keys, *(column.item(number) for column in (*shares, *visits)))
        for number, (place, keys) in enumerate(places.items())
    }


def _beds(
    scene: Scene, sensors: dict[int, Role], uses: dict[Place, _Use], night: Floats, day: Floats
) -> dict[int, bool]:
    """The bed sensors, and whether each is steady."""
    history, settings, start = scene.history, scene.settings, scene.now - WINDOW_DAYS * DAY
    chosen = [row.key for row in map(history.store.entities.find, settings.bed_sensors) if row]
    candidates = chosen or [
        key
        for key, role in sensors.items()
        if role is Role.PRESENCE
        # Any sensor can stick, but then its room is not where people are last seen.
        if uses[place := _place(scene.entity(key))].night >= WAY_TO_BED_FROM
        if not settings.bedrooms or place in settings.bedrooms or isinstance(place, int)
    ]
    found = {}
    for key in candidates:
        held = holds(history, key, start, scene.now)
        samples = night[history.observed(key, start).contains(night)]
        share = held.contains(samples).sum() / max(len(samples), 1)
        by_day = held.contains(day).sum() / max(len(day), 1)
        if chosen or (share >= BED_FROM and by_day <= min(BED_BY_DAY, share / 2)):
            nights = len(samples) * STEP_SECONDS / (SMALL_HOURS[1] - SMALL_HOURS[0])
            gaps = _within(scene, held.bridged(MINUTE).ends, SMALL_HOURS).sum()
            found[key] = bool(share >= STEADY_FROM and gaps <= STEADY_GAPS_A_NIGHT * nights)
    return found


def _roles(
    scene: Scene, uses: dict[Place, _Use], beds: dict[int, bool]
) -> dict[Place, tuple[RoomRole, RoleReason]]:
    """The role of each place that has one. A role that the user has given is given to no other."""
    settings, found = scene.settings, dict[Place, tuple[RoomRole, RoleReason]]()
    for place, use in uses.items():
        entity = scene.entity(use.keys[0])
        by_icon = role_by_icon(entity)
        hint, why = by_icon or role_by_name(entity), RoleReason.ICON if by_icon else RoleReason.NAME
        if hint is RoomRole.BATHROOM:
            found[place] = hint, why
        elif len(uses) == 1:
            continue  # With one room, its sensors tell being up and nothing else does.
        elif use.night >= max(BEDROOM_FROM, 1.1 * use.day):
            has_bed = not beds.keys().isdisjoint(use.keys)
            found[place] = RoomRole.BEDROOM, RoleReason.BED_SENSOR if has_bed else RoleReason.NIGHTS
        elif hint and use.night >= HINTED_FROM:
            found[place] = hint, why
    if all(role is RoomRole.BEDROOM for role, _ in found.values()):
        others = {p: use for p, use in uses.items() if p not in (*found, *settings.bedrooms)}
        if (place := _bathroom(others)) is not None:
            found[place] = RoomRole.BATHROOM, RoleReason.NIGHTS
    for role, areas in zip(RoomRole, (settings.bedrooms, settings.bathrooms), strict=True):
        if areas:
            found = {place: row for place, row in found.items() if row[0] is not role}
            found |= dict.fromkeys(areas, (role, RoleReason.CHOSEN))
    return found


def _bathroom(uses: dict[Place, _Use]) -> Place | None:
    """The place that is most used at night for how little it is by day, unless it is a passage."""
    visited = {p: use for p, use in uses.items() if use.night_visits >= MIN_NIGHT_VISITS}
    # A bathroom is used by day too, unlike a child's room or a sensor that a timer sets off.
    visited = {p: use for p, use in visited.items() if use.day_visits >= use.night_visits}
    if not visited:
        return None
    place = max(visited, key=lambda p: visited[p].night_visits / visited[p].day_visits)
    busiest = max(use.day_visits for use in uses.values())
    return place if uses[place].day_visits <= BATHROOM_DAY_USE * busiest else None


def _long_stillness(still_for: Floats) -> float:
    """Twice as long as someone has been still at nine moments in ten by day, within limits."""
    if len(still_for) < MIN_SAMPLES:
        return Plan().long_stillness
    return round(float(np.clip(3 * np.quantile(still_for, 0.9), 1.5 * HOUR, 4 * HOUR)))
