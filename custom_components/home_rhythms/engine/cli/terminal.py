"""Text that is safe on a terminal, tables that fit it, and a progress bar."""

import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_BAR_CHARACTERS = 30
# A last column that would be narrower than this goes under its row instead.
_LEAST_TEXT_WIDTH = 30
_GAP = "  "


def printable(text: str) -> str:
    """Names come from files, and must not move the cursor, recolour or reorder a line."""
    return "".join(
        character
        if character.isprintable() or unicodedata.category(character) == "Zs"
        else character.encode("unicode_escape").decode()
        for character in text
    )


def wrapped(text: str, first: str = "", indent: int = 0) -> str:
    """Broken to a terminal's width. In a pipe it stays one line, for grep's sake."""
    if not sys.stdout.isatty():
        return first + printable(text)
    return textwrap.fill(
        printable(text),
        shutil.get_terminal_size().columns,
        initial_indent=first,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Aligned columns, the last of which is free text."""
    lines = [head, *rows]
    widths = [max(len(line[i]) for line in lines) + len(_GAP) for i in range(len(head) - 1)]
    cramped = shutil.get_terminal_size().columns - sum(widths) < _LEAST_TEXT_WIDTH
    for *cells, text in lines:
        start = printable("".join(map(str.ljust, cells, widths)))
        if cramped and sys.stdout.isatty():
            yield start.rstrip()
            yield wrapped(text, _GAP, len(_GAP))
        else:
            yield wrapped(text, start, len(start))


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Draws on standard error if that is a terminal, and leaves nothing behind."""
    drawn = 0

    def draw(share: float, label: str) -> None:
        nonlocal drawn
        if sys.stderr.isatty():
            bar = ("#" * round(share * _BAR_CHARACTERS)).ljust(_BAR_CHARACTERS, "-")
            line = f"[{bar}] {share:4.0%} {label}"[: shutil.get_terminal_size().columns - 1]
            drawn = max(drawn, len(line))
            print(f"\r{line:{drawn}}", end="", file=sys.stderr, flush=True)

    try:
        yield draw
    finally:
        if drawn:
            print(f"\r{' ' * drawn}\r", end="", file=sys.stderr, flush=True)
