"""Which sensors fire whether or not anyone is in or awake: those outdoors, and those of a phone."""

from collections import defaultdict

import numpy as np

from ...history.signs_of_life import Role, onsets, role_of
from ...history.sites import is_learnable
from ...model.arrays import Bools
from ...model.clock import DAY, HOUR
from ...model.entities import Entity, Site, SiteReason, Siting
from ...model.readings import SLOT_SECONDS
from ...scene import Scene

WINDOW_DAYS = 28
# The rest of the home is still in a slot if nothing fired in it, or in this many either side.
STILL_SLOTS = 2
# The hours in which people are surely up, and surely asleep, if they are in.
DAYTIME, NIGHT = (9, 21), (1, 5)
# A sensor's rate while the rest of the home is still, over its rate while the rest is lively.
# Tuned: outdoors it is near 1, and a pet seldom brings a room to a half.
OUTDOORS_FROM, INDOORS_UNDER = 0.55, 0.2
# Someone alone in a room keeps its sensor firing. Wind and passers-by come in single slots.
MOST_RUNNING_ON = 0.45
# Fewer slots with a firing say nothing.
MIN_SLOTS = 6


def verdicts(scene: Scene) -> dict[int, Siting | None]:
    """The sensors that fire regardless of people, and with None those that clearly do not."""
    history = scene.history
    stop = int(scene.now // SLOT_SECONDS)
    starts = np.arange(stop - WINDOW_DAYS * DAY // SLOT_SECONDS, stop) * float(SLOT_SECONDS)
    fired = _fired(scene, float(starts[0]), len(starts))
    places: defaultdict[str | int, list[int]] = defaultdict(list)
    for key in fired:
        if history.site(key) in (Site.INDOORS, Site.OUTER_DOOR):
            places[scene.entity(key).area or scene.entity(key).device or key].append(key)
    lively_places = {name: np.any([fired[k] for k in keys], 0) for name, keys in places.items()}
    if len(lively_places) < 2:
        return {}
    total = np.sum(list(lively_places.values()), axis=0)
    hours = scene.clock.wall(starts) % DAY / HOUR
    away = history.away(float(starts[0])).contains(starts)
    daytime, night = ((hours >= low) & (hours < high) for low, high in (DAYTIME, NIGHT))
    if not (_is_still(total > 1) & (daytime | away)).any():
        return {}
    # Whoever uses an outer door passes the sensors outside it, which then do follow people.
    by_door = np.any(
        [np.zeros_like(away), *(fired[k] for k in history.outer_doors if k in fired)], 0
    )
    found: dict[int, Siting | None] = {}
    for key, its in fired.items():
        entity = scene.entity(key)
        if not ((site := _site_if_regardless(entity)) and is_learnable(history.sitings.get(key))):
            continue
        scene.allow_stop()
        lively = total - lively_places.get(entity.area or entity.device or key, 0) > 0
        still = _is_still(lively)
        seen = history.observed(key, float(starts[0])).contains(starts)
        lively, still = lively & seen & ~by_door, still & seen
        by_away = _ratio(its, still & away, lively)
        by_hours = [_ratio(its, still & part, lively) for part in (daytime, night)]
        ratios = np.array(by_hours if np.isnan(by_away) else [by_away])
        if (ratios < INDOORS_UNDER).all():
            found[key] = None
        elif (ratios >= OUTDOORS_FROM).all() and _is_steady_trickle(its, still, seen):
            found[key] = Siting(site, SiteReason.REGARDLESS)
    return found if _leaves_enough(scene, list(fired), found) else {}


def _is_still(lively: Bools) -> Bools:
    return np.asarray(np.convolve(lively, np.ones(2 * STILL_SLOTS + 1), "same") == 0)


def _site_if_regardless(entity: Entity) -> Site | None:
    """A machine in a room also runs regardless of people, and is indoors all the same."""
    if role_of(entity) >= Role.MOTION:
        return Site.OUTDOORS
    return Site.PHONE if not entity.area and not entity.device_class else None


def _fired(scene: Scene, start: float, count: int) -> dict[int, Bools]:
    """The slots in which each binary sensor fired, wherever it is taken to be."""
    entities = scene.history.entities.items()
    keys = [key for key, row in entities if row.domain == "binary_sensor" and role_of(row)]
    fired = {}
    for key in keys if len(keys) > 1 else ():  # One alone has nothing to be compared with.
        scene.allow_stop()
        slots = ((onsets(scene.history, key, start) - start) / SLOT_SECONDS).astype(np.intp)
        fired[key] = np.bincount(slots, minlength=count)[:count] > 0
    return fired


def _ratio(fired: Bools, still: Bools, lively: Bools) -> float:
    """The rate in still slots over that in lively ones, or NaN if too few could have fired."""

    def count(slots: Bools) -> int:
        return int(np.count_nonzero(slots))

    expected = count(fired & lively) * count(still) / max(count(lively), 1)
    return count(fired & still) / expected if expected >= MIN_SLOTS else np.nan


def _is_steady_trickle(fired: Bools, still: Bools, seen: Bools) -> bool:
    """Whether it fired alone in single slots, and all along: a sensor that begins to is faulty."""
    alone = np.flatnonzero(fired[:-1] & still[:-1])
    if len(alone) < MIN_SLOTS or fired[alone + 1].mean() > MOST_RUNNING_ON:
        return False
    # An even trickle has a third of its firings in the first third of the time.
    early = np.count_nonzero(alone < np.quantile(np.flatnonzero(seen), 1 / 3))
    return bool(early >= len(alone) / 8)


def _leaves_enough(scene: Scene, keys: list[int], found: dict[int, Siting | None]) -> bool:
    """If most motion sensors seem to be outdoors, it is a pet or an untracked resident."""
    moving = [key for key in keys if role_of(scene.entity(key)) >= Role.MOTION]
    return 2 * sum(found.get(key) is not None for key in moving) <= len(moving)
