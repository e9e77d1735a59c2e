"""Seeds numeric baselines from the recorder's long-term statistics, which outlast its states."""

import math
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from ..engine.detectors.signatures import SEEDED_SECONDS, can_be_seeded, seeds
from ..engine.history.statistics import WantedHours
from ..engine.model.clock import HOUR
from ..engine.model.errors import InterruptedWork
from ..engine.model.readings import Slots
from ..engine.pipeline import Engine
from ..engine.store import Store
from ..runtime.worker import Worker
from .pending_imports import ImportRange, PendingImport, pending_ranges
from .statistics import read_hours

if TYPE_CHECKING:
    from homeassistant.components.recorder.core import Recorder


@dataclass(frozen=True, slots=True)
class PendingSeed(PendingImport):
    """A stretch whose states have been imported, and whose statistics have not."""

    SHELF: ClassVar[str] = "unseeded"


def add_pending_seed(store: Store, imported: ImportRange) -> None:
    """Note that what a range still lacks is to be filled from statistics."""
    entity, shelf = imported.entity, store.shelf(PendingSeed)
    # A restart leaves no whole hour to ask for.
    if can_be_seeded(entity) and imported.end - imported.start > HOUR:
        waiting = shelf.get(str(entity.key))
        start = min(imported.start, waiting.start if waiting else math.inf)
        shelf[str(entity.key)] = PendingSeed((entity.key,), start, imported.end)


async def async_seed(recorder: Recorder, worker: Worker, engine: Engine) -> None:
    """Work through the pending seeds, one entity's thousand hours at a time."""

    def store_seeds(wanted: ImportRange, slots: Slots | None) -> None:
        if worker.should_stop():
            raise InterruptedWork
        # A `forget` may have cut the range short meanwhile. It is then read again next time.
        if wanted.extent in {row.extent for row in pending_ranges(engine.store, PendingSeed)}:
            engine.past_changed()
            with engine.store.transaction():
                del engine.store.shelf(PendingSeed)[str(wanted.entity.key)]
                if slots is not None:
                    engine.store.readings.seed(wanted.entity.key, slots)

    for wanted in await worker.async_run(lambda: pending_ranges(engine.store, PendingSeed)):
        slots = await recorder.async_add_executor_job(_read, recorder, wanted)
        await worker.async_run(partial(store_seeds, wanted, slots))


def _read(recorder: Recorder, wanted: ImportRange) -> Slots | None:
    """The whole hours of a range, in the unit of the entity's stored readings. It blocks."""
    entity = wanted.entity
    start = max(wanted.start, wanted.end - SEEDED_SECONDS, entity.readings_since)
    hours = read_hours(recorder.hass, WantedHours(entity, start, wanted.end // HOUR * HOUR))
    if not len(hours.starts):
        return None
    # The total, unlike the meter's own reading, goes on through resets.
    return seeds(entity, hours.starts, np.fmax(hours.total, hours.mean), hours.high - hours.low)
