"""The lights that give something to suggest: two habits, and two automations that do badly."""

from itertools import pairwise
from typing import Any

from home_rhythms_engine.model.clock import HOUR, MINUTE
from home_rhythms_engine.model.entities import Detail, Origin

from .diary import Diary
from .sun import SUN, sunrise_and_sunset

PANTRY_BROKE_DAYS_AGO = 9

STUDY_LIGHT = "light.study"
STUDY_BULBS = ("light.study_left", "light.study_right")
STUDY_PERCENT = 60

_BEDROOM_LIGHT_MINUTES = 3
# Someone who moves downstairs twice within this long was up and at home in between.
_AT_HOME_SECONDS = 40 * MINUTE


def _light_on(sensor: str, light: str, until: dict[str, Any]) -> dict[str, Any]:
    return {
        "mode": "restart",
        "triggers": [{"trigger": "state", "entity_id": sensor, "to": "on"}],
        "actions": [
            {"action": "light.turn_on", "target": {"entity_id": light}},
            until,
            {"action": "light.turn_off", "target": {"entity_id": light}},
        ],
    }


AUTOMATIONS: list[dict[str, Any]] = [
    {
        "id": "bathroom_light",
        "alias": "Bathroom light on motion",
        **_light_on("binary_sensor.bathroom_motion", "light.bathroom", {"delay": {"minutes": 4}}),
    },
    {
        "id": "bedroom_light",
        "alias": "Bedroom light on motion",
        **_light_on(
            "binary_sensor.bedroom_motion",
            "light.bedroom",
            {"delay": {"minutes": _BEDROOM_LIGHT_MINUTES}},
        ),
    },
    {
        "id": "pantry_light",
        "alias": "Pantry light with the door",
        # The door's sensor was renamed, and the automation still has its old id.
        **_light_on("binary_sensor.pantry_contact", "light.pantry", {"delay": {"minutes": 2}}),
    },
]


def work_the_lights(diary: Diary) -> None:
    """Add to the days that have been lived. It comes last, and so moves nothing else."""
    for day in diary.days:
        rises, sets = sunrise_and_sunset(day)
        diary.series(SUN, (rises, sets), ("above_horizon", "below_horizon"))
        if diary.chance(0.95):
            # From a phone, if nobody is in yet.
            lit = sets + diary.random.gauss(10, 4) * MINUTE
            diary.pulse("light.porch", lit, diary.at(day, 22.5, 6) - lit)
    _use_the_study(diary)
    _undo_the_bedroom_light(diary)
    _use_the_pantry(diary)
    for at in diary.moments("switch.coffee_machine", "on"):
        diary.pulse("binary_sensor.fridge_door", at + diary.between(30, 70), diary.between(4, 9))


def _use_the_study(diary: Diary) -> None:
    rooms = ("binary_sensor.living_room_motion", "binary_sensor.kitchen_motion")
    downstairs = sorted(at for room in rooms for at in diary.moments(room, "on"))
    free_from = 0.0
    for at, until in pairwise(downstairs):
        stay = diary.between(2, 5) * MINUTE
        # Mostly late in the evening, and about dawn and dusk: so in any season it is used after
        # dark, and the sun can be told from the clock.
        day = diary.clock.day(at)
        is_twilight = any(abs(at - edge) < HOUR for edge in sunrise_and_sunset(day))
        is_likely = is_twilight or at > diary.clock.at(day, 21.5 * HOUR)
        has_time = at > free_from and stay + MINUTE < until - at < _AT_HOME_SECONDS
        if has_time and diary.chance(0.9 if is_likely else 0.1):
            comes = diary.between(at + MINUTE, until - stay)
            _sit_in_the_study(diary, comes, comes + stay)
            free_from = comes + 12 * MINUTE


def _sit_in_the_study(diary: Diary, comes: float, leaves: float) -> None:
    """After dark, whoever comes in switches the light on, and off again on the way out."""
    at = comes
    while True:
        diary.pulse("binary_sensor.study_motion", at, 30)
        if at > leaves:
            break
        at += diary.between(35, 70)
    rises, sets = sunrise_and_sunset(diary.clock.day(comes))
    if not rises < comes < sets:
        lit, out = comes + diary.between(3, 9), at + diary.between(40, 60)
        for light in (STUDY_LIGHT, *STUDY_BULBS):
            diary.pulse(light, lit, out - lit)
            diary.detail(light, Detail(lit, brightness=STUDY_PERCENT))


def _undo_the_bedroom_light(diary: Diary) -> None:
    """At night it wakes whoever is asleep, so it is put out at once."""
    out = 0.0
    for at in sorted(diary.moments("binary_sensor.bedroom_motion", "on")):
        if at < out:
            continue
        lit = _run(diary, "bedroom_light", "light.bedroom", at)
        day = diary.clock.day(at)
        if not 5.5 * HOUR < at - diary.clock.at(day) < 22 * HOUR and diary.chance(0.9):
            diary.note("light.bedroom", out := lit + diary.between(3, 14), "off")
        else:
            out = lit + _BEDROOM_LIGHT_MINUTES * MINUTE
            diary.note("light.bedroom", out, "off", Origin.AUTOMATION)


def _use_the_pantry(diary: Diary) -> None:
    """Since its automation broke, people reach for the switch."""
    broke, free_from = diary.at(diary.today - PANTRY_BROKE_DAYS_AGO, 12), 0.0
    for at in sorted(diary.moments("binary_sensor.kitchen_motion", "on")):
        if at < free_from or not diary.chance(0.25):
            continue
        opens, seconds = at + diary.between(10, 50), diary.between(25, 60)
        diary.pulse("binary_sensor.pantry_door", opens, seconds)
        if opens < broke:
            lit = _run(diary, "pantry_light", "light.pantry", opens)
            diary.note("light.pantry", lit + 2 * MINUTE, "off", Origin.AUTOMATION)
        elif diary.chance(0.85):
            diary.pulse("light.pantry", opens + diary.between(4, 9), seconds - 12)
        free_from = opens + 5 * MINUTE


def _run(diary: Diary, automation: str, light: str, triggered: float) -> float:
    """Have an automation switch a light on, and return when."""
    lit = triggered + diary.between(0.2, 0.6)
    diary.note(light, lit, "on", Origin.AUTOMATION)
    diary.detail(light, Detail(lit, automation))
    return lit
