"""One place's sensors fused into a few series, slot by slot."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR, MINUTE, Clock
from ...model.readings import SLOT_SECONDS
from .signs import Signs

# How many sensors fire in a slot. Steps, not counts, so that chatter weighs as little as one use.
LEVELS = (1, 2, 3, 5)
COLUMN_SECONDS = 30 * MINUTE
COLUMNS = DAY // COLUMN_SECONDS
SLOT_HOURS = SLOT_SECONDS / HOUR
# A place is observed while sensors that give this share of its signs of life can see.
VISIBLE_SHARE = 0.6


@dataclass(frozen=True, slots=True)
class Sight:
    """How a place is seen."""

    keys: tuple[int, ...]
    shares: tuple[float, ...]
    """Each sensor's share of the place's signs of life."""
    knows_presence: bool
    """If not, the home is taken to be lived in whenever it is not known to be empty."""
    restless: tuple[int, ...] = ()
    """Those that sleepers set off. They show that a room is in use, not that anyone is up."""


@dataclass(frozen=True, slots=True)
class Calendar:
    """Where each slot falls on the home's clock."""

    starts: Floats
    days: Ints
    columns: Ints

    @classmethod
    def of(cls, signs: Signs, clock: Clock) -> "Calendar":
        starts = signs.starts
        days, columns = np.divmod((clock.wall(starts) // COLUMN_SECONDS).astype(np.int64), COLUMNS)
        return cls(starts, days, columns)

    @property
    def ends(self) -> Floats:
        return self.starts + SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class Series:
    """What one place showed."""

    counts: Ints
    """The sensors that fired, other than the restless."""
    used: Bools
    """A sensor fired, or sensed someone who kept still."""
    alive: Bools
    """What ends a silence."""
    visible: Bools
    home: Bools
    """Visible, with someone home."""
    away: Bools
    """Visible, with everyone away since before the slot: sensors and trackers lag at the door."""
    left: Bools
    """Everyone is away, visible or not."""

    @property
    def levels(self) -> Bools:
        return self.counts >= np.array(LEVELS)[:, None]


def hours_of(slots: Bools) -> Floats:
    return np.where(slots, SLOT_HOURS, 0.0)


def fuse(signs: Signs, sight: Sight, whole_home: bool) -> Series:
    """Someone who keeps still is using a room, but gives the home no sign of life.

    So an evening on the couch is not a quiet living room, and a day in bed is a quiet home.
    """
    row_of = signs.rows
    shares = {row_of[k]: s for k, s in zip(sight.keys, sight.shares, strict=True) if k in row_of}
    rows = list(shares)
    awake = list(shares.keys() - {row_of.get(key) for key in sight.restless})
    counts = signs.fired[awake].sum(axis=0, dtype=np.int16).astype(np.int64)
    used = np.asarray((signs.fired[rows] | signs.held[rows]).any(axis=0))
    weights, seen = np.array([*shares.values()]), signs.seen[rows]
    blinks = ~seen.all(axis=1)  # Most sensors see throughout, and need no arithmetic.
    visible = weights[blinks] @ seen[blinks] + weights[~blinks].sum() >= VISIBLE_SHARE
    home = signs.home if sight.knows_presence else ~signs.away
    away = signs.away & np.append(False, signs.away[:-1])
    alive = counts > 0 if whole_home else used
    return Series(counts, used, alive, visible, visible & home, visible & away, signs.away)
