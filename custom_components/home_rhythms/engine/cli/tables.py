"""Lays out a report for a person to read."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ..extract.taxonomy import TRAITS
from ..model.findings import Json, Kind
from ..text import speaker
from .day_table import day_lines
from .terminal import paragraph, table

# About a screenful.
ROWS_SHOWN = 20
# Beside the other tables: the last week, and today.
DAYS_SHOWN = 8

Cells = dict[str, str]
"""One row's cells, by the catalogue's key for their heading."""


def replay_lines(report: Json, only: str | None, everything: bool) -> Iterator[str]:
    """What `replay` prints: the tables of `only` one detector or of all, cut short or whole."""
    period = {"start": _minute(report["start"]), "until": _minute(report["until"])}
    yield from paragraph(speaker().say("cli.covered", **report | period))
    yield from _note_lines(report)
    for row in report["sites"] if everything else ():
        yield from paragraph(speaker().say("site.note", **row), speaker().say("cli.note"))
    limit = None if everything else ROWS_SHOWN
    only_pairs = only in ("patterns", "suggestions")
    if not only_pairs or report["alerts"]:
        alerts = [_alert(row) for row in report["alerts"]]
        yield from _section("cli.title.alerts", alerts, "cli.heading.priority", limit)
    if only in (None, "days"):
        yield from day_lines(report, limit and DAYS_SHOWN if only is None else limit)
    if only in (None, "suggestions"):
        rows = [_suggestion(row) for row in report["suggestions"]]
        yield from _section("cli.title.suggestions", rows, "cli.heading.kind", limit)
    if only in (None, "patterns", "suggestions"):
        yield from _pattern_lines(report, limit)
    if only in (None, "rhythms"):
        rows = report["rhythms"] if everything else _without_endings(report["rhythms"])
        rhythms = [_rhythm(row) for row in rows]
        yield from _section("cli.title.rhythms", rhythms, "cli.heading.type", limit)
    if not only_pairs or everything:
        # The patterns' own table has said these already.
        said = () if everything else (Kind.PATTERN_CONFIRMED, Kind.PATTERN_UNCONFIRMED)
        noticed = [_observation(row) for row in report["observations"] if row["kind"] not in said]
        yield from _section("cli.title.observations", noticed, "cli.heading.kind", limit)


def summary_lines(report: Json, target: str) -> Iterator[str]:
    """What `summary` prints: the periods, the headline, and where the page is."""
    summary = report["summary"]
    for text in (summary["period"]["text"], summary["earlier"]["text"], *summary["headline"]):
        yield from paragraph(text)
    yield from _note_lines(report)
    yield from paragraph(speaker().say("cli.wrote_summary", target=target))


def answer_lines(report: Json) -> Iterator[str]:
    """What `ask` prints. Where there are several answers, each stands under its question."""
    several = len(report["answers"]) > 1
    for answer in report["answers"]:
        if several:
            yield from paragraph(answer["question"])
        yield from paragraph(answer["text"], " " if several else "")
    if report["notes"]:
        yield ""
    yield from _note_lines(report)


def _pattern_lines(report: Json, limit: int | None) -> Iterator[str]:
    """The sequences, and then the pairs: all of them, or with a limit those that stand alone."""
    if sequences := [_sequence(row) for row in report["sequences"]]:
        yield from _section("cli.title.sequences", sequences, "cli.heading.status", limit)
    patterns = [(row["folded"], _pattern(row)) for row in report["patterns"]]
    shown = [cells for folded, cells in patterns if limit is None or not folded]
    yield from _section("cli.title.patterns", shown, "cli.heading.status", limit)
    if folded := len(patterns) - len(shown):
        yield from paragraph(speaker().say("cli.folded_away", count=folded))
    if patterns:
        yield from paragraph(speaker().say("note"))


def _note_lines(report: Json) -> Iterator[str]:
    for note in report["notes"]:
        yield from paragraph(note, speaker().say("cli.note"))


def _section(title: str, rows: list[Cells], counted_by: str, limit: int | None) -> Iterator[str]:
    counts = Counter(row[counted_by] for row in rows)
    kinds = [speaker().say("cli.count", count=count, kind=kind) for kind, count in counts.items()]
    yield ""
    yield from paragraph(speaker().say(title, counts=kinds or [speaker().say("cli.none")]))
    if shown := rows[:limit]:
        yield from table([*map(speaker().say, shown[0])], ([*row.values()] for row in shown))
    if len(shown) < len(rows):
        yield speaker().say("cli.more", count=len(rows) - len(shown))


def _without_endings(rhythms: list[Json]) -> list[Json]:
    """Leave out, say, that a door closes daily, where a row says that it opens daily."""

    def ends(row: Json) -> bool:
        return TRAITS[row["event"].partition(":")[2]].ends

    begun = {row["entity_id"] for row in rhythms if not ends(row)}
    return [row for row in rhythms if row["entity_id"] not in begun or not ends(row)]


def _alert(row: Json) -> Cells:
    return {
        "cli.heading.raised": _minute(row["raised_at"]),
        "cli.heading.priority": _label(row["priority"]),
        "cli.heading.what": row["summary"],
    }


def _suggestion(row: Json) -> Cells:
    return {
        "cli.heading.kind": _label(row["kind"]),
        "cli.heading.right": speaker().say("cli.right", **row["backtest"])
        if row["backtest"]
        else "-",
        "cli.heading.what": " ".join([*(row["words"] or [row["summary"]]), *row["warnings"]]),
    }


def _sequence(row: Json) -> Cells:
    steps = " -> ".join(step["label"] for step in row["steps"])
    return {
        "cli.heading.status": _label(row["status"]),
        "cli.heading.time": row["usual_time"] or "-",
        "cli.heading.seen": str(row["count"]),
        "cli.heading.sequence": speaker().say("cli.sequence", title=row["title"], steps=steps),
    }


def _pattern(row: Json) -> Cells:
    kind = row["folded"] or "plain"
    return {
        "cli.heading.status": _label(row["status"]),
        "cli.heading.followed": speaker().say("cli.followed", **row),
        "cli.heading.chance": speaker().show(row["expected_count"], "tenths"),
        "cli.heading.within": speaker().show(row["lag_window_seconds"], "duration"),
        "cli.heading.pattern": speaker().say(f"cli.pattern.{kind}", **row),
    }


def _rhythm(row: Json) -> Cells:
    event = speaker().say("cli.dormant", event=row["event"]) if row["dormant"] else row["event"]
    if start := row["next_expected_window_start"]:
        end = row["next_expected_window_end"]
        event = speaker().say("cli.next", event=event, start=_minute(start), end=_minute(end))
    return {
        "cli.heading.type": _label(row["pattern_type"]),
        "cli.heading.time": row["usual_time"] or "-",
        "cli.heading.days": _days(row["usual_weekdays"]),
        "cli.heading.seen": str(row["sample_count"]),
        "cli.heading.event": event,
    }


def _observation(row: Json) -> Cells:
    return {
        "cli.heading.noticed": _minute(row["detected_at"]),
        "cli.heading.kind": _label(row["kind"]),
        "cli.heading.what": row["summary"],
    }


def _label(code: str) -> str:
    return speaker().say(f"cli.label.{code}")


def _days(weekdays: Sequence[int]) -> str:
    names = [speaker().show(day, "short_weekday") for day in weekdays]
    if len(names) > 2 and weekdays[-1] - weekdays[0] == len(names) - 1:
        return f"{names[0]}-{names[-1]}"
    return ",".join(names) or "-"


def _minute(iso: str) -> str:
    return iso[: len("2026-03-01T07:30")].replace("T", " ")
