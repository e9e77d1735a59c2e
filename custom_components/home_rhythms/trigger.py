"""Triggers: for alerts, observations, appliances that finish, getting up, and watched routines."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, ClassVar

import voluptuous as vol
from homeassistant.const import CONF_OPTIONS
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, State, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.automation import DomainSpec
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.trigger import (
    EntityTriggerBase,
    NotTriggeredReasonReporter,
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from .configuration.observation_filter import FILTER, matches, watch_sensor
from .const import SIGNAL_ALERT, SIGNAL_GOT_UP, SIGNAL_OBSERVATION
from .engine.model.findings import Json, Kind
from .engine.model.situations import Priority
from .engine.outbox import AlertChange
from .runtime.finished_runs import async_listen_to_runs


class _AnnouncementTrigger(Trigger):
    """A trigger whose options are a filter on what is announced."""

    fields: ClassVar[Mapping[Any, Any]]

    @classmethod
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        """Validate the filter."""
        schema = vol.Schema({vol.Required(CONF_OPTIONS, default={}): cls.fields})
        validated: ConfigType = schema(config)
        return validated

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._options = config.options or {}


class AlertTrigger(_AnnouncementTrigger):
    """Fires when an alert is raised or turns urgent and, if asked to, when it clears."""

    fields: ClassVar[Mapping[Any, Any]] = {
        vol.Optional("priority"): vol.All(cv.ensure_list, [vol.In([p.value for p in Priority])]),
        vol.Optional("cleared"): cv.boolean,
    }

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Run the action for each change of an alert that passes the filter."""

        @callback
        def announced(change: str, alert: Json) -> None:
            is_wanted = change != AlertChange.CLEARED or self._options.get("cleared")
            if is_wanted and alert["priority"] in (self._options.get("priority") or Priority):
                run_action({"alert": alert, "change": change}, f"alert {change}")

        return async_dispatcher_connect(self._hass, SIGNAL_ALERT, announced)


class ObservationTrigger(_AnnouncementTrigger):
    """Fires when an observation is announced, which happens once for each episode."""

    fields = FILTER
    kind: ClassVar[Kind]

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Run the action for each announcement of this kind that passes the filter."""

        @callback
        def announced(observation: Json) -> None:
            if observation["kind"] == self.kind and matches(self._hass, observation, self._options):
                variables = {"observation": observation}
                if sensor := watch_sensor(self._hass, observation):
                    run_action({**variables, "entity_id": sensor}, f"{sensor} is late")
                else:
                    run_action(variables, f"{self.kind} observation")

        return async_dispatcher_connect(self._hass, SIGNAL_OBSERVATION, announced)


class RunFinishedTrigger(_AnnouncementTrigger):
    """Fires when an appliance's run is known to have finished."""

    fields = FILTER

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Run the action for each finished run that passes the filter."""

        @callback
        def finished(run: Json) -> None:
            run_action({"run": run, "entity_id": run["entity_id"]}, f"{run['entity_id']} finished")

        return async_listen_to_runs(self._hass, self._options, finished)


class GotUpTrigger(_AnnouncementTrigger):
    """Fires once a morning, when someone is known to have got up."""

    fields: ClassVar[Mapping[Any, Any]] = {}

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        """Run the action for each morning's first getting up."""

        @callback
        def got_up(day: Json) -> None:
            run_action({"day": day}, "someone got up")

        return async_dispatcher_connect(self._hass, SIGNAL_GOT_UP, got_up)


class WatchDoneTrigger(EntityTriggerBase):
    """Fires when an awaited routine happens, and not when its sensor merely comes back."""

    _domain_specs: Mapping[str, DomainSpec] = {"sensor": DomainSpec()}

    def is_valid_transition(self, from_state: State, to_state: State) -> bool:
        """Return whether the routine was being waited for, or happened since it became unclear."""
        if from_state.state == "cannot_tell":
            done_at = to_state.attributes.get("done_at")
            return done_at is not None and datetime.fromisoformat(done_at) > from_state.last_changed
        return from_state.state in ("waiting", "late")

    def is_valid_state(
        self, state: State, report_not_triggered: NotTriggeredReasonReporter
    ) -> bool:
        """Return whether the routine is done."""
        return state.state == "done"


def _for_kind(kind: Kind) -> type[Trigger]:
    return type(f"ObservationTrigger[{kind}]", (ObservationTrigger,), {"kind": kind})


TRIGGERS: dict[str, type[Trigger]] = {
    **{kind.value: _for_kind(kind) for kind in Kind},
    "alert": AlertTrigger,
    "run_finished": RunFinishedTrigger,
    "got_up": GotUpTrigger,
    "watch_late": _for_kind(Kind.ROUTINE_LATE),
    "watch_done": WatchDoneTrigger,
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Return the triggers by name."""
    return TRIGGERS
