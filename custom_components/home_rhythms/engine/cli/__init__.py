"""The `home-rhythms` command."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from ..model.errors import RhythmsError
from .escaping import printable

# As a shell reports a command that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
# A replay makes millions of objects and next to no cycles, so looking for those is wasted time.
_OBJECTS_BETWEEN_COLLECTIONS = 500_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, by default on the process's own arguments, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RhythmsError as error:
        return _fail(str(error))
    except OSError as error:
        # Python flushes standard output again as it exits, which would fail with a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED if isinstance(error, BrokenPipeError) else _fail(str(error))
    finally:
        gc.set_threshold(*thresholds)
    return 0


def _run(arguments: Sequence[str]) -> None:
    # Imported here, so that Ctrl-C is quiet while numpy loads too.
    from ..text import refusal, speaking
    from .commands import run_ask, run_replay, run_summary
    from .options import parse

    options = parse(arguments)
    run = {"replay": run_replay, "ask": run_ask, "summary": run_summary}[options.verb]
    with speaking(options.language):
        try:
            sys.stdout.writelines(run(options))
        except MemoryError:
            raise refusal("out_of_memory") from None
    sys.stdout.flush()


def _fail(message: str) -> int:
    print(f"home-rhythms: {printable(message)}", file=sys.stderr)
    return 1
