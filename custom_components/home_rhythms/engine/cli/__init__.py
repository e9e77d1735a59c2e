"""The `home-rhythms` command."""

import argparse
import importlib
import json
from datetime import datetime
from pathlib import Path

from .. import replay
from ..model.settings import Settings
from ..readers import read_recording
from ..report.observations import list_observations


def main() -> None:
    parser = argparse.ArgumentParser(prog="home-rhythms")
    parser.add_argument("verb", choices=("replay", "ask"))
    parser.add_argument("history", type=Path)
    parser.add_argument("questions", nargs="*")
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--until")
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--only")
    options = parser.parse_intermixed_args()
    recording = read_recording([options.history], options.home)
    until = datetime.fromisoformat(options.until).timestamp() if options.until else None
    until = until or recording.last_row_at
    only = [] if options.verb == "ask" else [options.only] if options.only else None
    engine = replay.load(recording, until, Settings(), only)
    replay.run(engine, until)
    scene = engine.scene(until)
    if options.verb == "ask":
        ask = importlib.import_module("..memory.questions", __name__).ask
        print(json.dumps({"answers": [ask(scene, text) for text in options.questions]}))
        return
    report = {"observations": list_observations(scene)["observations"]}
    for name in ("patterns", "rhythms"):
        report[name] = []
        if options.only in (None, name):
            module = importlib.import_module(f"..report.{name}", __name__)
            report[name] = getattr(module, f"list_{name}")(scene)[name]
    print(json.dumps(report))
