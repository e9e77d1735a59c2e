"""When the household was away for so long that those days say nothing of its habits."""

from ..model.clock import DAY, HOUR
from ..model.spans import NEVER, Spans
from .view import History

# Comings and goings, and a night elsewhere, are habits too. A whole day away misses every routine.
TRIP_SECONDS = DAY
# A restart in the middle of a trip, when nobody's whereabouts are known, does not end it.
BRIDGED_SECONDS = HOUR


def trips(history: History, start: float) -> Spans:
    """The trips since a moment, each from its departure. One under a day old is not yet one."""
    return _trips_and_away(history, start)[0]


def known_trips(history: History, start: float) -> Spans:
    """The part of each trip in which it was already known to be one: from its second day on.

    Unlike `trips`, this never changes for a moment that has passed, so it suits running counts
    and scores that are judged once.
    """
    found, away = _trips_and_away(history, start)
    return Spans.merged(found.starts + TRIP_SECONDS, found.ends) & away


def left_out(history: History, start: float) -> Spans:
    """The time that habits are not counted in: `known_trips`, and what the user excluded."""
    return history.excluded | known_trips(history, start)


def _trips_and_away(history: History, start: float) -> tuple[Spans, Spans]:
    if not history.presence_keys:
        return NEVER, NEVER
    # From early enough to recognise a trip that was under way at the start.
    home, away = history.presence(start - TRIP_SECONDS - BRIDGED_SECONDS)
    joined = away.bridged(BRIDGED_SECONDS) - home
    long = joined.ends - joined.starts >= TRIP_SECONDS
    return Spans(joined.starts[long], joined.ends[long]), away
