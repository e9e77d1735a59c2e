"""Days and the rooms' roles, as JSON."""

from ..detectors import days
from ..model.clock import date_of
from ..model.days import Day, Stretches, Unknown
from ..model.findings import Json
from ..scene import Scene


def list_days(scene: Scene, first: int | None = None, last: int | None = None) -> Json:
    """The `days` from `first` to `last`, by default all, oldest first, and the `rooms`."""
    first = days.first_day(scene) if first is None else first
    last = scene.clock.day(scene.now) if last is None else last
    return {
        "days": [day_json(scene, day) for day in days.days_between(scene, first, last)],
        "rooms": room_rows(scene),
    }


def day_json(scene: Scene, day: Day) -> Json:
    """One row of `days`."""
    clock = scene.clock

    def stretches(pairs: Stretches) -> list[Json]:
        return [{"start": clock.iso(round(a)), "end": clock.iso(round(b))} for a, b in pairs]

    return {
        "date": date_of(day.day).isoformat(),
        "went_to_bed": clock.iso_or_none(day.went_to_bed),
        "got_up": clock.iso_or_none(day.got_up),
        "night_trips": day.night_trips,
        "outings": day.outings,
        "seconds_out": day.seconds_out,
        "active_hours": day.active_hours,
        "trips": stretches(day.trips),
        "absences": stretches(day.absences),
        "unseen": stretches(day.unseen),
        "unknown": {name.value: why_unknown(scene, day, why) for name, why in day.unknown.items()},
        "unknown_reasons": {name.value: why.value for name, why in day.unknown.items()},
        "household": day.household,
        "provisional": day.provisional,
        "set_aside": day.set_aside and day.set_aside.value,
    }


def why_unknown(scene: Scene, day: Day, why: Unknown) -> str:
    """A reason as a sentence, which names the sensors that were at fault."""
    if why is Unknown.SENSOR_FAULT and day.faulty:
        return scene.text.say("day.not_working", sensors=day.faulty)
    return scene.text.say(f"day.unknown.{why}")


def room_rows(scene: Scene) -> list[Json]:
    """A row for each area that has a role, with the reason."""
    names, say = scene.area_names(), scene.text.say
    return [
        {
            "area": room.area,
            "name": names.get(room.area, room.area),
            "role": room.role.value,
            "reason": str(room.reason),
            "summary": say(f"room.{room.role}.{room.reason}"),
        }
        for room in days.rooms(scene)
    ]
