"""One place's sensors taken together, slot by slot."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import HOUR, Clock
from ...model.readings import SLOT_SECONDS
from ...stats.daily_profiles import HALF_HOUR, HALF_HOURS
from .signs_of_life import SignsOfLife

# Activity is measured by which of these numbers of sensors fired in a slot. Counting sensors, and
# not events, makes chatter weigh as little as one use.
LEVELS = (1, 2, 3, 5)
SLOT_HOURS = SLOT_SECONDS / HOUR
# A place is observed while sensors that give this share of its signs of life can see.
VISIBLE_SHARE = 0.6


@dataclass(frozen=True, slots=True)
class Coverage:
    """Which sensors cover a place, and how much each of them counts."""

    keys: tuple[int, ...]
    shares: tuple[float, ...]
    """Each sensor's share of the place's signs of life."""
    knows_presence: bool
    """If not, the home is taken to be lived in whenever it is not known to be empty."""
    restless: tuple[int, ...] = ()
    """Those that sleepers set off. They show that a room is in use, not that anyone is up."""
    outer_doors: tuple[int, ...] = ()
    other_doors: tuple[int, ...] = ()
    """Not known to lead outside. Only the whole home's coverage lists any doors."""
    bedside: tuple[int, ...] = ()
    """The motion sensors among the restless. They show movement, but not that anyone is up."""


@dataclass(frozen=True, slots=True)
class Calendar:
    """Where each slot falls on the home's clock."""

    starts: Floats
    days: Ints
    half_hours: Ints

    @classmethod
    def of(cls, signs: SignsOfLife, clock: Clock) -> "Calendar":
        """The calendar of the slots of these signs of life."""
        starts = signs.starts
        days, half_hours = np.divmod((clock.wall(starts) // HALF_HOUR).astype(np.int64), HALF_HOURS)
        return cls(starts, days, half_hours)

    @property
    def ends(self) -> Floats:
        return self.starts + SLOT_SECONDS


@dataclass(frozen=True, slots=True)
class Activity:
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
        """For each of `LEVELS`, the slots in which at least so many sensors fired."""
        return self.counts >= np.array(LEVELS)[:, None]


def slot_hours(slots: Bools) -> Floats:
    """A slot's length in hours where the mask is true, and 0 elsewhere."""
    return np.where(slots, SLOT_HOURS, 0.0)


def activity_in(signs: SignsOfLife, coverage: Coverage, whole_home: bool) -> Activity:
    """One place's activity in each slot, from its sensors' signs of life.

    Someone who keeps still is using a room, but gives the home no sign of life. So an evening on
    the couch is not a quiet living room, and a day in bed is a quiet home.
    """
    row_of = signs.rows
    shares = {
        row_of[k]: s for k, s in zip(coverage.keys, coverage.shares, strict=True) if k in row_of
    }
    rows = list(shares)
    awake = list(shares.keys() - {row_of.get(key) for key in coverage.restless})
    counts = signs.fired[awake].sum(axis=0, dtype=np.int16).astype(np.int64)
    used = np.asarray((signs.fired[rows] | signs.held[rows]).any(axis=0))
    weights, seen = np.array([*shares.values()]), signs.seen[rows]
    blinks = ~seen.all(axis=1)  # Most sensors see throughout, and need no arithmetic.
    visible = weights[blinks] @ seen[blinks] + weights[~blinks].sum() >= VISIBLE_SHARE
    home = signs.home if coverage.knows_presence else ~signs.away
    away = signs.away & np.append(False, signs.away[:-1])
    alive = counts > 0 if whole_home else used
    return Activity(counts, used, alive, visible, visible & home, visible & away, signs.away)
