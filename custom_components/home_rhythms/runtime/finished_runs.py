"""Tells automations that an appliance has finished, once, and as soon as that is known."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from homeassistant.core import CALLBACK_TYPE, CoreState, HomeAssistant, callback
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
from .worker import Worker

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
        self, hass: HomeAssistant, worker: Worker, engine: Engine, written: WriteQueue
    ) -> None:
        self._hass = hass
        self._worker = worker
        self._engine = engine
        self._written = written
        self._listeners = hass.data.setdefault(_LISTENERS, [])
        self._sent: set[str] = set()
        """Those that are still stored only because the store failed."""

    def look(self) -> tuple[dict[str, list[Json]], float | None]:
        """In the worker: what there is to send, and when to look again."""
        return self._unsent(), self._next_due()

    def _unsent(self) -> dict[str, list[Json]]:
        """By its stored name, each finish's run, unless that is no news."""
        scene = self._engine.scene(self._written.stored_until)
        found: dict[str, list[Json]] = {}
        for name, finish in scene.shelf(UnsentFinish).items():
            key, at = finish.entities[0], finish.at
            is_news = at > scene.now - STALE_SECONDS and not scene.history.has_no_runs(key)
            # Stored times are whole milliseconds.
            its = runs(scene.history, key, at - 0.001, at + 0.001) if is_news else []
            found[name] = [run_json(scene, run) for run in its if run.end]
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
        """Send what `look` gave, or leave it stored while automations are not yet attached."""
        if not unsent or self._hass.state is not CoreState.running or self._worker.stopping:
            return
        for run in (run for name, its in unsent.items() if name not in self._sent for run in its):
            for options, on_finished in self._listeners.copy():
                if touches(options, [run["entity_id"]], [run["area"]]):
                    on_finished(run)
        self._sent.update(unsent)
        await self._worker.async_run(partial(self._note_sent, list(unsent)), urgent=True)
        self._sent.clear()

    def _note_sent(self, names: list[str]) -> None:
        store = self._engine.store
        with store.transaction():
            for name in names:
                store.shelf(UnsentFinish).pop(name, None)
