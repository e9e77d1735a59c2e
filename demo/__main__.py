"""What `scripts/demo` runs, once everything is installed."""

import argparse
import shlex
import shutil
import signal
import sys
import time
import webbrowser
from pathlib import Path

from homeassistant.const import RESTART_EXIT_CODE

from home_rhythms_engine.intake import Recording
from home_rhythms_engine.model.errors import RhythmsError
from home_rhythms_engine.readers import read_recording

from .client import DemoError
from .configuration import ADMIN, GUEST, ROOT, SIMULATED_NAME
from .files import write_files
from .household import simulate
from .instance import DOMAIN, Instance
from .moved import move_forward

DEFAULT_PORT = 8123
# The simulated household goes on living this long while the demo is open.
LIVES_ON_DAYS = 7
QUESTIONS = (
    "Is she up yet?",
    "How much water did we use last week?",
    "How much electricity did we use last summer?",
    "Was anyone in while we were away?",
    "When do we usually get up at weekends?",
    "What happened yesterday?",
)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/demo",
        allow_abbrev=False,
        description="Open a real Home Assistant with Home Rhythms and six simulated weeks.",
    )
    add, source = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    source("--history", type=Path, metavar="DIR", help="load DIR's history.csv and home.json")
    source("--empty", action="store_true", help="start with no household and no history")
    add("--check", action="store_true", help="boot, mine, print each sensor and exit")
    add("--port", type=int, help=f"default: {DEFAULT_PORT}, or with --check any free port")
    add("--config", type=Path, metavar="DIR", help="keep the instance in DIR, and resume it there")
    add("--newest", action="store_true", help="use Home Assistant's newest release")
    add("--no-browser", action="store_true", help="do not open a browser")
    return parser.parse_args()


def _recording(options: argparse.Namespace, now: float) -> Recording | None:
    if options.empty:
        return None
    if not options.history:
        print("The household is simulated: six weeks of two residents, at evidence level L0.")
        return simulate(now, days_ahead=0 if options.check else LIVES_ON_DAYS, in_full=True)
    home = options.history / "home.json"
    recording = read_recording([options.history / "history.csv"], home if home.exists() else None)
    for note in recording.notes:
        print(note)
    return move_forward(recording, now)


def _prepare(instance: Instance, options: argparse.Namespace) -> None:
    folder, now = instance.folder, float(int(time.time()))
    if not options.config:
        shutil.rmtree(folder, ignore_errors=True)
    elif (folder / "demo_home.json").exists():
        if options.history or options.empty:
            raise DemoError(f"{folder} already holds a demo; name another folder to start afresh")
        print(f"Resuming the demo in {folder}.")
        instance.log.unlink(missing_ok=True)
        return
    elif folder.exists() and any(folder.iterdir()):
        raise DemoError(f"{folder} is not empty, and holds no demo")
    recording = _recording(options, now)
    instance.prepare(recording, now)
    if recording and not options.history:
        instance.add_statistics(recording, now)
    elif recording:
        write_files(recording, moved := folder / "moved")
        command = [Path(sys.executable).with_name("home-rhythms"), "replay", moved / "history.csv"]
        command += ["--home", moved / "home.json", "--mine"]
        print("The recording was moved forward by whole weeks. To replay the moved files:")
        print(f"  {shlex.join(map(str, command))}")


def _check(instance: Instance) -> None:
    admin = instance.admin
    states = admin.states()
    entries = admin.websocket("config/entity_registry/list")
    ours = sorted(entry["entity_id"] for entry in entries if entry["platform"] == DOMAIN)
    sensors = [states[name] for name in ours if name.startswith("sensor.") and name in states]
    for sensor in sensors:
        print(f"{sensor['entity_id']}: {sensor['state']}")
    found = admin.call(f"{DOMAIN}.list_patterns", response=True, status="confirmed", limit=500)
    for pattern in found["patterns"]:
        print(f"confirmed {pattern['event_a']} -> {pattern['event_b']}")
    if found["patterns"]:
        print(found["patterns"][0]["note"])
    if not sensors or any(sensor["state"] == "unavailable" for sensor in sensors):
        raise DemoError(f"Sensors are missing or unavailable; see {instance.log}")
    if errors := instance.errors():
        raise DemoError("\n".join([f"Errors were logged in {instance.log}:", *errors]))


def _serve(instance: Instance, open_browser: bool) -> None:
    page = f"{instance.url}/home-rhythms"
    print(f"Open {page} and log in as {ADMIN} (an administrator) or {GUEST}.")
    print("The password is the user's name. Ctrl-C stops the demo.")
    if instance.admin.request("/api/config")["location_name"] == SIMULATED_NAME:
        print("Ask in Assist, or in the panel's Memory view:", *QUESTIONS, sep="\n  ")
    if open_browser:
        webbrowser.open(page)
    while instance.process and (status := instance.process.wait()):
        if status != RESTART_EXIT_CODE:
            raise DemoError(f"Home Assistant ended with status {status}; see {instance.log}")
        instance.restart()


def main() -> None:
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.default_int_handler)
    port = options.port or (0 if options.check else DEFAULT_PORT)
    folder = options.config or ROOT / ".demo" / ("check" if options.check else str(port))
    try:
        with Instance(folder, port) as instance:
            _prepare(instance, options)
            print("Starting Home Assistant and mining the history...")
            instance.start().mine()
            if options.check:
                _check(instance)
            else:
                _serve(instance, sys.stdout.isatty() and not options.no_browser)
    except (DemoError, RhythmsError, OSError) as error:
        sys.exit(f"demo: {error}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT if options.check else 0)


if __name__ == "__main__":
    main()
