"""Days with all that is drawn of them, for the panel, the report and the printed summary."""

from datetime import date

from ..detectors import trends
from ..detectors.days import days_between, first_day
from ..detectors.trends.following import WINDOW_DAYS
from ..detectors.trends.shifts import FEWEST_AFTER, FEWEST_BEFORE
from ..model.clock import day_number
from ..model.findings import Json, Observation
from ..scene import Scene
from .days import day_json, list_days
from .measures import measure_charts
from .pages import finding_json


def days_overview(scene: Scene, *, days: int) -> Json:
    """The last `days` and the `rooms`, the `measures` over them, and the `trends`, newest first.

    A trend is among them if it is open or marked on a chart. `learning` says how many days there
    are of those that the first trend needs, and is None from then on. `usually` has each measure's
    present level in words.
    """
    today = scene.clock.day(scene.now)
    first = min(today, max(today - days + 1, first_day(scene)))
    measures = measure_charts(scene, first, today)
    marked = {change["id"] for chart in measures for change in chart["changes"]}
    shown = scene.ledger.shown(trends.on_record(scene))
    return list_days(scene, first, today) | {
        "measures": measures,
        "usually": _usually(scene, measures, shown),
        "trends": [
            finding_json(scene, row.id)
            for row in sorted(shown, key=lambda row: -row.detected_at)
            if row.closed_at is None or row.id in marked
        ],
        "learning": _learning(scene, today),
    }


def summary_page(scene: Scene, summary: Json) -> Json:
    """The `summary` that `get_summary` gave, with the `days` of both its periods."""
    rows = [
        day_json(scene, day)
        for period in (summary["earlier"], summary["period"])
        for day in days_between(scene, _number(period["start"]), _number(period["end"]))
    ]
    return {"summary": summary, "days": rows}


def _usually(scene: Scene, measures: list[Json], shown: list[Observation]) -> dict[str, str]:
    """An open trend's own figure comes first, since it is read right beside this one."""
    charted = {row["measure"]: row["usual"][-1]["text"] for row in measures if row["usual"]}
    return charted | {
        change.measure.value: scene.text.show(trends.value_message(change.measure, change.new))
        for trend in shown
        if trend.closed_at is None
        for change in trends.changes_of(trend)
    }


def _learning(scene: Scene, today: int) -> Json | None:
    every = trends.read_series(days_between(scene, today - WINDOW_DAYS, today - 1), scene.clock)
    days, needed = max(map(len, every.values())), FEWEST_BEFORE + FEWEST_AFTER
    return {"days": days, "days_needed": needed} if days < needed else None


def _number(text: str) -> int:
    return day_number(date.fromisoformat(text))
