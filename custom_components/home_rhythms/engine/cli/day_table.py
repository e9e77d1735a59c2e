"""Lays out the days for a person to read."""

from collections import Counter
from collections.abc import Iterator

from ..model.clock import HOUR
from ..model.days import Measure
from ..model.findings import Json
from ..text import speaker
from .terminal import paragraph, table


def day_lines(report: Json, limit: int | None) -> Iterator[str]:
    """The newest days or all, why figures are missing, and the rooms that they rest on."""
    days, say = report["days"], speaker().say
    shown = days[-limit:] if limit else days
    yield ""
    yield from paragraph(say("day.table.title", count=len(days)))
    if any(row[measure] is not None for row in shown for measure in Measure):
        headings = [say(f"day.table.heading.{name}") for name in ("date", *Measure, "note")]
        yield from table(headings, map(_cells, shown))
        if len(shown) < len(days):
            yield say("day.table.earlier", count=len(days) - len(shown))
    reasons = Counter(why for row in shown for why in dict.fromkeys(row["unknown"].values()))
    for why, count in reasons.most_common():
        yield from paragraph(say("day.table.unknown", count=count, why=why))
    if any(row["household"] for row in shown):
        yield from paragraph(say("day.table.household"))
    for room in report["rooms"]:
        yield from paragraph(say("day.table.room", **room))


def _cells(row: Json) -> list[str]:
    note = row["set_aside"] or ("provisional" if row["provisional"] else None)
    figures = ("-" if row[measure] is None else _figure(measure, row) for measure in Measure)
    return [row["date"], *figures, speaker().say(f"day.table.note.{note}") if note else ""]


def _figure(measure: Measure, row: Json) -> str:
    if measure.is_time:
        return str(row[measure])[len("2026-03-01T") : len("2026-03-01T07:30")]
    if measure is Measure.SECONDS_OUT:
        return speaker().show(row[measure] / HOUR, "tenths")
    return speaker().show(row[measure], "tenths" if measure is Measure.ACTIVE_HOURS else "")
