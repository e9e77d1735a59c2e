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
from ..ingest.listener import now
from .health import Health

# Also how often the store is written, and so the most that a crash leaves to the recorder.
CHECK_INTERVAL = timedelta(minutes=5)
# Hubs and battery devices go on reporting in after Home Assistant calls itself started.
STARTING_SECONDS = 5 * MINUTE
# One check for a door that opens and shuts.
PROMPT_SECONDS = 1
# A power sensor reports all the time, and its run is only known once it has lasted.
PROMPT_READING_SECONDS = SETTLE_SECONDS["started"] + PROMPT_SECONDS


class Timers:
    """Calls `check` on a beat, at set moments, and soon after a watched entity changes."""

    def __init__(self, hass: HomeAssistant, health: Health, check: Callable[[], None]) -> None:
        self._hass = hass
        self._health = health
        self._check = check
        self._ring = callback(lambda _: check())
        self._cancel: list[CALLBACK_TYPE] = []
        self._cancel_alarm: CALLBACK_TYPE | None = None
        self._after_state, self._after_reading = (
            Debouncer(hass, LOGGER, cooldown=seconds, immediate=False, function=check)
            for seconds in (PROMPT_SECONDS, PROMPT_READING_SECONDS)
        )
        health.starting = hass.state is not CoreState.running

    @callback
    def async_start(self) -> None:
        self._cancel.append(async_at_started(self._hass, self._async_started))

    @callback
    def async_stop(self) -> None:
        self.async_set_alarm()
        self._after_state.async_shutdown()
        self._after_reading.async_shutdown()
        while self._cancel:
            self._cancel.pop()()

    @callback
    def async_set_alarm(self, *moments: float | None) -> None:
        """Check at the first of these moments, in place of those that were given before."""
        if self._cancel_alarm:
            self._cancel_alarm()
            self._cancel_alarm = None
        if known := [moment for moment in moments if moment is not None]:
            # A microsecond on, since a moment is finer than a datetime.
            due = dt_util.utc_from_timestamp(max(min(known), now())) + timedelta(microseconds=1)
            job = HassJob(self._ring, cancel_on_shutdown=True)
            self._cancel_alarm = async_track_point_in_utc_time(self._hass, job, due)

    @callback
    def async_check_soon(self, entity_id: str) -> None:
        is_reading = entity_id.startswith("sensor.")
        (self._after_reading if is_reading else self._after_state).async_schedule_call()

    @callback
    def _async_started(self, hass: HomeAssistant) -> None:
        self._cancel.append(
            async_track_time_interval(hass, self._ring, CHECK_INTERVAL, cancel_on_shutdown=True)
        )
        if self._health.starting:
            job = HassJob(self._async_settled, cancel_on_shutdown=True)
            self._cancel.append(async_call_later(hass, STARTING_SECONDS, job))
        self._check()

    @callback
    def _async_settled(self, _: object) -> None:
        self._health.starting = False
        self._check()
