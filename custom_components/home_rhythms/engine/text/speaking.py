"""The language of the work in hand, for code that is given no reader: refusals, notes, tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from .catalogue import ENGLISH
from .writer import Style, Writer

_LANGUAGE = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Within it, `speaker`, refusals and an engine's new scenes use this language.

    Start no task within it, since a task would keep the language.
    """
    token = _LANGUAGE.set(language)
    try:
        yield
    finally:
        _LANGUAGE.reset(token)


def speaker() -> Writer:
    """The writer in that language, for what names no stored entity."""
    return Writer(Style(_LANGUAGE.get()))
