"""Works on a store, and is killed in the middle: `killed_child.py STAGE STORE NOW`."""

import os
import signal
import sqlite3
import sys
from datetime import UTC
from pathlib import Path

# The engine alone, which starts in a fraction of the time that Home Assistant takes.
sys.path.append(str(Path(__file__).parents[3] / "custom_components" / "home_rhythms"))
from engine import pipeline
from engine.model.clock import Clock
from engine.model.settings import Settings
from engine.store import Store, schema


def scribble_and_die(store):
    """Write so much that uncommitted pages reach the disk."""
    store.connection.execute("PRAGMA cache_size = 1")
    (key,) = store.entities
    store.timeline.add_events(key, ((at, "opened", 0) for at in range(20_000)))
    os.kill(os.getpid(), signal.SIGKILL)


def main(stage, path, now):
    if stage == "migration":
        schema.MIGRATIONS += (("DELETE FROM events", "DROP TABLE seen", "SELECT die()"),)
        connection = sqlite3.connect(path)
        connection.execute("PRAGMA cache_size = 1")
        connection.create_function("die", 0, lambda: os.kill(os.getpid(), signal.SIGKILL))
        schema.prepare(connection)
    store = Store(Path(path))
    if stage == "write":
        with store.transaction():
            scribble_and_die(store)
    pipeline.DETECTORS += (pipeline.Detector("last", lambda scene: scribble_and_die(store)),)
    pipeline.Engine(store, Settings(), Clock(UTC)).mine(float(now))


if __name__ == "__main__":
    main(*sys.argv[1:])
