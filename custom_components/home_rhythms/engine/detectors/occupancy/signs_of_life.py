"""The signs of life that each sensor showed in each slot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...history.signs_of_life import Role, signs_of_life
from ...model.arrays import Bools, Floats
from ...model.clock import MINUTE
from ...model.readings import SLOT_SECONDS, SLOTS_PER_DAY
from ...model.spans import Spans
from ...scene import Scene

# Eight of each weekday.
LEARNING_WINDOW_DAYS = 56
# A presence sensor clears, and a lamp or a lock follows, up to this long after someone has gone.
LAG_SECONDS = 5 * MINUTE


@dataclass(frozen=True)
class SignsOfLife:
    """Consecutive slots from `first`, with a row for each of `keys`."""

    first: int
    keys: tuple[int, ...]
    fired: Bools
    """The sensor had an event that a person caused."""
    held: Bools
    """A presence sensor was on."""
    seen: Bools
    """The sensor was observed, whether or not it fired."""
    home: Bools
    """Someone was known to be home, for any of the slot."""
    away: Bools
    """Everyone was away, for as much of it as is known."""
    moved: NDArray[np.int16]
    """When the movement was that the sensor last showed in the slot, or 0 if it did not fire.

    It is in seconds from the start of the slot before, since some sensors lag.
    """

    @cached_property
    def rows(self) -> dict[int, int]:
        """Each entity's row number, by key."""
        return {key: row for row, key in enumerate(self.keys)}

    def rows_of(self, keys: Iterable[int]) -> list[int]:
        """The row numbers, in order, of those of these entities that have one."""
        return sorted(self.rows[key] for key in keys if key in self.rows)

    @property
    def stop(self) -> int:
        return self.first + len(self.home)

    @property
    def starts(self) -> Floats:
        return np.arange(self.first, self.stop, dtype=np.float64) * SLOT_SECONDS

    @property
    def columns(self) -> tuple[NDArray[Any], ...]:
        return self.fired, self.held, self.seen, self.home, self.away, self.moved

    def between(self, first: int, stop: int) -> "SignsOfLife":
        """The slots from number `first` up to, but without, `stop`."""
        first = max(first, self.first)
        part = slice(first - self.first, max(stop - self.first, 0))
        return SignsOfLife(first, self.keys, *(column[..., part] for column in self.columns))

    def without(self, keys: Iterable[int]) -> "SignsOfLife":
        """As they would be if these sensors had noticed nobody."""
        if not (rows := self.rows_of(keys)):
            return self
        fired, held, moved = self.fired.copy(), self.held.copy(), self.moved.copy()
        fired[rows] = held[rows] = moved[rows] = 0
        return replace(self, fired=fired, held=held, moved=moved)


def places(scene: Scene) -> dict[str | None, tuple[int, ...]]:
    """The sensors of the whole home, under None, and of each area that has any."""
    found: dict[str | None, list[int]] = {None: []}
    for key in scene.history.life_sensors:
        found[None].append(key)
        if area := scene.history.entities[key].area:
            found.setdefault(area, []).append(key)
    return {area: tuple(keys) for area, keys in found.items()}


def read_signs_of_life(scene: Scene, start: float, keep: bool = False) -> SignsOfLife:
    """The complete slots from `start` to now. With `keep`, the next call reads only what is new."""
    chosen = scene.history.life_sensors
    basis = chosen, scene.history.presence_keys
    stop = int(scene.now // SLOT_SECONDS)
    first = min(int(start // SLOT_SECONDS), stop)
    kept_basis, kept = scene.scratch.get("occupancy signs", (None, None))
    if kept_basis != basis or kept.stop < first:
        kept = _read(scene, chosen, first, stop)
    if first < kept.first:
        kept = _joined(_read(scene, chosen, first, kept.first), kept)
    if kept.stop < stop:
        kept = _joined(kept, _read(scene, chosen, kept.stop, stop))
    signs: SignsOfLife = kept
    if keep:
        oldest = stop - (LEARNING_WINDOW_DAYS + 2) * SLOTS_PER_DAY
        scene.scratch["occupancy signs"] = basis, signs.between(oldest, stop)
    return signs.between(first, stop)


def _joined(earlier: SignsOfLife, later: SignsOfLife) -> SignsOfLife:
    pairs = zip(earlier.columns, later.columns, strict=True)
    return SignsOfLife(
        earlier.first, earlier.keys, *(np.concatenate(pair, axis=-1) for pair in pairs)
    )


def _read(scene: Scene, chosen: dict[int, Role], first: int, stop: int) -> SignsOfLife:
    history = scene.history
    edges = np.arange(first, stop + 1, dtype=np.float64) * SLOT_SECONDS
    start, end = first * SLOT_SECONDS, stop * SLOT_SECONDS

    def seconds(spans: Spans) -> Floats:
        return np.diff(spans.elapsed(edges))

    held, seen = np.zeros((2, len(chosen), stop - first), dtype=bool)
    moved = np.zeros(held.shape, dtype=np.int16)
    for row, (key, role) in enumerate(chosen.items()):
        scene.allow_stop()
        times = signs_of_life(history, scene.clock, key, start, end)
        if len(times):
            slots, into = np.divmod(times[times < end].astype(np.int64), SLOT_SECONDS)
            lag = 0 if role in (Role.MOTION, Role.CONTACT) else LAG_SECONDS
            moved[row, slots - first] = into + (SLOT_SECONDS - lag)
        observed = history.observed(key, start, end)
        seen[row] = observed.seconds == end - start or seconds(observed) >= SLOT_SECONDS / 2
        if role is Role.PRESENCE:
            held[row] = seconds(history.time_in(key, "occupied", start, end)) > 1
    home, away = (seconds(spans) for spans in history.presence(start, end))
    at_home = home > 1
    empty = ~at_home & (away > 1)
    return SignsOfLife(first, tuple(chosen), moved > 0, held, seen, at_home, empty, moved)
