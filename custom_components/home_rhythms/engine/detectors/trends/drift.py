"""Which drifts of the home's activity tell of the same change as a trend."""

from ...model.clock import DAY
from ...model.days import Measure
from ...model.findings import Kind, Observation
from ...scene import Scene
from ..days import rooms
from .changes import changes_of, on_record

# A baseline rests on this many days, so it goes on drifting for that long after a change.
BASELINE_LAG_DAYS = 56

# By what drifts, the measures that move it: with 1 the same way, and with -1 the other way.
_MOVED_BY = {
    "middle_of_active_day": {Measure.GOT_UP: 1, Measure.WENT_TO_BED: 1},
    "active_hours": {
        Measure.ACTIVE_HOURS: 1,
        Measure.GOT_UP: -1,
        Measure.WENT_TO_BED: 1,
        Measure.OUTINGS: -1,
        Measure.SECONDS_OUT: -1,
    },
}


def trend_behind(scene: Scene, observation: Observation) -> Observation | None:
    """For a drift, the trend that tells the same change in terms of daily life, if one does."""
    if observation.kind is not Kind.DRIFT or not observation.topic.startswith("drift:occupancy:"):
        return None
    details, clock = observation.details, scene.clock
    first, last = (clock.day(at or 0) for at in (observation.started_at, observation.detected_at))
    for trend in scene.ledger.shown(on_record(scene))[::-1]:
        ended = clock.day((trend.closed_at or scene.now) + BASELINE_LAG_DAYS * DAY)
        for change in changes_of(trend):
            same_way = (details["to"] > details["from"]) == (change.new > change.old)
            at_the_time = change.since <= last <= ended and first <= (change.until or last)
            if at_the_time and _moves(scene, change.measure, observation) == (-1, 1)[same_way]:
                return trend
    return None


def _moves(scene: Scene, measure: Measure, drift: Observation) -> int | None:
    what, area = drift.details["baseline"]["measure"], drift.subject.area
    if what == "active_hours" and area and area in {room.area for room in rooms(scene)}:
        # A bedroom or a bathroom is busier for night trips, and hardly for a day spent at home.
        return 1 if measure in (Measure.NIGHT_TRIPS, Measure.ACTIVE_HOURS) else None
    return _MOVED_BY[what].get(measure)
