"""Work that many can ask for, and that is done once for all who asked meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN, LOGGER
from ..errors import StoreUnavailable


class SharedTask:
    """Runs a function in the background, never twice at once. A run begins after each request."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        name: str,
        work: Callable[[], Awaitable[None]],
    ) -> None:
        self.running = False
        self._hass = hass
        self._entry = entry
        self._name = name
        self._work = work
        self._next_run: asyncio.Future[Exception | None] | None = None

    @callback
    def async_request(self) -> asyncio.Future[Exception | None]:
        """Ask for a run, and return a future of the exception with which it ends, if any."""
        if (outcome := self._next_run) is None:
            outcome = self._next_run = self._hass.loop.create_future()
        if not self.running:
            self.running = True
            self._entry.async_create_background_task(
                self._hass, self._async_serve(), f"{DOMAIN} {self._name}"
            )
        return outcome

    async def async_run(self) -> None:
        """Ask for a run, wait for it, and raise what it raised."""
        if error := await asyncio.shield(self.async_request()):
            raise error

    async def _async_serve(self) -> None:
        outcome = None
        try:
            while outcome := self._next_run:
                self._next_run = None
                outcome.set_result(await self._async_try())
        finally:
            # Left over only if the task was cancelled, as at an unload.
            for unserved in filter(None, (outcome, self._next_run)):
                unserved.set_result(StoreUnavailable("interrupted"))
            self.running, self._next_run = False, None

    async def _async_try(self) -> Exception | None:
        try:
            await self._work()
        except StoreUnavailable as error:  # The status and a repair say why.
            return error
        except Exception as error:
            LOGGER.exception("The %s failed", self._name)
            return error
        return None
