"""An automation as Home Assistant's configuration, in the forms that its visual editor shows."""

from ..extract.taxonomy import MOTION, TRAITS, source_of
from ..model.clock import HOUR, MINUTE, hhmm
from ..model.entities import Entity
from ..model.findings import Json
from ..scene import Scene
from .actions import action_for
from .automation import (
    EVERY_DAY,
    AtSun,
    AtTime,
    Automation,
    Condition,
    Dark,
    InHours,
    OnDays,
    OnEvent,
    Reads,
    TimeLimit,
    Trigger,
    WhoIsHome,
)
from .triggers import in_home_zone, on_event, on_state
from .wording import alias

# As Home Assistant spells them, in every language.
_WEEKDAY_CODES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def configuration(
    scene: Scene, automation: Automation, name: str, description: str, *, plain: bool = False
) -> Json:
    """The configuration, with an id made of `name`. For `plain`, see `on_event`."""
    entity = scene.entity(automation.effect.key)
    action = action_for(entity, automation.effect.word)
    act: Json = {"action": action, "target": {"entity_id": entity.entity_id}}
    if automation.brightness_percent:
        act["data"] = {"brightness_pct": automation.brightness_percent}
    triggers, needed = zip(*(_trigger(scene, it, plain) for it in automation.triggers), strict=True)
    conditions = [row for rows in needed for row in rows]
    conditions += (condition(scene, row) for row in automation.conditions)
    steps = [{"delay": _duration(automation.delay_seconds)}] if automation.delay_seconds else []
    (steps or conditions).extend(_in_state(scene.entity(key), ["off"]) for key in automation.doors)
    # Names go only into the alias and the description, which are never read as templates.
    return {
        "id": f"home_rhythms_{name}",
        "alias": alias(scene, automation),
        "description": description,
        "triggers": list(triggers),
        "conditions": conditions,
        "actions": [*steps, act],
        "mode": "single",
        # Otherwise each trigger during a run would put a warning in the log.
        "max_exceeded": "silent",
    }


def _trigger(scene: Scene, trigger: Trigger, plain: bool) -> tuple[Json, list[Json]]:
    """A trigger, and the conditions that it needs."""
    match trigger:
        case TimeLimit(event, held):
            return on_state(scene.entity(event.key), event.word) | {"for": _duration(held)}, []
        case OnEvent(event, held):
            entity = scene.entity(event.key)
            found, needed = on_event(scene, entity, event.word, plain=plain)
            if held and source_of(entity) is MOTION:
                found |= {"from": found["to"], "to": found["from"]}
            return found | {"for": _duration(held)} if held else found, needed
        case AtTime(seconds, weekdays):
            found = {"trigger": "time", "at": f"{hhmm(seconds)}:00"}
            return found if weekdays == EVERY_DAY else found | _on_days(weekdays), []
        case AtSun(event, offset):
            found, _ = on_event(scene, scene.entity(event.key), event.word)
            return found | {"offset": _offset(offset)} if offset else found, []


def condition(scene: Scene, row: Condition) -> Json:
    """One condition's configuration."""
    match row:
        case OnDays(weekdays):
            return {"condition": "time", **_on_days(weekdays)}
        case InHours(after, before):
            return {
                "condition": "time",
                "after": f"{hhmm(after)}:00",
                "before": f"{hhmm(before)}:00",
            }
        case Dark(_, margin):
            night = {"condition": "sun", "after": "sunset", "before": "sunrise"}
            offsets = {"after_offset": _offset(-margin), "before_offset": _offset(margin)}
            return {**night, **offsets} if margin else {**night}
        case Reads(key, limit, above):
            bound = {"above" if above else "below": limit}
            return {"condition": "numeric_state", "entity_id": scene.entity(key).entity_id, **bound}
        case WhoIsHome(keys, anyone):
            each = [_is_home(scene.entity(key)) for key in keys]
            if anyone:
                return each[0] if len(each) == 1 else {"condition": "or", "conditions": each}
            unseen = [_in_state(scene.entity(key), ["unavailable", "unknown"]) for key in keys]
            return {"condition": "not", "conditions": each + unseen}


def _is_home(entity: Entity) -> Json:
    if entity.has_zone_at_home:
        return {"condition": "zone.in_zone", **in_home_zone(entity)}
    states = source_of(entity).states
    return _in_state(
        entity, [state for state, word in states.items() if not TRAITS[word].means_away]
    )


def _in_state(entity: Entity, states: list[str]) -> Json:
    return {"condition": "state", "entity_id": entity.entity_id, "state": states}


def _on_days(weekdays: tuple[int, ...]) -> Json:
    return {"weekday": [_WEEKDAY_CODES[day] for day in weekdays]}


def _duration(seconds: int) -> Json:
    parts = {"hours": seconds // HOUR, "minutes": seconds % HOUR // MINUTE}
    return {unit: count for unit, count in parts.items() if count}


def _offset(seconds: int) -> str:
    return f"{'-' if seconds < 0 else ''}{hhmm(abs(seconds))}:00"
