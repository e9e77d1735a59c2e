"""The brightness that a light is given, in percent."""

from collections.abc import Mapping
from typing import Any

from homeassistant.const import STATE_ON
from homeassistant.core import State

from ..engine.model.entities import DIMMING_SECONDS

# Named here, so that the light integration does not have to be loaded.
LIGHT, _BRIGHTNESS, _PERCENT = "light", "brightness", "brightness_pct"
_FULL = 255


def brightness_of(state: State) -> int | None:
    """The brightness of a light that has just been switched on, if it has one."""
    if state.domain != LIGHT or state.state != STATE_ON:
        return None
    is_new = state.last_updated_timestamp - state.last_changed_timestamp <= DIMMING_SECONDS
    return _percent(state.attributes.get(_BRIGHTNESS), _FULL) if is_new else None


def is_dimmed(old: State, new: State) -> bool:
    """Whether a light that has just been switched on has changed its brightness."""
    return brightness_of(new) not in (None, brightness_of(old)) if new.domain == LIGHT else False


def brightness_asked_for(data: Mapping[str, Any]) -> int | None:
    """The brightness in a call's data, which may hold anything."""
    return _percent(data.get(_PERCENT), 100) or _percent(data.get(_BRIGHTNESS), _FULL)


def _percent(value: Any, full: int) -> int | None:
    try:
        share = float(value) / full
    except TypeError, ValueError:
        return None
    return max(1, round(100 * min(share, 1))) if share > 0 else None
