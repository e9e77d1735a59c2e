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
from ..engine.extract.extractor import SETTLE_SECONDS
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
READING_DEBOUNCE_SECONDS = SETTLE_SECONDS["started"] + STATE_DEBOUNCE_SECONDS


class Timers:
    """Calls `check` at intervals, at set moments, and soon after a watched entity changes."""

    def __init__(self, hass: HomeAssistant, health: Health, check: Callable[[], None]) -> None:
        self._hass = hass
        self._health = health
        self._check = check
        self._on_timer = callback(lambda _: check())
        self._cancel: list[CALLBACK_TYPE] = []
        self._cancel_timed_check: CALLBACK_TYPE | None = None
        self._after_state, self._after_reading = (
            Debouncer(hass, LOGGER, cooldown=seconds, immediate=False, function=check)
            for seconds in (STATE_DEBOUNCE_SECONDS, READING_DEBOUNCE_SECONDS)
        )
        health.starting = hass.state is not CoreState.running

    @callback
    def async_start(self) -> None:
        """Begin checking, once Home Assistant has started."""
        self._cancel.append(async_at_started(self._hass, self._async_started))

    @callback
    def async_stop(self) -> None:
        """Cancel every timer."""
        self.async_check_at()
        self._after_state.async_shutdown()
        self._after_reading.async_shutdown()
        while self._cancel:
            self._cancel.pop()()

    @callback
    def async_check_at(self, *moments: float | None) -> None:
        """Check at the first of these moments, in place of those that were given before."""
        if self._cancel_timed_check:
            self._cancel_timed_check()
            self._cancel_timed_check = None
        if known := [moment for moment in moments if moment is not None]:
            # A datetime rounds to microseconds, which could put the check just before the moment.
            due = dt_util.utc_from_timestamp(max(min(known), now())) + timedelta(microseconds=1)
            job = HassJob(self._on_timer, cancel_on_shutdown=True)
            self._cancel_timed_check = async_track_point_in_utc_time(self._hass, job, due)

    @callback
    def async_check_soon(self, entity_id: str) -> None:
        """Check shortly, after a change of this entity."""
        is_reading = entity_id.startswith("sensor.")
        (self._after_reading if is_reading else self._after_state).async_schedule_call()

    @callback
    def _async_started(self, hass: HomeAssistant) -> None:
        self._cancel.append(
            async_track_time_interval(hass, self._on_timer, CHECK_INTERVAL, cancel_on_shutdown=True)
        )
        if self._health.starting:
            job = HassJob(self._async_start_up_over, cancel_on_shutdown=True)
            self._cancel.append(async_call_later(hass, STARTING_SECONDS, job))
        self._check()

    @callback
    def _async_start_up_over(self, _: object) -> None:
        self._health.starting = False
        self._check()
