"""A few days away, during which a neighbour looks in."""

from collections.abc import Iterable

from home_rhythms_engine.model.clock import MINUTE

from .diary import Diary
from .residents import move, use_front_door

LEFT_DAYS_AGO, VISITED_DAYS_AGO, BACK_DAYS_AGO = 39, 37, 36


def go_on_holiday(diary: Diary, worked_by_people: Iterable[str]) -> None:
    """Take these entities' days out of what has been lived, from one dawn to a late evening."""
    # At these hours everything is off and shut, so nothing is left half done.
    out, back = (
        diary.at(diary.today - LEFT_DAYS_AGO, 5.5),
        diary.at(diary.today - BACK_DAYS_AGO, 23.8),
    )
    for entity_id in worked_by_people:
        diary.erase(entity_id, out - 10 * MINUTE, back)
    for room, minutes in (("bedroom", 9.0), ("kitchen", 5), ("hall", 1)):
        move(diary, room, out - minutes * MINUTE)
    for person in ("person.resident_1", "person.resident_2"):
        diary.series(person, (out + 3 * MINUTE, back - 2 * MINUTE), ("not_home", "home"))
    visit = diary.at(diary.today - VISITED_DAYS_AGO, 16.2)
    for at in (out, visit, visit + 14 * MINUTE, back):
        use_front_door(diary, at)
    for room, minutes in (("hall", 0.2), ("kitchen", 2), ("living_room", 6), ("hall", 13)):
        move(diary, room, visit + minutes * MINUTE)
    for room, minutes in (("hall", 0.2), ("kitchen", 2), ("bedroom", 8)):
        move(diary, room, back + minutes * MINUTE)
