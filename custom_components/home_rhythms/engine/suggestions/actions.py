"""Which of Home Assistant's actions brings an event about."""

from dataclasses import replace

from ..history.details import usual_brightness
from ..model.entities import Entity
from .automation import Automation
from .past import Past

_ON_OFF = {"on": "turn_on", "off": "turn_off"}
_PRESS = {"pressed": "press"}
# By domain and word: the domain's action that has this event as its effect.
_ACTIONS = {
    **dict.fromkeys(("light", "switch", "fan", "input_boolean", "humidifier", "climate"), _ON_OFF),
    **dict.fromkeys(("button", "input_button"), _PRESS),
    "lock": {"locked": "lock"},
    "cover": {"opened": "open_cover", "closed": "close_cover"},
    "valve": {"opened": "open_valve", "closed": "close_valve"},
    "media_player": {"playing": "media_play", "stopped": "media_pause", **_ON_OFF},
    "vacuum": {"started": "start", "docked": "return_to_base"},
    "lawn_mower": {"docked": "dock"},
}


def action_for(entity: Entity, word: str) -> str | None:
    """Such as `light.turn_on`, or None if no action has this event as its effect."""
    action = _ACTIONS.get(entity.domain, {}).get(word)
    return action and f"{entity.domain}.{action}"


def with_usual_brightness(past: Past, automation: Automation, since: float) -> Automation:
    """The automation, with the brightness that people choose if it turns a light on."""
    key, word = automation.effect
    if word != "on" or past.scene.entity(key).domain != "light":
        return automation
    deeds = past.times(automation.effect)
    percent = usual_brightness(past.scene.history, key, deeds[deeds >= since])
    return replace(automation, brightness_percent=percent)
