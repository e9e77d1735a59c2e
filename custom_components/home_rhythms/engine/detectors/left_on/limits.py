"""How long one thing usually stays on, by the time of day."""

from dataclasses import dataclass

import numpy as np

from ...extract.run_learning import cycles_by_itself
from ...extract.runs import DROPOUT_SECONDS
from ...history import History
from ...model.arrays import Bools, Floats, Ints
from ...model.clock import DAY, HOUR
from ...model.findings import Kind
from ...model.spans import Spans
from ...scene import Scene
from ...stats.quantiles import quantile

# Eight weeks hold eight of whatever is done at weekends.
LEARNING_DAYS = 56
# With fewer days seen than this, or fewer days of use, nothing is usual yet. Judgements.
LEAST_DAYS, LEAST_DAYS_OF_USE = 14, 5
# The day is divided into these, and what was usual this many of them earlier or later counts too.
PART_SECONDS, NEARBY_PARTS = HOUR // 2, 2
PARTS = DAY // PART_SECONDS
# A thing is in use at a time of day if it is switched near then on this share of the days.
IN_USE_SHARE = 0.25
# What happens again this soon after an alert, as in a heat wave, is the same news.
SAME_NEWS_SECONDS = 7 * DAY


@dataclass(frozen=True, slots=True, eq=False)
class Usual:
    """What a thing did in the weeks before a moment, for each part of the day."""

    longest: Floats
    """The whole length of the longest stretch that touched that time; 0 if none did."""
    in_use: Bools
    long_day: float
    """The longest stretch of a day of use, on three such days in four, whatever the time."""
    days: int


def stretches(history: History, key: int, word: str, start: float, end: float) -> Spans:
    """The time in which a word held, each stretch carried on across restarts and dropouts."""
    held, unseen = history.time_in(key, word, start, end), ~history.observed(key, start, end)
    within = np.isin(unseen.starts, held.ends) & np.isin(unseen.ends, held.starts)
    within &= unseen.ends - unseen.starts <= DROPOUT_SECONDS
    return held | Spans(unseen.starts[within], unseen.ends[within])


def part_of_day(scene: Scene, moments: Floats) -> Ints:
    """The part of the day in which each moment falls."""
    return (scene.clock.wall(moments) % DAY // PART_SECONDS).astype(np.int64)


def usual_before(scene: Scene, key: int, word: str, moment: float) -> Usual | None:
    """None if too little has been seen, or if the thing switches itself day and night."""
    history, start = scene.history, moment - LEARNING_DAYS * DAY
    seen = history.observed(key, start, moment) - history.excluded
    past = stretches(history, key, word, start, moment - 1)
    if seen.seconds < LEAST_DAYS * DAY or (word != "opened" and cycles_by_itself(past, seen)):
        return None
    kept = ~history.excluded.contains(past.starts) & ~_lone_incident(scene, key, past, moment)
    starts, lengths = past.starts[kept], (past.ends - past.starts)[kept]
    wall = scene.clock.wall(starts)
    days, firsts = np.unique(wall // DAY, return_index=True)
    if len(days) < LEAST_DAYS_OF_USE:
        return None
    first = (wall // PART_SECONDS).astype(int)[:, None] - NEARBY_PARTS
    last = ((wall + lengths) // PART_SECONDS).astype(int)[:, None] + NEARBY_PARTS
    parts_on = (np.arange(PARTS) - first) % PARTS
    used_on = np.logical_or.reduceat(parts_on <= 2 * NEARBY_PARTS, firsts).sum(axis=0)
    return Usual(
        np.where(parts_on <= last - first, lengths[:, None], 0).max(axis=0),
        used_on >= IN_USE_SHARE * seen.seconds / DAY,
        quantile(np.maximum.reduceat(lengths, firsts), 0.75),
        round(seen.seconds / DAY),
    )


def _lone_incident(scene: Scene, key: int, past: Spans, moment: float) -> Bools:
    """Which stretch was worth an alert, if only one was. Once is no habit, unless the user says."""
    ledger = scene.ledger
    incidents = [
        row
        for row in ledger.observations.values()
        if row.kind is Kind.LEFT_ON and row.subject.key == key and row.concern
        if moment - LEARNING_DAYS * DAY <= row.detected_at < moment
    ]
    if len(incidents) != 1 or ledger.is_dismissed(incidents[0].id):
        return np.zeros(len(past), bool)
    at = incidents[0].detected_at
    return (past.starts <= at) & (at <= past.ends) & (past.ends < moment - SAME_NEWS_SECONDS)
