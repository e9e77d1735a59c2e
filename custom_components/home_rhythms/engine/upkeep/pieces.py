"""Long work on the store, done in small transactions so that urgent work can come between."""

from collections.abc import Callable, Iterator

from ..store import Store

# Each takes some tens of milliseconds to store on a small computer.
ROWS_PER_PIECE = 5_000
DAYS_PER_PIECE = 50


def commit_each(store: Store, pieces: Iterator[int], allow_stop: Callable[[], None]) -> int:
    """Run a generator, commit what it has written at each `yield`, and sum what it yields.

    A kill can come after any piece, so the work must be safe to begin again.
    """
    total = 0
    while True:
        allow_stop()
        with store.transaction():
            if (count := next(pieces, None)) is None:
                return total
        total += count
