"""The silences of the whole home: where each began, and whether it is an outing."""

from dataclasses import dataclass

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import MINUTE
from ...model.readings import SLOT_SECONDS
from ...model.settings import Settings
from .activity import Activity, Coverage, slot_hours
from .signs_of_life import SignsOfLife
from .surprise import last_true, lost_sight, since_last

# Someone who leaves sets off the hall's sensor, or the door again, for about this long.
LEAVING_SECONDS = 3 * MINUTE
# The longer the movement after a door's use, the less likely it is that someone then left unseen.
# After this long the limit is doubled, and the excess falls with the square. Tuned on real homes.
DOUBTFUL_SECONDS = 10 * MINUTE
# The limit's factor where someone may have left by a way that could not be seen. A judgement.
PERHAPS_OUT = 2.0
# The doors are blind once those that have this share of their use cannot see.
BLIND_DOORS_SHARE = 0.5


@dataclass(frozen=True, slots=True)
class Silences:
    """For each slot, the silence that it lies in."""

    judged: Bools
    """The home could be seen, and was not known to be empty."""
    restarts: Bools
    """A silence is counted anew from here: after a sign of life, an absence or a long gap."""
    risings: Bools
    """The same, without movement that may be a sleeper's."""
    last_sign: Ints
    """The slot of the last sign of life, or -1 if there was none."""
    last_sensor: Ints
    """The row of the sensor that gave it, or -1 if the silence did not begin with it."""
    out: Bools
    """It began at an outer door, and nothing says that someone is in."""
    doubt: Floats
    """1 where someone is surely in, and the more the likelier it is that they left unseen."""
    untold: Bools
    """The home has no door, and nothing says that someone is in."""

    @property
    def indoors(self) -> Bools:
        return self.judged & ~self.out

    @property
    def moving(self) -> Bools:
        return np.asarray(self.last_sign == np.arange(len(self.last_sign)))

    def hours(self, slots: Bools, pace: Floats | float = 1.0) -> Floats:
        """The length of the silence so far, counting only these slots, each at its pace."""
        return since_last(slot_hours(slots) * pace, self.restarts)

    def hours_in_bed(self, pace: Floats | float = 1.0) -> Floats:
        """The time so far in which nobody was out or up, although a sleeper may have stirred."""
        return since_last(slot_hours(self.indoors) * pace, self.risings)


def read_silences(
    signs: SignsOfLife, coverage: Coverage, activity: Activity, settings: Settings
) -> Silences:
    """The silences in the whole home's activity."""
    # A tracker that drops out on a holiday has not brought anyone home.
    left = last_true(activity.left) > last_true(activity.alive | signs.home)
    judged = activity.visible & ~left & ~activity.left
    rows = signs.rows_of({*coverage.keys} - {*coverage.restless} | {*coverage.bedside})
    moving = np.asarray(signs.fired[rows].any(axis=0))
    breaks = activity.left | left | lost_sight(activity.visible)
    restarts, last_sign = moving | breaks, last_true(moving)
    began_with_sign = (last_sign >= 0) & (last_sign == last_true(restarts))

    last_sensor = np.full(len(judged), -1)
    if rows:
        last_sensor[moving] = np.take(rows, signs.moved[rows].argmax(axis=0)[moving])

    door_at = _latest(signs, signs.rows_of(coverage.outer_doors or coverage.other_doors))
    since_door = np.where(door_at > 0, _latest(signs, rows) - door_at, np.inf)
    doubt = 1 + (DOUBTFUL_SECONDS / np.maximum(since_door, LEAVING_SECONDS)) ** 2
    at_door = since_door < LEAVING_SECONDS
    if coverage.outer_doors:
        unseen = _doors_are_blind(signs, coverage)[last_sign]
    else:
        # Any door may turn out to lead outside, and with no door any silence may be an outing.
        unseen = at_door | (not coverage.other_doors)
        doubt, at_door = np.ones(len(judged)), np.zeros(len(judged), dtype=bool)
    doubt = np.maximum(doubt, np.where(unseen | ~began_with_sign, PERHAPS_OUT, 1))

    someone_in = signs.held[signs.rows_of(coverage.keys)].any(axis=0)
    # An alarm or a holiday switch can tell that the home is empty, but not that it is lived in.
    if (settings.away_entity or "person.").startswith("person."):
        someone_in |= signs.home
    return Silences(
        judged,
        restarts,
        activity.alive | breaks,
        last_sign,
        np.where(began_with_sign, last_sensor[last_sign], -1),
        at_door & ~someone_in & ~moving,
        np.where(someone_in, 1.0, doubt),
        np.where(someone_in, False, not coverage.outer_doors and not coverage.other_doors),
    )


def _latest(signs: SignsOfLife, rows: list[int]) -> Floats:
    """For each slot, the last moment by its end at which these sensors showed movement, or 0."""
    if not rows:
        return np.zeros(len(signs.home))
    fired = signs.fired[rows].any(axis=0)
    moments = signs.starts + signs.moved[rows].max(axis=0) - SLOT_SECONDS
    return np.maximum.accumulate(np.where(fired, moments, 0))


def _doors_are_blind(signs: SignsOfLife, coverage: Coverage) -> Bools:
    share_of = dict(zip(coverage.keys, coverage.shares, strict=True))
    doors = signs.rows_of(coverage.outer_doors)
    shares = np.array([share_of[signs.keys[row]] for row in doors])
    blind: Bools = shares @ ~signs.seen[doors] >= BLIND_DOORS_SHARE * shares.sum()
    return blind
