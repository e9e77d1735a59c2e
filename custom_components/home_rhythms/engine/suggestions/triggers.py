"""The taxonomy's events in the terms of Home Assistant's automations."""

from ..extract.presses import DOWN_TYPES
from ..extract.runs import RUNNING_WATTS
from ..extract.states import NEARLY_CLOSED_PERCENT, may_stop_short
from ..extract.taxonomy import (
    BATTERY,
    CLIMATE,
    HOME_ZONE,
    PERSON,
    POWER,
    ROBOT,
    SUN,
    TRAITS,
    Reading,
    source_of,
)
from ..extract.units import to_watts
from ..model.clock import DAY, hhmm
from ..model.entities import Entity
from ..model.findings import Json
from ..scene import Scene

_UNSEEN = ("unavailable", "unknown")
# As a time trigger spells them, in every language.
_WEEKDAY_CODES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def on_event(scene: Scene, entity: Entity, word: str) -> tuple[Json, list[Json]]:
    """An event's trigger and conditions. Coming back from `unavailable` is no event here either."""
    source = source_of(entity)
    word = source.word_meant_by(word) or word
    if source in (POWER, BATTERY):
        was_known = {
            "condition": "template",
            "value_template": "{{ trigger.from_state is not none"
            " and trigger.from_state.state | is_number }}",
        }
        return _on_threshold(scene, entity, word), [was_known]
    if source is SUN:
        return {"trigger": "sun", "event": "sunrise" if word == "rose" else "sunset"}, []
    if entity.has_zone_at_home:
        name = "zone.entered" if word == "arrived" else "zone.left"
        return {"trigger": name, **_in_home_zone([entity.entity_id])}, []
    if may_stop_short(entity) and _has_stopped_short(scene, entity):
        return _on_position(entity, word)
    trigger = {"trigger": "state", "entity_id": entity.entity_id, **_change(entity, word)}
    return trigger, _of_type(entity, word) if source.reading is Reading.PRESSES else []


def _change(entity: Entity, word: str) -> Json:
    """The states between which a state trigger finds an event."""
    source = source_of(entity)
    if source.reading is Reading.PRESSES:
        return {"not_from": ["unavailable"], "not_to": [*_UNSEEN]}
    states = {state: its for state, its in source.states.items() if not state.endswith("_mode")}
    own = [state for state, its in states.items() if word in source.held_with(its)]
    others = [state for state in states if state not in own]
    if source.own:
        own = [word]
    elif source is CLIMATE and word in source.added:
        own, others = (["off"], []) if word == "off" else ([], ["off"])
    elif source is CLIMATE:
        return {"attribute": source.attribute, "from": others, "to": own}
    if word == source.otherwise or not own:
        return {"from": others, "not_to": [*others, *_UNSEEN]}
    no_change = {"started": ["paused"], "stopped": ["docked"]} if source is ROBOT else {}
    return {"not_from": [*own, *no_change.get(word, ()), *_UNSEEN], "to": own}


def _of_type(entity: Entity, word: str) -> list[Json]:
    """The condition that picks one report of each press, where a press has several."""
    first_reports = sorted(DOWN_TYPES.intersection(entity.options))
    if not (types := [word] if word in source_of(entity).own else first_reports):
        return []
    condition = {"condition": "state", "entity_id": entity.entity_id, "attribute": "event_type"}
    return [{**condition, "state": types}]


def _has_stopped_short(scene: Scene, cover: Entity) -> bool:
    slots = scene.history.slots(cover.key, scene.now - scene.settings.discovery_days * DAY)
    return bool(((slots.low > 0) & (slots.high <= NEARLY_CLOSED_PERCENT)).any())


def _on_position(cover: Entity, word: str) -> tuple[Json, list[Json]]:
    """A cover that is nearly closed has the state `open`, so its position must tell."""
    trigger = {
        "trigger": "numeric_state",
        "entity_id": cover.entity_id,
        "attribute": "current_position",
        "above" if word == "opened" else "below": NEARLY_CLOSED_PERCENT + 0.5,
    }
    was_known = (
        "{{ trigger.from_state is not none"
        " and 'current_position' in trigger.from_state.attributes }}"
    )
    return trigger, [{"condition": "template", "value_template": was_known}]


def at_time(seconds: float, weekdays: tuple[int, ...]) -> Json:
    """A trigger for this many seconds after midnight, on these weekdays."""
    trigger: Json = {"trigger": "time", "at": f"{hhmm(seconds)}:00"}
    if len(weekdays) < len(_WEEKDAY_CODES):
        trigger["weekday"] = [_WEEKDAY_CODES[day] for day in weekdays]
    return trigger


def someone_home(scene: Scene) -> list[Json]:
    """A condition that holds while someone is known to be home; none if nothing tells."""
    entities = [scene.entity(key) for key in scene.history.presence_keys]
    if not entities:
        return []
    ids = [entity.entity_id for entity in entities]
    if any(entity.has_zone_at_home for entity in entities):
        return [{"condition": "zone.in_zone", **_in_home_zone(ids)}]
    source = source_of(entities[0])
    states = [state for state, word in source.states.items() if not TRAITS[word].means_away]
    condition = {"condition": "state", "entity_id": ids, "state": states}
    return [{**condition, "match": "any"} if source is PERSON else condition]


def _in_home_zone(people: list[str]) -> Json:
    """For people whose state at home can be a smaller zone's name."""
    return {"target": {"entity_id": people}, "options": {"zone": HOME_ZONE}}


def _on_threshold(scene: Scene, entity: Entity, word: str) -> Json:
    trigger: Json = {"trigger": "numeric_state", "entity_id": entity.entity_id}
    if word == "battery_low":
        # A battery at exactly the threshold counts as low, but `below` would leave it out.
        return {**trigger, "below": scene.settings.battery_low_percent + 0.01}
    rules = scene.history.run_rules(entity.key)
    limit = (rules.running_above or RUNNING_WATTS) / to_watts(entity.unit)
    side = "above" if word == "started" else "below"
    return {**trigger, side: limit, "for": {"seconds": rules.known_after(word)}}
