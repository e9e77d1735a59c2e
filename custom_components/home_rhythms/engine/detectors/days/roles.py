"""Which places are bedrooms and bathrooms, and which sensors watch a bed."""

from ...history.signs_of_life import Role
from ...model.arrays import Floats
from ...model.clock import MINUTE
from ...model.days import RoomRole
from ...scene import Scene
from .hints import role_by_icon, role_by_name
from .plan import RoleReason
from .signs import holds
from .uses import SMALL_HOURS, STEP_SECONDS, Place, Use, are_within

# Tuned, as shares of the night: a bedroom has 0.7 or more, and a landing on the way up to 0.55.
BEDROOM_FROM, WAY_TO_BED_FROM = 0.6, 0.15
# A room that is named as a bedroom needs only some sign that it is slept in.
HINTED_FROM = 0.05
# A hall is also crossed on each night trip, but is among the busiest places by day.
BATHROOM_DAY_USE, MIN_NIGHT_VISITS = 2 / 3, 5
# A poor mat feels its sleeper for this share of the night, and for half as much of the day.
BED_FROM = 0.2
# Such a mat also reports a dozen gaps in the small hours, and a steady one only the trips.
STEADY_FROM, STEADY_GAPS_A_NIGHT = 0.8, 3

Roles = dict[Place, tuple[RoomRole, RoleReason]]


def find_beds(
    scene: Scene, uses: dict[Place, Use], start: float, night: Floats, day: Floats
) -> dict[int, bool]:
    """The bed sensors, and whether each is steady, from samples of the time at home."""
    history, settings = scene.history, scene.settings
    named = map(history.store.entities.find, settings.bed_sensors)
    chosen = [row.key for row in named if row and row.key in history.entities]
    candidates = chosen or [
        key
        for place, use in uses.items()
        # Any sensor can stick, but then its room is not where people are last seen.
        if use.night >= WAY_TO_BED_FROM
        if not settings.bedrooms or place in settings.bedrooms or isinstance(place, int)
        for key in use.keys
        if history.life_sensors[key] is Role.PRESENCE
    ]
    found = {}
    for key in candidates:
        held = holds(history, key, start, scene.now)
        samples = night[history.observed(key, start).contains(night)]
        share = held.contains(samples).sum() / max(len(samples), 1)
        by_day = held.contains(day).sum() / max(len(day), 1)
        if chosen or share >= max(BED_FROM, 2 * by_day):
            nights = len(samples) * STEP_SECONDS / (SMALL_HOURS[1] - SMALL_HOURS[0])
            gaps = are_within(scene, held.bridged(MINUTE).ends, SMALL_HOURS).sum()
            found[key] = bool(share >= STEADY_FROM and gaps <= STEADY_GAPS_A_NIGHT * nights)
    return found


def find_roles(scene: Scene, uses: dict[Place, Use], beds: dict[int, bool]) -> Roles:
    """The role of each place that has one. A role that the user has given is given to no other."""
    settings = scene.settings
    # In a home of one room, being in the bedroom says nothing.
    found = _hinted(scene, uses) if len(uses) > 1 else {}
    place = max(uses, key=lambda place: uses[place].night, default=None)
    if place is not None and len(uses) > 1:
        use, hinted = uses[place], {p for p, row in found.items() if row[0] is RoomRole.BEDROOM}
        if use.night >= BEDROOM_FROM and place not in found.keys() - hinted:
            if not beds.keys().isdisjoint(use.keys):
                found[place] = RoomRole.BEDROOM, RoleReason.BED_SENSOR
            # A landing whose bedroom's sensor sees little is last and first too.
            elif (place in hinted or not hinted) and use.waking >= 0.5 and use.night > use.day:
                found[place] = RoomRole.BEDROOM, RoleReason.NIGHTS
    found = _with_choice(found, RoomRole.BEDROOM, settings.bedrooms)
    if found and all(role is RoomRole.BEDROOM for role, _ in found.values()):
        place = _likeliest_bathroom({p: use for p, use in uses.items() if p not in found})
        if place is not None:
            found[place] = RoomRole.BATHROOM, RoleReason.NIGHTS
    # A flat of one room may be chosen as both, and is then a bedroom.
    bathrooms = tuple(area for area in settings.bathrooms if area not in settings.bedrooms)
    return _with_choice(found, RoomRole.BATHROOM, bathrooms)


def _hinted(scene: Scene, uses: dict[Place, Use]) -> Roles:
    found: Roles = {}
    for place, use in uses.items():
        entity = scene.entity(use.keys[0])
        by_icon = role_by_icon(entity)
        role = by_icon or role_by_name(entity)
        if role is RoomRole.BATHROOM or (role and use.night >= HINTED_FROM):
            found[place] = role, RoleReason.ICON if by_icon else RoleReason.NAME
    return found


def _with_choice(found: Roles, role: RoomRole, areas: tuple[str, ...]) -> Roles:
    kept = {place: row for place, row in found.items() if not areas or row[0] is not role}
    return kept | dict.fromkeys(areas, (role, RoleReason.CHOSEN))


def _likeliest_bathroom(uses: dict[Place, Use]) -> Place | None:
    """The place that is most used at night for how little it is by day, unless it is a passage."""
    # A bathroom is used by day too, unlike a child's room or a sensor that a timer sets off.
    visited = [
        p for p, use in uses.items() if use.day_visits >= use.night_visits >= MIN_NIGHT_VISITS
    ]
    if not visited:
        return None
    place = max(visited, key=lambda p: uses[p].night_visits / uses[p].day_visits)
    busiest = max(use.day_visits for use in uses.values())
    return place if uses[place].day_visits <= BATHROOM_DAY_USE * busiest else None
