"""The taxonomy's events in the terms of Home Assistant's automations."""

from ..extract.runs import RUNNING_WATTS, known_after
from ..extract.taxonomy import BATTERY, BUTTON, CLIMATE, PERSON, POWER, TRAITS, source_of
from ..extract.units import conversion
from ..model.clock import hhmm
from ..model.entities import Entity
from ..model.findings import Json
from ..scene import Scene

_UNSEEN = ("unavailable", "unknown")
# As a time trigger spells them, in every language.
_WEEKDAY_CODES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def on_event(scene: Scene, entity: Entity, word: str) -> tuple[Json, list[Json]]:
    """An event's trigger and conditions. Coming back from `unavailable` is no event here either."""
    source = source_of(entity)
    if source in (POWER, BATTERY):
        was_known = {
            "condition": "template",
            "value_template": "{{ trigger.from_state is not none"
            " and trigger.from_state.state | is_number }}",
        }
        return _on_threshold(scene, entity, word), [was_known]
    own = [state for state, its in source.states.items() if its == word]
    others = [state for state in source.states if state not in own]
    if source is BUTTON:
        change: Json = {"not_from": ["unavailable"], "not_to": [*_UNSEEN]}
    elif source is CLIMATE:
        change = {"attribute": source.attribute, "from": others, "to": own}
    elif word == source.otherwise:
        change = {"from": others, "not_to": [*others, *_UNSEEN]}
    else:
        change = {"not_from": [*own, *_UNSEEN], "to": own}
    return {"trigger": "state", "entity_id": entity.entity_id, **change}, []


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
    source = source_of(entities[0])
    states = [state for state, word in source.states.items() if not TRAITS[word].means_away]
    ids = [entity.entity_id for entity in entities]
    condition = {"condition": "state", "entity_id": ids, "state": states}
    return [{**condition, "match": "any"} if source is PERSON else condition]


def _on_threshold(scene: Scene, entity: Entity, word: str) -> Json:
    trigger: Json = {"trigger": "numeric_state", "entity_id": entity.entity_id}
    if word == "battery_low":
        # A battery at exactly the threshold counts as low, but `below` would leave it out.
        return {**trigger, "below": scene.settings.battery_low_percent + 0.01}
    limit = RUNNING_WATTS / (conversion(entity.unit, "W") or (1.0, 0.0))[0]
    side = "above" if word == "started" else "below"
    return {**trigger, side: limit, "for": {"seconds": known_after(entity, word)}}
