"""An appliance's runs, each with its energy."""

from dataclasses import dataclass

import numpy as np

from ..extract.runs import DROPOUT_SECONDS
from ..extract.units import to_watts
from ..model.arrays import Floats
from ..model.clock import DAY, HOUR
from ..model.readings import SLOT_SECONDS
from ..model.spans import Spans
from ..store.retention import DETAILED_READING_DAYS
from .view import History

# A run is looked for this long before a period. A judgement: longer than a heater is forgotten.
_LOOKBACK_SECONDS = 7 * DAY


@dataclass(frozen=True, slots=True)
class Run:
    """One run. An end that was not seen is None, and so is the energy then."""

    key: int
    start: float | None
    end: float | None
    kwh: float | None = None
    is_running: bool = False


def runs(history: History, key: int, start: float, end: float = np.inf) -> list[Run]:
    """The runs that were seen to start or to finish in a period, in order."""
    since, until = start - _LOOKBACK_SECONDS, min(end + _LOOKBACK_SECONDS, history.now)
    events = history.events(key, None, since, until)
    seen = history.available(key, since, until).bridged(DROPOUT_SECONDS)
    stretches = seen.starts.searchsorted(events.times, "right").tolist()
    times, starts = events.times.tolist(), [word == "started" for word in events.spelled()]
    pairs: list[tuple[float | None, float | None]] = []
    for index, at in enumerate(times):
        if starts[index]:
            pairs.append((at, None))
        elif index and starts[index - 1] and stretches[index - 1] == stretches[index]:
            pairs[-1] = (times[index - 1], at)
        else:
            pairs.append((None, at))
    whole = Spans.of((a, b) for a, b in pairs if a is not None and b is not None)
    energy = dict(zip(whole.ends.tolist(), _kwh(history, key, whole).tolist(), strict=True))
    found = [Run(key, a, b, energy.get(b or 0)) for a, b in pairs]
    is_in_sight = stretches[-1:] == [len(seen)] and seen.includes(history.now - 0.001)
    if is_in_sight and starts[-1]:
        found[-1] = Run(key, times[-1], None, is_running=True)
    return [run for run in found if any(at and start <= at <= end for at in (run.start, run.end))]


def _kwh(history: History, key: int, spans: Spans) -> Floats:
    """Each run's energy, from its slots. Runs in one slot share its energy by time."""
    if not spans:
        return np.empty(0)
    per_hour = HOUR // SLOT_SECONDS
    first = int(spans.starts[0] // HOUR) * per_hour
    # Read directly, since the slot in which a run has just finished is not complete.
    slots = history.store.readings.slots(
        key, first, int(spans.ends[-1] // HOUR + 1) * per_hour - first
    )
    edges = (first + np.arange(len(slots) + 1.0)) * SLOT_SECONDS
    running = np.diff(spans.elapsed(edges))
    joules, idle = np.nan_to_num(slots.mean) * slots.seconds, np.nan_to_num(slots.low)
    joules -= idle * np.maximum(slots.seconds - running, 0)
    # Old readings are kept by the hour, and read back spread over its slots.
    old = (edges[:-1] < (history.now // DAY - DETAILED_READING_DAYS) * DAY).reshape(-1, per_hour)
    by_hour = joules.reshape(-1, per_hour).sum(axis=1, keepdims=True)
    shares = running.reshape(-1, per_hour)
    shares = shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    joules = np.where(old.ravel(), (by_hour * shares).ravel(), joules * (running > 0))
    # Energy against the time spent running, in which each run is one interval.
    has_run = np.append(True, running > 0)
    clock, totals = spans.elapsed(edges)[has_run], np.append(0.0, np.cumsum(joules))[has_run]
    before, after = (
        np.interp(spans.elapsed(at), clock, totals) for at in (spans.starts, spans.ends)
    )
    joules = (after - before) * to_watts(history.store.entities[key].unit)
    return np.asarray(joules / HOUR / 1000)
