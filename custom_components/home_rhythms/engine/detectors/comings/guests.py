"""Days on which the whole home is far busier than usual, as it is with guests.

What counts is how much happens in an hour with anything happening. Days off work add hours, and
leave that as it is.
"""

from dataclasses import dataclass

import numpy as np

from ... import scoring
from ...history.signs_of_life import Role, merged_times, onsets
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, MINUTE
from ...model.messages import Message
from ...model.situations import Situation
from ...model.spans import Spans
from ...scene import Scene
from ...stats.flurries import flurries
from ...stats.quantiles import median
from .findings import on_record, report, topic_of

_SITUATION = Situation.GUESTS

WINDOW_DAYS, MIN_DAYS = 42, 12
# A day runs until this hour of the next, just before the cycle, so that it holds its late evening.
DAY_ENDS = 3 * HOUR
# Enough to see every room of most homes. In a larger one they are a sample.
MIN_SENSORS, MOST_SENSORS = 3, 24
# A day with fewer hours of activity says nothing.
MIN_HOURS = 6
# A sensor that fires less often than this, in an hour of activity, cannot show a busier day.
MIN_HOURLY = 0.15
# Tuned: a day is busy at this multiple of the usual, with this share of the sensors well up.
BUSY_FROM, BROAD_SHARE, WELL_UP = 1.3, 0.7, 1.25
# Guests are still there while the days stay above this multiple.
STILL_BUSY_FROM = 1.2
# One busy day is a party or a spring clean, and one calm day is a day out with the guests.
DAYS_RUNNING = 2
# One ordinary day in ten is this many standard deviations above the usual.
YARDSTICK = 1.28
# A normal distribution's standard deviation, over its median absolute deviation.
_MAD_TO_DEVIATION = 1.4826


@dataclass(frozen=True, slots=True)
class _Days:
    """The last weeks' complete days. A day that cannot be judged holds NaN."""

    starts: Floats
    ratios: Floats
    """How many times as busy as usual each was."""
    broad: Bools
    deviation: float
    """Of the ratios' logarithms, on ordinary days."""
    keys: list[int]
    """The sensors, from the one that rose most on the last day."""


def judge(scene: Scene) -> None:
    """Ask about guests after busy days, and close the question once the days are calm again."""
    ongoing, days = scene.ledger.ongoing(topic_of(_SITUATION)), _measure(scene)
    if ongoing:
        if days is None or not (days.ratios[-DAYS_RUNNING:] >= STILL_BUSY_FROM).any():
            scene.ledger.close(ongoing, scene.now, "ended")
        elif scene.now - ongoing.detected_at >= 2 * scoring.NEW_NORMAL_AFTER_DAYS * DAY:
            scene.ledger.close(ongoing, scene.now, "became_normal")
        return
    if days is None:
        return
    last = days.ratios[-DAYS_RUNNING:]
    if not ((last >= BUSY_FROM) & days.broad[-DAYS_RUNNING:]).all():
        return
    limit = scoring.threshold(YARDSTICK, scene.settings, _SITUATION.share) * days.deviation
    calm = np.flatnonzero(~(days.ratios >= STILL_BUSY_FROM))
    start = float(days.starts[calm.max(initial=-1) + 1])
    is_new = all((row.closed_at or 0) < start for row in on_record(scene, _SITUATION))
    if is_new and np.log(last).mean() >= limit:
        percent, day = round(100 * (last.mean() - 1), -1), scene.clock.day(start)
        message = Message.of("finding.guests", day=day, percent=int(percent))
        report(scene, _SITUATION, message, days.keys, (start, scene.now), WINDOW_DAYS)


def guest_stays(scene: Scene) -> Spans:
    """When there probably were guests, unless the user dismissed that or the bustle stayed."""
    return Spans.of(
        # The question closes only after the calm days that show the guests to have left.
        (row.started_at or row.detected_at, (row.closed_at or np.inf) - DAYS_RUNNING * DAY)
        for row in scene.ledger.shown(on_record(scene, _SITUATION))
        if row.resolution != "became_normal"
    )


def _measure(scene: Scene) -> _Days | None:
    history, today = scene.history, scene.clock.day(scene.now - DAY_ENDS)
    keys = [key for key, role in history.life_sensors.items() if role >= Role.CONTACT]
    # A sensor that fails takes hours of activity with it, which would make the rest seem busier.
    lately = scene.now - (DAYS_RUNNING + 1) * DAY
    failed = {key for key, spans in history.faults.items() if spans.clip(lately, scene.now)}
    keys = [key for key in keys if key not in failed][:MOST_SENSORS]
    first_seen = min((history.first_seen(key) or scene.now for key in keys), default=scene.now)
    if len(keys) < MIN_SENSORS or scene.now - first_seen < (MIN_DAYS + DAYS_RUNNING) * DAY:
        return None
    edges = scene.clock.moments(np.arange(today - WINDOW_DAYS, today + 1.0) * DAY + DAY_ENDS)
    start = float(edges[0])
    fired = [flurries(onsets(history, key, start), MINUTE) for key in keys]
    active = np.unique(merged_times(fired) // HOUR) * HOUR
    hours = np.diff(active.searchsorted(edges))
    # By sensor and day: the firings in an hour of activity.
    rates = np.diff([times.searchsorted(edges) for times in fired]) / np.maximum(hours, 1)
    seen = np.diff([history.observed(key, start).elapsed(edges) for key in keys])
    rates[(seen < 0.9 * DAY) | (hours < MIN_HOURS)] = np.nan
    ordinary = np.diff(history.excluded.elapsed(edges)) == 0
    ordinary[-DAYS_RUNNING:] = False
    usual = np.nan_to_num(median(rates[:, ordinary], MIN_DAYS))
    counted = ~np.isnan(rates) & (usual >= MIN_HOURLY)[:, None]
    rates, expected = np.where(counted, rates, 0), counted * usual[:, None]
    judged = (counted.sum(axis=0) >= MIN_SENSORS) & rates.any(axis=0)
    if (judged & ordinary).sum() < MIN_DAYS:
        return None
    ratios = rates.sum(axis=0) / np.where(judged, expected.sum(axis=0), np.nan)
    ratios /= np.median(ratios[judged & ordinary])
    broad = (rates > WELL_UP * expected).sum(axis=0) >= BROAD_SHARE * counted.sum(axis=0)
    deviation = _MAD_TO_DEVIATION * float(np.median(np.abs(np.log(ratios[judged & ordinary]))))
    rose = np.argsort(expected[:, -1] - rates[:, -1], kind="stable")
    return _Days(edges[:-1], ratios, broad, deviation, [keys[row] for row in rose])
