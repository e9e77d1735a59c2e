"""How much of a place each sensor covers, learned from when it fires."""

from collections.abc import Mapping

import numpy as np

from ...history.signs_of_life import Role, role_of
from ...history.sites import DOOR_CLASSES
from ...model.arrays import Bools
from ...model.clock import DAY, HOUR
from ...model.entities import Site
from ...model.readings import SLOT_SECONDS
from ...scene import Scene
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS, profile
from .activity import Calendar, Coverage
from .signs_of_life import SignsOfLife

# People sleep. A switch or the like that fires in nearly every stretch of two hours is a machine's.
MACHINE_STRETCH_SLOTS = 2 * HOUR // SLOT_SECONDS
MACHINE_SHARE = 0.9
# The home's night is its quietest stretch of this length, whenever that falls.
NIGHT_HALF_HOURS = 5 * HOUR // HALF_HOUR
# A home that is not this much quieter then has no night to judge sensors by.
NIGHT_SHARE = 0.6
# A sensor that keeps up this share of its mean rate through the night is set off by sleepers.
RESTLESS_SHARE = 0.8
# A few trips to the bathroom must not make a seldom used sensor restless. A judgement.
LEAST_NIGHT_FIRINGS = 10
# A presence sensor that is on for this much of the time watches a bed or a couch, and has no vote.
RESTING_PLACE_SHARE = 0.25


def learn_coverage(
    scene: Scene,
    signs: SignsOfLife,
    calendar: Calendar,
    usable: Bools,
    members: Mapping[str | None, tuple[int, ...]],
) -> dict[str | None, Coverage]:
    """Each place's coverage: its sensors without the machines, and each one's share."""
    machines = {
        key
        for key, fired, seen in zip(signs.keys, signs.fired, signs.seen, strict=True)
        if role_of(scene.entity(key)) is Role.OPERATED and _never_rests(fired[seen])
    }
    watched = signs.seen.any(axis=0)
    restless = _restless(signs, calendar, usable & watched & ~signs.away)
    knows_presence = bool((signs.home | signs.away).sum() > watched.sum() / 2)
    # One firing is granted to each, so that a place is covered before anything has happened.
    firings = {key: np.count_nonzero(signs.fired[row]) + 1 for row, key in enumerate(signs.keys)}
    coverages = {}
    for area, all_keys in members.items():
        keys = tuple(key for key in all_keys if key not in machines) or all_keys
        ignored = restless.intersection(keys) if set(keys) - restless else set()
        weights = [0 if area is None and key in ignored else firings[key] for key in keys]
        shares = tuple((np.array(weights) / sum(weights)).round(6).tolist())
        doors = _doors(scene, keys if area is None else ())
        sleepers = tuple(sorted(ignored))
        bedside = tuple(key for key in sleepers if role_of(scene.entity(key)) is Role.MOTION)
        coverages[area] = Coverage(keys, shares, knows_presence, sleepers, *doors, bedside)
    return coverages


def _doors(scene: Scene, keys: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those of these sensors that are on outer doors, and those on doors that may be such."""
    outer = tuple(key for key in keys if scene.history.site(key) is Site.OUTER_DOOR)
    doors = (key for key in keys if scene.entity(key).device_class in DOOR_CLASSES)
    return outer, tuple(key for key in doors if key not in outer)


def _never_rests(fired: Bools) -> bool:
    if len(fired) * SLOT_SECONDS < DAY:
        return False
    stretches = np.logical_or.reduceat(fired, np.arange(0, len(fired), MACHINE_STRETCH_SLOTS))
    return bool(stretches.mean() > MACHINE_SHARE)


def _restless(signs: SignsOfLife, calendar: Calendar, lived_in: Bools) -> set[int]:
    """The sensors that sleepers set off, such as a bed's. They do not show that anyone is up."""
    slots = profile(calendar.half_hours[lived_in])
    firings = np.array([profile(calendar.half_hours[row & lived_in]) for row in signs.fired])
    rates = firings / np.maximum(slots, 1)
    shapes = rates / np.maximum(rates.mean(axis=1, keepdims=True), 1e-9)
    # Each sensor has one vote, so that the busiest does not say when the night is.
    votes = np.minimum(shapes[signs.held.mean(axis=1) < RESTING_PLACE_SHARE], 1).sum(axis=0)
    stretches = (np.arange(HALF_HOURS)[:, None] + np.arange(NIGHT_HALF_HOURS)) % HALF_HOURS
    # Hours at which people are seldom home, under a third as often as at most, are not the night.
    liveliness = np.where(slots >= slots.max() / 3, votes, votes.max())[stretches].mean(axis=1)
    if liveliness.min() >= NIGHT_SHARE * votes.mean():
        return set()
    night = stretches[liveliness.argmin()]
    restless = shapes[:, night].mean(axis=1) >= RESTLESS_SHARE
    restless &= firings[:, night].sum(axis=1) >= LEAST_NIGHT_FIRINGS
    return {signs.keys[row] for row in np.flatnonzero(restless)}
