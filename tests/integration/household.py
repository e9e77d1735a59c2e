"""Drives a test's Home Assistant: its states, its clock, and our entry in it."""

import asyncio
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_fire_time_changed

from custom_components.home_rhythms.configuration.watch_schema import WATCH_SCHEMA
from custom_components.home_rhythms.const import (
    DOMAIN,
    NAME,
    SIGNAL_OBSERVATION,
    STORE_FILE,
    SUBENTRY_WATCH,
)
from custom_components.home_rhythms.engine.intake import Recording, take_recording
from custom_components.home_rhythms.engine.model.clock import HOUR, Clock
from custom_components.home_rhythms.engine.model.entities import Entity, Rows
from custom_components.home_rhythms.engine.model.settings import Settings
from custom_components.home_rhythms.engine.store import Store

ZONE = "Europe/Berlin"
START = datetime(2026, 3, 2, 0, 0, tzinfo=ZoneInfo(ZONE))
"""Day 0, a Monday. The clock stands at its first moment until a test moves it."""


class Household:
    """Times are moments, as in the engine. `at` gives them by day and hour."""

    def __init__(self, hass, freezer):
        self.hass, self.freezer = hass, freezer
        self.clock = Clock(ZoneInfo(ZONE))
        self.store_path = Path(hass.config.path(STORE_FILE))
        self.entry = None
        self.announced = []
        self._attributes = {}
        self._unread = asyncio.Queue()
        async_dispatcher_connect(hass, SIGNAL_OBSERVATION, self._hear)

    @callback
    def _hear(self, observation):
        self.announced.append(observation)
        self._unread.put_nowait(observation)

    async def announcement(self):
        """Wait for the next announcement, whatever other work is going on."""
        return await self._unread.get()

    @property
    def now(self):
        return dt_util.utcnow().timestamp()

    @property
    def coordinator(self):
        return self.entry.runtime_data

    def at(self, day, hour=0.0):
        """Days before day 0 are negative."""
        return self.clock.at(self.clock.day(START.timestamp()) + day, hour * HOUR)

    def pulses(self, moments, since, seconds=2):
        """The rows of an entity that is off from `since`, and on briefly at each moment."""
        edges = (((at, "on"), (at + seconds, "off")) for at in sorted(moments))
        return [(since, "off"), *(row for pair in edges for row in pair)]

    async def seed(self, entity_id, rows, device_class=None, **about):
        """Before set-up: store (moment, state) rows as imported, and set the last state."""
        name = about.pop("name", entity_id.split(".")[1].replace("_", " "))
        entity = Entity(entity_id, name, device_class, **about)
        columns = Rows(np.array([at for at, _ in rows], float), [str(state) for _, state in rows])
        recording, until = Recording(ZONE, {entity_id: entity}, {entity_id: columns}), self.now

        def write():
            store = Store(self.store_path)
            with store.transaction():
                take_recording(store, Settings(), recording, until)
            store.close()

        await self.hass.async_add_executor_job(write)
        described = {"device_class": device_class, "unit_of_measurement": entity.unit}
        self.set(entity_id, rows[-1][1], **{key: v for key, v in described.items() if v})

    def set(self, entity_id, state, /, context=None, **attributes):
        """Set a state. The entity keeps the attributes that it was given before."""
        kept = self._attributes.setdefault(entity_id, {})
        kept.update(attributes)
        self.hass.states.async_set(entity_id, str(state), kept, context=context)

    async def play(self, rows):
        """Live through (moment, entity_id, state) rows. Timers run at most once an hour."""
        ran = self.now
        for moment, entity_id, state in sorted(rows):
            if moment - ran >= HOUR:
                await self.move_to(ran := moment)
            self.skip_to(moment)
            self.set(entity_id, state)
        await self.settle()

    def skip_to(self, moment):
        """Move the clock without running any timer."""
        self.freezer.move_to(dt_util.utc_from_timestamp(moment))

    def begin_moving_to(self, moment):
        """Move the clock and run the timers, without waiting for the work that they start."""
        self.skip_to(moment)
        async_fire_time_changed(self.hass)

    async def move_to(self, moment):
        """Move the clock, and wait for all that is due by then."""
        self.begin_moving_to(moment)
        await self.settle()

    async def wait(self, seconds):
        await self.move_to(self.now + seconds)

    async def settle(self):
        await self.hass.async_block_till_done(wait_background_tasks=True)

    def add_entry(self, watches=(), **options):
        """Each watch is a dict for `WATCH_SCHEMA`. Options are named as `Settings` has them."""
        subentries = [
            {
                "data": data,
                "subentry_type": SUBENTRY_WATCH,
                "title": data["name"],
                "unique_id": None,
            }
            for data in map(WATCH_SCHEMA, watches)
        ]
        self.entry = MockConfigEntry(
            domain=DOMAIN, title=NAME, options=options, subentries_data=subentries
        )
        self.entry.add_to_hass(self.hass)

    async def set_up(self, watches=(), **options):
        """Set the entry up, and wait until it has imported and caught up."""
        if self.entry is None:
            self.add_entry(watches, **options)
        assert await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.settle()
        return self.entry

    async def unload(self):
        if self.entry and self.entry.state is ConfigEntryState.LOADED:
            assert await self.hass.config_entries.async_unload(self.entry.entry_id)
            await self.settle()

    async def reload(self):
        await self.unload()
        await self.set_up()

    async def call(self, action, **data):
        """Call one of our actions, and return its response if it has one."""
        responds = self.hass.services.supports_response(DOMAIN, action) != "none"
        return await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, return_response=responds
        )

    async def stored(self, entity_id):
        """The store's description of an entity, or None."""
        return await self.coordinator.async_read(lambda s: s.history.store.entities.find(entity_id))

    async def events(self, entity_id):
        """An entity's stored events, as (moment, word)."""
        events = await self.coordinator.async_read(
            lambda scene: scene.history.store.timeline.events(scene.find(entity_id).key, 0, np.inf)
        )
        return list(zip(events.times.tolist(), events.spelled(), strict=True))

    async def observed(self, entity_id):
        """The stretches in which an entity could see, as (start, end)."""
        return await self.coordinator.async_read(
            lambda scene: list(scene.history.observed(scene.find(entity_id).key, 0))
        )

    async def origins(self, entity_id):
        """The origin of each of an entity's events."""
        return await self.coordinator.async_read(
            lambda scene: scene.history.events(scene.find(entity_id).key, None, 0).origins.tolist()
        )
