"""Exports, imports or forgets in a process that is killed, or whose files cannot grow.

`upkeep_child.py JOB FAULT STORE ZIP TEMPORARY`, where FAULT is `kill` or the largest file's size.
"""

import os
import resource
import signal
import sys
from datetime import UTC
from pathlib import Path

# The engine alone, which starts in a fraction of the time that Home Assistant takes.
sys.path.append(str(Path(__file__).parents[3] / "custom_components" / "home_rhythms"))
from engine.model.clock import Clock
from engine.model.settings import Settings
from engine.pipeline import Engine
from engine.store import Store
from engine.upkeep.archive import open_export
from engine.upkeep.export import write_export
from engine.upkeep.forget import forget_entities

NOW = 2e9


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def main(job, fault, *paths):
    path, archive, temporary = map(Path, paths)
    store = Store(path)
    if fault != "kill":
        resource.setrlimit(resource.RLIMIT_FSIZE, (int(fault), int(fault)))
    if job == "export":

        def scene_of(copy):
            return Engine(copy, Settings(), Clock(UTC), should_stop=die).scene(NOW)

        try:
            write_export(path, archive, temporary, {}, scene_of)
        except OSError as error:
            print(error.strerror)
    elif job == "import":
        with open_export(archive, temporary):
            die()
    else:
        print(forget_entities(store, [store.entities.find("binary_sensor.front_door")], NOW))
        sys.stdout.flush()
        os._exit(0)  # Without closing the store, which would empty its log.


if __name__ == "__main__":
    main(*sys.argv[1:])
