"""Each measure of the days over weeks, with its usual range and its changes."""

from itertools import pairwise

from ..detectors import trends
from ..detectors.days import days_between
from ..detectors.trends import Series
from ..model.clock import date_of
from ..model.days import Day, Measure
from ..model.findings import Json
from ..scene import Scene

# One of each weekday. Fewer say nothing of what is usual.
FEWEST_DAYS = 7

_UNITS = {
    Measure.WENT_TO_BED: "time",
    Measure.GOT_UP: "time",
    Measure.NIGHT_TRIPS: "count",
    Measure.OUTINGS: "count",
    Measure.SECONDS_OUT: "seconds",
    Measure.ACTIVE_HOURS: "hours",
}


def measure_charts(scene: Scene, first: int, last: int) -> list[Json]:
    """The `chart` of each measure, from the day `first` to the day `last`."""
    days = days_between(scene, first, last)
    every = trends.read_series(days, scene.clock).values()
    return [chart(scene, series, days, first, last) for series in every]


def chart(scene: Scene, series: Series, days: list[Day], first: int, last: int) -> Json:
    """A measure's `points`, one for each date, its `changes`, and what was `usual` between them.

    A time is in seconds after the midnight that begins its date, so most bedtimes are negative.
    """
    measure, counted = series.measure, set(series.days.tolist())
    values = {day.day: day.value(measure, scene.clock) for day in days}
    changes = [
        (trend, change)
        for trend in scene.ledger.shown(trends.on_record(scene))
        for change in trends.changes_of(trend)
        if change.measure is measure
    ]
    turns = {day for _, change in changes for day in (change.since, change.until) if day}
    edges = [first, *sorted(day for day in turns if first < day <= last), last + 1]
    return {
        "measure": measure.value,
        "name": scene.text.say(f"measure.name.{measure}"),
        "unit": _UNITS[measure],
        "points": [
            {"date": _date(day), "value": _rounded(values.get(day)), "counted": day in counted}
            for day in range(first, last + 1)
        ],
        "usual": [
            {"start": _date(start), "end": _date(stop - 1), **usual}
            for start, stop in pairwise(edges)
            if (usual := usual_json(scene, series.between(start, stop - 1)))
        ],
        "changes": [
            {
                "id": trend.id,
                "date": _date(change.since),
                "direction": change.direction,
                "summary": scene.summary(trend),
            }
            for trend, change in changes
            if first <= change.since <= last
        ],
    }


def usual_json(scene: Scene, series: Series) -> Json | None:
    """A measure's level and usual range, as numbers and in words. None with too few days."""
    if len(series) < FEWEST_DAYS:
        return None
    usual, show = series.usual, scene.text.show
    return {name: _rounded(number) for name, number in usual._asdict().items()} | {
        "text": show(trends.value_message(series.measure, usual.value)),
        "range_text": show(trends.range_message(series.measure, usual)),
    }


def _date(day: int) -> str:
    return date_of(day).isoformat()


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 2)
