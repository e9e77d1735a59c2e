"""Lets the event loop have its turn while a thread of ours is busy."""

import time

# numpy and SQLite let go of the interpreter for microseconds at a time. Each such release restarts
# the wait after which Python would hand it over, so the event loop can be kept out for 100 ms.
WORK_SECONDS = 0.01
# Long enough for another thread to wake.
REST_SECONDS = 0.0005


class Pacer:
    """Call it often from long work in the executor."""

    def __init__(self) -> None:
        self._rested_at = time.perf_counter()

    def __call__(self) -> None:
        if time.perf_counter() - self._rested_at >= WORK_SECONDS:
            time.sleep(REST_SECONDS)
            self._rested_at = time.perf_counter()
