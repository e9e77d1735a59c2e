"""Tells what an automation or a script did from what a person or a device did."""

from typing import Any

from homeassistant.const import ATTR_ENTITY_ID, ATTR_SERVICE_DATA, EVENT_CALL_SERVICE
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, State, callback
from lru import LRU

from ..engine.model.entities import Origin

# Named here, so that neither integration has to be loaded.
RUN_EVENTS = ("automation_triggered", "script_started")
# Enough for a run that waits for hours while others come and go, at about 1 MB.
REMEMBERED_RUNS = 8192
# An entity keeps a context for only 5 s, and a battery-powered lock can take longer to answer.
SLOW_ANSWER_SECONDS = 30


class Origins:
    """Remembers the contexts in which automations and scripts ran.

    A context's `parent_id` alone cannot tell, because an automation with a time trigger has none.
    """

    def __init__(self) -> None:
        self._runs: LRU[str, bool] = LRU(REMEMBERED_RUNS)
        self._commanded_at: LRU[str, float] = LRU(REMEMBERED_RUNS)

    @callback
    def async_start(self, hass: HomeAssistant) -> list[CALLBACK_TYPE]:
        """Listen for runs and their action calls. Return the functions that unsubscribe."""
        return [
            *(hass.bus.async_listen(name, self._async_run_began) for name in RUN_EVENTS),
            hass.bus.async_listen(EVENT_CALL_SERVICE, self._async_action_called),
        ]

    def of(self, state: State) -> Origin:
        """Return who caused a state."""
        context = state.context
        commanded_at = self._commanded_at.pop(state.entity_id, None)
        if context.id in self._runs or context.parent_id in self._runs:
            return Origin.AUTOMATION
        if (
            commanded_at is not None
            and context.user_id is None
            and state.last_updated_timestamp - commanded_at <= SLOW_ANSWER_SECONDS
        ):
            return Origin.AUTOMATION
        return Origin.DEVICE_OR_PERSON

    @callback
    def _async_run_began(self, event: Event[Any]) -> None:
        self._runs[event.context.id] = True

    @callback
    def _async_action_called(self, event: Event[Any]) -> None:
        if not self._runs.get(event.context.id):
            return
        targets = event.data[ATTR_SERVICE_DATA].get(ATTR_ENTITY_ID)
        for target in targets if isinstance(targets, list) else [targets]:
            if isinstance(target, str):
                self._commanded_at[target] = event.time_fired_timestamp
