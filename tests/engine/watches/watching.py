"""Watches to set on a home, and what they say."""

from home_rhythms_engine.model.settings import Watch, WatchKind
from home_rhythms_engine.report.watches import watch_states
from tests.engine.homes import observations
from tests.engine.rhythms.habits import OPENED

LOCK = "lock.front"


def by_time(deadline=None, not_before=None, events=(OPENED,), **more):
    """Times are in hours."""
    seconds = [None if hour is None else round(hour * 3600) for hour in (deadline, not_before)]
    return Watch("w", "Morning", WatchKind.BY_TIME, events, (), None, *seconds, **more)


def follows(minutes=None, events=(f"{LOCK}:locked",), after=(f"{LOCK}:unlocked",), **more):
    return Watch("w", "Locking up", WatchKind.FOLLOWS, events, after, minutes, **more)


def recurs(hours=None, **more):
    return Watch("w", "Feeding", WatchKind.RECURS, (OPENED,), (), hours and hours * 60, **more)


def details(home, watch, at):
    """From stored history alone: no cycle or check has run."""
    return watch_states(home.load(until=at, watches=(watch,)).scene(at))["w"]


def state(home, watch, at):
    found = details(home, watch, at)
    return found["state"], found["reason"]


def episodes(home, watch, until=None):
    scene = home.replay(["watches"], until, watches=(watch,))
    return sorted(observations(scene), key=lambda row: row.detected_at)


def late_times(home, watch):
    return [row.detected_at for row in episodes(home, watch)]
