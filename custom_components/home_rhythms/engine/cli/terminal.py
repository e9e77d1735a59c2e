"""Paragraphs and tables that fit a terminal, and a progress bar, all drawn by rich.

Words from files reach rich as `Text`, in which it reads no markup and no emoji codes.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.table import Column, Table
from rich.text import Text

from .escaping import printable


def paragraph(text: str, label: str = "") -> Iterator[str]:
    """The lines of a text, which hang indented from the label if there is one."""
    return _lines([[label, text] if label else [text]], gap=1)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """The lines of a table."""
    return _lines([headings, *rows], gap=2)


def _lines(rows: Sequence[Sequence[str]], gap: int) -> Iterator[str]:
    grid = Table.grid(*(Column(overflow="fold") for _ in rows[0]), padding=(0, gap, 0, 0))
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    # In a pipe nothing is wrapped, so that grep finds whole rows.
    console = Console(width=None if sys.stdout.isatty() else sys.maxsize)
    for line in console.render_lines(grid, pad=False):
        yield "".join(segment.text for segment in line).rstrip()


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None]]:
    """Give a function that draws a share and a label on standard error, and erase them after."""
    columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, label: bar.update(task, completed=share, description=label)
