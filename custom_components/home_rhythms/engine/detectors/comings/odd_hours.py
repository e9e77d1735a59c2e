"""An outer door that opens while the household is at rest, at an hour when none is ever used."""

import numpy as np

from ... import scoring
from ...history.false_absences import DOOR_SECONDS
from ...history.signs_of_life import merged_times, movements, openings
from ...model.arrays import Floats
from ...model.clock import DAY, HOUR, MINUTE
from ...model.entities import EventType
from ...model.findings import Observation
from ...model.messages import Message
from ...model.situations import Situation
from ...scene import Scene
from .findings import is_called_normal, on_record, report, topic_of

_SITUATION = Situation.DOOR_AT_ODD_HOUR

# A door that is used at an unusual hour of the day is no sign of harm.
NIGHT_FROM, NIGHT_UNTIL = 23 * HOUR, 5 * HOUR
# Three of each weekday, so that a weekly early start has been seen.
WINDOW_DAYS, MIN_DAYS = 90, 21
# Tuned: on one day in ten, a door's last or first use is this far beyond that of any other day.
YARDSTICK_SECONDS = 48 * MINUTE
# A judgement: bedtimes and early starts wander twice as far as anything in the depth of the night.
DEEP_FROM, DEEP_UNTIL, EDGE_FACTOR = 1 * HOUR, 4 * HOUR, 2
# The household has gone to rest if it has been still for this long, within the last hours.
REST_SECONDS, REST_WITHIN_SECONDS = 45 * MINUTE, 4 * HOUR
# A stillness that begins this soon after a door's use is an outing, and its end a late arrival.
LEAVING_SECONDS = 3 * MINUTE
# Whoever comes in opens the door before anything else moves, give or take a slow sensor.
ENTERING_SECONDS = 10
# Time for a phone to say that its owner has come home, or has set off.
PHONE_SECONDS = 8 * MINUTE
# Events are stored rounded, so an alert at the very moment could be dated before its cause.
LEAST_WAIT_SECONDS = 1
# From this hour, leaving with a phone is an early start. Before it, it may be wandering.
EARLY_START = 3.5 * HOUR
# So many nights that were reported, and not called normal, do not make the hour usual.
REPORTED_NIGHTS = 2
# All that happens within this time is one night's incident.
NIGHT_SECONDS = 8 * HOUR
# The door's next use is a return only after this long, and an alert stands for at least as long.
OUT_SECONDS = 10 * MINUTE
# With no return, movement this much later says that the day has begun.
MORNING_SECONDS = 5 * HOUR


def check(scene: Scene, since: float) -> None:
    """Report each such opening that has become certain since a moment, and close what is over."""
    history = scene.history
    wait = PHONE_SECONDS if history.presence_keys else LEAST_WAIT_SECONDS
    opened = sorted(
        (at, key)
        for key in history.outer_doors
        for at in openings(history, key, since - wait, scene.now - wait).tolist()
        if at + wait > since and _is_night(_time_of_day(scene, at))
    )
    for at, key in opened:
        scene.allow_stop()
        _close_if_over(scene, at + wait)
        earlier = on_record(scene, _SITUATION)
        if any(0 <= at - _start(row) < NIGHT_SECONDS for row in earlier):
            continue
        if _breaks_rest(scene, at) and not _is_resident(scene, at, wait):
            _report_if_odd(scene, key, (at, at + wait), earlier)
    _close_if_over(scene, scene.now)


def _report_if_odd(
    scene: Scene, key: int, period: tuple[float, float], earlier: list[Observation]
) -> None:
    history, at = scene.history, period[0]
    start, end = at - WINDOW_DAYS * DAY, at - NIGHT_SECONDS
    days = (history.observed(key, start, end) - history.excluded).seconds / DAY
    if days < MIN_DAYS:
        return
    used = _uses(scene, start, end)
    used = used[~history.excluded.contains(used)]
    odd = (_start(row) for row in earlier if not is_called_normal(scene, row))
    reported = [night for night in odd if start < night < end]
    for night in sorted(reported)[:REPORTED_NIGHTS]:
        used = used[(used < night) | (used > night + MORNING_SECONDS)]
    time = _time_of_day(scene, at)
    margin = scoring.threshold(YARDSTICK_SECONDS, scene.settings, _SITUATION.share)
    if not DEEP_FROM <= time < DEEP_UNTIL:
        margin *= EDGE_FACTOR
    apart = np.abs((scene.clock.wall(used) - time + DAY / 2) % DAY - DAY / 2)
    if (apart > margin).all():
        shown = time - time % MINUTE
        message = Message.of("finding.odd_hour", entity=key, time=shown, days=int(days))
        # Guests keep their own hours.
        has_guests = scene.ledger.ongoing(topic_of(Situation.GUESTS)) is not None
        report(scene, _SITUATION, message, [key], period, WINDOW_DAYS, is_concern=not has_guests)


def _breaks_rest(scene: Scene, at: float) -> bool:
    """Whether the household had gone to rest, rather than stayed up or gone out."""
    start = at - DAY
    moved = merged_times(movements(scene.history, start).values())
    edges = np.concatenate([[start], moved[moved < at], [at]])
    rests = np.flatnonzero(np.diff(edges) >= REST_SECONDS)
    if not len(rests) or edges[rests[-1] + 1] < at - REST_WITHIN_SECONDS:
        return False
    began, ended = edges[rests[-1]], edges[rests[-1] + 1]
    went_out = len(_uses(scene, began - LEAVING_SECONDS, began)) > 0
    # The door may have been locked up last thing at night, but then someone stirs before it opens.
    return not (went_out and len(_uses(scene, ended, min(ended + ENTERING_SECONDS, at))))


def _is_resident(scene: Scene, at: float, wait: float) -> bool:
    """Whether a phone explains it. A door that opens in an empty home is judged elsewhere."""
    history = scene.history
    words = (
        ["arrived", "left"] if EARLY_START <= _time_of_day(scene, at) < NIGHT_UNTIL else ["arrived"]
    )
    return history.away(at - MINUTE, at).seconds > 0 or any(
        len(history.times(EventType(key, word), at - DOOR_SECONDS, at + wait))
        for key, entity in history.entities.items()
        if entity.domain == "person"
        for word in words
    )


def _close_if_over(scene: Scene, until: float) -> None:
    """It is over when someone has come back in, or the day has begun."""
    if (observation := scene.ledger.ongoing(topic_of(_SITUATION))) is None:
        return
    at, history = _start(observation), scene.history
    returns = _uses(scene, at + OUT_SECONDS, until)
    after = float(returns.min(initial=at + MORNING_SECONDS))
    indoors = merged_times(
        times for key, times in movements(history, at).items() if key not in history.outer_doors
    )
    end = float(indoors[indoors > after].min(initial=at + NIGHT_SECONDS))
    if (end := max(end, observation.detected_at + OUT_SECONDS)) <= until:
        scene.ledger.close(observation, end, "ended")


def _uses(scene: Scene, start: float, end: float) -> Floats:
    history = scene.history
    return merged_times(openings(history, key, start, end) for key in history.outer_doors)


def _start(observation: Observation) -> float:
    return observation.started_at or observation.detected_at


def _time_of_day(scene: Scene, at: float) -> float:
    return float(scene.clock.wall(np.array([at]))[0] % DAY)


def _is_night(time: float) -> bool:
    return time >= NIGHT_FROM or time < NIGHT_UNTIL
