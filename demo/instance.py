"""One real Home Assistant in a process of its own."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from home_rhythms_engine.intake import Recording, take_recording
from home_rhythms_engine.model.entities import Level
from home_rhythms_engine.model.settings import Settings
from home_rhythms_engine.store import Store

from . import configuration
from .client import Client, DemoError
from .configuration import ADMIN, GUEST, HOST

DOMAIN = "home_rhythms"
RECORDER_FILE = "home-assistant_v2.db"
# A first boot compiles Home Assistant, which takes minutes on a small or busy machine.
START_TIMEOUT_SECONDS = 600
STOP_TIMEOUT_SECONDS = 60
# The first would compile everything at each boot; the second can hide `custom_components`.
_NOT_INHERITED = ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH")


class Instance:
    """Prepare it once, then start and stop it at will. As a context manager, it stops itself."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        """With port 0, a free one is chosen."""
        self.folder = folder.resolve()
        self.port = _free_port(port)
        self.url = f"http://{HOST}:{self.port}"
        self.log = self.folder / "demo.log"
        self.process: subprocess.Popen[bytes] | None = None
        self._log_start = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def prepare(self, recording: Recording | None = None, now: float | None = None) -> Self:
        """Write the configuration into a new or empty folder.

        A simulated recording goes straight into the integration's store, which keeps its evidence
        level. Any other goes into the recorder, for the integration to import. Rows later than
        `now` are played when their time comes.
        """
        now = now or time.time()
        recording = recording or Recording("UTC", {}, {})
        simulated = recording.level is Level.SIMULATED
        configuration.write_configuration(self.folder, recording.time_zone, simulated)
        configuration.write_household(self.folder, recording, now)
        if simulated:
            store = Store(self.folder / f"{DOMAIN}.db")
            with store.transaction():
                take_recording(store, Settings(), recording, now)
            store.close()
        elif recording.rows:
            from .recorder import fill_recorder

            fill_recorder(self.folder / RECORDER_FILE, recording, now)
        return self

    def add_statistics(self, recording: Recording, now: float) -> Self:
        """Give a simulated household that has been prepared its long-term statistics."""
        from .statistics import fill_statistics

        fill_statistics(self.folder / RECORDER_FILE, recording, now)
        return self

    def start(self, *, install: bool = True) -> Self:
        """Boot and, unless told not to, add Home Rhythms through its dialog."""
        configuration.write_address(self.folder, self.port)
        started = self.folder / "demo_home.started"
        started.unlink(missing_ok=True)
        launch = [sys.executable, "-P", str(Path(__file__).with_name("launch.py"))]
        environment = {k: v for k, v in os.environ.items() if k not in _NOT_INHERITED}
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                [*launch, "--config", self.folder, "--skip-pip", "--log-no-color"],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env=environment,
                process_group=0,  # Ctrl-C is ours to handle, so that it stops only once.
            )
        self.wait_for("start", started.exists)
        self.admin, self.guest = Client(self.url, ADMIN), Client(self.url, GUEST)
        if install:
            self.install()
        return self

    def install(self) -> None:
        if not self._entries():
            flows = "/api/config/config_entries/flow"
            step = self.admin.request(flows, {"handler": DOMAIN})
            if step["type"] == "form":
                step = self.admin.request(f"{flows}/{step['flow_id']}", {})
            if step["type"] != "create_entry":
                raise DemoError(f"The set-up dialog ended with {step}")
        self.wait_for("set up Home Rhythms", lambda: self.entry["state"] != "setup_in_progress")
        if self.entry["state"] != "loaded":
            raise DemoError(f"Home Rhythms is in the state {self.entry['state']}; see {self.log}")

    @property
    def entry(self) -> dict[str, Any]:
        """The config entry of Home Rhythms."""
        return self._entries()[0]

    def mine(self) -> None:
        """Return once the history is imported, caught up with and mined."""
        self.admin.call(f"{DOMAIN}.mine")

    def restart(self) -> None:
        self.stop()
        self.start(install=False)

    def stop(self) -> None:
        if self.process is not None:
            with self.process:
                self.process.terminate()
                try:
                    self.process.wait(STOP_TIMEOUT_SECONDS)
                except subprocess.TimeoutExpired:
                    self.process.kill()
            self.process = None

    def wait_for(self, what: str, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + START_TIMEOUT_SECONDS
        while not done():
            ended = not self.process or self.process.poll() is not None
            recovering = b"recovery mode" in self.log.read_bytes()[self._log_start :]
            if ended or recovering or time.monotonic() > deadline:
                raise DemoError(f"Home Assistant did not {what}; see {self.log}")
            time.sleep(0.3)

    def errors(self) -> list[str]:
        """The first line of each error that was logged."""
        lines = self.log.read_text(encoding="utf-8", errors="replace").splitlines()
        return [line for line in lines if " ERROR (" in line or " CRITICAL (" in line]

    def _entries(self) -> list[dict[str, Any]]:
        return list(self.admin.request(f"/api/config/config_entries/entry?domain={DOMAIN}"))


def _free_port(port: int) -> int:
    """Home Assistant answers a port that is taken by listening on all interfaces instead."""
    try:
        with socket.create_server((HOST, port)) as server:
            return int(server.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise DemoError(f"Port {port} cannot be used ({error}); choose one with --port") from None
