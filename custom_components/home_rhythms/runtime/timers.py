"""When the coordinator has work to do."""

from collections.abc import Callable
from datetime import timedelta

from homeassistant.core import CALLBACK_TYPE, CoreState, HassJob, HomeAssistant, callback
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.event import (
    async_call_later,
    async_track_point_in_utc_time,
    async_track_time_interval,
)
from homeassistant.helpers.start import async_at_started
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from ..engine.model.appliances import RunRules
from ..engine.model.clock import MINUTE
from .health import Health
from .system_clock import now

# Also how often the store is written, so a crash loses at most this much. The recorder refills it.
CHECK_INTERVAL = timedelta(minutes=5)
# Hubs and battery devices go on reporting in after Home Assistant calls itself started.
STARTING_SECONDS = 5 * MINUTE
# A door that opens and shuts at once needs only one check.
STATE_DEBOUNCE_SECONDS = 1
# A power sensor reports all the time, and a run counts as started only once it has lasted a while.
READING_DEBOUNCE_SECONDS = RunRules().shortest_run + STATE_DEBOUNCE_SECONDS


class Timers:
    """Calls `publish` when a watch may have changed state, and `catch_up` when more is due."""

    def __init__(
        self,
        hass: HomeAssistant,
        health: Health,
        publish: Callable[[], None],
        catch_up: Callable[[], None],
    ) -> None:
        self._hass = hass
        self._health = health
        self._publish = publish
        self._catch_up = catch_up
        self._cancel: list[CALLBACK_TYPE] = []
        self._cancel_next: dict[Callable[[], None], CALLBACK_TYPE] = {}
        self._after_state, self._after_reading = (
            Debouncer(hass, LOGGER, cooldown=seconds, immediate=False, function=publish)
            for seconds in (STATE_DEBOUNCE_SECONDS, READING_DEBOUNCE_SECONDS)
        )
        health.starting = hass.state is not CoreState.running

    @callback
    def async_start(self) -> None:
        """Begin, once Home Assistant has started."""
        self._cancel.append(async_at_started(self._hass, self._async_started))

    @callback
    def async_stop(self) -> None:
        """Cancel every timer."""
        self._after_state.async_shutdown()
        self._after_reading.async_shutdown()
        for cancel in (*self._cancel, *self._cancel_next.values()):
            cancel()
        self._cancel, self._cancel_next = [], {}

    @callback
    def async_publish_at(self, moment: float | None) -> None:
        """Publish at this moment, in place of the one that was given before."""
        self._async_call_at(self._publish, moment)

    @callback
    def async_catch_up_at(self, moment: float | None) -> None:
        """Catch up at this moment, in place of the one that was given before."""
        self._async_call_at(self._catch_up, moment)

    @callback
    def async_publish_soon(self, entity_id: str) -> None:
        """Publish shortly, after a change of this entity."""
        state = self._hass.states.get(entity_id)
        has_words = state is not None and "options" in state.attributes
        is_reading = entity_id.startswith("sensor.") and not has_words
        (self._after_reading if is_reading else self._after_state).async_schedule_call()

    @callback
    def _async_call_at(self, action: Callable[[], None], moment: float | None) -> None:
        if cancel := self._cancel_next.pop(action, None):
            cancel()
        if moment is not None:
            # A datetime rounds to microseconds, which could put the call just before the moment.
            due = dt_util.utc_from_timestamp(max(moment, now())) + timedelta(microseconds=1)
            job = HassJob(callback(lambda _: action()), cancel_on_shutdown=True)
            self._cancel_next[action] = async_track_point_in_utc_time(self._hass, job, due)

    @callback
    def _async_started(self, hass: HomeAssistant) -> None:
        on_interval = callback(lambda _: self._catch_up())
        self._cancel.append(
            async_track_time_interval(hass, on_interval, CHECK_INTERVAL, cancel_on_shutdown=True)
        )
        if self._health.starting:
            job = HassJob(self._async_start_up_over, cancel_on_shutdown=True)
            self._cancel.append(async_call_later(hass, STARTING_SECONDS, job))
        self._publish()
        self._catch_up()

    @callback
    def _async_start_up_over(self, _: object) -> None:
        self._health.starting = False
        self._publish()
        self._catch_up()
