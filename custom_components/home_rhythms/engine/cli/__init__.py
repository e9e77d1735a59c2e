"""The `home-rhythms` command."""

import io
import os
import sys
from collections.abc import Sequence

from ..model.errors import RhythmsError
from .terminal import printable

# As a shell reports a command that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except RhythmsError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("the history does not fit in this machine's memory")
    except OSError as error:
        # Python flushes once more on its way out, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED if isinstance(error, BrokenPipeError) else _fail(str(error))
    return 0


def _run(arguments: Sequence[str]) -> None:
    # Imported here, so that Ctrl-C is quiet while numpy loads too.
    from .commands import run_ask, run_replay
    from .options import parse

    options = parse(arguments)
    for line in (run_ask if options.verb == "ask" else run_replay)(options):
        print(line)
    sys.stdout.flush()


def _fail(message: str) -> int:
    print(f"home-rhythms: {printable(message)}", file=sys.stderr)
    return 1
