"""Conditions: one for each kind of observation, and one for each state of a watched routine."""

from datetime import datetime, timedelta
from typing import ClassVar, Unpack

import voluptuous as vol
from homeassistant.const import CONF_OPTIONS
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConditionErrorMessage
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.condition import (
    Condition,
    ConditionCheckParams,
    ConditionConfig,
    make_entity_state_condition,
)
from homeassistant.helpers.typing import ConfigType
from homeassistant.util import dt as dt_util

from .configuration.observation_filter import FILTER, matches
from .const import DOMAIN, WATCH_STATES
from .engine.model.findings import Kind
from .engine.report.snapshot import RECENT_SECONDS
from .errors import RequestRefused

CONF_WITHIN = "within"
# How long a kind that is not a state counts for. A day lets a daily automation see each one.
DEFAULT_WITHIN = timedelta(days=1)

# The snapshot holds nothing older.
_WITHIN = vol.All(cv.positive_time_period, vol.Range(max=timedelta(seconds=RECENT_SECONDS)))
_SCHEMA = vol.Schema(
    {vol.Required(CONF_OPTIONS, default={}): {**FILTER, vol.Optional(CONF_WITHIN): _WITHIN}}
)


class ObservationCondition(Condition):
    """Passes while a matching observation is open, or was detected within the given time."""

    kind: ClassVar[Kind]

    @classmethod
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the filter and `within`."""
        validated: ConfigType = _SCHEMA(config)
        return validated

    def __init__(self, hass: HomeAssistant, config: ConditionConfig) -> None:
        super().__init__(hass, config)
        self._options = config.options or {}

    def _async_check(self, **kwargs: Unpack[ConditionCheckParams]) -> bool:
        if not (entries := self._hass.config_entries.async_loaded_entries(DOMAIN)):
            raise ConditionErrorMessage(f"{DOMAIN}.{self.kind}", str(RequestRefused("not_loaded")))
        default = timedelta() if self.kind.traits.is_state else DEFAULT_WITHIN
        since = dt_util.utcnow() - self._options.get(CONF_WITHIN, default)
        return any(
            row["kind"] == self.kind
            and (row["open"] or datetime.fromisoformat(row["detected_at"]) > since)
            and matches(self._hass, row, self._options)
            for row in entries[0].runtime_data.data.observations
        )


def _for_kind(kind: Kind) -> type[Condition]:
    return type(f"ObservationCondition[{kind}]", (ObservationCondition,), {"kind": kind})


CONDITIONS: dict[str, type[Condition]] = {
    **{kind.value: _for_kind(kind) for kind in Kind},
    **{f"watch_is_{state}": make_entity_state_condition("sensor", state) for state in WATCH_STATES},
}


async def async_get_conditions(hass: HomeAssistant) -> dict[str, type[Condition]]:
    """Return the conditions by name."""
    return CONDITIONS
