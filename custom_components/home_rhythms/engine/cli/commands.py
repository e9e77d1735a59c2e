"""What `replay`, `ask` and `summary` do.

`tables`, `terminal` and the questions are imported where they are used, so that a script that reads
`replay --json` does not wait for rich or the grammar to load.
"""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from zoneinfo import ZoneInfo

from .. import replay
from ..intake import Recording
from ..model.clock import Clock
from ..model.findings import Json
from ..model.settings import Settings
from ..pipeline import Engine
from ..readers import read_recording
from ..readers.files import explaining_os_errors
from ..readers.limits import MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from ..readers.refusals import BadValue
from ..readers.times import AmbiguousDate, read_moment
from ..report.alerts import list_alerts
from ..report.days import list_days
from ..report.html import render_report, render_summary
from ..report.observations import list_observations
from ..report.patterns import pattern_rows
from ..report.rhythms import list_rhythms
from ..report.sequences import list_sequences
from ..report.sites import site_rows
from ..report.suggestions import list_suggestions
from ..report.summary import get_summary
from ..scene import Scene
from ..suggestions import find_suggestions
from ..text import refusal, speaker


def run_replay(options: Namespace) -> Iterable[str]:
    """Replay the history, write any HTML report, and return the text to print, in pieces."""
    if options.html:
        _check_target(options.html, options)
    settings = Settings(predict_next_window=options.next_window)
    # Suggestions are no detector's work, and need only the patterns beside them.
    only = "patterns" if options.only == "suggestions" else options.only
    scene, report = _replay(options, settings, lambda _: only and [only])
    report["alerts"] = list_alerts(scene)["alerts"]
    report["sequences"] = list_sequences(scene)["sequences"]
    report["patterns"] = pattern_rows(scene)
    report["rhythms"] = list_rhythms(scene)["rhythms"]
    report["observations"] = list_observations(scene)["observations"]
    report["sites"] = site_rows(scene)
    report |= list_days(scene) if options.only in (None, "days") else {"days": [], "rooms": []}
    found = find_suggestions(scene) if options.only in (None, "suggestions") else []
    report["suggestions"] = list_suggestions(scene, found)["suggestions"]
    if options.html:
        _write_page(options.html, render_report(scene, options.history[0].name, found))
    if options.json:
        return _json(report)
    from .tables import replay_lines

    return (f"{line}\n" for line in replay_lines(report, options.only, options.all))


def run_ask(options: Namespace) -> Iterable[str]:
    """Answer the questions, running detectors only if one needs them, and return the text."""
    from ..memory.questions import ask, detectors_for

    scene, report = _replay(
        options, Settings(), lambda loaded: detectors_for(loaded, options.questions)
    )
    report["answers"] = [ask(scene, question) for question in options.questions]
    if options.json:
        return _json(report)
    from .tables import answer_lines

    return (f"{line}\n" for line in answer_lines(report))


def run_summary(options: Namespace) -> Iterable[str]:
    """Read the history's days, write the summary's page, and return the text to print."""
    target = options.html or (None if options.json else Path("summary.html"))
    if target:
        _check_target(target, options)
    # Comings tells which days had guests.
    scene, report = _replay(options, Settings(), lambda _: ["days", "comings"])
    report["summary"] = get_summary(
        scene,
        start=options.start,
        end=options.end,
        earlier_start=options.earlier_start,
        earlier_end=options.earlier_end,
    )
    if target:
        _write_page(target, render_summary(scene, report["summary"]))
    if options.json:
        return _json(report)
    from .tables import summary_lines

    return (f"{line}\n" for line in summary_lines(report, str(target)))


def _replay(
    options: Namespace, settings: Settings, detectors: Callable[[Scene], Collection[str] | None]
) -> tuple[Scene, Json]:
    """The home at the end of the replay, and what every report says about the run."""
    with _progress() as draw:
        draw(0, speaker().say("cli.reading"))
        recording = read_recording(
            options.history,
            options.home,
            time_zone=options.time_zone,
            date_order=options.date_order,
            decimal=options.decimal,
        )
        start = min(float(rows.times[0]) for rows in recording.rows.values())
        until = _until(options, recording, start)
        loaded = replay.load(recording, until, settings)
        only = detectors(loaded.scene(until))
        engine = Engine(loaded.store, loaded.settings, loaded.clock, only=only)
        engine.store.never_commit()
        report: Json = {"time_zone": recording.time_zone, "notes": recording.notes}
        del recording  # The store has the rows now, and a large home's take much memory.

        def show(reached: float) -> None:
            draw((reached - start) / (until - start), f"{engine.clock.local(reached):%Y-%m-%d}")

        replay.run(engine, until, show)
        if options.mine:
            engine.mine(until)
    scene = engine.scene(until)
    return scene, report | {
        "start": scene.clock.iso(start),
        "until": scene.clock.iso(until),
        "entity_count": len(scene.history.entities),
        "cycles": engine.progress.cycles if engine.progress else 0,
    }


def _progress() -> AbstractContextManager[Callable[[float, str], None]]:
    if not sys.stderr.isatty():
        return nullcontext(lambda share, label: None)
    from .terminal import progress_bar

    return progress_bar()


def _until(options: Namespace, recording: Recording, start: float) -> float:
    if options.until is None:
        return recording.last_row_at
    clock = Clock(ZoneInfo(recording.time_zone))
    try:
        until = read_moment(options.until.strip(), clock.zone, options.date_order)
    except AmbiguousDate:
        raise refusal("bad_until.ambiguous") from None
    except BadValue as error:
        raise refusal("bad_until.unreadable", cause=error.cause) from None
    if until < start:
        raise refusal("bad_until.early", start=clock.iso(start))
    if until > start + MAX_SPAN_SECONDS:
        raise refusal("bad_until.late", start=clock.iso(start), years=MAX_SPAN_YEARS)
    return until


def _check_target(target: Path, options: Namespace) -> None:
    """Refuse a bad `--html` before the replay, which can take minutes."""
    inputs = [*options.history, options.home]
    with explaining_os_errors(target):
        if target.is_dir() or not target.parent.is_dir():
            raise refusal("bad_target.no_folder", target=target)
        if target.exists() and any(one and one.exists() and target.samefile(one) for one in inputs):
            raise refusal("bad_target.an_input", target=target)


def _write_page(target: Path, page: str) -> None:
    with explaining_os_errors(target):
        target.write_text(page, encoding="utf-8", errors="replace")


def _json(report: Json) -> Iterator[str]:
    """A line of JSON. An iterator becomes a list row by row: a large home's would fill memory."""
    encode = json.JSONEncoder(allow_nan=False).encode
    for place, (name, value) in enumerate(report.items()):
        yield f"{', ' if place else '{'}{encode(name)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (", " * bool(number) + encode(row) for number, row in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}\n"
