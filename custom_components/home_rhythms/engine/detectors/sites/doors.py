"""Which doors lead outside: those that the household leaves by, and comes back through."""

import re
from dataclasses import dataclass

import numpy as np

from ...history.false_absences import DOOR_SECONDS, PHONE_LEAD_SECONDS
from ...history.signs_of_life import Role, merged_times, movements
from ...history.sites import DOOR_CLASSES, is_learnable
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import Entity, Site, SiteReason, Siting
from ...model.spans import Spans
from ...scene import Scene

# Long enough for a few outings of someone who seldom goes out.
WINDOW_DAYS = 42
# Tuned: the hall's sensor may fire once more after the door has shut, or just ahead of it.
TAIL_SECONDS, LEAD_SECONDS = 45, 5
# Longer than a shower, or than standing still between two visits to the fridge.
OUTING_SECONDS = 40 * MINUTE
# Tuned: a fridge also stands at both ends of a stillness, but about once in a thousand uses.
MIN_OUTINGS, MIN_OUTINGS_PER_USE = 3, 0.005
# A stillness this long across this hour is someone asleep, and its door may be a bedroom's.
SLEEP_SECONDS, DEEP_NIGHT = 4 * HOUR, 3 * HOUR
# A door that is named as an outer one needs only a few spells in the garden.
NAMED_OUTING_SECONDS = 5 * MINUTE
# One that is named as an inner one needs this many times the evidence.
NAMED_INNER_FACTOR = 4

_OUTER_NAME = re.compile(
    "front|back|entr[aéy]|patio|garden|terras|terrace|balcon|balkon|porch"
    "|haust|eingang|garten|voordeur|achterdeur|tuin|jardin"
)
_INNER_NAME = re.compile(
    "fridge|freezer|refrig|cupboard|cabinet|closet|drawer|bath|shower|toilet|bedroom"
    "|schrank|schlaf|kast|slaap|frigo|placard|chambre"
)


@dataclass(frozen=True, slots=True)
class _Stillnesses:
    """How often the whole home was still from one use of a door to its next."""

    uses: int
    spells: int
    outings: int
    nights: int


def verdicts(scene: Scene) -> dict[int, Siting | None]:
    """The doors that are shown to lead outside, and with None those that are shown not to."""
    history, start = scene.history, scene.now - WINDOW_DAYS * DAY
    roles = history.life_sensors
    doors = [
        key
        for key, role in roles.items()
        if role is Role.CONTACT and scene.entity(key).device_class in DOOR_CLASSES
    ]
    open_to_learning = [key for key in doors if is_learnable(history.sitings.get(key))]
    # Without another sensor or a phone, the time between any two uses would look like an outing.
    if not open_to_learning or len(roles) + len(history.presence_keys) < 2:
        return {}
    moved = movements(history, start, allow_stop=scene.allow_stop)
    counts = _stillnesses(scene, open_to_learning, moved, start)
    most = max(row.outings for row in counts.values())
    # Contacts alone miss most of life, so any door stands at both ends of some stillnesses.
    least = MIN_OUTINGS if max(roles.values()) >= Role.MOTION else max(MIN_OUTINGS, most / 2)
    found: dict[int, Siting | None] = {}
    for key, row in counts.items():
        if row.nights >= max(row.outings / 2, 3 * MIN_OUTINGS):
            found[key] = None
        elif _leads_outside(scene.entity(key), row, least):
            found[key] = Siting(Site.OUTER_DOOR, SiteReason.STILLNESS)
    # A car's door is used last and first, and would hide the one that its driver walks through.
    walked = {key: moved[key] for key in doors if scene.entity(key).device_class != "garage_door"}
    for key in _used_with_phones(scene, walked, start):
        if key in counts:
            found[key] = Siting(Site.OUTER_DOOR, SiteReason.PRESENCE)
    return found


def _leads_outside(entity: Entity, row: _Stillnesses, least: float) -> bool:
    name = f"{entity.name} {entity.entity_id}".lower()
    least = max(least, MIN_OUTINGS_PER_USE * row.uses)
    if row.nights * 3 > row.outings + 1:
        return False
    if _INNER_NAME.search(name):
        return row.outings >= NAMED_INNER_FACTOR * least
    return (row.spells if _OUTER_NAME.search(name) else row.outings) >= least


def _stillnesses(
    scene: Scene, doors: list[int], moved: dict[int, Floats], start: float
) -> dict[int, _Stillnesses]:
    history = scene.history
    everything = merged_times(moved.values())
    watched = history.observed(max(moved, key=lambda key: len(moved[key])), start)
    someone_home = history.presence(start)[0]
    counts = {}
    for key in doors:
        scene.allow_stop()
        apart = np.diff(moved[key]) >= NAMED_OUTING_SECONDS
        left, back = moved[key][:-1][apart], moved[key][1:][apart]
        still = everything.searchsorted(left + TAIL_SECONDS) == everything.searchsorted(
            back - LEAD_SECONDS
        )
        left, back = left[still], back[still]
        seen = _within(watched & history.observed(key, start), left, back)
        left, back = left[seen], back[seen]
        nights = scene.clock.days(left - DEEP_NIGHT) != scene.clock.days(back - DEEP_NIGHT)
        nights &= back - left >= SLEEP_SECONDS
        outings = ~nights & (back - left >= OUTING_SECONDS)
        outings &= ~someone_home.contains((left + back) / 2)
        counts[key] = _Stillnesses(
            int(apart.sum()), int((~nights).sum()), int(outings.sum()), int(nights.sum())
        )
    return counts


def _within(spans: Spans, starts: Floats, ends: Floats) -> Bools:
    """Whether each period lies in the spans, but for a minute."""
    return np.asarray(spans.seconds_between(starts, ends) >= ends - starts - MINUTE)


def _used_with_phones(scene: Scene, doors: dict[int, Floats], start: float) -> set[int]:
    """The doors that are used last, and then first, in a third of someone's outings."""
    history = scene.history
    times = np.concatenate([[-np.inf, np.inf], *doors.values()])
    keys = np.concatenate([[0, 0], *(np.full(len(its), key) for key, its in doors.items())])
    order = np.argsort(times)
    times, keys, found = times[order], keys[order], set()
    for person in history.presence_keys:
        away = history.presence(start, keys=[person])[1]
        long = away.ends - away.starts >= OUTING_SECONDS
        left, back = away.starts[long], away.ends[long]
        last = times.searchsorted(left + PHONE_LEAD_SECONDS) - 1
        first = times.searchsorted(back - PHONE_LEAD_SECONDS)
        both = (left - times[last] <= DOOR_SECONDS) & (times[first] - back <= DOOR_SECONDS)
        used, counts = np.unique(keys[last][both & (keys[last] == keys[first])], return_counts=True)
        found.update(used[counts >= max(MIN_OUTINGS, len(left) / 3)].tolist())
    return found
