"""What `replay` and `ask` do."""

import json
from argparse import Namespace
from collections.abc import Collection, Iterable
from pathlib import Path
from zoneinfo import ZoneInfo

from .. import replay
from ..intake import Recording
from ..memory.questions import ask, needs_findings
from ..model.clock import Clock
from ..model.errors import RhythmsError
from ..model.findings import Json
from ..model.settings import Settings
from ..readers import read_recording
from ..readers.limits import MAX_SPAN_SECONDS, MAX_SPAN_YEARS
from ..readers.text import explaining_os_errors
from ..readers.times import AmbiguousDate, read_moment
from ..report.html import render_report
from ..report.observations import list_observations
from ..report.patterns import list_patterns
from ..report.rhythms import list_rhythms
from ..scene import Scene
from .tables import answer_lines, replay_lines
from .terminal import progress_bar


def run_replay(options: Namespace) -> Iterable[str]:
    if options.html:
        _check_target(options.html, [*options.history, options.home])
    settings = Settings(predict_next_window=options.next_window)
    scene, report = _live_through(options, settings, options.only and [options.only])
    report["patterns"] = list_patterns(scene)["patterns"]
    report["rhythms"] = list_rhythms(scene)["rhythms"]
    report["observations"] = list_observations(scene)["observations"]
    if options.html:
        page = render_report(scene, options.history[0].name)
        with explaining_os_errors(options.html):
            options.html.write_text(page, encoding="utf-8", errors="replace")
    return [_json(report)] if options.json else replay_lines(report, options.only, options.all)


def run_ask(options: Namespace) -> Iterable[str]:
    detectors = None if any(map(needs_findings, options.questions)) else ()
    scene, report = _live_through(options, Settings(), detectors)
    report["answers"] = [ask(scene, question) for question in options.questions]
    return [_json(report)] if options.json else answer_lines(report)


def _live_through(
    options: Namespace, settings: Settings, detectors: Collection[str] | None
) -> tuple[Scene, Json]:
    """The home at the end of the replay, and what every report says about the run."""
    with progress_bar() as draw:
        draw(0, "reading")
        recording = read_recording(
            options.history,
            options.home,
            time_zone=options.time_zone,
            date_order=options.date_order,
            decimal=options.decimal,
        )
        start = min(float(rows.times[0]) for rows in recording.rows.values())
        until = _until(options, recording, start)
        engine = replay.load(recording, until, settings, detectors)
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


def _until(options: Namespace, recording: Recording, start: float) -> float:
    if options.until is None:
        return recording.last_row_at
    clock = Clock(ZoneInfo(recording.time_zone))
    try:
        until = read_moment(options.until.strip(), clock.zone, options.date_order)
    except AmbiguousDate:
        cause = "write the year first, or use --date-order"
    except ValueError as error:
        cause = str(error)
    else:
        if start <= until <= start + MAX_SPAN_SECONDS:
            return until
        relation = "before" if until < start else f"more than {MAX_SPAN_YEARS} years after"
        cause = f"that is {relation} the first row, at {clock.iso(start)}"
    raise RhythmsError("bad_until", f"--until: {cause}")


def _check_target(target: Path, inputs: Iterable[Path | None]) -> None:
    """Before the replay, which can take minutes."""
    if target.is_dir() or not target.parent.is_dir():
        raise RhythmsError("bad_target", f"--html: {target} is not a file in an existing folder")
    if target.exists() and any(path and path.exists() and target.samefile(path) for path in inputs):
        raise RhythmsError("bad_target", f"--html: {target} is one of the files to read")


def _json(report: Json) -> str:
    return json.dumps(report, allow_nan=False)
