"""Routines that are due some time after an event: B should follow A, and should recur.

A sequence is a B that should follow A, where A is its opening and B its last step.
"""

from collections.abc import Callable

import numpy as np

from ...extract.taxonomy import source_of
from ...model.arrays import Bools, Floats
from ...model.clock import DAY, HOUR, MINUTE, weekday
from ...model.settings import WatchKind
from ...model.spans import NEVER, Spans
from ...stats.flurries import MIN_OCCASIONS, OCCASION_GAP_SECONDS, firsts
from .rounds import MAX_BLIND_SHARE, RESTART_SECONDS, Round, Visibility, Wait
from .steps import beginnings
from .watched import Watched

# Eight of each weekday.
LEARNING_SECONDS = 56 * DAY
# With fewer waits than this in that time, they are learned from all the history that is kept.
ENOUGH_WAITS = 12
# A gap is not known to be unusual until a weekend has been seen.
MIN_RECURRING_SECONDS = 7 * DAY
# The allowed wait is this many times the second longest so far or, among few, the longest. A
# judgement: higher is late less often, and says so later.
MARGIN = 1.5
# However quick a routine has been, a few minutes more are not yet late.
MIN_WAIT_SECONDS = 5 * MINUTE
# In a wait of weeks, an outage of hours is unlikely to have hidden the routine.
LONG_WAIT_BLIND_SHARE = 0.02
# A beginning that lies further before the last step was broken off, and teaches nothing.
LONGEST_SEQUENCE_SECONDS = 2 * HOUR


def follows_rounds(watched: Watched, start: float) -> list[Round]:
    """The rounds from each first A to the next B: those that ran over, and the last."""
    scene = watched.scene
    last = watched.last_done(start)
    triggers, opens, dones = _pairs(watched, last or max(scene.history.kept_since, 0), scene.now)
    # A lock that is still unlocked has not been locked, whatever was missed in between.
    state_tells = set(watched.sensors) == _own_states(watched)

    def build(began: float, done: float, within: float) -> Round:
        def wait_from(seen_since: float) -> Wait | None:
            later = triggers[triggers.searchsorted(max(seen_since, began)) :]
            if state_tells:
                return began, began + within
            return (float(later[0]), float(later[0]) + within) if len(later) else None

        blind = np.inf if state_tells else _blind_seconds(within)
        return Round(began, began + within, done, _or_none(done), wait_from, blind)

    before = [] if last is None else [Round(last, last, last, last)]
    return before + _rounds(watched, opens, dones, start, build)


def recurs_rounds(watched: Watched, start: float) -> list[Round]:
    """The rounds from each event to the next: those that ran over, and the last."""
    scene = watched.scene
    first_seen = max(scene.history.first_seen(key) or scene.now for key in watched.sensors)
    since = watched.last_done(start) or first_seen
    times = watched.moments(watched.events, max(start, since), scene.now)
    opens = np.append(since, times[times > since])
    away = _away(watched, since)

    def build(began: float, done: float, within: float) -> Round:
        # Seven times the wait, so that it fits even if only one weekday counts.
        counted = _counted(watched, away, began, min(done, scene.now) + 7 * (within + DAY))

        def wait_from(seen_since: float) -> Wait:
            origin = max(seen_since, began)
            return origin, _after(counted, origin, within)

        deadline = _after(counted, began, within)
        return Round(began, deadline, done, _or_none(done), wait_from, _blind_seconds(within))

    return _rounds(watched, opens, np.append(opens[1:], np.inf), start, build)


def _rounds(
    watched: Watched,
    opens: Floats,
    dones: Floats,
    start: float,
    build: Callable[[float, float, float], Round],
) -> list[Round]:
    """Build the rounds since `start` that ran over or are still learning, and the last.

    A busy sensor has thousands of waits, so the others are left out.
    """
    days = watched.scene.clock.days(opens)
    allowed = {day: allowed_seconds(watched, day) for day in set(days.tolist())}
    within = np.array([allowed[day] for day in days.tolist()])
    learning = np.isnan(within) & firsts(days)
    matters = ((dones - opens > within) | learning) & (dones > start)
    matters[-1:] = True
    return [
        Round(began, None, done, _or_none(done)) if np.isnan(wait) else build(began, done, wait)
        for began, done, wait in np.column_stack([opens, dones, within])[matters].tolist()
    ]


def allowed_seconds(watched: Watched, day: int) -> float:
    """The seconds allowed for a wait that begins on this day, or NaN while that is not known."""
    if watched.watch.within_minutes is not None:
        return watched.watch.within_minutes * MINUTE
    if day not in watched.learned:
        end = watched.scene.clock.at(day)
        past_waits = _follows_delays if watched.watch.kind.has_start else _recurs_gaps
        waits = past_waits(watched, end - LEARNING_SECONDS, end)
        if len(waits) < ENOUGH_WAITS:
            waits = past_waits(watched, max(watched.scene.history.kept_since, 0), end)
        watched.learned[day] = np.nan
        if len(waits) >= MIN_OCCASIONS:
            longest = np.sort(waits)[-2 if len(waits) >= 2 * MIN_OCCASIONS else -1]
            minutes = np.ceil(max(MARGIN * longest, MIN_WAIT_SECONDS) / MINUTE)
            watched.learned[day] = float(minutes * MINUTE)
    return float(watched.learned[day])


def _pairs(watched: Watched, start: float, end: float) -> tuple[Floats, Floats, Floats]:
    """Every A, each A that began a wait, and the B that ended that wait (or infinity)."""
    scene = watched.scene
    if watched.watch.kind is WatchKind.SEQUENCE:
        triggers = beginnings(watched, start, end)
    else:
        triggers = watched.moments(watched.after, start, end)
    triggers = triggers[np.isin(weekday(scene.clock.days(triggers)), watched.watch.weekdays)]
    parts = [watched.moments(watched.events, start, end), np.array([np.inf])]
    own = _own_states(watched)
    # A state that is restored after an outage is no event, but it shows that B has happened.
    parts += [
        scene.history.time_in(event.key, event.word, start, end).starts
        for event in watched.events
        if event.key in own and _has_holes(watched, event.key, start, end)
    ]
    endings = np.unique(np.concatenate(parts))
    dones = endings[endings.searchsorted(triggers, "right")]
    return triggers, triggers[firsts(dones)], dones[firsts(dones)]


def _has_holes(watched: Watched, key: int, start: float, end: float) -> bool:
    return len(watched.scene.history.observed(key, start, end)) > 1


def _own_states(watched: Watched) -> set[int]:
    """The entities for which both A and B are states, so that A ends B."""
    keys = {event.key for event in watched.after} & {event.key for event in watched.events}
    return {key for key in keys if source_of(watched.scene.entity(key)).lasts}


def _follows_delays(watched: Watched, start: float, end: float) -> Floats:
    triggers, opens, dones = _pairs(watched, start, end)
    opens, dones = opens[dones < np.inf], dones[dones < np.inf]
    if watched.watch.kind is WatchKind.SEQUENCE:
        since = np.maximum(opens, dones - LONGEST_SEQUENCE_SECONDS)
        opens = np.append(triggers, np.inf)[triggers.searchsorted(since)]
        opens, dones = opens[opens < dones], dones[opens < dones]
    return (dones - opens)[_fair(watched, opens, dones)]


def _recurs_gaps(watched: Watched, start: float, end: float) -> Floats:
    times = watched.moments(watched.events, start, end)
    if not len(times) or times[-1] - times[0] < MIN_RECURRING_SECONDS:
        return np.empty(0)
    counted = _counted(watched, _away(watched, times[0]), times[0], end)
    gaps = np.diff(counted.elapsed(times))
    return np.asarray(gaps[_fair(watched, times[:-1], times[1:]) & (gaps > OCCASION_GAP_SECONDS)])


def _fair(watched: Watched, starts: Floats, ends: Floats) -> Bools:
    """Which waits were seen nearly whole, outside the excluded periods."""
    if not len(starts):
        return np.empty(0, bool)
    seen = Visibility(watched, starts[0]).seen - watched.scene.history.excluded
    blind = (ends - starts) - seen.seconds_between(starts, ends)
    return np.asarray(blind <= MAX_BLIND_SHARE * (ends - starts))


def _away(watched: Watched, start: float) -> Spans:
    return Visibility(watched, start).away if watched.presence else NEVER


def _counted(watched: Watched, away: Spans, start: float, end: float) -> Spans:
    """The time that counts towards being overdue: on the watch's weekdays, and not away."""
    clock, weekdays = watched.scene.clock, watched.watch.weekdays
    days = range(clock.day(start), clock.day(end) + 1) if len(set(weekdays)) < 7 else ()
    off = Spans.of((clock.at(d), clock.at(d + 1)) for d in days if weekday(d) not in weekdays)
    return Spans.of([(start, end)]) - off - away


def _after(counted: Spans, start: float, seconds: float) -> float:
    """The moment at which so much counted time has passed; infinite while everyone is away."""
    for begins, ends in counted.clip(start, np.inf):
        if ends - begins >= seconds:
            return begins + seconds
        seconds -= ends - begins
    return np.inf


def _blind_seconds(within: float) -> float:
    """The longest hole in observed time that a wait of this length passes over."""
    return max(min(RESTART_SECONDS, MAX_BLIND_SHARE * within), LONG_WAIT_BLIND_SHARE * within)


def _or_none(moment: float) -> float | None:
    return moment if moment < np.inf else None
