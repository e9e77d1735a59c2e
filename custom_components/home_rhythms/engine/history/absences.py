"""Trips: absences of the household so long that those days say nothing of its habits."""

from ..model.clock import HOUR
from ..model.spans import NEVER, Spans
from .view import History

# An absence this long takes whole days out of a routine. Work and then an evening out does not.
TRIP_SECONDS = 20 * HOUR
# A restart in the middle of a trip, or a phone that briefly seems to be home, does not end it.
BRIDGED_SECONDS = HOUR


def trips(history: History, start: float) -> Spans:
    """The trips since a moment, each from its departure.

    An absence that is under way is included only once it has lasted `TRIP_SECONDS`.
    """
    return _trips_among(_away(history, start))


def known_trips(history: History, start: float) -> Spans:
    """The part of each trip in which it was already known to be one.

    Unlike `trips`, this never changes for a moment that has passed, so it suits running counts
    and scores that are judged once.
    """
    away = _away(history, start)
    found = _trips_among(away)
    return Spans.merged(found.starts + TRIP_SECONDS, found.ends) & away


def left_out(history: History, start: float) -> Spans:
    """The time that habits are not counted in: `known_trips`, and what the user excluded."""
    return history.excluded | known_trips(history, start)


def _away(history: History, start: float) -> Spans:
    # From early enough to recognise a trip that was under way at the start.
    since = start - TRIP_SECONDS - BRIDGED_SECONDS
    return history.away(since) if history.presence_keys else NEVER


def _trips_among(away: Spans) -> Spans:
    joined = away.bridged(BRIDGED_SECONDS)
    long = joined.ends - joined.starts >= TRIP_SECONDS
    return Spans(joined.starts[long], joined.ends[long])
