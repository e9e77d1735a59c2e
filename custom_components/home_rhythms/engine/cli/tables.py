"""A report, for a person to read."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from ..model.findings import NOTE, Json, Kind
from ..phrases import WEEKDAYS, counted, duration, listed
from .terminal import table, wrapped

ROWS_SHOWN = 20
_ENDINGS = (":closed", ":off", ":vacated", ":stopped", ":finished", ":docked", ":idle")

Cells = tuple[str, ...]


def replay_lines(report: Json, only: str | None, everything: bool) -> Iterator[str]:
    period = f"from {_minute(report['start'])} to {_minute(report['until'])}"
    yield wrapped(
        f"Followed {report['entity_count']} of the history's entities {period}, "
        f"{report['time_zone']} time, through {counted(report['cycles'], 'cycle')}."
    )
    yield from note_lines(report)
    limit = None if everything else ROWS_SHOWN
    if only in (None, "patterns"):
        head = ("Status", "Followed", "Chance", "Within", "Pattern")
        yield from _section("Patterns", report["patterns"], "status", head, _pattern, limit)
        if report["patterns"]:
            yield wrapped(NOTE)
    if only in (None, "rhythms"):
        columns = ("Type", "Time", "Days", "Seen", "Event")
        rhythms = report["rhythms"] if everything else _without_endings(report["rhythms"])
        yield from _section("Rhythms", rhythms, "pattern_type", columns, _rhythm, limit)
    # The patterns' own table has said these already.
    said = () if everything else (Kind.PATTERN_CONFIRMED, Kind.PATTERN_UNCONFIRMED)
    if only != "patterns" or everything:
        rows = [row for row in report["observations"] if row["kind"] not in said]
        titles = ("Noticed", "Kind", "What")
        yield from _section("Observations", rows, "kind", titles, _observation, limit)


def answer_lines(report: Json) -> Iterator[str]:
    answers = report["answers"]
    for answer in answers:
        if len(answers) > 1:
            yield wrapped(answer["question"])
        yield wrapped(answer["text"], *(("  ", 2) if len(answers) > 1 else ()))
    if report["notes"]:
        yield ""
    yield from note_lines(report)


def note_lines(report: Json) -> Iterator[str]:
    return (wrapped(note, "Note: ", len("Note: ")) for note in report["notes"])


def _section(
    title: str,
    rows: Sequence[Json],
    counted_by: str,
    head: Cells,
    cells: Callable[[Json], Cells],
    limit: int | None,
) -> Iterator[str]:
    counts = Counter(_words(row[counted_by]) for row in rows)
    yield ""
    yield wrapped(f"{title}: {listed([f'{n} {kind}' for kind, n in counts.items()]) or 'none'}")
    if shown := rows[:limit]:
        yield from table(head, [cells(row) for row in shown])
    if len(shown) < len(rows):
        yield f"... and {len(rows) - len(shown)} more, which --all shows."


def _without_endings(rhythms: list[Json]) -> list[Json]:
    """That a door which opens daily also closes daily is not worth a row."""
    begun = {row["entity_id"] for row in rhythms if not row["event"].endswith(_ENDINGS)}
    return [r for r in rhythms if r["entity_id"] not in begun or not r["event"].endswith(_ENDINGS)]


def _pattern(row: Json) -> Cells:
    remark = " (trivial)" if row["trivial"] else " (a repeat)" if row["repeats"] else ""
    return (
        row["status"],
        f"{row['anchor_hits']} of {row['anchor_count']}",
        f"{row['expected_count']:.1f}",
        duration(row["lag_window_seconds"]),
        f"{row['event_a']} -> {row['event_b']}{remark}",
    )


def _rhythm(row: Json) -> Cells:
    remark = " (dormant)" if row["dormant"] else ""
    if start := row["next_expected_window_start"]:
        remark += f" (next: {_minute(start)} to {_minute(row['next_expected_window_end'])})"
    return (
        _words(row["pattern_type"]),
        row["usual_time"] or "-",
        _days(row["usual_weekdays"]),
        str(row["sample_count"]),
        row["event"] + remark,
    )


def _observation(row: Json) -> Cells:
    return _minute(row["detected_at"]), _words(row["kind"]), row["summary"]


def _days(weekdays: Sequence[int]) -> str:
    names = [WEEKDAYS[day][:3] for day in weekdays]
    if len(names) > 2 and weekdays[-1] - weekdays[0] == len(names) - 1:
        return f"{names[0]}-{names[-1]}"
    return ",".join(names) or "-"


def _minute(iso: str) -> str:
    return iso[: len("2026-03-01T07:30")].replace("T", " ")


def _words(name: str) -> str:
    return name.replace("_", " ")
