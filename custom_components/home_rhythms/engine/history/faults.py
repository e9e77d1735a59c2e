"""The time in which a sensor was at fault, which is evidence of nothing about the home."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from ..model.spans import Spans
from ..store import Store


class Symptom(StrEnum):
    """How a sensor fails. The names are public, and stored."""

    SILENT = "silent"
    FROZEN = "frozen"
    UNAVAILABLE = "unavailable"
    GHOSTS = "ghosts"
    HUB = "hub"


@dataclass(frozen=True, slots=True)
class Fault:
    """One sensor's part in a `sensor_fault` observation."""

    SHELF: ClassVar[str] = "sensor_fault"

    entities: tuple[int]
    symptom: Symptom
    observation: str
    start: float
    end: float | None = None


def faulty_time(store: Store, now: float) -> dict[int, Spans]:
    """By key, the time up to now in which each sensor that has had a fault was at fault."""
    found: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for fault in store.shelf(Fault).values():
        # The last event before it and the first after it are real, so it lies just inside them.
        end = now if fault.end is None else fault.end - 0.001
        found[fault.entities[0]].append((fault.start + 0.001, end))
    return {key: Spans.of(periods) for key, periods in found.items()}
