"""How a reader says what it cannot read, and where."""

from pathlib import Path

from ..model.errors import RhythmsError
from ..model.messages import Message
from ..text import refusal

# Enough to recognise a value by, and short enough to keep a message on a line or two.
_QUOTED_CHARACTERS = 60


class BadValue(ValueError):
    """A value cannot be read. Whoever catches this knows where the value stood."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.cause = Message.of(key, **values)


def unreadable(path: Path, row: int | None, cause: Message) -> RhythmsError:
    """The error that refuses a file for one of its rows or, with no row, as a whole."""
    return refusal("unreadable_file", place=place(path, row), cause=cause)


def place(path: Path, row: int | None) -> Message:
    """The file's name, and the row if there is one."""
    return Message.of("file.whole" if row is None else "file.row", name=path.name, row=row)


def quoted(value: object) -> str:
    """A value from a file: short, on one line, and with no control characters."""
    text = str(value)
    return repr(text if len(text) <= _QUOTED_CHARACTERS else f"{text[:_QUOTED_CHARACTERS]}...")
