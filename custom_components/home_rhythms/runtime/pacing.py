"""Lets the event loop have its turn while a thread of ours is busy."""

import time

# numpy and SQLite release the interpreter lock (GIL) for microseconds at a time. Each release
# restarts the wait after which Python forces a switch of threads, so the event loop can be kept out
# for 100 ms. Sleeping this often lets it in.
WORK_SECONDS = 0.01
# Long enough for another thread to wake.
REST_SECONDS = 0.0005


class Pacer:
    """Sleeps briefly after each stretch of work. Call it often from long work in the executor."""

    def __init__(self) -> None:
        self._rested_at = time.perf_counter()

    def __call__(self) -> None:
        if time.perf_counter() - self._rested_at >= WORK_SECONDS:
            time.sleep(REST_SECONDS)
            self._rested_at = time.perf_counter()
