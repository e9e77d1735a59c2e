"""Tells automations that an appliance has finished, once, and as soon as that is known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.util.hass_dict import HassKey

from ..configuration.observation_filter import touches
from ..const import DOMAIN
from ..engine.history.runs import runs
from ..engine.model.appliances import MOST_WAIT_SECONDS, UnsentFinish
from ..engine.model.clock import HOUR
from ..engine.model.findings import Json
from ..engine.pipeline import Engine
from ..engine.report.appliances import run_json
from ..ingest.write_queue import WriteQueue
from .announcer import Announcer

# After a downtime, "the washer has finished" is of use for about this long. A judgement.
STALE_SECONDS = MOST_WAIT_SECONDS + 1 * HOUR

type _Listener = tuple[Mapping[str, Any], Callable[[Json], None]]
_LISTENERS: HassKey[list[_Listener]] = HassKey(f"{DOMAIN}_run_listeners")


@callback
def async_listen_to_runs(
    hass: HomeAssistant, options: Mapping[str, Any], on_finished: Callable[[Json], None]
) -> CALLBACK_TYPE:
    """Call back with each finished run that passes a filter. Returns what ends that."""
    listeners = hass.data.setdefault(_LISTENERS, [])
    listeners.append(listener := (options, on_finished))
    return partial(listeners.remove, listener)


class FinishedRuns:
    """Sends the finishes that the store holds as unsent, and then removes them."""

    def __init__(
        self, hass: HomeAssistant, announcer: Announcer, engine: Engine, written: WriteQueue
    ) -> None:
        self._announcer = announcer
        self._engine = engine
        self._written = written
        self._listeners = hass.data.setdefault(_LISTENERS, [])

    def look(self) -> tuple[dict[str, list[Json]], float | None]:
        """In the worker: what there is to send, and when to look again."""
        return self._unsent(), self._next_due()

    def _unsent(self) -> dict[str, list[Json]]:
        """By its stored name, each finish's run, or none if that is no longer news."""
        scene = self._engine.scene(self._written.stored_until)
        found: dict[str, list[Json]] = {}
        for name, finish in scene.shelf(UnsentFinish).items():
            key, at = finish.entities[0], finish.at
            if at <= scene.now - STALE_SECONDS or scene.history.has_no_runs(key):
                found[name] = []
            # Stored times are whole milliseconds. Rules that an import has just learned may show
            # a finish later than those by which it was found, so one that does not show yet waits.
            elif its := [
                row for row in runs(scene.history, key, at - 0.001, at + 0.001) if row.end
            ]:
                found[name] = [run_json(scene, run) for run in its]
        return found

    def _next_due(self) -> float | None:
        """When a finish that an automation waits for may next be known."""
        entities, filters = self._engine.store.entities, [row[0] for row in self._listeners.copy()]
        due = [
            at
            for key, at in self._written.finishes_due().items()
            if (entity := entities.get(key)) and entity.followed
            if at > self._written.stored_until
            if any(touches(options, [entity.entity_id], [entity.area]) for options in filters)
        ]
        return min(due, default=None)

    async def async_send(self, unsent: dict[str, list[Json]]) -> None:
        """Send what `look` gave, or leave it stored while nobody listens."""
        for name, its in unsent.items():
            send, note_sent = partial(self._tell, its), partial(self._note_sent, name)
            await self._announcer.async_send_once(f"finish {name}", send, note_sent)

    def _tell(self, finished: list[Json]) -> None:
        for run in finished:
            for options, on_finished in self._listeners.copy():
                if touches(options, [run["entity_id"]], [run["area"]]):
                    on_finished(run)

    def _note_sent(self, name: str) -> None:
        store = self._engine.store
        with store.transaction():
            store.shelf(UnsentFinish).pop(name, None)
