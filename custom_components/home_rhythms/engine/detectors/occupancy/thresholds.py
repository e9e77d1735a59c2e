"""From a place's past surprise to its thresholds."""

import numpy as np

from ... import scoring
from ...model.arrays import Bools, Floats
from ...model.settings import Settings
from ...stats.daily_profiles import HALF_HOURS, widened
from ...stats.flurries import firsts
from ...stats.quantiles import quantile
from .activity import SLOT_HOURS, Calendar, slot_hours
from .baseline import Aspect, Threshold

# The whole home's shares of the false alarms. With the areas', they stay under one half. The split
# was chosen with the occupancy benchmark in view. A larger share lowers that aspect's threshold, so
# it notices more and errs more often.
HOME_SHARES = {Aspect.ACTIVE: 0.23, Aspect.ACTIVE_WHILE_AWAY: 0.02}
# What all areas have together, in each aspect.
AREAS_SHARE = 0.01
# A day counts once this much of it was seen.
LEAST_HOURS_A_DAY = 3
# With fewer days, the yardstick is itself so uncertain that it is widened.
SETTLED_DAYS = 10
# Three days in four have no longer silence than the ordinary one.
ORDINARY_QUANTILE = 0.75
# The floors from here on are judgements, made with the same benchmark in view. A higher
# floor gives fewer false alarms and later notice. The least ordinary silence: a long nap is no
# deviation, even in a room that was never still.
LEAST_ORDINARY_HOURS = 4.0
# An area's least yardstick, as a share of its ordinary silence: people skip a room more readily
# than they skip getting up.
LEAST_AREA_QUIET_SHARE = 0.5
# A room's use comes in visits of several slots, so a few missing slots are one visit skipped.
LEAST_AREA_QUIET_SLOTS = 7
# The least yardsticks of activity, in slots of full activity: more than a visit to the bathroom, or
# than a tracker that is late.
LEAST_ACTIVE_SLOTS = {Aspect.ACTIVE: 1.5, Aspect.ACTIVE_WHILE_AWAY: 1.1}
# Any one room is more easily used out of hours than the home is.
AREA_ACTIVE_FACTOR = 1.75
# What was declared normal may come back an hour earlier or later, and a little stronger.
ACCEPTED_HALF_HOURS = 2
ACCEPTED_MARGIN = 1.25


def daily_peaks(surprise: Floats, usable: Bools, calendar: Calendar) -> Floats:
    """The greatest surprise of each day that counts."""
    begins = np.flatnonzero(firsts(calendar.days))
    hours = np.add.reduceat(slot_hours(usable), begins)
    peaks: Floats = np.maximum.reduceat(surprise * usable, begins)
    return peaks[hours >= LEAST_HOURS_A_DAY]


def quiet_threshold(
    surprise: Floats, usable: Bools, accepted: Bools, calendar: Calendar, mean_rate: float
) -> Threshold:
    """Learn an area's ordinary silence, and the yardstick for silence beyond it."""
    peaks = daily_peaks(surprise, usable, calendar)
    ordinary = max(quantile(peaks, ORDINARY_QUANTILE), LEAST_ORDINARY_HOURS)
    visit_hours = LEAST_AREA_QUIET_SLOTS * SLOT_HOURS / max(mean_rate, 1e-6)
    least = max(visit_hours, LEAST_AREA_QUIET_SHARE * ordinary)
    yardstick = scoring.yardstick(peaks - ordinary, least)
    declared = declared_normal(surprise - ordinary, accepted & usable, calendar)
    return Threshold(ordinary, yardstick * caution(len(peaks)), declared)


def active_threshold(
    surprise: Floats,
    usable: Bools,
    accepted: Bools,
    calendar: Calendar,
    area: str | None,
    aspect: Aspect,
    episodes: int,
) -> Threshold:
    """Learn a place's yardstick for activity out of hours.

    Each episode that was withheld from learning counts as a tie with the liveliest normal day. Left
    out altogether, each false alarm would lower the yardstick and bring on the next.
    """
    peaks = daily_peaks(surprise, usable, calendar)
    least = LEAST_ACTIVE_SLOTS[aspect] * (1 if area is None else AREA_ACTIVE_FACTOR)
    yardstick = scoring.yardstick(np.append(peaks, [peaks.max()] * episodes), least)
    declared = declared_normal(surprise, accepted & usable, calendar)
    return Threshold(0.0, yardstick * caution(len(peaks)), declared)


def share_of(aspect: Aspect, area: str | None, areas: int) -> float:
    """The share of the allowed false alarms that one aspect of a place may use."""
    return HOME_SHARES[aspect] if area is None else AREAS_SHARE / areas


def scores(
    surprise: Floats, threshold: Threshold, calendar: Calendar, settings: Settings, share: float
) -> Floats:
    """Surprise on the scale at which 1 opens an episode."""
    excess: Floats = np.maximum(surprise - threshold.ordinary, 0)
    limit = scoring.threshold(threshold.yardstick, settings, share)
    if len(threshold.accepted):
        return np.asarray(excess / np.maximum(limit, threshold.accepted[calendar.half_hours]))
    return excess / limit


def caution(days: int) -> float:
    """The factor that widens a yardstick from few days, as a standard error widens."""
    return max(1.0, float(np.sqrt(SETTLED_DAYS / days)))


def declared_normal(surprise: Floats, accepted: Bools, calendar: Calendar) -> Floats:
    """By half hour, the surprise that was declared normal, with its margins."""
    if not accepted.any():
        return np.empty(0)
    reached = np.zeros(HALF_HOURS)
    np.maximum.at(reached, calendar.half_hours[accepted], surprise[accepted])
    return widened(reached, ACCEPTED_HALF_HOURS) * ACCEPTED_MARGIN
