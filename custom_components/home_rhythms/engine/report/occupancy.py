"""Each place's activity now, and what is normal there, as JSON."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from .. import scoring
from ..detectors import comings
from ..detectors.occupancy.activity import VISIBLE_SHARE, Coverage, activity_in
from ..detectors.occupancy.baseline import (
    DAYS_NEEDED,
    Aspect,
    Baseline,
    Usual,
    baseline_of,
    source_name,
)
from ..detectors.occupancy.checking import score_recent
from ..detectors.occupancy.signs_of_life import places, read_signs_of_life
from ..model.arrays import Floats
from ..model.clock import DAY, HOUR, MINUTE, date_of, hhmm, weekday
from ..model.findings import Json, Observation
from ..scene import Scene
from ..stats.daily_profiles import HALF_HOUR, hours_of
from ..text import refusal
from .observations import areas_of

# The last heartbeat may lie this far before the moment that is asked about.
HEARTBEAT_SLACK_SECONDS = 1 * MINUTE
# The normal quantile of a 90% interval.
_Z = 1.645
# However many other days were seen, they tell no more of a weekday than this many of its own.
MOST_BORROWED_DAYS = 8
# A smaller gap between an expected and a learned share is not worth acting on.
LEAST_DIVERGENCE = 0.15


def activity(scene: Scene) -> dict[str | None, Json]:
    """The state of the whole home, under None, and of each area that has a sensor of activity.

    Fields: `state`; `reason` (for `learning`: `too_few_days`; for `cannot_tell`: `no_sensors`,
    `sensors_unavailable` or `presence_unknown`; for `usual`: `nobody_home`, `seldom_used` (so
    silence is not judged) or None; for a deviation its summary);
    `usual_occupancy` (percent for this hour of the week, None while learning);
    `deviation_score` (1 is the threshold, None when not judged); `observation_id`; `learned_days`;
    `days_needed`.
    """
    deviating = scoring.deviating(scene)
    visit = next((row for row in comings.visits(scene) if row.closed_at is None), None)
    latest = {
        row.baseline.area: [float(values[-1]) for values in row.scores.values()]
        for row in score_recent(scene)
    }
    members, lately = places(scene), scene.now - HEARTBEAT_SLACK_SECONDS
    seeing = {key for key in members[None] if scene.history.observed(key, lately)}
    home, away = scene.history.presence(lately)
    day, hour = _day_and_hour(scene, scene.now)
    found = {}
    for area, keys in members.items():
        baseline = baseline_of(scene, area)
        coverage = _coverage(baseline, keys)
        visible = sum(
            s for key, s in zip(coverage.keys, coverage.shares, strict=True) if key in seeing
        )
        place, observation = _deviation(deviating, area)
        if observation is None and visit and area in (None, *areas_of(scene, visit)):
            observation = visit
        ready = baseline is not None and baseline.ready
        reason: str | None
        if visible < VISIBLE_SHARE:
            state, reason = "cannot_tell", "sensors_unavailable" if keys else "no_sensors"
        elif observation:
            state, reason = observation.kind.value, scene.summary(observation)
        elif not ready:
            state, reason = "learning", "too_few_days"
        elif coverage.knows_presence and not (home or away):
            state, reason = "cannot_tell", "presence_unknown"
        elif away and not home:
            state, reason = "usual", "nobody_home"
        else:
            state, reason = "usual", "seldom_used" if baseline and baseline.too_sparse else None
        judged = [
            value for name in {area, place} for value in latest.get(name, ()) if not np.isnan(value)
        ]
        scored = judged and state not in ("cannot_tell", "learning")
        usual = round(100 * _hourly(baseline.overall)[day, hour]) if baseline and ready else None
        found[area] = {
            "state": state,
            "reason": reason,
            "usual_occupancy": usual,
            "deviation_score": round(max(judged), 1) if scored else None,
            "observation_id": observation.id if observation else None,
            "learned_days": min(baseline.home.days, DAYS_NEEDED) if baseline else 0,
            "days_needed": DAYS_NEEDED,
        }
    return found


def occupancy_baseline(scene: Scene, area: str | None, at: float) -> Json:
    """What is normal in a place at the hour of the week that holds `at`.

    Fields: those of `_about`; `weekday`; `hour`; and `overall`, `someone_home` and `nobody_home`.
    Each of those three is None if that hour was never seen so, or has `occupancy` (the share of
    ten-minute slots with use, 0 to 1), `low` and `high` (its 90% interval), `sample_days` (all days
    seen at that hour) and `weekday_sample_days`.
    """
    about, baseline = _about(scene, area)
    day, hour = _day_and_hour(scene, at)

    def normal(usual: Usual) -> Json | None:
        days = _by_hour(usual.weekday_days.astype(np.float64))[:, hour]
        if not days.any():
            return None
        low, high = _interval(usual)
        return {
            "occupancy": round(float(_hourly(usual)[day, hour]), 2),
            "low": round(float(low[day, hour]), 2),
            "high": round(float(high[day, hour]), 2),
            "sample_days": round(float(days.sum()), 1),
            "weekday_sample_days": round(float(days[day]), 1),
        }

    return {
        **about,
        "weekday": day,
        "hour": hour,
        "overall": baseline and normal(baseline.overall),
        "someone_home": baseline and normal(baseline.home),
        "nobody_home": baseline and normal(baseline.away),
    }


def heat_map(scene: Scene, area: str | None) -> Json:
    """A place's usual week, with today to lay over it.

    Fields: those of `_about`; `usual`, `someone_home` and `nobody_home` (7 lists of 24 shares from
    0 to 1, Monday first, None where never seen); `today` with `date`, `weekday` and `hours` (24
    shares on the same scale, None where not observed or still to come).
    """
    about, baseline = _about(scene, area)
    today = scene.clock.day(scene.now)
    signs = read_signs_of_life(scene, scene.clock.at(today))
    today_activity = activity_in(
        signs, _coverage(baseline, places(scene).get(area, ())), whole_home=area is None
    )
    hours = hours_of(scene.clock.wall(signs.starts))[today_activity.visible]
    seen = np.bincount(hours, minlength=24)
    used = np.bincount(hours, today_activity.used[today_activity.visible], minlength=24)

    def week(usual: Usual | None) -> list[list[float | None]]:
        return [_shares(row) for row in (_known(usual) if usual else np.full((7, 24), np.nan))]

    return {
        **about,
        "usual": week(baseline.overall if baseline else None),
        "someone_home": week(baseline.home if baseline else None),
        "nobody_home": week(baseline.away if baseline else None),
        "today": {
            "date": date_of(today).isoformat(),
            "weekday": weekday(today),
            "hours": _shares(used / np.where(seen > 0, seen, np.nan)),
        },
    }


def compare_occupancy(
    scene: Scene, area: str | None, expected: Sequence[Mapping[str, Any]]
) -> Json:
    """Where the learned normal diverges from a schedule of expected occupancy, from 0 to 1.

    A period whose `to` is not after its `from` runs into the next day, and a later period replaces
    an earlier one. Fields: those of `_about`; `compared_hours`; `diverging_hours`; `divergences`,
    each with `weekday`, `from`, `to`, `expected`, `learned`, `low`, `high` and `direction`
    (`higher` or `lower` than expected). Nothing is compared while the place is learning.
    """
    about, baseline = _about(scene, area)
    wanted = _week_of(expected)
    if baseline is None or not baseline.ready:
        return {**about, "compared_hours": 0, "diverging_hours": 0, "divergences": []}
    learned, (low, high) = _known(baseline.overall), _interval(baseline.overall)
    # An interval never quite reaches 0 or 1, which is what schedules mostly say.
    higher = (low > wanted) & (learned - wanted > LEAST_DIVERGENCE)
    lower = (high < wanted) & (wanted - learned > LEAST_DIVERGENCE)
    directions = higher.astype(int) - lower
    divergences = []
    for day, row in enumerate(directions):
        changes = np.flatnonzero((np.diff(row) != 0) | (np.diff(wanted[day]) != 0)) + 1
        for hours in np.split(np.arange(24), changes):
            if row[hours[0]]:
                tables = {"expected": wanted, "learned": learned, "low": low, "high": high}
                divergences.append(
                    {
                        "weekday": day,
                        "from": hhmm(hours[0] * HOUR),
                        "to": hhmm((hours[-1] + 1) * HOUR),
                        **{k: round(float(v[day, hours].mean()), 2) for k, v in tables.items()},
                        "direction": "higher" if row[hours[0]] > 0 else "lower",
                    }
                )
    return {
        **about,
        "compared_hours": int((~np.isnan(wanted - learned)).sum()),
        "diverging_hours": int((higher | lower).sum()),
        "divergences": divergences,
    }


def _about(scene: Scene, area: str | None) -> tuple[Json, Baseline | None]:
    """The fields that every answer about a place has, and its baseline.

    They are `area`, `name`, `entity_ids`, `ready`, `learned_days`, `days_needed`, `learned_from`,
    `learned_at` and `evidence_level`.
    """
    names = scene.area_names()
    if area is not None and area not in names:
        raise refusal("unknown_area", area=area)
    baseline = baseline_of(scene, area)
    keys = baseline.entities if baseline else places(scene).get(area, ())
    level = baseline and scene.history.evidence_level(keys, baseline.learned_from)
    about = {
        "area": area,
        "name": scene.text.show(area, "area"),
        "entity_ids": [scene.entity(key).entity_id for key in keys],
        "ready": baseline is not None and baseline.ready,
        "learned_days": baseline.home.days if baseline else 0,
        "days_needed": DAYS_NEEDED,
        "learned_from": baseline and scene.clock.iso(baseline.learned_from),
        "learned_at": baseline and scene.clock.iso(baseline.learned_at),
        "evidence_level": level and level.value,
    }
    return about, baseline


def _deviation(
    deviating: Mapping[str, Observation], area: str | None
) -> tuple[str | None, Observation | None]:
    """The home's deviation if it touches the area, or else the area's own; and whose it is."""
    for place in (None, area):
        for aspect in Aspect:
            observation = deviating.get(source_name(place, aspect))
            if observation and (place == area or area in observation.areas):
                return place, observation
    return area, None


def _coverage(baseline: Baseline | None, keys: tuple[int, ...]) -> Coverage:
    return (
        baseline.coverage if baseline else Coverage(keys, tuple(1 / len(keys) for _ in keys), False)
    )


def _day_and_hour(scene: Scene, at: float) -> tuple[int, int]:
    local = scene.clock.local(at)
    return local.weekday(), local.hour


def _by_hour(columns: Floats) -> Floats:
    hours: Floats = columns.reshape(7, 24, HOUR // HALF_HOUR).mean(axis=2)
    return hours


def _hourly(usual: Usual) -> Floats:
    return _by_hour(usual.rates[0].astype(np.float64))


def _known(usual: Usual) -> Floats:
    """The hourly shares, with NaN at hours that were seen on no day."""
    seen = _by_hour(usual.weekday_days.astype(np.float64)).any(axis=0)
    return np.where(seen, _hourly(usual), np.nan)


def _interval(usual: Usual) -> tuple[Floats, Floats]:
    """The Wilson score interval. A day is one trial, since the slots of an hour go together."""
    own = _by_hour(usual.weekday_days.astype(np.float64))
    trials = np.maximum(own + np.minimum(own.sum(axis=0) - own, MOST_BORROWED_DAYS), 1e-6)
    share, spread = _hourly(usual), _Z**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = np.sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return np.maximum(centre - half, 0), np.minimum(centre + half, 1)


def _shares(values: Floats) -> list[float | None]:
    return [None if np.isnan(value) else round(value, 2) for value in values.tolist()]


def _week_of(expected: Sequence[Mapping[str, Any]]) -> Floats:
    """The expected share at each hour of the week, over the part of it that is given."""
    minutes = np.full(7 * 24 * 60, np.nan)
    for period in expected:
        if not 0 <= (value := period["value"]) <= 1:
            raise refusal("invalid_occupancy", value=value)
        length = int((period["to"] - period["from"]) % DAY or DAY) // MINUTE
        for day in period.get("weekdays") or range(7):
            first = int(day * DAY + period["from"]) // MINUTE
            minutes[np.arange(first, first + length) % len(minutes)] = value
    table = minutes.reshape(7, 24, 60)
    given = (~np.isnan(table)).sum(axis=2)
    week: Floats = np.nansum(table, axis=2) / np.where(given > 0, given, np.nan)
    return week.round(6)
