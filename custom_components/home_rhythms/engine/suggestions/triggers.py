"""The taxonomy's events as Home Assistant's triggers.

Coming back from `unavailable` is no event here either. The visual editor shows no `not_from`, so a
trigger lists the states that an event can come from.
"""

from ..extract.presses import DOWN_TYPES
from ..extract.runs import RUNNING_WATTS
from ..extract.states import NEARLY_CLOSED_PERCENT, may_stop_short
from ..extract.taxonomy import (
    ALARM,
    BATTERY,
    CLIMATE,
    COVER,
    HOME_ZONE,
    LOCK,
    MONITORS,
    PERSON,
    PLAYER,
    POWER,
    ROBOT,
    SUN,
    VALVE,
    WATER_HEATER,
    WEATHER,
    Reading,
    source_of,
)
from ..extract.units import to_watts
from ..model.clock import DAY
from ..model.entities import Entity, EventType
from ..model.findings import Json
from ..scene import Scene

_UNSEEN = ("unavailable", "unknown")
# The states that have no word, and that an entity passes through on its way to a word.
_ON_THE_WAY = {
    LOCK: {
        "locked": "locking",
        "unlocked": "unlocking opening",
        "opened": "unlocking opening",
        "jammed": "locking unlocking opening",
    },
    **{source: {"closed": "closing"} for source in (COVER, VALVE)},
    PLAYER: dict.fromkeys(("playing", "stopped", "off"), "buffering"),
    ALARM: {"armed": "arming", **dict.fromkeys(("disarmed", "triggered"), "pending disarming")},
    ROBOT: dict.fromkeys(("started", "docked", "stopped"), "returning"),
}
# The states that have a source's `otherwise` word.
_OTHER_STATES = {
    PERSON: "not_home",
    WATER_HEATER: "eco electric gas heat_pump high_demand performance",
    WEATHER: "clear-night cloudy exceptional fog lightning partlycloudy snowy sunny windy"
    " windy-variant",
}
_CLIMATE_MODES = ("auto", "cool", "dry", "fan_only", "heat", "heat_cool")
_PRESS_TRIGGERS = {
    **dict.fromkeys(("button", "input_button"), "button.pressed"),
    "scene": "scene.activated",
}


def has_plain_trigger(scene: Scene, event: EventType) -> bool:
    """Whether a change of state between two lists is the event, and someone may go by it."""
    entity = scene.entity(event.key)
    source = source_of(entity)
    if source.reading is not Reading.WORDS or source in (SUN, CLIMATE, *MONITORS):
        return False
    return not (may_stop_short(entity) and _has_stopped_short(scene, entity))


def on_event(
    scene: Scene, entity: Entity, word: str, *, plain: bool = False
) -> tuple[Json, list[Json]]:
    """An event's trigger, and the conditions that it needs.

    The names of zones are not stored, so it takes a template to see someone arrive from one.
    A `plain` trigger does without, and sees only arrivals from `not_home`.
    """
    source = source_of(entity)
    word = source.word_meant_by(word) or word
    if source in (POWER, BATTERY):
        return _on_threshold(scene, entity, word), [_before("trigger.from_state.state | is_number")]
    if source is SUN:
        return {"trigger": "sun", "event": "sunrise" if word == "rose" else "sunset"}, []
    if entity.has_zone_at_home:
        name = "zone.entered" if word == "arrived" else "zone.left"
        return {"trigger": name, **in_home_zone(entity)}, []
    if may_stop_short(entity) and _has_stopped_short(scene, entity):
        return _on_position(entity, word)
    if source.reading is Reading.PRESSES:
        return _on_press(entity, word), []
    trigger = {"trigger": "state", "entity_id": entity.entity_id}
    if source is PERSON and word == "left":
        is_unseen = {"condition": "state", "entity_id": entity.entity_id, "state": [*_UNSEEN]}
        return {**trigger, "from": ["home"]}, [{"condition": "not", "conditions": [is_unseen]}]
    if source is PERSON and not plain:
        return on_state(entity, word), [_before(f"trigger.from_state.state not in {_UNSEEN}")]
    return {**trigger, **_change(entity, word)}, []


def on_state(entity: Entity, word: str) -> Json:
    """A trigger for each state that has this word, from any other: `opening` to `open`, too."""
    return {"trigger": "state", "entity_id": entity.entity_id, "to": _change(entity, word)["to"]}


def in_home_zone(person: Entity) -> Json:
    """The fields of a trigger or condition for someone whose state at home can be a zone's name."""
    return {"target": {"entity_id": [person.entity_id]}, "options": {"zone": HOME_ZONE}}


def _before(test: str) -> Json:
    """A condition on the state that the trigger's entity came from."""
    template = "{{ trigger.from_state is not none and " + test + " }}"
    return {"condition": "template", "value_template": template}


def _change(entity: Entity, word: str) -> Json:
    """The states between which a state trigger finds an event."""
    source = source_of(entity)
    if source is CLIMATE and word in source.added:
        modes = [[*_CLIMATE_MODES], ["off"]]
        return dict(zip(("from", "to") if word == "off" else ("to", "from"), modes, strict=True))
    states = {state: its for state, its in source.states.items() if not state.endswith("_mode")}
    if source.own:
        states = {option: option for option in source.own}
    states |= dict.fromkeys(_OTHER_STATES.get(source, "").split(), source.otherwise or "")
    own = [state for state, its in states.items() if word in source.held_with(its)]
    others = [state for state in states if state not in own]
    if source is CLIMATE:
        return {"attribute": source.attribute, "from": others, "to": own}
    if source is ROBOT:
        others = [
            s for s in others if (word, s) not in (("started", "paused"), ("stopped", "docked"))
        ]
    return {"from": others + _ON_THE_WAY.get(source, {}).get(word, "").split(), "to": own}


def _on_press(entity: Entity, word: str) -> Json:
    target = {"target": {"entity_id": [entity.entity_id]}}
    if entity.domain in _PRESS_TRIGGERS:
        return {"trigger": _PRESS_TRIGGERS[entity.domain], **target}
    # Where a press has several reports, only the first counts.
    first_reports = sorted(DOWN_TYPES.intersection(entity.options))
    if types := [word] if word in source_of(entity).own else first_reports or [*entity.options]:
        return {"trigger": "event.received", **target, "options": {"event_type": types}}
    # Only a history file leaves an event's types unknown.
    change = {"not_from": ["unavailable"], "not_to": [*_UNSEEN]}
    return {"trigger": "state", "entity_id": entity.entity_id, **change}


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
    return trigger, [_before("'current_position' in trigger.from_state.attributes")]


def _on_threshold(scene: Scene, entity: Entity, word: str) -> Json:
    trigger: Json = {"trigger": "numeric_state", "entity_id": entity.entity_id}
    if word == "battery_low":
        # A battery at exactly the threshold counts as low, but `below` would leave it out.
        return {**trigger, "below": scene.settings.battery_low_percent + 0.01}
    rules = scene.history.run_rules(entity.key)
    limit = (rules.running_above or RUNNING_WATTS) / to_watts(entity.unit)
    side = "above" if word == "started" else "below"
    return {**trigger, side: limit, "for": {"seconds": rules.known_after(word)}}
