"""Runs the engine over a recording from its first day, as an installation would have."""

from collections.abc import Callable, Collection
from dataclasses import replace
from zoneinfo import ZoneInfo

from .intake import Recording, take_recording
from .model.clock import Clock
from .model.settings import Settings
from .pipeline import Engine
from .store import Store
from .text import refusal


def load(
    recording: Recording, until: float, settings: Settings, only: Collection[str] | None = None
) -> Engine:
    """An engine over the recording up to `until`, which has not yet run a cycle."""
    store, settings = Store(), replace(settings, **recording.settings)
    with store.transaction():
        take_recording(store, settings, recording, until)
    return Engine(store, settings, Clock(ZoneInfo(recording.time_zone)), only=only)


def run(engine: Engine, until: float, on_step: Callable[[float], None] = lambda _: None) -> None:
    """Run all cycles and checks. A replay is a measurement, so a detector's fault ends it."""
    for reached, _ in engine.steps(until):
        if engine.progress and (failures := engine.progress.failures):
            name, error = next(iter(failures.items()))
            raise refusal("detector_failed", name=name, error=error)
        on_step(reached)
