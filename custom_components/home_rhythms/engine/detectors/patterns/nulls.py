"""What chance gives: each anchor's window, moved to other times."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR
from ...stats.flurries import firsts
from ...stats.ragged import spread
from ...stats.tails import ShiftTails
from .batch import Batch
from .lags import slides
from .series import PAST_MIDNIGHT_SECONDS

# The anchors of one morning or evening rise and fall together, so they are shifted together.
BLOCK_SECONDS = 3 * HOUR


class Cells(NamedTuple):
    """Some of the moved windows: each one's anchor, and the number of its shift."""

    anchors: Ints
    shifts: Ints


@dataclass(frozen=True)
class Null:
    """A batch's windows at each shift. Most are seen and empty, so only the others are listed.

    Every trial of the batch must have an anchor.
    """

    batch: Batch
    shifts: int
    own: Ints
    """For each anchor, the shift at which its window really lies."""
    hit: Cells
    """The windows that B saw throughout, and came in."""
    unseen: Cells

    def expected(self, among: Bools | None = None) -> Floats:
        """Each trial's hits by chance: the mean rate of its moved windows, times its anchors.

        `among[n]` tells whether a window that moved by n shifts counts. By default all do.
        """
        batch, numbers = self.batch, np.arange(self.shifts)
        among = numbers > 0 if among is None else among

        def per_anchor(cells: Cells, apart: Ints) -> Ints:
            return np.bincount(cells.anchors.compress(among[apart]), minlength=len(self.own))

        possible = among[np.abs(numbers - numbers[:, None])].sum(axis=1)
        tries = possible[self.own] - per_anchor(self.unseen, self._unseen_apart)
        rates = batch.sums(per_anchor(self.hit, self._hit_apart) / np.maximum(tries, 1))
        return np.asarray(rates / np.maximum(batch.sums(tries > 0), 1) * batch.lengths)

    @cached_property
    def _hit_apart(self) -> Ints:
        return np.asarray(np.abs(self.hit.shifts - self.own[self.hit.anchors]))

    @cached_property
    def _unseen_apart(self) -> Ints:
        return np.asarray(np.abs(self.unseen.shifts - self.own[self.unseen.anchors]))

    def tails(self) -> ShiftTails:
        """Each trial's test. A block can take a shift only if all its windows are seen there."""
        batch, hit, unseen, shifts = self.batch, self.hit, self.unseen, self.shifts
        begins = firsts(np.floor(batch.wall / BLOCK_SECONDS)) | firsts(batch.owners)
        blocks = begins.cumsum() - 1
        size = int(blocks[-1]) + 1
        real = np.bincount(blocks[hit.anchors.compress(self._hit_apart == 0)], minlength=size)

        usable = np.ones(size * shifts, bool)
        usable[blocks[unseen.anchors] * shifts + unseen.shifts] = False
        cells = blocks[hit.anchors] * shifts + hit.shifts
        cells, counts = np.unique(cells[usable[cells]].astype(np.int32), return_counts=True)
        with_hits = (cells // shifts).astype(np.int64)
        not_empty = np.concatenate([with_hits, np.flatnonzero(~usable) // shifts])

        gains = np.arange(-real.max(), (counts - real[with_hits]).max(initial=0) + 1)
        at_no_hit = (-gains[0] - real) * size + np.arange(size)
        tallies = np.bincount(at_no_hit[with_hits] + counts * size, minlength=len(gains) * size)
        tallies[at_no_hit] = shifts - np.bincount(not_empty, minlength=size)
        # A block with no hit at any shift changes nothing, but each trial must keep one.
        tests = batch.owners[np.flatnonzero(begins)]
        matters = firsts(tests)
        matters[with_hits] = True
        return ShiftTails(tallies.reshape(-1, size).compress(matters, 1), gains, tests[matters])


def slid(batch: Batch) -> Null:
    """The null "it is just a busy moment": each window slid to nearby times."""
    anchors, lag = batch.anchors, batch.lag
    reach = slides(lag)
    shifts, earliest = 2 * reach + 1, anchors - reach * lag

    # There are far fewer Bs near an anchor than windows, so each B is put into its window.
    lows, highs = batch.nexts(earliest), batch.nexts(earliest + shifts * lag)
    if (highs - lows).sum() > shifts * len(anchors):
        starts = earliest + lag * np.arange(shifts)[:, None]
        hit = _cells(batch.followed(starts))
    else:
        near, places = spread(lows, highs)
        windows = np.ceil((batch.times[places] - earliest[near]) / lag) - 1
        once = np.flatnonzero(firsts(near) | firsts(windows))
        hit = Cells(near[once], windows[once].astype(np.int64).clip(0, shifts - 1))

    # Only the windows of an anchor near a gap, or near either end, can be unseen.
    doubtful = np.flatnonzero(~batch.sees(earliest, shifts * lag))
    starts = earliest[doubtful] + lag * np.arange(shifts)[:, None]
    places, its_shifts = _cells(~batch.sees(starts, lag, doubtful))
    unseen = Cells(doubtful[places], its_shifts)
    if len(places):
        seen = np.ones((len(anchors), shifts), bool)
        seen[unseen] = False
        counts = seen[hit]
        hit = Cells(hit.anchors[counts], hit.shifts[counts])
    return Null(batch, shifts, np.full(len(anchors), reach), hit, unseen)


def other_days(batch: Batch, now: float) -> Null:
    """The null "it is just the time of day": each window at that time on other days."""
    clock, anchors = batch.clock, batch.anchors
    first = clock.day(min(float(seen.starts[0]) for seen, _ in batch.coverages))
    count = clock.day(now) + 1 - first
    own = np.floor(batch.wall / DAY).astype(np.int64) - first
    days = np.arange(count, dtype=float)[:, None] * DAY
    on_first_day = anchors - own * DAY
    moved = on_first_day + days
    noons = (np.arange(first - 1, first + count + 1) + 0.5) * DAY
    if np.ptp(clock.wall(noons) - noons):
        # The clocks changed in this period, so whole days would miss the wall-clock time.
        moved += batch.wall - own * DAY + days - clock.wall(moved)
        hit = batch.followed(moved)
    else:
        hit = _followed_daily(batch, on_first_day, moved)
    seen = batch.sees(moved, batch.lag)
    return Null(batch, count, own, _cells(hit & seen), _cells(~seen))


def _followed_daily(batch: Batch, on_first_day: Floats, moved: Floats) -> Bools:
    """`batch.followed(moved)`, from the few Bs that come at each anchor's time of day."""
    opens = on_first_day - np.floor(on_first_day / DAY) * DAY
    lows, highs = np.empty((2, len(opens)), np.int64)
    times, first = [], 0
    for follower, part in batch.parts:
        of_day, its_times = follower.by_time_of_day
        lows[part] = of_day.searchsorted(opens[part], "right") + first
        highs[part] = of_day.searchsorted(opens[part] + batch.lag, "right") + first
        times.append(its_times)
        first += len(of_day)
    if (highs - lows).sum() > moved.size or batch.lag > PAST_MIDNIGHT_SECONDS:
        return batch.followed(moved)
    near, places = spread(lows, highs)
    days = np.floor((np.concatenate(times)[places] - on_first_day[near]) / DAY)
    inside = (days >= 0) & (days < len(moved))
    hit = np.zeros(moved.shape, bool)
    hit[days[inside].astype(np.int64), near[inside]] = True
    return hit


def _cells(by_shift: Bools) -> Cells:
    cells, width = np.flatnonzero(by_shift), by_shift.shape[1]
    shifts = cells // width
    return Cells(cells - shifts * width, shifts)
